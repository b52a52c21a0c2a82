package asset

import "github.com/weft/weft/internal/table"

// Ref names an asset in a world. The zero value is no mesh, no texture, or the default material.
type Ref struct {
	Index uint32 // Its row, which is reused after a release.
	// Serial counts assets in order of first use. Draws are ordered by it, since rows depend on when releases arrive.
	Serial uint32
}

// Entry is a row of assets. An empty one has no Value.
type Entry[T any] struct {
	Serial uint32
	Value  *T
}

// Holds reports whether e is the asset that a Ref with its index names.
func (e Entry[T]) Holds(ref Ref) bool { return e.Value != nil && e.Serial == ref.Serial }

// MaterialRow is a material with its textures' places in the world.
type MaterialRow struct {
	*Material
	Maps [Maps]Ref
}

// Tables are the assets that a world has used and not released, as of one tick.
type Tables struct {
	Meshes    table.View[Entry[Mesh]]
	Textures  table.View[Entry[Texture]]
	Materials table.View[Entry[MaterialRow]]
}
