package job

import (
	"runtime"
	"sync"
)

var stackHeaders = sync.Pool{New: func() any { return new([32]byte) }}

// goroutineID reads the number in "goroutine 18 [running]". Go offers no other way to tell that a caller is about
// to wait for itself. It takes microseconds, so only paths that would otherwise block use it.
func goroutineID() uint64 {
	header := stackHeaders.Get().(*[32]byte)
	defer stackHeaders.Put(header)
	var id uint64
	for _, digit := range header[len("goroutine "):runtime.Stack(header[:], false)] {
		if digit < '0' || digit > '9' {
			break
		}
		id = id*10 + uint64(digit-'0')
	}
	return id
}
