package asset

import (
	"image"
	"math"
	"slices"
	"sync"

	"github.com/weft/weft/internal/texel"
)

// Picture is a texture, and the versions of it that materials which heed its alpha draw with. An opaque material needs
// the colours of clear texels as they are, and the others must never see them. Any goroutine may use it.
type Picture struct {
	Cell[Texture]

	mutex    sync.Mutex
	versions [cutoffSteps + 1]*Cell[Texture] // The first is for blending.
}

// Cutoffs share a version if they round to the same step, so that one which is animated makes few.
const cutoffSteps = 16

// ForAlpha returns the version for a material that cuts it out at an alpha, or with 0 blends it.
func (p *Picture) ForAlpha(cutoff float32) *Cell[Texture] {
	step := 0
	if cutoff > 0 && cutoff <= 1 {
		step = max(int(cutoff*cutoffSteps+0.5), 1)
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	plain := p.Load()
	if plain == nil || plain.IsTarget() {
		return &p.Cell
	}
	if p.versions[step] == nil {
		p.versions[step] = new(Cell[Texture])
		p.versions[step].Init(plain.forAlpha(step))
	}
	return p.versions[step]
}

// Replace is the cell's, for every version. It is safe on nil.
func (p *Picture) Replace(plain *Texture) bool {
	if p == nil {
		return false
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	var made [len(p.versions)]*Texture
	for step, version := range p.versions {
		if version != nil && plain != nil {
			made[step] = plain.forAlpha(step)
		}
	}
	for step, version := range p.versions {
		if version != nil {
			version.Replace(made[step])
		}
	}
	return p.Cell.Replace(plain)
}

func (t *Texture) forAlpha(step int) *Texture {
	if t.Format != texel.RGBA8 && t.Format != texel.RGBA8SRGB || t.Layers != 0 || t.OwnMipmaps || t.Canvas != nil {
		return t
	}
	alphas := countAlphas(t.Levels[0])
	if alphas[255] == t.Width*t.Height {
		return t
	}
	out := *t
	out.Levels = [][]byte{t.Levels[0]}
	if alphas[0] > 0 {
		out.Levels[0] = slices.Clone(t.Levels[0])
		bleed(out.Levels[0], t.Width, 1)
	}
	out.addMipmaps(len(t.Levels), true)
	if step > 0 {
		cutoff := min(step*256/cutoffSteps, 255)
		for level := 1; level < len(out.Levels); level++ {
			keepCover(out.Levels[level], texel.LevelSize(image.Pt(t.Width, t.Height), level), cutoff, alphas.cover(cutoff))
		}
	}
	return &out
}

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

// keepCover scales a mipmap's alpha so that as much of it passes a cutoff as of the whole picture (Castaño).
// Averaging would otherwise thin distant leaves to nothing. It judges the alphas that a filter gives between texels.
func keepCover(texels []byte, size image.Point, cutoff int, wanted float64) {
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
	for i := 3; i < len(texels) && best != cutoff; i += 4 {
		texels[i] = byte(min((int(texels[i])*cutoff+best-1)/best, 255))
	}
}
