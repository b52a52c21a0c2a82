// Package limits holds the bounds that several layers must agree on. The public packages export and document them.
package limits

const (
	// FramesInFlight is the most frames that the GPU may have at once.
	FramesInFlight = 3
	// TextureSize bounds each side of a texture.
	TextureSize = 16384
)
