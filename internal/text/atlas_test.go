package text

import (
	"bytes"
	"errors"
	"image"
	"testing"

	"github.com/weft/weft/internal/testing/fonttest"
)

func begun() *Atlas {
	a := new(Atlas)
	a.Begin()
	return a
}

func drawn(t *testing.T, a *Atlas, g Glyph, size float32) []byte {
	t.Helper()
	bitmap, _ := a.Find(&g, size)
	if bitmap.Box.Empty() {
		return nil
	}
	if err := a.Show(bitmap, &g); err != nil {
		t.Fatal(err)
	}
	return a.Pixels[bitmap.Offset:][:bitmap.bytes()]
}

func ink(pixels []byte) (sum int) {
	for _, coverage := range pixels {
		sum += int(coverage)
	}
	return sum
}

func TestAGlyphIsDrawnAtItsSizeAndPlace(t *testing.T) {
	a, g := begun(), Glyph{File: boxes(t), ID: 2, X: -2.76}
	if bitmap, x := a.Find(&g, 4); bitmap.Box != image.Rect(0, -4, 3, 0) || x != -3 {
		t.Errorf("got %v at %g", bitmap.Box, x)
	}
	if got := drawn(t, a, g, 4); !bytes.Equal(got, bytes.Repeat([]byte{192, 255, 64}, 4)) {
		t.Errorf("got %v", got)
	}
	if bitmap, _ := a.Find(&g, 4*maxSide); bitmap.Box.Dy() != maxSide || bitmap.Stretch != 4 {
		t.Errorf("a huge glyph is %v, stretched by %g", bitmap.Box, bitmap.Stretch)
	}
}

func TestCubicOutlinesHaveInkByTheirArea(t *testing.T) {
	for _, g := range glyphsOf(set(t, "0Q中", plain(parsed(t, fonttest.Cubic(t))))) {
		small, large := ink(drawn(t, begun(), g, 100)), ink(drawn(t, begun(), g, 1000))
		if small == 0 || large < 97*small || large > 103*small {
			t.Errorf("glyph %d has %d of ink, and at ten times the size %d", g.ID, small, large)
		}
	}
}

func TestChangingSizesKeepTheAtlasBoundedAndMakeNoGarbage(t *testing.T) {
	a, glyphs := new(Atlas), glyphsOf(set(t, "Game Over", plain(Default())))
	steady := bytes.Clone(drawn(t, begun(), glyphs[1], 20))
	size := float32(100)
	cycle := func() {
		for epoch := a.Epoch; a.Epoch == epoch; size = 100 + float32(int(size*8+1)%400)/8 {
			a.Begin()
			for _, g := range glyphs {
				drawn(t, a, g, size)
			}
			if !bytes.Equal(drawn(t, a, glyphs[1], 20), steady) || len(a.Pixels) > atlasBytes*5/4 {
				t.Fatalf("a glyph has changed, or %d bytes are too many", len(a.Pixels))
			}
		}
	}
	for range 6 {
		cycle()
	}
	if allocations := testing.AllocsPerRun(2, cycle); allocations > 0 {
		t.Errorf("got %g allocations", allocations)
	}
}

func TestAFrameHasALimit(t *testing.T) {
	a, g := begun(), Glyph{File: boxes(t), ID: 2}
	var err error
	for size := float32(2000); err == nil; size++ {
		bitmap, _ := a.Find(&g, size)
		err = a.Show(bitmap, &g)
	}
	if !errors.Is(err, ErrTooMuch) || len(a.Pixels) > MaxFrameBytes {
		t.Errorf("got %v, at %d bytes", err, len(a.Pixels))
	}
}
