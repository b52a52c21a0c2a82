package render

import (
	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
)

// A scene that is loaded has its first extraction in the background, into memory that no frame reads.

// memory returns a slot's buffers for this frame's extraction.
func (r *Renderer) memory(slot int) drawlist.Memory {
	if !r.unwritten[slot] {
		return r.buffers.Slot(slot)
	}
	r.unwritten[slot] = false
	return renewed{r.buffers.Slot(slot)}
}

// renewed is memory that has none of what an extractor wrote before.
type renewed struct{ drawlist.Memory }

func (m renewed) Reserve(which drawlist.Buffer, size int) ([]byte, bool, error) {
	memory, _, err := m.Memory.Reserve(which, size)
	return memory, true, err
}

// unseen is memory for an extraction that no frame draws.
type unseen struct {
	copied  bool
	buffers [drawlist.Buffers][]byte
}

func (m *unseen) Copied() bool { return m.copied }

func (m *unseen) Reserve(which drawlist.Buffer, size int) ([]byte, bool, error) {
	fresh := size >= len(m.buffers[which])
	if fresh {
		m.buffers[which] = asset.Bytes(make([]uint64, size/8+1))
	}
	return m.buffers[which], fresh, nil
}
