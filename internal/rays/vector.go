package rays

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
)

// vector has 64 bits, so that a thin triangle or a far origin gives no hit by rounding alone.
// Unlike an array, a struct stays in registers.
type vector struct{ x, y, z float64 }

func widen(v *mgl32.Vec3) vector { return vector{float64(v[0]), float64(v[1]), float64(v[2])} }

func column(m *geom.Affine, i int) vector {
	return vector{float64(m[0][i]), float64(m[1][i]), float64(m[2][i])}
}

func (a vector) narrow() mgl32.Vec3 { return mgl32.Vec3{float32(a.x), float32(a.y), float32(a.z)} }

func (a vector) array() [3]float64 { return [3]float64{a.x, a.y, a.z} }

func (a vector) add(b vector) vector { return vector{a.x + b.x, a.y + b.y, a.z + b.z} }

func (a vector) sub(b vector) vector { return vector{a.x - b.x, a.y - b.y, a.z - b.z} }

func (a vector) mul(k float64) vector { return vector{a.x * k, a.y * k, a.z * k} }

func (a vector) dot(b vector) float64 { return a.x*b.x + a.y*b.y + a.z*b.z }

func (a vector) length() float64 { return math.Sqrt(a.dot(a)) }

func (a vector) cross(b vector) vector {
	return vector{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}
