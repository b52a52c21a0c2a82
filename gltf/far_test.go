package gltf_test

import (
	"testing"

	"github.com/weft/weft/internal/testing/gltftest"
)

func TestNodesInMapCoordinatesKeepTheirDistances(t *testing.T) {
	b := gltftest.New()
	mesh := b.Mesh(b.Square())
	for _, step := range []float64{0, 0.013} {
		b.Show(object{"mesh": mesh, "translation": []float64{4_500_000.25 + step, 0, 6_200_000.75}})
	}
	nodes := load(t, b).Data().Nodes
	apart := nodes[1].Pose.Position.Sub(nodes[0].Pose.Position)
	if !near(apart[:], []float32{0.013, 0, 0}, 1e-6) {
		t.Errorf("they are %v apart", apart)
	}
}
