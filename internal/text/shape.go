package text

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/segmenter"
)

// shaped is a text in ems, before it is cut into lines.
type shaped struct {
	cells   []cell // In the order of reading. Each paragraph ends with a terminator.
	glyphs  []Glyph
	tab     float32 // Between tab stops.
	literal bool    // Some digit has a mark, so it holds for these digits alone.
}

// cell is what a reader takes for one character: a grapheme cluster. A caret stands between cells.
type cell struct {
	digits     *digits // If set, the text says which of them it shows.
	offset     int32   // In the text, in bytes.
	first, end int32   // Of its glyphs, whose places are measured from its left.
	advance    float32
	level      uint8 // Of embedding: odd is right to left. A terminator has its paragraph's.
	kind       cellKind
	startsWord bool // A line may break before it.
	joined     bool // It shares a ligature with the cell before.
}

type cellKind uint8

const (
	inked cellKind = iota
	space
	tab
	control
	terminator
)

// Glyph is a shape of a font, and where its origin is. Y grows downwards.
type Glyph struct {
	File *File
	ID   uint32
	X, Y float32
}

// shaper makes a shaped of a string.
type shaper struct {
	buffer   *harfbuzz.Buffer
	faces    map[*File]face
	digits   map[digitsKey]*digits
	bidi     bidi.Paragraph
	segments segmenter.Segmenter

	// Of the text,
	out      *shaped
	fonts    []*File
	language language.Language
	// and of the paragraph.
	runes  []rune
	cellOf []int // By rune: its cell in out.
	levels []uint8
	runs   []run
}

// run is some runes of a paragraph that are shaped together.
type run struct {
	first, end int
	file       *File
	script     language.Script
	level      uint8
}

func newShaper() shaper {
	return shaper{buffer: harfbuzz.NewBuffer(), faces: map[*File]face{}, digits: map[digitsKey]*digits{}}
}

func (s *shaper) shape(text string, fonts []*File, tag string) (_ *shaped, err error) {
	defer blameFont(&err)
	const spacesInTab = 4
	count := utf8.RuneCountInString(text)
	s.out = &shaped{cells: make([]cell, 0, count+1), glyphs: make([]Glyph, 0, count)}
	s.fonts, s.language = fonts, language.NewLanguage(tag)
	s.out.tab = spacesInTab * s.spaceWidth()
	start := 0
	for i, r := range text {
		if i < start || !endsParagraph(r) {
			continue
		}
		s.paragraph(text[start:i], start)
		start = i + utf8.RuneLen(r)
		if r == '\r' && start < len(text) && text[start] == '\n' {
			start++
		}
	}
	s.paragraph(text[start:], start)
	return s.out, nil
}

func endsParagraph(r rune) bool {
	return r >= '\n' && r <= '\r' || r >= 0x1C && r <= 0x1E || r == 0x85 || r == '\u2028' || r == '\u2029'
}

func (s *shaper) paragraph(text string, offset int) {
	s.runes = []rune(text)
	base := s.findLevels()
	s.addCells(text, offset)
	s.findRuns()
	for _, r := range s.runs {
		s.addGlyphs(r)
	}
	s.out.cells = append(s.out.cells, cell{offset: int32(offset + len(text)), kind: terminator, level: base})
}

func (s *shaper) addCells(text string, offset int) {
	s.segments.Init(s.runes)
	s.cellOf = s.cellOf[:0]
	for graphemes := s.segments.GraphemeIterator(); graphemes.Next(); {
		runes := graphemes.Grapheme().Text
		c := cell{offset: int32(offset), level: s.levels[len(s.cellOf)], kind: kindOf(runes)}
		if value := digitValue(runes[0]); value >= 0 && len(runes) == 1 {
			c.digits = s.digitsFrom(runes[0] - value)
		} else if slices.ContainsFunc(runes, unicode.IsDigit) {
			s.out.literal = true
		}
		for range runes {
			_, size := utf8.DecodeRuneInString(text) // A byte that is not UTF-8 is a rune of another length.
			text, offset = text[size:], offset+size
			s.cellOf = append(s.cellOf, len(s.out.cells))
		}
		s.out.cells = append(s.out.cells, c)
	}
	for words := s.segments.LineIterator(); words.Next(); {
		s.out.cells[s.cellOf[words.Line().Offset]].startsWord = true
	}
}

