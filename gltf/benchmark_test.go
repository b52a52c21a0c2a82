package gltf_test

import (
	"fmt"
	"testing"

	"github.com/weft/weft/internal/testing/gltftest"
)

// shapes are ways to arrange many nodes. Each is a way in which a loader can turn quadratic.
var shapes = []struct {
	name  string
	build func(b *gltftest.Builder, nodes int)
}{
	{"roots", func(b *gltftest.Builder, nodes int) {
		mesh := b.Mesh(b.Square())
		for i := range nodes {
			b.Show(object{"name": "crate", "mesh": mesh, "translation": []int{i, 0, 0}})
		}
	}},
	{"chain", func(b *gltftest.Builder, nodes int) {
		b.Show(object{"mesh": b.Mesh(b.Square())})
		for i := range nodes - 1 {
			b.At("nodes", i)["children"] = []int{b.Add("nodes", object{"mesh": 0, "translation": []int{1, 0, 0}})}
		}
	}},
	{"shared vertices", func(b *gltftest.Builder, nodes int) {
		attributes := object{"POSITION": b.Accessor(alongX(3 * nodes))}
		for i := range uint32(nodes) {
			b.Show(object{"mesh": b.Mesh(object{"attributes": attributes, "indices": b.Accessor([]uint32{3 * i, 3*i + 1, 3*i + 2})})})
		}
	}},
}

// Load time is linear if ns/node is about the same at both sizes.
func BenchmarkLoad(b *testing.B) {
	for _, shape := range shapes {
		for _, nodes := range []int{10_000, 100_000} {
			b.Run(fmt.Sprintf("%s/nodes=%d", shape.name, nodes), func(b *testing.B) {
				model := gltftest.New()
				shape.build(model, nodes)
				folder := files{"model.glb": model.GLB()}.fs()
				b.ReportAllocs()
				for b.Loop() {
					loadFrom(b, folder, "model.glb")
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*nodes), "ns/node")
			})
		}
	}
}

func TestMemoryGrowsLinearly(t *testing.T) {
	for _, shape := range shapes {
		var perNode [2]uint64
		for i, nodes := range []int{400, 4000} {
			b := gltftest.New()
			shape.build(b, nodes)
			folder := files{"model.glb": b.GLB()}.fs()
			perNode[i] = allocatedBy(func() { loadFrom(t, folder, "model.glb") }) / uint64(nodes)
		}
		if perNode[1] > perNode[0]*3/2 {
			t.Errorf("%s: ten times the nodes took %d bytes each, not %d", shape.name, perNode[1], perNode[0])
		}
	}
}
