package text

import (
	"encoding/binary"
	"fmt"
	"unicode"
	"unicode/utf8"
)

// MaxLength limits a text, in bytes.
const MaxLength = 1 << 20

// The cache of shaped texts starts again when it would hold more cells than this, or than three of its longest text.
const (
	cacheCells = 1 << 18
	entryCells = 8  // What an entry counts for beside its cells.
	cacheFonts = 64 // It also starts again at so many, to let go of those that are no longer used.
)

// Setter lays text out. It belongs to one goroutine, and the zero value is ready.
//
// Shaping makes garbage, so its results are kept, in ems, for every size and width. Digits are shaped one by one, and
// texts that differ only in them share an entry: a score or a timer is never shaped again.
type Setter struct {
	shaper           shaper
	cache            map[string]*shaped
	weight, heaviest int // In cells.

	key    []byte
	layout Layout
}

// Set lays a text out. It doesn't keep the text, and the result holds until the next call.
func (s *Setter) Set(text string, format *Format) (*Layout, error) {
	if len(text) > MaxLength {
		return nil, fmt.Errorf("text has %d bytes, and the limit is %d", len(text), MaxLength)
	}
	l := &s.layout
	l.text = append(l.text[:0], text...)
	found, err := s.find(format, true)
	if err == nil && found.literal {
		found, err = s.find(format, false)
	}
	if err != nil {
		return nil, err
	}
	l.arrange(found, format)
	return l, nil
}

// find returns the layout's text as it is shaped, or with anyDigits one that may differ in its digits.
func (s *Setter) find(format *Format, anyDigits bool) (*shaped, error) {
	s.key = appendFonts(s.key[:0], format.Fonts)
	s.key = binary.AppendUvarint(s.key, uint64(len(format.Language)))
	s.key = append(s.key, format.Language...)
	if anyDigits {
		s.key = appendWithZeros(append(s.key, 0), s.layout.text)
	} else {
		s.key = append(append(s.key, 1), s.layout.text...)
	}
	if found := s.cache[string(s.key)]; found != nil {
		return found, nil
	}
	weight := len(s.layout.text) + entryCells
	s.weight, s.heaviest = s.weight+weight, max(s.heaviest, weight)
	if s.cache == nil || s.weight > max(cacheCells, 3*s.heaviest) || len(s.shaper.faces) > cacheFonts+len(format.Fonts) {
		s.cache, s.shaper = map[string]*shaped{}, newShaper()
		s.weight, s.heaviest = weight, weight
	}
	made, err := s.shaper.shape(string(s.layout.text), format.Fonts, format.Language)
	if err != nil {
		s.shaper = newShaper() // It stopped half way.
		return nil, err
	}
	s.cache[string(s.key)] = made
	return made, nil
}

func appendFonts(key []byte, fonts []*File) []byte {
	for _, file := range fonts {
		key = binary.AppendUvarint(key, uint64(file.serial))
	}
	return append(key, 0)
}

// appendWithZeros puts the zero of its script in place of each digit.
func appendWithZeros(key, text []byte) []byte {
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		if value := digitValue(r); value > 0 {
			key = utf8.AppendRune(key, r-value)
		} else {
			key = append(key, text[:size]...)
		}
		text = text[size:]
	}
	return key
}

// digitValue returns -1 for what is no decimal digit. Unicode keeps each script's ten together, and in order.
func digitValue(r rune) rune {
	if r >= '0' && r <= '9' {
		return r - '0'
	}
	if r < utf8.RuneSelf || !unicode.IsDigit(r) {
		return -1
	}
	first := r
	for unicode.IsDigit(first - 1) {
		first--
	}
	return (r - first) % 10
}
