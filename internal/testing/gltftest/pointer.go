package gltftest

// Pointer is Channel, for a target that KHR_animation_pointer names.
func (b *Builder) Pointer(animation int, pointer, interpolation string, times []float32, values any) {
	b.Channel(animation, 0, "pointer", interpolation, times, values)
	channels := b.At("animations", animation)["channels"].([]Object)
	channels[len(channels)-1]["target"] = Object{"path": "pointer", "extensions": Object{"KHR_animation_pointer": Object{"pointer": pointer}}}
}

// Unlit returns a material of one colour, whatever the light.
func Unlit(red, green, blue float32) Object {
	return Object{
		"pbrMetallicRoughness": Object{"baseColorFactor": []float32{red, green, blue, 1}},
		"extensions":           Object{"KHR_materials_unlit": Object{}},
	}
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
