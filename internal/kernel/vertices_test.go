package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
)

func TestCopyPointsEqualsItsPlainTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for count := 1; count < 40; count++ {
		from, to, want := make([]mgl32.Vec3, count), make([]mgl32.Vec3, count), geom.EmptyBox
		for i := range from {
			from[i] = mgl32.Vec3{random.Float32() - 2, random.Float32() - 0.5, random.Float32() + 7}
		}
		copyPointsPlain(make([]mgl32.Vec3, count), from, &want)
		if box, finite := CopyPoints(to, from, count%2 == 0); box != want || !finite || !slices.Equal(to, from) {
			t.Fatalf("%d points have the box %v, not %v; finite: %v", count, box, want, finite)
		}
		for i := range 3 * count {
			bad := slices.Clone(from)
			bad[i/3][i%3] = float32([]float64{math.NaN(), math.Inf(1), math.Inf(-1), math.NaN()}[i%4])
			if _, finite := CopyPoints(bad, bad, false); finite {
				t.Fatalf("point %d of %d is %v, and passes as finite", i/3, count, bad[i/3])
			}
		}
	}
}

func TestPackColorsEqualsItsPlainTwin(t *testing.T) {
	values := []float32{-1, 0, 1, 2, float32(math.NaN()), float32(math.Inf(1))}
	for level := range 255 {
		edge := (float32(level) + 0.5) / 255
		values = append(values, edge, edge*edge, math.Nextafter32(edge, 0), math.Nextafter32(edge*edge, 0))
	}
	colors := make([]mgl32.Vec4, len(values))
	for i := range colors {
		for channel := range 4 {
			colors[i][channel] = values[(i+5*channel)%len(values)]
		}
	}
	got, want := make([]uint32, len(colors)), make([]uint32, len(colors))
	PackColors(got, colors)
	packColorsPlain(want, colors)
	for i := range got {
		if got[i] != want[i] {
			t.Fatalf("%v is packed as %#x, not %#x", colors[i], got[i], want[i])
		}
	}
}
