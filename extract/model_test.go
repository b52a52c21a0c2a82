package extract_test

import (
	"cmp"
	"image"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/rig"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/scene"
)

// model is a scene at one tick, kept in the plainest way: it has no pages, no change bits and no second buffer.
type model struct {
	objects   map[state.ID]*object
	meshes    []mesh // By the index in an object.
	materials []material

	views, viewsBefore []scene.View
	cut, sun           bool
	interpolates       bool
	time               float64
}

type object struct {
	handle         scene.Object // Zero for one that the game has no handle to.
	pose, before   geom.Pose
	jumped         bool
	parent         state.Link
	mesh, material int // Zero is none, and the default.
	tint           mgl32.Vec4
	layers         scene.Layers
	hidden, shadow bool
	light          bool
	rig, ownRig    uint32 // The one that it follows, and the one that it is the root of.
	binding        rig.Binding
}

type mesh struct {
	*scene.Mesh
	ref      asset.Ref // Once used.
	vertices int
	released bool
}

type material struct {
	*scene.Material
	ref      asset.Ref
	mark     float32 // Its roughness, which differs for each version.
	released bool
}

func (m *model) clone() *model {
	c := *m
	c.objects, c.meshes, c.materials = make(map[state.ID]*object, len(m.objects)), slices.Clone(m.meshes), slices.Clone(m.materials)
	for id, o := range m.objects {
		copied := *o
		c.objects[id] = &copied
	}
	return &c
}

func (m *model) begin() {
	for _, o := range m.objects {
		o.before, o.jumped = o.pose, false
	}
	m.viewsBefore, m.cut, m.time = m.views, false, m.time+delta
}

// under reports whether an object is root or a descendant of it.
func (m *model) under(id, root state.ID) bool {
	for id != root && m.objects[id].parent != 0 {
		id = m.objects[id].parent.ID()
	}
	return id == root
}

func (m *model) tree(root state.ID) (ids []state.ID) {
	for id := range m.objects {
		if m.under(id, root) {
			ids = append(ids, id)
		}
	}
	return ids
}

func (m *model) hidden(o *object) bool {
	return o.hidden || o.parent != 0 && m.hidden(m.objects[o.parent.ID()])
}

// jumpIfShownOrHidden makes a change. Whatever appears or vanishes by it doesn't travel in this tick.
func (m *model) jumpIfShownOrHidden(change func()) {
	was := map[*object]bool{}
	for _, o := range m.objects {
		was[o] = m.hidden(o)
	}
	change()
	for o, hidden := range was {
		o.jumped = o.jumped || m.hidden(o) != hidden
	}
}

// world multiplies full matrices, with none of the product's shortcuts.
func (m *model) world(o *object, alpha float32, posed func(row uint32) *rig.Posed) mgl32.Mat4 {
	p := o.pose
	if alpha < 1 && m.interpolates && !o.jumped {
		p.Position, p.Scale = geom.Lerp(o.before.Position, p.Position, alpha), geom.Lerp(o.before.Scale, p.Scale, alpha)
		p.Rotation = geom.LerpQuat(o.before.Rotation, p.Rotation, alpha)
	}
	turn := p.Rotation.Scale(1 / p.Rotation.Len()).Mat4()
	matrix := mgl32.Translate3D(p.Position.Elem()).Mul4(turn).Mul4(mgl32.Scale3D(p.Scale.Elem()))
	if o.rig != 0 && o.binding.Bone >= 0 {
		matrix = posed(o.rig).Bones[o.binding.Bone].Mat4().Mul4(matrix)
	}
	carrier := o.parent
	for up := o.parent; up != 0 && o.rig != 0 && o.binding.Joints.Count > 0; up = m.objects[up.ID()].parent {
		if m.objects[up.ID()].ownRig != 0 {
			carrier = up
			break
		}
	}
	if carrier != 0 {
		matrix = m.world(m.objects[carrier.ID()], alpha, posed).Mul4(matrix)
	}
	return matrix
}

func resolve(p scene.Pose) geom.Pose {
	return geom.Pose{Position: p.Position, Rotation: cmp.Or(p.Rotation, mgl32.QuatIdent()), Scale: cmp.Or(p.Scale, mgl32.Vec3{1, 1, 1})}
}

// dice makes the things that a game might.
type dice struct{ *rand.Rand }

func newDice(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 1))} }

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func (d dice) signed(reach float32) float32 { return reach * (2*d.Float32() - 1) }

func (d dice) vector(reach float32) mgl32.Vec3 {
	return mgl32.Vec3{d.signed(reach), d.signed(reach), d.signed(reach)}
}

