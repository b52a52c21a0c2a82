package render_test

import (
	"image"
	"image/color"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/testing/testscene"
	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
	"github.com/weft/weft/scene"
)

// flatRenderer gives a testscene.Flat scene 32 pixels to the metre, with its origin at 32,32.
func flatRenderer(t *testing.T) *rendertest.Renderer {
	return rendertest.New(t, render.Config{Size: image.Pt(64, 64), MSAA: 1, ShadowSize: 256, TickRate: 10})
}

func card(t *testing.T, s *scene.Scene, side float32, surface scene.Surface, pose scene.Pose) scene.Object {
	return s.Add(scene.Spec{Mesh: shape(t, testscene.Square(side, testscene.White, 0)), Material: scene.NewMaterial(surface), Pose: pose})
}

// extent returns the bounds of the pixels that have a colour.
func extent(picture *image.RGBA, c color.RGBA) (bounds image.Rectangle) {
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if picture.RGBAAt(x, y) == c {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return bounds
}

func expectExtent(t *testing.T, what string, picture *image.RGBA, c color.RGBA, want image.Rectangle) {
	t.Helper()
	if got := extent(picture, c); got != want {
		t.Errorf("%s covers %v, not %v", what, got, want)
	}
}

func probeShader(t *testing.T) *scene.ScreenShader {
	module, err := os.ReadFile("testdata/shader-v2/probe.frag.spv")
	vktest.Check(t, err)
	shader, err := scene.NewScreenShader(module)
	vktest.Check(t, err)
	return shader
}

func TestAdditiveSurfacesAddTheirLight(t *testing.T) {
	t.Parallel()
	s := testscene.Flat()
	card(t, s, 2, scene.Surface{Unlit: true, BaseColor: mgl32.Vec4{0.2, 0.1, 0, 1}}, scene.Pose{})
	for _, z := range []float32{-1, 1, 2} { // The first is hidden.
		card(t, s, 1, scene.Surface{Unlit: true, BaseColor: mgl32.Vec4{0.2, 0, 0.6, 0.5}, Alpha: scene.Add}, scene.At(0, 0, z))
	}
	picture := flatRenderer(t).Step(s, nil, 1)
	expectLinear(t, picture, 32, 32, mgl32.Vec3{0.4, 0.1, 0.6})
	expectLinear(t, picture, 4, 4, mgl32.Vec3{0.2, 0.1, 0})
}

func TestAnUntonedSurfaceShowsItsColourExactly(t *testing.T) {
	t.Parallel()
	r, s := rendertest.New(t, render.Config{Size: image.Pt(64, 64), MSAA: 4}), testscene.Flat()
	grey := scene.Surface{Unlit: true, BaseColor: scene.SRGB(0x202020)}
	card(t, s, 0.5, grey, scene.At(0.25, 0, 1)) // It hides some of the other.
	grey.NoToneMap = true
	card(t, s, 1, grey, scene.Pose{})
	for _, toneMap := range []scene.ToneMap{scene.ToneMapNeutral, scene.ToneMapFilmic} {
		s.SetEnvironment(scene.Environment{ToneMap: toneMap, Exposure: 3, Sun: scene.Sun{NoShadows: true}})
		picture := r.Step(s, nil, 1)
		if untoned, toned := picture.RGBAAt(24, 32), picture.RGBAAt(40, 32); untoned != (color.RGBA{32, 32, 32, 255}) || toned.R > 20 {
			t.Errorf("tone map %d shows #202020 as %v without it, and as %v with it", toneMap, untoned, toned)
		}
	}
}

func TestBillboardsTurnToTheCamera(t *testing.T) {
	t.Parallel()
	r := flatRenderer(t)
	for facing, want := range map[scene.Facing]image.Rectangle{
		scene.Fixed:      {},
		scene.FaceCamera: image.Rect(16, 16, 48, 48),
		scene.Upright:    image.Rect(16, 24, 48, 40), // From 60 degrees above.
	} {
		s := testscene.Flat()
		card(t, s, 1, scene.Surface{Unlit: true, Billboard: facing}, scene.Pose{Rotation: mgl32.QuatRotate(-1, mgl32.Vec3{0, 1, 0})})
		s.SetCamera(scene.Camera{Eye: mgl32.Vec3{2, 2 * float32(math.Sqrt(3)), 0}, Height: 2})
		if picture := r.Step(s, nil, 1); extent(picture, testscene.White) != want {
			t.Errorf("with facing %d the card covers %v, not %v", facing, extent(picture, testscene.White), want)
		}
	}
}

func TestABillboardDoesNotShadeItself(t *testing.T) {
	t.Parallel()
	r, s := flatRenderer(t), testscene.Flat()
	card(t, s, 1, scene.Surface{Roughness: 1, Billboard: scene.FaceCamera}, scene.Pose{})
	day := scene.Environment{Sun: scene.Sun{Direction: mgl32.Vec3{1, 0, 1}, Intensity: 2, ShadowDistance: 8}}
	s.SetEnvironment(day)
	shadowed := r.Step(s, nil, 1)
	day.Sun.NoShadows = true
	s.SetEnvironment(day)
	rendertest.Similar(t, shadowed, r.Step(s, nil, 1), rendertest.Tolerance{Color: 1})
}

func TestADecalPaintsWhatIsInItsBox(t *testing.T) {
	t.Parallel()
	s := testscene.Flat()
	s.SetCamera(overhead) // Eight pixels to the metre.
	level := shape(t, scene.Plane(1, 1, 1))
	s.Add(scene.Spec{Mesh: level, Material: glow(mgl32.Vec4{0, 0, 0, 1}), Pose: scene.Pose{Scale: mgl32.Vec3{9, 1, 9}}})
	s.Add(scene.Spec{Mesh: level, Material: glow(mgl32.Vec4{1, 1, 1, 1}), Pose: scene.At(1.5, 2, 1.5)}) // Above the box.
	red, green, blue := color.NRGBA(testscene.Red), color.NRGBA(testscene.Green), color.NRGBA(testscene.Blue)
	marks := scene.Map{Texture: picture(t, red, green, color.NRGBA{}, blue), Sampler: scene.Sampler{Magnify: scene.Nearest, NoMipmaps: true}}
	s.Add(scene.Spec{
		Mesh:     shape(t, scene.Cuboid(mgl32.Vec3{1, 1, 1})),
		Material: scene.NewMaterial(scene.Surface{Unlit: true, Decal: true, BaseColorMap: marks}),
		Pose:     scene.Pose{Scale: mgl32.Vec3{4, 1, 4}},
	})
	got := flatRenderer(t).Step(s, nil, 1)
	expectExtent(t, "the top left quarter", got, testscene.Red, image.Rect(16, 16, 32, 32))
	expectExtent(t, "the top right quarter", got, testscene.Green, image.Rect(32, 16, 48, 32))
	expectExtent(t, "the bottom right quarter", got, testscene.Blue, image.Rect(32, 32, 48, 48))
	expectExtent(t, "what is above the box", got, testscene.White, image.Rect(40, 40, 48, 48))
	expectLinear(t, got, 24, 40, mgl32.Vec3{})
}

func TestHighlights(t *testing.T) {
	t.Parallel()
	r, s := flatRenderer(t), testscene.Flat()
	dim := scene.Surface{Unlit: true, BaseColor: mgl32.Vec4{0.1, 0.1, 0.1, 1}}
	root := s.Add(scene.Spec{})
	s.SetParent(card(t, s, 1, dim, scene.Pose{}), root)
	card(t, s, 0.5, dim, scene.At(0.5, 0, 1)) // In front of its right edge.
	before := r.Step(s, nil, 1)

	s.SetHighlight(root, scene.Highlight{Glow: mgl32.Vec3{0.5, 0, 0.2}, OutlineWidth: 3, OutlineColor: mgl32.Vec3{0, 1, 0}})
	picture := r.Step(s, nil, 1)
	expectLinear(t, picture, 24, 32, mgl32.Vec3{0.6, 0.1, 0.3})
	expectLinear(t, picture, 44, 32, mgl32.Vec3{0.1, 0.1, 0.1})
	expectLinear(t, picture, 49, 32, mgl32.Vec3{0, 1, 0})
	expectExtent(t, "the outline", picture, testscene.Green, image.Rect(13, 13, 51, 51))

	s.SetHighlight(root, scene.Highlight{})
	rendertest.Identical(t, r.Step(s, nil, 1), before)
}

func TestInRealTimeTheFirstFlashIsInTheNextFrame(t *testing.T) {
	t.Parallel()
	r := newTiny(t, render.Config{Realtime: true})
	s, wall := testscene.Filled(t, testscene.Black)
	r.Step(s, nil, 1)
	s.SetHighlight(wall, scene.Highlight{Glow: mgl32.Vec3{0, 1, 0}})
	expectMiddle(t, r.Step(s, nil, 1), testscene.Green)
}

func TestAPointLightCastsShadowsEveryWay(t *testing.T) {
	t.Parallel()
	r := flatRenderer(t)
	for _, way := range []mgl32.Vec3{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}, {1, 1, 1}} {
		// The light, a ball, the camera and a wall stand in a row.
		way = way.Normalize()
		s := scene.New()
		s.SetEnvironment(night)
		s.SetCamera(scene.Camera{Eye: way.Mul(2), Target: way.Mul(4), Up: mgl32.Vec3{1, 2, 3}, Height: 8})
		ball := s.Add(scene.Spec{Mesh: shape(t, scene.Sphere(0.3, 16)), Pose: scene.Pose{Position: way}})
		wall := scene.Pose{Position: way.Mul(4), Rotation: mgl32.QuatBetweenVectors(mgl32.Vec3{0, 0, 1}, way)}
		card(t, s, 20, scene.Surface{Roughness: 1, DoubleSided: true}, wall)
		s.SetLight(s.Add(scene.Spec{}), scene.Light{Intensity: 30, Range: 12, Shadows: true})

		// The shadow's radius is 1.26 m, or ten pixels.
		shadowed := r.Step(s, nil, 1)
		s.SetVisible(ball, false)
		lit := r.Step(s, nil, 1)
		for pixel := range 64 * 64 {
			x, y := pixel%64, pixel/64
			got, radius := shadowed.RGBAAt(x, y), math.Hypot(float64(x)-31.5, float64(y)-31.5)
			if radius < 8 && got != testscene.Black || radius > 11.5 && got != lit.RGBAAt(x, y) || lit.RGBAAt(x, y).R < 40 {
				t.Fatalf("towards %v, pixel %d,%d is %v, and %v without the ball", way, x, y, got, lit.RGBAAt(x, y))
			}
		}
	}
}

