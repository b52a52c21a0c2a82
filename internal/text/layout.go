package text

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"
)

// Format says how to set a text. Lengths are in any one unit, which is also the layout's.
type Format struct {
	Fonts    []*File // In order of preference. The first gives lines their height.
	Language string
	Size     float32 // Of an em.
	Spacing  float32 // Of lines, as a multiple of the font's.

	Box  mgl32.Vec2 // The size of what the text is aligned in.
	Wrap bool
	// The share of the spare room that lies left of a line, and above the text.
	Across, Down float32
	// FromStart takes the place of Across: each paragraph keeps to the side from which it is read.
	FromStart bool
}

// Layout is a text in its box, measured from the top left of that.
type Layout struct {
	Lines      []Line // There is at least one.
	LineHeight float32
	Min, Max   mgl32.Vec2 // Round the lines.

	text   []byte
	shaped *shaped
	size   float32
	places []place // By cell.
	order  []int
}

// Line is one line of a layout.
type Line struct {
	Left, Top, Baseline float32

	first, end int     // Of its cells.
	width      float32 // Without the spaces at which it was broken,
	hanging    float32 // which take this much.
	backwards  bool    // Its paragraph is read from the right.
}

// place is where a cell is, from its line's left.
type place struct {
	left, width float32
	level       uint8
}

func (l *Layout) arrange(text *shaped, f *Format) {
	l.shaped, l.size = text, f.Size
	l.places = slices.Grow(l.places[:0], len(text.cells))[:len(text.cells)]
	limit := float32(math.MaxFloat32)
	if f.Wrap {
		limit = f.Box[0] + f.Size/256 // So that a text fits the width that was measured for it, however that was rounded.
	}
	l.Lines = l.Lines[:0]
	var widest float32
	for first, end := 0, 0; first < len(text.cells); {
		if first == end {
			end += 1 + slices.IndexFunc(text.cells[first:], func(c cell) bool { return c.kind == terminator })
		}
		line := Line{first: first, end: l.breakLine(first, limit), backwards: text.cells[end-1].level == 1}
		l.fill(&line, limit)
		l.Lines = append(l.Lines, line)
		first, widest = line.end, max(widest, line.width)
	}
	l.align(f, widest)
}

// breakLine returns where a line ends, and gives its cells their widths. It breaks a word only if that is too long.
func (l *Layout) breakLine(first int, limit float32) int {
	var x float32
	word, anywhere := 0, 0
	for i := first; ; i++ {
		c := &l.shaped.cells[i]
		width := l.advance(c, x)
		l.places[i] = place{width: width, level: c.level}
		if c.kind == terminator {
			return i + 1
		}
		if i > first && !c.joined {
			anywhere = i
			if c.startsWord {
				word = i
			}
		}
		x += width
		if x > limit && c.kind == inked && anywhere > 0 {
			return cmp.Or(word, anywhere)
		}
	}
}

func (l *Layout) advance(c *cell, x float32) float32 {
	switch stop := l.shaped.tab * l.size; {
	case c.digits != nil:
		return c.digits[l.digit(c)].advance * l.size
	case c.kind == tab && stop > 0:
		const nearest = 1.0 / 16 // Of a stop: a tab is never thinner.
		return float32(math.Floor(float64(x/stop+nearest))+1)*stop - x
	}
	return c.advance * l.size
}

func (l *Layout) digit(c *cell) rune {
	r, _ := utf8.DecodeRune(l.text[c.offset:])
	return digitValue(r)
}

// fill puts a line's cells side by side.
func (l *Layout) fill(line *Line, limit float32) {
	cells := l.shaped.cells
	for i := line.end - 1; i >= line.first && cells[i].kind != inked; i-- {
		line.hanging += l.places[i].width
		l.places[i].level = 0 // Spaces at the end go the way of the paragraph: rule L1.
		if line.backwards {
			l.places[i].level = 1
		}
	}
	l.order = l.order[:0]
	for i := line.first; i < line.end; i++ {
		l.order = append(l.order, i)
	}
	reorder(l.order, func(i int) uint8 { return l.places[i].level })
	var x float32
	for _, i := range l.order {
		l.places[i].left = x
		x += l.places[i].width
	}
	if cells[line.end-1].kind == terminator && x <= limit {
		line.hanging = 0 // A space that was just typed counts.
	}
	line.width = x - line.hanging
}

func (l *Layout) align(f *Format, widest float32) {
	file := f.Fonts[0]
	l.LineHeight = (file.ascent + file.descent + file.gap) * f.Size * f.Spacing
	baseline := (l.LineHeight + (file.ascent-file.descent)*f.Size) / 2
	height := l.LineHeight * float32(len(l.Lines))
	top := (f.Box[1] - height) * f.Down
	l.Min, l.Max = mgl32.Vec2{math.MaxFloat32, top}, mgl32.Vec2{-math.MaxFloat32, top + height}
	for i := range l.Lines {
		line := &l.Lines[i]
		left := (f.Box[0] - line.width) * f.Across
		if f.FromStart && line.backwards {
			left = cmp.Or(f.Box[0], widest) - line.width
		}
		l.Min[0], l.Max[0] = min(l.Min[0], left), max(l.Max[0], left+line.width)
		if line.backwards {
			left -= line.hanging
		}
		line.Left, line.Top = left, top+l.LineHeight*float32(i)
		line.Baseline = line.Top + baseline
	}
}

// AppendGlyphs adds a line's glyphs, measured from its Left and its Baseline.
func (l *Layout) AppendGlyphs(out []Glyph, line *Line) []Glyph {
	for i := line.first; i < line.end; i++ {
		c := &l.shaped.cells[i]
		glyphs := l.shaped.glyphs[c.first:c.end]
		if c.digits != nil {
			glyphs = c.digits[l.digit(c)].glyphs
		}
		for _, g := range glyphs {
			g.X, g.Y = l.places[i].left+g.X*l.size, g.Y*l.size
			out = append(out, g)
		}
	}
	return out
}

// Caret returns the top of a caret that stands before the character which has a byte of the text, or at its end.
func (l *Layout) Caret(offset int) mgl32.Vec2 {
	cells := l.shaped.cells
	at := max(sort.Search(len(cells), func(i int) bool { return int(cells[i].offset) > offset })-1, 0)
	line := &l.Lines[sort.Search(len(l.Lines), func(i int) bool { return l.Lines[i].end > at })]
	return mgl32.Vec2{line.Left + l.places[at].start(), line.Top}
}

// start returns the side from which a cell is read.
func (p *place) start() float32 { return p.left + float32(p.level%2)*p.width }

// Nearest returns the offset whose caret is nearest to a point, of those in the nearest line.
func (l *Layout) Nearest(point mgl32.Vec2) int {
	line := &l.Lines[max(sort.Search(len(l.Lines), func(i int) bool { return l.Lines[i].Top > point[1] })-1, 0)]
	distance := func(i int) float32 { return mgl32.Abs(line.Left + l.places[i].start() - point[0]) }
	best := line.first
	for i := line.first; i < line.end; i++ {
		if distance(i) < distance(best) {
			best = i
		}
	}
	return int(l.shaped.cells[best].offset)
}
