package text

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/testing/fonttest"
)

const boxed = " abcdefאבג0123456789()-日本語です。「」"

func plain(fonts ...*File) *Format {
	return &Format{Fonts: fonts, Size: 1, Spacing: 1, FromStart: true}
}

func wrapped(width float32, fonts ...*File) *Format {
	f := plain(fonts...)
	f.Box[0], f.Wrap = width, width > 0
	return f
}

func boxes(t testing.TB) *File { return parsed(t, fonttest.Boxes(boxed).File()) }

func set(t testing.TB, text string, f *Format) *Layout {
	t.Helper()
	layout, err := new(Setter).Set(text, f)
	if err != nil {
		t.Fatal(err)
	}
	return layout
}

func glyphsOf(l *Layout) (glyphs []Glyph) {
	for i := range l.Lines {
		glyphs = l.AppendGlyphs(glyphs, &l.Lines[i])
	}
	return glyphs
}

// seen returns the lines of a layout in boxes, each from left to right.
func seen(l *Layout) (lines []string) {
	for i := range l.Lines {
		glyphs := l.AppendGlyphs(nil, &l.Lines[i])
		slices.SortFunc(glyphs, func(a, b Glyph) int { return cmp.Compare(a.X, b.X) })
		line := ""
		for _, g := range glyphs {
			line += string([]rune("?" + boxed)[g.ID])
		}
		lines = append(lines, strings.TrimSpace(line))
	}
	return lines
}

func TestLinesBreakAndGoTheWayOfTheirScripts(t *testing.T) {
	font := boxes(t)
	for _, c := range []struct {
		text  string
		width float32
		want  []string
	}{
		{"", 0, []string{""}},
		{"ab\r\n\ncd\u2028e\n", 0, []string{"ab", "", "cd", "e", ""}},
		{"ab cd   ef", 5, []string{"ab cd", "ef"}},
		{"ab-cd", 4, []string{"ab-", "cd"}},
		{"a b\u00A0c", 4, []string{"a", "b c"}},
		{"a bcdef", 3, []string{"a", "bcd", "ef"}},
		{"abc", 0.5, []string{"a", "b", "c"}},
		{"日本語です。", 5, []string{"日本語で", "す。"}},
		{"日本「語」", 3, []string{"日本", "「語」"}},
		{"a\x00\u200Bb\xffc", 0, []string{"ab?c"}},
		{"אבג", 0, []string{"גבא"}},
		{"אב 123 (ג)", 0, []string{"(ג) 123 בא"}},
		{"אב ab cd ג", 0, []string{"ג ab cd בא"}},
		{"ab אב 12 cd", 0, []string{"ab 12 בא cd"}},
		{"ab אב גא cd", 5, []string{"ab בא", "אג cd"}},
		{"\u200Fab אב", 0, []string{"בא ab"}},
		{"\u2067אב\u2069 ab", 0, []string{"בא ab"}},
	} {
		if got := seen(set(t, c.text, wrapped(c.width, font))); !slices.Equal(got, c.want) {
			t.Errorf("%q at %g is %q, not %q", c.text, c.width, got, c.want)
		}
	}
}

func TestAlignmentAndCarets(t *testing.T) {
	font := boxes(t)
	centred := &Format{Fonts: []*File{font}, Size: 2, Spacing: 1.5, Box: mgl32.Vec2{10, 10}, Wrap: true, Across: 0.5, Down: 1}
	for _, c := range []struct {
		text     string
		format   *Format
		min, max mgl32.Vec2
		carets   []mgl32.Vec2 // By byte.
	}{
		{"a ", plain(font), mgl32.Vec2{}, mgl32.Vec2{2, 1}, []mgl32.Vec2{{0, 0}, {1, 0}, {2, 0}}},
		{"a\tb", plain(font), mgl32.Vec2{}, mgl32.Vec2{5, 1}, []mgl32.Vec2{{0, 0}, {1, 0}, {4, 0}, {5, 0}}},
		{"אב", plain(font), mgl32.Vec2{}, mgl32.Vec2{2, 1}, []mgl32.Vec2{{2, 0}, {2, 0}, {1, 0}, {1, 0}, {0, 0}}},
		{"א ב", wrapped(2.5, font), mgl32.Vec2{1.5, 0}, mgl32.Vec2{2.5, 2}, []mgl32.Vec2{{2.5, 0}, {2.5, 0}, {1.5, 0}, {2.5, 1}, {2.5, 1}, {1.5, 1}}},
		{"abc de", centred, mgl32.Vec2{2, 4}, mgl32.Vec2{8, 10}, []mgl32.Vec2{{2, 4}, {4, 4}, {6, 4}, {8, 4}, {3, 7}, {5, 7}, {7, 7}}},
	} {
		l := set(t, c.text, c.format)
		var carets []mgl32.Vec2
		for i := range len(c.text) + 1 {
			carets = append(carets, l.Caret(i))
		}
		if l.Min != c.min || l.Max != c.max || !slices.Equal(carets, c.carets) {
			t.Errorf("%q lies from %v to %v, with carets at %v", c.text, l.Min, l.Max, carets)
		}
	}
}

