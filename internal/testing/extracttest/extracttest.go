// Package extracttest drives extraction as a renderer does, with no GPU.
package extracttest

import (
	"image"

	"github.com/weft/weft/extract"
	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/table"
	"github.com/weft/weft/internal/workers"
	"github.com/weft/weft/job"
	"github.com/weft/weft/scene"
)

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

	Slots  []Memory
	shared [drawlist.Buffers][]byte
	frames int
}

// New attaches to a scene, with some frames in flight.
func New(t Fataler, s *scene.Scene, pool *job.Pool, slots int, staged, interpolate bool) *Renderer {
	r := &Renderer{T: t, Scene: s, World: state.Of(s), Workers: workers.New(pool, nil), Slots: make([]Memory, slots), Screen: image.Pt(320, 200)}
	r.Extractor = extract.New(r.Workers)
	for i := range r.Slots {
		r.Slots[i].staged, r.Slots[i].shared = staged, &r.shared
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
