package scene

import (
	"cmp"
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/state"
)

// Object names something in a scene. It can be compared and used as a map key. The zero value names nothing.
// After Despawn it is stale for good: it never comes to name another object.
type Object struct{ handle state.Handle }

// Layers is a set of 16 layers, a bit each. A view shows the objects that share a layer with it.
//
// Zero has two meanings. Where it says which layers a thing is on, as in Spec and SetLayers, it is layer 1.
// Where it chooses what is seen or hit, as in View, Cast and Pick, it is all of them.
type Layers uint16

// AllLayers holds every layer.
const AllLayers Layers = 1<<16 - 1

// Spec describes a new object. The zero value is an invisible point at the origin, fit to be a parent or carry a light.
type Spec struct {
	Mesh      *Mesh
	Material  *Material // Default: plain white.
	Pose      Pose
	Parent    Object
	Tint      mgl32.Vec4 // Multiplies the base colour: linear RGBA from 0 to 1. Default: white; see Exactly.
	Layers    Layers     // Default: layer 1 alone, unlike a View's.
	Hidden    bool
	NoShadows bool // It casts none.
}

// Add makes an object.
func (s *Scene) Add(spec Spec) Object {
	if spec.Parent != (Object{}) && !s.live("Add", spec.Parent) || !s.hasRoom("Add", 1) {
		return Object{}
	}
	o := Object{s.world.Add(s.record(&spec), spec.Pose.resolve())}
	if spec.Parent != (Object{}) {
		s.world.SetParent(o.id(), state.LinkTo(spec.Parent.id()))
	}
	return o
}

func (s *Scene) record(spec *Spec) state.Record {
	r := state.Record{
		Tint:   asset.White,
		Layers: uint16(cmp.Or(spec.Layers, 1)),
		Flags:  when(spec.Hidden, state.Hidden|state.Invisible) | when(spec.NoShadows, state.NoShadow),
	}
	if spec.Tint != (mgl32.Vec4{}) {
		r.Tint = asset.PackColor(spec.Tint)
	}
	r.Mesh, r.Material = s.useMesh(spec.Mesh), s.useMaterial(spec.Material)
	return r
}

func (s *Scene) useMesh(m *Mesh) asset.Ref {
	if m == nil {
		return asset.Ref{}
	}
	return s.world.UseMesh(&m.cell)
}

func (s *Scene) useMaterial(m *Material) asset.Ref {
	if m == nil {
		return asset.Ref{}
	}
	return s.world.UseMaterial(&m.cell)
}

func (o Object) id() state.ID { return o.handle.ID }

// Despawn removes an object and its descendants. It releases no asset.
func (s *Scene) Despawn(o Object) {
	if s.live("Despawn", o) {
		s.world.Remove(o.id(), s.forget)
	}
}

// Alive reports whether o names an object of this scene.
func (s *Scene) Alive(o Object) bool { return s.world.Alive(o.handle) }

// Pose returns an object's pose relative to its parent. A zero scale comes back as Off, which SetPose keeps.
func (s *Scene) Pose(o Object) Pose {
	if !s.live("Pose", o) {
		return Pose{}
	}
	pose := Pose(s.world.Pose(o.id()))
	pose.Scale = cmp.Or(pose.Scale, mgl32.Vec3{Off, Off, Off})
	return pose
}

// SetPose moves an object. Frames that fall between two ticks show it on its way. To move many, see Update. An object
// whose pose is not finite is not drawn. A scale of all zeros is 1 here, unlike in SetScale.
func (s *Scene) SetPose(o Object, pose Pose) {
	if s.live("SetPose", o) {
		s.world.SetPose(o.id(), pose.resolve())
	}
}

// SetPosition is SetPose for the position alone.
func (s *Scene) SetPosition(o Object, position mgl32.Vec3) {
	if s.live("SetPosition", o) {
		s.world.SetPosition(o.id(), position)
	}
}

