package geom

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

type dice struct{ *rand.Rand }

// check tries a property on many seeded inputs.
func check(t *testing.T, holds func(d dice) bool) {
	t.Helper()
	for seed := range uint64(2000) {
		if !holds(dice{rand.New(rand.NewPCG(seed, 1))}) {
			t.Fatalf("it fails for seed %d", seed)
		}
	}
}

func (d dice) vector(reach float32) (v mgl32.Vec3) {
	for i := range v {
		v[i] = reach * (2*d.Float32() - 1)
	}
	return v
}

func (d dice) rotation() mgl32.Quat { return mgl32.Quat{W: d.vector(1)[0], V: d.vector(1)} }

func (d dice) sphere() Sphere { return Sphere{d.vector(10), 5 * d.Float32()} }

func (d dice) on(s Sphere) mgl32.Vec3 { return s.Center.Add(d.vector(1).Normalize().Mul(s.Radius)) }

// matrix returns the same transform, made here and by mgl32.
func (d dice) matrix() (a Affine, m mgl32.Mat4) {
	p := Pose{d.vector(10), d.rotation(), d.vector(2)}
	a.Compose(&p)
	return a, mgl32.Translate3D(p.Position.Elem()).Mul4(p.Rotation.Normalize().Mat4()).Mul4(mgl32.Scale3D(p.Scale.Elem()))
}

func holds(s Sphere, point mgl32.Vec3) bool { return point.Sub(s.Center).Len() <= s.Radius+1e-4 }

func TestAffineAgreesWithFullMatrices(t *testing.T) {
	check(t, func(d dice) bool {
		a, left := d.matrix()
		b, right := d.matrix()
		b.Mul(&a, &b)
		want, s := left.Mul4(right), d.sphere()
		point := d.on(s)
		s.Transform(&s, &b)
		return b.Point(point).Sub(mgl32.TransformCoordinate(point, want)).Len() < 1e-3 && AffineOf(b.Mat4()) == b &&
			(b.Mirrors() == (want.Det() < 0) || Abs(want.Det()) < 1e-4) && holds(s, b.Point(point))
	})
}

func TestBoundsHoldTheirParts(t *testing.T) {
	check(t, func(d dice) bool {
		a, b, box := d.sphere(), d.sphere(), EmptyBox
		grew := box.Hold(&a) && !box.Hold(&a) && !box.Hold(&NoSphere)
		other := EmptyBox
		other.Hold(&b)
		box.Merge(&other)
		return grew && holds(box.Sphere(), d.on(a)) && holds(box.Sphere(), d.on(b))
	})
}

func TestAFrustumAgreesWithClipping(t *testing.T) {
	seen := map[Side]int{}
	check(t, func(d dice) bool {
		c := Camera{Eye: d.vector(15), FOV: 0.5 + 2*d.Float32(), Height: 20 * float32(d.IntN(2)), Near: 2, Far: 20 * float32(d.IntN(2))}.WithDefaults()
		clip, s, box := c.Projection(1.5).Mul4(c.View()), d.sphere(), EmptyBox
		box.Hold(&s)
		volume, p := Frustum(clip), clip.Mul4x1(d.on(s).Vec4(1))
		visible, side := max(Abs(p[0]), Abs(p[1]), p[2]) <= p[3] && p[2] >= 0, volume.Classify(&box)
		seen[side]++
		if visible {
			return volume.Touches(s) && side != Outside && !volume.Touches(NoSphere)
		}
		return side != Inside
	})
	if min(seen[Inside], seen[Across], seen[Outside]) < 50 {
		t.Errorf("boxes fell %v", seen)
	}
}

func TestDepthIsReversed(t *testing.T) {
	for _, c := range []Camera{{FOV: 1, Near: 2, Far: 10}, {Height: 1, Near: 2, Far: 10}} {
		for distance, want := range map[float32]float32{2: 1, 10: 0} {
			if got := mgl32.TransformCoordinate(mgl32.Vec3{0, 0, -distance}, c.Projection(1))[2]; Abs(got-want) > 1e-6 {
				t.Errorf("%+v: the depth at %v m is %v", c, distance, got)
			}
		}
	}
}

func TestAViewIsRigidEvenAlongUp(t *testing.T) {
	for _, axis := range []mgl32.Vec3{{0, 1, 0}, {0, 0, 1}, {1, 0, 0}, {0, -1, 0}} {
		view := LookAlong(mgl32.Vec3{1, 2, 3}, axis, axis)
		if ahead := mgl32.TransformCoordinate(axis.Add(mgl32.Vec3{1, 2, 3}), view); ahead != (mgl32.Vec3{0, 0, -1}) || view.Det() != 1 {
			t.Errorf("along %v, got %v", axis, view)
		}
	}
	if got := mgl32.TransformCoordinate(mgl32.Vec3{1, 5, 1}, Reflection(mgl32.Vec4{0, 2, 0, -4})); got != (mgl32.Vec3{1, -1, 1}) {
		t.Errorf("the reflection in y = 2 is %v", got)
	}
}

func TestSlerpGoesTheShortWayEvenly(t *testing.T) {
	check(t, func(d dice) bool {
		from := d.rotation().Normalize()
		axis := d.vector(1).Normalize()
		angle := 0.99 * math.Pi * d.Float32()
		share := d.Float32()
		to := from.Mul(mgl32.QuatRotate(angle, axis)).Scale(float32(2*d.IntN(2) - 1))
		return Abs(Slerp(from, to, share).Normalize().Dot(from.Mul(mgl32.QuatRotate(share*angle, axis)))) > 1-1e-5
	})
}
