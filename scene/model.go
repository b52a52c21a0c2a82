package scene

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"
)

// ModelData describes a model as a glTF file does. Package gltf reads one from a file.
type ModelData struct {
	Nodes []Node
	// Scenes are alternative sets of root nodes. With none, every node that has no parent is a root.
	Scenes []ModelScene
	// Scene is the one that Spawn shows.
	Scene      int
	Animations []Animation
	// Cameras names the nodes' cameras, in a file's order. It may be left empty.
	Cameras []ModelCamera
	// Materials describes the parts' materials, in a file's order. Only those that are animated need be listed.
	Materials  []ModelMaterial
	Variants   []Variant
	RootMotion RootMotion
	// Extras, here and in the types within, are an application's own data as a glTF file has it, or nil. weft ignores them.
	Extras json.RawMessage
}

// ModelCamera is a camera of a file. See Scene.NodeCamera. It is a plain value.
type ModelCamera struct {
	Name string
	Node int // -1 if none has it.
}

// ModelScene is a set of nodes that have no parent.
type ModelScene struct {
	Name   string
	Roots  []int
	Extras json.RawMessage
}

// Node is a place in a model's hierarchy, and what stands there.
type Node struct {
	Name     string
	Pose     Pose
	Children []int
	Parts    []Part
	// Hidden spawns it as after Scene.SetVisible: with its descendants and their lights, it is not shown.
	Hidden bool
	// Instances, if there are any, repeat the parts at each of these poses relative to the node.
	Instances []Pose
	// Skin deforms the parts that have joints. Those follow the joints alone, not this node.
	Skin *Skin
	// Weights are the morph targets' weights at rest. Missing ones are zero.
	Weights []float32
	Light   *Light
	// Camera is relative to the node. See Scene.NodeCamera.
	Camera *Camera
	// Extras are the node's own, such as a modelling tool's custom properties. MeshExtras are those of the mesh that its parts come from.
	Extras, MeshExtras json.RawMessage
}

// Part is a mesh with its material. A nil Material is plain white.
type Part struct {
	Mesh     *Mesh
	Material *Material
}

// Skin lists the nodes that a mesh's joints name. Nodes may share one.
type Skin struct {
	Joints []int
	// InverseBind takes the mesh into each joint's space. Default: identities.
	InverseBind []mgl32.Mat4
}

// Model is a template for objects. Its instances share its meshes, materials and clips.
// It never changes, so any goroutine may use it.
type Model struct {
	data    ModelData
	parents []int // -1 for none.
	order   []int // Every node, parents first.
	objects int   // The most that an instance has, besides its root.
	nodes   map[string]int
	clips   map[string]int
	rigging
	looks
}

// NewModel checks data and keeps it, so the caller must not change it afterwards. A node, a variant or an
// animation whose name is empty or taken gets "#" and its index appended, so that each can be named.
func NewModel(data ModelData) (*Model, error) {
	data.Nodes, data.Animations = slices.Clone(data.Nodes), slices.Clone(data.Animations)
	data.Variants = slices.Clone(data.Variants)
	m := &Model{data: data}
	m.variants = uniqueNames(len(data.Variants), func(i int) *string { return &data.Variants[i].Name })
	m.nodes = uniqueNames(len(data.Nodes), func(i int) *string { return &data.Nodes[i].Name })
	m.clips = uniqueNames(len(data.Animations), func(i int) *string { return &data.Animations[i].Name })
	for _, step := range []func() error{m.linkNodes, m.checkScenes, m.checkNodes, m.buildRig, m.findLooks} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return m, nil
}

// Data returns the model's description, with at least one scene. The caller must not change it.
func (m *Model) Data() ModelData { return m.data }

// WithScene returns the same model showing another of its scenes.
func (m *Model) WithScene(index int) (*Model, error) {
	other := *m
	other.data.Scene = index
	if err := other.checkScenes(); err != nil {
		return nil, err
	}
	return &other, nil
}

// Release releases the model's meshes and materials, and the textures that those use.
func (m *Model) Release() {
	for i := range m.data.Nodes {
		for _, part := range m.data.Nodes[i].Parts {
			part.Mesh.Release()
			releaseWithTextures(part.Material)
		}
	}
	for _, variant := range m.data.Variants {
		for _, part := range variant.Parts {
			releaseWithTextures(part.Material)
		}
	}
}

func releaseWithTextures(m *Material) {
	if m == nil {
		return
	}
	if material := m.cell.Load(); material != nil {
		for _, picture := range material.Pictures {
			picture.Replace(nil)
		}
	}
	m.Release()
}

func uniqueNames(count int, nameOf func(int) *string) map[string]int {
	names := make(map[string]int, count)
	for i := range count {
		name := nameOf(i)
		for _, taken := names[*name]; taken || *name == ""; _, taken = names[*name] {
			*name += "#" + strconv.Itoa(i)
		}
		names[*name] = i
	}
	return names
}
