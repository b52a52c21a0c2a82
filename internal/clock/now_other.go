//go:build !windows

package clock

import "time"

// Now is time.Now, which is fine enough here.
func Now() time.Time { return time.Now() }

// Since is time.Since, which reads one clock where Now reads two.
func Since(start time.Time) time.Duration { return time.Since(start) }
