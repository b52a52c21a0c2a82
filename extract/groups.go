package extract

import (
	"cmp"
	"slices"
	"sort"
	"sync"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
)

// groupKey is what objects must share to be drawn together, but for their winding. Groups are drawn in this order,
// from the dearest change of state to the cheapest:
//
//	class, winding  ->  pipeline
//	textures        ->  descriptor set
//	mesh, level     ->  offsets in the draw
type groupKey struct {
	textures, mesh asset.Ref
	class          uint32 // An asset.Class, widened so that a map hashes the key as plain memory.
	levels         uint32 // Of detail. Each has a copy of the key, and their indices follow that of full detail.
}

func (k *groupKey) compare(other *groupKey) int {
	return cmp.Or(
		cmp.Compare(k.class, other.class),
		cmp.Compare(k.textures.Serial, other.textures.Serial),
		cmp.Compare(k.textures.Index, other.textures.Index),
		cmp.Compare(k.mesh.Serial, other.mesh.Serial),
		cmp.Compare(k.levels, other.levels),
	)
}

// A group is twice the index of its key, and one more if it is mirrored. Key 0 is none.
// Numbers depend on which worker came first, so only ranks may decide an order.
type group uint32

const mirrored group = 1

// groups are the whole scene's, so that objects which can share a draw do, wherever they are.
// Workers may find side by side; the rest is for the goroutine that waits for them.
type groups struct {
	keys    []groupKey
	numbers map[groupKey]uint32
	states  []drawlist.State // By group.

	// What workers have added, apart so that they read the rest without a lock.
	adding sync.Mutex
	added  map[groupKey]uint32
	free   [asset.MaxLevels + 1][]uint32 // By levels.
	count  uint32                        // Of the keys, with those added.

	sorted, unsorted, spare []uint32 // Keys.
	ranks                   []uint32 // By group, its place in the order of drawing.
	byRank                  []group
	sweepAt                 int
}

// Groups that have lost their objects are looked for when the number has doubled, and is at least this.
const fewGroups = 4096

func (g *groups) init() {
	g.numbers, g.added = map[groupKey]uint32{}, map[groupKey]uint32{}
	g.count, g.sweepAt = 1, fewGroups
	g.settle(nil)
}

// find returns the group of a key that is not mirrored. It is quickest when that is the object's old one.
func (g *groups) find(key groupKey, old group) group {
	if g.keys[old/2] == key {
		return old &^ mirrored
	}
	if number, known := g.numbers[key]; known {
		return group(2 * number)
	}
	g.adding.Lock()
	defer g.adding.Unlock()
	number, known := g.added[key]
	if !known {
		number = g.take(key.levels)
		g.added[key] = number
	}
	return group(2 * number)
}

func (g *groups) take(levels uint32) (number uint32) {
	if free := g.free[levels]; len(free) > 0 {
		number, g.free[levels] = free[len(free)-1], free[:len(free)-1]
		return number
	}
	number = g.count
	g.count += 1 + levels
	return number
}

// settle takes in what workers have added.
func (g *groups) settle(pages []*page) {
	g.keys, g.states = resize(g.keys, int(g.count)), resize(g.states, 2*int(g.count))
	if len(g.added) == 0 {
		return
	}
	for key, number := range g.added {
		g.numbers[key] = number
		for level := range key.levels + 1 {
			g.define(number+level, key, uint8(level))
		}
	}
	if len(g.added) > 64 { // A map never shrinks, and visiting one costs what its largest size did.
		g.added = map[groupKey]uint32{}
	}
	clear(g.added)
	if len(g.numbers) >= g.sweepAt {
		g.sweep(pages)
	}
}

func (g *groups) define(number uint32, key groupKey, level uint8) {
	state := drawlist.State{Class: asset.Class(key.class), Level: level, Textures: key.textures.Index, Mesh: key.mesh.Index}
	g.keys[number], g.states[2*number] = key, state
	state.Mirrored = true
	g.states[2*number+1] = state
	g.unsorted = append(g.unsorted, number)
}

// atLevel returns the group that differs from one only in its level of detail.
func (g *groups) atLevel(member group, level int) group {
	return member + group(2*(level-int(g.states[member].Level)))
}

// sweep frees the keys that no object has.
func (g *groups) sweep(pages []*page) {
	used := make([]bool, len(g.keys))
	for _, p := range pages {
		for _, member := range &p.groups {
			used[g.atLevel(member, 0)/2] = true
		}
	}
	unused := func(number uint32) bool {
		full := uint32(g.atLevel(group(2*number), 0) / 2)
		if used[full] {
			return false
		}
		key := g.keys[number]
		if number == full {
			delete(g.numbers, key)
			g.free[key.levels] = append(g.free[key.levels], number)
		}
		g.keys[number] = groupKey{}
		return true
	}
	g.sorted, g.unsorted = slices.DeleteFunc(g.sorted, unused), slices.DeleteFunc(g.unsorted, unused)
	g.sweepAt = max(2*len(g.numbers), fewGroups)
}

// rank puts new groups in their places. It waits until a list needs it, so those out of sight cost nothing.
func (g *groups) rank() {
	if len(g.unsorted) == 0 {
		return
	}
	compare := func(a, b uint32) int { return cmp.Or(g.keys[a].compare(&g.keys[b]), cmp.Compare(a, b)) }
	slices.SortFunc(g.unsorted, compare)
	merged, rest := g.spare[:0], g.sorted
	for _, number := range g.unsorted {
		at, _ := slices.BinarySearchFunc(rest, number, compare)
		merged = append(append(merged, rest[:at]...), number)
		rest = rest[at:]
	}
	g.sorted, g.spare, g.unsorted = append(merged, rest...), g.sorted, g.unsorted[:0]

	g.ranks, g.byRank = resize(g.ranks, len(g.states)), resize(g.byRank, 2*len(g.sorted))
	for first := 0; first < len(g.sorted); {
		class := g.keys[g.sorted[first]].class
		count := sort.Search(len(g.sorted)-first, func(i int) bool { return g.keys[g.sorted[first+i]].class != class })
		for i, number := range g.sorted[first:][:count] {
			plain, flipped := 2*first+i, 2*first+count+i
			g.ranks[2*number], g.byRank[plain] = uint32(plain), group(2*number)
			g.ranks[2*number+1], g.byRank[flipped] = uint32(flipped), group(2*number)|mirrored
		}
		first += count
	}
}
