package render_test

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/testing/ktxtest"
	"github.com/weft/weft/internal/testing/testscene"
	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
	"github.com/weft/weft/scene"
)

func textureInFile(t *testing.T, file []byte) *scene.Texture {
	t.Helper()
	texture, err := scene.ReadTexture(bytes.NewReader(file), scene.EncodingSRGB)
	vktest.Check(t, err)
	return texture
}

// showingMiddleOf returns a scene that is filled with the middle of a texture.
func showingMiddleOf(t *testing.T, texture *scene.Texture, alpha scene.AlphaMode) *scene.Scene {
	s, square := testscene.Filled(t, color.RGBA{255, 255, 255, 255})
	s.SetMaterial(square, scene.NewMaterial(scene.Surface{Unlit: true, Alpha: alpha, BaseColorMap: scene.Map{Texture: texture}}))
	return s
}

var primaries = []*image.Uniform{image.NewUniform(testscene.Red), image.NewUniform(testscene.Green), image.NewUniform(testscene.Blue)}

func TestAnUpdateShowsInItsOwnTicksFrame(t *testing.T) {
	t.Parallel()
	for _, alpha := range []scene.AlphaMode{scene.Opaque, scene.Mask} {
		texture, err := scene.NewTexture(image.NewNRGBA(image.Rect(0, 0, 256, 130)), scene.EncodingSRGB)
		vktest.Check(t, err)
		s, ticks := showingMiddleOf(t, texture, alpha), 0
		r := newTiny(t, render.Config{})
		r.Step(s, nil, 1)
		paint := func(*scene.Tick) error {
			ticks++
			if ticks == 8 {
				vktest.Check(t, texture.Replace(image.NewGray(image.Rect(0, 0, 250, 131))))
			}
			return texture.Update(image.Rect(100, 50, 150, 80), primaries[ticks%3], image.Point{})
		}
		for _, steps := range []int{1, 1, 5, 1, 2} {
			picture := r.Step(s, paint, steps)
			expectMiddle(t, picture, primaries[ticks%3].C.(color.RGBA))
		}
		// Another renderer has none of the texels.
		expectMiddle(t, newTiny(t, render.Config{}).Step(s, nil, 1), primaries[ticks%3].C.(color.RGBA))
	}
}

func TestUpdatesMakeNoGarbageAndNeedNoBudget(t *testing.T) {
	for _, config := range []render.Config{{}, {Realtime: true, TickRate: 500, UploadBudget: 1}} {
		texture, err := scene.NewTexture(image.NewGray(image.Rect(0, 0, 100, 100)), scene.EncodingSRGB)
		vktest.Check(t, err)
		var garbage vktest.Garbage
		config.OnFrame = func(stats *render.Stats) error {
			if stats.UploadsPending > 0 {
				t.Errorf("%d bytes are waiting", stats.UploadsPending)
			}
			if garbage.Frame() {
				return scene.ErrQuit
			}
			return nil
		}
		vktest.Check(t, newTiny(t, config).Run(t.Context(), showingMiddleOf(t, texture, scene.Opaque), func(*scene.Tick) error {
			return texture.Update(image.Rect(20, 20, 80, 80), primaries[0], image.Point{})
		}))
		garbage.Check(t)
	}
}

func TestAnUpdateReachesKeptShadows(t *testing.T) {
	t.Parallel()
	draw := func(without render.Savings) (before, after *image.RGBA) {
		w := newTown(t)
		r := rendertest.New(t, render.Config{Size: image.Pt(96, 72), MSAA: 1, Quality: render.Quality{Without: without}})
		fill := func(with image.Image) func(*scene.Tick) error {
			return func(*scene.Tick) error { return w.holes.Update(image.Rect(0, 0, 999, 999), with, image.Point{}) }
		}
		return r.Step(w.Scene, fill(image.White), 2), r.Step(w.Scene, fill(image.Transparent), 1)
	}
	before, kept := draw(0)
	_, redrawn := draw(render.KeptShadows)
	rendertest.Identical(t, kept, redrawn)
	if bytes.Equal(before.Pix, kept.Pix) {
		t.Error("the update changed nothing")
	}
}

func TestWideTexturesAreDrawn(t *testing.T) {
	t.Parallel()
	expectWideTextures(t)
}

