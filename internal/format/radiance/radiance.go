// Package radiance reads Radiance pictures (.hdr). Values count as they are stored: EXPOSURE, COLORCORR and PRIMARIES
// lines are passed over, as they are by the web's viewers.
package radiance

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"sync"
)

// Signature starts every file. The name of a program follows, usually RADIANCE or RGBE.
const Signature = "#?"

var errTruncated = errors.New("the Radiance picture is truncated")

// Picture is a decoded file, at four bytes a pixel. Any goroutine may read it.
type Picture struct {
	Width, Height int

	xyz    bool
	pixels []byte // In the file's order: three mantissas and their exponent.
	// Where the top left pixel is, and the steps to its neighbours, in pixels.
	origin, right, down int
}

// Decode reads a picture whose sides are at most maxSide. Memory grows with the rows that arrive, not with the header.
func Decode(r io.Reader, maxSide int) (*Picture, error) {
	in := bufio.NewReaderSize(r, 1<<16)
	p, err := decode(in, maxSide)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, errTruncated
	}
	return p, err
}

func decode(in *bufio.Reader, maxSide int) (*Picture, error) {
	h, err := readHeader(in)
	if err != nil {
		return nil, err
	}
	p := &Picture{xyz: h.xyz}
	p.orient(h.major, h.minor.count)
	p.orient(h.minor, 1)
	if min(p.Width, p.Height) < 1 || max(p.Width, p.Height) > maxSide {
		return nil, fmt.Errorf("the Radiance picture is %dx%d pixels, and each side must be from 1 to %d", p.Width, p.Height, maxSide)
	}
	pitch := 4 * h.minor.count
	for row := range h.major.count {
		start := len(p.pixels)
		if start+pitch > cap(p.pixels) {
			p.pixels = slices.Grow(p.pixels, pitch*min(3*row+64, h.major.count-row))
		}
		p.pixels = p.pixels[:start+pitch]
		if err := readRow(in, p.pixels[start:]); err != nil {
			return nil, fmt.Errorf("row %d of the Radiance picture: %w", row, err)
		}
	}
	return p, nil
}

// orient takes in one axis, along which the file's pixels are step apart. The format's Y points up.
func (p *Picture) orient(a axis, step int) {
	if a.rising == a.vertical {
		p.origin += (a.count - 1) * step
		step = -step
	}
	if a.vertical {
		p.Height, p.down = a.count, step
	} else {
		p.Width, p.right = a.count, step
	}
}

// scales holds the worth of a mantissa's unit, by exponent. An exponent of 0 means black.
var scales = sync.OnceValue(func() *[256]float32 {
	var out [256]float32
	for exponent := 1; exponent < len(out); exponent++ {
		out[exponent] = float32(math.Ldexp(1, exponent-128-8))
	}
	return &out
})

// Row writes row y, counted from the top, as linear RGBA with an alpha of 1.
func (p *Picture) Row(y int, out []float32) {
	scale, at := scales(), p.origin+y*p.down
	for x := range p.Width {
		pixel := p.pixels[4*(at+x*p.right):][:4]
		unit := scale[pixel[3]]
		r, g, b := float32(pixel[0])*unit, float32(pixel[1])*unit, float32(pixel[2])*unit
		if p.xyz {
			r, g, b = fromXYZ(r, g, b)
		}
		*(*[4]float32)(out[4*x:]) = [4]float32{r, g, b, 1}
	}
}

// fromXYZ converts to sRGB's primaries. Radiance's white has equal energy.
func fromXYZ(x, y, z float32) (r, g, b float32) {
	r = 2.6897*x - 1.2759*y - 0.4138*z
	g = -1.0221*x + 1.9783*y + 0.0438*z
	b = 0.0612*x - 0.2245*y + 1.1633*z
	return max(r, 0), max(g, 0), max(b, 0)
}
