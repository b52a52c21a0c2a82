package text

import (
	"fmt"
	"image"
	"math"
	"slices"
)

// The atlas drops what the last frame did not use when it outgrows both atlasBytes, and twice what that frame did use.
// So it never has more than three times MaxFrameBytes, which the smallest storage buffer of any device holds.
const (
	atlasBytes    = 4 << 20
	MaxFrameBytes = 32 << 20
	bitmapBytes   = 64 // What a Bitmap counts for beside its pixels.
)

// ErrTooMuch reports a frame that shows more than MaxFrameBytes.
var ErrTooMuch = fmt.Errorf("a frame's different letters cover over %d million pixels: draw fewer, or in fewer sizes", MaxFrameBytes>>20)

const (
	sizeSteps = 8 // To a pixel.
	// Letters lie at quarters of a pixel, which keeps their spacing even. Large ones don't need to.
	phases      = 4
	phasedBelow = 48
	// A glyph with a longer side, in pixels, is drawn at this and stretched.
	maxSide = 2048
)

// Atlas holds the glyphs that frames show, each at its size. It belongs to one goroutine, and the zero value is ready.
// A shader finds a pixel by its offset, so bitmaps need no packing in two dimensions, and no margins.
type Atlas struct {
	// Pixels is the bitmaps one after another, at a byte of coverage each. It only grows while Epoch stays the same.
	Pixels []byte
	Epoch  uint64

	bitmaps []Bitmap
	index   map[bitmapKey]int
	spare   []byte
	frame   uint64
	used    int // Bytes, in this frame.
	tracer  tracer
}

type bitmapKey struct {
	outlineKey
	size, phase uint32
}

// Bitmap is a glyph at one size.
type Bitmap struct {
	Box     image.Rectangle // From the glyph's origin.
	Stretch float32         // The screen's pixels to one of its own: 1, unless it is huge.
	Offset  int             // In Pixels. Negative until it is drawn.

	key          bitmapKey
	scale, shift float32 // From the font's units to its pixels.
	found, shown uint64  // The last frames.
}

func (b *Bitmap) bytes() int { return b.Box.Dx() * b.Box.Dy() }

// Begin starts a frame.
func (a *Atlas) Begin() {
	if a.index == nil {
		a.index = map[bitmapKey]int{}
	}
	if len(a.Pixels)+len(a.bitmaps)*bitmapBytes > max(atlasBytes, 2*a.used) {
		a.dropUnused()
	}
	a.frame++
	a.used = 0
}

func (a *Atlas) dropUnused() {
	a.bitmaps = slices.DeleteFunc(a.bitmaps, func(b Bitmap) bool { return b.found != a.frame })
	clear(a.index)
	kept := a.spare[:0]
	for i := range a.bitmaps {
		b := &a.bitmaps[i]
		a.index[b.key] = i
		if b.shown != a.frame {
			b.Offset = -1
			continue
		}
		kept = append(kept, a.Pixels[b.Offset:][:b.bytes()]...)
		b.Offset = len(kept) - b.bytes()
	}
	a.Pixels, a.spare = kept, a.Pixels
	a.Epoch++
}

// Find measures a glyph whose em has a size in pixels, and returns the whole pixel that stands for its X.
// The bitmap holds until the next Find, and has no pixels until Show.
func (a *Atlas) Find(g *Glyph, size float32) (_ *Bitmap, x float32) {
	steps := float64(phases)
	if size >= phasedBelow {
		steps = 1
	}
	place := math.Floor(float64(g.X)*steps+0.5) / steps
	whole := math.Floor(place)
	key := bitmapKey{outlineKey{g.File.serial, g.ID}, uint32(min(size*sizeSteps+0.5, math.MaxInt32)), uint32((place - whole) * phases)}
	at, known := a.index[key]
	if !known {
		at = len(a.bitmaps)
		a.bitmaps, a.index[key] = append(a.bitmaps, a.measure(g, key)), at
	}
	b := &a.bitmaps[at]
	if b.found != a.frame {
		b.found = a.frame
		a.used += bitmapBytes
	}
	return b, float32(whole)
}

func (a *Atlas) measure(g *Glyph, key bitmapKey) Bitmap {
	shape := a.tracer.outline(g)
	b := Bitmap{key: key, Offset: -1, scale: float32(key.size) / sizeSteps * g.File.unit, shift: float32(key.phase) / phases}
	sides := shape.max.Sub(shape.min)
	b.Stretch = max(max(sides[0], sides[1])*b.scale/maxSide, 1)
	b.scale /= b.Stretch
	if len(shape.segments) > 0 {
		low, high := shape.min.Mul(b.scale), shape.max.Mul(b.scale)
		b.Box = image.Rect(floor(low[0]+b.shift), floor(-high[1]), -floor(-high[0]-b.shift), -floor(low[1]))
	}
	return b
}

func floor(x float32) int { return int(math.Floor(float64(x))) }

// Show sees that a bitmap, which is not empty, has its pixels.
func (a *Atlas) Show(b *Bitmap, g *Glyph) error {
	if b.shown == a.frame {
		return nil
	}
	a.used += b.bytes()
	if a.used > MaxFrameBytes {
		return ErrTooMuch
	}
	b.shown = a.frame
	if b.Offset < 0 {
		b.Offset = len(a.Pixels)
		a.Pixels = slices.Grow(a.Pixels, b.bytes())[:b.Offset+b.bytes()]
		a.tracer.fill(a.Pixels[b.Offset:], b, a.tracer.outline(g))
	}
	return nil
}
