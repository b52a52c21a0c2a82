package render_test

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"strconv"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/testing/fonttest"
	"github.com/weft/weft/internal/testing/testscene"
	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
	"github.com/weft/weft/scene"
)

// easel draws one tick after another on black, with an exposure and a tone map that 2D must not heed.
type easel struct {
	*rendertest.Renderer
	scene *scene.Scene
}

func newEasel(t *testing.T, width, height int) easel {
	t.Helper()
	s := testscene.Flat()
	s.SetEnvironment(scene.Environment{Exposure: 3})
	return easel{newTiny(t, render.Config{Size: image.Pt(width, height)}), s}
}

func (e easel) draw(paint func(scene.Canvas)) *image.RGBA {
	paint(e.scene.Canvas(1))
	return e.Step(e.scene, nil, 1)
}

func area(x, y, width, height float32) scene.Rect {
	return scene.Rect{X: x, Y: y, Width: width, Height: height}
}

func fill(picture draw.Image, r image.Rectangle, c color.Color) {
	draw.Draw(picture, r, image.NewUniform(c), image.Point{}, draw.Src)
}

func blank(size image.Point) *image.RGBA {
	picture := image.NewRGBA(image.Rectangle{Max: size})
	fill(picture, picture.Rect, testscene.Black)
	return picture
}

func textureOf(t *testing.T, picture image.Image) *scene.Texture {
	t.Helper()
	texture, err := scene.NewTexture(picture, scene.EncodingSRGB)
	vktest.Check(t, err)
	return texture
}

func fontOf(t *testing.T, data []byte) *scene.Font {
	t.Helper()
	font, err := scene.NewFont(data, scene.FontOptions{})
	vktest.Check(t, err)
	return font
}

// countPixels returns how many in an area are of a kind.
func countPixels(picture *image.RGBA, r image.Rectangle, kind func(color.RGBA) bool) (count int) {
	for i := range r.Dx() * r.Dy() {
		if kind(picture.RGBAAt(r.Min.X+i%r.Dx(), r.Min.Y+i/r.Dx())) {
			count++
		}
	}
	return count
}

var untinted mgl32.Vec4

func TestCanvasColoursComeOutAsGiven(t *testing.T) {
	t.Parallel()
	want := blank(image.Pt(256, 3))
	for i := range 3 * 256 {
		want.SetRGBA(i%256, i/256, color.RGBA{uint8(i), uint8(255 - i), uint8(7 * i), 255})
	}
	ramp := scene.Image{Texture: textureOf(t, want), Region: area(0, 1, 256, 1)}
	white := scene.Image{Texture: testscene.Texture(t, 1, testscene.White)}
	rendertest.Identical(t, newEasel(t, 256, 3).draw(func(c scene.Canvas) {
		c.DrawImage(ramp, area(0.3, 1.2, 256, 1), untinted)
		for x := range 256 {
			given := want.RGBAAt(x, 0)
			linear := scene.SRGB(uint32(given.R)<<16 | uint32(given.G)<<8 | uint32(given.B))
			c.DrawRect(area(float32(x), 0, 1, 1), linear)
			c.DrawImage(white, area(float32(x), 2, 1, 1), linear)
		}
	}), want)
}

func TestARegionShowsNothingOfItsNeighbours(t *testing.T) {
	t.Parallel()
	e := newEasel(t, 96, 96)
	for _, side := range []int{256, 251} {
		atlas := testscene.Picture(side, testscene.Red)
		fill(atlas, image.Rect(37, 53, 37+131, 53+150), testscene.Green)
		region := scene.Image{Texture: textureOf(t, atlas), Region: area(37, 53, 131, 150)}
		for _, size := range []float32{1, 2, 3.3, 7, 12, 20, 33, 60, 400} {
			picture := e.draw(func(c scene.Canvas) {
				c.DrawImage(region, area(0, 0, size, size), untinted)
				c.DrawImage(region, area(0, 90, 96, size/10), untinted)
				c.Moved(48.3, 30).Rotated(0.7).DrawImage(region, area(0, 0, size, size), untinted)
			})
			if red := countPixels(picture, picture.Rect, func(c color.RGBA) bool { return c.R > 0 }); red > 0 || picture.RGBAAt(0, 0) != testscene.Green {
				t.Errorf("from %d texels at %g pixels, %d have red, and the first is %v", side, size, red, picture.RGBAAt(0, 0))
			}
		}
	}
}

