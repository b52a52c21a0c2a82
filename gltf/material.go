package gltf

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	schema "github.com/qmuntal/gltf"

	"github.com/weft/weft/internal/format/gltffile"
	"github.com/weft/weft/scene"
)

// noMaterial is the key of glTF's default material, which unlike scene's is a rough metal.
const noMaterial = math.MinInt

// material is made at once, for parts to name, and gets its surface when the pictures are decoded.
type material struct {
	material *scene.Material
	surface  scene.Surface
	maps     []plannedMap
	sets     [2]int // the TEXCOORD sets that become UV and UV2
}

// plannedMap is one of a surface's maps.
type plannedMap struct {
	target  *scene.Map
	role    role
	picture *picture // nil for a placeholder
	set     int
}

func (m *material) finish(placeholders map[role]*scene.Texture) error {
	for _, planned := range m.maps {
		var err error
		if planned.picture != nil {
			planned.target.Texture = planned.picture.textures[planned.role.encoding()]
		} else if planned.target.Texture, err = once(placeholders, planned.role, planned.role.placeholder); err != nil {
			return err
		}
	}
	return m.material.Replace(m.surface)
}

func (c *converter) materialOf(part *schema.Primitive) (*material, error) {
	index, source := noMaterial, new(schema.Material)
	if part.Material != nil {
		var err error
		index = *part.Material
		if source, err = gltffile.At(c.file.Materials, index, "material"); err != nil {
			return nil, err
		}
	}
	return once(c.materials, index, func() (*material, error) {
		m := &material{material: scene.NewMaterial(scene.Surface{}), sets: [2]int{0, 1}}
		if err := cmp.Or(m.readFactors(source), c.planMaps(m, source)); err != nil {
			return nil, fmt.Errorf("material %d: %w", index, err)
		}
		if !m.assignSets() {
			c.warnings.add("material %d uses more than two sets of texture coordinates, and the first stands in for the extra ones", index)
		}
		return m, nil
	})
}

func (m *material) readFactors(source *schema.Material) error {
	strength, err := emissiveStrength(source)
	if err != nil {
		return err
	}
	pbr := cmp.Or(source.PBRMetallicRoughness, new(schema.PBRMetallicRoughness))
	m.surface = scene.Surface{
		BaseColor:   baseColorOf(pbr.BaseColorFactorOrDefault()),
		Metallic:    clamp(pbr.MetallicFactorOrDefault(), 0, 1),
		Roughness:   clamp(pbr.RoughnessFactorOrDefault(), 0, 1),
		Emissive:    colorOf(source.EmissiveFactor, strength),
		DoubleSided: source.DoubleSided,
		Unlit:       gltffile.Has(source.Extensions, gltffile.Unlit),
	}
	s := &m.surface
	if s.Unlit {
		s.Emissive = mgl32.Vec3{} // That is a fallback, for viewers without the extension.
	}
	if normal := source.NormalTexture; normal != nil {
		s.NormalScale = cmp.Or(clamp(normal.ScaleOrDefault(), -largest, largest), tiny)
	}
	if occlusion := source.OcclusionTexture; occlusion != nil {
		s.OcclusionStrength = clamp(occlusion.StrengthOrDefault(), tiny, 1)
	}
	// A mask with a cutoff of zero keeps every pixel, so it stays opaque.
	if cutoff := clamp(source.AlphaCutoffOrDefault(), 0, largest); source.AlphaMode == schema.AlphaMask && cutoff > 0 {
		s.Alpha, s.AlphaCutoff = scene.Mask, cutoff
	} else if source.AlphaMode == schema.AlphaBlend {
		s.Alpha = scene.Blend
	}
	return nil
}

func emissiveStrength(source *schema.Material) (float64, error) {
	extension := struct{ EmissiveStrength float64 }{1}
	err := gltffile.Extension(source.Extensions, gltffile.EmissiveStrength, &extension)
	return extension.EmissiveStrength, err
}

