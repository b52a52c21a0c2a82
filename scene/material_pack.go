package scene

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
)

// pack gives the material some lobes, which include those of the surface.
func (s *Surface) pack(lobes asset.Lobes) *asset.Material {
	m := new(asset.Material)
	s.packFactors(&m.Factors)
	m.Class = s.class(m.Factors.BaseColor[3])
	for i, source := range s.standardMaps() {
		if source.Texture != nil {
			source.bind(m, i)
			m.Class |= 1 << i
		}
		if s.Decal && source.Scale == (mgl32.Vec2{}) && source.Offset == (mgl32.Vec2{}) { // The far edge must not show at the near one.
			m.Samplers[i].WrapU, m.Samplers[i].WrapV = asset.Clamp, asset.Clamp
		}
	}
	if picture := m.Pictures[asset.BaseColorMap]; picture != nil && s.Alpha != Opaque && (s.Shader == nil || s.Shader.code.Fragment == nil) {
		m.Textures[asset.BaseColorMap] = picture.ForAlpha(when(s.Alpha == Mask, m.Factors.AlphaCutoff/m.Factors.BaseColor[3]))
	}
	if lobes != 0 {
		s.addFinish(m, lobes)
	}
	if s.Shader != nil && !s.Decal {
		m.Shader = &s.Shader.code
		m.Class |= asset.Custom | when(m.Shader.Vertex != nil, asset.Displaced)
		for i := range s.ShaderMaps {
			if source := &s.ShaderMaps[i]; source.Texture != nil {
				source.bind(m, asset.StandardMaps+i)
			}
		}
	}
	return m
}

func (s *Surface) class(alpha float32) asset.Class {
	return when(s.Alpha == Mask, asset.Masked) |
		when(s.Alpha == Blend || s.Alpha == Add, asset.Blended) |
		when(s.Alpha == Blend && alpha < 0.99, asset.SeeThrough) |
		when(s.Alpha == Add, asset.SeeThrough|asset.Additive) |
		when(s.DoubleSided, asset.DoubleSided) |
		when(s.Unlit, asset.Unlit) |
		when(s.NoToneMap && !s.Decal, asset.Untoned) |
		when(s.Decal, asset.Decal) |
		when(s.Billboard != Fixed && !s.Decal, asset.Billboard|when(s.Billboard == Upright, asset.Upright))
}

func (s *Surface) standardMaps() [asset.StandardMaps]*Map {
	return [...]*Map{&s.BaseColorMap, &s.MetallicRoughnessMap, &s.NormalMap, &s.OcclusionMap, &s.EmissiveMap}
}

// packFactors must not allocate, nor may packFinish: frames call them for animated materials.
func (s *Surface) packFactors(out *asset.Factors) {
	*out = asset.Factors{
		BaseColor:   cmp.Or(s.BaseColor, white),
		Emissive:    s.Emissive,
		AlphaCutoff: cmp.Or(s.AlphaCutoff, 0.5),
		Metallic:    s.Metallic,
		Roughness:   s.Roughness,
		NormalScale: cmp.Or(s.NormalScale, 1),
		Occlusion:   cmp.Or(s.OcclusionStrength, 1),
		Parameters:  s.Parameters,
	}
	for i, source := range s.standardMaps() {
		if source.Texture != nil {
			out.Mappings[i] = source.mapping()
		}
	}
	out.Mappings[asset.PointSizeSpare].Spare = math.Float32bits(s.PointSize)
}

func (m *Map) bind(material *asset.Material, binding int) {
	material.Pictures[binding] = &m.Texture.cell
	material.Textures[binding] = &m.Texture.cell.Cell
	material.Samplers[binding] = m.Sampler.pack()
}

func (s Sampler) pack() asset.Sampler {
	return asset.Sampler{
		WrapU: asset.Wrap(s.WrapU), WrapV: asset.Wrap(s.WrapV), NoMipmaps: s.NoMipmaps,
		NearestMagnify: s.Magnify == Nearest, NearestMinify: s.Minify == Nearest, NearestMipmap: s.Mipmaps == Nearest,
	}
}

func (m *Map) mapping() asset.Mapping {
	scale := cmp.Or(m.Scale, mgl32.Vec2{1, 1})
	sin, cos := math.Sincos(float64(m.Rotation))
	return asset.Mapping{
		U:      mgl32.Vec3{float32(cos) * scale[0], float32(sin) * scale[1], m.Offset[0]},
		V:      mgl32.Vec3{float32(-sin) * scale[0], float32(cos) * scale[1], m.Offset[1]},
		Source: uint32(m.Coordinates),
	}
}

func when[T any](condition bool, value T) (zero T) {
	if condition {
		return value
	}
	return zero
}
