package render_test

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/testing/testscene"
	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/render"
	"github.com/weft/weft/scene"
)

// BenchmarkAMillionPoints changes every point in one tick, and in the next only copies the very lists that it gave.
// frame-ms is the CPU time that a change adds to its frame, for staging. The GPU's work is recorded and not run.
func BenchmarkAMillionPoints(b *testing.B) {
	const points = 1_000_000
	positions, colors := make([]mgl32.Vec3, points), make([]mgl32.Vec4, points)
	for i := range points {
		positions[i] = mgl32.Vec3{rand.Float32(), rand.Float32(), rand.Float32()}
		colors[i] = positions[i].Vec4(1)
	}
	update := func(mesh *scene.Mesh, v scene.Vertices) error { return mesh.Update(0, v) }
	replace := func(mesh *scene.Mesh, v scene.Vertices) error {
		return mesh.Replace(scene.Geometry{Topology: scene.Points, Positions: v.Positions})
	}
	b.Run("positions", func(b *testing.B) { changePoints(b, scene.Vertices{Positions: positions}, update) })
	b.Run("coloured", func(b *testing.B) { changePoints(b, scene.Vertices{Positions: positions, Colors: colors}, update) })
	b.Run("replaced", func(b *testing.B) { changePoints(b, scene.Vertices{Positions: positions}, replace) })
}

func changePoints(b *testing.B, v scene.Vertices, change func(*scene.Mesh, scene.Vertices) error) {
	const warmup = 8
	rounds := warmup + b.N
	times := func() []time.Duration { return make([]time.Duration, rounds) }
	copying, changing := times(), times()
	frames := [...][]time.Duration{times(), times()} // With a change, and without.
	r, err := render.New(render.Config{Size: image.Pt(16, 16), MSAA: 1, Serial: true, RecordOnly: true, OnFrame: func(stats *render.Stats) error {
		frames[stats.Tick%2][stats.Tick/2] = stats.Extract + stats.Record + stats.Submit
		if stats.Tick == 2*warmup-1 {
			b.ResetTimer()
		}
		return nil
	}})
	vktest.Check(b, err)
	defer func() { vktest.Check(b, r.Close()) }()
	s, mesh := testscene.Flat(), testscene.Mesh(b, scene.Geometry{Topology: scene.Points, Positions: v.Positions})
	s.Add(scene.Spec{Mesh: mesh})
	positions, colors := slices.Clone(v.Positions), slices.Clone(v.Colors)
	_, err = r.Render(b.Context(), s, func(t *scene.Tick) error {
		start := time.Now()
		if t.Number%2 == 0 {
			err := change(mesh, v)
			changing[t.Number/2] = time.Since(start)
			return err
		}
		copy(positions, v.Positions)
		copy(colors, v.Colors)
		copying[t.Number/2] = time.Since(start)
		return nil
	}, 2*rounds)
	b.StopTimer()
	vktest.Check(b, err)
	median := func(times []time.Duration) float64 {
		return slices.Sorted(slices.Values(times[warmup:]))[b.N/2].Seconds() * 1000
	}
	staging := median(frames[0]) - median(frames[1])
	b.ReportAllocs()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(copying), "copy-ms")
	b.ReportMetric(median(changing), "tick-ms")
	b.ReportMetric(staging, "frame-ms")
	b.ReportMetric((median(changing)+staging)/median(copying), "x-copy")
}
