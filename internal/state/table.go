package state

import "github.com/weft/weft/internal/asset"

// Table is a list that is short beside the objects, so that it is copied whole when it changes.
// Outside this package it can only be read, unless the caller made it.
type Table[T any] struct {
	rows    []T
	free    []uint32
	version uint64
}

// Len returns the number of rows, empty ones included.
func (t Table[T]) Len() int { return len(t.rows) }

// At returns a row.
func (t Table[T]) At(i int) T { return t.rows[i] }

// Version changes whenever a row does.
func (t Table[T]) Version() uint64 { return t.version }

func (t *Table[T]) edit(i uint32) *T {
	t.version++
	return &t.rows[i]
}

func (t *Table[T]) add(row T) uint32 {
	i := uint32(len(t.rows))
	if last := len(t.free) - 1; last >= 0 {
		i, t.free = t.free[last], t.free[:last]
	} else {
		t.rows = append(t.rows, row)
	}
	*t.edit(i) = row
	return i
}

func (t *Table[T]) remove(i uint32) {
	var empty T
	*t.edit(i) = empty
	t.free = append(t.free, i)
}

func (t *Table[T]) copyFrom(master *Table[T]) {
	if t.version != master.version {
		t.rows, t.version = append(t.rows[:0], master.rows...), master.version
	}
}

// tables are the lists of a world, or a buffer's copy of them.
type tables struct {
	Meshes    Table[Entry[asset.Mesh]]
	Textures  Table[Entry[asset.Texture]]
	Materials Table[Entry[Material]]
	Lights    Table[Light]
	Rigs      Table[Rig]
	Weights   Table[float32] // Morph weights at rest, for the rigs that have any.
}

func (t *tables) copyFrom(master *tables) {
	t.Meshes.copyFrom(&master.Meshes)
	t.Textures.copyFrom(&master.Textures)
	t.Materials.copyFrom(&master.Materials)
	t.Lights.copyFrom(&master.Lights)
	t.Rigs.copyFrom(&master.Rigs)
	t.Weights.copyFrom(&master.Weights)
}
