package drawlist

import (
	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/table"
)

// Assets are the versions that draws can use now, by the rows of a snapshot's tables. They lag behind the snapshot
// while uploads are under way. The zero value has none. One goroutine at a time may write them.
type Assets struct {
	Meshes    table.Table[asset.Entry[asset.Mesh]]
	Materials table.Table[Material]
	// TextureSets has a row for each that some material has. Row 0 is the empty set.
	TextureSets table.Table[TextureSet]

	// Repainted are the texture sets whose texels may differ from the frame before's, though their rows don't.
	Repainted []uint32

	shared map[TextureSet]*sharedSet
}

// Material is a material that can be drawn with, or an empty row.
type Material struct {
	asset.Entry[asset.MaterialRow]
	// Textures is a row of TextureSets. Its Serial is that of the first material to have it.
	Textures asset.Ref
}

// TextureSet is all that a draw binds for a material. Materials that have the same one, and the same class, differ
// only in factors that shaders look up by object, so they share draws.
type TextureSet struct {
	Maps     [asset.Maps]asset.Ref
	Samplers [asset.Maps]asset.Sampler
	Shader   *asset.Shader
}

type sharedSet struct {
	ref       asset.Ref
	materials int
}

// Grow adds empty rows, until there are as many as a snapshot has.
func (a *Assets) Grow(tables asset.Tables) {
	if a.shared == nil {
		a.shared = map[TextureSet]*sharedSet{}
	}
	a.Meshes.Grow(tables.Meshes.Len())
	a.Materials.Grow(tables.Materials.Len())
	a.TextureSets.Grow(1)
}

// ShowMaterial fills or empties a row of the materials.
func (a *Assets) ShowMaterial(row int, entry asset.Entry[asset.MaterialRow]) {
	shown := a.Materials.Edit(uint32(row))
	before, after := textureSetOf(shown.Value), textureSetOf(entry.Value)
	old := a.shared[before]
	switch {
	case before == after:
	case old != nil && old.materials == 1 && shown.Serial == entry.Serial && after != TextureSet{} && a.shared[after] == nil:
		// A material that flips through textures keeps its row, so that its objects keep their group.
		delete(a.shared, before)
		a.shared[after] = old
		*a.TextureSets.Edit(old.ref.Index) = after
	default:
		a.leave(before)
		shown.Textures = a.join(after, entry.Serial)
	}
	shown.Entry = entry
}

func textureSetOf(m *asset.MaterialRow) TextureSet {
	if m == nil || !m.Class.Binds() {
		return TextureSet{}
	}
	return TextureSet{Maps: m.Maps, Samplers: m.Samplers, Shader: m.Shader}
}

func (a *Assets) join(set TextureSet, serial uint32) asset.Ref {
	if set == (TextureSet{}) {
		return asset.Ref{}
	}
	shared := a.shared[set]
	if shared == nil {
		shared = &sharedSet{ref: asset.Ref{Index: a.TextureSets.Add(set), Serial: serial}}
		a.shared[set] = shared
	}
	shared.materials++
	return shared.ref
}

func (a *Assets) leave(set TextureSet) {
	shared := a.shared[set]
	if shared == nil {
		return
	}
	shared.materials--
	if shared.materials == 0 {
		a.TextureSets.Remove(shared.ref.Index)
		delete(a.shared, set)
	}
}
