package render_test

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/testing/testscene"
	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
	"github.com/weft/weft/scene"
)

// painted returns a cuboid whose face towards +Z is red, and whose others are blue.
func painted(side float32) scene.Geometry {
	g := scene.Cuboid(mgl32.Vec3{side, side, side})
	for _, normal := range g.Normals {
		g.Colors = append(g.Colors, mgl32.Vec4{max(normal.Z(), 0), 0, 1 - max(normal.Z(), 0), 1})
	}
	return g
}

func glass(tint mgl32.Vec4, twoSided bool) *scene.Material {
	return scene.NewMaterial(scene.Surface{Unlit: true, Alpha: scene.Blend, BaseColor: tint, DoubleSided: twoSided})
}

func expectNear(t *testing.T, what string, got color.RGBA, want mgl32.Vec3) {
	t.Helper()
	linear := scene.SRGB(uint32(got.R)<<16 | uint32(got.G)<<8 | uint32(got.B)).Vec3()
	if linear.Sub(want).Len() > 0.02 {
		t.Errorf("%s is %v, not %v", what, linear, want)
	}
}

func TestBlendingIsInOrderWithinAMeshAndAmongNestedOnes(t *testing.T) {
	t.Parallel()
	r, box := newTiny(t, render.Config{}), shape(t, painted(1))
	half, green := mgl32.Vec4{1, 1, 1, 0.5}, glass(mgl32.Vec4{0, 1, 0, 0.5}, false)
	tall := scene.Pose{Scale: mgl32.Vec3{0.5, 0.5, 2}}
	drop := func(z float32) scene.Spec {
		return scene.Spec{Mesh: shape(t, scene.Sphere(0.2, 8)), Material: green, Pose: scene.At(0, 0, z)}
	}
	for name, c := range map[string]struct {
		objects []scene.Spec
		want    mgl32.Vec3
	}{
		"a solid":            {[]scene.Spec{{Mesh: box, Material: glass(mgl32.Vec4{}, true)}}, mgl32.Vec3{1, 0, 0}},
		"two sides":          {[]scene.Spec{{Mesh: box, Material: glass(half, true)}}, mgl32.Vec3{0.5, 0, 0.25}},
		"two sides mirrored": {[]scene.Spec{{Mesh: box, Material: glass(half, true), Pose: scene.Pose{Scale: mgl32.Vec3{1, 1, -1}}}}, mgl32.Vec3{0.25, 0, 0.5}},
		"near contents":      {[]scene.Spec{{Mesh: box, Material: glass(half, true), Pose: tall}, drop(0.7)}, mgl32.Vec3{0.5, 0.25, 0.125}},
		"far contents":       {[]scene.Spec{drop(-0.7), {Mesh: box, Material: glass(half, true), Pose: tall}}, mgl32.Vec3{0.5, 0.25, 0.125}},
		"a drop in front":    {[]scene.Spec{{Mesh: box, Material: glass(half, false)}, drop(0.75)}, mgl32.Vec3{0.25, 0.5, 0}},
	} {
		s := testscene.Flat()
		for _, spec := range c.objects {
			s.Add(spec)
		}
		expectNear(t, name, testscene.Middle(r.Step(s, nil, 1)), c.want)
		if lastStats(r).Visible != len(c.objects) {
			t.Errorf("%s counts as %d objects", name, lastStats(r).Visible)
		}
	}
}

