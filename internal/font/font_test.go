package font

import "testing"

func TestEachLetterHasInkAndKeepsToItsCell(t *testing.T) {
	atlas := Atlas().Load()
	for r := range rune(Columns * Columns) {
		var ink, onEdge int
		for y := range cellHeight {
			for x := range cellWidth {
				coverage := int(atlas.Levels[0][4*((int(r)/Columns*cellHeight+y)*atlas.Width+int(r)%Columns*cellWidth+x)])
				if ink += coverage; x == 0 || y == 0 || x == cellWidth-1 || y == cellHeight-1 {
					onEdge += coverage
				}
			}
		}
		if printed := Glyph(r) == uint32(r) && r != ' ' && r != '\u00A0'; printed != (ink > 0) || onEdge > 0 {
			t.Errorf("%q has %d of ink, and %d on its cell's edge", r, ink, onEdge)
		}
	}
	for _, r := range []rune{-1, '\t', 0x7F, 0x9F, 0x100, '語'} {
		if Glyph(r) != '?' {
			t.Errorf("%q has cell %d", r, Glyph(r))
		}
	}
}