func TestAmbientOcclusionDimsCornersAlone(t *testing.T) {
	t.Parallel()
	r, s := flatRenderer(t), scene.New()
	card(t, s, 20, scene.Surface{Roughness: 1}, scene.Pose{})
	card(t, s, 20, scene.Surface{Roughness: 1}, scene.Pose{Rotation: downward})
	s.SetCamera(scene.Camera{Eye: mgl32.Vec3{0, 3, 3}, Height: 3}) // The corner runs along row 32.
	overcast := night
	overcast.Ambient, overcast.AmbientOcclusion = mgl32.Vec3{0.5, 0.5, 0.5}, 1
	s.SetEnvironment(overcast)
	picture := r.Step(s, nil, 1)
	expectLinear(t, picture, 32, 8, overcast.Ambient)
	expectLinear(t, picture, 32, 56, overcast.Ambient)
	if corner := redLight(picture, image.Rect(16, 31, 48, 33)) / 64; corner > 0.43 || corner < 0.2 {
		t.Errorf("the corner has %.2f of the light, which is 0.5 in the open", corner)
	}

	sunny := night
	sunny.Sun = scene.Sun{Direction: mgl32.Vec3{0, 1, 1}, NoShadows: true}
	s.SetEnvironment(sunny)
	without := r.Step(s, nil, 1)
	sunny.AmbientOcclusion = 1
	s.SetEnvironment(sunny)
	rendertest.Similar(t, r.Step(s, nil, 1), without, rendertest.Tolerance{Color: 1})
}

