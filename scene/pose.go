package scene

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
)

// Pose places an object relative to its parent: a scale, then a rotation, then a translation.
// The zero value is the identity.
type Pose struct {
	Position mgl32.Vec3
	Rotation mgl32.Quat // Default: none. Need not have unit length.
	Scale    mgl32.Vec3 // Default: 1, 1, 1, though not in SetScale; to shrink to nothing, see Exactly. A negative factor mirrors.
}

// At returns the pose that only moves to a place.
func At(x, y, z float32) Pose { return Pose{Position: mgl32.Vec3{x, y, z}} }

func (p Pose) resolve() geom.Pose {
	return geom.Pose{Position: p.Position, Rotation: cmp.Or(p.Rotation, mgl32.QuatIdent()), Scale: cmp.Or(p.Scale, mgl32.Vec3{1, 1, 1})}
}
