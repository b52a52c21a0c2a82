package extract

import (
	"slices"
	"sync"

	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/table"
)

// kinds collects what the scene's objects need of pipelines, so that those can be built before they are seen.
type kinds struct {
	known   []drawlist.Kind // There are few.
	version uint64          // Of the texture sets.

	adding sync.Mutex
	added  []drawlist.Kind // In this frame.
}

// note is for any worker. last is the kind that it noted before.
func (k *kinds) note(kind drawlist.Kind, last *int) {
	if *last < len(k.known) && k.known[*last] == kind {
		return
	}
	if at := slices.Index(k.known, kind); at >= 0 {
		*last = at
		return
	}
	k.adding.Lock()
	defer k.adding.Unlock()
	if !slices.Contains(k.added, kind) {
		k.added = append(k.added, kind)
	}
}

func (k *kinds) settle(frame *drawlist.Frame) {
	k.known = append(k.known, k.added...)
	frame.Kinds, frame.NewKinds = k.known, len(k.added) > 0
	for _, kind := range k.added {
		frame.Classes |= kind.Class
	}
	clear(k.added)
	k.added = k.added[:0]
}

// forget lets go of users' shaders that no texture set has any more.
func (k *kinds) forget(sets table.View[drawlist.TextureSet]) {
	if sets.Version() == k.version {
		return
	}
	k.version = sets.Version()
	k.known = slices.DeleteFunc(k.known, func(kind drawlist.Kind) bool {
		for row := 0; kind.Shader != nil && row < sets.Len(); row++ {
			if sets.At(row).Shader == kind.Shader {
				return false
			}
		}
		return kind.Shader != nil
	})
}
