package gltf_test

import (
	"context"
	"fmt"
	"log"

	"github.com/weft/weft/gltf"
	"github.com/weft/weft/internal/testing/gltftest"
	"github.com/weft/weft/job"
	"github.com/weft/weft/scene"
)

// assets would be os.DirFS("assets"), or an embed.FS.
var assets = gltftest.Ribbon(4).FS()

func ExampleLoad() {
	model, err := gltf.Load(assets, "model.glb")
	if err != nil {
		log.Fatal(err)
	}
	s := scene.New()
	bounds, _ := s.Bounds(s.Spawn(model))
	fmt.Println(bounds.Size(), model.Animations())
	// Output: [1 3 0] [curl]
}

func ExampleLoader_Start() {
	pool := job.NewPool(job.Config{})
	defer pool.Close()

	loading := gltf.Loader{}.Start(context.Background(), pool, assets, "model.glb")
	<-loading.Done() // A game would not wait, but call Poll in each tick.
	if model, done, err := loading.Poll(); done && err == nil {
		fmt.Println(len(model.Data().Nodes), "nodes")
	}
	// Output: 5 nodes
}

func ExampleLoader_Inspect() {
	report, err := gltf.Loader{}.Inspect(context.Background(), assets, "model.gltf")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(report)
	// Output:
	// Model       model.gltf (glTF 2.0, text)
	// Contents    5 nodes, 1 object, 1 material
	// Geometry    1 mesh, 8 vertices, 6 triangles
	// Rigging     1 skin, 4 joints
	// Scenes      0 "" (default)
	// Animations  0 "curl": 1.00 s, 1 channel
}
