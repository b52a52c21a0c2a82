package selftest

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math"
)

// slack is the sRGB levels by which a channel may miss its span. It covers a device's decoding and encoding of sRGB,
// the 8 bits of a tint, a vertex colour or a mipmap, and the 16-bit floats of a view.
const slack = 2

// mismatch is a wrong picture.
type mismatch struct {
	actual, expected *image.RGBA
	wrong            []image.Point
}

// judge returns nil for a right picture, which has e's size.
func (e *expectation) judge(actual *image.RGBA) *mismatch {
	var wrong []image.Point
	for i, pixel := range e.pixels {
		at := image.Pt(i%e.size.X, i/e.size.X)
		if !pixel.admits(actual.RGBAAt(at.X, at.Y)) {
			wrong = append(wrong, at)
		}
	}
	if wrong == nil {
		return nil
	}
	return &mismatch{actual, e.picture(), wrong}
}

func (s span) admits(c color.RGBA) bool {
	for channel, level := range [...]int{int(c.R), int(c.G), int(c.B)} {
		tooDark := level+slack < 255 && decoded[level+slack] < s.low[channel]
		tooBright := level-slack > 0 && decoded[level-slack] > s.high[channel]
		if tooDark || tooBright {
			return false
		}
	}
	return c.A == 255
}

// picture shows the middle of each span.
func (e *expectation) picture() *image.RGBA {
	picture := image.NewRGBA(image.Rectangle{Max: e.size})
	for i, pixel := range e.pixels {
		picture.SetRGBA(i%e.size.X, i/e.size.X, color.RGBA(quantize(mix(pixel.low, pixel.high, 0.5).Vec4(1))))
	}
	return picture
}

// quantize returns the sRGB form of a linear colour with straight alpha.
func quantize(c [4]float32) color.NRGBA {
	level := func(linear float32) uint8 { return uint8(math.Round(encode(linear))) }
	return color.NRGBA{R: level(c[0]), G: level(c[1]), B: level(c[2]), A: uint8(255*c[3] + 0.5)}
}

// differ returns nil for identical pictures, which have one size.
func differ(actual, expected *image.RGBA) *mismatch {
	if bytes.Equal(actual.Pix, expected.Pix) {
		return nil
	}
	m := &mismatch{actual: actual, expected: expected}
	for y := range actual.Rect.Dy() {
		for x := range actual.Rect.Dx() {
			if actual.RGBAAt(x, y) != expected.RGBAAt(x, y) {
				m.wrong = append(m.wrong, image.Pt(x, y))
			}
		}
	}
	return m
}

func (m *mismatch) String() string {
	hex := func(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A) }
	at := m.wrong[0]
	got := hex(m.actual.RGBAAt(at.X, at.Y))
	if pix := m.actual.Pix; bytes.Equal(pix[4:], pix[:len(pix)-4]) {
		return "the picture is blank: every pixel is " + got
	}
	return fmt.Sprintf("%d of %d pixels are wrong; at %d,%d is %s, not %s",
		len(m.wrong), len(m.actual.Pix)/4, at.X, at.Y, got, hex(m.expected.RGBAAt(at.X, at.Y)))
}

// difference shows the wrong pixels in red, on a dim copy of the expected picture.
func (m *mismatch) difference() *image.RGBA {
	picture := image.NewRGBA(m.expected.Rect)
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			grey := color.GrayModel.Convert(m.expected.At(x, y)).(color.Gray).Y / 3
			picture.SetRGBA(x, y, color.RGBA{R: grey, G: grey, B: grey, A: 255})
		}
	}
	for _, at := range m.wrong {
		picture.SetRGBA(at.X, at.Y, color.RGBA{R: 255, A: 255})
	}
	return picture
}
