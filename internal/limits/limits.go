// Package limits holds the bounds that several layers must agree on. The public packages export and document them.
package limits

const (
	// FramesInFlight is the most frames that the GPU may have at once.
	FramesInFlight = 3
	// TextureSize bounds each side of a texture.
	TextureSize = 16384
)

// What a scene can hold. So many materials fit in the smallest storage buffer that a device may have.
const (
	Meshes    = 1 << 22
	Materials = 490_000
	Textures  = 1 << 20
	Targets   = 4096
)