func TestScreenPassesReadColourDepthAndMaps(t *testing.T) {
	t.Parallel()
	r, s, probe := flatRenderer(t), testscene.Flat(), probeShader(t)
	card(t, s, 1, scene.Surface{Unlit: true, BaseColor: mgl32.Vec4{0.1, 0.4, 0.8, 1}}, scene.At(0, 0, 2))
	turn := scene.ScreenPass{Shader: probe, Parameters: [4]mgl32.Vec4{{1}}}
	place := scene.ScreenPass{Shader: probe, Parameters: [4]mgl32.Vec4{{0, 1}}}
	mapped := scene.ScreenPass{Shader: probe, Parameters: [4]mgl32.Vec4{{0, 0, 0.5}}, Maps: [3]scene.Map{{Texture: testscene.Texture(t, 2, testscene.Blue)}}}
	for _, c := range []struct {
		passes          []scene.ScreenPass
		inside, outside mgl32.Vec3
	}{
		{[]scene.ScreenPass{turn}, mgl32.Vec3{0.4, 0.8, 0.1}, mgl32.Vec3{}},
		{[]scene.ScreenPass{turn, turn}, mgl32.Vec3{0.8, 0.1, 0.4}, mgl32.Vec3{}},
		{[]scene.ScreenPass{place}, mgl32.Vec3{0.3, 40.5 / 64, 1 - 20.5/64}, mgl32.Vec3{}},
		{[]scene.ScreenPass{mapped, turn}, mgl32.Vec3{0, 0.5, 0}, mgl32.Vec3{0, 0.5, 0}},
		{nil, mgl32.Vec3{0.1, 0.4, 0.8}, mgl32.Vec3{}},
	} {
		s.SetScreenPasses(c.passes...)
		picture := r.Step(s, nil, 1)
		expectLinear(t, picture, 40, 20, c.inside)
		expectLinear(t, picture, 2, 2, c.outside)
	}
}

