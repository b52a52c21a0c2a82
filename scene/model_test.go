package scene

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/rig"
)

func modelFrom(t *testing.T, data ModelData) *Model {
	t.Helper()
	model, err := NewModel(data)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func TestModelNamesAreMadeUnique(t *testing.T) {
	data := ModelData{Nodes: []Node{{Name: "arm"}, {Name: "arm#2"}, {Name: "arm"}, {}}, Animations: []Animation{{}, {Name: "walk"}}}
	model := modelFrom(t, data)
	got := model.Animations()
	for _, node := range model.Data().Nodes {
		got = append(got, node.Name)
	}
	if want := []string{"#0", "walk", "arm", "arm#2", "arm#2#2", "#3"}; !slices.Equal(got, want) || data.Nodes[2].Name != "arm" {
		t.Errorf("got %q, want %q, with the caller's nodes as they were", got, want)
	}
}

func TestModelScenes(t *testing.T) {
	data := ModelData{Nodes: []Node{{}, {Children: []int{0}}, {}}}
	if got := modelFrom(t, data).Data().Scenes; len(got) != 1 || !slices.Equal(got[0].Roots, []int{1, 2}) {
		t.Errorf("with no scenes, got %v", got)
	}
	data.Scenes = []ModelScene{{Roots: []int{1}}, {Roots: []int{2, 1}}}
	model := modelFrom(t, data)
	if other, err := model.WithScene(1); err != nil || other.Data().Scene != 1 || model.Data().Scene != 0 {
		t.Errorf("WithScene changed the wrong model, or none (%v)", err)
	}
	_, err := model.WithScene(2)
	wantErrorAbout(t, err, "no scene 2")
}

func TestModelRefusesBadData(t *testing.T) {
	g := bareTriangle()
	g.Joints, g.Weights = [][4]uint16{{1}, {}, {}}, []mgl32.Vec4{{1}, {1}, {1}}
	skinned, released := []Part{{Mesh: meshFrom(t, g)}}, []Part{{Mesh: meshFrom(t, g)}}
	released[0].Mesh.Release()
	nodes := func(nodes ...Node) ModelData { return ModelData{Nodes: nodes} }
	roots := func(roots ...int) ModelData {
		return ModelData{Nodes: []Node{{Children: []int{1}}, {}}, Scenes: []ModelScene{{Roots: roots}}}
	}
	animated := func(channel Channel) ModelData {
		return ModelData{Nodes: []Node{{}}, Animations: []Animation{{Channels: []Channel{channel}}}}
	}
	for cause, data := range map[string]ModelData{
		"has child -1":               nodes(Node{Children: []int{-1}}),
		"child of both":              nodes(Node{Children: []int{2}}, Node{Children: []int{2}}, Node{}),
		"node 1 is its own ancestor": nodes(Node{}, Node{Children: []int{0, 1}}),
		"has node 2, but":            roots(2),
		"it is a child of node 0":    roots(1),
		"node 0 twice":               roots(0, 0),
		"part with no mesh":          nodes(Node{Parts: []Part{{}}}),
		"after its release":          nodes(Node{Parts: released}),
		"more than 16777216 objects": nodes(Node{Parts: slices.Repeat(skinned, 4096), Instances: make([]Pose, 4096)}),
		"negative or infinite":       nodes(Node{Light: &Light{Intensity: -1}}),
		"field of view":              nodes(Node{Camera: &Camera{FOV: 45}}),
		"node 3 as a joint":          nodes(Node{Skin: &Skin{Joints: []int{3}}}),
		"2 joints but 1 inverse":     nodes(Node{Skin: &Skin{Joints: []int{0, 0}, InverseBind: make([]mgl32.Mat4, 1)}}),
		"joint index 1":              nodes(Node{Parts: skinned, Skin: &Skin{Joints: []int{0}}}),
		"moves node 1":               animated(Channel{Node: 1}),
		"unknown property 99":        animated(Channel{Property: 99}),
		"its 1 keys need 12":         animated(Channel{Property: NodeRotation, Interpolation: InterpolationCubic, Times: []float32{0}, Values: make([]float32, 4)}),
		"out of order":               animated(Channel{Times: []float32{1, 0}, Values: make([]float32, 6)}),
		"not finite":                 animated(Channel{Times: []float32{float32(math.NaN()), 0}, Values: make([]float32, 6)}),
	} {
		_, err := NewModel(data)
		wantErrorAbout(t, err, cause)
	}
}

func TestModelRigsOnlyWhatMoves(t *testing.T) {
	data := ModelData{Nodes: []Node{{Name: "fan"}, {Name: "ceiling", Children: []int{0, 2}}, {Name: "lamp"}, {Name: "floor"}}}
	if modelFrom(t, data).skeleton != nil {
		t.Error("a still model has a skeleton")
	}
	data.Animations = []Animation{{Channels: []Channel{
		{Node: 0, Times: []float32{1, 2.5}, Values: make([]float32, 6)},
		{Node: 3, Property: NodeWeights, Times: []float32{0}, Values: []float32{1}}, // It has no morph target.
	}}}
	model := modelFrom(t, data)
	var bones []int32
	for _, binding := range model.bindings {
		bones = append(bones, binding.Bone)
	}
	if !slices.Equal(bones, []int32{1, 0, -1, -1}) || !slices.Equal(model.skeleton.Parents, []int32{-1, 0}) {
		t.Errorf("got bones %v with parents %v", bones, model.skeleton.Parents)
	}
	if clip := model.compiled[0]; clip.Duration != 2.5 || len(clip.Tracks) != 1 || clip.Tracks[0].Target != 1 {
		t.Errorf("got clip %+v", clip)
	}
}

func TestModelNodesShareASkinButNotWeights(t *testing.T) {
	g := bareTriangle()
	g.Targets = make([]MorphTarget, 2)
	parts, skin := []Part{{Mesh: meshFrom(t, g)}}, &Skin{Joints: []int{0, 1}}
	model := modelFrom(t, ModelData{Nodes: []Node{
		{Parts: parts, Skin: skin, Weights: []float32{1, 2, 3}}, {Parts: parts, Skin: skin, Weights: []float32{4}},
	}})
	want := rig.Binding{Bone: 1, Joints: rig.Range{Count: 2}, Weights: rig.Range{First: 2, Count: 2}}
	if got := model.skeleton; len(got.Joints) != 2 || !slices.Equal(got.Weights, []float32{1, 2, 4, 0}) || model.bindings[1] != want {
		t.Errorf("got %d joints, weights %v and binding %+v", len(got.Joints), got.Weights, model.bindings[1])
	}
}

func TestModelFadesEvenlyFromARestRotationOfAnyLength(t *testing.T) {
	model := modelFrom(t, ModelData{
		Nodes: []Node{{Pose: Pose{Rotation: mgl32.Quat{W: 5}}}},
		Animations: []Animation{{Channels: []Channel{
			{Property: NodeRotation, Times: []float32{0}, Values: []float32{0, 0, math.Sqrt2 / 2, math.Sqrt2 / 2}},
		}}},
	})
	var (
		player rig.Player
		posed  rig.Posed
	)
	player.Play(rig.Layer{Clip: &model.compiled[0], Fade: 2})
	model.skeleton.Pose(&posed, &player, new(rig.Pools), nil, 1, new(rig.Scratch))
	if got, want := posed.Bones[0].Column(0), (mgl32.Vec3{1, 1, 0}).Normalize(); got.Sub(want).Len() > 1e-5 {
		t.Errorf("halfway through a quarter turn, the x axis is %v, want %v", got, want)
	}
}

func TestModelReleaseFreesWhatItUses(t *testing.T) {
	mesh, paint := meshFrom(t, bareTriangle()), textureFrom(t, greyRow(1), EncodingSRGB)
	material := NewMaterial(Surface{EmissiveMap: Map{Texture: paint}})
	model := modelFrom(t, ModelData{Nodes: []Node{{Parts: []Part{{mesh, nil}, {mesh, material}}}, {Parts: []Part{{mesh, material}}}}})
	model.Release()
	model.Release()
	if mesh.cell.Load() != nil || material.cell.Load() != nil || paint.cell.Load() != nil {
		t.Error("something is still held")
	}
}
