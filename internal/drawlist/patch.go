package drawlist

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/state"
)

// Patch moves what has changed in one word of objects from a slot's Objects buffer to the GPU's: its matrices, the
// poses that those are made of, or the rest. Only shaders/patch.comp reads it.
type Patch struct {
	From, To uint32 // In rows. To is where the word begins. From may have the bits below.
	Mask     uint64
}

// RowSize is the size of a row: four 32-bit values.
const RowSize = 16

// The bits of Patch.From that say what the source holds. With none, it is the whole word as the GPU keeps it.
//
//	31      30      29         28         27..0
//	packed  scales  rotations  positions  row
const (
	// Packed is only the objects of the mask.
	Packed = 1 << 31
	// HasColumn, shifted left by one of state's columns, is that column of a WordPoses. Several follow each other.
	// The GPU keeps them, and composes the matrices of the mask.
	HasColumn = 1 << 28
)

// WordPoses is the Poses buffer's unit.
type WordPoses struct {
	Positions [state.WordObjects]mgl32.Vec3
	Rotations [state.WordObjects]mgl32.Quat
	Scales    [state.WordObjects]mgl32.Vec3
}