// SetRotation is SetPose for the rotation alone.
func (s *Scene) SetRotation(o Object, rotation mgl32.Quat) {
	if s.live("SetRotation", o) {
		s.world.SetRotation(o.id(), cmp.Or(rotation, mgl32.QuatIdent()))
	}
}

// SetScale is SetPose for the scale alone. Zero is zero here, and not 1 as in SetPose, so that an object can shrink to
// nothing.
func (s *Scene) SetScale(o Object, scale mgl32.Vec3) {
	if s.live("SetScale", o) {
		s.world.SetScale(o.id(), scale)
	}
}

// Teleport is SetPose, but no frame shows the object on its way.
func (s *Scene) Teleport(o Object, pose Pose) {
	if s.live("Teleport", o) {
		s.world.SetPose(o.id(), pose.resolve())
		s.world.Jump(o.id())
	}
}

// Parent returns an object's parent, or the zero Object.
func (s *Scene) Parent(o Object) Object {
	if s.live("Parent", o) {
		if parent := s.world.Record(o.id()).Parent; parent != 0 {
			return Object{s.world.Handle(parent.ID())}
		}
	}
	return Object{}
}

// SetParent moves an object under another, or with the zero Object to the top. It keeps its Pose, not its place.
func (s *Scene) SetParent(o, parent Object) {
	if !s.live("SetParent", o) || parent != (Object{}) && !s.live("SetParent", parent) {
		return
	}
	if !s.world.SetParent(o.id(), when(parent != Object{}, state.LinkTo(parent.id()))) {
		s.check("SetParent", errors.New("the object would be its own ancestor"))
	}
}

// SetVisible shows or hides an object. Hiding it also hides its descendants and their lights.
// No frame shows an object on its way to where it is shown again.
func (s *Scene) SetVisible(o Object, visible bool) {
	if s.live("SetVisible", o) {
		s.world.SetHidden(o.id(), !visible)
		s.hideBones(o)
	}
}

// SetMesh changes an object's mesh, or with nil takes it away. Unlike SetMaterial, it reaches no descendant. A model's
// node that has a skin, several parts or instances shows them through its children, which this leaves alone: hide the node
// instead.
func (s *Scene) SetMesh(o Object, mesh *Mesh) {
	if s.live("SetMesh", o) {
		s.world.Edit(o.id()).Mesh = s.useMesh(mesh)
	}
}

// SetMaterial changes the material of an object and of the descendants that it has now, which SetMesh does not reach.
func (s *Scene) SetMaterial(o Object, material *Material) {
	ref := s.useMaterial(material)
	s.editTree("SetMaterial", o, func(r state.Record) state.Record { r.Material = ref; return r })
}

// SetTint changes Spec.Tint of an object and of the descendants that it has now. Its alpha needs a Blend material.
// It has no default, so that an object can fade to nothing.
func (s *Scene) SetTint(o Object, tint mgl32.Vec4) {
	packed := asset.PackColor(tint)
	s.editTree("SetTint", o, func(r state.Record) state.Record { r.Tint = packed; return r })
}

// SetLayers changes Spec.Layers of an object and of the descendants that it has now. Zero is layer 1 here too:
// to hide an object, use SetVisible.
func (s *Scene) SetLayers(o Object, layers Layers) {
	s.editTree("SetLayers", o, func(r state.Record) state.Record { r.Layers = uint16(cmp.Or(layers, 1)); return r })
}

// SetShadows says whether an object and the descendants that it has now cast shadows.
func (s *Scene) SetShadows(o Object, cast bool) {
	s.editTree("SetShadows", o, func(r state.Record) state.Record {
		r.Flags = r.Flags&^state.NoShadow | when(!cast, state.NoShadow)
		return r
	})
}

func (s *Scene) editTree(method string, root Object, edit func(state.Record) state.Record) {
	if !s.live(method, root) {
		return
	}
	for _, id := range s.world.Tree(root.id()) {
		old := s.world.Record(id)
		if edited := edit(old); edited != old {
			*s.world.Edit(id) = edited
		}
	}
}
