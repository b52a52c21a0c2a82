package gltf

import (
	"strings"

	schema "github.com/qmuntal/gltf"

	"github.com/weft/weft/internal/format/gltffile"
	"github.com/weft/weft/scene"
)

const (
	scalar  = schema.AccessorScalar
	vector2 = schema.AccessorVec2
	vector3 = schema.AccessorVec3
	vector4 = schema.AccessorVec4
)

// pointee is the field that the end of a pointer stands for.
type pointee struct {
	field string
	kind  schema.AccessorType
}

// materialPart is what can be animated in one of a material's JSON objects.
type materialPart struct {
	factors  map[string]pointee
	textures map[string]string // The Map that each fills, or several between spaces.
}

const metallicRoughness = "pbrMetallicRoughness"

// materialParts are by the name of an extension, or of the core's object.
var materialParts = map[string]materialPart{
	"": {
		map[string]pointee{
			"alphaCutoff": {"AlphaCutoff", scalar}, "emissiveFactor": {"Emissive", vector3},
			"normalTexture/scale": {"NormalScale", scalar}, "occlusionTexture/strength": {"OcclusionStrength", scalar},
		},
		map[string]string{"normalTexture": "NormalMap", "occlusionTexture": "OcclusionMap", "emissiveTexture": "EmissiveMap"},
	},
	metallicRoughness: {
		map[string]pointee{"baseColorFactor": {"BaseColor", vector4}, "metallicFactor": {"Metallic", scalar}, "roughnessFactor": {"Roughness", scalar}},
		map[string]string{"baseColorTexture": "BaseColorMap", "metallicRoughnessTexture": "MetallicRoughnessMap"},
	},
	gltffile.Anisotropy: {
		map[string]pointee{"anisotropyStrength": {"Anisotropy.Strength", scalar}, "anisotropyRotation": {"Anisotropy.Rotation", scalar}},
		map[string]string{"anisotropyTexture": "Anisotropy.Map"},
	},
	gltffile.Clearcoat: {
		map[string]pointee{
			"clearcoatFactor": {"Clearcoat.Strength", scalar}, "clearcoatRoughnessFactor": {"Clearcoat.Roughness", scalar},
			"clearcoatNormalTexture/scale": {"Clearcoat.NormalScale", scalar},
		},
		map[string]string{"clearcoatTexture": "Clearcoat.Map", "clearcoatRoughnessTexture": "Clearcoat.RoughnessMap", "clearcoatNormalTexture": "Clearcoat.NormalMap"},
	},
	gltffile.DiffuseTransmission: {
		map[string]pointee{
			"diffuseTransmissionFactor": {"DiffuseTransmission.Strength", scalar}, "diffuseTransmissionColorFactor": {"DiffuseTransmission.Color", vector3},
		},
		map[string]string{"diffuseTransmissionTexture": "DiffuseTransmission.Map", "diffuseTransmissionColorTexture": "DiffuseTransmission.ColorMap"},
	},
	gltffile.Dispersion:       {factors: map[string]pointee{"dispersion": {"Transmission.Dispersion", scalar}}},
	gltffile.EmissiveStrength: {factors: map[string]pointee{"emissiveStrength": {"EmissiveStrength", scalar}}},
	gltffile.IOR:              {factors: map[string]pointee{"ior": {"IOR", scalar}}},
	gltffile.Iridescence: {
		map[string]pointee{
			"iridescenceFactor": {"Iridescence.Strength", scalar}, "iridescenceIor": {"Iridescence.IOR", scalar},
			"iridescenceThicknessMinimum": {"Iridescence.MinThickness", scalar}, "iridescenceThicknessMaximum": {"Iridescence.Thickness", scalar},
		},
		map[string]string{"iridescenceTexture": "Iridescence.Map", "iridescenceThicknessTexture": "Iridescence.ThicknessMap"},
	},
	gltffile.Sheen: {
		map[string]pointee{"sheenColorFactor": {"Sheen.Color", vector3}, "sheenRoughnessFactor": {"Sheen.Roughness", scalar}},
		map[string]string{"sheenColorTexture": "Sheen.ColorMap", "sheenRoughnessTexture": "Sheen.RoughnessMap"},
	},
	gltffile.Specular: {
		map[string]pointee{"specularFactor": {"Specular.Strength", scalar}, "specularColorFactor": {"Specular.Color", vector3}},
		map[string]string{"specularTexture": "Specular.Map", "specularColorTexture": "Specular.ColorMap"},
	},
	gltffile.SpecularGlossiness: {
		map[string]pointee{"diffuseFactor": {"BaseColor", vector4}, "specularFactor": {"Specular.Color", vector3}, "glossinessFactor": {"Roughness", scalar}},
		map[string]string{"diffuseTexture": "BaseColorMap", "specularGlossinessTexture": "Specular.ColorMap Specular.GlossinessMap"},
	},
	gltffile.Transmission: {
		map[string]pointee{"transmissionFactor": {"Transmission.Strength", scalar}},
		map[string]string{"transmissionTexture": "Transmission.Map"},
	},
	gltffile.Volume: {
		map[string]pointee{
			"thicknessFactor": {"Transmission.Thickness", scalar}, "attenuationDistance": {"Transmission.AttenuationDistance", scalar},
			"attenuationColor": {"Transmission.AttenuationColor", vector3},
		},
		map[string]string{"thicknessTexture": "Transmission.ThicknessMap"},
	},
}

