package gltffile

import (
	"image"
	"image/color"
	"io"

	"golang.org/x/image/webp"
)

// decodeWebP converts lossy pictures itself. Their luma runs from 16 to 235, as in BT.601,
// but package webp returns them as JPEG's full-range YCbCr, in which black is dark grey.
func decodeWebP(r io.Reader) (image.Image, error) {
	decoded, err := webp.Decode(r)
	switch lossy := decoded.(type) {
	case *image.YCbCr:
		return expandRange(lossy, func(int, int) uint8 { return 255 }), err
	case *image.NYCbCrA:
		return expandRange(&lossy.YCbCr, func(x, y int) uint8 { return lossy.A[lossy.AOffset(x, y)] }), err
	}
	return decoded, err
}

func expandRange(source *image.YCbCr, alpha func(x, y int) uint8) *image.NRGBA {
	// BT.601's coefficients, times 65536.
	const (
		lumaGain = 76309
		redCr    = 104597
		greenCb  = 25675
		greenCr  = 53279
		blueCb   = 132201
	)
	channel := func(x int) uint8 { return uint8(min(max((x+1<<15)>>16, 0), 255)) }
	out := image.NewNRGBA(source.Rect)
	for y := out.Rect.Min.Y; y < out.Rect.Max.Y; y++ {
		for x := out.Rect.Min.X; x < out.Rect.Max.X; x++ {
			c := source.YCbCrAt(x, y)
			luma, cb, cr := lumaGain*(int(c.Y)-16), int(c.Cb)-128, int(c.Cr)-128
			out.SetNRGBA(x, y, color.NRGBA{
				R: channel(luma + redCr*cr), G: channel(luma - greenCb*cb - greenCr*cr), B: channel(luma + blueCb*cb), A: alpha(x, y),
			})
		}
	}
	return out
}
