package gltftest

import (
	"fmt"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Square returns a primitive from -1 to 1 in x and y that faces +Z, with texture coordinates and no normals.
func (b *Builder) Square() Object {
	return Object{
		"attributes": Object{
			"POSITION":   b.Accessor([]mgl32.Vec3{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}}),
			"TEXCOORD_0": b.Accessor([]mgl32.Vec2{{0, 1}, {1, 1}, {1, 0}, {0, 0}}),
		},
		"indices": b.Accessor([]uint16{0, 1, 2, 0, 2, 3}),
	}
}

// ShowSquare shows a Square of a new material, and returns the primitive.
func (b *Builder) ShowSquare(material Object) Object {
	square := b.Square()
	square["material"] = b.Add("materials", material)
	b.Show(Object{"mesh": b.Mesh(square)})
	return square
}

// Painted returns a material whose base colour is a texture.
func Painted(texture int) Object {
	return Object{"pbrMetallicRoughness": Object{"baseColorTexture": Object{"index": texture}, "metallicFactor": 0}}
}

// Unlit returns a material of one colour, whatever the light.
func Unlit(red, green, blue float32) Object {
	return Object{
		"pbrMetallicRoughness": Object{"baseColorFactor": []float32{red, green, blue, 1}},
		"extensions":           Object{"KHR_materials_unlit": Object{}},
	}
}

// Quad returns a model of one Square, painted with Quarters from paint.png.
// Its accessors and buffer views are 0 for positions, 1 for texture coordinates and 2 for indices.
func Quad() *Builder {
	b := New()
	b.ShowSquare(Painted(b.TextureFile("paint.png", PNG(Quarters()))))
	return b
}

// Swatch returns a red Square with the variants "green", "blue" and "plain". The last changes nothing.
func Swatch() *Builder {
	b := New()
	square := b.ShowSquare(Unlit(1, 0, 0))
	b.Root["extensions"] = Object{"KHR_materials_variants": Object{"variants": []Object{{"name": "green"}, {"name": "blue"}, {"name": "plain"}}}}
	square["extensions"] = Object{"KHR_materials_variants": Object{"mappings": []Object{
		{"material": b.Add("materials", Unlit(0, 1, 0)), "variants": []int{0}},
		{"material": b.Add("materials", Unlit(0, 0, 1)), "variants": []int{1}},
	}}}
	return b
}

// Ribbon returns a skinned strip that is 1 wide and rises 1 for each joint after the first. Its joints form a chain,
// named "joint 0" and so on, and each moves the two vertices beside it. In one second, the animation "curl" turns
// the second joint a quarter turn about +Z, which lays all above it along -X.
func Ribbon(joints int) *Builder {
	b := New()
	var (
		positions   []mgl32.Vec3
		bound       [][4]uint16
		weights     []mgl32.Vec4
		inverseBind []mgl32.Mat4
		nodes       []int
	)
	for i := range joints {
		for _, x := range []float32{0.5, -0.5} {
			positions = append(positions, mgl32.Vec3{-x, float32(i), 0})
			bound, weights = append(bound, [4]uint16{uint16(i)}), append(weights, mgl32.Vec4{1})
		}
		inverseBind = append(inverseBind, mgl32.Translate3D(0, -float32(i), 0))
		joint := Object{"name": fmt.Sprint("joint ", i)}
		if i == 0 {
			nodes = append(nodes, b.Show(joint))
			continue
		}
		joint["translation"] = []int{0, 1, 0}
		nodes = append(nodes, b.Add("nodes", joint))
		b.At("nodes", nodes[i-1])["children"] = nodes[i : i+1]
	}
	b.Show(Object{
		"name": "ribbon",
		"skin": b.Add("skins", Object{"joints": nodes, "inverseBindMatrices": b.Accessor(inverseBind)}),
		"mesh": b.Mesh(Object{"mode": 5, "attributes": Object{
			"POSITION": b.Accessor(positions), "JOINTS_0": b.Accessor(bound), "WEIGHTS_0": b.Accessor(weights),
		}}),
	})
	curl := b.Add("animations", Object{"name": "curl"})
	b.Channel(curl, nodes[1], "rotation", "LINEAR", []float32{0, 1}, []mgl32.Vec4{{0, 0, 0, 1}, {0, 0, math.Sqrt2 / 2, math.Sqrt2 / 2}})
	return b
}

