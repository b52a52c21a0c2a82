// Package terminal keeps text from files and drivers from steering a terminal.
package terminal

import (
	"strconv"
	"strings"
	"unicode"
)

// Printable escapes whatever a terminal would obey and not show: controls, line breaks and changes of direction.
// A byte that is not UTF-8 becomes U+FFFD.
func Printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
}

// OneLine is Printable for a message that may have several lines, as joined errors do.
func OneLine(text string) string {
	return Printable(strings.ReplaceAll(strings.TrimSpace(text), "\n", "; "))
}
