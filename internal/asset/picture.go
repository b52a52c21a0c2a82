package asset

import (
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
		out.keepCover(cutoff, alphas.cover(cutoff))
	}
	return &out
}
