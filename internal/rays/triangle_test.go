package rays

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

// The oracle is a lattice of points on the triangle, and of places along the path.
func TestAContactIsOnTheTriangleAndNothingComesBefore(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	point := func(size float32) mgl32.Vec3 {
		return mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}.Mul(size)
	}
	const cuts, tolerance = 16, 1e-4
	kinds := map[string]int{}
	for range 500 {
		corners := [3]mgl32.Vec3{point(2), point(2), point(2)}
		origin, radius := point(4), 0.05+0.6*random.Float32()
		direction := point(2).Sub(origin)
		path := NewPath(origin, direction, radius)
		contact, met := path.Meets(&corners)
		free, clearance := float32(3), radius
		if met {
			free, clearance = contact.Distance, contact.Gap
			center := origin.Add(direction.Mul(contact.Distance))
			weights := mgl32.Mat3FromCols(corners[1].Sub(corners[0]), corners[2].Sub(corners[0]), corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0])).Normalize()).
				Inv().Mul3x1(contact.Point.Sub(corners[0]))
			inside := min(weights[0], weights[1], 1-weights[0]-weights[1])
			kinds[map[bool]string{true: "face", false: "edge"}[inside > tolerance]+map[bool]string{true: ", at once"}[free == 0]]++
			if inside < -tolerance || mgl32.Abs(weights[2]) > tolerance || free > 0 && clearance != radius || clearance > radius ||
				!(contact.Point.Add(contact.Normal.Mul(clearance)).Sub(center).Len() < tolerance) {
				t.Fatalf("%+v meets %v at %+v", path, corners, contact)
			}
		}
		for step := range 4*cuts + 1 {
			center := origin.Add(direction.Mul(free * float32(step) / (4 * cuts)))
			for u := range cuts + 1 {
				for v := range cuts + 1 - u {
					on := corners[0].Mul(float32(u)).Add(corners[1].Mul(float32(v))).Add(corners[2].Mul(float32(cuts - u - v))).Mul(1.0 / cuts)
					if on.Sub(center).Len() < clearance-tolerance {
						t.Fatalf("%+v passes through %v of %v, before %+v", path, on, corners, contact)
					}
				}
			}
		}
	}
	if len(kinds) != 4 {
		t.Errorf("the contacts were only %v", kinds)
	}
}

func TestRaysMissWhatHasNoAreaOrIsSeenEdgeOn(t *testing.T) {
	flat := [3]mgl32.Vec3{{-1, 0, -1}, {1, 0, -1}, {0, 0, 1}}
	for name, c := range map[string]struct {
		path    Path
		corners [3]mgl32.Vec3
	}{
		"edge on":    {NewPath(mgl32.Vec3{-5, 0, 0}, mgl32.Vec3{1, 0, 0}, 0), flat},
		"behind":     {NewPath(mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 1, 0}, 0), flat},
		"alongside":  {NewPath(mgl32.Vec3{-5, 1, 0}, mgl32.Vec3{1, 0, 0}, 0.5), flat},
		"a line":     {NewPath(mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, -1, 0}, 0), [3]mgl32.Vec3{{-1, 0, 0}, {0, 0, 0}, {1, 0, 0}}},
		"not finite": {NewPath(mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, -1, 0}, 1), [3]mgl32.Vec3{flat[0], flat[1], {0, 0, float32(math.Inf(1))}}},
	} {
		if contact, met := c.path.Meets(&c.corners); met {
			t.Errorf("%s: got %+v", name, contact)
		}
	}
}
