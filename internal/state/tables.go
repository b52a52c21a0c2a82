package state

import (
	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/rig"
	"github.com/weft/weft/internal/table"
)

// tables are the lists of a world, or a buffer's copy of them.
type tables struct {
	Meshes    table.Table[asset.Entry[asset.Mesh]]
	Textures  table.Table[asset.Entry[asset.Texture]]
	Materials table.Table[asset.Entry[asset.MaterialRow]]
	Lights    table.Table[Light]
	Rigs      table.Table[Rig]
	Weights   table.Table[float32] // Morph weights at rest, for the rigs that have any.
	Paints    table.Table[Paint]
	Pools     rig.Pools
}

func (t *tables) follow(master *tables) {
	t.Meshes.Follow(&master.Meshes)
	t.Textures.Follow(&master.Textures)
	t.Materials.Follow(&master.Materials)
	t.Lights.Follow(&master.Lights)
	t.Rigs.Follow(&master.Rigs)
	t.Weights.Follow(&master.Weights)
	t.Paints.Follow(&master.Paints)
	t.Pools.Follow(&master.Pools)
}