var transformFields = map[string]pointee{"offset": {"Offset", vector2}, "rotation": {"Rotation", scalar}, "scale": {"Scale", vector2}}

// materialTarget resolves what follows "/materials/N/".
func (c *converter) materialTarget(data *scene.ModelData, index int, path string) (t target, playable bool) {
	source, owner := c.file.Materials[index], ""
	if inside, found := strings.CutPrefix(path, "extensions/"); found {
		if owner, path, _ = strings.Cut(inside, "/"); !gltffile.Has(source.Extensions, owner) {
			return t, false
		}
	} else if inside, found := strings.CutPrefix(path, metallicRoughness+"/"); found {
		owner, path = metallicRoughness, inside
	}
	var fields []string
	if texture, member, found := strings.Cut(path, "/extensions/"+gltffile.TextureTransform+"/"); found {
		transform, known := transformFields[member]
		for name := range strings.FieldsSeq(materialParts[owner].textures[texture]) {
			fields = append(fields, name+"."+transform.field)
		}
		t.kind, playable = transform.kind, known && len(fields) > 0
	} else {
		factor, known := materialParts[owner].factors[path]
		t.kind, fields, playable = factor.kind, []string{factor.field}, known
	}
	if !playable || isFallback(source, owner, fields[0]) {
		return t, playable
	}
	if path == "glossinessFactor" {
		t.scale, t.offset = -1, 1
	}
	for _, field := range fields {
		t.channels = append(t.channels, scene.Channel{Material: index, Property: scene.MaterialField, Field: field})
		c.readyMaterial(&data.Materials[index], index, field)
	}
	return t, true
}

// isFallback reports whether a field is only for viewers that lack one of the material's extensions.
// As in planMaps, unlit comes before specular-glossiness, and that before the core's model.
func isFallback(source *schema.Material, owner, field string) bool {
	if gltffile.Has(source.Extensions, gltffile.Unlit) {
		return owner == gltffile.SpecularGlossiness || strings.HasPrefix(field, "Emissive")
	}
	return owner == metallicRoughness && gltffile.Has(source.Extensions, gltffile.SpecularGlossiness)
}

// readyMaterial undoes the shortcuts that were taken for a field's value at rest.
func (c *converter) readyMaterial(listed *scene.ModelMaterial, index int, field string) {
	source := c.file.Materials[index]
	switch {
	case listed.Material == nil:
	case field == "Emissive" || field == "EmissiveStrength":
		strength, _ := emissiveStrength(source) // It has been read once.
		listed.Surface.Emissive = colorOf(source.EmissiveFactor, 1)
		listed.EmissiveStrength = scene.Exactly(clamp(strength, 0, largest))
	case field == "AlphaCutoff" && source.AlphaMode == schema.AlphaMask && listed.Surface.Alpha == scene.Opaque:
		for _, surface := range []*scene.Surface{listed.Surface, &c.materials[index].surface} {
			surface.Alpha, surface.AlphaCutoff = scene.Mask, scene.Off
		}
	}
}
