package asset

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
)

// Pane is a rectangle on the screen that may be turned, in pixels.
type Pane struct {
	Origin mgl32.Vec2 // Its own top left corner.
	Axis   mgl32.Vec2 // Along its top, of unit length.
	Size   mgl32.Vec2
}

// Point returns where a point of the pane is on the screen.
func (p *Pane) Point(x, y float32) mgl32.Vec2 {
	return mgl32.Vec2{p.Origin[0] + x*p.Axis[0] - y*p.Axis[1], p.Origin[1] + x*p.Axis[1] + y*p.Axis[0]}
}

// Local is the reverse of Point.
func (p *Pane) Local(pixel mgl32.Vec2) mgl32.Vec2 {
	from := pixel.Sub(p.Origin)
	return mgl32.Vec2{from.Dot(p.Axis), from[1]*p.Axis[0] - from[0]*p.Axis[1]}
}

// Upright reports whether its sides lie along the screen's.
func (p *Pane) Upright() bool { return p.Axis[0] == 0 || p.Axis[1] == 0 }

// Area returns all that it may touch, with the soft edges of one that is turned.
func (p *Pane) Area() Area {
	a, b := p.Origin, p.Point(p.Size[0], p.Size[1])
	area := Area{min(a[0], b[0]), min(a[1], b[1]), max(a[0], b[0]), max(a[1], b[1])}
	if p.Upright() {
		return area
	}
	a, b = p.Point(p.Size[0], 0), p.Point(0, p.Size[1])
	return Area{min(area[0], a[0], b[0]) - 1, min(area[1], a[1], b[1]) - 1, max(area[2], a[0], b[0]) + 1, max(area[3], a[1], b[1]) + 1}
}

// Snap returns the nearest edge between pixels. Halves are common, and sums that should give one fall on either side
// of it, so the step is a little before them: shapes that meet then still do.
func Snap(x float32) float32 { return float32(math.Floor(float64(x) + 0.5 + 1.0/300)) }

// Area is the left, top, right and bottom of an upright rectangle.
type Area [4]float32

// Everywhere is the area that clips nothing.
var Everywhere = Area{-math.MaxFloat32, -math.MaxFloat32, math.MaxFloat32, math.MaxFloat32}

// Within returns what two areas share.
func (a Area) Within(b Area) Area {
	return Area{max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])}
}

// Moved returns it at another place.
func (a Area) Moved(by mgl32.Vec2) Area {
	return Area{a[0] + by[0], a[1] + by[1], a[2] + by[0], a[3] + by[1]}
}

// Empty is also true of one that has a NaN.
func (a Area) Empty() bool { return !(a[0] < a[2] && a[1] < a[3]) }

// Holds reports whether a point is in it.
func (a Area) Holds(p mgl32.Vec2) bool {
	return p[0] >= a[0] && p[1] >= a[1] && p[0] < a[2] && p[1] < a[3]
}

// Sprite is a rectangle, an image or a letter of a canvas, as shaders/canvas.vert reads it.
type Sprite struct {
	Pane
	Source mgl32.Vec2 // The size of its texture or its bitmap.
	Bounds Area       // Nothing is drawn outside it,
	Clip   Pane       // nor outside this, unless it is zero.
	Kind   SpriteKind
	Bitmap uint32 // A letter's offset in the atlas.

	// For an image: left, top, right and bottom.
	Region Area       // In texels.
	Border mgl32.Vec4 // What is not stretched, in texels,
	Rim    mgl32.Vec4 // and in pixels.

	Color [4]uint16 // See PackFineColor.
}

// SpriteKind is zero for a plain rectangle. shaders/canvas.glsl has the same bits.
type SpriteKind uint32

// The kinds, and what an image may be besides.
const (
	LetterSprite SpriteKind = 1 << iota
	ImageSprite
	Pixelated
	Premultiplied
	FlippedX
	FlippedY
)

// PackFineColor is PackColor at 16 bits, which tells every sRGB colour from its neighbours.
func PackFineColor(c mgl32.Vec4) [4]uint16 {
	channel := func(x float32) uint16 { return uint16(quantize(x, 0, math.MaxUint16)) }
	return [4]uint16{channel(geom.Sqrt(c[0])), channel(geom.Sqrt(c[1])), channel(geom.Sqrt(c[2])), channel(c[3])}
}
