package drawlist

import "github.com/weft/weft/internal/asset"

// Overlay is a frame's lines, text and 2D drawing.
type Overlay struct {
	LineVertices, XRayVertices, Quads, Sprites int // In the DebugDraw buffer, in this order.
	Font                                       asset.Ref
	Sheets                                     []Sheet // In the order of drawing.
}

// Sheet is neighbouring quads, or sprites, that have at most one texture among them, and so share a draw.
type Sheet struct {
	OfSprites    bool
	First, Count int
	Texture      asset.Ref
}
