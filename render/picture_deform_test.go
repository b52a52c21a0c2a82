package render_test

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
	"github.com/weft/weft/scene"
)

// A mesh that joints or morph targets move must look like one that was built in that place, shadow and all.
// At rest it is far out of sight, so its bounds have to follow too.
func TestDeformedMeshesMatchRigidOnes(t *testing.T) {
	t.Parallel()
	r := rendertest.New(t, render.Config{Size: image.Pt(96, 72), MSAA: 1})
	const joints = 300
	ring, away := scene.Torus(1, 0.3, 24), mgl32.Vec3{500, 0, 0}
	turn := mgl32.QuatRotate(math.Pi/3, mgl32.Vec3{1, 0, 0})
	place := scene.Pose{Position: mgl32.Vec3{0, 2, 2}, Rotation: turn}
	draw := func(data scene.ModelData) *image.RGBA {
		model, err := scene.NewModel(data)
		if err != nil {
			t.Fatal(err)
		}
		s := yard(t)
		root := s.Spawn(model)
		if len(data.Animations) > 0 {
			s.Play(root, "arrive", scene.Playback{Once: true})
		}
		return r.Step(s, nil, 4)
	}
	arrive := func(channels ...scene.Channel) []scene.Animation {
		for i := range channels {
			channels[i].Times = []float32{0, 2.5 / 60}
		}
		return []scene.Animation{{Name: "arrive", Channels: channels}}
	}
	want := draw(scene.ModelData{Nodes: []scene.Node{{Pose: place, Parts: []scene.Part{{Mesh: shape(t, ring)}}}}})

	skinned, skin, nodes := ring, new(scene.Skin), make([]scene.Node, joints+2)
	for i := range ring.Positions {
		skinned.Joints = append(skinned.Joints, [4]uint16{uint16(i % joints), joints - 1})
		skinned.Weights = append(skinned.Weights, mgl32.Vec4{0.3, 0.7})
	}
	for joint := range joints {
		offset := float32(joint) / 10
		nodes[0].Children, nodes[joint+2].Pose = append(nodes[0].Children, joint+2), scene.At(offset, 0, 0)
		skin.Joints, skin.InverseBind = append(skin.Joints, joint+2), append(skin.InverseBind, mgl32.Translate3D(-offset, 0, 0))
	}
	nodes[0].Pose, nodes[1] = scene.Pose{Position: away}, scene.Node{Skin: skin, Parts: []scene.Part{{Mesh: shape(t, skinned)}}}
	rendertest.Similar(t, draw(scene.ModelData{Nodes: nodes, Animations: arrive(
		scene.Channel{Property: scene.NodePosition, Values: append(away[:], place.Position[:]...)},
		scene.Channel{Property: scene.NodeRotation, Values: []float32{0, 0, 0, 1, turn.X(), turn.Y(), turn.Z(), turn.W}},
	)}), want, rendertest.Tolerance{Pixels: 0.002})

	morphed := scene.Geometry{Indices: ring.Indices, Normals: ring.Normals, Targets: make([]scene.MorphTarget, 2)}
	for i, p := range ring.Positions {
		morphed.Positions = append(morphed.Positions, p.Add(away))
		morphed.Targets[0].Positions = append(morphed.Targets[0].Positions, place.Position.Sub(away).Mul(2))
		morphed.Targets[1].Positions = append(morphed.Targets[1].Positions, turn.Rotate(p).Sub(p))
		morphed.Targets[1].Normals = append(morphed.Targets[1].Normals, turn.Rotate(ring.Normals[i]).Sub(ring.Normals[i]))
	}
	rendertest.Similar(t, draw(scene.ModelData{
		Nodes:      []scene.Node{{Parts: []scene.Part{{Mesh: shape(t, morphed)}}}},
		Animations: arrive(scene.Channel{Property: scene.NodeWeights, Values: []float32{0, 0, 0.5, 1}}),
	}), want, rendertest.Tolerance{Pixels: 0.002})
}

// A normal map must bend normals the same way with the mesh's tangents as with none, mirrored or not.
func TestNormalMapsNeedNoTangents(t *testing.T) {
	t.Parallel()
	r, source := rendertest.New(t, render.Config{Size: image.Pt(8, 8), MSAA: 1}), image.NewNRGBA(image.Rect(0, 0, 1, 1))
	copy(source.Pix, []byte{189, 209, 204, 255}) // 0.48 to the right, 0.64 up the texture, 0.6 outwards.
	bumps, err := scene.NewTexture(source, scene.EncodingLinear)
	if err != nil {
		t.Fatal(err)
	}
	bare, given := scene.Plane(20, 20, 1), scene.Plane(20, 20, 1)
	for range given.Positions {
		given.Tangents = append(given.Tangents, mgl32.Vec4{1, 0, 0, 1})
	}
	flat := bare
	flat.Normals = nil
	for name, g := range map[string]scene.Geometry{"tangents": given, "no tangents": bare, "no normals": flat} {
		for _, x := range []float32{1, -1} {
			s := scene.New()
			s.SetViews(scene.View{Camera: overhead, Shading: scene.ShadingNormals})
			s.Add(scene.Spec{Mesh: shape(t, g), Material: scene.NewMaterial(scene.Surface{NormalMap: scene.Map{Texture: bumps}}), Pose: scene.Pose{Scale: mgl32.Vec3{x, 1, 1}}})
			shown := r.Step(s, nil, 1).RGBAAt(3, 2)
			got := mgl32.Vec3{float32(shown.R), float32(shown.G), float32(shown.B)}.Mul(2.0 / 255).Sub(mgl32.Vec3{1, 1, 1})
			if want := (mgl32.Vec3{0.48 * x, 0.6, -0.64}); got.Sub(want).Len() > 0.02 {
				t.Errorf("%s, scale %g: the normal is %v, not %v", name, x, got, want)
			}
		}
	}
}
