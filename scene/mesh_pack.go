package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/geom"
)

func (g *Geometry) pack() (*asset.Mesh, error) {
	if len(g.Levels) > 0 {
		return g.packWithLevels()
	}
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
	m.Box, m.Bounds = enclose(g.Positions)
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
func enclose(points []mgl32.Vec3) (geom.Box, geom.Sphere) {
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
	return box, sphere
}
