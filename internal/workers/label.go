package workers

import "fmt"

// Label is the "pool" label that a renderer's goroutines have in profiles. It tells one renderer's from another's.
func Label(renderer any) string { return fmt.Sprintf("weft %p", renderer) }
