package kernel

import (
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
)

// Poses is a block of poses, column by column.
type Poses struct {
	Position *[Block]mgl32.Vec3
	Rotation *[Block]mgl32.Quat
	Scale    *[Block]mgl32.Vec3
}

// Composed sums up what Compose wrote.
type Composed struct {
	Mirrored uint64
	Valid    uint64   // The sphere is finite.
	Box      geom.Box // Around the valid spheres.
	_        float32  // The vector form stores the box as two overlapping vectors.
}

// Compose turns the first n poses, rounded up to a multiple of 8, into matrices and world bounds.
// Object i's own bounds are bounds[meshes[i]], and every such index must be in range.
func Compose(out *Composed, matrices *[Block]geom.Affine, spheres *[Block]geom.Sphere, poses Poses, meshes *[Block]uint32, bounds []geom.Sphere, n int) {
	n = (n + 7) &^ 7
	switch {
	case wide && n == Block:
		composeWide(out, matrices, spheres, poses.Position, poses.Rotation, poses.Scale, meshes, &bounds[0], false)
		out.Mirrored, out.Valid = inOrder(out.Mirrored), inOrder(out.Valid)
	case vector && n > 0:
		composeVector(out, matrices, spheres, poses.Position, poses.Rotation, poses.Scale, meshes, &bounds[0], n, nil)
	default:
		composePlain(out, matrices, spheres, poses, meshes, bounds, n)
	}
}

// ComposeStreamed is Compose of a whole block, and then Stream. It may write to scratch.
func ComposeStreamed(out *Composed, matrices, scratch *[Block]geom.Affine, spheres *[Block]geom.Sphere, poses Poses, meshes *[Block]uint32, bounds []geom.Sphere) {
	switch aligned := startsLine(matrices); {
	case wide && aligned:
		composeWide(out, matrices, spheres, poses.Position, poses.Rotation, poses.Scale, meshes, &bounds[0], true)
		out.Mirrored, out.Valid = inOrder(out.Mirrored), inOrder(out.Valid)
	case vector && aligned:
		composeVector(out, scratch, spheres, poses.Position, poses.Rotation, poses.Scale, meshes, &bounds[0], Block, matrices)
	default:
		Compose(out, scratch, spheres, poses, meshes, bounds, Block)
		Stream(matrices[:], scratch[:])
	}
}

// MatricesStreamed is ComposeStreamed without the bounds. It reports whether every rotation is one: not zero, and finite.
func MatricesStreamed(matrices, scratch *[Block]geom.Affine, poses Poses) (sound bool) {
	if vector && startsLine(matrices) {
		return matricesVector(scratch, poses.Position, poses.Rotation, poses.Scale, Block, matrices)
	}
	Matrices(scratch, poses, Block)
	Stream(matrices[:], scratch[:])
	for i := range scratch {
		if !geom.Finite(scratch[i][0][0]) {
			return false
		}
	}
	return true
}

func startsLine(matrices *[Block]geom.Affine) bool {
	return uintptr(unsafe.Pointer(matrices))%line == 0
}

// inOrder undoes the wide form's order of objects: it transposes each 16 bits as a square.
func inOrder(mask uint64) uint64 {
	swapped := (mask ^ mask>>3) & 0x0A0A_0A0A_0A0A_0A0A
	mask ^= swapped | swapped<<3
	swapped = (mask ^ mask>>6) & 0x00CC_00CC_00CC_00CC
	return mask ^ (swapped | swapped<<6)
}

func composePlain(out *Composed, matrices *[Block]geom.Affine, spheres *[Block]geom.Sphere, poses Poses, meshes *[Block]uint32, bounds []geom.Sphere, n int) {
	*out = Composed{Box: geom.EmptyBox}
	for i := range n {
		scale, own := poses.Scale[i], bounds[meshes[i]]
		matrix := &matrices[i]
		matrix.Compose(&geom.Pose{Position: poses.Position[i], Rotation: poses.Rotation[i], Scale: scale})
		stretch := geom.Max(geom.Max(geom.Abs(scale[0]), geom.Abs(scale[1])), geom.Abs(scale[2]))
		spheres[i] = geom.Sphere{Center: matrix.Point(own.Center), Radius: own.Radius * stretch}
		signs := math.Float32bits(scale[0]) ^ math.Float32bits(scale[1]) ^ math.Float32bits(scale[2])
		out.add(i, &spheres[i], signs>>31 != 0)
	}
}

func (c *Composed) add(i int, sphere *geom.Sphere, mirrored bool) {
	if mirrored {
		c.Mirrored |= 1 << i
	}
	if sphere.Valid() {
		c.Valid |= 1 << i
		c.Box.Hold(sphere)
	}
}

// Matrices is Compose without the bounds.
func Matrices(matrices *[Block]geom.Affine, poses Poses, n int) {
	if vector && n > 1 {
		matricesVector(matrices, poses.Position, poses.Rotation, poses.Scale, (n+7)&^7, nil)
		return
	}
	matricesPlain(matrices, poses, n)
}

func matricesPlain(matrices *[Block]geom.Affine, poses Poses, n int) {
	for i := range n {
		matrices[i].Compose(&geom.Pose{Position: poses.Position[i], Rotation: poses.Rotation[i], Scale: poses.Scale[i]})
	}
}

// Bound is Compose for matrices that are made already, and may have shear. The spheres in keep keep their radii.
func Bound(out *Composed, matrices *[Block]geom.Affine, spheres *[Block]geom.Sphere, meshes *[Block]uint32, bounds []geom.Sphere, keep uint64, n int) {
	n = (n + 7) &^ 7
	if vector && n > 0 {
		boundVector(out, matrices, spheres, meshes, &bounds[0], keep, n)
		return
	}
	boundPlain(out, matrices, spheres, meshes, bounds, keep, n)
}

func boundPlain(out *Composed, matrices *[Block]geom.Affine, spheres *[Block]geom.Sphere, meshes *[Block]uint32, bounds []geom.Sphere, keep uint64, n int) {
	*out = Composed{Box: geom.EmptyBox}
	for i := range n {
		radius := spheres[i].Radius
		spheres[i].Transform(&bounds[meshes[i]], &matrices[i])
		if keep>>i&1 != 0 {
			spheres[i].Radius = radius
		}
		out.add(i, &spheres[i], matrices[i].Mirrors())
	}
}
