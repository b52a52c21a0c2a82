package font

import (
	"strings"
	"testing"
	"unicode"
)

func TestEachLetterHasInkAndKeepsToItsCell(t *testing.T) {
	for _, page := range []int{0x00, 0x01, 0x02, 0x03, 0x04, 0x1E, 0x20, 0x21, 0x22, 0x25} {
		atlas := Atlas(page).Load()
		for cell := range pageCells {
			var ink, onEdge int
			for y := range cellHeight {
				for x := range cellWidth {
					coverage := int(atlas.Levels[0][4*((cell/Columns*cellHeight+y)*atlas.Width+cell%Columns*cellWidth+x)])
					ink += coverage
					if x == 0 || y == 0 || x == cellWidth-1 || y == cellHeight-1 {
						onEdge += coverage
					}
				}
			}
			r := rune(page*pageCells + cell)
			tall := strings.ContainsRune("ǗǙǛ", r) // These touch the top, under cells that are empty.
			if printed := Glyph(r) == uint32(r) && !unicode.IsSpace(r); printed != (ink > 0) || onEdge > 0 && !tall {
				t.Errorf("%q has %d of ink, and %d on its cell's edge", r, ink, onEdge)
			}
		}
	}
}

func TestOnlyWhatTheFontLacksIsAQuestionMark(t *testing.T) {
	for _, r := range []rune{-1, '\t', 0x7F, 0x9F, '語', unicode.MaxRune} {
		if Glyph(r) != '?' {
			t.Errorf("%q has cell %d", r, Glyph(r))
		}
	}
	for _, r := range "ŁőșΩάЖї€" {
		if Glyph(r) != uint32(r) {
			t.Errorf("%q has cell %d", r, Glyph(r))
		}
	}
}