func TestAMaterialsShaderIsNoScreenShader(t *testing.T) {
	module, err := os.ReadFile("testdata/shader-v1/flag.frag.spv")
	vktest.Check(t, err)
	if _, err := scene.NewScreenShader(module); err == nil || !strings.HasPrefix(err.Error(), "screen shader: ") {
		t.Errorf("the error is %v", err)
	}
}

// fireworks has every effect at once. Its tick changes them, and allocates nothing.
func fireworks(t *testing.T) (*scene.Scene, func(*scene.Tick) error) {
	s := yard(t)
	s.SetEnvironment(scene.Environment{Sun: night.Sun, Sky: scene.Sky{Light: 0.4}, Bloom: 0.1, AmbientOcclusion: 1})
	lamp := s.Add(scene.Spec{Pose: scene.At(0, 2.5, 1)})
	s.SetLight(lamp, scene.Light{Intensity: 20, Range: 9, Shadows: true})
	sign := card(t, s, 1, scene.Surface{Unlit: true, NoToneMap: true, Billboard: scene.Upright, BaseColor: scene.SRGB(0x2080a0)}, scene.At(3, 1, 1))
	card(t, s, 1, scene.Surface{Unlit: true, Alpha: scene.Add, BaseColor: scene.SRGB(0x804010)}, scene.At(-1, 1, 2))
	card(t, s, 1.5, scene.Surface{Roughness: 0.3, Transmission: scene.Transmission{Strength: 1}}, scene.At(1, 1, 3))
	s.Add(scene.Spec{
		Mesh:     shape(t, scene.Cuboid(mgl32.Vec3{1, 1, 1})),
		Material: scene.NewMaterial(scene.Surface{Decal: true, Roughness: 1, BaseColor: mgl32.Vec4{0.5, 0, 0.5, 0.8}}),
		Pose:     scene.At(-1, 0, 3),
	})
	smoke := effect(t, scene.Particles{Life: 0.3, Speed: 4, Spread: 2, Variation: 0.5, Spin: 2, Softness: 0.3, Sizes: []float32{0.2, 0.6}})
	s.SetEmitter(lamp, smoke, 200)
	pass := scene.ScreenPass{Shader: probeShader(t)}
	return s, func(t *scene.Tick) error {
		wave := float32(t.Number%4) / 4
		t.SetPosition(lamp, mgl32.Vec3{wave, 2.5, 1})
		t.Burst(smoke, scene.At(-2, 0.2, 1), 5)
		t.SetHighlight(sign, scene.Highlight{Glow: mgl32.Vec3{wave}, OutlineWidth: 2, OutlineColor: mgl32.Vec3{1, 1, 0}})
		pass.Parameters[0] = mgl32.Vec4{1, 0.1 * wave}
		t.SetScreenPasses(pass)
		return nil
	}
}

func TestEffectsGiveTheSamePixelsOnAnyWorkers(t *testing.T) {
	t.Parallel()
	config := render.Config{Size: image.Pt(128, 96), ShadowSize: 256, TickRate: 10}
	picture := rendertest.SamePixels(t, config, 3, func() (*scene.Scene, func(*scene.Tick) error) { return fireworks(t) })
	rendertest.GoldenWithin(t, "effects", picture, rendertest.Tolerance{Color: 8, Pixels: 0.03})
}

func TestEffectsMakeNoGarbage(t *testing.T) {
	var garbage vktest.Garbage
	r := newTiny(t, render.Config{OnFrame: func(*render.Stats) error {
		if garbage.Frame() {
			return scene.ErrQuit
		}
		return nil
	}})
	s, tick := fireworks(t)
	vktest.Check(t, r.Run(t.Context(), s, tick))
	garbage.Check(t)
}

func TestAPlainSceneHasNoPassForAnEffect(t *testing.T) {
	t.Parallel()
	r := newTiny(t, render.Config{})
	r.Step(yard(t), nil, 6)
	passes := lastStats(r).GPUPasses
	if len(passes) == 0 {
		t.Fatal("no pass was timed")
	}
	for _, pass := range passes {
		if !slices.Contains([]string{"depth", "opaque", "sky", "tone map"}, pass.Name) {
			t.Errorf("it has the pass %q", pass.Name)
		}
	}
}
