package render_test

import (
	"context"
	"testing"

	"github.com/weft/weft/internal/testing/shim"
	"github.com/weft/weft/internal/testing/testscene"
	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/job"
	"github.com/weft/weft/render"
	"github.com/weft/weft/scene"
)

func TestALevelLoadsOnADiscreteDevice(t *testing.T) {
	if onShim(t, shim.Options{Discrete: true, TransferQueue: true}) {
		loadLevel(t, render.Config{})
	}
}

// Each load that uploads has the frame wait for a semaphore, and a submission can wait for only a few.
func TestManyLoadsAtOnceAllFinish(t *testing.T) {
	if !onShim(t, shim.Options{Discrete: true, TransferQueue: true, Drop: shim.DropDraws}) {
		return
	}
	r := newTiny(t, render.Config{Realtime: true, Workers: 8, UploadBudget: 1 << 10})
	var loads []*job.Future[*scene.Scene]
	for range 8 {
		s, square := testscene.Filled(t, testscene.Red)
		s.SetMaterial(square, testscene.Unlit(testscene.Texture(t, 128, testscene.Green)))
		loads = append(loads, r.Load(t.Context(), func(context.Context) (*scene.Scene, error) { return s, nil }))
	}
	vktest.Check(t, r.Run(withPatience(t), scene.New(), func(*scene.Tick) error {
		for _, load := range loads {
			if _, done, err := load.Poll(); !done || err != nil {
				return err
			}
		}
		return scene.ErrQuit
	}))
}