func TestClearTexelsLeaveNoDarkRim(t *testing.T) {
	t.Parallel()
	e, dots := newEasel(t, 64, 64), image.NewNRGBA(image.Rect(0, 0, 128, 128))
	for i := range 128 * 128 {
		if (i%128/5+i/128/5)%2 == 0 {
			dots.SetNRGBA(i%128, i/128, color.NRGBA{255, 255, 255, uint8(100 + i%156)})
		}
	}
	texture := textureOf(t, dots)
	for _, size := range []float32{5, 19, 50, 333} {
		picture := e.draw(func(c scene.Canvas) {
			c.DrawRect(area(0, 0, 64, 64), untinted)
			c.Rotated(0.1).DrawImage(scene.Image{Texture: texture}, area(3, 1, size, size), untinted)
		})
		if dark := countPixels(picture, picture.Rect, func(c color.RGBA) bool { return c != testscene.White }); dark > 0 {
			t.Errorf("at %g pixels, white on white has %d that are darker", size, dark)
		}
	}
}

func TestAShrunkenImageIsTheAverageOfItsTexels(t *testing.T) {
	t.Parallel()
	e, checks := newEasel(t, 64, 64), image.NewGray(image.Rect(0, 0, 256, 256))
	for i := range checks.Pix {
		checks.Pix[i] = uint8((i + i/256) % 2 * 255)
	}
	texture := textureOf(t, checks)
	for _, size := range []int{4, 8, 16, 21, 32, 50, 64} {
		picture := e.draw(func(c scene.Canvas) {
			c.DrawImage(scene.Image{Texture: texture}, area(0, 0, float32(size), float32(size)), untinted)
		})
		const half = 188 // In sRGB. Below an eighth of the size, samples stand for the texels, and leave some noise.
		if off := countPixels(picture, image.Rect(0, 0, size, size), func(c color.RGBA) bool { return c.R < half-24 || c.R > half+24 }); off > 0 {
			t.Errorf("at %d pixels, %d are not grey, and the first is %v", size, off, picture.RGBAAt(0, 0))
		}
	}
}

func TestAPanelKeepsItsBorderAndHasNoSeams(t *testing.T) {
	t.Parallel()
	e, art := newEasel(t, 96, 96), testscene.Picture(12, testscene.Red)
	fill(art, image.Rect(2, 4, 8, 10), testscene.Blue)
	panel := scene.Image{Texture: textureOf(t, art), Border: scene.Border{Left: 2, Top: 4, Right: 4, Bottom: 2}}
	want := blank(image.Pt(96, 96))
	fill(want, image.Rect(2, 2, 62, 32), testscene.Red)
	fill(want, image.Rect(5, 8, 56, 29), testscene.Blue)
	fill(want, image.Rect(2, 45, 62, 75), testscene.Red)
	fill(want, image.Rect(5, 48, 60, 73), testscene.Blue)
	rendertest.Identical(t, e.draw(func(c scene.Canvas) {
		c.Scaled(1.5).DrawImage(panel, area(1, 1, 40, 20), untinted)
		flipped := panel
		flipped.FlipX, flipped.BorderScale = true, 0.5
		c.Scaled(1.5).DrawImage(flipped, area(1, 30, 40, 20), untinted)
	}), want)

	glass := scene.Image{Texture: testscene.Texture(t, 12, color.RGBA{128, 128, 128, 128}), Border: panel.Border}
	for _, angle := range []float32{0, 0.3, math.Pi / 2} {
		picture := e.draw(func(c scene.Canvas) {
			c.Moved(48, 48).Rotated(angle).Scaled(9.37).DrawImage(glass, area(-7, -7, 14, 14), untinted)
		})
		if seams := countPixels(picture, picture.Rect, func(c color.RGBA) bool { return c != testscene.Middle(picture) }); seams > 0 || testscene.Middle(picture).R < 128 {
			t.Errorf("turned by %g, %d pixels differ from %v", angle, seams, testscene.Middle(picture))
		}
	}
}

