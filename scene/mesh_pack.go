package scene

import (
	"cmp"
	"slices"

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
	g.mendNormals(m, m.IndexList())
	m.Box, m.Bounds = enclose(g.Positions)
	m.Bounds.Radius += g.Margin
	m.Margin, m.HasUV2 = g.Margin, len(g.UV2) > 0
	return m, nil
}

// mendNormals gives a vertex whose normal says nothing that of its triangles.
func (g *Geometry) mendNormals(m *asset.Mesh, indices []uint32) {
	if m.Flat || g.Topology != Triangles || !slices.ContainsFunc(g.Normals, func(n mgl32.Vec3) bool { return !hasDirection(n) }) {
		return
	}
	sums := make([]mgl32.Vec3, len(g.Normals))
	for corners := range slices.Chunk(indices, 3) {
		a := g.Positions[corners[0]]
		normal := g.Positions[corners[1]].Sub(a).Cross(g.Positions[corners[2]].Sub(a))
		for _, vertex := range corners {
			sums[vertex] = sums[vertex].Add(normal)
		}
	}
	for i, normal := range g.Normals {
		if !hasDirection(normal) {
			m.Vertex(i).Normal = asset.PackNormal(sums[i])
		}
	}
}

func (g *Geometry) packWide(m *asset.Mesh) {
	var boxes []geom.Box
	m.TargetReach = make([]float32, len(g.Targets))
	for i, vertices := 0, m.WideVertices(); i < len(vertices); i++ {
		v := &vertices[i]
		v.UV2 = v.UV
		if len(g.UV2) > 0 {
			v.UV2 = g.UV2[i]
		}
		v.Deltas = uint32(m.Targets)
		v.DeltasBack = uint32((m.VertexAt+i*asset.WideSize)/asset.DeltaSize - i*m.Rows(m.Targets))
		g.packTargets(m, i)
		if len(g.Joints) == 0 {
			continue
		}
		g.packJoints(m, i)
		for joint := range m.Influences(i) {
			for len(boxes) <= int(joint) {
				boxes = append(boxes, geom.EmptyBox)
			}
			boxes[joint].Hold(&geom.Sphere{Center: v.Position, Radius: g.Margin})
		}
	}
	for i := range boxes {
		m.JointBounds = append(m.JointBounds, boxes[i].Sphere())
	}
}

func (g *Geometry) packTargets(m *asset.Mesh, vertex int) {
	for k := range g.Targets {
		target := &g.Targets[k]
		moved := optional(target.Positions, vertex)
		m.Deltas(vertex)[k] = asset.Delta{Position: moved, Normal: asset.PackNormalDelta(optional(target.Normals, vertex))}
		m.TargetReach[k] = geom.Max(m.TargetReach[k], moved.Len())
		if !m.MoreMorphs {
			continue
		}
		more := asset.MoreDelta{
			Tangent: asset.PackNormalDelta(optional(target.Tangents, vertex)), Color: asset.PackColorDelta(optional(target.Colors, vertex)),
			UV: optional(target.UV, vertex), UV2: optional(target.UV2, vertex),
		}
		if len(g.UV2) == 0 {
			more.UV2 = more.UV
		}
		m.MoreDeltas(vertex)[k] = more
	}
}

// packJoints puts the heaviest four first, since a user's older vertex shader reads no others.
// Exporters leave any number in the joints that have no weight, so those become joint 0.
func (g *Geometry) packJoints(m *asset.Mesh, vertex int) {
	type influence struct {
		joint  uint16
		weight float32
	}
	var room [4 * (1 + asset.MaxMoreJoints)]influence
	all, sum := room[:0], float32(0)
	add := func(joints [4]uint16, weights mgl32.Vec4) {
		for i, joint := range joints {
			weight := geom.Max(0, weights[i])
			all, sum = append(all, influence{joint, weight}), sum+weight
		}
	}
	add(g.Joints[vertex], g.Weights[vertex])
	for _, more := range g.MoreJoints {
		add(more.Joints[vertex], more.Weights[vertex])
	}
	if len(all) > 4 {
		slices.SortStableFunc(all, func(a, b influence) int { return cmp.Compare(b.weight, a.weight) })
	}
	v := &m.WideVertices()[vertex]
	v.Weights = asset.PackWeights(mgl32.Vec4{all[0].weight, all[1].weight, all[2].weight, all[3].weight})
	for i, own := range all {
		if i < 4 {
			v.Joints[i] = when(v.Weights[i] != 0, own.joint)
			continue
		}
		more, share := &m.MoreInfluences(vertex)[i/4-1], asset.PackShare(own.weight/sum)
		more.Joints[i%4], more.Weights[i%4] = when(share != 0, own.joint), share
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
