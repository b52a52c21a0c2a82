package selftest

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
)

// edgeMargin is the distance in pixels within which a pixel's centre may fall on either side of an edge.
// Vulkan may snap a vertex to a sixteenth of a pixel, along both axes.
const edgeMargin = 1.0 / 8

// span is the colours that a right pixel may have, channel by channel, before rounding.
type span struct{ low, high rgb }

func exactly(c rgb) span { return span{c, c} }

// union also holds every mixture of the two.
func (s span) union(other span) span {
	for channel := range s.low {
		s.low[channel] = min(s.low[channel], other.low[channel])
		s.high[channel] = max(s.high[channel], other.high[channel])
	}
	return s
}

// expectation is the right picture of a frame. A case paints it far to near, without the renderer.
type expectation struct {
	size   image.Point
	pixels []span // Row by row, from the top.
}

func newExpectation(size image.Point) *expectation {
	e := &expectation{size, make([]span, size.X*size.Y)}
	e.clear(background)
	return e
}

func (e *expectation) clear(color rgb) {
	for i := range e.pixels {
		e.pixels[i] = exactly(color)
	}
}

// paint gives shade the centre of each pixel of a shape, and what is there so far.
func (e *expectation) paint(shape quad, shade func(x, y float32, behind span) span) {
	var bounds image.Rectangle
	for _, corner := range shape {
		x, y := int(corner.X()), int(corner.Y())
		bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
	}
	bounds = bounds.Intersect(image.Rectangle{Max: e.size})
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			center := mgl32.Vec2{float32(x) + 0.5, float32(y) + 0.5}
			pixel := &e.pixels[(e.size.Y-1-y)*e.size.X+x]
			switch depth := shape.depth(center); {
			case depth > edgeMargin:
				*pixel = shade(center.X(), center.Y(), *pixel)
			case depth >= -edgeMargin:
				*pixel = pixel.union(shade(center.X(), center.Y(), *pixel))
			}
		}
	}
}

func (e *expectation) fillQuad(shape quad, color rgb) {
	e.paint(shape, func(_, _ float32, _ span) span { return exactly(color) })
}

func (e *expectation) fill(area rect, color rgb) { e.fillQuad(area.corners(), color) }

// blend lays a colour over an area, in linear light.
func (e *expectation) blend(area rect, color rgb, alpha float32) {
	e.paint(area.corners(), func(_, _ float32, behind span) span {
		return span{mix(behind.low, color, alpha), mix(behind.high, color, alpha)}
	})
}

// texels fills an area with squares of some side, which color knows by their column and row from the bottom left.
func (e *expectation) texels(area rect, side float32, color func(x, y int) rgb) {
	e.paint(area.corners(), func(x, y float32, _ span) span {
		return exactly(color(int((x-area.x)/side), int((y-area.y)/side)))
	})
}
