package extracttest

import (
	"unsafe"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/state"
)

// Memory is a frame slot's buffers. New ones hold rubbish. If staged, the GPU sees only what is copied to it.
type Memory struct {
	staged       bool
	host, Device [drawlist.Buffers][]byte
	shared       *[drawlist.Buffers][]byte // If staged, the Objects and Poses that all slots share.
}

// Copied serves drawlist.Memory.
func (m *Memory) Copied() bool { return m.staged }

// Reserve serves drawlist.Memory.
func (m *Memory) Reserve(which drawlist.Buffer, size int) ([]byte, bool, error) {
	if m.isShared(which) {
		fresh := m.shared[which] == nil || size > len(m.shared[which])
		if fresh {
			m.shared[which] = rubbish(size)
		}
		m.Device[which] = m.shared[which]
		if which == drawlist.Poses {
			return nil, fresh, nil
		}
		if len(m.host[which]) <= size {
			m.host[which] = rubbish(size)
		}
		return spoil(m.host[which]), fresh, nil // It holds only this frame's changes.
	}
	if m.host[which] != nil && size <= len(m.host[which]) {
		return m.host[which], false, nil
	}
	m.host[which] = rubbish(size)
	if m.staged {
		m.Device[which] = rubbish(size)
	} else {
		m.Device[which] = m.host[which]
	}
	return m.host[which], true, nil
}

// Lose makes the next Reserve of a buffer give a new one.
func (m *Memory) Lose(which drawlist.Buffer) {
	m.host[which] = nil
	if m.isShared(which) {
		m.shared[which] = nil
	}
}

func (m *Memory) isShared(which drawlist.Buffer) bool {
	return m.staged && (which == drawlist.Objects || which == drawlist.Poses)
}

func rubbish(size int) []byte {
	return spoil(asset.Bytes(make([]uint64, size/8+1)))
}

func spoil(b []byte) []byte {
	b[0] = 0x5A
	for done := 1; done < len(b); done *= 2 {
		copy(b[done:], b[:done])
	}
	return b
}

// Flush copies what a frame wrote to the device, and returns how many bytes the GPU has read for that.
func (m *Memory) Flush(t Fataler, frame *drawlist.Frame) (bytes int) {
	for which, ranges := range frame.Written {
		for _, r := range ranges {
			if !m.staged || r.Size <= 0 {
				t.Fatalf("%s: written range %v is unneeded or empty", drawlist.Buffer(which), r)
			}
			bytes += copy(m.Device[which][r.Offset:][:r.Size], m.host[which][r.Offset:][:r.Size])
		}
	}
	for _, patch := range asset.Cast[drawlist.Patch](m.host[drawlist.Patches])[:frame.Patches] {
		bytes += int(unsafe.Sizeof(patch)) + m.apply(patch)
	}
	return bytes
}

// apply is shaders/patch.comp.
func (m *Memory) apply(patch drawlist.Patch) (bytes int) {
	if patch.From&^drawlist.Packed >= drawlist.HasColumn {
		return m.compose(patch)
	}
	var page drawlist.ObjectPage
	from, to, size := int(patch.From&^drawlist.Packed)*drawlist.RowSize, int(patch.To)*drawlist.RowSize, drawlist.RowSize
	if uintptr(to)%unsafe.Sizeof(page) < unsafe.Offsetof(page.Objects) {
		size *= 3
	}
	for i := range state.WordObjects {
		source := from + i*size
		if patch.From&drawlist.Packed != 0 {
			source = from + bytes
		}
		if patch.Mask>>i&1 != 0 {
			bytes += copy(m.Device[drawlist.Objects][to+i*size:][:size], m.host[drawlist.Objects][source:])
		}
	}
	return bytes
}

func (m *Memory) compose(patch drawlist.Patch) (bytes int) {
	pageSize, wordSize := int(unsafe.Sizeof(drawlist.ObjectPage{})), state.WordObjects*int(unsafe.Sizeof(geom.Affine{}))
	to := int(patch.To) * drawlist.RowSize
	poses := &asset.Cast[drawlist.WordPoses](m.Device[drawlist.Poses])[to/pageSize*state.PageWords+to%pageSize/wordSize]
	source := m.host[drawlist.Objects][patch.From%drawlist.HasColumn*drawlist.RowSize:]
	for column, kept := range [...][]byte{asset.Bytes(poses.Positions[:]), asset.Bytes(poses.Rotations[:]), asset.Bytes(poses.Scales[:])} {
		if patch.From&(drawlist.HasColumn<<column) != 0 {
			bytes += copy(kept, source[bytes:])
		}
	}
	matrices := asset.Cast[geom.Affine](m.Device[drawlist.Objects][to:])
	for i := range state.WordObjects {
		if patch.Mask>>i&1 != 0 {
			matrices[i].Compose(&geom.Pose{Position: poses.Positions[i], Rotation: poses.Rotations[i], Scale: poses.Scales[i]})
		}
	}
	return bytes
}
