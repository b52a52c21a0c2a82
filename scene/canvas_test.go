package scene

import (
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/testing/fonttest"
)

func TestCanvasMistakesAreNamed(t *testing.T) {
	texture, nan := textureFrom(t, greyRow(1, 2, 3, 4), EncodingSRGB), float32(math.NaN())
	box, white := Rect{Width: 4, Height: 4}, mgl32.Vec4{}
	for cause, mistake := range map[string]func(Canvas){
		"Canvas.Moved: a number is not finite":    func(c Canvas) { c.Moved(nan, 0) },
		"Canvas.DrawRect: a number is not finite": func(c Canvas) { c.DrawRect(box, mgl32.Vec4{nan}) },
		"Canvas.At: a number is not finite":       func(c Canvas) { c.At(Anchor{Point: mgl32.Vec3{nan}}).DrawRect(box, white) },
		"no texture":                              func(c Canvas) { c.DrawImage(Image{}, box, white) },
		"not within its texture of 4x1":           func(c Canvas) { c.DrawImage(Image{Texture: texture, Region: box}, box, white) },
		"see FlipX":                               func(c Canvas) { c.DrawImage(Image{Texture: texture, Region: Rect{4, 0, -4, 1}}, box, white) },
		"more than its image":                     func(c Canvas) { c.DrawImage(Image{Texture: texture, Border: Border{Left: 3, Right: 2}}, box, white) },
		"size -1":                                 func(c Canvas) { c.DrawText("a", box, TextStyle{Size: -1}) },
		"one way across":                          func(c Canvas) { c.DrawText("a", box, TextStyle{Align: AlignLeft | AlignRight}) },
		"one way down":                            func(c Canvas) { c.MeasureText("a", box, TextStyle{Align: AlignMiddle | AlignBottom}) },
		"the limit is 1048576":                    func(c Canvas) { c.DrawText(strings.Repeat("a", MaxTextLength+1), box, TextStyle{}) },
		"stale object": func(c Canvas) {
			c.At(Anchor{Object: New().Add(Spec{})}).DrawText("a", box, TextStyle{})
		},
	} {
		s := New()
		mistake(s.Canvas(1))
		wantErrorAbout(t, s.Err(), cause)
		if len(s.world.Drawings)+len(s.world.Letters) > 0 {
			t.Errorf("%s: something was drawn", cause)
		}
	}
	_, err := NewFont(fonttest.Boxes("a").File(), FontOptions{Weight: nan})
	wantErrorAbout(t, err, "from 1 to 1000")
}

func TestWhatCannotBeSeenIsNoMistake(t *testing.T) {
	s, released := New(), textureFrom(t, greyRow(1), EncodingSRGB)
	released.Release()
	c, box := s.Canvas(1), Rect{Width: 4, Height: 4}
	for _, unseen := range []Canvas{s.Canvas(0), c.Faded(0), c.Scaled(0), c.Scaled(-0.1), c.Clipped(Rect{}), c.Rotated(1).Clipped(box).Clipped(Rect{5, 0, 4, 4})} {
		unseen.DrawRect(box, mgl32.Vec4{})
		unseen.DrawText("a", box, TextStyle{})
	}
	c.DrawRect(Rect{Width: -3, Height: 4}, mgl32.Vec4{})
	c.DrawImage(Image{Texture: released}, box, mgl32.Vec4{})
	if s.Err() != nil || len(s.world.Drawings)+len(s.world.Letters) > 0 {
		t.Errorf("got %v, and %v", s.Err(), s.world.Drawings)
	}
}

func TestTextIsMeasuredInUnitsAtAnyScale(t *testing.T) {
	font, err := NewFont(fonttest.Boxes("ab ").File(), FontOptions{})
	if err != nil {
		t.Fatal(err)
	}
	box, style := Rect{100, 200, 40, 60}, TextStyle{Font: font, Size: 10, Align: AlignRight | AlignMiddle}
	for _, scale := range []float32{1, 1.75} {
		c := New().Canvas(scale)
		if got := c.MeasureText("ab aba", box, style); got != (Rect{110, 220, 30, 20}) {
			t.Errorf("the text is at %v", got)
		}
		if got := c.Caret("ab aba", box, style, 4); got != (Rect{120, 230, 0, 10}) {
			t.Errorf("the caret is at %v", got)
		}
		if got := c.CaretIndex("ab aba", box, style, mgl32.Vec2{127, 300}); got != 5 {
			t.Errorf("the index is %d", got)
		}
		loose := style
		loose.NoWrap = true
		if got := c.MeasureText("ab aba", box, loose); got != (Rect{80, 225, 60, 10}) {
			t.Errorf("unwrapped, the text is at %v", got)
		}
	}
}

func TestTheDefaultFontComesAfterEveryFallback(t *testing.T) {
	var fonts []*Font
	for _, characters := range []string{"a", "b"} {
		font, err := NewFont(fonttest.Boxes(characters).File(), FontOptions{})
		if err != nil {
			t.Fatal(err)
		}
		fonts = append(fonts, font)
	}
	width := func(text string, font *Font) float32 {
		return New().Canvas(1).MeasureText(text, Rect{}, TextStyle{Font: font, Size: 1}).Width
	}
	if both := fonts[0].WithFallback(fonts[1]); width("ab", both) != 2 || width("Ł", both) != width("Ł", nil) {
		t.Errorf("the widths are %g and %g", width("ab", both), width("Ł", both))
	}
	if got := width("ab", DefaultFont().WithFallback(fonts...)); got != width("ab", nil) {
		t.Errorf("with the default font first, the width is %g", got)
	}
}

func TestFromScreenUndoesTheCanvas(t *testing.T) {
	got := New().Canvas(2).Moved(10, 5).Rotated(math.Pi / 2).Scaled(2).FromScreen(mgl32.Vec2{12, 22})
	if got != (mgl32.Vec2{3, 2}) || !(Rect{3, 2, 1, 1}).Contains(got) || (Rect{2, 2, 1, 1}).Contains(got) {
		t.Errorf("got %v", got)
	}
}

func TestASecondAnchorKeepsTheClips(t *testing.T) {
	box := Rect{Width: 40, Height: 40}
	for _, next := range []Anchor{{}, {Point: mgl32.Vec3{1, 2, 3}}} {
		s := New()
		label := s.Canvas(1).Clipped(box).At(Anchor{}).Clipped(Rect{Width: 8, Height: 8}).Rotated(0.3).Clipped(box)
		label.DrawRect(box, mgl32.Vec4{})
		label.At(next).DrawRect(box, mgl32.Vec4{})
		label.Clipped(Rect{}).At(next).DrawRect(box, mgl32.Vec4{})
		if len(s.world.Drawings) != 2 {
			t.Fatalf("there are %d drawings, want none for the empty clip", len(s.world.Drawings))
		}
		if want, got := s.world.Drawings[0], s.world.Drawings[1]; got.Bounds != want.Bounds || got.Fixed != want.Fixed || got.Clip != want.Clip {
			t.Errorf("got the clips of %+v, want those of %+v", got, want)
		}
	}
}
