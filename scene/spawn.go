package scene

import (
	"errors"
	"fmt"

	"github.com/weft/weft/internal/rig"
	"github.com/weft/weft/internal/state"
)

// instance is a spawned model.
type instance struct {
	model *Model
	root  Object
	rig   uint32
	actor uint32   // Its place among the animator's actors, from 1, or 0 if it needs none.
	nodes []Object // A bone has no object until something needs one, so a crowd doesn't pay for its joints.
}

// Spawn makes objects for a model, under a new root that it returns. Pose the root to place the model.
func (s *Scene) Spawn(model *Model) Object {
	if model == nil {
		s.check("Spawn", errors.New("the model is nil"))
		return Object{}
	}
	if !s.hasRoom("Spawn", 1+model.objects) {
		return Object{}
	}
	in := &instance{model: model, root: s.Add(Spec{}), nodes: make([]Object, len(model.data.Nodes))}
	s.instances[in.root.id()] = in
	s.world.Edit(in.root.id()).Flags |= state.ModelRoot
	if model.skeleton != nil {
		in.rig = s.world.AddRig(model.skeleton)
	}
	if model.needsActor() {
		s.needActor(in)
	}
	shown := make([]bool, len(in.nodes))
	for _, root := range model.data.Scenes[model.data.Scene].Roots {
		shown[root] = true
	}
	for _, i := range model.order {
		if parent := model.parents[i]; shown[i] || parent >= 0 && shown[parent] {
			shown[i] = true
			s.spawnNode(in, i)
		}
	}
	return in.root
}

func (s *Scene) spawnNode(in *instance, index int) {
	node, binding := &in.model.data.Nodes[index], in.model.bindings[index]
	if binding.Bone < 0 || node.Hidden || in.model.blinks(index) {
		s.nodeObject(in, index)
	}
	if node.Light != nil {
		s.SetLight(s.nodeObject(in, index), *node.Light)
	}
	for k, part := range node.Parts {
		part.Material = s.ownMaterial(in, part.Material)
		mesh := part.Mesh.cell.Load()
		deformer := rig.Binding{Bone: -1, Weights: binding.Weights}
		if mesh != nil && node.Skin != nil && len(mesh.JointBounds) > 0 {
			deformer.Joints, deformer.Parts = binding.Joints, binding.Parts
		}
		skinned := deformer.Joints.Count > 0
		if !skinned && len(node.Parts) == 1 && len(node.Instances) == 0 {
			record := s.world.Edit(s.nodeObject(in, index).id())
			record.Mesh, record.Material = s.useMesh(part.Mesh), s.useMaterial(part.Material)
			s.notePart(in, partOf{index, k}, in.nodes[index])
			continue
		}
		spec := Spec{Mesh: part.Mesh, Material: part.Material, Parent: s.nodeObject(in, index)}
		for i := range max(1, len(node.Instances)) {
			spec.Pose = optional(node.Instances, i)
			o := s.Add(spec)
			s.notePart(in, partOf{index, k}, o)
			if skinned || deformer.Weights.Count > 0 {
				s.world.Bind(o.id(), in.rig, deformer)
			}
		}
	}
}

// nodeObject returns a node's object, making it if need be. A plain node's parent must have been made, or be a bone.
func (s *Scene) nodeObject(in *instance, index int) Object {
	if in.nodes[index] != (Object{}) {
		return in.nodes[index]
	}
	binding, spec := in.model.bindings[index], Spec{Parent: in.root, Hidden: in.model.data.Nodes[index].Hidden}
	if binding.Bone < 0 {
		spec.Pose = in.model.data.Nodes[index].Pose
		if parent := in.model.parents[index]; parent >= 0 {
			spec.Parent = s.nodeObject(in, parent)
		}
	}
	o := s.Add(spec)
	if s.Alive(o) && (binding.Bone >= 0 || binding.Weights.Count > 0) {
		s.world.Bind(o.id(), in.rig, rig.Binding{Bone: binding.Bone, Weights: binding.Weights})
	}
	if s.Alive(o) && binding.Bone >= 0 {
		s.world.SetHiddenAbove(o.id(), s.isHiddenAbove(in, index))
	}
	in.nodes[index] = o
	return o
}

// Node returns the object for a node of a spawned model, to hide it, move it or attach something to it.
//
// A node that an animation or a skin moves, or that has such a descendant, is a bone. Its object follows the bone,
// is a child of the root, and has a Pose that is an offset from the bone. The bones below it inherit its being
// hidden, but neither that offset nor its tint: to move them too, use SetBone. Given another parent,
// it stops following the bone for good.
//
// A skinned mesh is hidden, tinted and despawned with its node, but only its joints and the root move it.
func (s *Scene) Node(root Object, name string) Object {
	in, index := s.findNode("Node", root, name)
	if in == nil {
		return Object{}
	}
	return s.nodeObject(in, index)
}

// NodeCamera returns the camera of a spawned model's node, where that node is now and as its clips have it.
func (s *Scene) NodeCamera(root Object, node string) Camera {
	in, index := s.findNode("NodeCamera", root, node)
	if in == nil {
		return Camera{}
	}
	if in.model.data.Nodes[index].Camera == nil {
		s.check("NodeCamera", fmt.Errorf("node %q has no camera", node))
		return Camera{}
	}
	return s.animatedCamera(in, index).Transformed(s.World(s.nodeObject(in, index)))
}

// hideBones passes an object's being hidden on to the bones below it, if it is a bone: they are not its children.
func (s *Scene) hideBones(o Object) {
	record := s.world.Record(o.id())
	if record.Rig == 0 || s.world.Binding(o.id()).Bone < 0 {
		return
	}
	in := s.instances[record.Parent.ID()]
	for index, bone := range in.nodes {
		if s.followsBone(bone) {
			s.world.SetHiddenAbove(bone.id(), s.isHiddenAbove(in, index))
		}
	}
}

func (s *Scene) followsBone(o Object) bool {
	return s.Alive(o) && s.world.Record(o.id()).Rig != 0 && s.world.Binding(o.id()).Bone >= 0
}

func (s *Scene) isHiddenAbove(in *instance, index int) bool {
	for above := in.model.parents[index]; above >= 0; above = in.model.parents[above] {
		if bone := in.nodes[above]; s.followsBone(bone) && s.world.Record(bone.id()).Flags&state.Hidden != 0 {
			return true
		}
	}
	return false
}

func (s *Scene) findNode(method string, root Object, name string) (*instance, int) {
	in := s.instanceOf(method, root)
	if in == nil {
		return nil, 0
	}
	index, found := in.model.nodes[name]
	if !found {
		s.check(method, errNoNode(name))
		return nil, 0
	}
	return in, index
}

func errNoNode(name string) error {
	return fmt.Errorf("the model has no node %q; Model.Data lists its nodes", name)
}

func (s *Scene) instanceOf(method string, root Object) *instance {
	if !s.live(method, root) {
		return nil
	}
	in := s.instances[root.id()]
	if in == nil {
		s.check(method, errors.New("the object is not one that Spawn returned"))
	}
	return in
}

func (s *Scene) forgetInstance(id state.ID, record state.Record) {
	if len(s.animator.layers) > 0 {
		s.forgetLayer(id)
	}
	if record.Flags&state.ModelRoot != 0 {
		s.removeActor(s.instances[id])
		if row := s.instances[id].rig; row != 0 {
			s.world.RemoveRig(row)
		}
		delete(s.instances, id)
	}
}
