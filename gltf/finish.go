package gltf

import (
	"math"

	schema "github.com/qmuntal/gltf"

	"github.com/weft/weft/internal/format/gltffile"
	"github.com/weft/weft/scene"
)

// finish has the members of all the material extensions, whose names don't clash, with their defaults.
type finish struct {
	IOR float64

	SpecularFactor                        float64
	SpecularColorFactor                   [3]float64
	SpecularTexture, SpecularColorTexture *textureInfo

	ClearcoatFactor, ClearcoatRoughnessFactor                           float64
	ClearcoatTexture, ClearcoatRoughnessTexture, ClearcoatNormalTexture *textureInfo

	SheenColorFactor                         [3]float64
	SheenRoughnessFactor                     float64
	SheenColorTexture, SheenRoughnessTexture *textureInfo

	TransmissionFactor, ThicknessFactor, AttenuationDistance, Dispersion float64
	AttenuationColor                                                     [3]float64
	TransmissionTexture, ThicknessTexture                                *textureInfo

	DiffuseTransmissionFactor                                   float64
	DiffuseTransmissionColorFactor                              [3]float64
	DiffuseTransmissionTexture, DiffuseTransmissionColorTexture *textureInfo

	IridescenceFactor, IridescenceIor                        float64
	IridescenceThicknessMinimum, IridescenceThicknessMaximum float64
	IridescenceTexture, IridescenceThicknessTexture          *textureInfo

	AnisotropyStrength, AnisotropyRotation float64
	AnisotropyTexture                      *textureInfo
}

// textureInfo is a schema.TextureInfo within an extension.
type textureInfo struct {
	Index      *int
	TexCoord   int
	Scale      *float64 // Of a normal map.
	Extensions schema.Extensions
}

func (t *textureInfo) plain() *schema.TextureInfo {
	if t == nil || t.Index == nil {
		return nil
	}
	return &schema.TextureInfo{Index: *t.Index, TexCoord: t.TexCoord, Extensions: t.Extensions}
}

var (
	whiteFactor      = [3]float64{1, 1, 1}
	finishExtensions = []string{
		gltffile.IOR, gltffile.Specular, gltffile.Clearcoat, gltffile.Sheen, gltffile.Transmission, gltffile.Volume,
		gltffile.Dispersion, gltffile.DiffuseTransmission, gltffile.Iridescence, gltffile.Anisotropy,
	}
)

// planner has one of a surface's maps filled, if the file has it.
type planner func(target *scene.Map, role role, info *schema.TextureInfo)

func readFinish(s *scene.Surface, source *schema.Material, plan planner) error {
	if len(source.Extensions) == 0 {
		return nil
	}
	f := finish{
		IOR: 1.5, SpecularFactor: 1, SpecularColorFactor: whiteFactor, AttenuationColor: whiteFactor, DiffuseTransmissionColorFactor: whiteFactor,
		IridescenceIor: 1.3, IridescenceThicknessMinimum: 100, IridescenceThicknessMaximum: 400,
	}
	for _, name := range finishExtensions {
		if err := gltffile.Extension(source.Extensions, name, &f); err != nil {
			return err
		}
	}
	f.setFactors(s)
	plan(&s.Specular.Map, tint, f.SpecularTexture.plain())
	plan(&s.Specular.ColorMap, tint, f.SpecularColorTexture.plain())
	plan(&s.Clearcoat.Map, measurement, f.ClearcoatTexture.plain())
	plan(&s.Clearcoat.RoughnessMap, measurement, f.ClearcoatRoughnessTexture.plain())
	plan(&s.Clearcoat.NormalMap, measurement, f.ClearcoatNormalTexture.plain())
	plan(&s.Sheen.ColorMap, tint, f.SheenColorTexture.plain())
	plan(&s.Sheen.RoughnessMap, tint, f.SheenRoughnessTexture.plain())
	plan(&s.Transmission.Map, measurement, f.TransmissionTexture.plain())
	plan(&s.Transmission.ThicknessMap, measurement, f.ThicknessTexture.plain())
	plan(&s.DiffuseTransmission.Map, tint, f.DiffuseTransmissionTexture.plain())
	plan(&s.DiffuseTransmission.ColorMap, tint, f.DiffuseTransmissionColorTexture.plain())
	plan(&s.Iridescence.Map, measurement, f.IridescenceTexture.plain())
	plan(&s.Iridescence.ThicknessMap, measurement, f.IridescenceThicknessTexture.plain())
	plan(&s.Anisotropy.Map, measurement, f.AnisotropyTexture.plain())
	return nil
}

