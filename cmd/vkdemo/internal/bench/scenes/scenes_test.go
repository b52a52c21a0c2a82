package scenes_test

import (
	"fmt"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/cmd/vkdemo/internal/bench/scenes"
	"github.com/weft/weft/internal/testing/extracttest"
	"github.com/weft/weft/job"
	"github.com/weft/weft/scene"
)

// player runs a benchmark scene's ticks and extracts them, one after the other.
type player struct {
	*extracttest.Renderer
	play  func(*scene.Tick) error
	tick  scene.Tick
	alpha float32
	game  time.Duration
}

func newPlayer(t testing.TB, name string, objects, stateEvery, workers int, staged bool) *player {
	s, err := scenes.New(name, objects, stateEvery)
	if err != nil {
		t.Fatal(err)
	}
	pool := job.NewPool(job.Config{Workers: workers})
	t.Cleanup(pool.Close)
	p := &player{Renderer: extracttest.New(t, s.Scene, pool, 2, staged, s.Realtime), play: s.Tick, alpha: 1}
	p.tick = scene.Tick{Scene: s.Scene, Delta: extracttest.Delta}
	if s.Realtime {
		p.alpha = 0.5
	}
	p.tick.Input.Advance(scene.Event{Kind: scene.Resized, Vector: mgl32.Vec2{320, 200}})
	for range 10 {
		p.step()
	}
	p.game = 0
	return p
}

func (p *player) step() {
	start := time.Now()
	p.World.Begin()
	p.tick.Number, p.tick.Time = p.World.Clock.Number, p.World.Clock.Time
	if err := p.play(&p.tick); err != nil {
		p.T.Fatalf("%v", err)
	}
	p.World.End()
	p.game += time.Since(start)
	p.Cull(p.World.Pin(), p.alpha, p.Workers.Size(), extracttest.AtOnce)
	p.World.Release()
	p.Frame = p.Extractor.Order(true)
}

func TestAWarmTickAndExtractionAllocateNothing(t *testing.T) {
	for _, name := range scenes.Names() {
		if name == "load-stream" {
			continue // Its game makes new assets in each tick.
		}
		for _, workers := range []int{1, 3} {
			p := newPlayer(t, name, map[bool]int{true: 100, false: 5000}[name == "crowd" || name == "lights"], 0, workers, true)
			p.Scene.SetEnvironment(scene.Environment{}) // With shadows.
			play, text := p.play, []byte("frame")
			p.play = func(t *scene.Tick) error {
				t.DrawText(string(text), 0, 0, 10, mgl32.Vec4{})
				t.DrawBox(scene.Box{}, scene.Pen{})
				t.Draw(nil, nil, scene.At(float32(t.Time), 0, 0))
				return play(t)
			}
			for range 5 {
				p.step()
			}
			// It rounds down, so a list that now and then outgrows its room passes.
			if allocations := testing.AllocsPerRun(10, p.step); allocations != 0 {
				t.Errorf("%s on %d workers: %v allocations a frame", name, workers, allocations)
			}
		}
	}
}

// BenchmarkScenes times a tick and its extraction, with no GPU. Profile one as in -bench 'Scenes/cubes/objects=100000$/workers=1'.
func BenchmarkScenes(b *testing.B) {
	run := func(label, name string, objects, stateEvery int) {
		for _, workers := range slices.Compact([]int{1, runtime.GOMAXPROCS(0)}) {
			b.Run(fmt.Sprintf("%s/objects=%d/workers=%d", label, objects, workers), func(b *testing.B) {
				p := newPlayer(b, name, objects, stateEvery, workers, false)
				b.ReportAllocs()
				for b.Loop() {
					p.step()
				}
				b.ReportMetric(float64(p.game)/float64(b.N), "tick-ns/op")
				b.ReportMetric(float64(b.Elapsed()-p.game)/float64(b.N), "extract-ns/op")
			})
		}
	}
	for _, name := range scenes.Names() {
		switch name {
		case "crowd", "lights":
			run(name, name, 1000, 0)
		case "cubes", "still":
			run(name, name, 100_000, 0)
			run(name, name, 1_000_000, 0)
		default:
			run(name, name, 100_000, 0)
		}
	}
	run("textured", "cubes", 100_000, 16)
}
