package scene

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
)

func randomVertices(random *rand.Rand, count int) (v Vertices) {
	vector := func() mgl32.Vec4 {
		return mgl32.Vec4{random.Float32(), random.Float32(), random.Float32(), random.Float32()}
	}
	for range count {
		v.Positions, v.Normals = append(v.Positions, vector().Vec3().Mul(9)), append(v.Normals, vector().Vec3())
		v.Tangents, v.Colors = append(v.Tangents, vector()), append(v.Colors, vector())
		v.UV, v.UV2 = append(v.UV, vector().Vec2()), append(v.UV2, vector().Vec2())
	}
	return v
}

// overwrite keeps a list half of the time, and then copies it.
func overwrite[T any](random *rand.Rand, all []T, first int, list *[]T) {
	if len(all) == 0 || random.IntN(2) == 0 {
		*list = nil
		return
	}
	copy(all[first:], *list)
}

func TestUpdatesEqualPackingAnewAndLeaveHeldRevisionsAlone(t *testing.T) {
	const vertices = 2*asset.ChunkVertices + 37
	for _, kind := range []string{"narrow", "second UVs", "skinned"} {
		random := rand.New(rand.NewPCG(1, uint64(len(kind))))
		v := randomVertices(random, vertices)
		g := Geometry{Topology: Points, Positions: v.Positions, Normals: v.Normals, Tangents: v.Tangents, UV: v.UV, Colors: v.Colors, Margin: 2}
		g.UV2 = when(kind == "second UVs", v.UV2)
		if kind == "skinned" {
			g.Joints, g.Weights = make([][4]uint16, vertices), slices.Repeat([]mgl32.Vec4{{1}}, vertices)
		}
		mesh := meshFrom(t, g)
		var held *asset.Mesh
		var heldPositions []mgl32.Vec3
		for round := range 12 {
			first := when(round%3 > 0, random.IntN(vertices))
			v := randomVertices(random, vertices-first-when(round%2 > 0, random.IntN(vertices-first)))
			overwrite(random, g.Positions, first, &v.Positions)
			overwrite(random, g.Normals, first, &v.Normals)
			overwrite(random, g.Tangents, first, &v.Tangents)
			overwrite(random, g.UV, first, &v.UV)
			overwrite(random, g.UV2, first, &v.UV2)
			overwrite(random, g.Colors, first, &v.Colors)
			if err := mesh.Update(first, v); err != nil {
				t.Fatal(err)
			}
			got, want := mesh.cell.Load().Settled(), meshFrom(t, g).cell.Load()
			if !bytes.Equal(got.Bytes, want.Bytes) || got.Box != want.Box || got.Bounds.Radius < want.Bounds.Radius {
				t.Fatalf("%s, round %d: the bytes differ, or the bounds: %v and %v, not %v and %v", kind, round, got.Box, got.Bounds, want.Box, want.Bounds)
			}
			for i, position := range heldPositions {
				if *held.Position(i) != position {
					t.Fatalf("%s, round %d: vertex %d of a held revision has moved", kind, round, i)
				}
			}
			if round%4 == 0 {
				if held != nil {
					held.LetGo()
				}
				held, heldPositions = mesh.cell.Load().HoldNewest(), slices.Clone(g.Positions)
			}
		}
	}
}

