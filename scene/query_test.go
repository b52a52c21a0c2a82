package scene

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestPickFindsTheNearestVisibleTriangle(t *testing.T) {
	s, box := New(), meshFrom(t, Cuboid(mgl32.Vec3{2, 2, 2}))
	far := s.Add(Spec{Mesh: box, Pose: At(0, 0, -20), Layers: 2})
	mirrored := s.Add(Spec{Mesh: box, Parent: s.Add(Spec{Pose: At(0, 0, -10)}), Pose: Pose{Scale: mgl32.Vec3{1, 1, -3}}})
	s.Add(Spec{Mesh: box, Pose: At(0, 0, 5)})
	s.Add(Spec{Mesh: box, Pose: At(0, 0, -3), Parent: s.Add(Spec{Hidden: true})})
	s.Add(Spec{Mesh: box, Pose: At(0, float32(math.NaN()), -3)})
	s.Add(Spec{Mesh: meshFrom(t, Geometry{Topology: Points, Positions: bareTriangle().Positions}), Pose: At(0, -1, -3)})
	released := meshFrom(t, Cuboid(mgl32.Vec3{2, 2, 2}))
	s.Add(Spec{Mesh: released, Pose: At(0, 0, -3)})
	released.Release()
	s.Draw(box, nil, At(0, 0, -3))
	ahead := Ray{Direction: mgl32.Vec3{0, 0, -2}} // Through the diagonal that two triangles share.
	for _, c := range []struct {
		ray      Ray
		layers   Layers
		object   Object
		distance float32
	}{
		{ahead, 0, mirrored, 3.5}, {ahead, 2, far, 9.5}, {ahead, 4, Object{}, 0},
		{Ray{mgl32.Vec3{0.3, 0.1, -20}, ahead.Direction}, 0, far, 0.5}, // From inside.
		{Ray{mgl32.Vec3{1.01, 0, 0}, ahead.Direction}, 0, Object{}, 0},
		{Ray{}, 0, Object{}, 0},
	} {
		hit, found := s.Pick(c.ray, c.layers)
		if found != (c.object != Object{}) || hit.Object != c.object || hit.Distance != c.distance {
			t.Errorf("%+v: got %+v", c, hit)
		} else if found {
			wantNear(t, "the normal", hit.Normal, mgl32.Vec3{0, 0, 1})
			wantNear(t, "the point", hit.Point, c.ray.At(c.distance))
		}
	}
}

func TestPickAndBoundsFollowThePresentPose(t *testing.T) {
	s := New()
	resting, moved := s.Spawn(slider(t)), s.Spawn(slider(t))
	s.Play(moved, "go", Playback{Time: 0.5})
	s.SetMorphWeights(moved, "slide", 1)
	for root, want := range map[Object]Box{resting: {mgl32.Vec3{-2, 0, 0}, mgl32.Vec3{2, 2, 0}}, moved: {mgl32.Vec3{3, 0, 0}, mgl32.Vec3{7, 5, 0}}} {
		if got, found := s.Bounds(root); got != want || !found {
			t.Errorf("got %v, want %v", got, want)
		}
		apex := mgl32.Vec3{want.Center()[0], want.Max[1] - 0.1, 1}
		if hit, _ := s.Pick(Ray{apex, mgl32.Vec3{0, 0, -1}}, 0); hit.Object != s.Node(root, "slide") {
			t.Errorf("at %v, got %+v", apex, hit)
		}
	}
	s.SetVisible(moved, false)
	if box, found := s.Bounds(moved); found || box != (Box{}) {
		t.Errorf("a hidden model has bounds %v", box)
	}
}

func TestShapesAreClosedAndFaceOutwards(t *testing.T) {
	for name, c := range map[string]struct {
		Geometry
		volume float64
	}{
		"cuboid":   {Cuboid(mgl32.Vec3{1, 2, 3}), 6},
		"plane":    {Plane(2, 3, 4), 0},
		"sphere":   {Sphere(2, 64), 4 * math.Pi * 8 / 3},
		"cylinder": {Cylinder(1, 1, 3, 64), 3 * math.Pi},
		"cone":     {Cylinder(1, 0, 3, 64), math.Pi},
		"funnel":   {Cylinder(0, 1, 3, 64), math.Pi},
		"torus":    {Torus(3, 1, 64), 6 * math.Pi * math.Pi},
	} {
		meshFrom(t, c.Geometry)
		var volume float64
		for i := 0; i < len(c.Indices); i += 3 {
			a, b, d := c.Positions[c.Indices[i]], c.Positions[c.Indices[i+1]], c.Positions[c.Indices[i+2]]
			face := b.Sub(a).Cross(d.Sub(a))
			volume += float64(a.Dot(face)) / 6
			for _, index := range c.Indices[i : i+3] {
				if normal := c.Normals[index]; !mgl32.FloatEqualThreshold(normal.Len(), 1, 1e-5) || face.Len() > 1e-6 && normal.Dot(face.Normalize()) < 0.98 {
					t.Fatalf("%s: triangle %d faces %v, but has normal %v", name, i/3, face.Normalize(), normal)
				}
			}
		}
		// By the divergence theorem, only a closed surface that is wound outwards gives its volume.
		if math.Abs(volume-c.volume) > 0.01*c.volume {
			t.Errorf("%s: the volume is %v, want %v", name, volume, c.volume)
		}
	}
	for _, g := range []Geometry{Plane(1, 1, -1), Sphere(1, 0), Cylinder(1, 1, 0, 0), Cylinder(0, 0, 0, 8), Torus(1, 0, -5), Cuboid(mgl32.Vec3{})} {
		meshFrom(t, g)
	}
}
