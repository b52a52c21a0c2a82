package gltf_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/weft/weft/gltf"
	"github.com/weft/weft/internal/testing/gltftest"
	"github.com/weft/weft/job"
)

// gallery has many meshes and pictures, each different.
func gallery() *gltftest.Builder {
	b := gltftest.Everything()
	for i := range 12 {
		b.ShowSquare(gltftest.Painted(b.TextureFile(fmt.Sprint(i, ".png"), gltftest.PNG(gltftest.Solid(90-7*i, 30, color.NRGBA{R: uint8(i), A: 255})))))
	}
	return b
}

func newPool(t *testing.T, workers int) *job.Pool {
	pool := job.NewPool(job.Config{Workers: workers})
	t.Cleanup(pool.Close)
	return pool
}

func TestStartGivesTheSameModelOnAnyPool(t *testing.T) {
	b := gallery()
	want := load(t, b)
	for _, workers := range []int{0, 1, 2, 8} {
		synctest.Test(t, func(t *testing.T) {
			var pool *job.Pool
			if workers > 0 {
				pool = newPool(t, workers)
			}
			var fractions []float64
			loader := gltf.Loader{Progress: func(fraction float64) { fractions = append(fractions, fraction) }}
			got, err := loader.Start(t.Context(), pool, b.FS(), "model.gltf").Wait(t.Context())
			if err != nil || !sameModel(got, want) {
				t.Fatalf("on %d workers, got another model, or %v", workers, err)
			}
			if len(fractions) < 24 || fractions[0] != 0 || slices.Index(fractions, 1) != len(fractions)-1 || !slices.IsSorted(fractions) {
				t.Errorf("on %d workers, got progress %v", workers, fractions)
			}
		})
	}
}

func TestTheFirstOfSeveralFaultsIsAlwaysTheOneReported(t *testing.T) {
	b := gallery()
	// The first takes longest to fail.
	b.Files["3.png"] = gltftest.PNG(image.NewGray(image.Rect(0, 0, 500, 500)))
	for _, name := range []string{"3.png", "4.png", "5.png"} {
		b.Files[name] = b.Files[name][:len(b.Files[name])-14]
	}
	for range 10 {
		if _, err := gltf.Load(b.FS(), "model.glb"); err == nil || !strings.Contains(err.Error(), `"3.png"`) {
			t.Fatalf("got %v", err)
		}
	}
}

func TestCancellingAtAnyMoment(t *testing.T) {
	folder, errStop := gallery().FS(), errors.New("stop")
	calls := 0
	must(gltf.Loader{Progress: func(float64) { calls++ }}.Load(t.Context(), folder, "model.glb"))
	pool := newPool(t, 3)
	for stopAt := range calls - 1 {
		for _, inBackground := range []bool{false, true} {
			ctx, cancel := context.WithCancelCause(t.Context())
			call := 0
			loader := gltf.Loader{Progress: func(fraction float64) {
				if call++; call > stopAt {
					cancel(errStop)
				}
				if fraction == 1 {
					t.Errorf("the load finished, though cancelled at call %d", stopAt)
				}
			}}
			var err error
			if inBackground {
				_, err = loader.Start(ctx, pool, folder, "model.glb").Wait(t.Context())
			} else {
				_, err = loader.Load(ctx, folder, "model.glb")
			}
			cancel(nil)
			if !errors.Is(err, errStop) {
				t.Fatalf("cancelled at call %d, got %v", stopAt, err)
			}
		}
	}
}

func TestClosingThePoolEndsALoad(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool, resume := job.NewPool(job.Config{Workers: 2}), make(chan struct{})
		loader := gltf.Loader{Progress: func(float64) { <-resume }}
		future := loader.Start(t.Context(), pool, gallery().FS(), "model.glb")
		synctest.Wait()
		go pool.Close()
		synctest.Wait()
		close(resume)
		if _, err := future.Wait(t.Context()); !errors.Is(err, job.ErrClosed) {
			t.Errorf("got %v, want job.ErrClosed", err)
		}
	})
}

func TestWarningsAreLoggedOnlyAfterSuccess(t *testing.T) {
	var log bytes.Buffer
	loader := gltf.Loader{Logger: slog.New(slog.NewTextHandler(&log, nil))}
	b := gltftest.Quad()
	b.Use("ACME_glow")
	b.Files["paint.png"] = nil
	if _, err := loader.Load(t.Context(), b.FS(), "model.glb"); err == nil || log.Len() > 0 {
		t.Errorf("a broken model gave %v, and logged %q", err, &log)
	}
	delete(b.Files, "paint.png")
	must(loader.Load(t.Context(), b.FS(), "model.glb"))
	if got := log.String(); strings.Count(got, "level=WARN") != 2 || strings.Count(got, "model=model.glb") != 2 {
		t.Errorf("got log %q, want two warnings", got)
	}
}

func TestReport(t *testing.T) {
	b := gltftest.Everything()
	b.Use("ACME_\x1b[2J")
	b.Root["asset"].(object)["copyright"] = "Zoë\n\u202e\a"
	const want = `Model       model.glb (glTF 2.0, binary)
Generator   gltftest
Copyright   Zoë\n\u202e\a
Contents    8 nodes, 4 objects, 3 materials, 2 cameras, 1 light
Geometry    3 meshes, 14 vertices, 6 triangles, 6 lines
Rigging     1 skin, 3 joints, 1 morph target
Scenes      0 "" (default)
            1 "empty"
Animations  0 "curl": 1.00 s, 1 channel
            1 "pulse": 2.00 s, 2 channels
Images      0: PNG, 2x2
            1: JPEG, 8x8
            2: WebP, 4x4
Extensions  EXT_mesh_gpu_instancing
            EXT_texture_webp
            KHR_lights_punctual
            KHR_materials_emissive_strength
            KHR_materials_unlit
            KHR_mesh_quantization
            KHR_texture_transform
Ignored     ACME_\x1b[2J
Warnings    extension ACME_\x1b[2J is not supported, and is ignored
`
	if got := inspect(t, b).String(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
