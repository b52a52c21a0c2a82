package gltf

import (
	"strings"
	"testing"

	"github.com/weft/weft/scene"
)

func TestEveryMaterialPointerNamesAFieldOfItsWidth(t *testing.T) {
	var channels []scene.Channel
	add := func(field string, p pointee) {
		channels = append(channels, scene.Channel{Property: scene.MaterialField, Field: field, Times: []float32{0}, Values: make([]float32, p.kind.Components())})
	}
	for _, part := range materialParts {
		for _, factor := range part.factors {
			add(factor.field, factor)
		}
		for _, maps := range part.textures {
			for name := range strings.FieldsSeq(maps) {
				for _, member := range transformFields {
					add(name+"."+member.field, member)
				}
			}
		}
	}
	_, err := scene.NewModel(scene.ModelData{
		Materials:  []scene.ModelMaterial{{Material: scene.NewMaterial(scene.Surface{}), Surface: new(scene.Surface)}},
		Animations: []scene.Animation{{Channels: channels}},
	})
	if err != nil {
		t.Error(err)
	}
}
