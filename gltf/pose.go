package gltf

import (
	"cmp"
	"errors"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	schema "github.com/qmuntal/gltf"

	"github.com/weft/weft/scene"
)

// pose reads the fields themselves: the library's ScaleOrDefault takes a scale of zero for none.
func (c *converter) pose(node *schema.Node) (scene.Pose, error) {
	translation, rotation, scale := node.Translation, node.Rotation, node.Scale
	if matrix := mgl64.Mat4(node.MatrixOrDefault()); matrix != mgl64.Ident4() {
		var sheared bool
		translation = matrix.Col(3).Vec3()
		if rotation, scale, sheared = decompose(matrix.Mat3()); sheared {
			c.warnings.add("a node's matrix has shear, which glTF does not allow, and the shear is left out")
		}
	}
	pose, finite := poseOf(vec3(translation), vec3([3]float64(rotation[:3])).Vec4(float32(rotation[3])), vec3(scale))
	if !finite {
		return pose, errors.New("its transform is too large for 32-bit floats")
	}
	return pose, nil
}

func matrixOf(node *schema.Node) mgl64.Mat4 {
	if matrix := mgl64.Mat4(node.MatrixOrDefault()); matrix != mgl64.Ident4() {
		return matrix
	}
	t, s, turn := node.Translation, node.Scale, mgl64.Vec4(node.Rotation).Quat().Normalize()
	return mgl64.Translate3D(t[0], t[1], t[2]).Mul4(turn.Mat4()).Mul4(mgl64.Scale3D(s[0], s[1], s[2]))
}

// poseOf takes the rotation as x, y, z, w. One too short to have a direction is none.
func poseOf(translation mgl32.Vec3, rotation mgl32.Vec4, scale mgl32.Vec3) (pose scene.Pose, finite bool) {
	pose = scene.Pose{Position: translation, Rotation: mgl32.QuatIdent(), Scale: cmp.Or(scale, mgl32.Vec3{tiny, tiny, tiny})}
	length := rotation.Len()
	if length > tiny {
		pose.Rotation = rotation.Mul(1 / length).Quat()
	}
	return pose, allFinite([]float32{length, translation[0], translation[1], translation[2], scale[0], scale[1], scale[2]})
}

// decompose splits a matrix into a scale, which is negative in x if it mirrors, and then a rotation.
func decompose(m mgl64.Mat3) (rotation [4]float64, scale [3]float64, sheared bool) {
	// Gram-Schmidt, which leaves an axis zero if the matrix flattens it.
	var axes [3]mgl64.Vec3
	across := func(v mgl64.Vec3) mgl64.Vec3 {
		for _, axis := range axes {
			v = v.Sub(axis.Mul(v.Dot(axis)))
		}
		return v
	}
	for i := range axes {
		scale[i] = m.Col(i).Len()
		rest := across(m.Col(i))
		sheared = sheared || m.Col(i).Sub(rest).Len() > 0.01*scale[i]
		if rest.Len() > 1e-6*scale[i] {
			axes[i] = rest.Normalize()
		}
	}
	for i := range axes {
		// At least one of the world's axes is this far from the others.
		for k := 0; k < 3 && axes[i] == (mgl64.Vec3{}); k++ {
			if rest := across(mgl64.Ident3().Col(k)); rest.Len() > 0.5 {
				axes[i] = rest.Normalize()
			}
		}
	}
	if axes[0].Cross(axes[1]).Dot(axes[2]) < 0 {
		axes[0], scale[0] = axes[0].Mul(-1), -scale[0]
	}
	q := mgl64.Mat4ToQuat(mgl64.Mat3FromCols(axes[0], axes[1], axes[2]).Mat4())
	return q.V.Vec4(q.W), scale, sheared
}
