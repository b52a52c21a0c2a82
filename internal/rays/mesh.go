package rays

import (
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/bvh"
	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/rig"
)

const leafTriangles = 4

// rounding is the share of a coordinate by which a few 32-bit operations, and the slack at an edge, may move it.
const rounding = 4e-6

// meshTree is built at rest, and serves every pose. A skinned vertex is a weighted mean of its images under its joints,
// so a node lies within the images of the boxes round the vertices that each joint moves.
type meshTree struct {
	once      sync.Once // For fit. It is set back when vertices move.
	nodes     []bvh.Node
	triangles []uint32
	builtCost float64

	// By node, for a mesh that has a skin or morph targets.
	joints [][]jointBox
	morphs []float32 // The furthest that one target moves one vertex.
}

type jointBox struct {
	box   bvh.Box
	joint uint16
}

// A tree whose vertices have moved is built again once a ray costs this many times what it did.
const worstRefit = 4

// fit builds the tree, or has it follow the vertices.
func (t *meshTree) fit(mesh *asset.Mesh) {
	if t.nodes == nil || !t.refit(mesh) {
		t.build(mesh)
	}
	if len(mesh.JointBounds)+mesh.Targets > 0 {
		t.measureDeforms(mesh)
	}
}

// refit reports whether the tree is still worth keeping.
func (t *meshTree) refit(mesh *asset.Mesh) bool {
	indices := mesh.IndexList()
	bvh.Refit(t.nodes, func(box *bvh.Box, first, count uint32) {
		*box = bvh.Empty
		for _, triangle := range t.triangles[first:][:count] {
			for _, vertex := range indices[3*triangle:][:3] {
				box.Hold(*mesh.Position(int(vertex)))
			}
		}
	})
	return bvh.Cost(t.nodes) <= worstRefit*t.builtCost
}

func (t *meshTree) build(mesh *asset.Mesh) {
	indices := mesh.IndexList()
	items := make([]bvh.Item, len(indices)/3)
	for i := range items {
		items[i] = bvh.Item{Box: bvh.Empty, ID: uint32(i)}
		for _, vertex := range indices[3*i:][:3] {
			items[i].Box.Hold(*mesh.Position(int(vertex)))
		}
	}
	t.nodes, t.triangles = bvh.Build(items, leafTriangles), make([]uint32, len(items))
	for i := range items {
		t.triangles[i] = items[i].ID
	}
	t.builtCost = bvh.Cost(t.nodes)
}

func (t *meshTree) measureDeforms(mesh *asset.Mesh) {
	if len(t.joints) != len(t.nodes) {
		t.joints, t.morphs = make([][]jointBox, len(t.nodes)), make([]float32, len(t.nodes))
	}
	for i, node := range slices.Backward(t.nodes) {
		t.joints[i], t.morphs[i] = t.joints[i][:0], 0
		if node.Count == 0 {
			t.morphs[i] = max(t.morphs[node.First], t.morphs[node.First+1])
			t.joints[i] = append(t.joints[i], t.joints[node.First]...)
			for _, part := range t.joints[node.First+1] {
				t.joints[i] = withJoint(t.joints[i], part)
			}
			continue
		}
		for _, triangle := range t.triangles[node.First:][:node.Count] {
			for _, vertex := range mesh.IndexList()[3*triangle:][:3] {
				t.measureVertex(i, mesh, int(vertex))
			}
		}
	}
}

func (t *meshTree) measureVertex(node int, mesh *asset.Mesh, vertex int) {
	for _, delta := range mesh.Deltas(vertex) {
		t.morphs[node] = max(t.morphs[node], delta.Position.Len())
	}
	if len(mesh.JointBounds) > 0 {
		position := *mesh.Position(vertex)
		for joint := range mesh.Influences(vertex) {
			t.joints[node] = withJoint(t.joints[node], jointBox{bvh.Box{position, position}, joint})
		}
	}
}

// withJoint keeps a list in the order of its joints.
func withJoint(parts []jointBox, part jointBox) []jointBox {
	i, found := slices.BinarySearchFunc(parts, part.joint, func(p jointBox, joint uint16) int { return int(p.joint) - int(joint) })
	if !found {
		return slices.Insert(parts, i, part)
	}
	parts[i].box.Merge(&part.box)
	return parts
}

// shape is a mesh in one pose.
type shape struct {
	*meshTree
	rig.Deformer
	mesh *asset.Mesh
	// The sum of the morph weights' sizes, and the furthest that they move any vertex.
	weight, morph float32
}

func (s *shape) set(tree *meshTree, mesh *asset.Mesh, deformer rig.Deformer) {
	*s = shape{meshTree: tree, Deformer: deformer, mesh: mesh}
	for i, weight := range deformer.Weights {
		s.weight += geom.Abs(weight)
		s.morph += geom.Abs(weight) * mesh.TargetReach[i]
	}
}

func (s *shape) rigid() bool { return len(s.Palette) == 0 && s.morph == 0 }

// deformedBox holds a node of a shape that is not rigid.
func (s *shape) deformedBox(node uint32) bvh.Box {
	morph := min(s.morph, s.weight*s.morphs[node]) * (1 + rounding*float32(len(s.Weights)))
	if len(s.Palette) == 0 {
		box := s.nodes[node].Box
		box.Widen(morph)
		box.Widen(rounding * float32(len(s.Weights)) * magnitude(&box, &geom.Identity))
		return box
	}
	box := bvh.Empty
	for _, part := range s.joints[node] {
		part.box.Widen(morph)
		transform(&part.box, &part.box, &s.Palette[part.joint])
		box.Merge(&part.box)
	}
	const weights = 1e-4 // Packed, they may be a little outside 0 to 1.
	box.Widen(weights * (magnitude(&box, &geom.Identity) + magnitude(&s.nodes[node].Box, &s.Palette[s.joints[node][0].joint])))
	return box
}

// transform bounds the image of a box. out may be that box.
func transform(out, box *bvh.Box, matrix *geom.Affine) {
	x, y, z := (box[0][0]+box[1][0])/2, (box[0][1]+box[1][1])/2, (box[0][2]+box[1][2])/2
	width, height, depth := box[1][0]-x, box[1][1]-y, box[1][2]-z
	for axis := range 3 {
		row := &matrix[axis]
		center := row[0]*x + row[1]*y + row[2]*z + row[3]
		half := geom.Abs(row[0])*width + geom.Abs(row[1])*height + geom.Abs(row[2])*depth
		out[0][axis], out[1][axis] = center-half, center+half
	}
}

// place is Affine.Point, to the bit, without the copies that stall the processor.
func place(out, point *mgl32.Vec3, matrix *geom.Affine) {
	x, y, z := point[0], point[1], point[2]
	for axis := range 3 {
		row := &matrix[axis]
		out[axis] = float32(row[0]*x) + float32(row[1]*y) + float32(row[2]*z) + row[3]
	}
}

// magnitude bounds the terms that are summed to transform a point of a box, which is what rounding follows.
func magnitude(box *bvh.Box, matrix *geom.Affine) (most float32) {
	var far mgl32.Vec3
	for i := range 3 {
		far[i] = geom.Max(-box[0][i], box[1][i])
	}
	for axis := range 3 {
		row := &matrix[axis]
		most = geom.Max(most, geom.Abs(row[0])*far[0]+geom.Abs(row[1])*far[1]+geom.Abs(row[2])*far[2]+geom.Abs(row[3]))
	}
	return most
}