func kindOf(grapheme []rune) cellKind {
	switch r := grapheme[0]; {
	case r == '\t':
		return tab
	case unicode.IsControl(r):
		return control
	case len(grapheme) == 1 && unicode.Is(unicode.Zs, r) && r != '\u00A0' && r != '\u2007' && r != '\u202F':
		return space
	}
	return inked
}

// findRuns cuts the paragraph where the font, the script or the direction changes, and leaves out what is not shaped.
func (s *shaper) findRuns() {
	s.runs = s.runs[:0]
	last := run{script: language.Common}
	if i := slices.IndexFunc(s.runes, func(r rune) bool { return language.LookupScript(r).Strong() }); i >= 0 {
		last.script = language.LookupScript(s.runes[i])
	}
	for first, end := 0, 0; first < len(s.runes); first = end {
		for end < len(s.runes) && s.cellOf[end] == s.cellOf[first] {
			end++
		}
		c := &s.out.cells[s.cellOf[first]]
		if c.digits != nil || c.kind > space {
			continue
		}
		next := run{first: first, end: end, file: s.chooseFont(s.runes[first:end], last.file), script: last.script, level: c.level}
		if script := language.LookupScript(s.runes[first]); script.Strong() {
			next.script = script
		}
		if last.end == first && last.file == next.file && last.script == next.script && last.level == next.level {
			s.runs[len(s.runs)-1].end = end
		} else {
			s.runs = append(s.runs, next)
		}
		last = next
	}
}

// addGlyphs shapes a run, and gives each cluster of glyphs to the cells that it stands for.
func (s *shaper) addGlyphs(r run) {
	s.shapeRun(s.runes, r, s.language, nil)
	infos, backwards := s.buffer.Info, r.level%2 == 1
	cellAt := func(glyph int) int {
		if glyph < 0 || glyph == len(infos) {
			return s.cellOf[r.end-1] + 1
		}
		return s.cellOf[infos[glyph].Cluster]
	}
	for first, end := 0, 0; first < len(infos); first = end {
		for end < len(infos) && cellAt(end) == cellAt(first) {
			end++
		}
		following := cellAt(end)
		if backwards {
			following = cellAt(first - 1)
		}
		cells := s.out.cells[cellAt(first):max(following, cellAt(first)+1)]
		leftmost := &cells[0]
		if backwards {
			leftmost = &cells[len(cells)-1]
		}
		var advance float32
		leftmost.first = int32(len(s.out.glyphs))
		s.out.glyphs, advance = s.appendGlyphs(s.out.glyphs, r.file, first, end)
		leftmost.end = int32(len(s.out.glyphs))
		for i := range cells {
			cells[i].advance, cells[i].joined = advance/float32(len(cells)), i > 0
		}
	}
}

// shapeRun leaves the run's glyphs in the buffer, from left to right.
func (s *shaper) shapeRun(runes []rune, r run, tag language.Language, features []harfbuzz.Feature) {
	b := s.buffer
	b.Clear()
	b.Flags = harfbuzz.RemoveDefaultIgnorables
	b.AddRunes(runes, r.first, r.end-r.first)
	b.Props = harfbuzz.SegmentProperties{Direction: harfbuzz.LeftToRight, Script: r.script, Language: tag}
	if r.level%2 == 1 {
		b.Props.Direction = harfbuzz.RightToLeft
	}
	b.Shape(s.face(r.file).shaping, features)
}

// appendGlyphs takes some of the buffer's, with the first at zero.
func (s *shaper) appendGlyphs(glyphs []Glyph, file *File, first, end int) (_ []Glyph, advance float32) {
	for i := first; i < end; i++ {
		place := &s.buffer.Pos[i]
		x, y := advance+float32(place.XOffset)*file.unit, -float32(place.YOffset)*file.unit
		glyphs = append(glyphs, Glyph{File: file, ID: uint32(s.buffer.Info[i].Glyph), X: x, Y: y})
		advance += float32(place.XAdvance) * file.unit
	}
	return glyphs, advance
}
