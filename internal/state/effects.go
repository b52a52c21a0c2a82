package state

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
)

// Effects are the globals that most scenes leave empty.
type Effects struct {
	Highlights   []Highlight // By rising ID.
	Clouds       []Cloud
	Puffs        []Puff // Those of each cloud in turn.
	ScreenPasses []ScreenPass
}

// Highlight is an object's glow and outline, as shaders/highlight.glsl reads it.
type Highlight struct {
	Glow    mgl32.Vec3
	ID      ID
	Outline mgl32.Vec3
	Width   float32 // In whole pixels.
}

// Cloud is all the particles of one effect.
type Cloud struct {
	Material asset.Ref
	Layers   uint16
	Puffs    int
}

// PuffSize is the most particles in a puff.
const PuffSize = 64

// Puff is some particles that were born at even steps of time and place. All else follows from their seeds and ages,
// so no work is done for any one of them but on the GPU.
type Puff struct {
	Birth          float64 // Of the first.
	Origin, Stride mgl32.Vec3
	Interval       float32
	Rotation       mgl32.Quat
	Seed, Count    uint32
}

// ScreenPass is a scene.ScreenPass. Its material has the shader and the maps.
type ScreenPass struct {
	Material   asset.Ref
	Parameters [4]mgl32.Vec4
}

func (e *Effects) copyFrom(master *Effects) {
	e.Highlights = append(e.Highlights[:0], master.Highlights...)
	e.Clouds = append(e.Clouds[:0], master.Clouds...)
	e.Puffs = append(e.Puffs[:0], master.Puffs...)
	e.ScreenPasses = append(e.ScreenPasses[:0], master.ScreenPasses...)
}
