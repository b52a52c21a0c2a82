package planes

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"testing"
)

func encoded[T any](t *testing.T, encode Encoder[T], size image.Point, values ...T) *bytes.Buffer {
	t.Helper()
	var out bytes.Buffer
	if err := encode(&out, size, values); err != nil {
		t.Fatal(err)
	}
	return &out
}

func TestFilesHaveTheBytesOfTheirFormats(t *testing.T) {
	const one, infinity = "\x00\x00\x80\x3f", "\x00\x00\x80\x7f"
	column, far := image.Pt(1, 2), float32(math.Inf(1))
	npy := func(kind string) string {
		return fmt.Sprintf("\x93NUMPY\x01\x00\x76\x00%-117s\n", "{'descr': '"+kind+"', 'fortran_order': False, 'shape': (2, 1), }")
	}
	for want, got := range map[string]*bytes.Buffer{
		"Pf\n1 2\n-1.0\n" + infinity + one:              encoded(t, PFM, column, 1, far),
		npy("<f4") + one + infinity:                     encoded(t, NPY[float32], column, 1, far),
		npy("<u4") + "\x04\x03\x02\x01\x00\x00\x00\x00": encoded(t, NPY[uint32], column, 0x01020304, 0),
	} {
		if got.String() != want {
			t.Errorf("the file is\n%q, not\n%q", got, want)
		}
	}
}

func TestAPNGHolds24Bits(t *testing.T) {
	picture, err := png.Decode(encoded(t, PNG, image.Pt(2, 2), 0, 0, 0xfe0203, 0))
	if err != nil {
		t.Fatal(err)
	}
	if got := picture.At(0, 1); got != (color.RGBA{R: 0xfe, G: 2, B: 3, A: 255}) {
		t.Errorf("0xfe0203 is written as %v", got)
	}
	if PNG(io.Discard, image.Pt(1, 1), []uint32{1 << 24}) == nil {
		t.Error("25 bits are accepted")
	}
}
