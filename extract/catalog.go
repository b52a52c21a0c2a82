package extract

import (
	"sync/atomic"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/table"
)

// catalog is the assets as the pages last saw them, and which rows have changed in this frame.
type catalog struct {
	meshes    []asset.Entry[asset.Mesh]
	bounds    []geom.Sphere // By mesh.
	materials []drawlist.Material
	glowing   int // How many of those are far beyond white by themselves,
	untoned   int // skip the tone map,
	cutShort  int // and lack maps for want of bindings.

	meshUsers, materialUsers users
	repainted                users // The texture sets whose cut-outs may have other holes. It keeps no places.
}

// users knows roughly where the objects are that name each row of a table, so that a change to one row is not looked
// for everywhere.
type users struct {
	version uint64
	places  []places // By row.
	changed []bool   // By row, in this frame.
	rows    []int    // Those that have.
	stale   places   // Of their objects.
}

// places holds some words of objects, and others too: a bit for every 64th page, and one for each word of any page.
type places struct{ pages, words uint64 }

func (u *users) begin(rows int) {
	for _, row := range u.rows {
		u.changed[row] = false
	}
	u.places, u.changed = resize(u.places, rows), resize(u.changed, rows)
	u.rows, u.stale = u.rows[:0], places{}
}

// change forgets the row's places. Its objects will be classified again, and so add theirs.
func (u *users) change(row int) {
	u.stale.pages |= u.places[row].pages
	u.stale.words |= u.places[row].words
	u.places[row], u.changed[row] = places{}, true
	u.rows = append(u.rows, row)
}

// add is for any worker.
func (u *users) add(row uint32, id state.ID) {
	set := func(mask *uint64, bit int) {
		if atomic.LoadUint64(mask)>>bit&1 == 0 {
			atomic.OrUint64(mask, 1<<bit)
		}
	}
	set(&u.places[row].pages, id.Page()%64)
	set(&u.places[row].words, id.Offset()/state.WordObjects)
}

// staleWords returns those of a page that may name a row which has changed.
func (u *users) staleWords(page int) uint64 {
	if u.stale.pages>>(page%64)&1 == 0 {
		return 0
	}
	return u.stale.words
}

func (c *catalog) updateMeshes(rows table.View[asset.Entry[asset.Mesh]]) {
	c.meshUsers.begin(rows.Len())
	c.meshes, c.bounds = resize(c.meshes, rows.Len()), resize(c.bounds, rows.Len())
	for row := range rows.Changed(c.meshUsers.version) {
		mesh := rows.At(row)
		if mesh != c.meshes[row] {
			c.meshUsers.change(row)
		}
		c.meshes[row], c.bounds[row] = mesh, geom.NoSphere
		if mesh.Value != nil {
			c.bounds[row] = mesh.Value.Bounds
		}
	}
	c.meshUsers.version = rows.Version()
}

func (c *catalog) updateMaterials(assets *drawlist.Assets) {
	rows := assets.Materials.View
	c.repainted.begin(assets.TextureSets.Len())
	for _, set := range assets.Repainted {
		c.repainted.change(int(set))
	}
	c.materialUsers.begin(rows.Len())
	c.materials = resize(c.materials, rows.Len())
	for row := range rows.Changed(c.materialUsers.version) {
		material, old := rows.At(row), c.materials[row]
		// New factors change nothing about the objects.
		if old.Serial != material.Serial || old.Textures != material.Textures || (old.Value == nil) != (material.Value == nil) ||
			old.Value != nil && (old.Value.Class != material.Value.Class || old.Value.Shader != material.Value.Shader) {
			c.materialUsers.change(row)
		}
		if material.Value != nil && material.Value != old.Value && material.Value.Class&asset.Masked != 0 {
			c.repainted.change(int(material.Textures.Index))
		}
		c.count(old.Value, -1)
		c.count(material.Value, 1)
		c.materials[row] = material
	}
	c.materialUsers.version = rows.Version()
}

// farBeyondWhite is the light from which an edge's samples can no longer be plainly averaged.
const farBeyondWhite = 1.5

func (c *catalog) count(m *asset.MaterialRow, step int) {
	if m == nil {
		return
	}
	emissive, base := &m.Factors.Emissive, &m.Factors.BaseColor
	c.glowing += step * int(flag(max(emissive[0], emissive[1], emissive[2], base[0], base[1], base[2]) > farBeyondWhite))
	c.untoned += step * int(flag(m.Class&asset.Untoned != 0))
	c.cutShort += step * int(flag(m.Dropped > 0))
}
