package world

import (
	"bytes"
	"image"
	"math"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/cmd/vkdemo/internal/demo"
	"github.com/weft/weft/cmd/vkdemo/internal/demo/world/physics"
	"github.com/weft/weft/cmd/vkdemo/internal/demo/world/stream"
	"github.com/weft/weft/cmd/vkdemo/internal/demo/world/terrain"
	"github.com/weft/weft/internal/game"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/ticker"
	"github.com/weft/weft/job"
	"github.com/weft/weft/render"
	"github.com/weft/weft/scene"
)

var small = quality{radius: 48, shadows: 30, reflection: 0.5, bodies: 300, walkers: 12}

func newSmall(t *testing.T, overrides demo.Overrides) *world {
	w, err := newWorld(t.Context(), small, overrides)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestTimeStaysTrueAtFiveFramesASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := job.NewPool(job.Config{Workers: 2})
		defer pool.Close()
		loop := ticker.Start(game.Config{Pool: pool, TickRate: 60, Realtime: true, Budget: time.Millisecond})
		defer loop.Close()
		w := newSmall(t, demo.Overrides{})
		defer w.close()

		var ticks, flashes int
		var start time.Time
		err := loop.Begin(w.scene, func(tick *scene.Tick) error {
			err := w.tick(tick)
			ticks++
			if w.glows.flashes[0].life > 0 {
				flashes++
			}
			steps := w.physics.States.Pin().Steps
			w.physics.States.Release()
			if tick.Number > 0 {
				wall := time.Since(start).Seconds()
				if math.Abs(tick.Time-wall) > 1e-3 || math.Abs(float64(steps)-wall*physics.Rate) > 1.5 {
					t.Errorf("after %.3f s, game time is %.3f s and physics has taken %d steps", wall, tick.Time, steps)
				}
			}
			return err
		}, 0)
		if err != nil {
			t.Fatal(err)
		}
		for frame := range 16 {
			loop.Pin()
			time.Sleep(200 * time.Millisecond) // The whole frame holds the snapshot, which is the worst case.
			state.Of(w.scene).Release()
			if frame == 0 {
				start = time.Now()
				loop.StartClock()
			}
		}
		if err := loop.End(); err != nil {
			t.Fatal(err)
		}
		if ticks < 180 || ticks > 181 || flashes == 0 || w.crowd.Len() != small.walkers || w.chunks.Reach() != small.radius {
			t.Errorf("3 s had %d ticks, %d with a flash, %d walkers and %g m of terrain", ticks, flashes, w.crowd.Len(), w.chunks.Reach())
		}
	})
}

// player runs ticks by hand.
type player struct {
	*world
	t    *testing.T
	next scene.Tick
}

func newPlayer(t *testing.T, overrides demo.Overrides) *player {
	w := newSmall(t, overrides)
	t.Cleanup(w.close)
	p := &player{w, t, scene.Tick{Scene: w.scene, Delta: 1.0 / 60, Game: job.NewDispatcher()}}
	p.send(scene.Event{Kind: scene.Resized, Vector: mgl32.Vec2{200, 100}}, scene.Event{Kind: scene.CursorMoved, Vector: mgl32.Vec2{100, 50}})
	return p
}

func (p *player) send(events ...scene.Event) {
	p.next.Input.Advance(events...)
	if err := p.tick(&p.next); err != nil || p.scene.Err() != nil {
		p.t.Fatal(err, p.scene.Err())
	}
	p.next.Number++
	p.next.Time += p.next.Delta
}

func press(key scene.Key) scene.Event   { return scene.Event{Kind: scene.KeyPressed, Key: key} }
func release(key scene.Key) scene.Event { return scene.Event{Kind: scene.KeyReleased, Key: key} }

