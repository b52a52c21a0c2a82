package scene

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/font"
)

// What one tick can draw. More is a mistake.
const (
	MaxLines = 1 << 22
	MaxQuads = 1 << 22 // Rectangles and letters together. A Canvas has as many again, with its images.
)

// Pen says how debug lines look. The zero value is white, and hidden by what is in front.
type Pen struct {
	Color mgl32.Vec4 // Linear RGBA. Default: white; to fade black out, see Exactly.
	XRay  bool       // It shows through objects.
}

// DrawLine shows a line in the world for this tick, in each view that is on the screen. Frames between ticks
// show it on its way from the like line of the tick before, so that it stays with a moving object, unless Cut is called.
func (s *Scene) DrawLine(from, to mgl32.Vec3, pen Pen) {
	list, color := &s.world.Lines, packOrWhite(pen.Color)
	if pen.XRay {
		list = &s.world.XRay
	}
	if len(s.world.Lines)+len(s.world.XRay) >= 2*MaxLines {
		s.refuseMark("DrawLine", errTooManyLines)
		return
	}
	*list = append(*list, asset.LineVertex{Position: from, Color: color}, asset.LineVertex{Position: to, Color: color})
}

// DrawBox shows the edges of a box, as DrawLine does.
func (s *Scene) DrawBox(box Box, pen Pen) {
	corners := box.corners()
	for i, corner := range corners {
		for axis := 1; axis < len(corners); axis *= 2 {
			if i&axis == 0 {
				s.DrawLine(corner, corners[i|axis], pen)
			}
		}
	}
}

// DrawRect fills a rectangle on the screen for this tick, over all views and all that was drawn before.
// It is measured in pixels, unlike a Viewport, and the colour is linear RGBA, white by default. Between ticks it moves as a line does.
//
// A rectangle that was faint black a tick ago has faded out at zero, and is not white. To start from zero, see Exactly.
func (s *Scene) DrawRect(r Rect, color mgl32.Vec4) { s.addQuad(r, s.mark(r, color), font.Solid) }

// DrawText writes on the screen for this tick, as DrawRect does, with its top left corner at x and y. The font is
// Go Mono: a line is height pixels high, and a character half as wide. It has European Latin, Greek and Cyrillic, and
// shows the rest as "?". Tabs stop at every fourth character. For other fonts and scripts, see [Canvas.DrawText].
// DrawText doesn't keep text, so a conversion from bytes doesn't allocate for up to 32 of them.
func (s *Scene) DrawText(text string, x, y, height float32, color mgl32.Vec4) {
	packed, width, left := s.mark(Rect{X: x, Y: y, Height: height}, color), height*font.Advance, x
	for _, r := range text {
		switch r {
		case '\n':
			x, y = left, y+height
			continue
		case '\r':
			continue
		case '\t':
			const stop = 4
			x = left + width*float32((int((x-left)/width+0.5)/stop+1)*stop)
			continue
		case ' ':
		default:
			const grow = 1 + 2*font.Margin
			s.addQuad(Rect{x - width*font.Margin, y - height*font.Margin, width * grow, height * grow}, packed, font.Glyph(r))
		}
		x += width
	}
}

func (s *Scene) addQuad(r Rect, color, glyph uint32) {
	if len(s.world.Quads) >= MaxQuads {
		s.refuseMark("DrawText or DrawRect", errTooManyQuads)
		return
	}
	if s.world.Font == (asset.Ref{}) {
		s.world.Font = s.world.UseTexture(font.Atlas(0))
	}
	if page := font.Page(glyph); page > 0 {
		s.useFontPage(page)
	}
	s.world.Quads = append(s.world.Quads, asset.Quad{Min: mgl32.Vec2{r.X, r.Y}, Max: mgl32.Vec2{r.X + r.Width, r.Y + r.Height}, Color: color, Glyph: glyph})
}

func (s *Scene) useFontPage(page int) {
	w := s.world
	for len(w.FontPages) <= page {
		w.FontPages = append(w.FontPages, asset.Ref{})
	}
	if w.FontPages[page] == (asset.Ref{}) {
		w.FontPages[page] = w.UseTexture(font.Atlas(page))
	}
}

var (
	errTooManyLines = fmt.Errorf("a tick draws at most %d lines", MaxLines)
	errTooManyQuads = fmt.Errorf("a tick draws at most %d letters and rectangles", MaxQuads)
)

// refuseMark is check for a mistake that a loop may go on making millions of times.
func (s *Scene) refuseMark(method string, err error) {
	if s.Err() == nil {
		s.check(method, err)
	}
}

func packOrWhite(color mgl32.Vec4) uint32 {
	if color == (mgl32.Vec4{}) {
		return asset.White
	}
	return asset.PackColor(color)
}
