package resident

import (
	"slices"

	"github.com/weft/weft/internal/asset"
)

// updateMaterials shows each material once its textures are resident, and until then its version before.
func (s *Store) updateMaterials(tables asset.Tables) {
	if len(s.changedTextures) > 0 {
		s.waiting.retry(func(row int) { s.showMaterial(row, tables) })
	}
	for row := range tables.Materials.Changed(s.materialVersion) {
		s.showMaterial(row, tables)
	}
	s.materialVersion = tables.Materials.Version()
}

func (s *Store) showMaterial(row int, tables asset.Tables) {
	wanted, shown := tables.Materials.At(row), s.Assets.Materials.At(row).Entry
	if wanted == shown {
		return
	}
	if wanted.Value != nil && s.awaitsTexture(wanted.Value, tables) {
		s.waiting.add(row)
		if wanted.Serial == shown.Serial || shown.Value == nil {
			return
		}
		wanted = asset.Entry[asset.MaterialRow]{}
	}
	s.Assets.ShowMaterial(row, wanted)
}

// awaitsTexture reports whether one is still on its way. One that is released or refused is left out.
func (s *Store) awaitsTexture(m *asset.MaterialRow, tables asset.Tables) bool {
	return slices.ContainsFunc(m.Maps[:], func(ref asset.Ref) bool {
		wanted, row := tables.Textures.At(int(ref.Index)), &s.textures.rows[ref.Index]
		return wanted.Holds(ref) && !row.shown.Holds(ref) && wanted != row.refused
	})
}