func TestClicksDigAndBuildButDragsLook(t *testing.T) {
	z := int(seed.River(10))
	top := terrain.Cell{X: 10, Y: seed.Height(10, z) - 1, Z: z}
	eye, target := top.Foot().Add(mgl32.Vec3{-1, 12, 0}), top.Foot().Add(mgl32.Vec3{0, 1, 0})
	p := newPlayer(t, demo.Overrides{Eye: &eye, Target: &target})

	p.send(press('4'), press(scene.MouseRight), release(scene.MouseRight))
	if got := p.chunks.Land().At(top.Add(0, 1, 0)); got != terrain.Lantern {
		t.Errorf("building made block %d", got)
	}
	for range 2 {
		p.send(press(scene.MouseLeft))
		p.send(release(scene.MouseLeft))
	}
	dug := p.chunks.Land()
	if got := dug.Top(top.X, top.Z); got != top {
		t.Errorf("after digging twice the ground is under %v, want %v", got, top)
	}
	// When frames are slow, a whole drag reaches one tick.
	p.send(press(scene.MouseLeft), scene.Event{Kind: scene.CursorMoved, Vector: mgl32.Vec2{130, 50}}, release(scene.MouseLeft))
	if p.chunks.Land() != dug || p.pilot.yaw <= 0 || p.pilot.eye != eye {
		t.Errorf("a drag dug, or left the camera at %v with a yaw of %g", p.pilot.eye, p.pilot.yaw)
	}
}

func TestSteadyTickDoesNotAllocate(t *testing.T) {
	eye, _ := tourAt(seed, tourStart)
	p := newPlayer(t, demo.Overrides{Eye: &eye})
	for range 100 {
		p.send()
	}
	// The mean is rounded down, which lets the odd search through.
	if n := testing.AllocsPerRun(100, func() { p.send() }); n != 0 {
		t.Errorf("a tick allocates %v times", n)
	}
}

func TestTourYieldsToInputAndResumes(t *testing.T) {
	p, land := newPilot(seed, demo.Overrides{}), new(terrain.Land)
	var in scene.Input
	fly := func(seconds int, events ...scene.Event) (moved mgl32.Vec3) {
		from := p.eye
		for in.Advance(events...); seconds > 0; seconds-- {
			for range 60 {
				p.update(&in, 1.0/60, land)
				in.Advance()
			}
		}
		return p.eye.Sub(from)
	}
	overRiver := func() bool {
		return math.Abs(float64(p.eye[2])-seed.River(float64(p.eye[0]))) < seed.Bank(float64(p.eye[0]))
	}
	for range 300 {
		if moved := fly(1); moved[0] < 1 || !overRiver() {
			t.Fatalf("the tour has stalled or strayed at %v", p.eye)
		}
	}
	fly(20, press('D'))
	if overRiver() {
		t.Error("flying sideways left the camera over the river")
	}
	fly(2, release('D'))
	if fly(tourAfter-3).Len() > 0.01 {
		t.Error("the camera moved with no key held")
	}
	fly(120)
	if !overRiver() {
		t.Errorf("the tour has not found the river again from %v", p.eye)
	}
}

func TestTourKeepsClearOfTheLand(t *testing.T) {
	p, chunks := newPilot(seed, demo.Overrides{}), stream.New(stream.Config{Seed: seed, Radius: 30})
	tick := scene.Tick{Scene: scene.New()}
	for p.eye[0] < 1000 {
		if err := chunks.Update(t.Context(), &tick, p.eye, 0); err != nil {
			t.Fatal(err)
		}
		from := p.eye
		p.update(&tick.Input, 0.1, chunks.Land())
		if p.eye[0] <= from[0] {
			t.Fatalf("the tour is stuck at %v", from)
		}
		if _, _, near := chunks.Land().Cast(p.eye, p.forward(), 3); near {
			t.Fatalf("the tour faces a wall at %v", from)
		}
	}
}

func TestSamePixelsOnAnyNumberOfWorkers(t *testing.T) {
	var pictures [2]*image.RGBA
	for i, workers := range []int{1, 4} {
		r, err := render.New(render.Config{Size: image.Pt(96, 54), MSAA: 1, ShadowSize: 256, Workers: workers, Validate: true, TickRate: 5})
		if err != nil {
			t.Fatal(err)
		}
		w := newSmall(t, demo.Overrides{})
		pictures[i], err = r.Render(t.Context(), w.scene, w.tick, 4)
		w.close()
		if closeErr := r.Close(); err != nil || closeErr != nil || len(r.Findings()) > 0 {
			t.Fatal(err, closeErr, r.Findings())
		}
	}
	colors := map[[4]byte]bool{}
	for i := 0; i < len(pictures[0].Pix); i += 4 {
		colors[[4]byte(pictures[0].Pix[i:])] = true
	}
	if len(colors) < 500 || !bytes.Equal(pictures[0].Pix, pictures[1].Pix) {
		t.Errorf("the pictures differ, or have only %d colours", len(colors))
	}
}
