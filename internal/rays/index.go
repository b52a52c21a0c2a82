// Package rays finds where rays and moving spheres first meet a world's triangles.
//
// A tree of the objects follows what is written, and a tree of each mesh is built when a ray first comes near it.
// The trees only leave out triangles that would miss: the test of each one is that of brute force, in the world's space.
package rays

import (
	"slices"
	"sync"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/bvh"
	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/rig"
	"github.com/weft/weft/internal/state"
)

// Index belongs to the goroutine that has its world. After Update, and until the world is next written, any number
// of goroutines may Cast, each as a different worker.
type Index struct {
	world    *state.World
	snapshot state.Snapshot
	tree     bvh.Moving
	filled   bool
	objects  []object // By ID.

	meshes      []meshRow
	meshVersion uint64
	rigs        []*posedRig // By row.
	casters     []*caster   // By worker.
}

type object struct {
	leaf bvh.Leaf // 0 unless a ray can hit it.
	// The objects that name a row of the meshes are a list, so that replacing one mesh disturbs only those.
	mesh           uint32
	next, previous state.Link
}

type meshRow struct {
	entry asset.Entry[asset.Mesh]
	moved int64 // Of its revision. The same Mesh may come back as a later one.
	tree  *meshTree
	first state.Link
}

type posedRig struct {
	rig.Posed
	posing   sync.Mutex
	skeleton *rig.Skeleton
	version  uint64
	time     float64
}

// New returns an index that the first Update fills.
func New(world *state.World) *Index { return &Index{world: world} }

// Update follows what has changed, and makes room for some workers.
func (x *Index) Update(workers int) {
	x.world.TakeAssetChanges()
	x.snapshot = x.world.Present()
	for len(x.casters) < workers {
		x.casters = append(x.casters, &caster{index: x})
	}
	for _, c := range x.casters[:workers] {
		c.placer.Reset(x.snapshot, 1, c)
	}
	x.objects = extend(x.objects, x.snapshot.Pages()*state.PageObjects)
	x.meshes = extend(x.meshes, x.world.Meshes.Len())
	x.rigs = extend(x.rigs, x.world.Rigs.Len())
	if x.filled {
		for _, id := range x.world.Stirred() {
			x.list(id)
			x.place(id)
		}
	}
	x.followMeshes()
	if !x.filled {
		x.fill()
	}
}

func extend[T any](list []T, length int) []T { return slices.Grow(list, length-len(list))[:length] }

func (x *Index) fill() {
	x.filled = true
	var items []bvh.Item
	for _, id := range x.world.Stirred() {
		x.list(id)
		if box, solid := x.bounds(id); solid {
			items = append(items, bvh.Item{Box: box, ID: uint32(id)})
		}
	}
	x.tree.Fill(items, func(id uint32, leaf bvh.Leaf) { x.objects[id].leaf = leaf })
}

func (x *Index) followMeshes() {
	for index := range x.world.Meshes.Changed(x.meshVersion) {
		row, entry := &x.meshes[index], x.world.Meshes.At(index)
		if !row.follow(entry) {
			continue
		}
		for link := row.first; link != 0; link = x.objects[link.ID()].next {
			x.place(link.ID())
		}
	}
	x.meshVersion = x.world.Meshes.Version()
}

// follow reports whether the mesh's shape has changed.
func (row *meshRow) follow(entry asset.Entry[asset.Mesh]) bool {
	before, movedBefore := row.entry, row.moved
	row.entry, row.moved = entry, 0
	if entry.Value != nil && entry.Value.Revision != nil {
		row.moved = entry.Value.Revision.Moved
	}
	continues := entry.Value != nil && entry.Serial == before.Serial && entry.Value.Continues(before.Value)
	switch {
	case entry != before && !continues:
		row.tree = new(meshTree)
	case row.moved != movedBefore:
		row.tree.once = sync.Once{}
	default:
		return false
	}
	return true
}

