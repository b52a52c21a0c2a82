package render_test

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/texel"
	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
	"github.com/weft/weft/scene"
)

// The picture tests share renderers where they can, since a software device takes a second to compile a pipeline.

func shape(t *testing.T, g scene.Geometry) *scene.Mesh {
	t.Helper()
	mesh, err := scene.NewMesh(g)
	if err != nil {
		t.Fatal(err)
	}
	return mesh
}

func paint(hex uint32) *scene.Material {
	return scene.NewMaterial(scene.Surface{BaseColor: scene.SRGB(hex), Roughness: 0.6})
}

func glow(color mgl32.Vec4) *scene.Material {
	return scene.NewMaterial(scene.Surface{BaseColor: color, Unlit: true})
}

func encoded(linear float64) float64 { return 255 * texel.LinearToSRGB(linear) }

func expectLinear(t *testing.T, picture *image.RGBA, x, y int, want mgl32.Vec3) {
	t.Helper()
	got := picture.RGBAAt(x, y)
	for i, channel := range [...]uint8{got.R, got.G, got.B} {
		if due := encoded(float64(want[i])); math.Abs(float64(channel)-due) > 1.5 {
			t.Fatalf("pixel %d,%d is %v, but channel %d should be %.1f", x, y, got, i, due)
		}
	}
}

var (
	night    = scene.Environment{Sun: scene.Sun{Intensity: scene.Off}, Sky: scene.Sky{Light: scene.Off}, ToneMap: scene.ToneMapNone}
	downward = mgl32.QuatRotate(-math.Pi/2, mgl32.Vec3{1, 0, 0})
	// From above, with +X to the right and +Z down the picture.
	overhead = scene.Camera{Eye: mgl32.Vec3{0, 10, 0}, Up: mgl32.Vec3{0, 0, -1}, Height: 8}
)

// yard is a floor with a box, a ball and a ring on it.
func yard(t *testing.T) *scene.Scene {
	s := scene.New()
	s.Add(scene.Spec{Mesh: shape(t, scene.Plane(12, 12, 1)), Material: paint(0xc8c8c0)})
	s.Add(scene.Spec{Mesh: shape(t, scene.Cuboid(mgl32.Vec3{1, 2, 1})), Material: paint(0xc04030), Pose: scene.At(-1.5, 1, 0)})
	s.Add(scene.Spec{Mesh: shape(t, scene.Sphere(0.8, 32)), Material: paint(0x3060c0), Pose: scene.At(0.5, 0.8, 1)})
	s.Add(scene.Spec{Mesh: shape(t, scene.Torus(0.7, 0.2, 32)), Material: paint(0x40a050), Pose: scene.At(1.8, 1.5, -1)})
	s.SetCamera(scene.Camera{Eye: mgl32.Vec3{2, 4, 7}, Target: mgl32.Vec3{0, 0.6, 0}})
	return s
}

func picture(t *testing.T, rgba ...color.NRGBA) *scene.Texture {
	t.Helper()
	source := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	for i, c := range rgba {
		source.SetNRGBA(i%2, i/2, c)
	}
	texture, err := scene.NewTexture(source, scene.EncodingSRGB)
	if err != nil {
		t.Fatal(err)
	}
	return texture
}

