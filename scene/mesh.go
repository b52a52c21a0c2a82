package scene

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/geom"
)

// MaxMeshBytes limits one mesh, at 32 or 64 bytes a vertex, 4 an index, and 16 a vertex for each morph target.
const MaxMeshBytes = 1 << 30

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
	Normals []mgl32.Vec3
	// Tangents have their handedness in W. Without them, normal maps follow the texture coordinates.
	Tangents []mgl32.Vec4
	UV, UV2  []mgl32.Vec2
	// Colors are linear RGBA from 0 to 1, and multiply the base colour.
	Colors []mgl32.Vec4
	// Joints index the Skin of the model's node that shows the mesh. Weights need not sum to 1.
	Joints  [][4]uint16
	Weights []mgl32.Vec4
	Targets []MorphTarget
	// Without Indices, the vertices are taken in order.
	Indices []uint32
	// Margin is how far a material's own vertex shader may move a vertex. Culling allows for it.
	// It is in the units of Positions, so it shrinks and grows with an object's scale.
	Margin float32
}

// MorphTarget holds what a weight of 1 adds to each vertex. Either list may be empty.
type MorphTarget struct{ Positions, Normals []mgl32.Vec3 }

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
func (m *Mesh) ReplaceWith(other *Mesh) error {
	packed := other.cell.Load()
	if packed == nil {
		return fmt.Errorf("the replacing mesh is %w", ErrReleased)
	}
	return replace(&m.cell, packed, "mesh")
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

func (g *Geometry) indexCount() int {
	if len(g.Indices) == 0 {
		return len(g.Positions)
	}
	return len(g.Indices)
}

func (g *Geometry) layout() asset.Layout {
	return asset.Layout{
		Topology: asset.Topology(g.Topology),
		Wide:     len(g.UV2)+len(g.Joints)+len(g.Targets) > 0,
		Flat:     len(g.Normals) == 0,
	}
}

func (g *Geometry) check() error {
	if g.Topology > Points {
		return fmt.Errorf("mesh has unknown topology %d", g.Topology)
	}
	vertices := len(g.Positions)
	var err error
	expect := func(name string, length int) {
		if err == nil && length != 0 && length != vertices {
			err = fmt.Errorf("mesh has %d positions but %d %s", vertices, length, name)
		}
	}
	expect("normals", len(g.Normals))
	expect("tangents", len(g.Tangents))
	expect("UVs", len(g.UV))
	expect("second UVs", len(g.UV2))
	expect("colours", len(g.Colors))
	expect("joints", len(g.Joints))
	for _, target := range g.Targets {
		expect("morph target positions", len(target.Positions))
		expect("morph target normals", len(target.Normals))
	}
	corners := 3 - int(g.Topology)
	size := vertices*(g.layout().Stride()+len(g.Targets)*asset.DeltaSize) + 4*g.indexCount()
	switch {
	case err != nil:
		return err
	case len(g.Joints) != len(g.Weights):
		return fmt.Errorf("mesh has %d joints but %d weights", len(g.Joints), len(g.Weights))
	case g.indexCount()%corners != 0:
		return fmt.Errorf("mesh has %d indices, which is not a multiple of %d", g.indexCount(), corners)
	case size > MaxMeshBytes:
		return fmt.Errorf("mesh takes %d MiB, and the limit is %d: split it", size>>20, MaxMeshBytes>>20)
	case !(g.Margin >= 0):
		return fmt.Errorf("mesh has a margin of %g, which must not be negative", g.Margin)
	}
	for i, index := range g.Indices {
		if int(index) >= vertices {
			return fmt.Errorf("mesh index %d is %d, but there are only %d vertices", i, index, vertices)
		}
	}
	for i, p := range g.Positions {
		if !geom.Finite(p[0] + p[1] + p[2]) {
			return fmt.Errorf("mesh position %d is %v, which is not finite", i, p)
		}
	}
	return nil
}

func (g *Geometry) pack() (*asset.Mesh, error) {
	if err := g.check(); err != nil {
		return nil, err
	}
	m := asset.AllocateMesh(g.layout(), len(g.Positions), g.indexCount(), len(g.Targets))
	for i, position := range g.Positions {
		v := m.Vertex(i)
		v.Position, v.UV, v.Color = position, optional(g.UV, i), asset.White
		v.Normal = asset.PackNormal(optional(g.Normals, i))
		if len(g.Tangents) > 0 && !m.Flat {
			v.Tangent = asset.PackTangent(g.Tangents[i])
		}
		if len(g.Colors) > 0 {
			v.Color = asset.PackColor(g.Colors[i])
		}
	}
	if m.Wide {
		g.packWide(m)
	}
	if indices := m.IndexList(); copy(indices, g.Indices) == 0 {
		for i := range indices {
			indices[i] = uint32(i)
		}
	}
	m.Bounds = enclose(g.Positions)
	m.Bounds.Radius += g.Margin
	return m, nil
}

func (g *Geometry) packWide(m *asset.Mesh) {
	var boxes []geom.Box
	m.TargetReach = make([]float32, len(g.Targets))
	for i, vertices := 0, m.WideVertices(); i < len(vertices); i++ {
		v := &vertices[i]
		if v.UV2 = v.UV; len(g.UV2) > 0 {
			v.UV2 = g.UV2[i]
		}
		if len(g.Joints) > 0 {
			v.Weights = asset.PackWeights(g.Weights[i])
		}
		for k, weight := range v.Weights {
			if weight == 0 {
				continue // Exporters leave any number in the joints that have no weight.
			}
			v.Joints[k] = g.Joints[i][k]
			for len(boxes) <= int(v.Joints[k]) {
				boxes = append(boxes, geom.EmptyBox)
			}
			boxes[v.Joints[k]].Hold(&geom.Sphere{Center: v.Position, Radius: g.Margin})
		}
		v.Deltas = uint32(m.Targets)
		v.DeltasBack = uint32((m.VertexAt+i*asset.WideSize)/asset.DeltaSize - i*m.Targets)
		for k, target := range g.Targets {
			moved := optional(target.Positions, i)
			m.Deltas(i)[k] = asset.Delta{Position: moved, Normal: asset.PackNormalDelta(optional(target.Normals, i))}
			m.TargetReach[k] = geom.Max(m.TargetReach[k], moved.Len())
		}
	}
	for i := range boxes {
		m.JointBounds = append(m.JointBounds, boxes[i].Sphere())
	}
}

func optional[T any](list []T, i int) (value T) {
	if len(list) > 0 {
		value = list[i]
	}
	return value
}

// enclose centres a sphere on the points' box, and shrinks it to the farthest of them.
func enclose(points []mgl32.Vec3) geom.Sphere {
	box := geom.EmptyBox
	for _, p := range points {
		box.Hold(&geom.Sphere{Center: p})
	}
	sphere := box.Sphere()
	if len(points) > 0 {
		var squared float32
		for _, p := range points {
			offset := p.Sub(sphere.Center)
			squared = geom.Max(squared, offset.Dot(offset))
		}
		sphere.Radius = geom.Sqrt(squared)
	}
	return sphere
}
