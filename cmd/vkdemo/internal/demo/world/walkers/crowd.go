package walkers

import (
	"context"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/cmd/vkdemo/internal/demo/figure"
	"github.com/weft/weft/cmd/vkdemo/internal/demo/world/terrain"
	"github.com/weft/weft/job"
	"github.com/weft/weft/scene"
)

// Units are metres and seconds.
const (
	// Range is how far from the focus walkers stay. One that is left behind comes back on the other side.
	Range = 64

	errand       = 20 // The furthest that a goal is, each way.
	growTime     = 0.6
	fallSpeed    = 7
	mostSearches = 4 // At once. They share a queue with the chunks, and must not bury them.
)

var shirts = [...]uint32{0xff5040, 0xffc838, 0x48a8ff, 0xffffff, 0xff88c8, 0x48e0c0, 0xb088ff, 0xff9038}

// Crowd belongs to the game goroutine.
type Crowd struct {
	model   *scene.Model
	cloth   *scene.Material
	walkers []walker
	pending int // Searches.
	turn    int // Whose it is to ask for one.
	draws   int // Counts random numbers.
}

type walker struct {
	object   scene.Object
	placed   bool
	pace     float32 // A multiple of figure.WalkSpeed.
	clip     string
	position mgl32.Vec3
	heading  float32
	size     float32

	cell   terrain.Cell   // Where it stands, or where its present step ends.
	path   []terrain.Cell // From there on.
	goal   terrain.Cell
	bound  bool // It has a goal.
	search *job.Future[[]terrain.Cell]
	rest   float32 // Seconds until it looks for a new goal.
}

// New returns an empty crowd of a model that has the clips of package figure. Each walker has the material, and a tint.
func New(model *scene.Model, cloth *scene.Material) *Crowd { return &Crowd{model: model, cloth: cloth} }

// Len returns how many walkers there are so far.
func (c *Crowd) Len() int { return len(c.walkers) }

// Spawn adds walkers in a routine, as many in each tick as fit the dispatcher's budget.
func (c *Crowd) Spawn(ctx context.Context, t *scene.Tick, count int) *job.Future[int] {
	s := t.Scene
	c.walkers = slices.Grow(c.walkers, count)
	return job.Start(ctx, t.Game, func(r *job.Routine) (int, error) {
		for i := range count {
			w := walker{object: s.Spawn(c.model), pace: 1 + 0.5*c.random(), heading: 2 * math.Pi * c.random()}
			s.SetMaterial(w.object, c.cloth)
			s.SetTint(w.object, scene.SRGB(shirts[i%len(shirts)]))
			s.SetVisible(w.object, false)
			c.walkers = append(c.walkers, w)
			r.Yield()
		}
		return count, nil
	})
}

func (c *Crowd) random() float32 {
	c.draws++
	return terrain.Random(c.draws, 0, 0)
}

// Changed has every walker whose way an edit may block, or shorten, search again for the same goal.
func (c *Crowd) Changed(at terrain.Cell) {
	for i := range c.walkers {
		if w := &c.walkers[i]; w.bound && estimate(w.cell, at) < 3*errand {
			c.forget(w)
		}
	}
}

func (c *Crowd) forget(w *walker) {
	w.path = nil
	if w.search != nil {
		w.search.Cancel()
		w.search = nil
		c.pending--
	}
}

// Update moves the walkers. Without t.Realtime, each search is waited for in the tick after it began.
func (c *Crowd) Update(ctx context.Context, t *scene.Tick, land *terrain.Land, focus mgl32.Vec3) error {
	for i := range c.walkers {
		w := &c.walkers[i]
		if err := c.collect(ctx, w, !t.Realtime); err != nil {
			return err
		}
		if away := (mgl32.Vec2{w.position[0] - focus[0], w.position[2] - focus[2]}); !w.placed || away.Len() > Range {
			c.place(t.Scene, w, land, focus, away)
		}
		if w.placed {
			c.walk(t, w, land)
		}
	}
	for range c.walkers {
		if c.pending == mostSearches {
			break
		}
		c.turn = (c.turn + 1) % len(c.walkers)
		if w := &c.walkers[c.turn]; w.placed && len(w.path) == 0 && w.search == nil && w.rest <= 0 {
			c.plan(ctx, t.Jobs, w, land)
		}
	}
	return nil
}

func (c *Crowd) plan(ctx context.Context, pool *job.Pool, w *walker, land *terrain.Land) {
	if !w.bound {
		w.goal, w.bound = w.cell.Add(int(errand*(2*c.random()-1)), 0, int(errand*(2*c.random()-1))), true
	}
	start, goal := w.cell, w.goal
	w.search = job.Go(ctx, pool, func(ctx context.Context) ([]terrain.Cell, error) { return Find(ctx, land, start, goal) })
	c.pending++
}