func TestShapesAreSharpAndInTheOrderOfDrawing(t *testing.T) {
	t.Parallel()
	e, want := newEasel(t, 64, 40), blank(image.Pt(64, 40))
	art := testscene.Picture(2, testscene.Green)
	art.SetRGBA(0, 0, testscene.Blue)
	sprite := scene.Image{Texture: textureOf(t, art), Pixelated: true}
	boxes := scene.TextStyle{Font: fontOf(t, fonttest.Boxes("a").File()), Size: 8}
	picture := e.draw(func(c scene.Canvas) {
		for i := range 10 { // Tiles at a scale that puts their edges within pixels.
			c.Scaled(1.25).DrawRect(area(float32(2*i), 0, 2, 4), mgl32.Vec4{1, 0, 0, 1})
		}
		fill(want, image.Rect(0, 0, 25, 5), testscene.Red)
		e.scene.DrawRect(area(2, 2, 20, 20), mgl32.Vec4{})
		fill(want, image.Rect(2, 2, 22, 22), testscene.White)
		c.Moved(16, 4).Rotated(math.Pi/2).DrawImage(sprite, area(0, 0, 12, 12), untinted)
		fill(want, image.Rect(4, 4, 16, 16), testscene.Green)
		fill(want, image.Rect(10, 4, 16, 10), testscene.Blue)
		e.scene.DrawRect(area(8, 8, 4, 4), mgl32.Vec4{1, 0, 0, 1})
		fill(want, image.Rect(8, 8, 12, 12), testscene.Red)
		c.Clipped(area(30, 0, 26, 99)).Clipped(area(0, 12, 99, 99)).Scaled(2.5).DrawText("aa", area(12.1, 4.1, 0, 0), boxes)
		fill(want, image.Rect(30, 12, 40, 30), testscene.White)
		fill(want, image.Rect(50, 12, 56, 30), testscene.White)
	})
	rendertest.Identical(t, picture, want)
}

func TestATurnedClipIsTheTurnedRectangle(t *testing.T) {
	t.Parallel()
	e, anchor := newEasel(t, 48, 48), scene.Anchor{Point: mgl32.Vec3{-0.25, 0.25, 0}}
	want := e.draw(func(c scene.Canvas) {
		c.Clipped(area(0, 0, 48, 30)).Moved(18, 18).Rotated(0.5).DrawRect(area(-4, -8, 20, 16), untinted)
	})
	got := e.draw(func(c scene.Canvas) {
		c = c.Clipped(area(0, 0, 48, 30)).At(anchor).Rotated(0.5).Clipped(area(-4, -8, 50, 50)).Clipped(area(-34, -42, 50, 50))
		c.Rotated(-0.5).DrawRect(area(-99, -99, 200, 200), untinted)
	})
	rendertest.Identical(t, got, want)
	if white := countPixels(got, got.Rect, func(c color.RGBA) bool { return c.R > 187 }); white < 290 || white > 320 {
		t.Errorf("%d pixels are over half covered, of 320 before the cut", white)
	}
}

func TestATargetIsAnImageOfThisFrame(t *testing.T) {
	t.Parallel()
	e := newEasel(t, 16, 16)
	target, err := scene.NewTarget(scene.TargetSize{Scale: 2})
	vktest.Check(t, err)
	for _, want := range []color.RGBA{{0x20, 0x20, 0x20, 255}, {0xC0, 0x10, 0x80, 255}} {
		background := scene.SRGB(uint32(want.R)<<16 | uint32(want.G)<<8 | uint32(want.B))
		e.scene.SetViews(scene.View{}, scene.View{Target: target, NoSky: true, Background: background})
		expectMiddle(t, e.draw(func(c scene.Canvas) { c.DrawImage(scene.Image{Texture: target}, area(4, 4, 8, 8), untinted) }), want)
	}
}

func TestImagesComeAndGoByTheThousand(t *testing.T) {
	t.Parallel()
	e, textures := newEasel(t, 16, 16), make([]*scene.Texture, 120)
	for i := range textures {
		textures[i] = testscene.Texture(t, 1, testscene.Red)
	}
	paint := func(c scene.Canvas) {
		for _, texture := range textures {
			c.DrawImage(scene.Image{Texture: texture}, area(8, 8, 1, 1), untinted)
		}
	}
	for round := range uint8(40) { // Enough for old descriptor sets to be swept.
		want := color.RGBA{round, 200, 0, 255}
		for _, texture := range textures {
			vktest.Check(t, texture.Replace(testscene.Picture(1+int(round%2), want)))
		}
		expectMiddle(t, e.draw(paint), want)
	}
	expectMiddle(t, e.draw(func(c scene.Canvas) {
		paint(c)
		for _, texture := range textures {
			texture.Release()
		}
	}), testscene.Black)
}

