package drawlist

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
)

// FrameEffects describes the Effects buffer, which has the highlights, the screen passes' parameters, and then the puffs.
type FrameEffects struct {
	Highlights    int
	Glows         bool
	WidestOutline int
	ScreenPasses  []ScreenPass
	Clouds        []Cloud // Empty ones too, so that their pipeline can be built.
}

// ScreenPass is a user's full-screen pass.
type ScreenPass struct {
	Material   uint32
	Parameters uint32 // Where they begin, in vectors.
}

// Cloud is all the particles of one effect.
type Cloud struct {
	Material      uint32
	Layers        uint16
	Offset, Puffs int
	Fullest       int // The most particles in one of those.
}

// Puff is a state.Puff as shaders/particle.vert reads it.
type Puff struct {
	Origin      mgl32.Vec3
	Age         float32
	Stride      mgl32.Vec3
	Interval    float32
	Rotation    mgl32.Vec4
	Seed, Count uint32
}

// PuffBytes is the size of a Puff.
const PuffBytes = int(unsafe.Sizeof(Puff{}))