func TestGoldenPictures(t *testing.T) {
	t.Parallel()
	r := rendertest.New(t, render.Config{Size: image.Pt(192, 144), ShadowSize: 1024})
	lit := func(light scene.Light, pose scene.Pose) func(*scene.Scene) {
		return func(s *scene.Scene) {
			s.SetEnvironment(night)
			s.SetViews(scene.View{Camera: s.Camera(), NoSky: true})
			s.SetLight(s.Add(scene.Spec{Pose: pose}), light)
		}
	}
	slanted := scene.Pose{Position: mgl32.Vec3{0, 5, 3}, Rotation: mgl32.QuatRotate(-1, mgl32.Vec3{1, 0, 0})}
	for _, c := range []struct {
		name  string
		build func(*scene.Scene)
	}{
		{"sun-shadows", func(s *scene.Scene) { s.SetEnvironment(scene.Environment{Sun: scene.Sun{ShadowDistance: 20}}) }},
		{"point-light", lit(scene.Light{Intensity: 15, Color: mgl32.Vec3{1, 0.8, 0.6}}, scene.At(0, 2.5, 2))},
		{"directional-light", lit(scene.Light{Kind: scene.DirectionalLight, Intensity: 3}, slanted)},
		{"spot-shadows", lit(scene.Light{Kind: scene.SpotLight, Intensity: 120, InnerCone: 0.45, OuterCone: 0.6, Shadows: true}, slanted)},
		{"ambient-and-fog", func(s *scene.Scene) {
			e := night
			e.Ambient, e.Fog = mgl32.Vec3{0.8, 0.8, 0.8}, scene.Fog{Start: 5, End: 13, Color: mgl32.Vec3{0.1, 0.2, 0.4}}
			s.SetEnvironment(e)
		}},
		{"metals", func(s *scene.Scene) {
			for i := range 4 {
				metal := scene.NewMaterial(scene.Surface{BaseColor: scene.SRGB(0xffd890), Metallic: 1, Roughness: 0.3 * float32(i)})
				s.Add(scene.Spec{Mesh: shape(t, scene.Sphere(0.55, 32)), Material: metal, Pose: scene.At(1.2*float32(i)-1, 0.55, 3)})
			}
		}},
		{"masked-shadow-and-glass", func(s *scene.Scene) {
			solid := color.NRGBA{240, 200, 40, 255}
			holes := scene.Map{Texture: picture(t, solid, color.NRGBA{}, color.NRGBA{}, solid), Scale: mgl32.Vec2{2, 2}, Sampler: scene.Sampler{Magnify: scene.Nearest, NoMipmaps: true}}
			s.Add(scene.Spec{Mesh: shape(t, scene.Plane(2, 2, 1)), Material: scene.NewMaterial(scene.Surface{BaseColorMap: holes, Alpha: scene.Mask, Roughness: 1}), Pose: scene.At(1.8, 1, 3)})
			glass := scene.NewMaterial(scene.Surface{BaseColor: mgl32.Vec4{0.2, 0.9, 0.9, 0.4}, Alpha: scene.Blend})
			s.Add(scene.Spec{Mesh: shape(t, scene.Cuboid(mgl32.Vec3{2, 2, 0.1})), Material: glass, Pose: scene.At(-0.5, 1, 2.2)})
		}},
		{"clip-planes", func(s *scene.Scene) {
			s.SetViews(scene.View{Camera: s.Camera(), ClipPlanes: [4]mgl32.Vec4{{0, -1, 0, 1.2}, {1, 0, 0, 2.5}, {-1, 0, 0, 2.5}, {0, 0, 1, 2}}})
		}},
		{"mirror", func(s *scene.Scene) {
			target, err := scene.NewTarget(scene.TargetSize{})
			if err != nil {
				t.Fatal(err)
			}
			glass := scene.NewMaterial(scene.Surface{Unlit: true, BaseColor: scene.SRGB(0xd0e8ff), BaseColorMap: scene.Map{Texture: target, Coordinates: scene.ScreenSpace}})
			s.Add(scene.Spec{Mesh: shape(t, scene.Plane(7, 7, 1)), Material: glass, Pose: scene.At(0, 0.01, 1), NoShadows: true})
			s.SetViews(scene.View{Camera: s.Camera()}, scene.View{Camera: s.Camera(), Target: target, Mirror: mgl32.Vec4{0, 1, 0, -0.01}})
		}},
		{"views-lines-and-text", func(s *scene.Scene) {
			s.SetViews(scene.View{Camera: s.Camera()}, scene.View{Camera: overhead, Shading: scene.ShadingNormals, Viewport: scene.Rect{X: 0.6, Y: 0.6, Width: 0.4, Height: 0.4}})
			s.DrawBox(scene.Box{Min: mgl32.Vec3{-0.3, 0, 0.2}, Max: mgl32.Vec3{1.3, 1.6, 1.8}}, scene.Pen{Color: scene.SRGB(0xffff00)})
			s.DrawLine(mgl32.Vec3{-4, 1, -1}, mgl32.Vec3{4, 1, -1}, scene.Pen{Color: scene.SRGB(0xff00ff), XRay: true})
			s.DrawRect(scene.Rect{X: 4, Y: 4, Width: 120, Height: 40}, mgl32.Vec4{0, 0, 0, 0.8})
			s.DrawText("Weft, 60 Hz\nÉgalité ✓", 8, 6, 18, mgl32.Vec4{})
		}},
	} {
		s := yard(t)
		c.build(s)
		rendertest.GoldenWithin(t, c.name, r.Step(s, nil, 1), rendertest.Tolerance{Color: 6, Pixels: 0.01})
	}
}