func TestTextDoesNotDependOnEarlierFrames(t *testing.T) {
	t.Parallel()
	write := func(size float32) func(scene.Canvas) {
		return func(c scene.Canvas) {
			c.DrawText("Steady", area(0, 0, 0, 0), scene.TextStyle{})
			c.DrawText("W", area(0, -size/4, 0, 0), scene.TextStyle{Size: size, Color: mgl32.Vec4{1, 0, 0, 0.5}})
		}
	}
	used := newEasel(t, 96, 64)
	for size := float32(900); size < 924; size++ { // Enough to fill the atlas twice.
		used.draw(write(size))
	}
	rendertest.Identical(t, used.draw(write(923)), newEasel(t, 96, 64).draw(write(923)))
}

func TestInRealTimeLettersDoNotWaitForUploads(t *testing.T) {
	t.Parallel()
	r := newTiny(t, render.Config{Realtime: true, TickRate: 500, UploadBudget: 1024})
	s, slow := testscene.Flat(), scene.Image{Texture: testscene.Texture(t, 1024, testscene.Red)}
	style := scene.TextStyle{Font: fontOf(t, fonttest.Boxes("a").File()), Size: 32}
	r.Step(s, nil, 2)
	picture := r.Step(s, func(t *scene.Tick) error {
		t.Canvas(1).DrawText("a", scene.Rect{}, style)
		t.Canvas(1).DrawImage(slow, area(0, 0, 16, 16), mgl32.Vec4{0, 0, 1, 1})
		return nil
	}, 1)
	expectMiddle(t, picture, testscene.White)
}

// hud returns a tick that draws some of everything, and changes all of it.
func hud(t *testing.T, s *scene.Scene) func(*scene.Tick) error {
	font := scene.DefaultFont().WithFallback(fontOf(t, fonttest.Arabic(t)))
	art := testscene.Picture(8, color.RGBA{240, 200, 90, 255})
	fill(art, image.Rect(2, 2, 6, 6), color.RGBA{10, 20, 60, 200})
	var frames []*scene.Texture
	for range 40 {
		frames = append(frames, textureOf(t, art))
	}
	enemy := s.Add(scene.Spec{})
	var score []byte
	return func(t *scene.Tick) error {
		c := t.Canvas(1.25)
		panel := scene.Image{Texture: frames[t.Number%40], Border: scene.Border{Left: 2, Top: 2, Right: 2, Bottom: 2}}
		c.DrawImage(panel, area(2, 2, 124, 60), untinted)
		c.DrawText("Łukasz, Ελένη, Юля: مَرْحَبًا بالعالم", area(6, 2, 116, 60), scene.TextStyle{Font: font, Align: scene.AlignCenter | scene.AlignMiddle})
		score = strconv.AppendInt(append(score[:0], "Score "...), 100_000+37*t.Number, 10)
		t.SetPosition(enemy, mgl32.Vec3{float32(t.Number%8) / 20, -0.4, 0})
		c.At(scene.Anchor{Object: enemy}).Rotated(-0.1).DrawText(string(score), scene.Rect{}, scene.TextStyle{Size: float32(12 + t.Number%4), Align: scene.AlignCenter})
		t.DrawText("Łukasz Ελένη Юля?", 4, 112, 16, mgl32.Vec4{})
		return nil
	}
}

func TestCanvasPicture(t *testing.T) {
	t.Parallel()
	rendertest.Golden(t, "canvas", rendertest.SamePixels(t, render.Config{Size: image.Pt(160, 128), MSAA: 1}, 3, func() (*scene.Scene, func(*scene.Tick) error) {
		s := testscene.Flat()
		return s, hud(t, s)
	}))
}

func TestACanvasMakesNoGarbage(t *testing.T) {
	for _, config := range []render.Config{{}, {Realtime: true, TickRate: 1000}} {
		var garbage vktest.Garbage
		config.Size = image.Pt(160, 128)
		config.OnFrame = func(*render.Stats) error {
			if garbage.Frame() {
				return scene.ErrQuit
			}
			return nil
		}
		s := testscene.Flat()
		vktest.Check(t, newTiny(t, config).Run(t.Context(), s, hud(t, s)))
		garbage.Check(t)
	}
}
