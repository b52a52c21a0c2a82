package resident

import (
	"cmp"
	"slices"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/vk"
)

// TextureSet is what a draw binds for a row of the texture sets.
type TextureSet struct {
	Shader *asset.Shader
	Set    *vk.Set // Nil in an empty row.

	refs [asset.Maps]asset.Ref
	maps maps
}

// maps is the contents of a descriptor set. A nil image is one that its materials lack.
type maps struct {
	images   [asset.Maps]*vk.Image
	samplers [asset.Maps]asset.Sampler
}

// Samples reports whether the set has a render target, and so cannot be drawn with on it.
func (t *TextureSet) Samples(target *vk.Image) bool {
	return target != nil && slices.Contains(t.maps.images[:], target)
}

// updateTextureSets rewrites the sets that have changed, or whose textures have.
func (s *Store) updateTextureSets() error {
	sets := &s.Assets.TextureSets
	s.TextureSets, s.setsWith = extend(s.TextureSets, sets.Len()), extend(s.setsWith, len(s.textures.rows))
	s.Assets.Repainted = s.Assets.Repainted[:0]
	for _, target := range s.targets {
		for _, row := range s.setsWith[target] {
			s.Assets.Repainted = append(s.Assets.Repainted, uint32(row))
		}
	}
	for row := range sets.Changed(s.setVersion) {
		s.index(row, sets.At(row).Maps)
		if err := s.bind(row); err != nil {
			return err
		}
	}
	s.setVersion = sets.Version()
	for _, texture := range s.changedTextures {
		for _, row := range s.setsWith[texture] {
			if err := s.bind(row); err != nil {
				return err
			}
		}
	}
	s.changedTextures = s.changedTextures[:0]
	return nil
}

// index keeps setsWith true to a row's textures.
func (s *Store) index(row int, refs [asset.Maps]asset.Ref) {
	for i, ref := range refs {
		old := &s.TextureSets[row].refs[i]
		if old.Index != ref.Index && old.Index != 0 {
			at := slices.Index(s.setsWith[old.Index], row)
			s.setsWith[old.Index] = slices.Delete(s.setsWith[old.Index], at, at+1)
		}
		if old.Index != ref.Index && ref.Index != 0 {
			s.setsWith[ref.Index] = append(s.setsWith[ref.Index], row)
		}
		*old = ref
	}
}

func (s *Store) bind(row int) (err error) {
	out, wanted := &s.TextureSets[row], s.Assets.TextureSets.At(row)
	s.ShaderDropped = s.ShaderDropped || out.Shader != nil && out.Shader != wanted.Shader
	out.Shader = wanted.Shader
	contents, empty := s.resolve(&wanted), wanted == drawlist.TextureSet{}
	if out.Set != nil && (empty || out.maps != contents) {
		s.config.Retire(out.Set)
		out.Set = nil
		s.Assets.Repainted = append(s.Assets.Repainted, uint32(row))
	}
	out.maps = contents
	if out.Set == nil && !empty {
		out.Set, err = s.newMaterialSet("material", contents)
	}
	return err
}

// resolve finds the pictures of the textures that are resident.
func (s *Store) resolve(set *drawlist.TextureSet) maps {
	contents := maps{samplers: set.Samplers}
	for i, ref := range set.Maps {
		if shown := &s.textures.rows[ref.Index].shown; shown.Holds(ref) {
			contents.images[i] = shown.held.image
			// A target has one level, on which anisotropic filtering can take a software device minutes.
			contents.samplers[i].NoMipmaps = set.Samplers[i].NoMipmaps || shown.Value.IsTarget()
		}
	}
	return contents
}

func (s *Store) newMaterialSet(name string, contents maps) (*vk.Set, error) {
	set, err := s.layouts.Material.NewSet(name)
	if err != nil {
		return nil, err
	}
	for i, picture := range contents.images {
		sampler, err := s.sampler(contents.samplers[i])
		if err != nil {
			set.Destroy()
			return nil, err
		}
		blank := s.White
		if i == asset.NormalMap {
			blank = s.flat
		}
		set.WriteImage(i, cmp.Or(picture, blank), sampler)
	}
	return set, nil
}

// Uses reports whether any material has a shader.
func (s *Store) Uses(shader *asset.Shader) bool {
	return slices.ContainsFunc(s.TextureSets, func(t TextureSet) bool { return t.Shader == shader })
}
