package scene

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/rig"
	"github.com/weft/weft/internal/state"
)

// painting is a triangle whose material the animation "paint" changes.
func painting(t *testing.T, rest Surface, field string, values ...float32) ModelData {
	material := NewMaterial(rest)
	return ModelData{
		Nodes:      []Node{{Name: "canvas", Parts: []Part{{meshFrom(t, bareTriangle()), material}}}},
		Materials:  []ModelMaterial{{Material: material, Surface: &rest}},
		Animations: []Animation{{Name: "paint", Channels: []Channel{{Property: MaterialField, Field: field, Times: []float32{0}, Values: values}}}},
	}
}

func paintedSurface(s *Scene) Surface {
	var now glowing
	paint := s.world.Paints.At(0)
	paint.Painter.(*painter).surface(&now, s.world.RigFields(paint.Rig, new(rig.Scratch)))
	return now.Surface
}

func TestFieldsKeepToTheirRangesAndZeroIsZero(t *testing.T) {
	for _, test := range []struct {
		field  string
		values []float32
		want   Surface
	}{
		{"BaseColor", []float32{0, 0, 0, 0}, Surface{BaseColor: Exactly(mgl32.Vec4{})}},
		{"Roughness", []float32{3}, Surface{Roughness: 1}},
		{"Specular.Strength", []float32{-1}, Surface{Specular: Specular{Strength: Off}}},
		{"IOR", []float32{0}, Surface{IOR: float32(math.Inf(1))}},
		{"IOR", []float32{0.5}, Surface{IOR: 1}},
		{"Sheen.ColorMap.Scale", []float32{0, 0}, Surface{Sheen: Sheen{ColorMap: Map{Scale: mgl32.Vec2{Off, Off}}}}},
		{"NormalMap.Offset", []float32{-2, 0}, Surface{NormalMap: Map{Offset: mgl32.Vec2{-2, 0}}}},
		{"Parameters.2", []float32{-1, 2, 3, 4}, Surface{Parameters: [4]mgl32.Vec4{2: {-1, 2, 3, 4}}}},
		{"Transmission.AttenuationDistance", []float32{0}, Surface{}},
	} {
		s := New()
		s.Play(s.Spawn(modelFrom(t, painting(t, Surface{}, test.field, test.values...))), "paint", Playback{})
		if got := paintedSurface(s); got != test.want {
			t.Errorf("%s of %v gives %+v", test.field, test.values, got)
		}
	}
}

func TestAFieldFadesFromItsDefault(t *testing.T) {
	s := New()
	s.world.Attach(nil, 1, false)
	s.Play(s.Spawn(modelFrom(t, painting(t, Surface{}, "BaseColor", 1, 0, 0, 1))), "paint", Playback{Fade: 4})
	nextTick(s)
	if got := paintedSurface(s).BaseColor; got != (mgl32.Vec4{1, 0.75, 0.75, 1}) {
		t.Errorf("a quarter of the way from white to red is %v", got)
	}
}

func TestBadFieldsAndVariantsAreRefused(t *testing.T) {
	with := func(change func(*ModelData)) ModelData {
		data := painting(t, Surface{}, "Metallic", 1)
		change(&data)
		return data
	}
	for cause, data := range map[string]ModelData{
		`"Shininess", and there is none`:    painting(t, Surface{}, "Shininess", 1),
		`"Parameters.4", and there is none`: painting(t, Surface{}, "Parameters.4", 1),
		`"Shader.code", and there is none`:  painting(t, Surface{}, "Shader.code", 1),
		"no number or vector":               painting(t, Surface{}, "Unlit", 1),
		"its 1 keys need 3":                 painting(t, Surface{}, "Emissive", 1),
		"only 0 are listed":                 with(func(d *ModelData) { d.Materials = nil }),
		"has no Surface":                    with(func(d *ModelData) { d.Materials[0].Surface = nil }),
		"part 1 of node 0":                  with(func(d *ModelData) { d.Variants = []Variant{{Parts: []VariantPart{{Part: 1}}}} }),
	} {
		_, err := NewModel(data)
		wantErrorAbout(t, err, cause)
	}
}

