package gltf_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/testing/gltftest"
)

// alongX returns vertices whose x is their index.
func alongX(count int) []mgl32.Vec3 {
	positions := make([]mgl32.Vec3, count)
	for i := range positions {
		positions[i][0] = float32(i)
	}
	return positions
}

func cornerIndices(mesh *asset.Mesh) (indices []uint32) {
	for _, corner := range corners(mesh) {
		indices = append(indices, uint32(corner[0]))
	}
	return indices
}

func TestPrimitiveModes(t *testing.T) {
	for mode, want := range []struct {
		topology asset.Topology
		five     []uint32
	}{
		{asset.Points, []uint32{0, 1, 2, 3, 4}},
		{asset.Lines, []uint32{0, 1, 2, 3}},
		{asset.Lines, []uint32{0, 1, 1, 2, 2, 3, 3, 4, 4, 0}},
		{asset.Lines, []uint32{0, 1, 1, 2, 2, 3, 3, 4}},
		{asset.Triangles, []uint32{0, 1, 2}},
		{asset.Triangles, []uint32{0, 1, 2, 1, 3, 2, 2, 3, 4}},
		{asset.Triangles, []uint32{1, 2, 0, 2, 3, 0, 3, 4, 0}},
	} {
		for _, indices := range []any{nil, []uint8{0, 1, 2, 3, 4}, []uint16{0, 1, 2, 3, 4}, []uint32{0, 1, 2, 3, 4}} {
			b := gltftest.New()
			primitive := object{"mode": mode, "attributes": object{"POSITION": b.Accessor(alongX(5))}}
			if indices != nil {
				primitive["indices"] = b.Accessor(indices)
			}
			b.Show(object{"mesh": b.Mesh(primitive)})
			mesh := firstMesh(load(t, b))
			wantEqual(t, fmt.Sprintf("topology of mode %d", mode), mesh.Topology, want.topology)
			wantEqual(t, fmt.Sprintf("mode %d with %T", mode, indices), cornerIndices(mesh), want.five)
		}
		for count := range min(mode+1, 2) {
			b := gltftest.New()
			b.Show(object{"mesh": b.Mesh(object{"mode": mode, "attributes": object{"POSITION": b.Accessor(alongX(count)), "_UNREAD": b.Accessor(alongX(1))}})})
			wantEqual(t, fmt.Sprintf("indices of mode %d with %d vertices", mode, count), firstMesh(load(t, b)).Indices, 0)
		}
	}
}

func TestAPrimitiveKeepsOnlyTheVerticesItUses(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		vertices := rapid.IntRange(1, 400).Draw(t, "vertices")
		indices := rapid.SliceOfN(rapid.Uint32Range(0, uint32(vertices-1)), 1, 60).Draw(t, "indices")
		b := gltftest.New()
		b.Show(object{"mesh": b.Mesh(object{"mode": 0, "indices": b.Accessor(indices), "attributes": object{"POSITION": b.Accessor(alongX(vertices))}})})
		mesh := firstMesh(load(t, b))
		if got := cornerIndices(mesh); !slices.Equal(got, indices) || mesh.Vertices != len(slices.Compact(slices.Sorted(slices.Values(indices)))) {
			t.Fatalf("got corners %v of %d vertices", got, mesh.Vertices)
		}
	})
}

