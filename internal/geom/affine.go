// Package geom holds the small value types that the scene, extraction and the GPU share.
package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Pose is a scale, then a rotation, then a translation.
type Pose struct {
	Position mgl32.Vec3
	Rotation mgl32.Quat
	Scale    mgl32.Vec3
}

// Affine is the top three rows of a 4x4 matrix. Shaders read it in this layout.
type Affine [3][4]float32

// Identity changes nothing.
var Identity = Affine{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}

// dot is a sum of three products. Here and below, a conversion forbids a fused multiplication, which would round
// otherwise than package kernel's vector forms do.
func dot(ax, ay, az, bx, by, bz float32) float32 {
	return float32(ax*bx) + float32(ay*by) + float32(az*bz)
}

// Compose sets a to the pose's matrix. The rotation need not have unit length.
func (a *Affine) Compose(p *Pose) {
	w := p.Rotation.W
	x := p.Rotation.V[0]
	y := p.Rotation.V[1]
	z := p.Rotation.V[2]
	k := 2 / (dot(w, x, y, w, x, y) + float32(z*z))
	kx, ky, kz := k*x, k*y, k*z
	xx, yy, zz := float32(kx*x), float32(ky*y), float32(kz*z)
	xy, xz, yz := float32(kx*y), float32(kx*z), float32(ky*z)
	wx, wy, wz := float32(kx*w), float32(ky*w), float32(kz*w)
	sx, sy, sz := p.Scale[0], p.Scale[1], p.Scale[2]
	a[0][0] = (1 - yy - zz) * sx
	a[0][1] = (xy - wz) * sy
	a[0][2] = (xz + wy) * sz
	a[0][3] = p.Position[0]
	a[1][0] = (xy + wz) * sx
	a[1][1] = (1 - xx - zz) * sy
	a[1][2] = (yz - wx) * sz
	a[1][3] = p.Position[1]
	a[2][0] = (xz - wy) * sx
	a[2][1] = (yz + wx) * sy
	a[2][2] = (1 - xx - yy) * sz
	a[2][3] = p.Position[2]
}

// Mul sets a to left × right. It may be either of them.
func (a *Affine) Mul(left, right *Affine) {
	r := *right
	for i := range a {
		x := left[i][0]
		y := left[i][1]
		z := left[i][2]
		w := left[i][3]
		a[i][0] = dot(x, y, z, r[0][0], r[1][0], r[2][0])
		a[i][1] = dot(x, y, z, r[0][1], r[1][1], r[2][1])
		a[i][2] = dot(x, y, z, r[0][2], r[1][2], r[2][2])
		a[i][3] = dot(x, y, z, r[0][3], r[1][3], r[2][3]) + w
	}
}

// Point transforms a position.
func (a *Affine) Point(p mgl32.Vec3) mgl32.Vec3 {
	x, y, z := p[0], p[1], p[2]
	return mgl32.Vec3{
		dot(a[0][0], a[0][1], a[0][2], x, y, z) + a[0][3],
		dot(a[1][0], a[1][1], a[1][2], x, y, z) + a[1][3],
		dot(a[2][0], a[2][1], a[2][2], x, y, z) + a[2][3],
	}
}

// Column returns the image of an axis, or for 3 the translation.
func (a *Affine) Column(i int) mgl32.Vec3 { return mgl32.Vec3{a[0][i], a[1][i], a[2][i]} }

// Mirrors reports whether a turns geometry inside out.
func (a *Affine) Mirrors() bool {
	minor := func(i, j int) float32 { return float32(a[1][i]*a[2][j]) - float32(a[1][j]*a[2][i]) }
	return dot(a[0][0], a[0][1], a[0][2], minor(1, 2), minor(2, 0), minor(0, 1)) < 0
}

// Stretch bounds the factor by which a lengthens any vector. It is exact without shear, and with
// shear it is Gershgorin's bound on the largest eigenvalue of AᵀA.
func (a *Affine) Stretch() float32 {
	columns := func(i, j int) float32 { return dot(a[0][i], a[1][i], a[2][i], a[0][j], a[1][j], a[2][j]) }
	xy, xz, yz := Abs(columns(0, 1)), Abs(columns(0, 2)), Abs(columns(1, 2))
	return Sqrt(Max(Max(columns(0, 0)+xy+xz, columns(1, 1)+xy+yz), columns(2, 2)+xz+yz))
}

// Mat4 returns a as a full matrix.
func (a *Affine) Mat4() mgl32.Mat4 {
	return mgl32.Mat4FromRows(a[0], a[1], a[2], mgl32.Vec4{0, 0, 0, 1})
}

// AffineOf drops the bottom row of m.
func AffineOf(m mgl32.Mat4) Affine { return Affine{m.Row(0), m.Row(1), m.Row(2)} }

// Sqrt is math.Sqrt for float32.
func Sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// Abs is math.Abs for float32.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// Max returns b only if it is greater. Unlike the built-in it ignores a NaN in b, and is cheaper.
func Max(a, b float32) float32 {
	if b > a {
		return b
	}
	return a
}

// Min returns b only if it is less. See Max.
func Min(a, b float32) float32 {
	if b < a {
		return b
	}
	return a
}

// Finite reports whether x is neither infinite nor NaN.
func Finite(x float32) bool { return x*0 == 0 }

// Lerp mixes two vectors.
func Lerp(a, b mgl32.Vec3, t float32) mgl32.Vec3 {
	return mgl32.Vec3{a[0] + float32((b[0]-a[0])*t), a[1] + float32((b[1]-a[1])*t), a[2] + float32((b[2]-a[2])*t)}
}

// LerpQuat mixes two rotations the short way round. The result is not normalised.
func LerpQuat(a, b mgl32.Quat, t float32) mgl32.Quat {
	s := 1 - t
	if a.Dot(b) < 0 {
		t = -t
	}
	return weigh(a, b, s, t)
}

// Slerp mixes two unit rotations the short way round, at constant angular speed.
func Slerp(a, b mgl32.Quat, t float32) mgl32.Quat {
	dot := a.Dot(b)
	if Abs(dot) > 0.99 { // Under 16 degrees apart, the chord strays from the arc by less than 0.01 degrees.
		return LerpQuat(a, b, t)
	}
	angle := math.Acos(float64(Abs(dot)))
	sine := math.Sin(angle)
	wa, wb := float32(math.Sin(float64(1-t)*angle)/sine), float32(math.Sin(float64(t)*angle)/sine)
	if dot < 0 {
		wb = -wb
	}
	return weigh(a, b, wa, wb)
}

func weigh(a, b mgl32.Quat, wa, wb float32) mgl32.Quat {
	return mgl32.Quat{W: a.W*wa + b.W*wb, V: mgl32.Vec3{a.V[0]*wa + b.V[0]*wb, a.V[1]*wa + b.V[1]*wb, a.V[2]*wa + b.V[2]*wb}}
}
