package extract

import (
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/state"
)

// writeSpheres gives the GPU the bounds that it cannot find from a mesh and a matrix: those of posed objects.
func (x *Extractor) writeSpheres() error {
	if !x.in.Coarse {
		return nil
	}
	words := 0
	if last := len(x.riggedWords) - 1; last >= 0 {
		words = x.riggedWords[last].index() + 1
	}
	spheres, _, err := reserve[[state.WordObjects]geom.Sphere](x, drawlist.Spheres, words)
	if err != nil {
		return err
	}
	for _, at := range x.riggedWords {
		if at.page.rigged.awake[at.word] != 0 {
			spheres[at.index()] = at.page.spheres[at.word]
			wrote[[state.WordObjects]geom.Sphere](x, drawlist.Spheres, at.index(), 1)
		}
	}
	return nil
}

func (w wordOfPage) index() int { return w.page.index*state.PageWords + w.word }
