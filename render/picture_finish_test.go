package render_test

import (
	"bytes"
	"image"
	"log/slog"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/testing/testscene"
	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
	"github.com/weft/weft/scene"
)

func greyOf(value float32) mgl32.Vec3 { return mgl32.Vec3{value, value, value} }

// Head on, a black surface of roughness r reflects f0 / (4π r⁴) of a light behind the camera.
func TestFinishesReflectWhatTheirSpecificationsSay(t *testing.T) {
	t.Parallel()
	const lux, roughness = 2, 0.5
	const peak = lux / (4 * math.Pi * roughness * roughness * roughness * roughness)
	r, black := flatRenderer(t), mgl32.Vec4{3: 1}
	for name, c := range map[string]struct {
		surface scene.Surface
		light   float32 // Its place on Z.
		want    mgl32.Vec3
	}{
		"index":    {scene.Surface{BaseColor: black, Roughness: roughness, IOR: 2}, 1, greyOf(peak / 9)},
		"specular": {scene.Surface{BaseColor: black, Roughness: roughness, Specular: scene.Specular{Strength: 0.5, Color: mgl32.Vec3{1, 2, 4}}}, 1, mgl32.Vec3{1, 2, 4}.Mul(0.02 * peak)},
		"coat": {
			scene.Surface{BaseColor: black, Specular: scene.Specular{Strength: scene.Off}, Roughness: 1, Clearcoat: scene.Clearcoat{Strength: 0.5, Roughness: roughness}},
			1, greyOf(0.02 * peak),
		},
		"lit from behind": {
			scene.Surface{Specular: scene.Specular{Strength: scene.Off}, DiffuseTransmission: scene.DiffuseTransmission{Strength: 0.5, Color: mgl32.Vec3{1, 0.5, 0}}},
			-1, mgl32.Vec3{1, 0.5, 0}.Mul(0.5 * lux / math.Pi),
		},
	} {
		facing := scene.Pose{Position: mgl32.Vec3{0, 0, 2 * c.light}, Rotation: mgl32.QuatRotate(math.Pi/2*(1-c.light), mgl32.Vec3{0, 1, 0})}
		for kind, light := range map[string]scene.Light{
			"sun":         {},
			"point":       {Intensity: 4 * lux},
			"spot":        {Kind: scene.SpotLight, Intensity: 4 * lux, InnerCone: 0.5},
			"directional": {Kind: scene.DirectionalLight, Intensity: lux},
		} {
			s, environment := testscene.Flat(), night
			if kind == "sun" {
				environment.Sun = scene.Sun{Direction: facing.Position, Intensity: lux, NoShadows: true}
			}
			s.SetEnvironment(environment)
			s.SetLight(s.Add(scene.Spec{Pose: facing}), light)
			card(t, s, 2, c.surface, scene.Pose{})
			picture := r.Step(s, nil, 1)
			t.Run(name+" under "+kind, func(t *testing.T) { expectLinear(t, picture, 32, 32, c.want) })
		}
	}
}

func TestGlassTintsAbsorbsAndBlurs(t *testing.T) {
	t.Parallel()
	r := flatRenderer(t)
	behind := func(surface scene.Surface) *image.RGBA {
		s := testscene.Flat()
		s.SetEnvironment(night)
		card(t, s, 4, scene.Surface{Unlit: true}, scene.At(2, 0, -2)) // The right half is white.
		surface.Transmission.Strength = 1
		card(t, s, 2, surface, scene.Pose{})
		return r.Step(s, nil, 1)
	}
	const passed = 0.96 // The rest is reflected.
	thin := behind(scene.Surface{BaseColor: mgl32.Vec4{1, 0.5, 0.25, 1}})
	expectLinear(t, thin, 34, 32, mgl32.Vec3{1, 0.5, 0.25}.Mul(passed))
	expectLinear(t, thin, 29, 32, mgl32.Vec3{})

	solid := behind(scene.Surface{Transmission: scene.Transmission{Thickness: 1, AttenuationColor: mgl32.Vec3{0.5, 1, 0.8}, AttenuationDistance: 0.5}})
	expectLinear(t, solid, 48, 32, mgl32.Vec3{0.25, 1, 0.64}.Mul(passed))

	rough := behind(scene.Surface{Roughness: 0.6})
	if left, right := rough.RGBAAt(29, 32).R, rough.RGBAAt(34, 32).R; left < 60 || right > 235 || left >= right {
		t.Errorf("rough glass shows a sharp edge as %d and %d", left, right)
	}
}

func TestFinishesLookAsTheyDid(t *testing.T) {
	t.Parallel()
	s, ball := scene.New(), shape(t, scene.Sphere(0.48, 32))
	s.SetEnvironment(scene.Environment{Sun: scene.Sun{NoShadows: true}})
	s.SetCamera(scene.Camera{Eye: mgl32.Vec3{0, 0, 9}, FOV: 0.12})
	for i, surface := range []scene.Surface{
		{BaseColor: scene.SRGB(0x401030), Roughness: 1, Sheen: scene.Sheen{Color: mgl32.Vec3{1, 0.6, 0.8}, Roughness: 0.5}},
		{BaseColor: scene.SRGB(0x606060), Metallic: 1, Roughness: 0.2, Iridescence: scene.Iridescence{Strength: 1}},
		{Metallic: 1, Roughness: 0.2, Anisotropy: scene.Anisotropy{Strength: 0.9, Rotation: 0.5}},
		{Transmission: scene.Transmission{Strength: 1, Thickness: 0.3, Dispersion: 5}},
	} {
		s.Add(scene.Spec{Mesh: ball, Material: scene.NewMaterial(surface), Pose: scene.At(float32(i)-1.5, 0, 0)})
	}
	picture := rendertest.New(t, render.Config{Size: image.Pt(192, 48), MSAA: 1}).Step(s, nil, 1)
	rendertest.GoldenWithin(t, "finishes", picture, rendertest.Tolerance{Color: 6, Pixels: 0.02})
}

