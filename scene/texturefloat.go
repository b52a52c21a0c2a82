package scene

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// FloatImage is a picture of linear light, or of any numbers, which may lie beyond 0 to 1.
// Like package image's pictures, it may be read by many goroutines, or written by one.
type FloatImage struct {
	// Pix holds red, green, blue and alpha, not premultiplied. Pixel (x, y) starts at (y-Rect.Min.Y)*Stride + (x-Rect.Min.X)*4.
	Pix    []float32
	Stride int // In elements of Pix.
	Rect   image.Rectangle
}

// NewFloatImage returns a picture of zeros.
func NewFloatImage(bounds image.Rectangle) *FloatImage {
	return &FloatImage{Pix: make([]float32, 4*bounds.Dx()*bounds.Dy()), Stride: 4 * bounds.Dx(), Rect: bounds}
}

// FloatAt returns a pixel, or zeros outside the bounds.
func (f *FloatImage) FloatAt(x, y int) mgl32.Vec4 {
	if !image.Pt(x, y).In(f.Rect) {
		return mgl32.Vec4{}
	}
	return mgl32.Vec4(f.from(x, y))
}

// SetFloat changes a pixel. It does nothing outside the bounds.
func (f *FloatImage) SetFloat(x, y int, value mgl32.Vec4) {
	if image.Pt(x, y).In(f.Rect) {
		copy(f.from(x, y), value[:])
	}
}

// Bounds returns Rect.
func (f *FloatImage) Bounds() image.Rectangle { return f.Rect }

// ColorModel is that of At.
func (f *FloatImage) ColorModel() color.Model { return color.NRGBA64Model }

// At returns a pixel clamped to the range from 0 to 1, and still linear.
func (f *FloatImage) At(x, y int) color.Color {
	var codes [4]uint16
	for i, value := range f.FloatAt(x, y) {
		if value > 0 {
			codes[i] = uint16(min(value, 1)*math.MaxUint16 + 0.5)
		}
	}
	return color.NRGBA64{R: codes[0], G: codes[1], B: codes[2], A: codes[3]}
}

func (f *FloatImage) from(x, y int) []float32 {
	return f.Pix[(y-f.Rect.Min.Y)*f.Stride+4*(x-f.Rect.Min.X):]
}

func (f *FloatImage) copyRow(y int, out []float32) { copy(out, f.Pix[y*f.Stride:]) }

func (f *FloatImage) check() error {
	if f == nil {
		return errors.New("texture has no picture")
	}
	if err := checkTextureSize(f.Rect.Size()); err != nil {
		return err
	}
	return f.checkLength()
}

// checkLength is for a picture that is not empty.
func (f *FloatImage) checkLength() error {
	size := f.Rect.Size()
	if f.Stride/4 < size.X || f.Stride > math.MaxInt/size.Y || len(f.Pix) < (size.Y-1)*f.Stride+4*size.X {
		return fmt.Errorf("a FloatImage of %dx%d does not fit %d numbers with a stride of %d", size.X, size.Y, len(f.Pix), f.Stride)
	}
	return nil
}
