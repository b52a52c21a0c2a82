package extract_test

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/rig"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/scene"
)

// The puppet's meshes come first in the model, and are never replaced or released.
const (
	handMesh = 1 + iota
	bodyMesh
	firstLooseMesh
)

// edits are what a tick can do, each to the scene and to the model.
var edits = map[string]func(*machine, dice){
	"add":        func(m *machine, d dice) { m.add(m.someSpec(d)) },
	"add many":   (*machine).addMany,
	"spawn":      (*machine).spawn,
	"update":     (*machine).update,
	"draw":       (*machine).drawOnce,
	"assets":     (*machine).changeAssets,
	"views":      (*machine).changeViews,
	"free an ID": (*machine).freeFiller,
	"despawn":    onSome((*machine).despawn),
	"reparent":   onSome((*machine).reparent),
	"move":       onSome((*machine).move),
	"restyle":    onSome((*machine).restyle),
	"play":       (*machine).play,
}

// onSome repeats an edit on a few objects.
func onSome(edit func(*machine, dice, *object)) func(*machine, dice) {
	return func(m *machine, d dice) {
		for range 1 + d.IntN(4) {
			if o := m.pick(d); o != nil {
				edit(m, d, o)
			}
		}
	}
}

func (m *machine) pick(d dice) *object {
	if len(m.handles) == 0 {
		return nil
	}
	// Favouring a few makes edits meet on the same objects.
	return m.now.objects[idOf(m.handles[len(m.handles)-1-d.IntN(min(len(m.handles), 8<<d.IntN(8)))])]
}

func (m *machine) someSpec(d dice) *object {
	o := &object{
		mesh: d.IntN(len(m.now.meshes)), material: d.IntN(len(m.now.materials)), pose: resolve(d.pose()),
		layers: d.layers(), hidden: d.oneIn(12), shadow: !d.oneIn(6), tint: mgl32.Vec4{d.Float32(), 1, 1, 1},
	}
	if parent := m.pick(d); parent != nil && parent.handle != (scene.Object{}) && d.oneIn(3) {
		o.parent = state.LinkTo(idOf(parent.handle))
	}
	return o
}

func (m *machine) add(o *object) {
	spec := scene.Spec{
		Mesh: m.now.meshes[o.mesh].Mesh, Material: m.now.materials[o.material].Material, Pose: scene.Pose(o.pose),
		Tint: o.tint, Layers: o.layers, Hidden: o.hidden, NoShadows: !o.shadow,
	}
	if o.parent != 0 {
		spec.Parent = m.now.objects[o.parent.ID()].handle
	}
	o.handle = m.Scene.Add(spec)
	m.enter(idOf(o.handle), o)
}

// enter takes in an object that the scene has just made.
func (m *machine) enter(id state.ID, o *object) {
	if m.now.objects[id] != nil {
		m.T.Fatalf("id %d was given out twice", id)
	}
	m.now.objects[id] = o
	o.jumped = true
	if o.handle != (scene.Object{}) {
		m.handles = append(m.handles, o.handle)
	}
	m.learnRefs(id)
}

// learnRefs notes the rows that the scene gave an object's assets when it first met them.
func (m *machine) learnRefs(id state.ID) {
	o, record := m.now.objects[id], m.World.Record(id)
	mesh, material := &m.now.meshes[o.mesh], &m.now.materials[o.material]
	mesh.ref, material.ref = cmp.Or(mesh.ref, record.Mesh), cmp.Or(material.ref, record.Material)
}

// addMany fills whole words, which take other paths than scattered objects.
func (m *machine) addMany(d dice) {
	for n := d.IntN(150); n > 0 && len(m.now.objects) < 250; n-- {
		o := m.someSpec(d)
		o.parent = 0
		m.add(o)
	}
}

func (m *machine) freeFiller(d dice) {
	for n := d.IntN(4); n > 0 && len(m.filler) > 0; n-- {
		i := d.IntN(len(m.filler))
		m.Scene.Despawn(m.filler[i])
		m.filler = slices.Delete(m.filler, i, i+1)
	}
}

func (m *machine) spawn(d dice) {
	root := m.Scene.Spawn(m.puppet)
	hand, body := m.Scene.Node(root, "hand"), m.Scene.Node(root, "body")
	row, rest := m.World.Record(idOf(hand)).Rig, resolve(scene.Pose{})
	m.enter(idOf(root), &object{handle: root, pose: rest, layers: 1, shadow: true, ownRig: row})
	for _, id := range m.World.Tree(idOf(root))[1:] {
		o := &object{pose: rest, layers: 1, shadow: true, parent: state.LinkTo(idOf(root)), rig: row}
		switch weights := (rig.Range{Count: 1}); id {
		case idOf(hand):
			o.handle, o.mesh, o.binding = hand, handMesh, rig.Binding{Bone: 1}
		case idOf(body):
			o.handle, o.binding = body, rig.Binding{Bone: -1, Weights: weights}
		default:
			o.parent, o.mesh, o.binding = state.LinkTo(idOf(body)), bodyMesh, rig.Binding{Bone: -1, Joints: rig.Range{Count: 2}, Weights: weights}
		}
		m.enter(id, o)
	}
	m.move(d, m.now.objects[idOf(root)])
}