func TestAnInstanceTakesItsOwnMaterialsWithIt(t *testing.T) {
	s, data := New(), painting(t, Surface{}, "Metallic", 1)
	model := modelFrom(t, data)
	first, second := s.Spawn(model), s.Spawn(model)
	taken := s.Node(first, "canvas")
	s.SetParent(taken, Object{})
	s.Despawn(first)
	if s.world.Record(taken.id()).Material != s.useMaterial(data.Materials[0].Material) {
		t.Error("a part that was moved out of its model has lost its material")
	}
	s.Despawn(second)
	for range 10 {
		s.Despawn(s.Spawn(model))
		nextTick(s)
	}
	if materials, paints := s.world.Materials.Len(), s.world.Paints.Len(); materials > 5 || paints > 2 || len(s.animator.actors) > 0 {
		t.Errorf("%d rows of materials and %d of paints are left, and %d actors", materials, paints, len(s.animator.actors))
	}
}

func TestBlinkingReachesTheBonesBelowAndTheirLightsAsATickBegins(t *testing.T) {
	s := New()
	s.world.Attach(nil, 1, false)
	root := s.Spawn(modelFrom(t, ModelData{
		Nodes: []Node{{Name: "arm", Hidden: true, Children: []int{1}}, {Name: "hand", Light: &Light{Kind: SpotLight, Intensity: 1}}},
		Animations: []Animation{{Name: "blink", Channels: []Channel{
			{Node: 1, Times: []float32{0}, Values: []float32{0, 1, 0}},
			{Node: 1, Property: LightField, Field: "Intensity", Times: []float32{0, 4}, Values: []float32{0, 8}},
			{Property: NodeVisibility, Interpolation: InterpolationStep, Times: []float32{0, 1, 2}, Values: []float32{0, 1, 0}},
		}}},
	}))
	hand := s.Node(root, "hand")
	s.SetLight(hand, Light{Kind: SpotLight, Intensity: 1, Shadows: true})
	s.Play(root, "blink", Playback{})
	for tick, want := range []bool{false, true, false} {
		light := s.world.Lights.At(0)
		if shown := s.world.Record(hand.id()).Flags&state.Invisible == 0; shown != want || !light.Shadows {
			t.Errorf("in tick %d, shown is %v and shadows %v", tick, shown, light.Shadows)
		}
		wantNear(t, "the light", light.Color, white.Vec3().Mul(2*float32(tick)))
		nextTick(s)
	}
}

func TestAnUnknownVariantListsTheOthers(t *testing.T) {
	s := New()
	s.SetVariant(s.Spawn(modelFrom(t, ModelData{Variants: []Variant{{Name: "oak"}, {}}})), "ash")
	wantErrorAbout(t, s.Err(), `no variant "ash"; it has ["oak" "#1"]`)
}

func TestACameraShiftsEitherWayAndHasSquarePixelsAtRest(t *testing.T) {
	s := New()
	root := s.Spawn(modelFrom(t, ModelData{
		Nodes: []Node{{Name: "lens", Camera: &Camera{Shift: mgl32.Vec2{-0.5, 0}}}},
		Animations: []Animation{{Name: "skew", Channels: []Channel{
			{Property: CameraField, Field: "Shift", Times: []float32{0}, Values: []float32{0.25, -0.25}},
			{Property: CameraField, Field: "PixelAspect", Times: []float32{0}, Values: []float32{2}},
		}}},
	}))
	if got := s.NodeCamera(root, "lens"); got.Shift != (mgl32.Vec2{-0.5, 0}) || got.PixelAspect != 1 {
		t.Errorf("at rest the shift is %v and the pixel aspect %g", got.Shift, got.PixelAspect)
	}
	s.Play(root, "skew", Playback{})
	if got := s.NodeCamera(root, "lens"); got.Shift != (mgl32.Vec2{0.25, -0.25}) || got.PixelAspect != 2 {
		t.Errorf("in the clip the shift is %v and the pixel aspect %g", got.Shift, got.PixelAspect)
	}
}
