package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
)

// gizmoDrag is how things stood when a handle was grabbed. Each move starts from there, so no error builds up.
type gizmoDrag struct {
	handles
	held   bool
	object Object
	handle int
	cursor mgl32.Vec2
	pose   Pose
	pivot  mgl32.Vec3
	parent mgl32.Mat3 // From the space that the pose is in to the world's.
}

func (g *Gizmo) grab(s *Scene, h handles, handle int, cursor mgl32.Vec2) gizmoDrag {
	d := gizmoDrag{handles: h, held: true, object: g.Object, handle: handle, cursor: cursor, pose: s.Pose(g.Object), pivot: g.Pivot}
	// A bone lies between an object and its parent, so the only way to the pose's space is to take the pose away.
	s.SetPose(g.Object, Pose{})
	d.parent = s.World(g.Object).Mat3()
	s.SetPose(g.Object, d.pose)
	d.pose.Rotation = d.pose.Rotation.Normalize()
	return d
}

func (d *gizmoDrag) follow(s *Scene, cursor mgl32.Vec2) {
	pose := d.pose
	switch {
	case d.mode == GizmoRotate:
		axis, _ := d.toParent(d.axes[d.handle])
		pose.Rotation = mgl32.QuatRotate(d.angle(cursor), axis.Normalize()).Mul(pose.Rotation)
	case d.mode == GizmoScale && d.handle == middleHandle:
		moved := cursor.Sub(d.cursor).Mul(d.pixel / d.length)
		pose.Scale = pose.Scale.Mul(float32(math.Exp2(float64(moved[0] - moved[1]))))
	case d.mode == GizmoScale:
		pose.Scale[d.handle] *= max(d.carried(cursor).Dot(d.axes[d.handle])/d.carried(d.cursor).Dot(d.axes[d.handle]), 0.01)
	default:
		step, determinant := d.toParent(d.carried(cursor).Sub(d.carried(d.cursor)))
		pose.Position = pose.Position.Add(step.Mul(1 / determinant))
	}
	pivotAt := func(p Pose) mgl32.Vec3 { return p.Rotation.Rotate(mgl32.Diag3(p.Scale).Mul3x1(d.pivot)) }
	pose.Position = pose.Position.Add(pivotAt(d.pose).Sub(pivotAt(pose)))
	if geom.Finite(pose.Position.Len() + pose.Rotation.Len() + pose.Scale.Len()) {
		s.SetPose(d.object, pose)
	}
}

// toParent is Cramer's rule without its division. So an axis of rotation comes out flipped under a mirrored parent, as it must.
func (d *gizmoDrag) toParent(v mgl32.Vec3) (scaled mgl32.Vec3, determinant float32) {
	x, y, z := d.parent.Cols()
	return mgl32.Vec3{v.Dot(y.Cross(z)), v.Dot(z.Cross(x)), v.Dot(x.Cross(y))}, x.Dot(y.Cross(z))
}

// onPlane returns where the cursor meets a plane through the center, relative to that. Beyond the horizon it is NaN.
func (d *gizmoDrag) onPlane(cursor mgl32.Vec2, normal mgl32.Vec3) mgl32.Vec3 {
	ray := d.camera.Ray(cursor.Sub(d.corner), d.size)
	ray.Origin = ray.Origin.Sub(d.center)
	distance := -ray.Origin.Dot(normal) / ray.Direction.Dot(normal)
	if distance < 0 && d.camera.Height == 0 {
		distance = float32(math.NaN())
	}
	return ray.At(distance)
}

// carried returns the point nearest the cursor that the handle can reach, relative to the center.
func (d *gizmoDrag) carried(cursor mgl32.Vec2) mgl32.Vec3 {
	if d.handle == middleHandle {
		return d.onPlane(cursor, d.right.Cross(d.up))
	}
	axis := d.axes[d.handle]
	facing := axis.Cross(d.toward).Cross(axis)
	return axis.Mul(d.onPlane(cursor, facing).Dot(axis))
}

// angle returns how far the cursor has turned a ring. One that is seen nearly edge on rolls like a wheel instead.
func (d *gizmoDrag) angle(cursor mgl32.Vec2) float32 {
	axis := d.axes[d.handle]
	if geom.Abs(axis.Dot(d.toward)) < 0.35 {
		along := d.project(d.center.Add(axis.Cross(d.toward).Normalize().Mul(d.length))).Sub(d.project(d.center))
		return cursor.Sub(d.cursor).Dot(along) / along.Dot(along)
	}
	from, to := d.onPlane(d.cursor, axis), d.onPlane(cursor, axis)
	return float32(math.Atan2(float64(from.Cross(to).Dot(axis)), float64(from.Dot(to))))
}
