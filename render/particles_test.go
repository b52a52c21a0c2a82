package render_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/testing/testscene"
	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
	"github.com/weft/weft/scene"
)

func effect(t testing.TB, p scene.Particles) *scene.Effect {
	t.Helper()
	e, err := scene.NewEffect(p)
	vktest.Check(t, err)
	return e
}

// whiteSquares are particles of a solid colour, a quarter of a metre wide.
func whiteSquares(t *testing.T) scene.Particles {
	return scene.Particles{Texture: testscene.Texture(t, 2, testscene.White), Colors: []mgl32.Vec4{{1, 1, 1, 1}}, Sizes: []float32{0.25}}
}

// atAge shows one particle from the origin, some tenths of a second old.
func atAge(t *testing.T, r *rendertest.Renderer, s *scene.Scene, p scene.Particles, tenths int) *image.RGBA {
	e := effect(t, p)
	defer e.Release()
	born := false
	return r.Step(s, func(t *scene.Tick) error {
		if !born {
			t.Burst(e, scene.Pose{}, 1)
		}
		born = true
		return nil
	}, tenths+1)
}

func TestAParticleFollowsItsForces(t *testing.T) {
	t.Parallel()
	r := flatRenderer(t)
	square := func(x, y float64) image.Rectangle {
		return image.Rect(-4, -4, 4, 4).Add(image.Pt(32+int(math.Round(32*x)), 32-int(math.Round(32*y))))
	}
	p := whiteSquares(t)
	p.Speed, p.Force = 1, mgl32.Vec3{4, -2, 0}
	expectExtent(t, "a thrown particle", atAge(t, r, testscene.Flat(), p, 5), testscene.White, square(0.5, 0.25))

	p.Drag = 2
	carried := (1 - math.Exp(-1)) / 2
	pushed := (0.5 - carried) / 2
	expectExtent(t, "one with drag", atAge(t, r, testscene.Flat(), p, 5), testscene.White, square(4*pushed, carried-2*pushed))

	p.Life = 0.45
	expectExtent(t, "a dead one", atAge(t, r, testscene.Flat(), p, 5), testscene.White, image.Rectangle{})
}

func TestAParticleChangesOverItsLife(t *testing.T) {
	t.Parallel()
	r, p := flatRenderer(t), whiteSquares(t)
	p.Colors, p.Sizes = []mgl32.Vec4{{1, 0, 0, 1}, {0, 0, 1, 0}}, []float32{0.5, 1.5}
	got := atAge(t, r, testscene.Flat(), p, 5)
	expectLinear(t, got, 32, 32, mgl32.Vec3{0.25, 0, 0.25})
	expectExtent(t, "a growing particle", got, testscene.Middle(got), image.Rect(16, 16, 48, 48))

	frames := []color.RGBA{testscene.Red, testscene.Green, testscene.Blue, testscene.White}
	sheet := image.NewRGBA(image.Rect(0, 0, 8, 8))
	for pixel := range 64 {
		sheet.SetRGBA(pixel%8, pixel/8, frames[pixel/32*2+pixel%8/4])
	}
	p = whiteSquares(t)
	p.Texture, p.Frames = textureOf(t, sheet), image.Pt(2, 2)
	for i, tenths := range []int{1, 4, 6, 9} {
		expectMiddle(t, atAge(t, r, testscene.Flat(), p, tenths), frames[i])
	}
}

func TestSoftParticlesFadeNearASurface(t *testing.T) {
	t.Parallel()
	r, p := flatRenderer(t), whiteSquares(t)
	p.Softness = 2
	for behind, want := range map[float32]float32{-1: 0, 0.5: 0.25, 3: 1} {
		s := testscene.Flat()
		card(t, s, 2, scene.Surface{Unlit: true, BaseColor: mgl32.Vec4{3: 1}}, scene.At(0, 0, -behind))
		expectLinear(t, atAge(t, r, s, p, 1), 32, 32, mgl32.Vec3{want, want, want})
	}
}

