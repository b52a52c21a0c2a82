package gltf

import (
	"cmp"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	schema "github.com/qmuntal/gltf"

	"github.com/weft/weft/internal/format/gltffile"
	"github.com/weft/weft/scene"
)

// light is an entry of KHR_lights_punctual.
type light struct {
	Type      string
	Color     *[3]float64
	Intensity *float64
	Range     float64
	Spot      struct {
		InnerConeAngle float64
		OuterConeAngle *float64
	}
}

var lightKinds = map[string]scene.LightKind{"point": scene.PointLight, "spot": scene.SpotLight, "directional": scene.DirectionalLight}

func (c *converter) readLights() error {
	var extension struct{ Lights []light }
	err := gltffile.Extension(c.file.Extensions, gltffile.Lights, &extension)
	c.lights = extension.Lights
	return err
}

// light returns nil for a node that has none.
func (c *converter) light(node *schema.Node) (*scene.Light, error) {
	if !gltffile.Has(node.Extensions, gltffile.Lights) {
		return nil, nil
	}
	var extension struct{ Light int }
	if err := gltffile.Extension(node.Extensions, gltffile.Lights, &extension); err != nil {
		return nil, err
	}
	source, err := gltffile.At(c.lights, extension.Light, "light")
	if err != nil {
		return nil, err
	}
	kind, known := lightKinds[strings.ToLower(source.Type)]
	if !known {
		c.warnings.add("light %d is of unknown type %.40q, and is left out", extension.Light, source.Type)
		return nil, nil
	}
	light := &scene.Light{
		Kind:      kind,
		Color:     cmp.Or(colorOf(valueOr(source.Color, [3]float64{1, 1, 1}), 1), mgl32.Vec3{tiny, tiny, tiny}),
		Intensity: clamp(valueOr(source.Intensity, 1), 0, largest),
	}
	if source.Range > 0 && source.Range < largest {
		light.Range = max(float32(source.Range), tiny)
	}
	if kind == scene.SpotLight {
		light.OuterCone = clamp(valueOr(source.Spot.OuterConeAngle, math.Pi/4), tiny, math.Pi/2)
		light.InnerCone = clamp(source.Spot.InnerConeAngle, 0, float64(light.OuterCone))
	}
	return light, nil
}
