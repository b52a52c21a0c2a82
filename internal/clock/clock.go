// Package clock tells the time finely enough for the steps of a frame, on every system. Any goroutine may use it.
package clock

import "time"

// Since is time.Since, for a time from Now.
func Since(start time.Time) time.Duration { return Now().Sub(start) }
