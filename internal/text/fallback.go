package text

import (
	"slices"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
	"golang.org/x/text/unicode/norm"
)

// face is a shaper's own way to a File.
type face struct {
	*font.Face
	shaping *harfbuzz.Font
}

func (s *shaper) face(file *File) face {
	f, known := s.faces[file]
	if !known {
		f.Face = file.newFace()
		f.shaping = harfbuzz.NewFont(f.Face)
		mendDigests(f.shaping)
		s.faces[file] = f
	}
	return f
}

// has reports whether a font can show some runes.
func (s *shaper) has(file *File, runes ...rune) bool {
	f := s.face(file)
	return !slices.ContainsFunc(runes, func(r rune) bool {
		_, found := f.NominalGlyph(r)
		return !found && !harfbuzz.IsDefaultIgnorable(r)
	})
}

// chooseFont returns the first that has all of a grapheme, or else its base, or else the first font, for its sign of a
// missing glyph. What has no ink stays with the font before it, so that it breaks no run.
func (s *shaper) chooseFont(grapheme []rune, before *File) *File {
	if r := grapheme[0]; len(grapheme) == 1 && (unicode.Is(unicode.Zs, r) || harfbuzz.IsDefaultIgnorable(r)) {
		if before != nil && s.has(before, r) {
			return before
		}
	}
	for _, file := range s.fonts {
		if s.has(file, grapheme...) || len(grapheme) > 1 && s.has(file, []rune(norm.NFC.String(string(grapheme)))...) {
			return file
		}
	}
	for _, file := range s.fonts {
		if s.has(file, grapheme[0]) {
			return file
		}
	}
	return s.fonts[0]
}

// spaceWidth is in ems, and above zero.
func (s *shaper) spaceWidth() float32 {
	const least = 0.1
	file := s.chooseFont([]rune{' '}, nil)
	glyph, _ := s.face(file).NominalGlyph(' ')
	return max(s.face(file).HorizontalAdvance(glyph)*file.unit, least)
}

// digits are one script's ten.
type digits [10]struct {
	glyphs  []Glyph
	advance float32
}

type digitsKey struct {
	fonts    string
	language language.Language
	zero     rune
}

// digitsFrom asks for digits of one width, so that a number stands still while it counts.
func (s *shaper) digitsFrom(zero rune) *digits {
	key := digitsKey{string(appendFonts(nil, s.fonts)), s.language, zero}
	if known := s.digits[key]; known != nil {
		return known
	}
	tabular := []harfbuzz.Feature{{Tag: opentype.MustNewTag("tnum"), Value: 1, End: harfbuzz.FeatureGlobalEnd}}
	made := new(digits)
	for value := range made {
		runes := []rune{zero + rune(value)}
		r := run{end: 1, file: s.chooseFont(runes, nil), script: language.LookupScript(zero)}
		s.shapeRun(runes, r, s.language, tabular)
		made[value].glyphs, made[value].advance = s.appendGlyphs(nil, r.file, 0, len(s.buffer.Info))
	}
	s.digits[key] = made
	return made
}
