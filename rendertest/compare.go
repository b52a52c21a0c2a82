package rendertest

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/weft/weft/internal/texel"
	"github.com/weft/weft/scene"
)

// Tolerance says how far two pictures may differ. The zero value allows for the ways in which drivers round and
// draw edges. To allow no difference, use scene.Off, which is less than any that pixels can have. It is a plain value.
type Tolerance struct {
	// Color is the distance in CIELAB (ΔE 1976) beyond which a pixel differs. About 2.3 can just be seen, and black
	// to white is 100, as is clear to opaque. Default: 4.
	Color float64
	// Pixels is the share of pixels that may differ, from 0 to 1. Default: 0.005.
	Pixels float64
}

// limits fills in the defaults.
func (t Tolerance) limits() (limit, share float64, err error) {
	limit, share = cmp.Or(t.Color, 4), cmp.Or(t.Pixels, 0.005)
	if !(limit > 0 && share > 0 && share <= 1) {
		return 0, 0, fmt.Errorf("bad tolerance %+v: Color must not be negative, and Pixels is a share from 0 to 1", t)
	}
	return limit, share, nil
}

var exactly = Tolerance{Color: scene.Off, Pixels: scene.Off}

// Similar fails the test, and reports false, if two pictures differ by more than the tolerance. It then writes
// both, and their difference, to testdata/failed.
func Similar(t testing.TB, got, want image.Image, tolerance Tolerance) bool {
	t.Helper()
	return expect(t, "the pictures differ", testFileName(t), got, want, tolerance)
}

// Identical is Similar with no tolerance.
func Identical(t testing.TB, got, want image.Image) bool {
	t.Helper()
	return Similar(t, got, want, exactly)
}

func expect(t testing.TB, what, name string, got, want image.Image, tolerance Tolerance) bool {
	t.Helper()
	difference, err := compare(got, want, tolerance)
	if err != nil {
		t.Errorf("%s: %v\n%s", what, err, keep(name, got, want, difference))
	}
	return err == nil
}

// compare returns how the pictures differ and, if they have one size, a faint copy of want with those pixels in red.
func compare(got, want image.Image, tolerance Tolerance) (image.Image, error) {
	limit, share, err := tolerance.limits()
	if err != nil {
		return nil, err
	}
	a, b := got.Bounds(), want.Bounds()
	if a.Size() != b.Size() {
		return nil, fmt.Errorf("the size is %dx%d, not %dx%d", a.Dx(), a.Dy(), b.Dx(), b.Dy())
	}
	difference := image.NewRGBA(image.Rectangle{Max: a.Size()})
	differing, worst, worstAt := 0, 0.0, image.Point{}
	for y := range a.Dy() {
		for x := range a.Dx() {
			g, w := pixel(got, x, y), pixel(want, x, y)
			faint := 192 + color.GrayModel.Convert(w).(color.Gray).Y/4
			difference.SetRGBA(x, y, color.RGBA{faint, faint, faint, 255})
			if d := distance(g, w); d > limit {
				differing++
				difference.SetRGBA(x, y, color.RGBA{255, 0, 0, 255})
				if d > worst {
					worst, worstAt = d, image.Pt(x, y)
				}
			}
		}
	}
	total := a.Dx() * a.Dy()
	if allowed := int(share * float64(total)); differing > allowed {
		return difference, fmt.Errorf("%d of %d pixels differ, and %d may; the worst, at %v, is %v and not %v (ΔE %.1f)",
			differing, total, allowed, worstAt, pixel(got, worstAt.X, worstAt.Y), pixel(want, worstAt.X, worstAt.Y), worst)
	}
	return nil, nil
}

// pixel counts from the picture's own corner.
func pixel(picture image.Image, x, y int) color.RGBA {
	corner := picture.Bounds().Min
	return color.RGBAModel.Convert(picture.At(corner.X+x, corner.Y+y)).(color.RGBA)
}

func distance(a, b color.RGBA) float64 {
	if a == b {
		return 0
	}
	p, q, sum := lab(a), lab(b), 0.0
	for i := range p {
		sum += (p[i] - q[i]) * (p[i] - q[i])
	}
	return math.Sqrt(sum)
}

// lab returns CIELAB under D65, and opacity on the scale of lightness.
func lab(c color.RGBA) [4]float64 {
	linear := func(encoded uint8) float64 { return texel.SRGBToLinear(float64(encoded) / 255) }
	curve := func(v float64) float64 {
		if v <= 216.0/24389 {
			return (24389.0/27*v + 16) / 116
		}
		return math.Cbrt(v)
	}
	r, g, b := linear(c.R), linear(c.G), linear(c.B)
	x := curve((0.4124*r + 0.3576*g + 0.1805*b) / 0.9505)
	y := curve(0.2126*r + 0.7152*g + 0.0722*b)
	z := curve((0.0193*r + 0.1192*g + 0.9505*b) / 1.089)
	return [4]float64{116*y - 16, 500 * (x - y), 200 * (y - z), float64(c.A) / 2.55}
}
