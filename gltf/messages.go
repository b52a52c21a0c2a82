package gltf

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// loadError is one short, printable line, whatever the file held.
type loadError struct {
	name  string
	cause error
}

func (e *loadError) Error() string { return printable(fmt.Sprintf("%s: %.500s", e.name, e.cause)) }

func (e *loadError) Unwrap() error { return e.cause }

// printable escapes whatever a terminal would obey and not show: controls, line breaks and changes of direction.
func printable(text string) string {
	var out strings.Builder
	for _, r := range strings.ToValidUTF8(text, string(utf8.RuneError)) {
		if unicode.IsGraphic(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
}

const maxWarnings = 100

// warnings keeps each different one once, in order.
type warnings struct {
	kept     []string
	overflow bool
}

func (w *warnings) add(format string, arguments ...any) {
	if w.overflow {
		return
	}
	if text := printable(fmt.Sprintf(format, arguments...)); !slices.Contains(w.kept, text) {
		if w.overflow = len(w.kept) == maxWarnings; w.overflow {
			text = "further warnings are left out"
		}
		w.kept = append(w.kept, text)
	}
}
