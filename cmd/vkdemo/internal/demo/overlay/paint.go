package overlay

import (
	"math"
	"strconv"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/cmd/vkdemo/internal/demo"
	"github.com/weft/weft/scene"
)

var (
	// Blending is in linear light, where a twentieth of white still shows as grey.
	backdrop = mgl32.Vec4{0.004, 0.005, 0.008, 0.96}
	track    = scene.SRGB(0x3a404c)
	bright   = scene.SRGB(0xf4f6fa)
	dim      = scene.SRGB(0xb4bccb)
	green    = scene.SRGB(0x6fd08c)
	amber    = scene.SRGB(0xffc857)
	red      = scene.SRGB(0xff6b6b)
	blue     = scene.SRGB(0x64b5ff)
	violet   = scene.SRGB(0xc39bff)
)

// painter lays out panels in columns and rows of characters.
type painter struct {
	*scene.Scene
	screen mgl32.Vec2
	line   float32 // The height of a row, in pixels. It is even, so that characters fall on whole pixels.
	x, y   float32 // Where the present row begins.
}

func newPainter(s *scene.Scene, screen mgl32.Vec2) painter {
	return painter{Scene: s, screen: screen, line: max(12, 2*floor(screen[1]/88))}
}

func floor(x float32) float32 { return float32(math.Floor(float64(x))) }

// fit returns how many characters a panel as wide as the screen holds.
func (p *painter) fit() int { return max(int(p.screen[0]/p.line*2)-4, 1) }

// panel starts a panel. across and down place it in the spare room, from 0 to 1.
func (p *painter) panel(across, down float32, columns int, rows float32) {
	margin, width, height := p.line/2, float32(columns+2)*p.line/2, (rows+1)*p.line
	left := margin + floor(across*max(p.screen[0]-width-2*margin, 0))
	top := margin + floor(down*max(p.screen[1]-height-2*margin, 0))
	p.DrawRect(scene.Rect{X: left, Y: top, Width: width, Height: height}, backdrop)
	p.x, p.y = left+margin, top+margin
}

func (p *painter) at(column int) float32 { return p.x + float32(column)*p.line/2 }

func (p *painter) text(column int, text string, color mgl32.Vec4) {
	p.DrawText(text, p.at(column), p.y, p.line, color)
}

// number writes a value so that it ends before a column.
func (p *painter) number(end int, value float64, decimals int) {
	var buffer [32]byte
	digits := strconv.AppendFloat(buffer[:0], value, 'f', decimals, 64)
	p.text(end-len(digits), string(digits), bright)
}

// wrap splits off as much of a text as a row holds, at a space if it can.
func (p *painter) wrap(text string) (row, rest string) {
	room, space := p.fit(), 0
	for i, r := range text {
		switch r {
		case '\n':
			return text[:i], text[i+1:]
		case ' ':
			space = i
		}
		if room--; room < 0 && space > 0 {
			return text[:space], text[space+1:]
		} else if room < 0 {
			return text[:i], text[i:]
		}
	}
	return text, ""
}

func (p *painter) paragraph(across, down float32, text string, color mgl32.Vec4) {
	var columns, rows int
	for row, rest := "", text; rest != ""; rows++ {
		row, rest = p.wrap(rest)
		columns = max(columns, utf8.RuneCountInString(row))
	}
	p.panel(across, down, columns, float32(rows))
	for row, rest := "", text; rest != ""; p.y += p.line {
		row, rest = p.wrap(rest)
		p.text(0, row, color)
	}
}

// Caption writes a demo's own text at the bottom left, in the overlay's style. Long lines wrap. It doesn't allocate.
func Caption(t *scene.Tick, text string) {
	p := newPainter(t.Scene, t.Input.Size)
	if text != "" {
		p.paragraph(0, 1, text, bright)
	}
}

// Aside is Caption for the right edge, between the key list and the notices.
func Aside(t *scene.Tick, text string) {
	const noticeRows = 2.5 // One of text, with its panel and a gap.
	p := newPainter(t.Scene, t.Input.Size)
	p.screen[1] -= noticeRows * p.line
	p.paragraph(1, 1, text, bright)
}

func (p *painter) notice(text string) { p.paragraph(1, 1, text, amber) }

func (p *painter) keys(keys []demo.Key) {
	var names, actions int
	for _, key := range keys {
		names, actions = max(names, utf8.RuneCountInString(key.Name)), max(actions, utf8.RuneCountInString(key.Does))
	}
	p.panel(1, 0, names+2+actions, float32(len(keys)))
	for _, key := range keys {
		p.text(0, key.Name, amber)
		p.text(names+2, key.Does, bright)
		p.y += p.line
	}
}
