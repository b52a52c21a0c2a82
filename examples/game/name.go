package main

import (
	"cmp"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/weft/weft/scene"
)

const (
	longestName = 16 // Characters.
	padLetters  = "ABCDEFGHIJKLMNOPQRSTUVWXYZ "
)

// nameField is a line of text that is edited at its end.
type nameField struct{ text string }

func (f *nameField) shown() string { return cmp.Or(strings.TrimSpace(f.text), "Stranger") }

func (f *nameField) edit(in *scene.Input, c *controls) {
	for _, event := range in.Events {
		switch {
		case event.Kind == scene.Typed, event.Kind == scene.Pasted:
			f.add(event.Text)
		case event.Key == scene.KeyBackspace && event.Kind != scene.KeyReleased:
			f.removeLast()
		}
	}
	switch {
	case c.right > 0, c.down != 0 && f.text == "":
		f.add(padLetters[:1])
	case c.right < 0:
		f.removeLast()
	case c.down != 0:
		last := strings.IndexRune(padLetters, unicode.ToUpper(f.removeLast()))
		next := wrapped(max(last, 0)+c.down, len(padLetters))
		f.add(padLetters[next : next+1])
	}
}

// add takes as much of the first line as fits.
func (f *nameField) add(text string) {
	line, _, _ := strings.Cut(text, "\n")
	for _, character := range line {
		if unicode.IsPrint(character) && utf8.RuneCountInString(f.text) < longestName {
			f.text += string(character)
		}
	}
}

func (f *nameField) removeLast() rune {
	last, size := utf8.DecodeLastRuneInString(f.text)
	f.text = f.text[:len(f.text)-size]
	return last
}

func (f *nameField) draw(u *ui, box scene.Rect, seconds float64) {
	u.frame(box, slate, cyan)
	style := aligned(u.heading(32, paper), scene.AlignCenter|scene.AlignMiddle)
	style.NoWrap = true
	field := u.Clipped(box)
	field.DrawText(f.text, box, style)
	if math.Mod(seconds, 1) < 0.6 {
		caret := field.Caret(f.text, box, style, len(f.text))
		caret.Width = 3
		field.DrawRect(caret, cyan)
	}
}
