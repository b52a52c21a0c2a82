package walkers

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/cmd/vkdemo/internal/demo/figure"
	"github.com/weft/weft/cmd/vkdemo/internal/demo/world/terrain"
	"github.com/weft/weft/job"
	"github.com/weft/weft/scene"
)

const ground = 20

// field is one level chunk, with towers of brick.
func field(towers map[[2]int]int) *terrain.Land {
	chunk, land := terrain.Flat(terrain.Key{}, ground), new(terrain.Land)
	for at, height := range towers {
		for y := range height {
			chunk = chunk.With(terrain.Edit{Cell: terrain.Cell{X: at[0], Y: ground + y, Z: at[1]}, Block: terrain.Brick})
		}
	}
	land.Put(chunk)
	return land
}

// wall crosses the field at x = 10, but for a gap.
func wall(height, gap int) *terrain.Land {
	towers := map[[2]int]int{}
	for z := range terrain.Side {
		towers[[2]int{10, z}] = height
	}
	delete(towers, [2]int{10, gap})
	return field(towers)
}

func stepCost(a, b terrain.Cell) float32 {
	return estimate(a, b) + climbCost*mgl32.Abs(float32(a.Y-b.Y))
}

func TestPathsAreLegalAndShortest(t *testing.T) {
	random, towers := rand.New(rand.NewPCG(1, 2)), map[[2]int]int{}
	for range 260 {
		towers[[2]int{random.IntN(terrain.Side), random.IntN(terrain.Side)}] = 1 + random.IntN(3)
	}
	delete(towers, [2]int{16, 16})
	land, start := field(towers), terrain.Cell{X: 16, Y: ground, Z: 16}

	// The oracle relaxes every step until nothing improves.
	least := map[terrain.Cell]float32{start: 0}
	for queue := []terrain.Cell{start}; len(queue) > 0; queue = queue[1:] {
		for k := range 9 {
			to, ok := stride(land, queue[0], k%3-1, k/3-1)
			if old, known := least[to]; ok && (!known || least[queue[0]]+stepCost(queue[0], to) < old-1e-4) {
				least[to], queue = least[queue[0]]+stepCost(queue[0], to), append(queue, to)
			}
		}
	}
	for range 40 {
		goal := land.Top(random.IntN(terrain.Side), random.IntN(terrain.Side))
		path, _ := Find(t.Context(), land, start, goal)
		at, cost := start, float32(0)
		for _, next := range path {
			if next != land.Top(next.X, next.Z) || estimate(at, next) > math.Sqrt2+1e-4 || mgl32.Abs(float32(next.Y-at.Y)) > 1 {
				t.Fatalf("the path goes from %v to %v", at, next)
			}
			at, cost = next, cost+stepCost(at, next)
		}
		if want, reachable := least[goal]; reachable != (at == goal) || reachable && mgl32.Abs(cost-want) > 1e-3 {
			t.Errorf("the path to %v ends at %v and costs %g, want %g", goal, at, cost, want)
		}
	}
}

func TestPathClimbsOneBlockButNotTwo(t *testing.T) {
	start, goal := terrain.Cell{X: 5, Y: ground, Z: 5}, terrain.Cell{X: 15, Y: ground, Z: 5}
	for height, want := range map[int]terrain.Cell{1: goal, 2: {X: 9, Y: ground, Z: 5}} {
		if path, _ := Find(t.Context(), wall(height, -1), start, goal); path[len(path)-1] != want {
			t.Errorf("with a wall of %d the path is %v, want it to end at %v", height, path, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Find(ctx, field(nil), start, goal); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled search gave %v", err)
	}
}

type rig struct {
	*Crowd
	t    *testing.T
	tick scene.Tick
}

func newRig(t *testing.T) *rig {
	model, err := figure.New()
	if err != nil {
		t.Fatal(err)
	}
	r := &rig{New(model, nil), t, scene.Tick{Scene: scene.New(), Delta: 1.0 / 60, Jobs: job.NewPool(job.Config{Workers: 2}), Game: job.NewDispatcher()}}
	t.Cleanup(r.tick.Jobs.Close)
	return r
}

// send has one walker set out across the field.
func (r *rig) send() *walker {
	r.Spawn(r.t.Context(), &r.tick, 1)
	r.tick.Game.Run(0)
	w := &r.walkers[0]
	w.cell, w.goal = terrain.Cell{X: 5, Y: ground, Z: 5}, terrain.Cell{X: 15, Y: ground, Z: 5}
	w.position, w.placed, w.bound = w.cell.Foot(), true, true
	return w
}

func (r *rig) run(land *terrain.Land, ticks int) {
	for range ticks {
		if err := errors.Join(r.Update(r.t.Context(), &r.tick, land, mgl32.Vec3{}), r.tick.Err()); err != nil {
			r.t.Fatal(err)
		}
	}
}

func TestWalkerSearchesAgainWhenTheTerrainChanges(t *testing.T) {
	for name, change := range map[string]struct{ before, after int }{"blocked": {5, 12}, "a short cut": {25, 6}} {
		r := newRig(t)
		w := r.send()
		r.run(wall(2, change.before), 30)
		land, gap := wall(2, change.after), terrain.Cell{X: 10, Y: ground, Z: change.after}
		r.Changed(gap)
		r.run(land, 2)
		if !slices.Contains(w.path, gap) {
			t.Fatalf("%s: the path %v misses the gap", name, w.path)
		}
		for ticks := 0; w.position.Sub(w.goal.Foot()).Len() > 0.01; ticks++ {
			r.run(land, 1)
			if land.At(terrain.CellAt(w.position)).Solid() || ticks > 30*60 {
				t.Fatalf("%s: after %d ticks the walker is at %v", name, ticks, w.position)
			}
		}
	}
}

func TestWalkerStaysOnTheGroundThatIsThere(t *testing.T) {
	r := newRig(t)
	w := r.send()
	w.bound, w.rest = false, 100
	r.run(field(map[[2]int]int{{5, 5}: 3}), 60)
	if w.position[1] != ground+3 {
		t.Errorf("built over, it is at %v", w.position)
	}
	r.run(field(nil), 60)
	if w.position[1] != ground {
		t.Errorf("undermined, it is at %v", w.position)
	}
}

func TestWalkingDoesNotAllocate(t *testing.T) {
	r, land := newRig(t), field(nil)
	w := r.send()
	r.run(land, 5)
	if n := testing.AllocsPerRun(1, func() { r.run(land, 60) }); n != 0 || w.position[0] < 7 {
		t.Errorf("walking to %v allocated %v times", w.position, n)
	}
}

func TestSpawningYieldsWhenTheBudgetIsSpent(t *testing.T) {
	r := newRig(t)
	spawned, ticks := r.Spawn(t.Context(), &r.tick, 50), 0
	for done := false; !done; _, done, _ = spawned.Poll() {
		r.tick.Game.Run(time.Nanosecond)
		ticks++
	}
	if r.Len() != 50 || ticks < 2 {
		t.Errorf("%d walkers came in %d ticks", r.Len(), ticks)
	}
}
