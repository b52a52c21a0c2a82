package physics

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/cmd/vkdemo/internal/demo/world/terrain"
	"github.com/weft/weft/job"
)

const ground = 20

func level(edits ...terrain.Edit) Surroundings {
	around := Surroundings{Land: new(terrain.Land)}
	for _, key := range []terrain.Key{{}, {X: -1}, {Z: -1}, {X: -1, Z: -1}} {
		chunk := terrain.Flat(key, ground)
		for _, e := range edits {
			chunk = chunk.With(e)
		}
		around.Land.Put(chunk)
	}
	for i := range around.Fountains {
		around.Fountains[i] = terrain.Fountain{Top: terrain.Cell{X: 4 * i, Y: ground}, Number: i}
	}
	return around
}

func simulate(around Surroundings, bodies []Body, steps int, each func()) (hits []Hit) {
	s, state, ring := newSolver(nil, len(bodies)), State{Bodies: bodies}, job.NewRing[Hit](len(bodies))
	for s.around = around; steps > 0; steps-- {
		s.advance(&state, ring)
		for hit, ok := ring.Pop(); ok; hit, ok = ring.Pop() {
			hits = append(hits, hit)
		}
		each()
	}
	return hits
}

func TestBodyBouncesLowerAndComesToRest(t *testing.T) {
	bodies := []Body{{Position: mgl32.Vec3{0, ground + Radius + 5, 0}, Fountain: 7}} // Over the corner of four blocks.
	var rebound float32
	hits := simulate(level(), bodies, 8*Rate, func() {
		if bodies[0].Velocity[1] > 0 {
			rebound = max(rebound, bodies[0].Position[1]-ground-Radius)
		}
	})
	if want := float32(5 * bounciness * bounciness); mgl32.Abs(rebound-want) > 0.15 {
		t.Errorf("it rose to %g m, want %g", rebound, want)
	}
	if len(hits) != 2 || mgl32.Abs(hits[0].Speed-sqrt(2*gravity*5)) > 0.2 || hits[0].Fountain != 7 {
		t.Errorf("got hits %v, want two, the first at the speed of the fall", hits)
	}
	if at := bodies[0].Position; at.Sub(mgl32.Vec3{0, ground + Radius, 0}).Len() > 0.01 {
		t.Errorf("it ended at %v", at)
	}
}

func TestBodiesBounceOffEachOtherInAnyDirection(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	vector := func() mgl32.Vec3 {
		return mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}
	}
	for range 100 {
		middle, way := vector().Mul(9).Add(mgl32.Vec3{0, 60, 0}), vector().Normalize()
		bodies := []Body{{Position: middle.Sub(way), Velocity: way.Mul(5)}, {Position: middle.Add(way), Velocity: way.Mul(-5)}}
		hits := simulate(level(), bodies, Rate/3, func() {})
		if parting := bodies[1].Velocity.Sub(bodies[0].Velocity).Dot(way); len(hits) != 1 || mgl32.Abs(parting-10*bounciness) > 0.05 {
			t.Fatalf("along %v they part at %g m/s, after %d hits", way, parting, len(hits))
		}
	}
}

func TestNothingLeavesABoxWithThinWalls(t *testing.T) {
	var walls []terrain.Edit
	for i := range 4 * 4 * 3 {
		if at := (terrain.Cell{X: i%4 - 2, Y: ground + i/16, Z: i/4%4 - 2}); at.Y == ground+2 || min(at.X, at.Z) == -2 || max(at.X, at.Z) == 1 {
			walls = append(walls, terrain.Edit{Cell: at, Block: terrain.Brick})
		}
	}
	random, bodies := rand.New(rand.NewPCG(1, 2)), make([]Body, 250) // More than fit.
	vector := func() mgl32.Vec3 {
		return mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}
	}
	for i := range bodies {
		bodies[i].Position = vector().Add(mgl32.Vec3{0, ground + 1, 0})
	}
	simulate(level(walls...), bodies, Rate, func() {
		for i := range bodies {
			b := &bodies[i]
			if p := b.Position; !(max(mgl32.Abs(p[0]), mgl32.Abs(p[1]-ground-1), mgl32.Abs(p[2])) < 1) {
				t.Fatalf("a body escaped to %v", p)
			}
			if b.Age%20 == 1 {
				b.Velocity = vector().Mul(1000)
			}
		}
	})
}

func TestBodiesFloatAndLeaveWhatIsBuiltOverThem(t *testing.T) {
	bodies := []Body{{Position: mgl32.Vec3{100, terrain.SeaLevel + 3, 0}}, {Position: mgl32.Vec3{0.5, ground - 2.5, 0.5}}}
	simulate(level(), bodies, 5*Rate, func() {})
	if afloat, freed := bodies[0].Position[1]-terrain.SeaLevel, bodies[1].Position[1]; afloat < 0 || afloat > Radius || freed < ground {
		t.Errorf("one is %g m above the sea, and the other at height %g", afloat, freed)
	}
}

func TestSameResultOnAnyNumberOfWorkers(t *testing.T) {
	var bodies [2][]Body
	var hits [2][]Hit
	for i, workers := range []int{1, 5} {
		pool := job.NewPool(job.Config{Workers: workers})
		defer pool.Close()
		simulation := New(pool, 2*grain+50, level())
		simulation.StepTo(0.5)
		state := simulation.States.Pin()
		bodies[i] = state.Bodies
		if state.Steps != Rate/2 {
			t.Errorf("half a second took %d steps", state.Steps)
		}
		for hit, ok := simulation.Hits.Pop(); ok; hit, ok = simulation.Hits.Pop() {
			hits[i] = append(hits[i], hit)
		}
	}
	if len(hits[0]) == 0 || !slices.Equal(hits[0], hits[1]) || !slices.Equal(bodies[0], bodies[1]) {
		t.Errorf("the bodies, or the %d and %d hits, differ", len(hits[0]), len(hits[1]))
	}
}

func TestStepDoesNotAllocate(t *testing.T) {
	pool := job.NewPool(job.Config{Workers: 2})
	defer pool.Close()
	if n := testing.AllocsPerRun(50, New(pool, grain+1, level()).step); n != 0 {
		t.Errorf("a step allocates %v times", n)
	}
}

func BenchmarkStep(b *testing.B) {
	simulation := New(nil, 2000, level())
	for b.Loop() {
		simulation.step()
	}
}
