package basis

import (
	"math"
	"math/bits"
	"sync"
)

// An ETC1S block has four shades, unevenly spaced and perhaps clamped. BC7's mode 5 has four evenly spaced points on a
// line, for colour and again for alpha. So each shade that a block uses is assigned a point, and the line is fitted
// to them. Channels can be fitted one by one, which leaves few enough cases for a table.

// assignment gives each shade a weight, in two bits.
type assignment uint8

func (a assignment) weight(shade int) int { return int(a >> (2 * shade) & 3) }

// fit is a line for one channel.
type fit struct {
	ends         uint16
	squaredError uint16
}

// fits is the table, for colour or for alpha. Its arrays go by the set of shades that are used.
type fits struct {
	depth       uint  // Of an endpoint's channel.
	channels    []int // Those of ETC1S that it reads.
	assignments [16][]assignment
	lines       [16][]fit // By intensity, base and assignment.
}

var (
	colorFits = sync.OnceValue(func() *fits { return newFits(7, []int{0, 1, 2}, 1) })
	// A clear texel that shows a little is worse than any other error.
	alphaFits = sync.OnceValue(func() *fits { return newFits(8, []int{1}, 1000) })
)

// newFits counts an error in a shade of 0 or 255 as that many errors elsewhere.
func newFits(depth uint, channels []int, extremeCost int) *fits {
	f := &fits{depth: depth, channels: channels}
	for used := 1; used < len(f.lines); used++ {
		f.assignments[used] = assignmentsFor(used)
		f.lines[used] = make([]fit, 0, 256*len(f.assignments[used]))
		for i := range 256 {
			shades := shadesOf(uint8(i%32), uint8(i/32))
			var costs [4]int
			for shade, value := range shades {
				costs[shade] = used >> shade & 1
				if value == 0 || value == 255 {
					costs[shade] *= extremeCost
				}
			}
			for _, a := range f.assignments[used] {
				f.lines[used] = append(f.lines[used], fitLine(&shades, &costs, a, depth))
			}
		}
	}
	return f
}

// assignmentsFor lists those that keep the shades in order and spread them over most of the line.
// One shade goes to an inner point, which can have any value.
func assignmentsFor(used int) (all []assignment) {
	if bits.OnesCount(uint(used)) == 1 {
		return []assignment{allOnes & 0xff}
	}
	darkest := bits.TrailingZeros(uint(used))
	for i := range 256 {
		a, highest, valid := assignment(i), 0, true
		for shade := range 4 {
			if used>>shade&1 == 0 {
				valid = valid && a.weight(shade) == 0
				continue
			}
			valid = valid && a.weight(shade) >= highest
			highest = a.weight(shade)
		}
		// A line that stops short of the last point has a mirror image that is as good.
		if valid && highest == 3 && a.weight(darkest) <= 1 {
			all = append(all, a)
		}
	}
	return all
}

// fitLine solves by least squares, and then tries the codes on each side of the answer.
func fitLine(shades, costs *[4]int, a assignment, depth uint) fit {
	var shares [4]int
	var count, sumX, sumY, sumXX, sumXY int64
	for shade, cost := range costs {
		shares[shade] = int(bc7Weights[2][a.weight(shade)])
		x, y, n := int64(shares[shade]), int64(shades[shade]), int64(cost)
		count += n
		sumX, sumY = sumX+n*x, sumY+n*y
		sumXX, sumXY = sumXX+n*x*x, sumXY+n*x*y
	}
	start, end := sumY/count, sumY/count
	if spread := count*sumXX - sumX*sumX; spread != 0 {
		intercept, slope := sumY*sumXX-sumX*sumXY, count*sumXY-sumX*sumY
		start, end = intercept/spread, (intercept+64*slope)/spread
	}
	around := func(value int64) (low, high int) {
		code := int(min(max(value, 0), 255)) >> (8 - depth)
		return max(code-1, 0), min(code+1, 1<<depth-1)
	}
	value := func(code int) int { return code<<(8-depth) | code>>(2*depth-8) }
	firstLow, firstHigh := around(start)
	secondLow, secondHigh := around(end)
	best, least := 0, math.MaxInt
	for first := firstLow; first <= firstHigh; first++ {
		for second := secondLow; second <= secondHigh; second++ {
			sum := 0
			for shade, cost := range costs {
				miss := bc7Mix(value(first), value(second), shares[shade]) - shades[shade]
				sum += cost * miss * miss
			}
			if sum < least {
				best, least = first|second<<depth, sum
			}
		}
	}
	return fit{uint16(best), uint16(min(least, math.MaxUint16))}
}

// lineCache remembers the best line for each endpoint of a file, and each set of shades, once a block has needed it.
type lineCache struct {
	fits      *fits
	endpoints []endpoint
	firsts    uint64       // The bits of each channel's first endpoint.
	known     [16][]uint64 // BC7's endpoints, above an assignment, which is never 0.
}

func (c *lineCache) prepare(endpoints []endpoint, table func() *fits) {
	if c.fits != nil {
		return
	}
	c.fits, c.endpoints = table(), endpoints
	for i := range uint(len(c.fits.channels)) {
		c.firsts |= (1<<c.fits.depth - 1) << (2 * i * c.fits.depth)
	}
	for used := range c.known {
		c.known[used] = make([]uint64, len(endpoints))
	}
}

// encode returns a plane of a block of mode 5.
func (c *lineCache) encode(endpoint uint16, s selector) (ends uint64, weights uint32) {
	line := &c.known[s.used%16][endpoint]
	if *line == 0 {
		*line = c.fits.choose(c.endpoints[endpoint], s.used)
	}
	low, high, a := s.shades&allOnes, s.shades>>1&allOnes, uint32(*line)
	weights = (allOnes&^(low|high))*(a%4) + (low&^high)*(a>>2%4) + (high&^low)*(a>>4%4) + (low&high)*(a>>6%4)
	ends = *line >> 8
	// If the anchor's top bit is set, the line is turned round. A branch on that could not be predicted.
	turn, depth := -uint64(weights>>1&1), c.fits.depth&15
	difference := (ends ^ ends>>depth) & c.firsts & turn
	return ends ^ difference ^ difference<<depth, weights ^ uint32(turn)
}

func (f *fits) choose(e endpoint, used uint8) uint64 {
	assignments := f.assignments[used]
	lines := func(channel int) []fit {
		return f.lines[used][(32*int(e.intensity)+int(e.base[channel]))*len(assignments):][:len(assignments)]
	}
	var sums [16]int
	for _, channel := range f.channels {
		for i, line := range lines(channel) {
			sums[i] += int(line.squaredError)
		}
	}
	best := 0
	for i := range assignments {
		if sums[i] < sums[best] {
			best = i
		}
	}
	var ends uint64
	for i, channel := range f.channels {
		ends |= uint64(lines(channel)[best].ends) << (2 * uint(i) * f.depth)
	}
	return ends<<8 | uint64(assignments[best])
}