func TestVertexAttributes(t *testing.T) {
	b := gltftest.New()
	b.Require("KHR_mesh_quantization")
	b.Show(object{"mesh": b.Mesh(object{"mode": 0, "attributes": object{
		"POSITION":   b.Accessor([][3]int16{{-300, 2, 7}}),
		"NORMAL":     b.Normalized([][3]int8{{0, -127, 0}}),
		"TANGENT":    b.Normalized([][4]int16{{32767, 0, 0, -32767}}),
		"TEXCOORD_0": b.Normalized([][2]uint8{{51, 255}}),
		"TEXCOORD_1": b.Accessor([][2]uint16{{3, 4}}),
		"COLOR_0":    b.Accessor([][3]uint16{{65535, 0, 16384}}), // It should say that it is normalised.
	}})})
	mesh := firstMesh(load(t, b))
	wantEqual(t, "vertex", mesh.WideVertices()[0].Vertex, asset.Vertex{
		Position: mgl32.Vec3{-300, 2, 7}, Normal: asset.PackNormal(mgl32.Vec3{0, -1, 0}), Tangent: [4]int8{127, 0, 0, -127},
		UV: mgl32.Vec2{0.2, 1}, Color: 0xff8000ff,
	})
	wantEqual(t, "second UV", mesh.WideVertices()[0].UV2, mgl32.Vec2{3, 4})
}

func TestNormalsAndTangentsAreNotMadeUp(t *testing.T) {
	mesh := firstMesh(load(t, gltftest.Quad()))
	wantEqual(t, "layout", mesh.Layout, asset.Layout{Flat: true})
	wantEqual(t, "tangent", mesh.Vertex(0).Tangent, [4]int8{})
}

func TestEightJointsAreKept(t *testing.T) {
	b := gltftest.Ribbon(8)
	attributes := attributesOf(primitiveOf(b))
	attributes["JOINTS_0"] = b.Accessor(slices.Repeat([][4]uint8{{0, 1, 2, 3}}, 16))
	attributes["JOINTS_1"] = b.Accessor(slices.Repeat([][4]uint16{{4, 5, 6, 999}}, 16))
	attributes["WEIGHTS_0"] = b.Accessor(slices.Repeat([]mgl32.Vec4{{0.05, 0.2, 0.1, 0.05}}, 16))
	attributes["WEIGHTS_1"] = b.Accessor(slices.Repeat([]mgl32.Vec4{{0.3, 0.12, 0.18, 0}}, 16))
	mesh := firstMesh(load(t, b))
	vertex, more := mesh.WideVertices()[0], mesh.MoreInfluences(0)[0]
	got, left := make([]float32, 8), float32(1)
	for i, joint := range more.Joints {
		got[joint] += float32(more.Weights[i]) / 65535
		left -= float32(more.Weights[i]) / 65535
	}
	for i, joint := range vertex.Joints {
		got[joint] += left * float32(vertex.Weights[i]) / 65535
	}
	if want := []float32{0.05, 0.2, 0.1, 0.05, 0.3, 0.12, 0.18, 0}; !near(got, want, 1e-4) {
		t.Errorf("got weights %v, want %v", got, want)
	}
	wantWarnings(t, b)
}

func TestARepeatedPrimitiveIsOneMesh(t *testing.T) {
	b := gltftest.New()
	square := b.Square()
	for range 2 {
		b.Show(object{"mesh": b.Mesh(object{"attributes": square["attributes"], "indices": square["indices"], "material": b.Add("materials", object{})})})
	}
	b.Show(object{"mesh": b.Mesh(object{"attributes": square["attributes"], "indices": square["indices"], "mode": 1})})
	nodes := load(t, b).Data().Nodes
	first, second, lines := nodes[0].Parts[0], nodes[1].Parts[0], nodes[2].Parts[0]
	if first.Mesh != second.Mesh || first.Material == second.Material || lines.Mesh == first.Mesh {
		t.Errorf("got parts %v, %v and %v", first, second, lines)
	}
}

func TestWhatAMeshCannotShowGetsAWarning(t *testing.T) {
	b := gltftest.New()
	square := b.Square()
	b.Show(object{"mesh": b.Mesh(object{"attributes": object{}}, square)})
	wantWarnings(t, b, "mesh 0, primitive 0 has no positions")
	wantEqual(t, "parts", len(load(t, b).Data().Nodes[0].Parts), 1)

	delete(b.At("nodes", 0), "mesh")
	wantWarnings(t, b, "no node uses a mesh")
}