func (m *machine) play(d dice) {
	for _, root := range m.handles {
		if m.now.objects[idOf(root)].ownRig == 0 || d.oneIn(2) {
			continue
		}
		switch d.IntN(5) {
		case 0:
			m.Scene.SetPlaybackSpeed(root, float64(d.IntN(3)-1))
		case 1:
			m.Scene.SetMorphWeights(root, "body", d.signed(2))
		default:
			playback := scene.Playback{Time: delta * 5 * d.Float64(), Speed: float64(d.IntN(4) - 1), Once: d.oneIn(2), Fade: delta * float64(d.IntN(3))}
			m.Scene.Play(root, []string{"", "leap", "flip"}[d.IntN(3)], playback)
		}
	}
}

func (m *machine) despawn(_ dice, o *object) {
	m.Scene.Despawn(o.handle)
	for _, id := range m.now.tree(idOf(o.handle)) {
		gone := m.now.objects[id]
		delete(m.now.objects, id)
		m.handles = slices.DeleteFunc(m.handles, func(h scene.Object) bool { return h == gone.handle })
		for _, other := range m.now.objects {
			if other.rig == gone.ownRig {
				other.rig = 0
			}
		}
		if m.Scene.Alive(gone.handle) {
			m.T.Fatalf("id %d outlived its ancestor", id)
		}
	}
}

func (m *machine) reparent(d dice, o *object) {
	var handle scene.Object
	var link state.Link
	parent := m.pick(d)
	if !d.oneIn(4) {
		handle, link = parent.handle, state.LinkTo(idOf(parent.handle))
	}
	m.Scene.SetParent(o.handle, handle)
	cycle := link != 0 && m.now.under(link.ID(), idOf(o.handle))
	if err := m.World.TakeErr(); cycle != (err != nil) {
		m.T.Fatalf("a cycle is %v, but the error is %v", cycle, err)
	}
	if !cycle && link != o.parent {
		m.now.jumpIfShownOrHidden(func() { o.parent, o.jumped, o.binding.Bone = link, true, -1 })
	}
}

func (m *machine) move(d dice, o *object) {
	pose := d.pose()
	switch d.IntN(5) {
	case 0:
		m.Scene.SetPosition(o.handle, pose.Position)
		o.pose.Position = pose.Position
	case 1:
		m.Scene.SetRotation(o.handle, pose.Rotation)
		o.pose.Rotation = resolve(pose).Rotation
	case 2:
		m.Scene.Teleport(o.handle, pose)
		o.pose, o.jumped = resolve(pose), true
	default:
		m.Scene.SetPose(o.handle, pose)
		o.pose = resolve(pose)
	}
}

func (m *machine) restyle(d dice, o *object) {
	var change func(*object)
	switch d.IntN(8) {
	case 0, 1:
		m.now.jumpIfShownOrHidden(func() { o.hidden = !o.hidden })
		m.Scene.SetVisible(o.handle, !o.hidden)
	case 2:
		o.mesh = d.IntN(len(m.now.meshes))
		m.Scene.SetMesh(o.handle, m.now.meshes[o.mesh].Mesh)
	case 3:
		o.light = !o.light
		light := scene.Light{Kind: scene.LightKind(d.IntN(2)), Range: 10, Shadows: d.oneIn(3)}
		if o.light {
			light.Intensity = 1
		}
		m.Scene.SetLight(o.handle, light)
	case 4:
		material := d.IntN(len(m.now.materials))
		m.Scene.SetMaterial(o.handle, m.now.materials[material].Material)
		change = func(o *object) { o.material = material }
	case 5:
		layers := d.layers()
		m.Scene.SetLayers(o.handle, layers)
		change = func(o *object) { o.layers = layers }
	case 6:
		cast := d.oneIn(2)
		m.Scene.SetShadows(o.handle, cast)
		change = func(o *object) { o.shadow = cast }
	case 7:
		tint := mgl32.Vec4{1, d.Float32(), 1, 1}
		m.Scene.SetTint(o.handle, tint)
		change = func(o *object) { o.tint = tint }
	}
	for _, id := range m.now.tree(idOf(o.handle)) {
		if change != nil {
			change(m.now.objects[id])
		}
		m.learnRefs(id)
	}
}

