package resident

import (
	"errors"
	"fmt"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/vk"
)

// refusal is the failure of one asset, which leaves the device as it was.
type refusal struct{ error }

func (r refusal) Unwrap() error { return r.error }

// refuse reports whether an error concerns only one asset, and if so adds it to Refused.
func (s *Store) refuse(asset string, err error) bool {
	if _, alone := errors.AsType[refusal](err); !alone && !errors.Is(err, vk.ErrOutOfMemory) {
		return false
	}
	s.Refused = append(s.Refused, fmt.Errorf("%s: %w", asset, err))
	return true
}

// Assets have no names, so they go by their order of first use and their size.

func (s *Store) refuseMesh(entry asset.Entry[asset.Mesh], err error) bool {
	m := entry.Value
	return s.refuse(fmt.Sprintf("mesh %d, of %d vertices and %d MiB", entry.Serial, m.Vertices, len(m.Bytes)>>20), err)
}

func (s *Store) refuseTexture(entry asset.Entry[asset.Texture], err error) bool {
	return s.refuse(fmt.Sprintf("texture %d, of %dx%d", entry.Serial, entry.Value.Width, entry.Value.Height), err)
}
