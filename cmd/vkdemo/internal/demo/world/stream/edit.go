package stream

import (
	"context"
	"slices"

	"github.com/weft/weft/cmd/vkdemo/internal/demo/world/terrain"
	"github.com/weft/weft/job"
	"github.com/weft/weft/scene"
)

// Set changes a block, and reports whether it did. Land has the change at once, and the meshes follow in Update.
func (s *Streamer) Set(at terrain.Cell, block terrain.Block) bool {
	if at.Y < terrain.Bedrock || at.Y >= terrain.Ceiling || s.land.Chunk(at.Key()) == nil || s.land.At(at) == block {
		return false
	}
	// A block on a border is also in the rims of up to three neighbours, whose faces and shading depend on it.
	edit, low, high := terrain.Edit{Cell: at, Block: block}, at.Add(-1, 0, -1).Key(), at.Add(1, 0, 1).Key()
	for z := low.Z; z <= high.Z; z++ {
		for x := low.X; x <= high.X; x++ {
			key := terrain.Key{X: x, Z: z}
			s.edits[key] = append(s.edits[key], edit)
			if i := s.loading(key); i >= 0 {
				s.loads[i].future.Cancel()
				s.loads = slices.Delete(s.loads, i, i+1)
			} else if chunk := s.land.Chunk(key); chunk != nil {
				s.land.Put(chunk.With(edit))
				if !slices.Contains(s.stale, key) {
					s.stale = append(s.stale, key)
				}
			}
		}
	}
	s.shared = nil
	return true
}

// updateEdits remeshes in rounds. The chunks of a round are all from one moment, and are all replaced in one tick.
// The renderer then shows them in one frame, so there is never a crack between an old mesh and a new one.
func (s *Streamer) updateEdits(ctx context.Context, t *scene.Tick) error {
	if err := s.finishRound(); err != nil || len(s.remesh) > 0 {
		return err
	}
	for _, key := range s.stale {
		chunk := s.land.Chunk(key)
		s.remesh = append(s.remesh, load{key, job.Go(ctx, t.Jobs, func(ctx context.Context) (meshed, error) {
			return s.meshers.mesh(ctx, chunk)
		})})
	}
	s.stale = s.stale[:0]
	if t.Realtime {
		return nil
	}
	for _, l := range s.remesh {
		if _, err := l.future.Wait(ctx); err != nil {
			return err
		}
	}
	return s.finishRound()
}

func (s *Streamer) finishRound() error {
	for _, l := range s.remesh {
		if _, done, err := l.future.Poll(); !done || err != nil {
			return err
		}
	}
	for _, l := range s.remesh {
		result, _, _ := l.future.Poll()
		if err := s.shown[l.key.Index()].mesh.ReplaceWith(result.mesh); err != nil {
			return err
		}
	}
	s.remesh = slices.Delete(s.remesh, 0, len(s.remesh))
	return nil
}
