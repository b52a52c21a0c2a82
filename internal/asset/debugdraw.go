package asset

import "github.com/go-gl/mathgl/mgl32"

// LineVertex is one end of a debug line, as shaders read it.
type LineVertex struct {
	Position mgl32.Vec3
	Color    uint32
}

// Quad is a rectangle or a letter on the screen, as shaders read it.
type Quad struct {
	Min, Max mgl32.Vec2 // Pixels.
	Color    uint32
	Glyph    uint32 // A cell of the font, or font.Solid.
}
