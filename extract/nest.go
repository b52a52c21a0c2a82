package extract

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/geom"
)

// Blended objects are ordered by their middles, which says nothing of one that is inside another. So a container's
// outside is moved after its contents, and its inside before them. A view with more pairs than this to look at,
// of a bulky object and any other, is left as it is.
const mostPairs = 1 << 18

// nested is one key of a view.
type nested struct {
	key    *uint64
	sphere *geom.Sphere
}

func (x *Extractor) nest(v *view) {
	bulky, keys := 0, 0
	for i := range v.lists {
		bulky += v.lists[i].bulky
		keys += len(v.lists[i].depths.keys)
	}
	if bulky == 0 || keys < 2 || bulky*keys > mostPairs {
		return
	}
	x.nested = x.nested[:0]
	for i, p := range x.pages {
		for k, key := range v.lists[i].depths.keys {
			x.nested = append(x.nested, nested{&v.lists[i].depths.keys[k], p.sphere(idOf(key))})
		}
	}
	// From the smallest up, so that contents have their own contents' depths by then.
	slices.SortFunc(x.nested, func(a, b nested) int { return cmp.Compare(a.sphere.Radius, b.sphere.Radius) })
	for i, outer := range x.nested {
		if id := idOf(*outer.key); x.pages[id.Page()].bulky.Has(id) {
			x.surround(outer, x.nested[:i])
		}
	}
	for i := range v.lists {
		v.lists[i].depths.measure()
	}
}

func (x *Extractor) surround(outer nested, smaller []nested) {
	var inside container
	center, radius := &outer.sphere.Center, outer.sphere.Radius
	for _, inner := range smaller {
		at := &inner.sphere.Center
		dx, dy, dz := at[0]-center[0], at[1]-center[1], at[2]-center[2]
		if dx*dx+dy*dy+dz*dz >= radius*radius || inner.sphere.Radius >= 0.9999*radius {
			continue
		}
		if !inside.known {
			inside = x.containerOf(outer)
		}
		if !inside.holds(*at) {
			continue
		}
		own, depth := *outer.key%nearer, *inner.key-*inner.key%nearer
		if own&drawlist.BackFaces != 0 {
			*outer.key = min(*outer.key, depth-nearer+own)
		} else {
			*outer.key = max(*outer.key, depth+nearer+own)
		}
	}
}

// container is a box in the world.
type container struct {
	known     bool
	fromWorld mgl32.Mat4
	box       geom.Box
}

// containerOf returns the box of an object's mesh, or for one that is deformed the cube within its bounds.
func (x *Extractor) containerOf(outer nested) container {
	id := idOf(*outer.key)
	mesh := x.catalog.meshes[x.in.Snapshot.Record(id).Mesh.Index].Value
	if len(mesh.JointBounds)+mesh.Targets > 0 {
		c := container{known: true, fromWorld: mgl32.Ident4(), box: geom.EmptyBox}
		c.box.Hold(&geom.Sphere{Center: outer.sphere.Center, Radius: 0.58 * outer.sphere.Radius})
		return c
	}
	// The scale is taken out and put back, since Inv gives up on a small determinant.
	matrix := x.scratch[0].placer.World(id)
	shrink := 1 / matrix.Stretch()
	unit := mgl32.Scale3D(shrink, shrink, shrink)
	return container{known: true, fromWorld: unit.Mul4(matrix.Mat4()).Inv().Mul4(unit), box: mesh.Box}
}

func (c *container) holds(point mgl32.Vec3) bool {
	own := c.fromWorld.Mul4x1(point.Vec4(1))
	for axis := range 3 {
		if !(own[axis] > c.box.Min[axis] && own[axis] < c.box.Max[axis]) {
			return false
		}
	}
	return own[3] > 0
}