func (c *Crowd) collect(ctx context.Context, w *walker, wait bool) (err error) {
	if w.search == nil {
		return nil
	}
	if _, done, _ := w.search.Poll(); !done && !wait {
		return nil
	}
	w.path, err = w.search.Wait(ctx)
	w.search = nil
	c.pending--
	if len(w.path) == 0 {
		c.arrive(w)
	}
	return err
}

func (c *Crowd) arrive(w *walker) { w.bound, w.rest = false, 1+3*c.random() }

// place puts a new walker anywhere in range, and one that has left it on the far side. It takes the lowest of a few
// dry places, which gathers the crowd on the shores. If it finds none, the next tick tries again.
func (c *Crowd) place(s *scene.Scene, w *walker, land *terrain.Land, focus mgl32.Vec3, away mgl32.Vec2) {
	best := terrain.Cell{Y: terrain.Ceiling}
	for range 3 {
		angle, distance := 2*math.Pi*float64(c.random()), 0.95*Range*math.Sqrt(float64(c.random()))
		if w.placed {
			angle, distance = math.Atan2(float64(-away[1]), float64(-away[0]))+float64(c.random()-0.5), 0.95*Range
		}
		column := terrain.CellAt(focus).Add(int(distance*math.Cos(angle)), 0, int(distance*math.Sin(angle)))
		if at := land.Top(column.X, column.Z); at.Y < best.Y && standable(land, at) && land.At(at.Add(0, -1, 0)) < terrain.Wood {
			best = at
		}
	}
	if best.Y == terrain.Ceiling {
		return
	}
	c.forget(w)
	w.size = 0
	if !w.placed {
		w.size = 1
		s.SetVisible(w.object, true)
	}
	w.placed = true
	w.bound = false
	w.rest = 0
	w.cell = best
	w.position = best.Foot()
	s.Teleport(w.object, w.pose())
}

func (w *walker) pose() scene.Pose {
	size := max(w.size, scene.Off)
	return scene.Pose{Position: w.position, Rotation: mgl32.QuatRotate(w.heading, mgl32.Vec3{0, 1, 0}), Scale: mgl32.Vec3{size, size, size}}
}

func (c *Crowd) walk(t *scene.Tick, w *walker, land *terrain.Land) {
	delta := float32(t.Delta)
	c.settle(w, land)
	left, clip := figure.WalkSpeed*w.pace*delta, figure.Walk
	for {
		way := mgl32.Vec2{float32(w.cell.X) + 0.5 - w.position[0], float32(w.cell.Z) + 0.5 - w.position[2]}
		length := way.Len()
		if length > left {
			w.position = w.position.Add(mgl32.Vec3{way[0], 0, way[1]}.Mul(left / length))
			turn := math.Remainder(math.Atan2(float64(way[0]), float64(way[1]))-float64(w.heading), 2*math.Pi)
			w.heading += float32(turn) * min(8*delta, 1)
			// It is on top of a step before its feet reach it, and over the edge before it goes down.
			if rise := float32(w.cell.Y) - w.position[1]; rise > 0 && length < 0.85 || length < 0.4 {
				w.position[1] += mgl32.Clamp(rise, -4*delta, 4*delta)
			}
			break
		}
		w.position, left = w.position.Add(mgl32.Vec3{way[0], 0, way[1]}), left-length
		if !c.takeStep(w, land) {
			w.position[1] += mgl32.Clamp(float32(w.cell.Y)-w.position[1], -fallSpeed*delta, fallSpeed*delta)
			w.rest -= delta
			clip = figure.Idle
			if w.rest > 2 {
				clip = figure.Wave
			}
			break
		}
	}
	if clip != w.clip {
		playback := scene.Playback{Time: float64(c.random()), Speed: float64(w.pace), Fade: 0.2}
		if w.clip == "" {
			playback.Fade = 0
		}
		t.Play(w.object, clip, playback)
		w.clip = clip
	}
	w.size = min(w.size+delta/growTime, 1)
	t.SetPose(w.object, w.pose())
}

// settle lifts a walker that has been built over, and drops one whose ground has been dug away.
func (c *Crowd) settle(w *walker, land *terrain.Land) {
	switch {
	case !free(land, w.cell, 2):
		w.cell.Y++
	case !land.At(w.cell.Add(0, -1, 0)).Solid() && land.Chunk(w.cell.Key()) != nil:
		w.cell.Y--
	default:
		return
	}
	c.forget(w)
}

// takeStep starts on the next cell of the path, if there is one and it can still be reached.
func (c *Crowd) takeStep(w *walker, land *terrain.Land) bool {
	if len(w.path) == 0 {
		return false
	}
	if !canStep(land, w.cell, w.path[0]) {
		c.forget(w)
		return false
	}
	w.cell = w.path[0]
	w.path = w.path[1:]
	if len(w.path) == 0 {
		c.arrive(w)
	}
	return true
}