func TestEdgesWithMSAA(t *testing.T) {
	t.Parallel()
	r := rendertest.New(t, render.Config{Size: image.Pt(16, 16), MSAA: 4, ShadowSize: 32, Transparent: true})
	const pixel = 1.0 / 8
	edge := func(surface scene.Surface, background mgl32.Vec4) color.RGBA {
		s, g := testscene.Flat(), testscene.Square(1, testscene.White, 0)
		g.UV = nil
		for _, p := range g.Positions {
			g.UV = append(g.UV, mgl32.Vec2{0.25 + 0.499*p.X(), 0.5})
		}
		s.Add(scene.Spec{Mesh: testscene.Mesh(t, g), Material: scene.NewMaterial(surface), Pose: scene.At(0.25*pixel, 0, 0)}) // One sample of four.
		s.SetViews(scene.View{Camera: s.Camera(), NoSky: true, Background: background})
		return r.Step(s, nil, 1).RGBAAt(12, 8)
	}
	atlas := testscene.Picture(2, testscene.Green)
	atlas.SetRGBA(1, 0, testscene.Red)
	atlas.SetRGBA(1, 1, testscene.Red)
	texture, err := scene.NewTexture(atlas, scene.EncodingSRGB)
	vktest.Check(t, err)
	tile, black := scene.Map{Texture: texture, Sampler: scene.Sampler{Magnify: scene.Nearest}}, mgl32.Vec4{3: 1}
	expectNear(t, "an atlas tile's edge", edge(scene.Surface{Unlit: true, BaseColorMap: tile}, black), mgl32.Vec3{0, 0.25, 0})
	expectNear(t, "a glowing edge", edge(scene.Surface{Emissive: mgl32.Vec3{20, 0, 0}}, black), mgl32.Vec3{0.25, 0, 0})
	if got := edge(scene.Surface{Unlit: true}, mgl32.Vec4{}); got != (color.RGBA{64, 64, 64, 64}) {
		t.Errorf("a white edge over nothing is %v", got)
	}
}

func TestLinesOnASurfaceShowWholeAndThoseBehindItDont(t *testing.T) {
	t.Parallel()
	r := newTiny(t, render.Config{Size: image.Pt(96, 96)})
	for _, height := range []float32{0, 2.5} {
		count := func(withPlate bool, z float32) (red int) {
			s := testscene.Flat()
			s.SetCamera(scene.Camera{Eye: mgl32.Vec3{1.5, -2, 3.5}, Height: height, FOV: 0.5})
			s.Add(scene.Spec{Mesh: testscene.Mesh(t, testscene.Square(2, testscene.Green, 0)), Material: testscene.Unlit(nil), Hidden: !withPlate})
			lines := scene.Geometry{Topology: scene.Lines, Positions: []mgl32.Vec3{{-0.5, -0.3, z}, {0.5, 0.1, z}, {0.1, -0.5, z}, {0, 0.5, z}}}
			s.Add(scene.Spec{Mesh: testscene.Mesh(t, lines), Material: testscene.Unlit(nil), Tint: scene.SRGB(0xff0000)})
			for texel := range slices.Chunk(r.Step(s, nil, 1).Pix, 4) {
				red += int(texel[0] / 255)
			}
			return red
		}
		if on, alone, behind := count(true, 0), count(false, 0), count(true, -0.15); on != alone || alone < 50 || behind > 0 {
			t.Errorf("with a height of %g, %d pixels of %d show, and %d from behind", height, on, alone, behind)
		}
	}
}

func spawned(t *testing.T, nodes ...scene.Node) *scene.Scene {
	model, err := scene.NewModel(scene.ModelData{Nodes: nodes})
	vktest.Check(t, err)
	s := testscene.Flat()
	s.Spawn(model)
	return s
}

func unlitPart(t *testing.T, g scene.Geometry) []scene.Part {
	return []scene.Part{{Mesh: shape(t, g), Material: testscene.Unlit(nil)}}
}

func TestAMirroredJointDoesntTurnItsSkinInsideOut(t *testing.T) {
	t.Parallel()
	g := painted(1)
	g.Joints, g.Weights = make([][4]uint16, len(g.Positions)), slices.Repeat([]mgl32.Vec4{{1}}, len(g.Positions))
	s := spawned(t, scene.Node{Pose: scene.Pose{Scale: mgl32.Vec3{-1, 1, 1}}}, scene.Node{Skin: &scene.Skin{Joints: []int{0}}, Parts: unlitPart(t, g)})
	expectMiddle(t, newTiny(t, render.Config{}).Step(s, nil, 1), testscene.Red)
}

