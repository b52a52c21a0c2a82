package render

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/weft/weft/scene"
)

// ErrRefused is wrapped by the error for a mesh, a texture or a render target that is past a limit of the device, or
// that its memory has no room for. The rest is still drawn: objects go without such a mesh, and materials without such
// a texture. Replacing the asset tries again.
//
// Render returns the first such error with its picture. Run goes on, so a game learns of them from Refusals or the logger.
var ErrRefused = errors.New("the device cannot hold")

// mostRefusals bounds what is kept and logged, since a full device may refuse for ever.
const mostRefusals = 1000

type refusals struct {
	sync.Mutex
	kept  []error
	first error // Of the run.

	droppedMaps bool // The logger has heard of it. Only frames use this.
}

// Refusals returns the first thousand errors that wrap ErrRefused, oldest first.
func (r *Renderer) Refusals() []error {
	r.refusals.Lock()
	defer r.refusals.Unlock()
	return slices.Clone(r.refusals.kept)
}

func (r *Renderer) takeRefusals() {
	for _, cause := range r.store.Refused {
		err := fmt.Errorf("%w %w", ErrRefused, cause)
		r.refusals.Lock()
		if r.refusals.first == nil {
			r.refusals.first = err
		}
		room := len(r.refusals.kept) < mostRefusals
		if room {
			r.refusals.kept = append(r.refusals.kept, err)
		}
		r.refusals.Unlock()
		if room {
			r.config.Logger.Error(err.Error())
		}
	}
	r.store.Refused = nil
}

func (r *Renderer) warnOfDroppedMaps() {
	if !r.refusals.droppedMaps {
		r.refusals.droppedMaps = true
		r.config.Logger.Warn("a material has too many textures, and some maps of its extensions are left out: pack them into fewer",
			"limit", scene.MaxMaterialTextures)
	}
}