// Everything returns a small model, with no files beside it, that has each feature of glTF's core and seven extensions.
// Nothing in it is compressed with Draco, meshopt or Basis.
func Everything() *Builder {
	b := Ribbon(3)
	b.Root["asset"] = Object{"version": "2.0", "generator": "gltftest"}
	for _, extension := range []string{
		"EXT_mesh_gpu_instancing", "EXT_texture_webp", "KHR_lights_punctual", "KHR_materials_emissive_strength",
		"KHR_materials_unlit", "KHR_mesh_quantization", "KHR_texture_transform",
	} {
		b.Require(extension)
	}

	grey := color.NRGBA{R: 128, G: 128, B: 128, A: 255}
	paint, flat, glow := b.Texture(PNG(Quarters())), b.Texture(JPEG(Solid(8, 8, grey))), b.Texture(WebP(4, 4, grey))
	b.At("textures", paint)["sampler"] = b.Add("samplers", Object{"magFilter": 9728, "minFilter": 9987, "wrapS": 33071})
	b.At("textures", glow)["extensions"] = Object{"EXT_texture_webp": Object{"source": glow}}
	transform := Object{"KHR_texture_transform": Object{"offset": []float32{0.5, 0}, "rotation": 1, "scale": []int{2, 2}}}
	square := b.ShowSquare(Object{
		"pbrMetallicRoughness": Object{
			"baseColorFactor": []float32{1, 0.5, 1, 1}, "baseColorTexture": Object{"index": paint, "extensions": transform},
			"metallicRoughnessTexture": Object{"index": flat},
		},
		"normalTexture": Object{"index": flat, "scale": 0.5}, "occlusionTexture": Object{"index": paint, "texCoord": 1},
		"emissiveTexture": Object{"index": glow}, "emissiveFactor": []int{1, 1, 0}, "alphaMode": "MASK", "doubleSided": true,
		"extensions": Object{"KHR_materials_emissive_strength": Object{"emissiveStrength": 2}},
	})
	attributes := square["attributes"].(Object)
	attributes["NORMAL"] = b.Normalized([][3]int16{{2: 32767}, {2: 32767}, {2: 32767}, {2: 32767}})
	attributes["TANGENT"] = b.Normalized([][4]int8{{127, 3: 127}, {127, 3: 127}, {127, 3: 127}, {127, 3: 127}})
	attributes["TEXCOORD_1"] = b.Normalized([][2]uint16{{0, 0}, {65535, 0}, {65535, 65535}, {0, 65535}})
	attributes["COLOR_0"] = b.Normalized([][4]uint8{{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 255}})
	bulge := b.Add("accessors", Object{"componentType": 5126, "count": 4, "type": "VEC3"})
	b.Sparse(bulge, []uint16{2}, []mgl32.Vec3{{0, 0, 1}})
	square["targets"] = []Object{{"POSITION": bulge}}
	morphing := len(b.Root["nodes"].([]Object)) - 1
	b.At("nodes", morphing)["weights"] = []float32{0.25}
	pulse := b.Add("animations", Object{"name": "pulse"})
	b.Channel(pulse, morphing, "weights", "STEP", []float32{0, 2}, []float32{0, 1})
	b.Channel(pulse, morphing, "translation", "CUBICSPLINE", []float32{0, 2}, []mgl32.Vec3{{}, {}, {1, 0, 0}, {}, {0, 1, 0}, {}})

	outline := b.Square()
	outline["mode"] = 2
	outline["material"] = b.Add("materials", Object{"alphaMode": "BLEND", "extensions": Object{"KHR_materials_unlit": Object{}}})
	b.Show(Object{"mesh": b.Mesh(outline), "matrix": mgl32.Scale3D(-1, 2, 1), "extensions": Object{
		"EXT_mesh_gpu_instancing": Object{"attributes": Object{"TRANSLATION": b.Accessor([]mgl32.Vec3{{3, 0, 0}, {-3, 0, 0}})}},
	}})

	b.Root["extensions"] = Object{"KHR_lights_punctual": Object{"lights": []Object{
		{"type": "spot", "color": []float32{1, 1, 0.5}, "intensity": 20, "range": 9, "spot": Object{"outerConeAngle": 0.5}},
	}}}
	b.Show(Object{
		"translation": []int{0, 0, 5}, "rotation": []int{0, 0, 0, 1}, "scale": []int{1, 1, 1},
		"camera":     b.Add("cameras", Object{"type": "perspective", "perspective": Object{"yfov": 1, "znear": 0.1, "zfar": 50}}),
		"extensions": Object{"KHR_lights_punctual": Object{"light": 0}},
	})
	plan := b.Add("cameras", Object{"type": "orthographic", "orthographic": Object{"xmag": 2, "ymag": 2, "znear": 0, "zfar": 9}})
	b.Add("scenes", Object{"name": "empty", "nodes": []int{b.Add("nodes", Object{"camera": plan})}})
	return b
}
