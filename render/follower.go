package render

import (
	"slices"

	"github.com/weft/weft/cmdbuf"
	"github.com/weft/weft/extract"
	"github.com/weft/weft/frames"
	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/detail"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/resident"
	"github.com/weft/weft/internal/gpu/upload"
	"github.com/weft/weft/internal/state"
)

// follower is all that a renderer keeps of one scene: the one that it shows, or one that it loads.
type follower struct {
	world     *state.World
	store     *resident.Store
	extractor *extract.Extractor
	levels    *detail.Maker // Nil until LOD is asked for.

	// What a loaded scene has yet to do, since no frame drew its first extraction.
	unwritten [frames.MaxInFlight]bool // By slot.
	uncleared bool                     // Its render targets.
}

func (r *Renderer) newStore() (*resident.Store, error) {
	c := &r.config
	return resident.New(r.device, r.layouts, resident.Config{Anisotropy: float32(c.Anisotropy), UploadBudget: c.UploadBudget, Retire: r.retire})
}

func (r *Renderer) newRecorder() *cmdbuf.Recorder {
	return cmdbuf.New(cmdbuf.Config{Device: r.device, Crew: r.group, Pipelines: r.pipelines, Store: r.store, Buffers: r.buffers, Graph: r.graph, Commands: r.commands})
}

// follow lets go of another scene's assets, and takes over those that Load has made ready.
func (r *Renderer) follow(world *state.World) {
	if r.world == world {
		return
	}
	r.passes.ForgetShadows()
	r.warm = false
	loaded := r.loads.take(world)
	if loaded == nil {
		r.store.Clear()
		r.levels.Cancel()
		r.follower = follower{world: world, store: r.store, extractor: extract.New(r.group)}
		return
	}
	old := r.follower
	r.follower = *loaded
	r.drop(&old)
	r.retire(r.recorder)
	r.passes.Store, r.recorder = r.store, r.newRecorder()
	r.extractor.HandOver(r.group)
}

// drop frees a follower that is not the renderer's own, once no frame needs it.
func (r *Renderer) drop(f *follower) {
	f.levels.Cancel()
	if f.store != nil {
		f.store.Clear()
		r.store.ShaderDropped = r.store.ShaderDropped || f.store.ShaderDropped
		r.retire(f.store)
	}
}

// upload brings a follower's store towards a snapshot, or with everything all the way.
func (r *Renderer) upload(f *follower, slot *frames.Slot, tables asset.Tables, quality Quality, everything bool) error {
	if f.levels == nil && quality.LOD > 0 {
		f.levels = detail.New(r.pool, r.group, &r.closed)
		f.store.RereadMeshes()
	}
	if f.levels != nil {
		tables.Meshes = f.levels.Follow(tables.Meshes, !r.config.Realtime)
	}
	frame := upload.Frame{Slot: slot.Index, Number: slot.Frame, Commands: &slot.Commands, Waiter: slot}
	if err := f.store.Update(frame, drawlist.Scaled(slot.Size, quality.Scale), tables, everything); err != nil {
		return err
	}
	if f.uncleared {
		f.uncleared = false
		f.renewTargets(tables)
	}
	return nil
}

func (f *follower) renewTargets(tables asset.Tables) {
	for row := range tables.Textures.Len() {
		entry := tables.Textures.At(row)
		if entry.Value == nil || !entry.Value.IsTarget() {
			continue
		}
		target := f.store.Texture(asset.Ref{Index: uint32(row), Serial: entry.Serial})
		if target != nil && !slices.Contains(f.store.NewTargets, target) {
			f.store.NewTargets = append(f.store.NewTargets, target)
		}
	}
}
