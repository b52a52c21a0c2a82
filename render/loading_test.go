package render_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/render"
	"github.com/weft/weft/scene"
)

func TestALevelIsBuiltBehindALoadingScreen(t *testing.T) {
	t.Parallel()
	box, err := scene.NewMesh(scene.Cuboid(mgl32.Vec3{1, 1, 1}))
	if err != nil {
		t.Fatal(err)
	}
	surfaces := []scene.Surface{{}, {Alpha: scene.Blend}, {Alpha: scene.Mask}, {Unlit: true}, {DoubleSided: true}}
	var level scene.Object
	var before, loaded render.Stats
	s := scene.New()
	s.SetCamera(scene.Camera{Eye: mgl32.Vec3{0, 2, 5}})
	r := newTiny(t, render.Config{Realtime: true, TickRate: 500, OnFrame: func(stats *render.Stats) error {
		if stats.Tick == 0 {
			before = *stats
		}
		if stats.Visible == 0 {
			return nil
		}
		if stats.PipelinesPending || stats.Pipelines != loaded.Pipelines || stats.VideoMemory <= 0 || stats.VideoBudget < stats.VideoMemory {
			t.Errorf("it had %d pipelines when it had loaded, and the first frame of the level is %+v", loaded.Pipelines, *stats)
		}
		return scene.ErrQuit
	}})
	shown := false
	err = r.Run(withPatience(t), s, func(tick *scene.Tick) error {
		if tick.Number == 1 {
			level = tick.Add(scene.Spec{})
			tick.SetVisible(level, false)
			for _, surface := range surfaces {
				tick.Add(scene.Spec{Parent: level, Mesh: box, Material: scene.NewMaterial(surface)})
			}
		}
		if !shown {
			r.ReadStats(&loaded)
			shown = loaded.Tick >= 1 && loaded.Loaded()
			if shown {
				tick.SetVisible(level, true)
			}
		}
		return nil
	})
	if err != nil || loaded.Pipelines < before.Pipelines+len(surfaces) {
		t.Errorf("%d pipelines became %d: %v", before.Pipelines, loaded.Pipelines, err)
	}
}