// list moves an object to the list of the mesh that it names.
func (x *Index) list(id state.ID) {
	o, mesh := &x.objects[id], x.snapshot.Record(id).Mesh.Index
	if o.mesh == mesh {
		return
	}
	if o.previous != 0 {
		x.objects[o.previous.ID()].next = o.next
	} else if o.mesh != 0 {
		x.meshes[o.mesh].first = o.next
	}
	if o.next != 0 {
		x.objects[o.next.ID()].previous = o.previous
	}
	o.mesh, o.next, o.previous = mesh, 0, 0
	if mesh == 0 {
		return
	}
	o.next, x.meshes[mesh].first = x.meshes[mesh].first, state.LinkTo(id)
	if o.next != 0 {
		x.objects[o.next.ID()].previous = state.LinkTo(id)
	}
}

func (x *Index) place(id state.ID) {
	o := &x.objects[id]
	switch box, solid := x.bounds(id); {
	case solid && o.leaf != 0:
		x.tree.Move(o.leaf, &box)
	case solid:
		o.leaf = x.tree.Insert(bvh.Item{Box: box, ID: uint32(id)})
	case o.leaf != 0:
		x.tree.Remove(o.leaf)
		o.leaf = 0
	}
}

// bounds reports whether a ray can hit an object. The box of one that a rig moves holds it in every pose.
func (x *Index) bounds(id state.ID) (box bvh.Box, solid bool) {
	record := x.snapshot.Record(id)
	mesh := x.world.Mesh(record.Mesh)
	if record.Rig != 0 {
		x.reserveRig(record.Rig)
	}
	if mesh == nil || mesh.Indices == 0 || mesh.Topology != asset.Triangles || record.Flags&(state.Invisible|state.Transient) != 0 {
		return box, false
	}
	if record.Flags&state.Rigged != 0 {
		sphere := x.sweep(id, mesh)
		box = bvh.Box{sphere.Center, sphere.Center}
		box.Widen(sphere.Radius)
	} else {
		own, matrix := bvh.Box{mesh.Box.Min, mesh.Box.Max}, x.casters[0].placer.World(id)
		transform(&box, &own, matrix)
		box.Widen(rounding * magnitude(&own, matrix))
		if !geom.Finite(box[0].Sub(box[1]).Dot([3]float32{1, 1, 1})) {
			return box, false
		}
	}
	for axis := range 3 {
		box[0][axis] = min(max(box[0][axis], -bvh.Farthest), bvh.Farthest)
		box[1][axis] = min(max(box[1][axis], -bvh.Farthest), bvh.Farthest)
	}
	return box, true
}

func (x *Index) sweep(id state.ID, mesh *asset.Mesh) geom.Sphere {
	sphere := x.snapshot.SweepMesh(id, mesh, 1)
	const chain = 32 * rounding // It has been through other arithmetic than the vertices will.
	sphere.Radius = min(sphere.Radius+chain*sphere.Radius+rounding*sphere.Center.Len(), 2*bvh.Farthest)
	return sphere
}

// reserveRig poses a new rig, so that the first ray to come near it makes no garbage.
func (x *Index) reserveRig(row uint32) {
	if x.rigs[row] == nil {
		x.rigs[row] = new(posedRig)
	}
	if x.rigs[row].skeleton != x.world.Rigs.Peek(row).Skeleton {
		x.casters[0].Posed(row)
	}
}

// Posed serves state.Placer. Workers share a pose, which is kept until the rig or the time changes.
func (c *caster) Posed(row uint32) *rig.Posed {
	world, r := c.index.world, c.index.rigs[row]
	r.posing.Lock()
	defer r.posing.Unlock()
	if wanted := world.Rigs.Peek(row); r.version != wanted.Version || r.time != world.Clock.Time {
		r.skeleton, r.version, r.time = wanted.Skeleton, wanted.Version, world.Clock.Time
		world.PoseRig(row, &r.Posed, &c.scratch)
	}
	return &r.Posed
}