// update moves a run of neighbours, or a scattered and shuffled few.
func (m *machine) update(d dice) {
	objects := slices.SortedFunc(slices.Values(m.handles), func(a, b scene.Object) int { return cmp.Compare(idOf(a), idOf(b)) })
	if d.oneIn(2) {
		d.Shuffle(len(objects), func(i, j int) { objects[i], objects[j] = objects[j], objects[i] })
	}
	objects = objects[d.IntN(len(objects)+1):]
	poses, columns := make([]geom.Pose, len(objects)), 1+d.IntN(7)
	for i, handle := range objects {
		o := m.now.objects[idOf(handle)]
		poses[i] = geom.Pose(d.pose()) // No defaults apply, so some have no rotation and no size at all.
		if columns&1 != 0 {
			o.pose.Position = o.pose.Position.Mul(0.5).Add(poses[i].Position)
		}
		if columns&2 != 0 {
			o.pose.Rotation = poses[i].Rotation
		}
		if columns&4 != 0 {
			o.pose.Scale = poses[i].Scale
		}
	}
	m.Scene.Update(objects, func(b scene.Batch) {
		for i, pose := range poses[b.Begin:b.End] {
			if columns&1 != 0 {
				b.Positions()[i] = b.Positions()[i].Mul(0.5).Add(pose.Position)
			}
			if columns&2 != 0 {
				b.Rotations()[i] = pose.Rotation
			}
			if columns&4 != 0 {
				b.Scales()[i] = pose.Scale
			}
		}
	})
}

func (m *machine) drawOnce(d dice) {
	o := &object{mesh: d.IntN(len(m.now.meshes)), material: d.IntN(len(m.now.materials)), pose: resolve(d.pose()), layers: 1, shadow: true}
	m.Scene.Draw(m.now.meshes[o.mesh].Mesh, m.now.materials[o.material].Material, scene.Pose(o.pose))
	for id := state.ID(0); len(m.standIns) == m.draws; id++ {
		if m.World.Record(id).Flags&state.Transient != 0 && !slices.Contains(m.standIns, id) {
			m.standIns = append(m.standIns, id)
		}
	}
	m.enter(m.standIns[m.draws], o)
	m.draws++
}

func (m *machine) changeAssets(d dice) {
	meshes, materials := m.now.meshes[firstLooseMesh:], m.now.materials[1:]
	geometry, surface := d.geometry(), d.surface()
	switch choice := d.IntN(9); {
	case choice < 2 || len(meshes) == 0:
		m.now.meshes = append(m.now.meshes, mesh{Mesh: must(scene.NewMesh(geometry)), vertices: len(geometry.Positions)})
		m.addWith(d, len(m.now.meshes)-1, 0)
	case choice < 4 || len(materials) == 0:
		m.now.materials = append(m.now.materials, material{Material: scene.NewMaterial(surface), mark: surface.Roughness})
		m.addWith(d, handMesh, len(m.now.materials)-1)
	case choice == 4:
		if mesh := &meshes[d.IntN(len(meshes))]; mesh.Replace(geometry) == nil {
			mesh.vertices = len(geometry.Positions)
		}
	case choice < 7:
		if material := &materials[d.IntN(len(materials))]; material.Replace(surface) == nil {
			material.mark = surface.Roughness
		}
	case choice == 7:
		mesh := &meshes[len(meshes)-1-d.IntN(min(len(meshes), 3))]
		mesh.Release()
		mesh.released = true
	default:
		material := &materials[len(materials)-1-d.IntN(min(len(materials), 3))]
		material.Release()
		material.released = true
	}
}

func (m *machine) addWith(d dice, mesh, material int) {
	o := m.someSpec(d)
	o.mesh, o.material = mesh, material
	m.add(o)
}

func (m *machine) changeViews(d dice) {
	switch d.IntN(6) {
	case 0:
		m.Scene.Cut()
		m.now.cut = true
	case 1:
		m.now.sun = !m.now.sun
		m.Scene.SetEnvironment(scene.Environment{Sun: scene.Sun{Direction: d.vector(1), NoShadows: !m.now.sun, ShadowDistance: 30}})
	case 2:
		m.Scene.DrawLine(d.vector(1), d.vector(1), scene.Pen{XRay: d.oneIn(2)})
	case 3:
		m.Scene.SetCamera(d.camera())
		m.now.views = m.Scene.Views()
	default:
		views := make([]scene.View, 1+d.IntN(3))
		for i := range views {
			views[i] = d.view(m.target)
		}
		m.Scene.SetViews(views...)
		m.now.cut = m.now.cut || len(views) != len(m.now.views)
		m.now.views = views
	}
}
