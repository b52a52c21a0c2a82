package scene

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/state"
	typeset "github.com/weft/weft/internal/text"
)

// MaxTextLength limits one text on a Canvas, in bytes.
const MaxTextLength = typeset.MaxLength

// TextStyle says how a Canvas sets text. It is a plain value.
type TextStyle struct {
	Font  *Font      // Default: DefaultFont.
	Size  float32    // Of an em, in units, as in CSS. Default: 16.
	Color mgl32.Vec4 // Linear RGBA. Default: white; to fade black out, see Exactly or Canvas.Faded.
	Align Align
	// LineSpacing multiplies the font's distance between lines. Default: 1.
	LineSpacing float32
	// NoWrap breaks lines only where the text does, however narrow the box.
	NoWrap bool
	// Language, such as "ja" or "sr", chooses a font's local forms of letters.
	Language string
}

// Align says where text lies in its box: at most one way across, and one way down, as in AlignCenter | AlignMiddle.
// The zero value is the top, and the side from which each paragraph is read.
type Align uint8

// The ways across, and the ways down.
const (
	AlignLeft Align = 1 << iota
	AlignCenter
	AlignRight
	AlignMiddle
	AlignBottom
)

// DrawText writes in a box, and wraps at its width if that is above zero. Text that is too large reaches beyond the box.
// So one of no size is a point to align with: AlignCenter puts the middle of each line at X.
// Each paragraph is read in the direction of its first letter.
//
// It doesn't keep text. It allocates only for a text that it has not seen lately, and other digits don't make one.
func (c Canvas) DrawText(text string, box Rect, style TextStyle) {
	const method = "Canvas.DrawText"
	layout := c.set(method, text, box, &style)
	if layout == nil || c.scale == 0 {
		return
	}
	w := c.scene.world
	d := state.Drawing{First: len(w.Letters), Em: cmp.Or(style.Size, defaultTextSize) * c.scale}
	d.Kind, d.Origin, d.Axis = asset.LetterSprite, c.corner(box.X, box.Y), c.axes.Axis
	// Each line starts on a whole pixel, so that a text looks the same wherever it is.
	start := d.Local(c.pixel(box.X, box.Y))
	for i := range layout.Lines {
		line, first := &layout.Lines[i], len(w.Letters)
		left, baseline := asset.Snap(start[0]+line.Left*c.scale), asset.Snap(start[1]+line.Baseline*c.scale)
		w.Letters = layout.AppendGlyphs(w.Letters, line)
		for i := first; i < len(w.Letters); i++ {
			letter := &w.Letters[i]
			letter.X, letter.Y = left+letter.X*c.scale, baseline+asset.Snap(letter.Y*c.scale)
		}
	}
	d.End = len(w.Letters)
	if !c.add(method, &d, style.Color) {
		w.Letters = w.Letters[:d.First]
	}
}

// MeasureText returns the rectangle round the lines that DrawText would write. It is the same at any scale, and an empty
// text has one line. A letter's ink may reach a little beyond it.
func (c Canvas) MeasureText(text string, box Rect, style TextStyle) Rect {
	layout := c.set("Canvas.MeasureText", text, box, &style)
	if layout == nil {
		return Rect{}
	}
	size := layout.Max.Sub(layout.Min)
	return Rect{box.X + layout.Min[0], box.Y + layout.Min[1], size[0], size[1]}
}

// Caret returns the place of a caret before the character that has a byte of the text, or with len(text) after the
// last. It is as high as a line, and has no width.
func (c Canvas) Caret(text string, box Rect, style TextStyle, index int) Rect {
	layout := c.set("Canvas.Caret", text, box, &style)
	if layout == nil {
		return Rect{}
	}
	top := layout.Caret(index)
	return Rect{X: box.X + top[0], Y: box.Y + top[1], Height: layout.LineHeight}
}

// CaretIndex returns the index whose Caret is nearest to a point. It never parts a letter from its marks.
func (c Canvas) CaretIndex(text string, box Rect, style TextStyle, point mgl32.Vec2) int {
	layout := c.set("Canvas.CaretIndex", text, box, &style)
	if layout == nil {
		return 0
	}
	return layout.Nearest(point.Sub(mgl32.Vec2{box.X, box.Y}))
}

const defaultTextSize = 16

// set returns a layout that holds until the next call, or nil after a mistake.
func (c *Canvas) set(method, text string, box Rect, style *TextStyle) *typeset.Layout {
	if !c.finite(method, box.sum()+style.Size+style.LineSpacing) {
		return nil
	}
	if err := style.check(); err != nil {
		c.scene.refuseMark(method, err)
		return nil
	}
	m := &c.scene.marks
	if m.setter == nil {
		m.setter = new(typeset.Setter)
	}
	share := func(half, whole Align) float32 {
		return when(style.Align&half != 0, float32(0.5)) + when(style.Align&whole != 0, float32(1))
	}
	layout, err := m.setter.Set(text, &typeset.Format{
		Fonts: style.Font.chain(), Language: style.Language,
		Size: cmp.Or(style.Size, defaultTextSize), Spacing: cmp.Or(style.LineSpacing, 1),
		Box: mgl32.Vec2{max(box.Width, 0), max(box.Height, 0)}, Wrap: box.Width > 0 && !style.NoWrap,
		Across: share(AlignCenter, AlignRight), Down: share(AlignMiddle, AlignBottom), FromStart: style.Align&alignAcross == 0,
	})
	if err != nil {
		c.scene.refuseMark(method, err)
	}
	return layout
}

const (
	alignAcross = AlignLeft | AlignCenter | AlignRight
	alignDown   = AlignMiddle | AlignBottom
)

func (t *TextStyle) check() error {
	switch across := t.Align & alignAcross; {
	case t.Size < 0 || t.LineSpacing < 0:
		return fmt.Errorf("text has size %g and line spacing %g, and neither may be negative", t.Size, t.LineSpacing)
	case across&(across-1) != 0 || t.Align&^alignAcross >= alignDown:
		return fmt.Errorf("text has alignment %#b, and takes at most one way across and one way down", t.Align)
	}
	return nil
}
