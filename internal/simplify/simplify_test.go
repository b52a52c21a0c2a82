package simplify

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/geom"
)

// sheet is a grid of cells over u and v from 0 to 1.
func sheet(cells int, layout asset.Layout, vertex func(u, v float32, out *asset.WideVertex)) *asset.Mesh {
	side := cells + 1
	m, box := asset.AllocateMesh(layout, side*side, 6*cells*cells, 0), geom.EmptyBox
	for i := range m.Vertices {
		var v asset.WideVertex
		vertex(float32(i%side)/float32(cells), float32(i/side)/float32(cells), &v)
		*m.Vertex(i) = v.Vertex
		if m.Wide {
			m.WideVertices()[i] = v
		}
		box.Hold(&geom.Sphere{Center: v.Position})
	}
	for i := range m.IndexList() {
		cell := i / 6
		m.IndexList()[i] = uint32(cell/cells*side + cell%cells + [...]int{0, 1, side, 1, side + 1, side}[i%6])
	}
	m.Bounds = box.Sphere()
	return m
}

// rock is closed, with a seam in its texture coordinates and two poles.
func rock(cells int) *asset.Mesh {
	return sheet(cells, asset.Layout{}, func(u, v float32, out *asset.WideVertex) {
		n := mgl32.SphericalToCartesian(1, math.Pi*v, 2*math.Pi*u)
		lump := 1 + 0.15*math.Sin(float64(4*n[0]))*math.Cos(float64(3*n[1]+2*n[2]))
		out.Position, out.Normal, out.UV = n.Mul(float32(lump)), asset.PackNormal(n), mgl32.Vec2{u, v}
	})
}

func triangles(m *asset.Mesh, level asset.Level) func(func([3]*asset.Vertex) bool) {
	return func(yield func([3]*asset.Vertex) bool) {
		for indices := asset.Cast[uint32](m.Bytes[m.IndexAt:])[level.First:][:level.Indices]; len(indices) > 0; indices = indices[3:] {
			if !yield([3]*asset.Vertex{m.Vertex(int(indices[0])), m.Vertex(int(indices[1])), m.Vertex(int(indices[2]))}) {
				return
			}
		}
	}
}

func normalOf(t [3]*asset.Vertex) mgl32.Vec3 {
	return t[1].Position.Sub(t[0].Position).Cross(t[2].Position.Sub(t[0].Position))
}

func distance(p mgl32.Vec3, t [3]*asset.Vertex) float32 {
	normal, inside, nearest := normalOf(t), true, float32(math.MaxFloat32)
	for i := range t {
		edge, offset := t[(i+1)%3].Position.Sub(t[i].Position), p.Sub(t[i].Position)
		inside = inside && edge.Cross(offset).Dot(normal) >= 0
		nearest = min(nearest, offset.Sub(edge.Mul(mgl32.Clamp(offset.Dot(edge)/edge.Dot(edge), 0, 1))).Len())
	}
	if inside {
		return geom.Abs(p.Sub(t[0].Position).Dot(normal.Normalize()))
	}
	return nearest
}

func TestEachLevelHalvesARockWithinItsErrorAndKeepsItsSeam(t *testing.T) {
	m := Mesh(rock(48))
	if len(m.Levels) < 6 {
		t.Fatalf("its levels are %v", m.Levels)
	}
	for i, level := range m.Levels {
		var farthest float32
		for vertex := range m.Vertices {
			nearest := float32(math.MaxFloat32)
			for triangle := range triangles(m, level) {
				nearest = min(nearest, distance(m.Vertex(vertex).Position, triangle))
			}
			farthest = max(farthest, nearest)
		}
		if farthest > level.Error || farthest < level.Error/4 || 5*m.Triangles(uint8(i+1)) > 4*m.Triangles(uint8(i)) {
			t.Errorf("level %d is %+v, and %g from the surface", i, level, farthest)
		}
		for corners := range triangles(m, level) {
			if low, high := min(corners[0].UV[0], corners[1].UV[0], corners[2].UV[0]), max(corners[0].UV[0], corners[1].UV[0], corners[2].UV[0]); high-low > 0.75 {
				t.Fatalf("level %d has a triangle across the seam", i)
			}
		}
	}
}

