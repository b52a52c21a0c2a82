package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Cuboid returns a box of the given size round the origin. Each face has the whole texture.
func Cuboid(size mgl32.Vec3) Geometry {
	var g Geometry
	x, y, z := mgl32.Vec3{size[0], 0, 0}, mgl32.Vec3{0, size[1], 0}, mgl32.Vec3{0, 0, size[2]}
	minus := func(v mgl32.Vec3) mgl32.Vec3 { return v.Mul(-1) }
	for _, face := range [...]struct{ normal, right, down mgl32.Vec3 }{
		{mgl32.Vec3{1, 0, 0}, minus(z), minus(y)}, {mgl32.Vec3{-1, 0, 0}, z, minus(y)},
		{mgl32.Vec3{0, 1, 0}, x, z}, {mgl32.Vec3{0, -1, 0}, x, minus(z)},
		{mgl32.Vec3{0, 0, 1}, x, minus(y)}, {mgl32.Vec3{0, 0, -1}, minus(x), minus(y)},
	} {
		center := face.normal.Mul(float32(math.Abs(float64(face.normal.Dot(size)))) / 2)
		g.AddSheet(1, 1, func(u, v float32) (position, normal mgl32.Vec3) {
			return center.Add(face.right.Mul(u - 0.5)).Add(face.down.Mul(v - 0.5)), face.normal
		})
	}
	return g
}

// Plane returns a level rectangle round the origin that faces up, cut into cells by cells.
func Plane(width, depth float32, cells int) Geometry {
	var g Geometry
	g.AddSheet(cells, cells, func(u, v float32) (position, normal mgl32.Vec3) {
		return mgl32.Vec3{(u - 0.5) * width, 0, (v - 0.5) * depth}, mgl32.Vec3{0, 1, 0}
	})
	return g
}

// Sphere returns a ball round the origin, with the given number of segments round its equator.
func Sphere(radius float32, segments int) Geometry {
	var g Geometry
	g.addLathe(segments, max(segments/2, 2), func(v float32) (point, normal mgl32.Vec2) {
		normal = onCircle(v / 2)
		return normal.Mul(radius), normal
	})
	return g
}

// Cylinder returns a closed, upright cylinder round the origin. With a top radius of zero it is a cone.
func Cylinder(bottomRadius, topRadius, height float32, segments int) Geometry {
	var g Geometry
	profile := [...]mgl32.Vec2{{0, height / 2}, {topRadius, height / 2}, {bottomRadius, -height / 2}, {0, -height / 2}}
	for i, to := range profile[1:] {
		if along := to.Sub(profile[i]); along != (mgl32.Vec2{}) {
			g.addLathe(segments, 1, func(v float32) (point, normal mgl32.Vec2) {
				return profile[i].Add(along.Mul(v)), mgl32.Vec2{-along[1], along[0]}.Normalize()
			})
		}
	}
	return g
}

// Torus returns a level ring round the origin. radius reaches to the middle of the tube.
func Torus(radius, tubeRadius float32, segments int) Geometry {
	var g Geometry
	g.addLathe(segments, max(segments/2, 3), func(v float32) (point, normal mgl32.Vec2) {
		normal = onCircle(v)
		return normal.Mul(tubeRadius).Add(mgl32.Vec2{radius, 0}), normal
	})
	return g
}

// onCircle goes clockwise from the top. A whole turn gives the very point that none does, so seams close.
func onCircle(turns float32) mgl32.Vec2 {
	sin, cos := math.Sincos(2 * math.Pi * math.Mod(float64(turns), 1))
	return mgl32.Vec2{float32(sin), float32(cos)}
}

// addLathe spins a profile of distances from the Y axis and heights, which runs down the outside.
func (g *Geometry) addLathe(segments, rows int, profile func(v float32) (point, normal mgl32.Vec2)) {
	g.AddSheet(max(segments, 3), rows, func(u, v float32) (position, normal mgl32.Vec3) {
		out := onCircle(u)
		p, n := profile(v)
		return mgl32.Vec3{p[0] * out[0], p[1], p[0] * out[1]}, mgl32.Vec3{n[0] * out[0], n[1], n[0] * out[1]}
	})
}

// AddSheet adds a grid of cells, at least one each way, in any shape. Seen from the front, u runs right and v runs down,
// from 0 to 1, and they are its UV. What g has already must be indexed triangles with only normals and UV, as the shapes are.
func (g *Geometry) AddSheet(columns, rows int, at func(u, v float32) (position, normal mgl32.Vec3)) {
	columns, rows = max(columns, 1), max(rows, 1)
	for row := range rows + 1 {
		for column := range columns + 1 {
			uv := mgl32.Vec2{float32(column) / float32(columns), float32(row) / float32(rows)}
			position, normal := at(uv[0], uv[1])
			here := uint32(len(g.Positions))
			below := uint32(len(g.Positions) + columns + 1)
			if row < rows && column < columns {
				g.Indices = append(g.Indices, here, below, here+1, here+1, below, below+1)
			}
			g.Positions, g.Normals, g.UV = append(g.Positions, position), append(g.Normals, normal), append(g.UV, uv)
		}
	}
}