func TestTooManyMapsGetOneWarning(t *testing.T) {
	t.Parallel()
	var log bytes.Buffer
	r, s := newTiny(t, render.Config{Logger: slog.New(slog.NewTextHandler(&log, nil))}), testscene.Flat()
	surface := scene.Surface{Clearcoat: scene.Clearcoat{Strength: 1}, Sheen: scene.Sheen{Color: greyOf(1)}}
	for _, m := range []*scene.Map{
		&surface.BaseColorMap, &surface.MetallicRoughnessMap, &surface.NormalMap, &surface.OcclusionMap, &surface.EmissiveMap,
		&surface.Specular.Map, &surface.Specular.ColorMap, &surface.Clearcoat.Map, &surface.Clearcoat.RoughnessMap, &surface.Sheen.ColorMap,
	} {
		m.Texture = testscene.Texture(t, 2, testscene.White)
	}
	for extra, texture := range []*scene.Texture{surface.Sheen.ColorMap.Texture, testscene.Texture(t, 2, testscene.Red)} {
		surface.Sheen.RoughnessMap.Texture = texture
		card(t, s, 1, surface, scene.Pose{})
		r.Step(s, nil, 3)
		if warnings := strings.Count(log.String(), "left out"); surface.DroppedMaps() != extra || warnings != extra {
			t.Errorf("with %d maps too many, %d are dropped, and the log has %q", extra, surface.DroppedMaps(), log.String())
		}
	}
}

// halves is a panorama with one colour towards +X, and another towards -X.
func halves(t *testing.T, east, west mgl32.Vec3) *scene.Texture {
	picture := scene.NewFloatImage(image.Rect(0, 0, 64, 32))
	for pixel := range 64 * 32 {
		color := west
		if x := pixel % 64; x >= 16 && x < 48 {
			color = east
		}
		picture.SetFloat(pixel%64, pixel/64, color.Vec4(1))
	}
	texture, err := scene.NewTexture(picture, scene.EncodingLinear)
	vktest.Check(t, err)
	return texture
}

func TestAPanoramaLightsTheSceneAndIsItsSky(t *testing.T) {
	t.Parallel()
	r, s := flatRenderer(t), scene.New()
	east, west := mgl32.Vec3{4, 0, 1}, mgl32.Vec3{0, 2, 1}
	environment := scene.Environment{Sun: night.Sun, ToneMap: scene.ToneMapNone}
	environment.Sky.Panorama = scene.Panorama{Texture: halves(t, east, west), Strength: 0.2}
	s.SetCamera(scene.Camera{Target: mgl32.Vec3{1, 0, 0}})
	ahead := mgl32.QuatRotate(-math.Pi/2, mgl32.Vec3{0, 1, 0})
	card(t, s, 0.5, scene.Surface{Metallic: 1}, scene.Pose{Position: mgl32.Vec3{3, 0, 0}, Rotation: ahead})
	card(t, s, 9, scene.Surface{Roughness: 1, Specular: scene.Specular{Strength: scene.Off}}, scene.Pose{Position: mgl32.Vec3{3, -1, 0}, Rotation: downward})
	expect := func(sky, mirror mgl32.Vec3) {
		t.Helper()
		s.SetEnvironment(environment)
		picture := r.Step(s, nil, 1)
		expectLinear(t, picture, 32, 4, sky.Mul(0.2))
		expectLinear(t, picture, 32, 32, mirror.Mul(0.2))
		expectNear(t, "the floor, which sees half of each", picture.RGBAAt(32, 60), sky.Add(mirror).Mul(0.1))
	}
	expect(east, west)
	environment.Sky.Panorama.Rotation = math.Pi
	expect(west, east)
	environment.Sky.Panorama.Texture = halves(t, greyOf(1), east)
	expect(east, greyOf(1))
}

func TestAPanoramaCanBeUpdatedInEveryTick(t *testing.T) {
	t.Parallel()
	r, s := flatRenderer(t), scene.New()
	texture := halves(t, greyOf(1), greyOf(1))
	environment := scene.Environment{Sun: night.Sun, ToneMap: scene.ToneMapNone}
	environment.Sky.Panorama = scene.Panorama{Texture: texture, Strength: 1}
	s.SetEnvironment(environment)
	sky := scene.NewFloatImage(image.Rect(0, 0, 64, 32))
	picture := r.Step(s, func(now *scene.Tick) error {
		for pixel := range 64 * 32 {
			sky.SetFloat(pixel%64, pixel/64, greyOf(float32(now.Number)/10).Vec4(1))
		}
		return texture.Update(sky.Bounds(), sky, image.Point{})
	}, 6)
	expectLinear(t, picture, 32, 4, greyOf(0.5))
}
