// Package mainthread ties the main goroutine to the process's first thread, by being imported.
package mainthread

import "runtime"

// Package initialisation runs on the main goroutine, which is on the first thread until then.
var first = func() uint64 {
	runtime.LockOSThread()
	return current()
}()

// Is reports whether the caller is the main goroutine. No other can be on its thread.
func Is() bool { return current() == first }
