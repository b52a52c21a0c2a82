// Package font draws Go Mono into the grids of cells from which Scene.DrawText cuts its letters.
package font

import (
	"image"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/weft/weft/internal/asset"
)

// A page has Columns by Columns cells, for as many code points in a row, and is drawn when it is first needed.
// shaders/overlay.vert relies on it.
const (
	Columns = 16
	// Advance is a character's width, as a share of the line's height.
	Advance = 0.5
	// Solid stands for a glyph in a plain rectangle.
	Solid = math.MaxUint32
)

// A cell has a margin round its letter, so that mipmaps don't bleed. Go Mono's advance is 0.6 of its size.
const (
	cellWidth, cellHeight = 32, 64
	lineHeight            = 48
	size                  = lineHeight * Advance / 0.6
	baseline              = 45
)

// Margin is how far a cell reaches beyond its letter on each side, as a share of the letter's width or height.
const Margin = float32(cellHeight-lineHeight) / 2 / lineHeight

const pageCells = Columns * Columns

// Glyph returns the cell of a character, or of a question mark for one that the font lacks.
func Glyph(r rune) uint32 {
	if r < ' ' || r >= 0x7F && r < 0xA0 || r >= pageCells && !has(r) {
		return '?'
	}
	return uint32(r)
}

// Page returns the page that a cell is on. The first is Latin-1, and will do for Solid.
func Page(glyph uint32) int {
	if glyph == Solid {
		return 0
	}
	return int(glyph / pageCells)
}

var goMono = sync.OnceValue(func() *opentype.Font {
	parsed, err := opentype.Parse(gomono.TTF)
	if err != nil {
		panic(err) // The font is a constant.
	}
	return parsed
})

// buffers keep a look-up from making garbage.
var buffers struct {
	sync.Mutex
	sfnt.Buffer
}

func has(r rune) bool {
	buffers.Lock()
	defer buffers.Unlock()
	index, err := goMono().GlyphIndex(&buffers.Buffer, r)
	return err == nil && index != 0
}

var pages struct {
	sync.Mutex
	drawn map[int]*asset.Cell[asset.Texture]
}

// Atlas returns a page's grid, with coverage in every channel. Scenes use it as they do any texture.
func Atlas(page int) *asset.Cell[asset.Texture] {
	pages.Lock()
	defer pages.Unlock()
	if pages.drawn == nil {
		pages.drawn = map[int]*asset.Cell[asset.Texture]{}
	}
	if pages.drawn[page] == nil {
		pages.drawn[page] = new(asset.Cell[asset.Texture])
		pages.drawn[page].Init(asset.NewTexture(drawPage(page), true))
	}
	return pages.drawn[page]
}

func drawPage(page int) *image.Gray {
	face, err := opentype.NewFace(goMono(), &opentype.FaceOptions{Size: size, DPI: 72})
	if err != nil {
		panic(err)
	}
	grid := image.NewGray(image.Rect(0, 0, Columns*cellWidth, Columns*cellHeight))
	drawer := font.Drawer{Dst: grid, Src: image.White, Face: face}
	for cell := range pageCells {
		if r := rune(page*pageCells + cell); Glyph(r) == uint32(r) {
			drawer.Dot = fixed.P(cell%Columns*cellWidth+(cellWidth-lineHeight*Advance)/2, cell/Columns*cellHeight+baseline)
			drawer.DrawString(string(r))
		}
	}
	return grid
}
