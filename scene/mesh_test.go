package scene

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/geom"
)

func bareTriangle() Geometry {
	return Geometry{Positions: []mgl32.Vec3{{-2, 0, 0}, {2, 0, 0}, {0, 2, 0}}}
}

func meshFrom(t *testing.T, g Geometry) *Mesh {
	t.Helper()
	mesh, err := NewMesh(g)
	if err != nil {
		t.Fatal(err)
	}
	return mesh
}

func wantErrorAbout(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want an error with %q", err, cause)
	}
}

func TestMeshOfPositionsAlone(t *testing.T) {
	g := bareTriangle()
	packed := meshFrom(t, g).cell.Load()
	g.Positions[1] = mgl32.Vec3{}
	if got, want := *packed.Vertex(1), (asset.Vertex{Position: mgl32.Vec3{2, 0, 0}, Color: asset.White}); got != want {
		t.Errorf("got vertex %+v, want %+v", got, want)
	}
	if packed.Layout != (asset.Layout{Flat: true}) || !slices.Equal(packed.IndexList(), []uint32{0, 1, 2}) {
		t.Errorf("got layout %+v and indices %v", packed.Layout, packed.IndexList())
	}
}

func TestMeshBoundsIncludeTheMargin(t *testing.T) {
	g := bareTriangle()
	g.Margin = 10
	if got, want := meshFrom(t, g).cell.Load().Bounds, (geom.Sphere{Center: mgl32.Vec3{0, 1, 0}, Radius: geom.Sqrt(5) + 10}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	if empty := meshFrom(t, Geometry{}).cell.Load(); empty.Bounds.Valid() || empty.Indices != 0 {
		t.Errorf("an empty mesh has bounds %v and %d indices", empty.Bounds, empty.Indices)
	}
}

func TestMeshWithJoints(t *testing.T) {
	g := bareTriangle()
	g.UV = []mgl32.Vec2{{1, 2}, {}, {}}
	g.Joints, g.Weights = [][4]uint16{{0, 2, 60000}, {2}, {2}}, []mgl32.Vec4{{3, 1}, {1}, {1}}
	packed := meshFrom(t, g).cell.Load()
	if v := packed.WideVertices()[0]; v.Joints != [4]uint16{0, 2} || v.Weights != [4]uint16{49151, 16384} || v.UV2 != v.UV {
		t.Errorf("got vertex %+v", v)
	}
	if b := packed.JointBounds; len(b) != 3 || b[0] != (geom.Sphere{Center: g.Positions[0]}) || b[1].Valid() || b[2].Radius != geom.Sqrt(5) {
		t.Errorf("got joint bounds %v", b)
	}
}

func TestMeshVerticesFindTheirMorphDeltas(t *testing.T) {
	g := bareTriangle()
	g.Targets = []MorphTarget{{Positions: []mgl32.Vec3{{1}, {2}, {-3}}}, {Normals: make([]mgl32.Vec3, 3)}, {Positions: []mgl32.Vec3{{4}, {5}, {6}}}}
	packed := meshFrom(t, g).cell.Load()
	for i, v := range packed.WideVertices() {
		// As a shader does: back from the vertex's own place in the buffer.
		first := (packed.VertexAt+i*asset.WideSize)/asset.DeltaSize - int(v.DeltasBack)
		for k, delta := range asset.Cast[asset.Delta](packed.Bytes)[first:][:v.Deltas] {
			if want := optional(g.Targets[k].Positions, i); delta.Position != want || v.Deltas != 3 {
				t.Errorf("vertex %d, target %d of %d: got %v, want %v", i, k, v.Deltas, delta.Position, want)
			}
		}
	}
	if !slices.Equal(packed.TargetReach, []float32{3, 0, 6}) {
		t.Errorf("got reach %v", packed.TargetReach)
	}
}

func TestMeshRefusesBadGeometry(t *testing.T) {
	for cause, damage := range map[string]func(*Geometry){
		"unknown topology":          func(g *Geometry) { g.Topology = 3 },
		"3 positions but 1 normals": func(g *Geometry) { g.Normals = make([]mgl32.Vec3, 1) },
		"4 second UVs":              func(g *Geometry) { g.UV2 = make([]mgl32.Vec2, 4) },
		"2 morph target positions":  func(g *Geometry) { g.Targets = []MorphTarget{{Positions: make([]mgl32.Vec3, 2)}} },
		"3 joints but 0 weights":    func(g *Geometry) { g.Joints = make([][4]uint16, 3) },
		"not a multiple of 2":       func(g *Geometry) { g.Topology = Lines },
		"index 2 is 3":              func(g *Geometry) { g.Indices = []uint32{0, 1, 3} },
		"position 1 is [+Inf":       func(g *Geometry) { g.Positions[1][0] = float32(math.Inf(1)) },
		"margin":                    func(g *Geometry) { g.Margin = float32(math.NaN()) },
		"split it":                  func(g *Geometry) { g.Positions, g.Targets = make([]mgl32.Vec3, 9000), make([]MorphTarget, 9000) },
	} {
		g := bareTriangle()
		mesh := meshFrom(t, g)
		damage(&g)
		_, err := NewMesh(g)
		wantErrorAbout(t, err, cause)
		wantErrorAbout(t, mesh.Replace(g), cause)
		if vertices, _ := mesh.Count(); vertices != 3 {
			t.Errorf("%s: a failed Replace changed the mesh", cause)
		}
	}
}

func TestMeshReplaceAndRelease(t *testing.T) {
	mesh := meshFrom(t, bareTriangle())
	err := mesh.Replace(Geometry{Topology: Points, Positions: make([]mgl32.Vec3, 2), Indices: []uint32{1}})
	if vertices, indices := mesh.Count(); err != nil || vertices != 2 || indices != 1 {
		t.Errorf("got %d vertices and %d indices (%v)", vertices, indices, err)
	}
	mesh.Release()
	mesh.Release()
	err = mesh.Replace(bareTriangle())
	if vertices, _ := mesh.Count(); !errors.Is(err, ErrReleased) || vertices != 0 {
		t.Errorf("after Release, got %d vertices and %v", vertices, err)
	}
}

func TestAZeroNormalOfALevelIsTakenFromItsTriangles(t *testing.T) {
	up := mgl32.Vec3{0, 1, 0}
	g, coarse := Plane(1, 1, 2), Plane(1, 1, 1)
	g.Normals[0], coarse.Normals[0] = mgl32.Vec3{}, mgl32.Vec3{}
	g.Levels = []Level{{Geometry: coarse}}
	packed := meshFrom(t, g).cell.Load()
	for i := range packed.Vertices {
		if got := asset.UnpackNormal(packed.Vertex(i).Normal); got != up {
			t.Errorf("vertex %d has normal %v", i, got)
		}
	}
}
