package asset

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"
)

func drawn(width, height int, texel func(x, y int) color.NRGBA) *Picture {
	picture, p := image.NewNRGBA(image.Rect(0, 0, width, height)), new(Picture)
	for i := range width * height {
		picture.SetNRGBA(i%width, i/width, texel(i%width, i/width))
	}
	p.Init(NewTexture(picture, true))
	return p
}

func TestLeavesKeepTheirCoverAndTheirColour(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	p := drawn(256, 256, func(int, int) color.NRGBA {
		if random.IntN(4) == 0 {
			return color.NRGBA{G: 200, A: 255}
		}
		return color.NRGBA{}
	})
	for _, cutoff := range []float32{0.25, 0.5, 0.75} {
		for level, texels := range p.ForAlpha(cutoff).Load().Levels[:5] {
			if cover := countAlphas(texels).cover(int(cutoff * 256)); cover < 0.2 || cover > 0.45 {
				t.Errorf("at a cutoff of %g, level %d covers %.2f", cutoff, level, cover)
			}
		}
	}
	blended, plain := p.ForAlpha(0).Load(), p.Load()
	for level, texels := range blended.Levels {
		for i := 0; i < len(texels); i += 4 {
			if texels[i+1] != 200 {
				t.Fatalf("level %d has the texel %v", level, texels[i:i+4])
			}
		}
	}
	if last := len(plain.Levels) - 1; plain.Levels[last][1] > 55 || math.Abs(float64(blended.Levels[last][3])-64) > 4 {
		t.Errorf("the last level is %v as it is, and %v for blending", plain.Levels[last], blended.Levels[last])
	}
}

func TestTheEdgeInAFadeStaysWhereItIsBesideLeaves(t *testing.T) {
	p := drawn(256, 256, func(x, y int) color.NRGBA {
		switch {
		case x < 128:
			return color.NRGBA{A: uint8(y)}
		case x%2+y%2 == 0:
			return color.NRGBA{A: 255}
		}
		return color.NRGBA{}
	})
	for _, cutoff := range []float32{0.125, 0.75} {
		for level, texels := range p.ForAlpha(cutoff).Load().Levels[:5] {
			side := 256 >> level
			for y := range side {
				if passes, due := texels[4*y*side+3] >= byte(256*cutoff), float32(y) >= cutoff*float32(side); passes != due {
					t.Errorf("at a cutoff of %g, row %d of level %d passes: %v", cutoff, y, level, passes)
				}
			}
		}
	}
}

func TestVersionsFollowTheirPicture(t *testing.T) {
	p := drawn(2, 2, func(int, int) color.NRGBA { return color.NRGBA{A: 9} })
	version, opaque := p.ForAlpha(0.5), drawn(1, 1, func(int, int) color.NRGBA { return color.NRGBA{A: 255} }).Load()
	p.Replace(opaque)
	if version != p.ForAlpha(0.51) || version.Load() != opaque {
		t.Error("a version is not shared, or was not replaced")
	}
	p.Replace(nil)
	if version.Load() != nil {
		t.Error("a version outlives its picture")
	}
}

func TestOddLevelsStayInPlace(t *testing.T) {
	for _, width := range []int{127, 191, 100} {
		const centre = 0.6
		texture := drawn(width, 3, func(x, _ int) color.NRGBA {
			return color.NRGBA{R: uint8(255 * max(1-5*math.Abs((float64(x)+0.5)/float64(width)-centre), 0)), A: 255}
		}).Load()
		for level, texels := range texture.Levels[:5] {
			var moment, sum float64
			for x, side := 0, width>>level; x < side; x++ {
				moment, sum = moment+float64(texels[4*x])*(float64(x)+0.5)/float64(side), sum+float64(texels[4*x])
			}
			if math.Abs(moment/sum-centre) > 0.01 {
				t.Errorf("level %d of %d texels has its stripe at %.3f", level, width, moment/sum)
			}
		}
	}
}
