// Package clock tells the time finely enough for the steps of a frame, on every system. Any goroutine may use it.
package clock
