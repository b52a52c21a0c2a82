package selftest

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

// rect is measured from the picture's bottom left corner. A metre is a pixel, so it also places things in the world.
type rect struct{ x, y, width, height float32 }

// cell returns a square of a grid that fills the picture, counted along the rows.
func cell(index, side int) rect {
	columns := width / side
	return rect{float32(index % columns * side), float32(index / columns * side), float32(side), float32(side)}
}

func (r rect) moved(x, y float32) rect { return rect{r.x + x, r.y + y, r.width, r.height} }

// grown moves each side outwards.
func (r rect) grown(by float32) rect {
	return rect{r.x - by, r.y - by, r.width + 2*by, r.height + 2*by}
}

func (r rect) contains(x, y float32) bool {
	return x >= r.x && x < r.x+r.width && y >= r.y && y < r.y+r.height
}

func (r rect) corners() quad {
	right, top := r.x+r.width, r.y+r.height
	return quad{{r.x, r.y}, {right, r.y}, {right, top}, {r.x, top}}
}

// pose lays the unit square on r, at a height towards the camera.
func (r rect) pose(z float32) scene.Pose {
	return scene.Pose{Position: mgl32.Vec3{r.x, r.y, z}, Scale: mgl32.Vec3{r.width, r.height, 1}}
}

// geometry faces the camera, and has the whole texture, upright.
func (r rect) geometry() scene.Geometry {
	var g scene.Geometry
	r.appendTo(&g, white)
	return g
}

func (r rect) appendTo(g *scene.Geometry, color rgb) {
	first := uint32(len(g.Positions))
	for _, corner := range r.corners() {
		g.Positions = append(g.Positions, corner.Vec3(0))
		g.Normals = append(g.Normals, mgl32.Vec3{0, 0, 1})
		g.Colors = append(g.Colors, color.Vec4(1))
	}
	g.UV = append(g.UV, mgl32.Vec2{0, 1}, mgl32.Vec2{1, 1}, mgl32.Vec2{1, 0}, mgl32.Vec2{0, 0})
	g.Indices = append(g.Indices, first, first+1, first+2, first, first+2, first+3)
}

// quad is a convex shape, whose corners run either way round.
type quad [4]mgl32.Vec2

func (q quad) mapped(move func(mgl32.Vec2) mgl32.Vec2) quad {
	return quad{move(q[0]), move(q[1]), move(q[2]), move(q[3])}
}

// depth returns how far a point is inside the nearest side. It is negative outside.
func (q quad) depth(point mgl32.Vec2) float32 {
	cross := func(a, b mgl32.Vec2) float32 { return a[0]*b[1] - a[1]*b[0] }
	winding := float32(1)
	if cross(q[1].Sub(q[0]), q[2].Sub(q[1])) < 0 {
		winding = -1
	}
	nearest := float32(math.MaxFloat32)
	for i, from := range q {
		side := q[(i+1)%len(q)].Sub(from)
		nearest = min(nearest, winding*cross(side, point.Sub(from))/side.Len())
	}
	return nearest
}

// turned rotates a point counter-clockwise about the origin, by radians.
func turned(point mgl32.Vec2, angle float32) mgl32.Vec2 { return mgl32.Rotate2D(angle).Mul2x1(point) }

// turn is turned as a pose's rotation.
func turn(angle float32) mgl32.Quat { return mgl32.QuatRotate(angle, mgl32.Vec3{0, 0, 1}) }
