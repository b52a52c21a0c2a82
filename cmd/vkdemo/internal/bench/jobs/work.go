package jobs

import "github.com/weft/weft/internal/clock"

// churn is the work of every job: a chain of dependent arithmetic, which can't be skipped or overlapped.
//
//go:noinline
func churn(x uint64, steps int) uint64 {
	for range steps {
		x = (x^x>>29)*0xbf58476d1ce4e5b9 + 1
	}
	return x
}

// speed is this machine's steps of churn in a microsecond.
type speed float64

// calibrate takes the fastest of several tries, since interference only slows one down.
func calibrate() speed {
	probe := unit{steps: 1 << 20} // long enough for a coarse clock
	var best speed
	for try := 0; try < 10 || best == 0; try++ {
		start := clock.Now()
		probe.compute()
		if elapsed := clock.Since(start); elapsed > 0 {
			best = max(best, speed(float64(probe.steps)/(elapsed.Seconds()*1e6)))
		}
	}
	return best
}

func (s speed) steps(microseconds float64) int { return max(1, int(float64(s)*microseconds)) }

// unit is one job. Its result depends on those of its parts, so running it too early changes the checksum.
type unit struct {
	seed   uint64
	steps  int
	parts  []*unit
	result uint64
	_      [80]byte // two jobs' results never share a cache line
}

func (u *unit) compute() {
	x := u.seed
	for _, part := range u.parts {
		x += part.result
	}
	u.result = churn(x, u.steps)
}

func checksum(units []*unit) uint64 {
	var sum uint64
	for _, u := range units {
		sum = sum*31 + u.result + checksum(u.parts)
		u.result = 0
	}
	return sum
}
