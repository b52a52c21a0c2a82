package resident

import (
	"slices"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/vk"
)

// Material is what a draw binds for a material.
type Material struct {
	Class  asset.Class
	Shader *asset.Shader
	Set    *vk.Set // Nil unless the class Binds.

	maps maps
}

// maps is the contents of a material's set. A nil image is one that the material lacks.
type maps struct {
	images   [asset.Maps]*vk.Image
	samplers [asset.Maps]asset.Sampler
}

// Samples reports whether the material reads a render target, and so cannot be drawn on it.
func (m *Material) Samples(target *vk.Image) bool {
	return target != nil && slices.Contains(m.maps.images[:], target)
}

// updateMaterials shows each material once its textures are resident, and until then its version before.
func (s *Store) updateMaterials(tables asset.Tables) error {
	table := tables.Materials
	if s.materialVersion == table.Version() && !s.texturesChanged {
		return nil
	}
	s.materialVersion = table.Version()
	s.Materials, s.Assets.Materials = extend(s.Materials, table.Len()), extend(s.Assets.Materials, table.Len())
	for i := range s.Materials {
		wanted, shown := table.At(i), &s.Assets.Materials[i]
		if wanted == *shown && !s.texturesChanged {
			continue
		}
		contents, ready := s.resolve(wanted.Value, tables)
		if !ready {
			if wanted.Serial != shown.Serial {
				wanted = asset.Entry[asset.MaterialRow]{}
			} else {
				wanted = *shown
			}
			contents, _ = s.resolve(wanted.Value, tables)
		}
		if wanted != *shown {
			*shown = wanted
			s.Assets.Version++
		}
		if err := s.bind(&s.Materials[i], wanted.Value, contents); err != nil {
			return err
		}
	}
	return nil
}

// resolve finds a material's pictures. It is ready unless one is still on its way; one that is released is left out.
func (s *Store) resolve(m *asset.MaterialRow, tables asset.Tables) (contents maps, ready bool) {
	if m == nil {
		return contents, true
	}
	contents.samplers, ready = m.Samplers, true
	for i, ref := range m.Maps {
		if shown := &s.textures.rows[ref.Index].shown; shown.Holds(ref) {
			contents.images[i] = shown.held.image
			// A target has one level, on which anisotropic filtering can take a software device minutes.
			contents.samplers[i].NoMipmaps = m.Samplers[i].NoMipmaps || shown.Value.IsTarget()
		} else if tables.Textures.At(int(ref.Index)).Holds(ref) {
			ready = false
		}
	}
	return contents, ready
}

func (s *Store) bind(out *Material, m *asset.MaterialRow, contents maps) (err error) {
	old := *out
	if *out = (Material{maps: contents}); m != nil {
		out.Class, out.Shader = m.Class, m.Shader
	}
	s.ShaderDropped = s.ShaderDropped || old.Shader != nil && old.Shader != out.Shader
	if old.Set != nil && out.Class.Binds() && old.maps == contents {
		out.Set = old.Set
		return nil
	}
	if old.Set != nil {
		s.config.Retire(old.Set)
	}
	if out.Class.Binds() {
		out.Set, err = s.newMaterialSet("material", contents)
	}
	return err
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
		if picture == nil {
			if picture = s.White; i == asset.NormalMap {
				picture = s.flat
			}
		}
		set.WriteImage(i, picture, sampler)
	}
	return set, nil
}

// Uses reports whether any material has a shader.
func (s *Store) Uses(shader *asset.Shader) bool {
	return slices.ContainsFunc(s.Materials, func(m Material) bool { return m.Shader == shader })
}

func extend[T any](s []T, n int) []T { return append(s, make([]T, max(n-len(s), 0))...) }