func TestAnEmitterKeepsItsRateAndStopsWithTime(t *testing.T) {
	t.Parallel()
	r, s, p := flatRenderer(t), testscene.Flat(), whiteSquares(t)
	p.Additive, p.Life, p.Colors = true, 100, []mgl32.Vec4{{1.0 / 64, 0, 0, 1}}
	source := s.Add(scene.Spec{})
	r.Step(s, nil, 1)
	s.SetEmitter(source, effect(t, p), 26)
	expectCount := func(ticks, want int) {
		t.Helper()
		expectLinear(t, r.Step(s, nil, ticks), 32, 32, mgl32.Vec3{float32(want) / 64})
	}
	expectCount(7, 15) // It starts at the time of the first.
	s.SetTimeScale(0)
	expectCount(3, 15)
	s.SetTimeScale(1)
	s.SetVisible(source, false)
	expectCount(3, 15)
	s.SetVisible(source, true)
	expectCount(2, 20)
	s.Despawn(source)
	expectCount(2, 20)
}

func TestParticlesRepeatFromTheirSeed(t *testing.T) {
	t.Parallel()
	r := flatRenderer(t)
	burst := func(seed uint32) []byte {
		s := testscene.Flat()
		s.Burst(effect(t, scene.Particles{Speed: 2, Spread: math.Pi, Variation: 1, Seed: seed}), scene.Pose{}, 100)
		return r.Step(s, nil, 4).Pix
	}
	if first := burst(1); !slices.Equal(first, burst(1)) || slices.Equal(first, burst(2)) {
		t.Error("the same seed must give the same picture, and another must not")
	}
}

// BenchmarkParticles gives the CPU's time for 100,000 particles over that for as many blended objects, which only move.
// It counts the tick, extraction and recording, on one worker.
func BenchmarkParticles(b *testing.B) {
	const count = 100_000
	cost := func(s *scene.Scene, tick func(*scene.Tick) error) time.Duration {
		var times []time.Duration
		r, err := render.New(render.Config{Size: image.Pt(64, 64), Workers: 1, RecordOnly: true, OnFrame: func(s *render.Stats) error {
			times = append(times, s.Game+s.Extract+s.Record)
			return nil
		}})
		vktest.Check(b, err)
		s.SetCamera(scene.Camera{Eye: mgl32.Vec3{0, 0, 60}})
		_, err = r.Render(b.Context(), s, tick, 180)
		vktest.Check(b, err)
		vktest.Check(b, r.Close())
		steady := slices.Sorted(slices.Values(times[90:]))
		return steady[len(steady)/2]
	}
	for b.Loop() {
		fountain, drops := scene.New(), effect(b, scene.Particles{Speed: 10, Spread: math.Pi})
		for i := range 100 {
			fountain.SetEmitter(fountain.Add(scene.Spec{Pose: scene.At(float32(i)/10, 0, 0)}), drops, count/100)
		}

		swarm, random := scene.New(), rand.New(rand.NewPCG(1, 2))
		spec := scene.Spec{Mesh: testscene.Mesh(b, testscene.Square(0.1, testscene.White, 0)), Material: scene.NewMaterial(scene.Surface{Unlit: true, Alpha: scene.Blend})}
		var objects []scene.Object
		var steps []mgl32.Vec3
		for range count {
			objects = append(objects, swarm.Add(spec))
			steps = append(steps, mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}.Mul(0.1))
		}
		drift := func(batch scene.Batch) {
			positions := batch.Positions()
			for i, step := range steps[batch.Begin:batch.End] {
				positions[i] = positions[i].Add(step)
			}
		}

		particles, blended := cost(fountain, nil), cost(swarm, func(t *scene.Tick) error {
			t.Update(objects, drift)
			return nil
		})
		b.ReportMetric(particles.Seconds()*1000, "particles-ms")
		b.ReportMetric(blended.Seconds()*1000, "objects-ms")
		b.ReportMetric(particles.Seconds()/blended.Seconds(), "particles/objects")
	}
}
