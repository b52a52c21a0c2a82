package asset

import (
	"image"
	"math"

	"github.com/weft/weft/internal/texel"
)

// histogram counts alphas.
type histogram [256]int

func countAlphas(texels []byte) *histogram {
	h := new(histogram)
	for i := 3; i < len(texels); i += 4 {
		h[texels[i]]++
	}
	return h
}

// cover returns the share that passes a cutoff.
func (h *histogram) cover(cutoff int) float64 {
	var passed, all int
	for alpha, count := range h {
		all += count
		if alpha >= cutoff {
			passed += count
		}
	}
	return float64(passed) / float64(all)
}

// keepCover scales each mipmap's alpha so that about as much of it passes a cutoff as of the whole picture (Castaño).
// Averaging would otherwise thin distant leaves to nothing. No texel gets an alpha beyond those that lie under it,
// so the edge that a cutoff makes in a smooth fade stays where it is.
func (t *Texture) keepCover(cutoff int, wanted float64) {
	size := image.Pt(t.Width, t.Height)
	under := func(i int) alphaRange { return alphaRange{t.Levels[0][4*i+3], t.Levels[0][4*i+3]} }
	for _, texels := range t.Levels[1:] {
		ranges := halveRanges(size, under)
		size, under = texel.LevelSize(size, 1), func(i int) alphaRange { return ranges[i] }
		threshold := thresholdFor(texels, size, cutoff, wanted)
		for i, r := range ranges {
			scaled := (int(texels[4*i+3])*cutoff + threshold - 1) / threshold
			texels[4*i+3] = byte(min(max(scaled, int(r.least)), int(r.most)))
		}
	}
}

type alphaRange struct{ least, most byte }

// halveRanges returns those of the next level.
func halveRanges(size image.Point, under func(texel int) alphaRange) []alphaRange {
	to := texel.LevelSize(size, 1)
	ranges := make([]alphaRange, 0, to.X*to.Y)
	for y := range to.Y {
		down := shares(y, size.Y)
		for x := range to.X {
			across, all := shares(x, size.X), alphaRange{least: 255}
			for row := 0; row < 3 && down[row] > 0; row++ {
				for column := 0; column < 3 && across[column] > 0; column++ {
					one := under((2*y+row)*size.X + 2*x + column)
					all = alphaRange{min(all.least, one.least), max(all.most, one.most)}
				}
			}
			ranges = append(ranges, all)
		}
	}
	return ranges
}

// thresholdFor returns the alpha that a wanted share of a level reaches, as a filter gives it between texels.
func thresholdFor(texels []byte, size image.Point, cutoff int, wanted float64) int {
	var filtered histogram
	alpha := func(x, y int) int { return int(texels[4*(y%size.Y*size.X+x%size.X)+3]) }
	for y := range size.Y {
		for x := range size.X {
			a := alpha(x, y)
			b := alpha(x+1, y)
			c := alpha(x, y+1)
			d := alpha(x+1, y+1)
			filtered[(9*a+3*b+3*c+d)/16]++
			filtered[(3*a+9*b+c+3*d)/16]++
			filtered[(3*a+b+9*c+3*d)/16]++
			filtered[(a+3*b+3*c+9*d)/16]++
		}
	}
	best, least := cutoff, math.Inf(1)
	for threshold := 1; threshold < len(filtered); threshold++ {
		// Among those that are as good, the one that changes least.
		if wrong := math.Abs(filtered.cover(threshold)-wanted) + 1e-5*math.Abs(float64(threshold-cutoff)); wrong < least {
			best, least = threshold, wrong
		}
	}
	return best
}
