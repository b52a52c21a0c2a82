// Package figure builds a skinned, animated character, for the demos and benchmarks that need a crowd.
package figure

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

// The clips, which all loop.
const (
	Idle = "Idle"
	Walk = "Walk"
	Wave = "Wave"
)

// WalkSpeed is how many metres a second to move a figure along its +Z so that Walk's feet don't slide.
const WalkSpeed = 1.15

// Joints is how many the figure has.
const Joints = 24

// The joints. Those from collar on are the left side's, and the right side's follow them in the same order.
const (
	hips = iota
	waist
	ribs
	chest
	neck
	head
	collar
	shoulder
	elbow
	wrist
	fingers
	thigh
	knee
	ankle
	toes
	perSide = toes + 1 - collar
)

// bones holds the middle and the left side at rest, in the model's space. No joint is rotated at rest.
var bones = [...]struct {
	name   string
	parent int
	at     mgl32.Vec3
}{
	hips:     {"Hips", -1, mgl32.Vec3{0, 0.96, 0}},
	waist:    {"Waist", hips, mgl32.Vec3{0, 1.06, 0}},
	ribs:     {"Ribs", waist, mgl32.Vec3{0, 1.18, 0}},
	chest:    {"Chest", ribs, mgl32.Vec3{0, 1.30, 0}},
	neck:     {"Neck", chest, mgl32.Vec3{0, 1.46, 0}},
	head:     {"Head", neck, mgl32.Vec3{0, 1.54, 0}},
	collar:   {"Collar", chest, mgl32.Vec3{0.05, 1.41, 0}},
	shoulder: {"Shoulder", collar, mgl32.Vec3{0.205, 1.385, 0}},
	elbow:    {"Elbow", shoulder, mgl32.Vec3{0.245, 1.12, 0}},
	wrist:    {"Wrist", elbow, mgl32.Vec3{0.262, 0.89, 0}},
	fingers:  {"Fingers", wrist, mgl32.Vec3{0.266, 0.81, 0}},
	thigh:    {"Thigh", hips, mgl32.Vec3{0.088, 0.92, 0}},
	knee:     {"Knee", thigh, mgl32.Vec3{0.088, 0.50, 0}},
	ankle:    {"Ankle", knee, mgl32.Vec3{0.088, 0.08, 0}},
	toes:     {"Toes", ankle, mgl32.Vec3{0.088, 0.025, 0.115}},
}

// side is the sign of X on one half of the body.
type side float32

const (
	left  side = 1
	right side = -1
)

var sides = [...]side{left, right}

// joint returns this side's twin of a left joint.
func (s side) joint(j int) int {
	if s == right && j >= collar {
		return j + perSide
	}
	return j
}

// point returns this side's twin of a point on the left.
func (s side) point(p mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{p[0] * float32(s), p[1], p[2]} }

// New returns a figure 1.8 m tall that stands on the origin and faces +Z. Its shirt is white, so that a tint colours it.
// Its nodes are named as in "Head" and "Wrist.L".
func New() (*scene.Model, error) {
	mesh, err := scene.NewMesh(body())
	if err != nil {
		return nil, err
	}
	nodes := make([]scene.Node, Joints, Joints+1)
	skin := &scene.Skin{Joints: make([]int, Joints), InverseBind: make([]mgl32.Mat4, Joints)}
	add := func(s side, j int, suffix string) {
		index, at := s.joint(j), s.point(bones[j].at)
		skin.Joints[index], skin.InverseBind[index] = index, mgl32.Translate3D(-at[0], -at[1], -at[2])
		if parent := bones[j].parent; parent >= 0 {
			at = at.Sub(s.point(bones[parent].at))
			nodes[s.joint(parent)].Children = append(nodes[s.joint(parent)].Children, index)
		}
		nodes[index].Name, nodes[index].Pose.Position = bones[j].name+suffix, at
	}
	for j := range bones {
		if j < collar {
			add(left, j, "")
		} else {
			add(left, j, ".L")
			add(right, j, ".R")
		}
	}
	part := scene.Part{Mesh: mesh, Material: scene.NewMaterial(scene.Surface{Roughness: 0.65})}
	return scene.NewModel(scene.ModelData{
		Nodes:      append(nodes, scene.Node{Name: "Body", Parts: []scene.Part{part}, Skin: skin}),
		Animations: []scene.Animation{bake(Idle, 4, idle), bake(Walk, walkSeconds, walk), bake(Wave, 2, wave)},
	})
}
