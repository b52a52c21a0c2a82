package scene

import (
	"cmp"
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/state"
)

// Canvas draws in 2D for one tick, over all views and all that was drawn before. It measures in units, from the top
// left. Colours are linear RGBA, white by default, and are neither exposed nor tone-mapped. Upright edges fall between
// pixels, so they are sharp, and shapes that meet leave no gap.
//
// It is a value: Moved, Clipped and the like return another, and leave it as it is. Get one from [Scene.Canvas].
// It belongs to its scene's goroutine, and may be kept from tick to tick.
type Canvas struct {
	scene   *Scene
	axes    asset.Pane // Its origin, and the way of its X, in pixels from the anchor or the screen's corner.
	scale   float32    // Pixels to a unit.
	opacity float32

	fixed, clip asset.Area // The first doesn't move with the anchor.
	turnedClip  asset.Pane

	anchor   Anchor
	anchored bool
}

// Canvas returns the whole screen, at scale pixels to a unit. At 0 it draws nothing, as after Scaled.
func (s *Scene) Canvas(scale float32) Canvas {
	c := Canvas{scene: s, axes: asset.Pane{Axis: mgl32.Vec2{1, 0}}, scale: 1, opacity: 1, fixed: asset.Everywhere, clip: asset.Everywhere}
	return c.scaled("Canvas", scale)
}

// Moved returns the canvas with its origin at a point.
func (c Canvas) Moved(x, y float32) Canvas {
	if c.finite("Canvas.Moved", x+y) {
		c.axes.Origin = c.pixel(x, y)
	}
	return c
}

// Rotated returns the canvas turned clockwise about its origin, in radians.
func (c Canvas) Rotated(angle float32) Canvas {
	if !c.finite("Canvas.Rotated", angle) {
		return c
	}
	sin, cos := math.Sincos(float64(angle) + math.Atan2(float64(c.axes.Axis[1]), float64(c.axes.Axis[0])))
	const quarterTurn = 1e-5 // Nearer to one than this, it is one, and stays sharp.
	if math.Abs(sin*cos) < quarterTurn {
		sin, cos = math.Round(sin), math.Round(cos)
	}
	c.axes.Axis = mgl32.Vec2{float32(cos), float32(sin)}
	return c
}

// Scaled returns the canvas with units that are longer by a factor. At 0 it draws nothing.
func (c Canvas) Scaled(factor float32) Canvas { return c.scaled("Canvas.Scaled", factor) }

func (c Canvas) scaled(method string, factor float32) Canvas {
	if c.finite(method, c.scale*factor) {
		c.scale *= max(factor, 0) // An easing curve may dip below.
	}
	return c
}

// Faded returns the canvas with the alpha of each thing that it draws multiplied by an opacity, from 0 to 1.
func (c Canvas) Faded(opacity float32) Canvas {
	if c.finite("Canvas.Faded", opacity) {
		c.opacity *= mgl32.Clamp(opacity, 0, 1)
	}
	return c
}

// Clipped returns the canvas that draws only in a rectangle, and only where it did before. The rectangle stays where it
// is when the canvas is moved or turned later. Of clips that are turned by different angles, all but the last count as
// the upright rectangles round them.
func (c Canvas) Clipped(r Rect) Canvas {
	if !c.finite("Canvas.Clipped", r.sum()) {
		return c
	}
	pane := c.pane(r)
	if !pane.Upright() && pane.Axis == c.turnedClip.Axis {
		corner := pane.Local(c.turnedClip.Origin)
		shared := asset.Area{2: pane.Size[0], 3: pane.Size[1]}.Within(asset.Area{2: c.turnedClip.Size[0], 3: c.turnedClip.Size[1]}.Moved(corner))
		pane.Origin, pane.Size = pane.Point(shared[0], shared[1]), mgl32.Vec2{shared[2] - shared[0], shared[3] - shared[1]}
	}
	c.clip = c.clip.Within(pane.Area())
	if !(pane.Size[0] > 0 && pane.Size[1] > 0) {
		c.clip = asset.Area{}
	} else if !pane.Upright() {
		c.turnedClip = pane
	}
	return c
}