func TestASheetKeepsItsBorderAndItsSide(t *testing.T) {
	m := Mesh(sheet(32, asset.Layout{Flat: true}, func(u, v float32, out *asset.WideVertex) {
		out.Position = mgl32.Vec3{u, v * (1 + u*u), 0} // Three straight borders, and a curved one.
	}))
	area := func(level asset.Level) (sum float32) {
		for triangle := range triangles(m, level) {
			sum += geom.Abs(normalOf(triangle).Z()) / 2
		}
		return sum
	}
	for _, level := range m.Levels {
		if got, want := area(level), area(asset.Level{Indices: uint32(m.Indices)}); geom.Abs(got-want) > 1e-4 {
			t.Errorf("%+v covers %g, not %g", level, got, want)
		}
	}
	if last := m.Triangles(uint8(len(m.Levels))); last > 70 || last < 32 {
		t.Errorf("the last level has %d triangles, and the curved border 32 edges", last)
	}
}

// Each sheet is flat, so only the attribute can keep the vertices on both sides of its step.
func TestAStepInAnAttributeSurvivesTheLevelsThatClaimNoError(t *testing.T) {
	for name, step := range map[string]func(*asset.WideVertex){
		"colour":  func(v *asset.WideVertex) { v.Color = asset.White },
		"joint":   func(v *asset.WideVertex) { v.Joints[0] = 1 },
		"normal":  func(v *asset.WideVertex) { v.Normal = asset.PackNormal(mgl32.Vec3{1, 0, 0}) },
		"texture": func(v *asset.WideVertex) { v.UV[0] += 0.5 },
	} {
		m := Mesh(sheet(32, asset.Layout{Wide: true}, func(u, v float32, out *asset.WideVertex) {
			out.Position, out.UV, out.Weights[0] = mgl32.Vec3{u, v, 0}, mgl32.Vec2{u, v}, math.MaxUint16
			if u > 0.5 {
				step(out)
			}
		}))
		if m.Levels[2].Error > 1e-3 {
			t.Errorf("%s: the even parts are not simplified first: %v", name, m.Levels)
		}
		for corners := range triangles(m, m.Levels[2]) {
			low := min(corners[0].Position[0], corners[1].Position[0], corners[2].Position[0])
			high := max(corners[0].Position[0], corners[1].Position[0], corners[2].Position[0])
			if low <= 0.5 && high > 0.5 && high-low > 1.01/32 {
				t.Fatalf("%s: a triangle from %g to %g spans the step", name, low, high)
			}
		}
	}
}

func TestAnyTrianglesGiveValidLevels(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		coordinate := rapid.IntRange(0, 2)
		m := sheet(7, asset.Layout{}, func(_, _ float32, out *asset.WideVertex) {
			out.Position = mgl32.Vec3{float32(coordinate.Draw(t, "x")), float32(coordinate.Draw(t, "y")), float32(coordinate.Draw(t, "z"))}
			out.UV[0] = float32(coordinate.Draw(t, "u"))
		})
		for range rapid.IntRange(0, 50).Draw(t, "scrambles") {
			m.IndexList()[rapid.IntRange(0, m.Indices-1).Draw(t, "at")] = uint32(rapid.IntRange(0, m.Vertices-1).Draw(t, "to"))
		}
		if !Wanted(m) {
			return
		}
		m = Mesh(m)
		finer := asset.Level{Indices: uint32(m.Indices)}
		for _, level := range m.Levels {
			if level.Indices == 0 || level.Indices >= finer.Indices || !(level.Error >= finer.Error) {
				t.Fatalf("%+v follows %+v", level, finer)
			}
			for range triangles(m, level) { // It panics at an index past the vertices.
			}
			finer = level
		}
	})
}

// BenchmarkRock makes all the levels of half a million triangles.
func BenchmarkRock(b *testing.B) {
	m := rock(500)
	for b.Loop() {
		Mesh(m)
	}
}

// Packing makes every joint that has no weight joint 0, which may then come before the real joint 0.
func TestAJointWithoutWeightIsNoChangeOfSkin(t *testing.T) {
	m := Mesh(sheet(32, asset.Layout{Wide: true}, func(u, v float32, out *asset.WideVertex) {
		out.Position, out.Weights[1] = mgl32.Vec3{u, v, 0}, math.MaxUint16
	}))
	if len(m.Levels) == 0 || m.Levels[0].Error > 1e-3 {
		t.Errorf("a flat sheet on one joint has levels %v", m.Levels)
	}
}