func (d dice) layers() scene.Layers { return []scene.Layers{1, 1, 1, 2, 3, 1 << 15}[d.IntN(6)] }

func (d dice) pose() scene.Pose {
	p := scene.Pose{Position: d.vector(10), Rotation: mgl32.Quat{W: d.signed(1), V: d.vector(1)}, Scale: d.vector(0.4).Add(mgl32.Vec3{1, 1, 1})}
	switch axis := d.IntN(3); d.IntN(40) {
	case 0, 1, 2, 3, 4, 5:
		p.Scale[axis] *= -1
	case 6:
		p.Scale = p.Scale.Mul(-1)
	case 7:
		p.Scale[axis] = 0
	case 8:
		p = scene.Pose{}
	case 9:
		*[]*float32{&p.Position[axis], &p.Rotation.W, &p.Scale[axis]}[d.IntN(3)] = nan
	case 10:
		p.Position[axis] *= 30
	}
	return p
}

// geometry is off its origin, and may be empty, or lines.
func (d dice) geometry() scene.Geometry {
	var g scene.Geometry
	if d.oneIn(10) {
		return g
	}
	if d.oneIn(8) {
		g.Topology = scene.Lines
	}
	center, size := d.vector(2), 2*d.Float32()
	for range 6 * (1 + d.IntN(2)) {
		g.Positions = append(g.Positions, center.Add(d.vector(size)))
	}
	return g
}

var texture = must(scene.NewTexture(image.NewGray(image.Rect(0, 0, 1, 1)), scene.EncodingSRGB))

func (d dice) surface() scene.Surface {
	s := scene.Surface{Roughness: d.Float32(), Alpha: []scene.AlphaMode{scene.Opaque, scene.Opaque, scene.Mask, scene.Blend}[d.IntN(4)], Unlit: d.oneIn(4)}
	if d.oneIn(2) {
		s.BaseColorMap.Texture = texture
	}
	return s
}

func (d dice) camera() scene.Camera {
	c := scene.Camera{Eye: d.vector(25), Target: d.vector(5), FOV: 0.3 + d.Float32()}
	if d.oneIn(4) {
		c.Height = 5 + 20*d.Float32()
	}
	if d.oneIn(4) {
		c.Near, c.Far = 5, 25
	}
	return c
}

func (d dice) view(target *scene.Texture) scene.View {
	v := scene.View{Camera: d.camera(), NoSky: d.oneIn(2), NoShadows: !d.oneIn(3)}
	if d.oneIn(3) {
		v.Layers = d.layers()
	}
	if d.oneIn(4) {
		v.Viewport = scene.Rect{X: 0.5, Width: 0.5, Height: 1}
	}
	if d.oneIn(4) {
		v.Target, v.Viewport = target, scene.Rect{}
	}
	if d.oneIn(5) {
		v.Mirror = d.vector(1).Vec4(d.signed(3))
	}
	if d.oneIn(5) {
		v.ClipPlanes[d.IntN(4)] = d.vector(1).Vec4(d.signed(3))
	}
	return v
}

// skinned has two joints and a morph target.
func skinned() scene.Geometry {
	return scene.Geometry{
		Positions: []mgl32.Vec3{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
		Joints:    [][4]uint16{{0}, {1}, {0, 1}}, Weights: []mgl32.Vec4{{1}, {1}, {0.5, 0.5}},
		Targets: []scene.MorphTarget{{Positions: []mgl32.Vec3{{0, 0, 4}, {}, {}}}},
	}
}

// puppet has a rigid part on a bone and a skinned one. Its clips carry both far, and one mirrors them.
func puppet(hand, body *scene.Mesh) *scene.Model {
	times := []float32{0, 5 * delta}
	return must(scene.NewModel(scene.ModelData{
		Nodes: []scene.Node{
			{Name: "hip", Children: []int{1}},
			{Name: "hand", Pose: scene.At(0, 2, 0), Parts: []scene.Part{{Mesh: hand}}},
			{Name: "body", Parts: []scene.Part{{Mesh: body}}, Skin: &scene.Skin{Joints: []int{0, 1}}},
		},
		Animations: []scene.Animation{
			{Name: "leap", Channels: []scene.Channel{{Node: 0, Times: times, Values: []float32{0, 0, 0, 12, 0, 5}}}},
			{Name: "flip", Channels: []scene.Channel{
				{Node: 1, Property: scene.NodeScale, Times: times, Values: []float32{1, 1, 1, -2, 1, 1}},
				{Node: 2, Property: scene.NodeWeights, Times: times, Values: []float32{0, 2}},
			}},
		},
	}))
}