// FromScreen returns the point of the canvas that lies at a pixel, such as Input.Cursor or Input.Size.
// It takes an anchor to be at the screen's corner.
func (c Canvas) FromScreen(pixel mgl32.Vec2) mgl32.Vec2 {
	return c.axes.Local(pixel).Mul(1 / max(c.scale, Off))
}

// Contains reports whether a point is in the rectangle. Its right and bottom edges are not.
func (r Rect) Contains(point mgl32.Vec2) bool {
	return asset.Area{r.X, r.Y, r.X + r.Width, r.Y + r.Height}.Holds(point)
}

// DrawRect fills a rectangle. One with no width or height, or less, draws nothing; an upright one is otherwise at
// least a pixel each way.
func (c Canvas) DrawRect(r Rect, color mgl32.Vec4) {
	const method = "Canvas.DrawRect"
	if !c.finite(method, r.sum()) || !c.shows(r) {
		return
	}
	pane := c.pane(r)
	if pane.Upright() {
		pane.Size = mgl32.Vec2{max(pane.Size[0], 1), max(pane.Size[1], 1)}
	}
	c.add(method, &state.Drawing{Sprite: asset.Sprite{Pane: pane}}, color)
}

func (r Rect) sum() float32 { return r.X + r.Y + r.Width + r.Height }

func (c *Canvas) shows(r Rect) bool { return r.Width*c.scale > 0 && r.Height*c.scale > 0 }

// finite records a sum of numbers that is not finite as a mistake in a method.
func (c *Canvas) finite(method string, sum float32) bool {
	if c.scene == nil {
		panic("scene." + method + ": the zero Canvas has no scene: get one from Scene.Canvas")
	}
	if !geom.Finite(sum) {
		c.scene.refuseMark(method, errNotFinite)
	}
	return geom.Finite(sum)
}

var errNotFinite = errors.New("a number is not finite")

func (c *Canvas) pixel(x, y float32) mgl32.Vec2 { return c.axes.Point(x*c.scale, y*c.scale) }

// corner is pixel, on the grid unless the canvas is turned.
func (c *Canvas) corner(x, y float32) mgl32.Vec2 {
	pixel := c.pixel(x, y)
	if c.axes.Upright() {
		return mgl32.Vec2{asset.Snap(pixel[0]), asset.Snap(pixel[1])}
	}
	return pixel
}

func (c *Canvas) pane(r Rect) asset.Pane {
	pane := asset.Pane{Origin: c.corner(r.X, r.Y), Axis: c.axes.Axis, Size: mgl32.Vec2{r.Width * c.scale, r.Height * c.scale}}
	if pane.Upright() {
		pane.Size = pane.Local(c.corner(r.X+r.Width, r.Y+r.Height))
	}
	return pane
}

// add completes a drawing, and reports whether the tick has it.
func (c *Canvas) add(method string, d *state.Drawing, color mgl32.Vec4) bool {
	s, w := c.scene, c.scene.world
	color = cmp.Or(color, mgl32.Vec4{1, 1, 1, 1})
	color[3] = min(color[3], 1) * c.opacity
	if !c.finite(method, color[0]+color[1]+color[2]+color[3]) {
		return false
	}
	if len(w.Drawings)+len(w.Letters) >= MaxQuads {
		s.refuseMark(method, errTooManyQuads)
		return false
	}
	d.Color = asset.PackFineColor(color)
	if d.Color[3] == 0 || c.clip.Empty() || c.anchor.Object != (Object{}) && !s.live(method, c.anchor.Object) {
		return false
	}
	if c.anchored {
		d.Anchor = s.marks.anchors.add(c.anchor)
	}
	d.Bounds, d.Fixed, d.Clip = c.clip, c.fixed, c.turnedClip
	d.Quads = len(w.Quads)
	w.Drawings = append(w.Drawings, *d)
	return true
}
