package state

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/text"
)

// Canvas is what a tick has drawn in 2D.
type Canvas struct {
	Drawings []Drawing
	Letters  []text.Glyph // In pixels, on their drawings' panes.
	Anchors  []Anchor
}

// Drawing is one rectangle, image or text. With an anchor, its sprite is measured from where a view shows that.
type Drawing struct {
	asset.Sprite
	Fixed   asset.Area // A clip that doesn't move with the anchor.
	Texture asset.Ref
	Anchor  int // Counted from 1. 0 is none.
	Quads   int // How many of those were drawn before it.

	// For a text.
	First, End int     // Of its letters.
	Em         float32 // In pixels.
}

// Anchor is a place in the world.
type Anchor struct {
	Object Link // If there is one, Point is measured from it.
	Point  mgl32.Vec3
	Back   mgl32.Vec3 // The way to where Point was a tick ago.
	Layers uint16     // Of the views that show it.
}

func (c *Canvas) beginTick() {
	c.Drawings, c.Letters, c.Anchors = c.Drawings[:0], c.Letters[:0], c.Anchors[:0]
}

func (c *Canvas) copyFrom(master *Canvas) {
	c.Drawings = append(c.Drawings[:0], master.Drawings...)
	c.Letters = append(c.Letters[:0], master.Letters...)
	c.Anchors = append(c.Anchors[:0], master.Anchors...)
}