func TestTwelveJointsAndAMorphedColourAllCount(t *testing.T) {
	t.Parallel()
	g := testscene.Square(0.25, testscene.Red, 0)
	count, skin, nodes := len(g.Positions), new(scene.Skin), make([]scene.Node, 12)
	set := func(first uint16, weight float32) scene.Influences {
		return scene.Influences{Joints: slices.Repeat([][4]uint16{{first, first + 1, first + 2, first + 3}}, count), Weights: slices.Repeat([]mgl32.Vec4{{weight, weight, weight, weight}}, count)}
	}
	g.Joints, g.Weights, g.MoreJoints = set(0, 1).Joints, set(0, 1).Weights, []scene.Influences{set(4, 2), set(8, 1)}
	g.Targets = []scene.MorphTarget{{Colors: slices.Repeat([]mgl32.Vec4{{-1, 1, 0, 0}}, count)}}
	for joint := range nodes {
		skin.Joints, nodes[joint].Pose = append(skin.Joints, joint), scene.At([]float32{0, 0.25, 1.5}[joint/4], 0, 0)
	}
	s := spawned(t, append(nodes, scene.Node{Skin: skin, Weights: []float32{1}, Parts: unlitPart(t, g)})...)
	if x := leftmost(newTiny(t, render.Config{Size: image.Pt(64, 64)}).Step(s, nil, 1), testscene.Green); x != 44 {
		t.Errorf("it begins at %d, not half a metre to the right", x)
	}
	if _, hit := s.Pick(scene.Ray{Origin: mgl32.Vec3{0.5, 0, 1}, Direction: mgl32.Vec3{0, 0, -1}}, scene.AllLayers); !hit {
		t.Error("a ray misses it there")
	}
}

func TestMorphedTangentsAndZeroNormalsShadeAsTheirTwins(t *testing.T) {
	t.Parallel()
	r := newTiny(t, render.Config{})
	bumps, err := scene.NewTexture(testscene.Picture(1, color.RGBA{204, 128, 230, 255}), scene.EncodingLinear)
	vktest.Check(t, err)
	normals := func(edit func(*scene.Geometry)) *image.RGBA {
		g := scene.Cuboid(mgl32.Vec3{1, 1, 1})
		g.Tangents = slices.Repeat([]mgl32.Vec4{{0, 1, 0, 1}}, len(g.Positions))
		edit(&g)
		part := scene.Part{Mesh: shape(t, g), Material: scene.NewMaterial(scene.Surface{NormalMap: scene.Map{Texture: bumps}})}
		s := spawned(t, scene.Node{Parts: []scene.Part{part}, Weights: []float32{1}})
		s.SetViews(scene.View{Camera: s.Camera(), NoSky: true, Shading: scene.ShadingNormals})
		return r.Step(s, nil, 1)
	}
	want := normals(func(*scene.Geometry) {})
	rendertest.Similar(t, normals(func(g *scene.Geometry) { clear(g.Normals[1:]) }), want, rendertest.Tolerance{})
	rendertest.Similar(t, normals(func(g *scene.Geometry) {
		g.Tangents = slices.Repeat([]mgl32.Vec4{{1, 0, 0, 1}}, len(g.Positions))
		g.Targets = []scene.MorphTarget{{Tangents: slices.Repeat([]mgl32.Vec3{{-1, 1, 0}}, len(g.Positions))}}
	}), want, rendertest.Tolerance{})
}

func TestExposureAndIntensityCanBeTraded(t *testing.T) {
	t.Parallel()
	r := newTiny(t, render.Config{})
	lit := func(exposure float32) *image.RGBA {
		s := shaded(t, 0)
		s.SetViews(scene.View{Camera: scene.Camera{Eye: mgl32.Vec3{0, 4, 6}}, NoSky: true})
		s.SetEnvironment(scene.Environment{Sun: scene.Sun{Intensity: scene.Off}, Sky: scene.Sky{Light: scene.Off}, Exposure: exposure})
		s.SetLight(s.Add(scene.Spec{Pose: scene.At(0, 2, 0)}), scene.Light{Intensity: 4 / exposure})
		return r.Step(s, nil, 1)
	}
	rendertest.Similar(t, lit(1<<12), lit(1), rendertest.Tolerance{})
}
