// Package extracttest drives extraction as a renderer does, with no GPU.
package extracttest

import (
	"image"
	"unsafe"

	"github.com/weft/weft/extract"
	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/table"
	"github.com/weft/weft/internal/workers"
	"github.com/weft/weft/job"
	"github.com/weft/weft/scene"
)

// Memory is a frame slot's buffers. New ones hold rubbish. If staged, the GPU sees only what is copied to it.
type Memory struct {
	staged       bool
	host, Device [drawlist.Buffers][]byte
	objects      *[]byte // If staged, the copy that all slots share.
}

// Copied serves drawlist.Memory.
func (m *Memory) Copied() bool { return m.staged }

// Reserve serves drawlist.Memory.
func (m *Memory) Reserve(which drawlist.Buffer, size int) ([]byte, bool, error) {
	if m.staged && which == drawlist.Objects {
		fresh := *m.objects == nil || size > len(*m.objects)
		if fresh {
			*m.objects = rubbish(size)
		}
		if len(m.host[which]) <= size {
			m.host[which] = rubbish(size)
		}
		spoil(m.host[which]) // It holds only this frame's changes.
		m.Device[which] = *m.objects
		return m.host[which], fresh, nil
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
	if m.staged && which == drawlist.Objects {
		*m.objects = nil
	}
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

// Delta is the time between ticks, and ShadowSize each side of a shadow map.
const (
	Delta      = 1.0 / 60
	ShadowSize = 1024
)

// Fataler is what testing.T, testing.B and rapid.T share.
type Fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Renderer is a renderer without a GPU.
type Renderer struct {
	T         Fataler
	Scene     *scene.Scene
	World     *state.World
	Workers   *workers.Group
	Extractor *extract.Extractor
	Assets    drawlist.Assets
	Screen    image.Point

	// Of the last frame.
	Frame    *drawlist.Frame
	Memory   *Memory
	Uploaded int // Bytes.

	Slots   []Memory
	objects []byte
	frames  int
}

// New attaches to a scene, with some frames in flight.
func New(t Fataler, s *scene.Scene, pool *job.Pool, slots int, staged, interpolate bool) *Renderer {
	r := &Renderer{T: t, Scene: s, World: state.Of(s), Workers: workers.New(pool, nil), Slots: make([]Memory, slots), Screen: image.Pt(320, 200)}
	r.Extractor = extract.New(r.Workers)
	for i := range r.Slots {
		r.Slots[i].staged, r.Slots[i].objects = staged, &r.objects
	}
	r.World.Attach(pool, Delta, interpolate)
	return r
}

// upload follows a table as the resident store does: a row is empty, or keeps its old version, until the new arrives.
func upload[T any](rows table.View[asset.Entry[T]], arrives func() bool, shown func(int) asset.Entry[T], show func(int, asset.Entry[T])) {
	for i := range rows.Len() {
		row, wanted := shown(i), rows.At(i)
		if wanted != row && i > 0 && !arrives() {
			if wanted.Serial == row.Serial {
				continue
			}
			wanted = asset.Entry[T]{}
		}
		if wanted != row {
			show(i, wanted)
		}
	}
}

// AtOnce says that every upload arrives in the frame that asks for it.
func AtOnce() bool { return true }

// Cull runs the extractor's first half, with the assets that have arrived.
func (r *Renderer) Cull(snapshot state.Snapshot, alpha float32, workers int, arrives func() bool) {
	a, tables := &r.Assets, snapshot.Assets()
	a.Grow(tables)
	upload(tables.Meshes, arrives, a.Meshes.At, func(row int, mesh asset.Entry[asset.Mesh]) { *a.Meshes.Edit(uint32(row)) = mesh })
	upload(tables.Materials, arrives, func(row int) asset.Entry[asset.MaterialRow] { return a.Materials.At(row).Entry }, a.ShowMaterial)
	slot := r.frames % len(r.Slots)
	r.frames, r.Memory = r.frames+1, &r.Slots[slot]
	r.Workers.Start(int64(r.frames), workers)
	err := r.Extractor.Cull(extract.Input{
		Snapshot: snapshot, Alpha: alpha, Assets: &r.Assets, Screen: r.Screen, MaxSize: 4096, ShadowSize: ShadowSize, Slot: slot, Memory: r.Memory,
	})
	if err != nil {
		r.T.Fatalf("%v", err)
	}
}

// Draw ends the open tick, extracts it, and opens the next.
func (r *Renderer) Draw() *drawlist.Frame {
	r.World.End()
	r.Cull(r.World.Pin(), 1, r.Workers.Size(), AtOnce)
	r.World.Release()
	r.Frame = r.Extractor.Order(true)
	r.Uploaded = r.Memory.Flush(r.T, r.Frame)
	r.World.Begin()
	if err := r.Scene.Err(); err != nil {
		r.T.Fatalf("%v", err)
	}
	return r.Frame
}