// expectWideTextures scales textures back to green, which they reach only if they keep their range.
func expectWideTextures(t *testing.T) {
	bright := scene.NewFloatImage(image.Rect(0, 0, 1, 1))
	bright.SetFloat(0, 0, mgl32.Vec4{0, 1000, 0, 1})
	r := newTiny(t, render.Config{})
	for _, c := range []struct {
		picture image.Image
		precise bool
		scale   float32
	}{{bright, false, 0.001}, {bright, true, 0.001}, {testscene.Picture(2, testscene.Green), true, 1}} {
		texture, err := scene.NewTextureWith(c.picture, scene.TextureOptions{Precise: c.precise})
		vktest.Check(t, err)
		s, square := testscene.Filled(t, color.RGBA{255, 255, 255, 255})
		s.SetMaterial(square, scene.NewMaterial(scene.Surface{Unlit: true, BaseColor: mgl32.Vec4{1, c.scale, 1, 1}, BaseColorMap: scene.Map{Texture: texture}}))
		expectMiddle(t, r.Step(s, nil, 1), testscene.Green)
		var patch image.Image = primaries[0]
		if c.picture == bright {
			patch = &scene.FloatImage{Pix: []float32{1, 0, 0, 1}, Stride: 4, Rect: bright.Rect}
		}
		vktest.Check(t, texture.Update(c.picture.Bounds(), patch, image.Point{}))
		expectMiddle(t, r.Step(s, nil, 1), testscene.Red)
	}
}

func TestCompressedTexturesArriveInRealTime(t *testing.T) {
	t.Parallel()
	expectCompressedTexturesToArrive(t)
}

// expectCompressedTexturesToArrive also releases some while they are on their way, and closes the renderer on one.
func expectCompressedTexturesToArrive(t *testing.T) {
	file := ktxtest.Sample("etc1s-flat")
	s, square := testscene.Filled(t, color.RGBA{255, 255, 255, 255})
	var texture *scene.Texture
	var settled atomic.Bool
	ticks, quiet := 0, 0
	r := newTiny(t, render.Config{Realtime: true, TickRate: 200, OnFrame: func(stats *render.Stats) error {
		quiet++
		if stats.UploadsPending > 0 || stats.PipelinesPending || !settled.Load() {
			quiet = 0
		}
		if quiet == 5 {
			return scene.ErrQuit
		}
		return nil
	}})
	vktest.Check(t, r.Run(withPatience(t), s, func(*scene.Tick) error {
		if ticks++; ticks > 10 {
			settled.Store(true)
			return nil
		}
		if texture != nil {
			texture.Release()
		}
		texture = textureInFile(t, file)
		s.SetMaterial(square, testscene.Unlit(texture))
		return nil
	}))
	if got := testscene.Middle(r.Step(s, nil, 1)); got.R > 12 || got.G < 245 {
		t.Errorf("the middle is %v, not green", got)
	}
	r.Step(s, func(*scene.Tick) error {
		s.SetMaterial(square, testscene.Unlit(textureInFile(t, file)))
		return nil
	}, 2)
}

func TestAnyGoroutineMayUpdateWhileFramesRun(t *testing.T) {
	inBothPacings(t, func(t *testing.T, config render.Config) {
		black := image.NewGray(image.Rect(0, 0, 130, 70))
		texture, err := scene.NewTexture(black, scene.EncodingSRGB)
		vktest.Check(t, err)
		s, r := showingMiddleOf(t, texture, scene.Mask), newTiny(t, config)
		var stop atomic.Bool
		var group sync.WaitGroup
		for _, replaces := range []bool{false, true} {
			group.Go(func() {
				for i := 0; !stop.Load(); i++ {
					err := texture.Update(image.Rect(i%130, 0, i%130+9, 70), primaries[i%3], image.Point{})
					if replaces && i%50 == 0 {
						err = errors.Join(err, texture.Replace(black))
					}
					if err != nil {
						t.Error(err)
					}
					runtime.Gosched()
				}
			})
		}
		func() {
			defer group.Wait()
			defer stop.Store(true)
			r.Step(s, nil, 30)
		}()
		vktest.Check(t, texture.Update(black.Rect, primaries[2], image.Point{}))
		expectMiddle(t, r.Step(s, nil, 5), testscene.Blue)
	})
}