func TestBackgroundIsExactWhateverTheToneMap(t *testing.T) {
	t.Parallel()
	r, s := rendertest.New(t, render.Config{Size: image.Pt(4, 4)}), scene.New()
	s.SetEnvironment(scene.Environment{Exposure: 7, ToneMap: scene.ToneMapFilmic})
	for level := range uint32(256) {
		want := color.RGBA{uint8(level), uint8(255 - level), uint8(level * 7), 255}
		s.SetViews(scene.View{NoSky: true, Background: scene.SRGB(level<<16 | (255-level)<<8 | level*7&255)})
		if got := r.Step(s, nil, 1).RGBAAt(2, 2); got != want {
			t.Fatalf("the background %v shows as %v", want, got)
		}
	}
}

func TestExposureAndToneMaps(t *testing.T) {
	t.Parallel()
	r, s := rendertest.New(t, render.Config{Size: image.Pt(8, 8), MSAA: 1}), scene.New()
	s.Add(scene.Spec{Mesh: shape(t, scene.Plane(20, 20, 1)), Material: scene.NewMaterial(scene.Surface{Emissive: mgl32.Vec3{0.25, 0.25, 0.25}})})
	s.SetCamera(overhead)
	for _, c := range []struct {
		toneMap        scene.ToneMap
		exposure, want float32
	}{
		{scene.ToneMapNone, 2, 0.5}, {scene.ToneMapNone, 40, 1}, {scene.ToneMapReinhard, 12, 0.75},
		{scene.ToneMapNeutral, 2, 0.46}, {scene.ToneMapNeutral, 8, 1 - 0.24*0.24/(1.96+1-1.52)}, {scene.ToneMapFilmic, 5, 2.54 / 3.16},
	} {
		e := night
		e.ToneMap, e.Exposure = c.toneMap, c.exposure
		s.SetEnvironment(e)
		expectLinear(t, r.Step(s, nil, 1), 4, 4, mgl32.Vec3{c.want, c.want, c.want})
	}
}

func TestLayersOverrideAndBlendOrder(t *testing.T) {
	t.Parallel()
	r, s, sheet := rendertest.New(t, render.Config{Size: image.Pt(32, 8), MSAA: 1}), scene.New(), shape(t, scene.Plane(20, 20, 1))
	s.SetEnvironment(night)
	film := func(c mgl32.Vec4) *scene.Material {
		return scene.NewMaterial(scene.Surface{BaseColor: c, Unlit: true, Alpha: scene.Blend})
	}
	// The nearest is added first, so only sorting puts it last.
	s.Add(scene.Spec{Mesh: sheet, Material: film(mgl32.Vec4{0, 0, 1, 0.5}), Pose: scene.At(0, 2, 0), Layers: 2})
	s.Add(scene.Spec{Mesh: sheet, Material: film(mgl32.Vec4{0, 1, 0, 0.5}), Pose: scene.At(0, 1, 0), Layers: 2})
	s.Add(scene.Spec{Mesh: sheet, Material: glow(mgl32.Vec4{1, 0, 0, 1})})
	quarter := func(i float32, v scene.View) scene.View {
		v.Camera = overhead
		v.Viewport = scene.Rect{X: i / 4, Width: 0.25, Height: 1}
		v.NoSky = true
		v.Background = mgl32.Vec4{1, 1, 1, 1}
		return v
	}
	s.SetViews(quarter(0, scene.View{}), quarter(1, scene.View{Layers: 1}), quarter(2, scene.View{Layers: 2}), quarter(3, scene.View{Override: glow(mgl32.Vec4{0.1, 0.2, 0.3, 1})}))
	picture := r.Step(s, nil, 1)
	for i, want := range []mgl32.Vec3{{0.25, 0.25, 0.5}, {1, 0, 0}, {0.25, 0.5, 0.75}, {0.1, 0.2, 0.3}} {
		expectLinear(t, picture, 8*i+4, 4, want)
	}
}

