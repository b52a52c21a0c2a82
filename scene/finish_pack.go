package scene

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
)

// MaxMaterialTextures limits the different textures of one material. Maps share one if their samplers are the same too.
const MaxMaterialTextures = asset.Maps

const defaultIOR = 1.5

// finishMap is one of the maps of the material extensions.
type finishMap struct {
	*Map
	lobe asset.Lobes
}

// finishMaps are in the order of shaders/finish.glsl, which is also that in which they get bindings.
func (s *Surface) finishMaps() [asset.FinishMaps]finishMap {
	return [...]finishMap{
		{&s.Transmission.Map, asset.TransmissionLobe},
		{&s.Specular.ColorMap, asset.SpecularLobe},
		{&s.Specular.GlossinessMap, asset.SpecularLobe},
		{&s.Sheen.ColorMap, asset.SheenLobe},
		{&s.Clearcoat.Map, asset.ClearcoatLobe},
		{&s.Iridescence.Map, asset.IridescenceLobe},
		{&s.DiffuseTransmission.Map, asset.DiffuseTransmissionLobe},
		{&s.DiffuseTransmission.ColorMap, asset.DiffuseTransmissionLobe},
		{&s.Anisotropy.Map, asset.AnisotropyLobe},
		{&s.Iridescence.ThicknessMap, asset.IridescenceLobe},
		{&s.Clearcoat.NormalMap, asset.ClearcoatLobe},
		{&s.Specular.Map, asset.SpecularLobe},
		{&s.Transmission.ThicknessMap, asset.VolumeLobe},
		{&s.Clearcoat.RoughnessMap, asset.ClearcoatLobe},
		{&s.Sheen.RoughnessMap, asset.SheenLobe},
	}
}

// lobes returns those that make a difference.
func (s *Surface) lobes() asset.Lobes {
	if s.Unlit || s.Shader != nil || s.Decal {
		return 0
	}
	specular, glass := &s.Specular, s.Transmission.Strength > 0
	plain := cmp.Or(s.IOR, defaultIOR) == defaultIOR && cmp.Or(specular.Strength, 1) == 1 && cmp.Or(specular.Color, white.Vec3()) == white.Vec3()
	mapped := cmp.Or(specular.Map.Texture, specular.ColorMap.Texture, specular.GlossinessMap.Texture) != nil
	solid := glass && s.Transmission.Thickness > 0
	return when(!plain || mapped, asset.SpecularLobe) |
		when(s.Clearcoat.Strength > 0, asset.ClearcoatLobe) |
		when(s.Sheen.Color != mgl32.Vec3{}, asset.SheenLobe) |
		when(glass, asset.TransmissionLobe) |
		when(solid, asset.VolumeLobe) |
		when(solid && s.Transmission.Dispersion > 0, asset.DispersionLobe) |
		when(s.DiffuseTransmission.Strength > 0, asset.DiffuseTransmissionLobe) |
		when(s.Iridescence.Strength > 0, asset.IridescenceLobe) |
		when(s.Anisotropy.Strength > 0, asset.AnisotropyLobe)
}

// DroppedMaps returns how many maps of the material extensions a material would go without, for having more than
// MaxMaterialTextures. A renderer's logger hears of the first such material.
func (s *Surface) DroppedMaps() int { return s.pack(s.lobes()).Dropped }

func (s *Surface) addFinish(m *asset.Material, lobes asset.Lobes) {
	finish := asset.Finish{Lobes: lobes}
	for i, source := range s.finishMaps() {
		if source.Texture == nil || lobes&source.lobe == 0 {
			continue
		}
		if binding := bindingFor(m, source.Map); binding >= 0 {
			source.bind(m, binding)
			finish.Bindings |= uint64(binding+1) << (4 * i)
		} else {
			m.Dropped++
		}
	}
	m.Class |= asset.Finished | when(lobes&asset.TransmissionLobe != 0, asset.Glass)
	m.Shader, m.Extra = finish.Shader(), new(asset.Extra)
	s.packFinish(m.Extra.Finish())
}

// bindingFor returns one that has the map already, or else the last that is free, or -1.
func bindingFor(m *asset.Material, source *Map) int {
	free := -1
	for i, texture := range m.Textures {
		if texture == &source.Texture.cell.Cell && m.Samplers[i] == source.Sampler.pack() {
			return i
		}
		if texture == nil {
			free = i
		}
	}
	return free
}

func (s *Surface) packFinish(out *asset.FinishFactors) {
	eta, glass, film := 1/max(cmp.Or(s.IOR, defaultIOR), 1), &s.Transmission, &s.Iridescence
	sin, cos := math.Sincos(float64(s.Anisotropy.Rotation))
	*out = asset.FinishFactors{
		SpecularColor:  cmp.Or(s.Specular.Color, white.Vec3()),
		Specular:       share(cmp.Or(s.Specular.Strength, 1)),
		SheenColor:     s.Sheen.Color,
		SheenRoughness: share(s.Sheen.Roughness),
		Absorption:     glass.absorption(),
		Thickness:      max(glass.Thickness, 0),
		DiffuseColor:   cmp.Or(s.DiffuseTransmission.Color, white.Vec3()),
		DiffuseShare:   share(s.DiffuseTransmission.Strength),
		Coat:           mgl32.Vec3{share(s.Clearcoat.Strength), share(s.Clearcoat.Roughness), cmp.Or(s.Clearcoat.NormalScale, 1)},
		Transmission:   share(glass.Strength),
		Film:           mgl32.Vec4{share(film.Strength), max(cmp.Or(film.IOR, 1.3), 1), film.MinThickness, cmp.Or(film.Thickness, 400)},
		Anisotropy:     mgl32.Vec3{float32(cos), float32(sin), share(s.Anisotropy.Strength)},
		Dispersion:     max(glass.Dispersion, 0),
		Reflectance:    (1 - eta) * (1 - eta) / ((1 + eta) * (1 + eta)),
		Eta:            eta,
	}
	for i, source := range s.finishMaps() {
		if source.Texture != nil {
			out.Mappings[i] = source.mapping()
		}
	}
}

// absorption follows Beer's law.
func (t *Transmission) absorption() (perMetre mgl32.Vec3) {
	if t.AttenuationDistance <= 0 {
		return perMetre
	}
	for i, left := range cmp.Or(t.AttenuationColor, white.Vec3()) {
		perMetre[i] = min(-float32(math.Log(float64(max(share(left), 1e-20))))/t.AttenuationDistance, 1e30)
	}
	return perMetre
}

func share(value float32) float32 { return min(max(value, 0), 1) }
