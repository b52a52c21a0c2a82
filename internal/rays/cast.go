package rays

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/bvh"
	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/rig"
	"github.com/weft/weft/internal/state"
)

// Cast is a sphere, which may be a point, that moves along a ray.
type Cast struct {
	Origin, Direction mgl32.Vec3
	Radius            float32
	Limit             float32 // In multiples of Direction. It is finite.
	Layers            uint16
	Ignore            state.Link
}

// Hit is a contact with one triangle of an object.
type Hit struct {
	Contact
	ID       state.ID
	Triangle int
}

// Before puts all hits in one order, so that the first doesn't depend on the shape of a tree.
func (h *Hit) Before(other *Hit) bool {
	return cmp.Or(cmp.Compare(h.Distance, other.Distance), cmp.Compare(h.Gap, other.Gap),
		cmp.Compare(h.ID, other.ID), cmp.Compare(h.Triangle, other.Triangle)) < 0
}

// caster is one worker's own memory.
type caster struct {
	placer  state.Placer
	index   *Index
	scratch rig.Scratch

	cast  Cast
	path  Path
	world bvh.Ray
	best  Hit // Until one is found, it has only the limit.
	found bool

	// The object that is being tested.
	id     state.ID
	matrix geom.Affine
	shape  shape
	local  bvh.Ray
}

// Cast returns the first hit.
func (x *Index) Cast(worker int, cast *Cast) (Hit, bool) {
	c := x.casters[worker]
	c.cast, c.path, c.found = *cast, NewPath(cast.Origin, cast.Direction, cast.Radius), false
	c.best = Hit{Contact: Contact{Distance: cast.Limit}}
	if !geom.Finite(float32(c.path.origin.length() + c.path.direction.length())) {
		return Hit{}, false
	}
	if cast.Direction == (mgl32.Vec3{}) {
		c.best.Distance = 0
	}
	reach := c.path.radius * (1 + rounding)
	c.world.Set(c.path.origin.array(), c.path.direction.array(), [3]float64{reach, reach, reach})
	x.tree.Trace(&c.world, c)
	c.shape = shape{}
	return c.best, c.found
}

// Limit serves bvh.Visitor.
func (c *caster) Limit() float32 { return c.best.Distance }

// Visit serves bvh.Visitor.
func (c *caster) Visit(item uint32) {
	x, id := c.index, state.ID(item)
	record := x.snapshot.Record(id)
	if record.Layers&c.cast.Layers == 0 || c.ignores(id) {
		return
	}
	row := &x.meshes[record.Mesh.Index]
	mesh := row.entry.Value
	if record.Flags&state.Rigged != 0 && !c.path.nears(x.sweep(id, mesh)) { // Posing costs far more.
		return
	}
	c.id, c.matrix = id, *c.placer.World(id)
	var deformer rig.Deformer
	if record.Rig != 0 {
		binding := x.snapshot.Binding(id)
		deformer = c.Posed(record.Rig).Deformer(&binding, mesh)
	}
	row.tree.once.Do(func() { row.tree.fit(mesh) })
	c.shape.set(row.tree, mesh, deformer)
	box := c.shape.nodes[0].Box
	if !c.shape.rigid() {
		box = c.shape.deformedBox(0)
	}
	c.enterObject(float64(rounding * magnitude(&box, &c.matrix)))
	if c.local.Enters(&box) <= c.best.Distance {
		c.trace(0)
	}
}

func (c *caster) ignores(id state.ID) bool {
	link := state.LinkTo(id)
	for c.cast.Ignore != 0 && link != 0 && link != c.cast.Ignore {
		link, _ = c.index.snapshot.Attachment(link.ID())
	}
	return link == c.cast.Ignore && link != 0
}

// enterObject takes the ray into the object's space, with a box round the ellipsoid that its sphere is there.
func (c *caster) enterObject(margin float64) {
	m := &c.matrix
	x, y, z := column(m, 0), column(m, 1), column(m, 2)
	rows := [3]vector{y.cross(z), z.cross(x), x.cross(y)}
	volume := x.dot(rows[0])
	var origin, direction, reach [3]float64
	const flattest = 1e-18
	if !(volume*volume > flattest*x.dot(x)*y.dot(y)*z.dot(z)) { // It has no inverse, so every triangle is tested.
		c.local.Set(origin, direction, [3]float64{math.Inf(1), math.Inf(1), math.Inf(1)})
		return
	}
	offset := c.path.origin.sub(column(m, 3))
	for axis, row := range rows {
		row = row.mul(1 / volume)
		origin[axis], direction[axis] = row.dot(offset), row.dot(c.path.direction)
		reach[axis] = (c.path.radius*(1+rounding) + margin) * row.length()
	}
	c.local.Set(origin, direction, reach)
}

func (c *caster) enters(node uint32) float32 {
	if c.shape.rigid() {
		return c.local.Enters(&c.shape.nodes[node].Box)
	}
	box := c.shape.deformedBox(node)
	return c.local.Enters(&box)
}

func (c *caster) trace(at uint32) {
	node := &c.shape.nodes[at]
	if node.Count > 0 {
		for _, triangle := range c.shape.triangles[node.First:][:node.Count] {
			c.test(int(triangle))
		}
		return
	}
	near, far := node.First, node.First+1
	toNear, toFar := c.enters(near), c.enters(far)
	if toFar < toNear {
		near, far = far, near
		toNear, toFar = toFar, toNear
	}
	if toNear <= c.best.Distance {
		c.trace(near)
	}
	if toFar <= c.best.Distance {
		c.trace(far)
	}
}

func (c *caster) test(triangle int) {
	var corners [3]mgl32.Vec3
	mesh := c.shape.mesh
	for i, vertex := range mesh.IndexList()[3*triangle:][:3] {
		point := mesh.Position(int(vertex))
		if !c.shape.rigid() {
			corners[i] = c.shape.Position(mesh, int(vertex))
			point = &corners[i]
		}
		place(&corners[i], point, &c.matrix)
	}
	contact, met := c.path.Meets(&corners)
	if !met || contact.Distance > c.best.Distance {
		return
	}
	if hit := (Hit{contact, c.id, triangle}); !c.found || hit.Before(&c.best) {
		c.best, c.found = hit, true
	}
}
