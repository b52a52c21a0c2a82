package drawlist

import "github.com/weft/weft/internal/asset"

// Overlay is a frame's lines and text.
type Overlay struct {
	LineVertices, XRayVertices, Quads int // In the DebugDraw buffer.
	Font                              asset.Ref
}
