package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

// The hero's bones, which are both the model's first nodes and the skin's joints.
const (
	hips = iota
	chest
	head
	cape
	leftArm
	leftForearm
	rightArm
	rightForearm
	leftThigh
	leftShin
	rightThigh
	rightShin
)

// skeleton gives each bone's place in the model. At rest none is turned: limbs hang down, and the hero faces +Z.
var skeleton = [...]struct {
	name   string
	parent int
	place  mgl32.Vec3
}{
	hips:         {"Hips", -1, mgl32.Vec3{0, 1.1, 0}},
	chest:        {"Chest", hips, mgl32.Vec3{0, 1.25, 0}},
	head:         {"Head", chest, mgl32.Vec3{0, 1.85, 0}},
	cape:         {"Cape", chest, mgl32.Vec3{0, 1.8, -0.24}},
	leftArm:      {"LeftArm", chest, mgl32.Vec3{0.44, 1.7, 0}},
	leftForearm:  {"LeftForearm", leftArm, mgl32.Vec3{0.44, 1.35, 0}},
	rightArm:     {"RightArm", chest, mgl32.Vec3{-0.44, 1.7, 0}},
	rightForearm: {"RightForearm", rightArm, mgl32.Vec3{-0.44, 1.35, 0}},
	leftThigh:    {"LeftThigh", hips, mgl32.Vec3{0.18, 1.05, 0}},
	leftShin:     {"LeftShin", leftThigh, mgl32.Vec3{0.18, 0.58, 0}},
	rightThigh:   {"RightThigh", hips, mgl32.Vec3{-0.18, 1.05, 0}},
	rightShin:    {"RightShin", rightThigh, mgl32.Vec3{-0.18, 0.58, 0}},
}

func newHeroModel(palette *scene.Material) (*scene.Model, error) {
	mesh, err := scene.NewMesh(heroShape())
	if err != nil {
		return nil, err
	}
	nodes, skin := make([]scene.Node, len(skeleton)), new(scene.Skin)
	for i, bone := range skeleton {
		nodes[i].Name, nodes[i].Pose.Position = bone.name, bone.place
		if bone.parent >= 0 {
			nodes[i].Pose.Position = bone.place.Sub(skeleton[bone.parent].place)
			nodes[bone.parent].Children = append(nodes[bone.parent].Children, i)
		}
		skin.Joints = append(skin.Joints, i)
		skin.InverseBind = append(skin.InverseBind, at(bone.place.Mul(-1).Elem()))
	}
	nodes[rightForearm].Children = []int{len(nodes)}
	nodes = append(nodes,
		scene.Node{Name: "Muzzle", Pose: scene.At(0, -0.7, 0)},
		scene.Node{Name: "Body", Skin: skin, Parts: []scene.Part{{Mesh: mesh, Material: palette}}},
	)
	return scene.NewModel(scene.ModelData{Nodes: nodes, Animations: heroClips()})
}

func heroShape() scene.Geometry {
	var s sculpture
	s.bind(hips, hips)
	s.add(scene.Cylinder(0.3, 0.26, 0.2, 8), brass, at(0, 1.12, 0), stretch(1, 1, 0.75))
	s.bind(chest, chest)
	s.add(scene.Cylinder(0.22, 0.26, 0.25, 8), suit, at(0, 1.3, 0), stretch(1, 1, 0.75))
	s.add(scene.Cylinder(0.27, 0.4, 0.44, 6), armor, at(0, 1.6, 0), stretch(1, 1, 0.68))
	s.add(scene.Sphere(0.08, 4), visor, at(0, 1.65, 0.23))
	s.bind(head, head)
	s.add(scene.Sphere(0.23, 8), armor, at(0, 2.05, 0))
	s.add(box(0.3, 0.07, 0.14), visor, at(0, 2.06, 0.16))
	s.add(box(0.05, 0.16, 0.4), cloth, at(0, 2.25, -0.06))
	s.bind(cape, cape)
	s.add(scene.Cylinder(0.46, 0.28, 1.1, 6), cloth, at(0, 1.27, -0.27), stretch(1, 1, 0.12))

	for _, arm := range []int{leftArm, rightArm} {
		x := skeleton[arm].place.X()
		s.limb(arm, arm+1, 0.09)
		s.bind(arm, arm)
		s.add(scene.Sphere(0.19, 6), armor, at(1.05*x, 1.74, 0))
	}
	s.bind(leftForearm, leftForearm)
	s.add(scene.Cylinder(0.12, 0.1, 0.3, 6), armor, at(0.44, 1.08, 0))
	s.bind(rightForearm, rightForearm)
	s.add(scene.Cylinder(0.12, 0.16, 0.5, 6), brass, at(-0.44, 1.02, 0))
	s.add(scene.Cylinder(0.07, 0.09, 0.12, 6), visor, at(-0.44, 0.72, 0))

	for _, thigh := range []int{leftThigh, rightThigh} {
		x := skeleton[thigh].place.X()
		s.limb(thigh, thigh+1, 0.125)
		s.bind(thigh+1, thigh+1)
		s.add(scene.Cylinder(0.13, 0.16, 0.38, 6), armor, at(x, 0.31, 0.01))
		s.add(box(0.22, 0.13, 0.38), armor, at(x, 0.065, 0.06))
	}
	return s.Geometry
}

// bind skins what is added next to one bone above the joint between two, to the other below it, and to both near it.
func (s *sculpture) bind(upper, lower int) {
	const band = 0.2
	s.skin = func(position mgl32.Vec3) ([4]uint16, mgl32.Vec4) {
		above := mgl32.Clamp(0.5+(position.Y()-skeleton[lower].place.Y())/band, 0, 1)
		return [4]uint16{uint16(upper), uint16(lower)}, mgl32.Vec4{above, 1 - above}
	}
}

// limb adds a tube that bends at a knee or an elbow.
func (s *sculpture) limb(upper, lower int, radius float32) {
	joint := skeleton[lower].place
	length := skeleton[upper].place.Y() - joint.Y()
	s.bind(upper, lower)
	s.add(scene.Cylinder(radius, 1.15*radius, length, 6), suit, at(joint.Elem()), at(0, length/2, 0))
	s.add(scene.Cylinder(0.8*radius, radius, length, 6), suit, at(joint.Elem()), at(0, -length/2, 0))
}