func baseColorOf(factor [4]float64) mgl32.Vec4 {
	return cmp.Or(colorOf([3]float64(factor[:3]), 1).Vec4(clamp(factor[3], 0, 1)), mgl32.Vec4{tiny, tiny, tiny, 0})
}

func (c *converter) planMaps(m *material, source *schema.Material) (err error) {
	plan := func(target *scene.Map, role role, info *schema.TextureInfo) {
		if err == nil && info != nil {
			err = c.planMap(m, plannedMap{target: target, role: role}, info)
		}
	}
	s, pbr := &m.surface, cmp.Or(source.PBRMetallicRoughness, new(schema.PBRMetallicRoughness))
	if s.Unlit {
		plan(&s.BaseColorMap, baseColor, pbr.BaseColorTexture)
		return err
	}
	var unread error
	if gltffile.Has(source.Extensions, gltffile.SpecularGlossiness) {
		unread = readSpecularGlossiness(s, source, plan)
	} else {
		plan(&s.BaseColorMap, baseColor, pbr.BaseColorTexture)
		plan(&s.MetallicRoughnessMap, measurement, pbr.MetallicRoughnessTexture)
		unread = readFinish(s, source, plan)
	}
	if t := source.NormalTexture; t != nil && t.Index != nil {
		plan(&s.NormalMap, measurement, &schema.TextureInfo{Index: *t.Index, TexCoord: t.TexCoord, Extensions: t.Extensions})
	}
	if t := source.OcclusionTexture; t != nil && t.Index != nil {
		plan(&s.OcclusionMap, measurement, &schema.TextureInfo{Index: *t.Index, TexCoord: t.TexCoord, Extensions: t.Extensions})
	}
	plan(&s.EmissiveMap, emission, source.EmissiveTexture)
	return cmp.Or(unread, err)
}

func (c *converter) planMap(m *material, planned plannedMap, info *schema.TextureInfo) error {
	transform := struct {
		Offset, Scale [2]float64
		Rotation      float64
		TexCoord      int
	}{Scale: [2]float64{1, 1}, TexCoord: info.TexCoord}
	if err := gltffile.Extension(info.Extensions, gltffile.TextureTransform, &transform); err != nil {
		return err
	}
	texture, err := once(c.textures, info.Index, func() (textureUse, error) { return c.texture(info.Index) })
	if err != nil {
		return err
	}
	vec2 := func(v [2]float64) mgl32.Vec2 {
		return mgl32.Vec2{clamp(v[0], -largest, largest), clamp(v[1], -largest, largest)}
	}
	*planned.target = scene.Map{
		Sampler: texture.sampler, Offset: vec2(transform.Offset), Rotation: clamp(transform.Rotation, -largest, largest),
		Scale: cmp.Or(vec2(transform.Scale), mgl32.Vec2{tiny, tiny}),
	}
	planned.picture, planned.set = texture.picture, max(0, transform.TexCoord)
	m.maps = append(m.maps, planned)
	if planned.picture == nil {
		return nil
	}
	return planned.picture.want(planned.role.encoding(), c.file)
}

// assignSets gives each map one of a mesh's two sets of coordinates, and reports whether there were enough.
// A set beyond the second takes the place of one that no map uses.
func (m *material) assignSets() (enough bool) {
	unused := func(set int) bool {
		return !slices.ContainsFunc(m.maps, func(planned plannedMap) bool { return planned.set == set })
	}
	enough = true
	for _, planned := range m.maps {
		place := slices.Index(m.sets[:], planned.set)
		if place < 0 {
			if place = slices.IndexFunc(m.sets[:], unused); place < 0 {
				enough = false
				continue
			}
			m.sets[place] = planned.set
		}
		planned.target.Coordinates = [2]scene.Coordinates{scene.UV, scene.UV2}[place]
	}
	return enough
}