func TestShapingJoinsKernsAndPlacesMarks(t *testing.T) {
	arabic, latin := plain(parsed(t, fonttest.Arabic(t))), plain(parsed(t, fonttest.Kerned(t)))
	width := func(text string, f *Format) float32 { return set(t, text, f).Max[0] }
	forms := map[uint32]bool{glyphsOf(set(t, "ع", arabic))[0].ID: true}
	for _, g := range glyphsOf(set(t, "ععع", arabic)) {
		forms[g.ID] = true
	}
	if len(forms) != 4 {
		t.Errorf("a letter has the forms %v: alone, first, within and last", forms)
	}
	if marked := set(t, "بَ", arabic); len(glyphsOf(marked)) != 2 || marked.Max[0] != width("ب", arabic) || marked.Caret(2) != marked.Caret(0) {
		t.Errorf("a mark takes room of its own: %v", glyphsOf(marked))
	}
	if width("AV", latin) >= width("A", latin)+width("V", latin) {
		t.Error("AV is not kerned")
	}
	if l := set(t, "fi", latin); len(glyphsOf(l)) != 1 || l.Caret(1)[0] != l.Max[0]/2 {
		t.Errorf("fi has the glyphs %v, and a caret at %v", glyphsOf(l), l.Caret(1))
	}
}

func TestALookupAppliesToEachOfItsRanges(t *testing.T) {
	var characters []rune
	for i := range rune(300) {
		characters = append(characters, '一'+i)
	}
	tables := fonttest.Boxes(string(characters))
	tables.Substitute([2]uint16{1, 70}, [2]uint16{200, 200})
	format := plain(parsed(t, tables.File()))
	for glyph, want := range map[int]uint32{70: 71, 100: 100, 200: 201} {
		if got := glyphsOf(set(t, string(characters[glyph-1]), format))[0].ID; got != want {
			t.Errorf("glyph %d became %d, not %d", glyph, got, want)
		}
	}
}

func TestEachCharacterComesFromTheFirstFontThatHasIt(t *testing.T) {
	first, last := parsed(t, fonttest.Boxes("a1").File()), parsed(t, fonttest.Boxes("a語e\u0301").File())
	var got []*File
	for _, g := range glyphsOf(set(t, "a1b2語e\u0301☃", plain(first, Default(), last))) {
		got = append(got, g.File)
	}
	if want := []*File{first, first, Default(), Default(), last, Default(), first}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOtherDigitsMakeNoGarbage(t *testing.T) {
	format := wrapped(8, parsed(t, fonttest.Kerned(t)), parsed(t, fonttest.Arabic(t)))
	var s Setter
	var text []byte
	score := 1000
	allocations := testing.AllocsPerRun(500, func() {
		score += 7
		text = strconv.AppendInt(append(text[:0], "Score (النقاط) "...), int64(score), 10)
		text = append(text, 0xD9, 0xA0+byte(score%10)) // An Arabic digit.
		if _, err := s.Set(string(text), format); err != nil {
			t.Fatal(err)
		}
	})
	if allocations > 0 || len(s.cache) != 1 {
		t.Errorf("got %g allocations, and %d entries", allocations, len(s.cache))
	}
}

func TestTheCacheStaysBounded(t *testing.T) {
	var s Setter
	format := plain(boxes(t))
	for i := range 1500 {
		if _, err := s.Set(fmt.Sprintf("%c%500s", '一'+i, ""), format); err != nil {
			t.Fatal(err)
		}
	}
	cells := 0
	for _, entry := range s.cache {
		cells += len(entry.cells)
	}
	if cells > cacheCells {
		t.Errorf("it holds %d cells", cells)
	}
}

// A setter that has seen other digits must give what a new one does.
func FuzzTexts(f *testing.F) {
	for _, text := range []string{"Score: 12.5", "a1\u0301 2", "١٢ مرحبا (3) b\r\n\t\u202Efi", "\xff7\u0600١", "\u0301\u200D 𝟗"} {
		f.Add(text, uint8(4))
	}
	fonts := []*File{Default(), parsed(f, fonttest.Arabic(f))}
	var used, fresh Setter
	f.Fuzz(func(t *testing.T, text string, width uint8) {
		format := wrapped(float32(width), fonts...)
		if _, err := used.Set(string(appendWithZeros(nil, []byte(text))), format); err != nil {
			t.Fatal(err)
		}
		got, err := used.Set(text, format)
		if err != nil {
			t.Fatal(err)
		}
		clear(fresh.cache)
		want, err := fresh.Set(text, format)
		if err != nil || !slices.Equal(glyphsOf(got), glyphsOf(want)) || !slices.Equal(got.Lines, want.Lines) {
			t.Fatalf("got %v, want %v (%v)", got.Lines, want, err)
		}
		for i := range len(text) + 1 {
			if caret := got.Caret(i); got.Caret(got.Nearest(caret)).Sub(caret).Len() > 1e-3 {
				t.Fatalf("the caret of %d is at %v, and the nearest to that is %d", i, caret, got.Nearest(caret))
			}
		}
	})
}
