package clock

import "time"

// Limiter spaces frames evenly. One goroutine at a time may use it.
type Limiter struct{ due time.Time }

// Wait returns when the next frame is due, at some frames a second. With 0 it returns at once.
// A sleep that overruns shortens the next, so the rate is exact; but a slow frame is not made up for by a rush.
func (l *Limiter) Wait(rate float64) {
	if rate == 0 {
		return
	}
	interval, now := time.Duration(float64(time.Second)/rate), Now()
	l.due = l.due.Add(interval)
	if early := l.due.Sub(now); early > 0 {
		time.Sleep(early)
	} else if early < -interval/2 {
		l.due = now
	}
}
