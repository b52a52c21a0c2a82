package gltf

import (
	"fmt"
	"slices"

	"github.com/weft/weft/internal/terminal"
)

// loadError is one short, printable line, whatever the file held.
type loadError struct {
	name  string
	cause error
}

func (e *loadError) Error() string {
	return terminal.Printable(fmt.Sprintf("%s: %.500s", e.name, e.cause))
}

func (e *loadError) Unwrap() error { return e.cause }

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
	if text := terminal.Printable(fmt.Sprintf(format, arguments...)); !slices.Contains(w.kept, text) {
		if w.overflow = len(w.kept) == maxWarnings; w.overflow {
			text = "further warnings are left out"
		}
		w.kept = append(w.kept, text)
	}
}
