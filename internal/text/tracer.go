package text

import (
	"image"
	"image/draw"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/vector"
)

// Reading an outline makes garbage, so they are kept for text whose size changes, up to so many segments.
const cacheSegments = 1 << 19

// tracer turns outlines into coverage.
type tracer struct {
	faces    map[*File]*font.Face
	outlines map[outlineKey]*outline
	segments int

	rasterizer vector.Rasterizer
	mask       image.Alpha
}

type outlineKey struct{ file, glyph uint32 }

// outline is in the font's units, with Y upwards.
type outline struct {
	segments []font.Segment
	min, max mgl32.Vec2
}

func (t *tracer) outline(g *Glyph) *outline {
	key := outlineKey{g.File.serial, g.ID}
	if known := t.outlines[key]; known != nil {
		return known
	}
	if t.outlines == nil || t.segments > cacheSegments || len(t.faces) > cacheFonts {
		t.faces, t.outlines, t.segments = map[*File]*font.Face{}, map[outlineKey]*outline{}, 0
	}
	if t.faces[g.File] == nil {
		t.faces[g.File] = g.File.newFace()
	}
	made, err := readOutline(t.faces[g.File], font.GID(g.ID))
	if err != nil {
		made = new(outline) // As the library does with the damage that it notices: one glyph is blank.
	}
	t.outlines[key] = made
	t.segments += 1 + len(made.segments)
	return made
}

func readOutline(face *font.Face, glyph font.GID) (_ *outline, err error) {
	defer blameFont(&err)
	const farthest = 1 << 16 // The formats' coordinates have 16 bits.
	data, _ := face.GlyphDataOutline(glyph)
	low, high := mgl32.Vec2{farthest, farthest}, mgl32.Vec2{-farthest, -farthest}
	for i := range data.Segments {
		for _, p := range data.Segments[i].ArgsSlice() {
			low, high = mgl32.Vec2{min(low[0], p.X), min(low[1], p.Y)}, mgl32.Vec2{max(high[0], p.X), max(high[1], p.Y)}
		}
	}
	if !(low[0] < high[0] && low[1] < high[1] && max(-low[0], -low[1], high[0], high[1]) < farthest) {
		return new(outline), nil
	}
	return &outline{segments: data.Segments, min: low, max: high}, nil
}

func (t *tracer) fill(pixels []byte, b *Bitmap, shape *outline) {
	z, size := &t.rasterizer, b.Box.Size()
	z.Reset(size.X, size.Y)
	z.DrawOp = draw.Src
	left, top := float32(b.Box.Min.X)-b.shift, float32(b.Box.Min.Y)
	for i := range shape.segments {
		var x, y [3]float32
		for n, p := range shape.segments[i].Args {
			x[n], y[n] = p.X*b.scale-left, -p.Y*b.scale-top
		}
		switch shape.segments[i].Op {
		case opentype.SegmentOpMoveTo:
			z.ClosePath()
			z.MoveTo(x[0], y[0])
		case opentype.SegmentOpLineTo:
			z.LineTo(x[0], y[0])
		case opentype.SegmentOpQuadTo:
			z.QuadTo(x[0], y[0], x[1], y[1])
		case opentype.SegmentOpCubeTo:
			z.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	z.ClosePath()
	t.mask = image.Alpha{Pix: pixels, Stride: size.X, Rect: image.Rectangle{Max: size}}
	z.Draw(&t.mask, t.mask.Rect, image.Opaque, image.Point{})
}
