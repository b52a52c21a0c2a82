package render_test

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/testing/testscene"
	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
	"github.com/weft/weft/scene"
)

// redLight sums the linear red of an area.
func redLight(picture *image.RGBA, area image.Rectangle) (sum float64) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			sum += float64(scene.SRGB(uint32(picture.RGBAAt(x, y).R) << 16)[0])
		}
	}
	return sum
}

func TestBloomKeepsEnergyAndDoesNotFlicker(t *testing.T) {
	t.Parallel()
	const height, side, pixel = 70, 6, 2.0 / 70 // Neither side is a multiple of the coarsest texel.
	r := rendertest.New(t, render.Config{Size: image.Pt(94, height), MSAA: 1})
	s := testscene.Flat()
	spark := s.Add(scene.Spec{Mesh: testscene.Mesh(t, testscene.Square(side*pixel, testscene.White, 0)), Material: glow(mgl32.Vec4{1, 1, 1, 1})})
	hasBloom := func() bool {
		return slices.ContainsFunc(lastStats(r).GPUPasses, func(p render.PassStats) bool { return p.Name == "bloom" })
	}
	if picture := r.Step(s, nil, 4); hasBloom() || math.Round(redLight(picture, picture.Rect)) != side*side {
		t.Fatalf("without bloom there is %g of light, in passes %v", redLight(picture, picture.Rect), lastStats(r).GPUPasses)
	}

	environment := s.Environment()
	environment.Bloom = 0.8
	s.SetEnvironment(environment)
	var halos []float64
	for _, x := range []int{0, 1, 2, 3, 4, 5, 6, 7, -43, 43} { // The last two are at the edges.
		s.SetPosition(spark, mgl32.Vec3{float32(x) * pixel})
		picture := r.Step(s, nil, 1)
		total := redLight(picture, picture.Rect)
		if math.Abs(total/(side*side)-1) > 0.03 {
			t.Errorf("at %d, %d pixels of light became %.2f", x, side*side, total)
		}
		halos = append(halos, total-redLight(picture, image.Rect(44+x, 32, 50+x, 38)))
	}
	if least, most := slices.Min(halos[:8]), slices.Max(halos[:8]); least < 0.4*side*side || most > 1.05*least || !hasBloom() {
		t.Errorf("as the spark moves by pixels, the light round it is %.2f", halos[:8])
	}
}

func TestBloomLeavesAnEvenPictureAsItIs(t *testing.T) {
	t.Parallel()
	r := rendertest.New(t, render.Config{MSAA: 1})
	s := testscene.Flat()
	s.Add(scene.Spec{Mesh: testscene.Mesh(t, testscene.Square(1000, testscene.White, 0)), Material: glow(mgl32.Vec4{0.5, 0.2, 0.1, 1})})
	s.SetEnvironment(scene.Environment{ToneMap: scene.ToneMapNone, Bloom: 1, Sun: scene.Sun{NoShadows: true}})
	for _, size := range []image.Point{{1, 1}, {3, 50}, {131, 67}} {
		r.Resize(size)
		picture := r.Step(s, nil, 1)
		for i := range size.X * size.Y {
			expectLinear(t, picture, i%size.X, i/size.X, mgl32.Vec3{0.5, 0.2, 0.1})
		}
	}
}
