package scene

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
)

// MaxMeshBytes limits one mesh, at 32 or 64 bytes a vertex, 4 an index, and 16 a vertex for each morph target
// and each further set of joints. Targets take 48 if any changes more than positions and normals.
const MaxMeshBytes = 1 << 30

// MaxMorphTargets limits those of one mesh.
const MaxMorphTargets = 1 << 16

// ErrReleased reports that a mesh, texture or material was replaced, or built into a model, after its Release.
// An object may still name one, and then draws nothing.
var ErrReleased = errors.New("used after its release")

// Topology says what a mesh's indices form.
type Topology uint8

// Each takes three, two or one index. A triangle's front is the side from which it runs counter-clockwise.
const (
	Triangles Topology = iota
	Lines
	Points
)

// Geometry describes a mesh. Only Positions is required; each other attribute is empty or as long.
type Geometry struct {
	Topology  Topology
	Positions []mgl32.Vec3
	// Without Normals, triangles are shaded flat, and lines and points are unlit.
	// If all are zero they count as missing. One that is zero among others is taken from its triangles.
	Normals []mgl32.Vec3
	// Tangents have their handedness in W. Without them, normal maps follow the texture coordinates.
	Tangents []mgl32.Vec4
	UV, UV2  []mgl32.Vec2
	// Colors are linear RGBA from 0 to 1, and multiply the base colour.
	Colors []mgl32.Vec4
	// Joints index the Skin of the model's node that shows the mesh. Weights need not sum to 1.
	Joints  [][4]uint16
	Weights []mgl32.Vec4
	// MoreJoints are for vertices that have over four: at most three further sets.
	MoreJoints []Influences
	// Targets are at most MaxMorphTargets.
	Targets []MorphTarget
	// Without Indices, the vertices are taken in order.
	Indices []uint32
	// Margin is how far a material's own vertex shader may move a vertex. Culling allows for it.
	// It is in the units of Positions, so it shrinks and grows with an object's scale.
	Margin float32
	// Levels are coarser ways to draw it, from fine to coarse, for a renderer whose Quality.LOD allows them.
	// There may be 15. Without any, such a renderer makes its own.
	Levels []Level
}

// Level is a level of detail. It is a plain value, but copies share its lists.
type Level struct {
	// Geometry has the mesh's topology, attributes and morph targets, and no levels.
	// Or it has only Indices, which then name the mesh's own vertices.
	Geometry Geometry
	// Error is how far its surface may be from the mesh's, in the units of Positions. No level has less than the one before.
	Error float32
}

// Influences is a further set of Geometry.Joints and Weights. It is a plain value, but copies share its lists.
type Influences struct {
	Joints  [][4]uint16
	Weights []mgl32.Vec4
}

// MorphTarget holds what a weight of 1 adds to each vertex. Any list may be empty.
type MorphTarget struct {
	Positions, Normals, Tangents []mgl32.Vec3
	UV, UV2                      []mgl32.Vec2
	Colors                       []mgl32.Vec4
}

// Mesh is geometry that any number of objects and scenes can show. Any goroutine may call its
// methods, and none waits for a frame. A change takes effect with the tick that is running, or the next.
type Mesh struct{ cell asset.Cell[asset.Mesh] }

// NewMesh checks and copies g. Empty geometry is allowed, and draws nothing.
// The upload starts when an object first uses the mesh.
func NewMesh(g Geometry) (*Mesh, error) {
	packed, err := g.pack()
	if err != nil {
		return nil, err
	}
	m := new(Mesh)
	m.cell.Init(packed)
	return m, nil
}

// Replace changes the geometry. The old stays visible until the new is on the GPU.
func (m *Mesh) Replace(g Geometry) error {
	packed, err := g.pack()
	if err != nil {
		return err
	}
	return replace(&m.cell, packed, "mesh")
}

// ReplaceWith is Replace with another mesh's present geometry, which it neither checks nor copies again.
// Workers can therefore do the slow part with NewMesh, and one tick can swap in many meshes, which then appear in
// the same frame. The two meshes stay independent: other may be replaced, released or just dropped.
// Only one that has had an Update is copied.
func (m *Mesh) ReplaceWith(other *Mesh) error {
	if other == nil {
		return errors.New("the replacing mesh is nil")
	}
	packed := other.cell.Load()
	if packed == nil {
		return fmt.Errorf("the replacing mesh is %w", ErrReleased)
	}
	return replace(&m.cell, packed.Settled(), "mesh")
}

// Release frees the mesh once no frame needs it. Objects that still use it draw nothing.
// A scene holds each mesh that it has shown until this is called. Calling it again does nothing.
func (m *Mesh) Release() { m.cell.Replace(nil) }

// Count returns the number of vertices and of indices, or zeros after Release.
func (m *Mesh) Count() (vertices, indices int) {
	if packed := m.cell.Load(); packed != nil {
		return packed.Vertices, packed.Indices
	}
	return 0, 0
}

func replace[T any](cell *asset.Cell[T], value *T, kind string) error {
	if !cell.Replace(value) {
		return fmt.Errorf("%s %w", kind, ErrReleased)
	}
	return nil
}
