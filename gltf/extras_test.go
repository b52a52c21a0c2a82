package gltf_test

import (
	"encoding/json"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/testing/gltftest"
	"github.com/weft/weft/scene"
)

func TestExtrasAreKeptAsTheyAreWritten(t *testing.T) {
	const exact = `{"z":9007199254740993,"a":[null,1.50,{"extras":"}"}],"extensions":{"ACME":[]}}`
	b := gltftest.Quad()
	b.Root["extras"], b.At("scenes", 0)["extras"], b.At("meshes", 0)["extras"] = "file", 7, []string{"mesh"}
	b.At("materials", 0)["extras"], primitiveOf(b)["extras"] = true, "a primitive's"
	b.At("materials", 0)["pbrMetallicRoughness"].(object)["extras"] = "too deep"
	b.Show(object{"extras": json.RawMessage(exact)})
	b.Show(object{"extras": nil})
	b.Add("animations", object{"extras": object{"loop": false}})
	data := load(t, b).Data()
	for want, got := range map[string]json.RawMessage{
		`"file"`: data.Extras, `7`: data.Scenes[0].Extras, `["mesh"]`: data.Nodes[0].MeshExtras, `true`: data.Materials[0].Extras,
		exact: data.Nodes[1].Extras, `{"loop":false}`: data.Animations[0].Extras,
	} {
		wantEqual(t, "extras", string(got), want)
	}
	wantEqual(t, "none", []json.RawMessage{data.Nodes[0].Extras, data.Nodes[1].MeshExtras, data.Nodes[2].Extras}, make([]json.RawMessage, 3))
	wantWarnings(t, b)
}

func TestAFarOffNodeKeepsItsInstancesAndExtras(t *testing.T) {
	b := gltftest.New()
	b.Show(object{"mesh": b.Mesh(b.Square()), "translation": []int{1 << 16, 0, 0}, "extras": 1, "extensions": object{
		"EXT_mesh_gpu_instancing": object{"attributes": object{"TRANSLATION": b.Accessor([]mgl32.Vec3{{0, 3, 0}, {0, -3, 0}})}},
	}})
	s, model := scene.New(), load(t, b)
	wantBounds(t, s, s.Spawn(model), mgl32.Vec3{1<<16 - 1, -4, 0}, mgl32.Vec3{1<<16 + 1, 4, 0})
	wantEqual(t, "extras", string(model.Data().Nodes[0].Extras), "1")
}