func TestABadMeshUpdateIsNamedAndChangesNothing(t *testing.T) {
	const vertices = asset.ChunkVertices + 9
	good := randomVertices(rand.New(rand.NewPCG(1, 2)), vertices)
	mesh := meshFrom(t, Geometry{Topology: Points, Positions: make([]mgl32.Vec3, vertices)})
	bad := slices.Clone(good.Positions)
	bad[vertices-2][1] = float32(math.NaN())
	for range 2 { // Before its first update, and after.
		before := mesh.cell.Load().Settled()
		wantErrorAbout(t, mesh.Update(0, Vertices{Positions: bad, Colors: good.Colors}), "position 1031")
		wantErrorAbout(t, mesh.Update(1, Vertices{Positions: good.Positions}), "the mesh has 1033")
		wantErrorAbout(t, mesh.Update(-1, Vertices{UV: good.UV[:1]}), "from -1 on")
		wantErrorAbout(t, mesh.Update(math.MaxInt, Vertices{UV: good.UV[:1]}), "the mesh has 1033")
		wantErrorAbout(t, mesh.Update(0, Vertices{UV: good.UV[:1], Colors: good.Colors[:2]}), "one length")
		wantErrorAbout(t, mesh.Update(0, Vertices{Normals: good.Normals}), "without normals")
		wantErrorAbout(t, mesh.Update(0, Vertices{UV2: good.UV2}), "second UVs")
		if after := mesh.cell.Load().Settled(); !bytes.Equal(after.Bytes, before.Bytes) || after.Box != before.Box {
			t.Error("an update that failed has changed the mesh")
		}
		if err := mesh.Update(5, Vertices{Positions: good.Positions[:5]}); err != nil {
			t.Fatal(err)
		}
	}
	mesh.Release()
	if err := mesh.Update(0, Vertices{}); !errors.Is(err, ErrReleased) {
		t.Errorf("updating a released mesh gives %v", err)
	}
}

func TestMeshesThatSharedGeometryAreUpdatedApart(t *testing.T) {
	one, other := meshFrom(t, bareTriangle()), meshFrom(t, Geometry{})
	corner := func(m *Mesh) float32 { return m.cell.Load().Position(0).Z() }
	move := func(m *Mesh, z float32) error { return m.Update(0, Vertices{Positions: []mgl32.Vec3{{0, 0, z}}}) }
	if err := errors.Join(other.ReplaceWith(one), move(one, 1)); err != nil || corner(other) != 0 {
		t.Fatalf("the other's corner is at %g: %v", corner(other), err)
	}
	if err := errors.Join(other.ReplaceWith(one), move(one, 2)); err != nil || corner(other) != 1 || corner(one) != 2 {
		t.Errorf("the corners are at %g and %g, not 2 and 1: %v", corner(one), corner(other), err)
	}
}

func TestRaysAndBoundsFollowEachUpdateOfATickWithoutGarbage(t *testing.T) {
	s, ground := New(), Plane(4, 4, 40)
	mesh := meshFrom(t, ground)
	object, height := s.Add(Spec{Mesh: mesh}), float32(0)
	raise := func() {
		height++
		for i := range ground.Positions {
			ground.Positions[i][1] = height
		}
		err := mesh.Update(0, Vertices{Positions: ground.Positions})
		if hit, _ := s.Pick(Ray{mgl32.Vec3{0.3, 100, 0.2}, downward}, 0); err != nil || mgl32.Abs(hit.Distance-(100-height)) > 1e-3 {
			t.Fatalf("the ground at %g is hit %g below 100: %v", height, hit.Distance, err)
		}
	}
	for range 5 {
		raise()
	}
	if allocations := testing.AllocsPerRun(10, raise); allocations > 0 {
		t.Errorf("an update and a ray make %g allocations", allocations)
	}
	if box, _ := s.Bounds(object); box.Min.Y() != height {
		t.Errorf("the ground at %g has the bounds %v", height, box)
	}
}

func TestAnIDFindsItsObjectWhileThatLives(t *testing.T) {
	s := New()
	first, second := s.Add(Spec{}), s.Add(Spec{})
	if first.ID() == 0 || first.ID() == second.ID() || (Object{}).ID() != 0 {
		t.Errorf("two objects and none have the IDs %d, %d and %d", first.ID(), second.ID(), Object{}.ID())
	}
	s.Despawn(first)
	for id, want := range map[uint32]Object{0: {}, first.ID(): {}, second.ID(): second, 99: {}, math.MaxUint32: {}} {
		if got := s.ObjectWithID(id); got != want {
			t.Errorf("ID %d finds %v, not %v", id, got, want)
		}
	}
	if next := s.Add(Spec{}); s.ObjectWithID(next.ID()) != next {
		t.Error("a new object's ID finds another")
	}
}
