package gltffile

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	schema "github.com/qmuntal/gltf"
)

// The extensions that weft reads.
const (
	Instancing       = "EXT_mesh_gpu_instancing"
	WebP             = "EXT_texture_webp"
	Lights           = "KHR_lights_punctual"
	EmissiveStrength = "KHR_materials_emissive_strength"
	Unlit            = "KHR_materials_unlit"
	Quantization     = "KHR_mesh_quantization"
	TextureTransform = "KHR_texture_transform"
)

// The extensions that weft lacks, but has to recognise.
const (
	AnimationPointer = "KHR_animation_pointer"
	Draco            = "KHR_draco_mesh_compression"
	meshopt          = "EXT_meshopt_compression"
	meshoptRatified  = "KHR_meshopt_compression"
)

var supported = map[string]bool{
	Instancing: true, WebP: true, Lights: true, EmissiveStrength: true, Unlit: true, Quantization: true, TextureTransform: true,
}

const decompress = "decompress it with `gltf-transform copy IN OUT`, or export it without compression"

var conversions = map[string]string{
	Draco:                                 "its meshes are Draco, so " + decompress,
	meshopt:                               "its buffers are meshopt, so " + decompress,
	meshoptRatified:                       "its buffers are meshopt, so " + decompress,
	"KHR_texture_basisu":                  "its textures are KTX2, so convert them with `gltf-transform ktxdecompress IN OUT`, or export it with PNG, JPEG or WebP",
	"KHR_materials_pbrSpecularGlossiness": "convert its materials with `gltf-transform metalrough IN OUT`",
}

// Unsupported is the error for a file that cannot be drawn without an extension.
func Unsupported(name string) error {
	advice, known := conversions[name]
	if !known {
		advice = "export it without that extension"
	}
	return fmt.Errorf("the file requires %.80s, which weft does not support: %s", name, advice)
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
		if supported[name] {
			f.Supported = append(f.Supported, name)
		} else {
			f.Ignored = append(f.Ignored, name)
		}
	}
}
