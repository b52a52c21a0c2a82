package basis

func solidBC7(c color, pairs *[256]uint16) word128 {
	colors := uint64(pairs[c[0]]) | uint64(pairs[c[1]])<<14 | uint64(pairs[c[2]])<<28
	return mode5(0, colors, uint64(c[3])*0x101, allOnes, 0)
}

// toBC7 touches no texel: the partition carries over, the weights nearly do, and the endpoints are rounded.
func (b *uastcBlock) toBC7() (out word128) {
	m, shape := b.mode, b.shape
	if m.planes == 2 {
		return b.toMode5()
	}
	target := m.target
	depth := target.weights[0] & 7
	var flips [4]uint8 // By the target's subset: what turns its weights round.
	var channels [4]uint64
	var parities uint64
	for subset := range target.subsets {
		pair := &b.endpoints[shape.sources[subset]]
		first, second := &pair[0], &pair[1]
		if m.targetWeights[b.weights[0][shape.target.anchors[subset]&15]&31]>>(depth-1) != 0 {
			first, second = second, first
			flips[subset] = 1<<depth - 1
		}
		low, high := m.chooseParities(first, second)
		parities |= (low | high<<1) & (1<<target.parities - 1) << (subset * target.parities)
		shift := 2 * subset * target.color & 63
		for channel := range channels {
			codes := uint64(m.colors[low&1][first[channel]].code) | uint64(m.colors[high&1][second[channel]].code)<<(target.color&7)
			channels[channel] |= codes << shift
		}
	}
	var weights uint64
	var used uint
	anchored := uint(shape.target.anchored)
	for i, subset := range &shape.target.subsets {
		weights |= uint64(m.targetWeights[b.weights[0][i]&31]^flips[subset&3]) << (used & 63)
		used += depth - anchored&1
		anchored >>= 1
	}
	out.push(1<<target.number|shape.targetNumber<<(target.number+1), target.number+1+target.partition)
	for channel, codes := range channels {
		out.push(codes, 2*target.subsets*target.depth(channel))
	}
	out.push(parities, target.subsets*target.parities)
	out.push(weights, used)
	return out
}

// chooseParities picks the lowest bit, which all channels of an endpoint share.
func (m *uastcMode) chooseParities(first, second *color) (low, high uint64) {
	isOdd := func(gain int) uint64 { return uint64(-gain) >> 63 }
	switch m.target.parities {
	case 0:
		return 0, 0
	case 1:
		both := isOdd(m.oddGain(first) + m.oddGain(second))
		return both, both
	}
	return isOdd(m.oddGain(first)), isOdd(m.oddGain(second))
}

// oddGain is how much error a parity of 1 saves. What is opaque must stay so, and what is clear, at any cost in colour.
func (m *uastcMode) oddGain(c *color) int {
	gain := func(value uint8) int {
		return int(m.colors[0][value].squaredError) - int(m.colors[1][value].squaredError)
	}
	switch {
	case m.target.alpha == 0:
		return gain(c[0]) + gain(c[1]) + gain(c[2])
	case c[3] == 0 || c[3] == 255:
		return gain(c[3])
	}
	return gain(c[0]) + gain(c[1]) + gain(c[2]) + gain(c[3])
}

// toMode5 is for two planes. The channel that is apart takes alpha's place, and the rotation puts it back.
func (b *uastcBlock) toMode5() word128 {
	m := b.mode
	var weights [2]uint32
	for i := range 16 {
		weights[0] |= uint32(m.targetWeights[b.weights[0][i]&31]) << (2 * i)
		weights[1] |= uint32(m.targetWeights[b.weights[1][i]&31]) << (2 * i)
	}
	var colors, alphas uint64
	for i, c := range b.endpoints[0] {
		c[b.apart], c[3] = c[3], c[b.apart]
		codes := &m.colors[0]
		colors |= (uint64(codes[c[0]].code) | uint64(codes[c[1]].code)<<14 | uint64(codes[c[2]].code)<<28) << (7 * i)
		alphas |= uint64(c[3]) << (8 * i)
	}
	return mode5(uint64(b.apart+1)%4, colors, alphas, weights[0], weights[1])
}
