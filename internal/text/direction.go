package text

import (
	"reflect"
	"slices"

	"github.com/go-text/typesetting/bidi"
	classes "golang.org/x/text/unicode/bidi"
)

// findLevels gives each rune of the paragraph its level by Unicode's bidirectional algorithm, and returns its own.
func (s *shaper) findLevels() (base uint8) {
	direction := bidi.LeftToRight
	if startsRightToLeft(s.runes) {
		base, direction = 1, bidi.RightToLeft
	}
	s.levels = slices.Grow(s.levels[:0], len(s.runes))[:len(s.runes)]
	clear(s.levels)
	runs := s.bidi.Segment(s.runes, direction)
	// The library joins neighbours that go the same way. But a number that ends some Hebrew is at another level than
	// the English after it, and lies on the other side of the Hebrew. Only a field of its own tells them apart.
	exact := reflect.ValueOf(runs).FieldByName("levels")
	usable := exact.IsValid() && exact.Type() == reflect.TypeFor[[]bidi.Level]()
	for i := range runs.NumRuns() {
		r := runs.Run(i)
		for at := r.Start; at < r.End; at++ {
			s.levels[at] = uint8(r.Level)
			if usable {
				s.levels[at] = uint8(exact.Index(at).Int())
			}
		}
	}
	return base
}

// startsRightToLeft goes by the first letter outside any isolate: rule P2.
func startsRightToLeft(runes []rune) bool {
	isolates := 0
	for _, r := range runes {
		properties, _ := classes.LookupRune(r)
		switch class := properties.Class(); class {
		case classes.LRI, classes.RLI, classes.FSI:
			isolates++
		case classes.PDI:
			isolates = max(isolates-1, 0)
		case classes.L, classes.R, classes.AL:
			if isolates == 0 {
				return class != classes.L
			}
		}
	}
	return false
}

// reorder turns the order of reading into that from left to right: rule L2.
func reorder(order []int, levelOf func(int) uint8) {
	var highest uint8
	for _, i := range order {
		highest = max(highest, levelOf(i))
	}
	for level := highest; level > 0; level-- {
		for first := 0; first < len(order); first++ {
			end := first
			for end < len(order) && levelOf(order[end]) >= level {
				end++
			}
			slices.Reverse(order[first:end])
			first = end
		}
	}
}
