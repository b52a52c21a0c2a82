//go:build !windows

package clock

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestLimiterKeepsItsRateAndNeverRushes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var l Limiter
		var starts []int64
		begin := time.Now()
		for _, work := range []int{1, 9, 12, 1, 45, 1, 1} {
			l.Wait(100)
			starts = append(starts, time.Since(begin).Milliseconds())
			time.Sleep(time.Duration(work) * time.Millisecond)
		}
		if want := []int64{0, 10, 20, 32, 40, 85, 95}; !slices.Equal(starts, want) {
			t.Errorf("frames began at %v ms, want %v", starts, want)
		}
		begin = time.Now()
		l.Wait(0)
		if time.Since(begin) != 0 {
			t.Error("no limit made it wait")
		}
	})
}
