package figure

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

// ring is a cross-section of a limb on the left or in the middle.
type ring struct {
	x, y, z     float32
	width, deep float32 // Radii. With none, the ring is a single vertex that closes the limb.
	a, b        int     // The joints that share it evenly.
	color       uint32
}

const (
	shirt    = 0xf4f4f4
	trousers = 0x4a5268
	skinTone = 0xf2d2b8
	hair     = 0x40302a
	shoe     = 0xe8e4dc
	eye      = 0x18181c
)

var (
	torso = []ring{
		{0, 1.485, -0.005, 0, 0, chest, neck, shirt},
		{0, 1.445, -0.005, 0.15, 0.075, chest, chest, shirt},
		{0, 1.35, 0.005, 0.19, 0.12, chest, chest, shirt},
		{0, 1.22, 0.005, 0.165, 0.115, ribs, chest, shirt},
		{0, 1.10, 0, 0.148, 0.10, waist, ribs, shirt},
		{0, 0.985, 0, 0.168, 0.112, hips, waist, shirt},
		{0, 0.98, 0, 0.16, 0.105, hips, waist, trousers},
		{0, 0.89, -0.005, 0.165, 0.105, hips, hips, trousers},
		{0, 0.82, 0, 0, 0, hips, hips, trousers},
	}
	face = []ring{
		{0, 1.77, 0.01, 0, 0, head, head, skinTone},
		{0, 1.72, 0.01, 0.098, 0.105, head, head, skinTone},
		{0, 1.63, 0.012, 0.105, 0.113, head, head, skinTone},
		{0, 1.55, 0.02, 0.08, 0.09, head, head, skinTone},
		{0, 1.515, 0.002, 0.045, 0.048, neck, head, skinTone},
		{0, 1.45, -0.005, 0.05, 0.052, chest, neck, skinTone},
	}
	scalp = []ring{
		{0, 1.80, 0, 0, 0, head, head, hair},
		{0, 1.78, 0.005, 0.078, 0.093, head, head, hair},
		{0, 1.715, 0.002, 0.118, 0.13, head, head, hair},
		{0, 1.66, -0.022, 0.116, 0.108, head, head, hair},
		{0, 1.57, -0.04, 0.075, 0.062, head, head, hair},
	}
	pupil = []ring{
		{0.04, 1.665, 0.11, 0, 0, head, head, eye},
		{0.04, 1.645, 0.11, 0.014, 0.012, head, head, eye},
		{0.04, 1.625, 0.11, 0, 0, head, head, eye},
	}
	arm = []ring{
		{0.16, 1.452, 0, 0, 0, collar, collar, shirt},
		{0.195, 1.405, 0, 0.066, 0.068, collar, shoulder, shirt},
		{0.225, 1.28, 0, 0.056, 0.06, shoulder, shoulder, shirt},
		{0.245, 1.12, 0, 0.047, 0.05, shoulder, elbow, shirt},
		{0.26, 0.93, 0, 0.039, 0.042, elbow, elbow, shirt},
		{0.261, 0.92, 0, 0.024, 0.03, elbow, wrist, skinTone},
		{0.266, 0.82, 0, 0.026, 0.052, wrist, fingers, skinTone},
		{0.262, 0.735, 0, 0, 0, fingers, fingers, skinTone},
	}
	leg = []ring{
		{0.078, 0.95, 0, 0.082, 0.092, hips, thigh, trousers},
		{0.09, 0.78, 0, 0.085, 0.094, thigh, thigh, trousers},
		{0.088, 0.57, 0, 0.067, 0.072, thigh, thigh, trousers},
		{0.088, 0.49, 0, 0.063, 0.068, thigh, knee, trousers},
		{0.088, 0.38, -0.006, 0.063, 0.068, knee, knee, trousers},
		{0.088, 0.075, 0, 0.046, 0.05, knee, ankle, trousers},
	}
	foot = []ring{
		{0.088, 0.035, -0.08, 0, 0, ankle, ankle, shoe},
		{0.088, 0.048, -0.04, 0.052, 0.055, ankle, ankle, shoe},
		{0.09, 0.033, 0.12, 0.06, 0.038, ankle, toes, shoe},
		{0.09, 0.015, 0.20, 0, 0, toes, toes, shoe},
	}
)

func body() scene.Geometry {
	var g scene.Geometry
	forward, up := mgl32.Vec3{0, 0, 1}, mgl32.Vec3{0, 1, 0}
	addLimb(&g, left, torso, 10, forward)
	addLimb(&g, left, face, 10, forward)
	addLimb(&g, left, scalp, 10, forward)
	for _, s := range sides {
		addLimb(&g, s, pupil, 4, forward)
		addLimb(&g, s, arm, 6, forward)
		addLimb(&g, s, leg, 6, forward)
		addLimb(&g, s, foot, 6, up)
	}
	g.Normals = make([]mgl32.Vec3, len(g.Positions))
	for i := 0; i < len(g.Indices); i += 3 {
		corners := g.Indices[i : i+3]
		a, b, c := g.Positions[corners[0]], g.Positions[corners[1]], g.Positions[corners[2]]
		for _, corner := range corners {
			g.Normals[corner] = g.Normals[corner].Add(b.Sub(a).Cross(c.Sub(a)))
		}
	}
	for i, n := range g.Normals {
		g.Normals[i] = n.Normalize()
	}
	return g
}

// addLimb joins rings that lie in the plane of +X and deep, and that follow one another along +X × deep.
func addLimb(g *scene.Geometry, s side, rings []ring, segments int, deep mgl32.Vec3) {
	var before, beforeCount int
	for _, r := range rings {
		first, count := len(g.Positions), segments
		if r.width == 0 {
			count = 1
		}
		for i := range count {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(count))
			out := deep.Mul(r.deep * float32(sin)).Add(mgl32.Vec3{r.width * float32(cos), 0, 0})
			g.Positions = append(g.Positions, s.point(mgl32.Vec3{r.x, r.y, r.z}).Add(out))
			g.Colors = append(g.Colors, scene.SRGB(r.color))
			g.Joints = append(g.Joints, [4]uint16{uint16(s.joint(r.a)), uint16(s.joint(r.b))})
			g.Weights = append(g.Weights, mgl32.Vec4{0.5, 0.5})
		}
		for i := range segments {
			if beforeCount > 1 {
				g.Indices = append(g.Indices, uint32(before+i), uint32(before+(i+1)%segments), uint32(first+i%count))
			}
			if beforeCount > 0 && count > 1 {
				g.Indices = append(g.Indices, uint32(before+(i+1)%beforeCount), uint32(first+(i+1)%segments), uint32(first+i))
			}
		}
		before, beforeCount = first, count
	}
}