func (f *finish) setFactors(s *scene.Surface) {
	share := func(x float64) float32 { return clamp(x, 0, 1) }
	positive := func(x float64) float32 { return clamp(x, 0, largest) }
	s.IOR = clamp(f.IOR, 1, largest)
	if f.IOR == 0 {
		s.IOR = float32(math.Inf(1))
	}
	s.Specular = scene.Specular{Strength: scene.Exactly(share(f.SpecularFactor)), Color: scene.Exactly(colorOf(f.SpecularColorFactor, 1))}
	s.Clearcoat = scene.Clearcoat{Strength: share(f.ClearcoatFactor), Roughness: share(f.ClearcoatRoughnessFactor)}
	if normals := f.ClearcoatNormalTexture; normals != nil {
		s.Clearcoat.NormalScale = scene.Exactly(clamp(valueOr(normals.Scale, 1), -largest, largest))
	}
	s.Sheen = scene.Sheen{Color: colorOf(f.SheenColorFactor, 1), Roughness: share(f.SheenRoughnessFactor)}
	s.Transmission = scene.Transmission{
		Strength: share(f.TransmissionFactor), Thickness: positive(f.ThicknessFactor), Dispersion: positive(f.Dispersion),
		AttenuationColor: scene.Exactly(colorOf(f.AttenuationColor, 1)), AttenuationDistance: positive(f.AttenuationDistance),
	}
	s.DiffuseTransmission = scene.DiffuseTransmission{
		Strength: share(f.DiffuseTransmissionFactor), Color: scene.Exactly(colorOf(f.DiffuseTransmissionColorFactor, 1)),
	}
	s.Iridescence = scene.Iridescence{
		Strength: share(f.IridescenceFactor), IOR: clamp(f.IridescenceIor, 1, largest),
		MinThickness: positive(f.IridescenceThicknessMinimum), Thickness: scene.Exactly(positive(f.IridescenceThicknessMaximum)),
	}
	s.Anisotropy = scene.Anisotropy{Strength: share(f.AnisotropyStrength), Rotation: clamp(f.AnisotropyRotation, -largest, largest)}
}

// readSpecularGlossiness needs no conversion: that model is a dielectric whose reflectance is given outright.
func readSpecularGlossiness(s *scene.Surface, source *schema.Material, plan planner) error {
	model := struct {
		DiffuseFactor                             [4]float64
		SpecularFactor                            [3]float64
		GlossinessFactor                          float64
		DiffuseTexture, SpecularGlossinessTexture *textureInfo
	}{DiffuseFactor: [4]float64{1, 1, 1, 1}, SpecularFactor: whiteFactor, GlossinessFactor: 1}
	err := gltffile.Extension(source.Extensions, gltffile.SpecularGlossiness, &model)
	s.BaseColor = baseColorOf(model.DiffuseFactor)
	s.Metallic, s.Roughness = 0, 1-clamp(model.GlossinessFactor, 0, 1)
	s.IOR, s.Specular.Color = float32(math.Inf(1)), scene.Exactly(colorOf(model.SpecularFactor, 1))
	plan(&s.BaseColorMap, baseColor, model.DiffuseTexture.plain())
	plan(&s.Specular.ColorMap, tint, model.SpecularGlossinessTexture.plain())
	plan(&s.Specular.GlossinessMap, tint, model.SpecularGlossinessTexture.plain())
	return err
}