func TestABlendedOverrideShowsInFrontOfTheSky(t *testing.T) {
	t.Parallel()
	r, s := newTiny(t, render.Config{}), scene.New()
	s.SetEnvironment(scene.Environment{ToneMap: scene.ToneMapNone})
	s.Add(scene.Spec{Mesh: shape(t, scene.Plane(20, 20, 1))})
	s.SetViews(scene.View{Camera: overhead, Override: scene.NewMaterial(scene.Surface{BaseColor: mgl32.Vec4{1, 0, 0, 1}, Unlit: true, Alpha: scene.Blend})})
	expectLinear(t, r.Step(s, nil, 1), 8, 8, mgl32.Vec3{1, 0, 0})
}

func TestASoftwareDeviceFiltersAnisotropicallyOnlyWhenAsked(t *testing.T) {
	t.Parallel()
	draw := func(anisotropy int) (*image.RGBA, render.Device) {
		r, s := newTiny(t, render.Config{Anisotropy: anisotropy}), scene.New()
		stripes := scene.Map{Texture: picture(t, color.NRGBA{255, 255, 255, 255}, color.NRGBA{A: 255}, color.NRGBA{255, 255, 255, 255}, color.NRGBA{A: 255}), Scale: mgl32.Vec2{4, 8}}
		s.Add(scene.Spec{Mesh: shape(t, scene.Plane(8, 8, 1)), Material: scene.NewMaterial(scene.Surface{Unlit: true, BaseColorMap: stripes})})
		s.SetCamera(scene.Camera{Eye: mgl32.Vec3{0, 2, 6}})
		return r.Step(s, nil, 1), r.Device()
	}
	byDefault, device := draw(0)
	plain, _ := draw(1)
	sharp, _ := draw(8)
	if device.MaxAnisotropy > 1 && slices.Equal(plain.Pix, sharp.Pix) {
		t.Error("anisotropic filtering changes nothing")
	}
	if device.Software {
		rendertest.Identical(t, byDefault, plain)
	} else {
		rendertest.Identical(t, byDefault, sharp)
	}
}

func TestMirroredObjectsKeepTheirFrontFaces(t *testing.T) {
	t.Parallel()
	r, s := rendertest.New(t, render.Config{Size: image.Pt(8, 8), MSAA: 1}), scene.New()
	s.SetViews(scene.View{Camera: overhead, Shading: scene.ShadingNormals, NoSky: true})
	parent := s.Add(scene.Spec{})
	child := s.Add(scene.Spec{Mesh: shape(t, scene.Plane(20, 20, 1)), Parent: parent})
	up, nothing := color.RGBA{128, 255, 128, 255}, color.RGBA{0, 0, 0, 255}
	for _, c := range []struct {
		parent, child mgl32.Vec3
		want          color.RGBA
	}{
		{mgl32.Vec3{1, 1, 1}, mgl32.Vec3{-1, 1, 1}, up}, {mgl32.Vec3{1, 1, -2}, mgl32.Vec3{-1, 1, 1}, up},
		{mgl32.Vec3{1, -1, 1}, mgl32.Vec3{1, 1, 1}, nothing}, {mgl32.Vec3{1, -1, 1}, mgl32.Vec3{-1, -1, 1}, up},
	} {
		s.SetPose(parent, scene.Pose{Scale: c.parent})
		s.SetPose(child, scene.Pose{Scale: c.child})
		got := r.Step(s, nil, 1).RGBAAt(4, 4)
		if got.G != c.want.G || math.Abs(float64(got.R)-float64(c.want.R)) > 1 {
			t.Errorf("scales %v and %v show %v, not %v", c.parent, c.child, got, c.want)
		}
	}
}
