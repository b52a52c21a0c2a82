package gltffile

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	schema "github.com/qmuntal/gltf"
)

// The extensions that weft reads, but for those of materials.
const (
	AnimationPointer = "KHR_animation_pointer"
	BasisU           = "KHR_texture_basisu"
	Draco            = "KHR_draco_mesh_compression"
	Instancing       = "EXT_mesh_gpu_instancing"
	Lights           = "KHR_lights_punctual"
	Meshopt          = "EXT_meshopt_compression"
	MeshoptRatified  = "KHR_meshopt_compression"
	Quantization     = "KHR_mesh_quantization"
	TextureTransform = "KHR_texture_transform"
	Visibility       = "KHR_node_visibility"
	WebP             = "EXT_texture_webp"
)

// The extensions of materials.
const (
	Anisotropy          = "KHR_materials_anisotropy"
	Clearcoat           = "KHR_materials_clearcoat"
	DiffuseTransmission = "KHR_materials_diffuse_transmission"
	Dispersion          = "KHR_materials_dispersion"
	EmissiveStrength    = "KHR_materials_emissive_strength"
	IOR                 = "KHR_materials_ior"
	Iridescence         = "KHR_materials_iridescence"
	Sheen               = "KHR_materials_sheen"
	Specular            = "KHR_materials_specular"
	SpecularGlossiness  = "KHR_materials_pbrSpecularGlossiness"
	Transmission        = "KHR_materials_transmission"
	Unlit               = "KHR_materials_unlit"
	Variants            = "KHR_materials_variants"
	Volume              = "KHR_materials_volume"
)

var supported = []string{
	AnimationPointer, BasisU, Draco, Instancing, Lights, Meshopt, MeshoptRatified, Quantization, TextureTransform, Visibility, WebP,
	Anisotropy, Clearcoat, DiffuseTransmission, Dispersion, EmissiveStrength, IOR, Iridescence, Sheen, Specular,
	SpecularGlossiness, Transmission, Unlit, Variants, Volume,
}

// extensionPrefix goes before each extension's name. qmuntal/gltf parses extensions through a registry that
// the whole process shares, so under their real names what we got would depend on the program's other imports.
const extensionPrefix = "weft/"

// Has reports whether an object carries an extension, supported or not.
func Has(extensions schema.Extensions, name string) bool {
	return len(extensions) > 0 && extensions[extensionPrefix+name] != nil
}

// Extension parses an object's extension over the defaults in value, which stay if there is none.
func Extension[T any](extensions schema.Extensions, name string, value *T) error {
	if !Has(extensions, name) {
		return nil
	}
	text, _ := extensions[extensionPrefix+name].(json.RawMessage)
	if err := json.Unmarshal(text, value); err != nil {
		return fmt.Errorf("%s: %w", name, explainJSON(err, text))
	}
	return nil
}

func (f *File) sortExtensions(held map[string]bool) {
	for _, name := range slices.Concat(f.ExtensionsUsed, f.ExtensionsRequired) {
		held[name] = true
	}
	for _, name := range slices.Sorted(maps.Keys(held)) {
		if slices.Contains(supported, name) {
			f.Supported = append(f.Supported, name)
		} else {
			f.Ignored = append(f.Ignored, name)
		}
	}
}
