package extract

import (
	"cmp"
	"slices"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/state"
)

// groupKey is what objects must share to be drawn together. Its fields are in the order by which groups are drawn,
// from the dearest change of state to the cheapest:
//
//	class, mirrored  ->  pipeline
//	material         ->  descriptor set, if the class has one
//	mesh             ->  offsets in the draw
type groupKey struct {
	class          asset.Class
	mirrored       bool
	material, mesh asset.Ref
}

func (k *groupKey) compare(other *groupKey) int {
	if a, b := k.pipeline(), other.pipeline(); a != b {
		return cmp.Compare(a, b)
	}
	return cmp.Compare(uint64(k.material.Serial)<<32|uint64(k.mesh.Serial), uint64(other.material.Serial)<<32|uint64(other.mesh.Serial))
}

func (k *groupKey) pipeline() uint32 {
	if k.mirrored {
		return uint32(k.class)<<1 | 1
	}
	return uint32(k.class) << 1
}

func (k *groupKey) state() drawlist.State {
	return drawlist.State{Class: k.class, Mirrored: k.mirrored, Material: k.material.Index, Mesh: k.mesh.Index}
}

// groups keeps the drawable objects of a page grouped between frames, so that no frame sorts them.
type groups struct {
	keys    []groupKey // By group. Group 0 is none.
	members []uint16
	order   []uint16 // The groups in use, by key.
	free    []uint16
	version uint32 // Changes when any object changes group.
	of      [state.PageObjects]uint16
}

func (g *groups) keyOf(id state.ID) groupKey { return g.keys[g.of[id.Offset()]] }

func (g *groups) find(key groupKey) (place int, found bool) {
	return slices.BinarySearchFunc(g.order, key, func(group uint16, key groupKey) int { return g.keys[group].compare(&key) })
}

func (g *groups) join(id state.ID, key groupKey) {
	if g.of[id.Offset()] != 0 && g.keyOf(id) == key {
		return
	}
	g.leave(id)
	place, found := g.find(key)
	if !found {
		g.order = slices.Insert(g.order, place, g.add(key))
	}
	group := g.order[place]
	g.of[id.Offset()] = group
	g.members[group]++
	g.version++
}

func (g *groups) add(key groupKey) uint16 {
	group := max(len(g.keys), 1)
	if last := len(g.free) - 1; last >= 0 {
		group, g.free = int(g.free[last]), g.free[:last]
	} else {
		g.keys, g.members = resize(g.keys, group+1), resize(g.members, group+1)
	}
	g.keys[group] = key
	return uint16(group)
}

func (g *groups) leave(id state.ID) {
	group := g.of[id.Offset()]
	if group == 0 {
		return
	}
	g.of[id.Offset()] = 0
	g.version++
	if g.members[group]--; g.members[group] == 0 {
		place, _ := g.find(g.keys[group])
		g.order, g.free = slices.Delete(g.order, place, place+1), append(g.free, group)
	}
}
