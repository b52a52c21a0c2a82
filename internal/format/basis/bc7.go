package basis

import (
	"math/bits"
	"sync"
)

// bc7Mode gives the sizes of a mode's fields, in bits.
type bc7Mode struct {
	number, subsets            uint
	partition, rotation, order uint
	color, alpha               uint
	parities                   uint    // For each subset: the lowest bit of both endpoints, or of each, or none.
	weights                    [2]uint // The second plane's are for alpha, unless the order bit swaps them.
}

var bc7Modes = [8]bc7Mode{
	{number: 0, subsets: 3, partition: 4, color: 4, parities: 2, weights: [2]uint{3}},
	{number: 1, subsets: 2, partition: 6, color: 6, parities: 1, weights: [2]uint{3}},
	{number: 2, subsets: 3, partition: 6, color: 5, weights: [2]uint{2}},
	{number: 3, subsets: 2, partition: 6, color: 7, parities: 2, weights: [2]uint{2}},
	{number: 4, subsets: 1, rotation: 2, order: 1, color: 5, alpha: 6, weights: [2]uint{2, 3}},
	{number: 5, subsets: 1, rotation: 2, color: 7, alpha: 8, weights: [2]uint{2, 2}},
	{number: 6, subsets: 1, color: 7, alpha: 7, parities: 2, weights: [2]uint{4}},
	{number: 7, subsets: 2, partition: 6, color: 5, alpha: 5, parities: 2, weights: [2]uint{2}},
}

func (m *bc7Mode) depth(channel int) uint {
	if channel == 3 {
		return m.alpha
	}
	return m.color
}

// bc7Weights holds the share of the second endpoint, in 64ths, by the bits of a weight and its value.
var bc7Weights = func() (shares [5][16]uint8) {
	for depth := 2; depth < len(shares); depth++ {
		last := 1<<depth - 1
		for weight := range last + 1 {
			shares[depth][weight] = uint8((128*weight + last) / (2 * last))
		}
	}
	return shares
}()

// BC7Share returns the share of the second endpoint, in 64ths, for a weight of some bits. BC6H's are the same.
func BC7Share(weight int, bits uint) int { return int(bc7Weights[bits][weight]) }

// BC7Halves returns each texel's subset in a partition of two, and a bit for each anchor. BC6H's are the same.
func BC7Halves(number int) (subsets [16]uint8, anchored uint16) {
	p := &bc7Partitions()[2][number]
	return p.subsets, p.anchored
}

func bc7Mix(first, second, share int) int { return (first*(64-share) + second*share + 32) >> 6 }

// UnpackBC7 decodes a block of any mode, for devices that cannot.
func UnpackBC7(out *Texels, block []byte) {
	if block[0] == 0 {
		*out = Texels{} // The mode is reserved.
		return
	}
	in, m := load128(block), &bc7Modes[bits.TrailingZeros8(block[0])]
	in.take(m.number + 1)
	shape := &bc7Partitions()[m.subsets][in.take(m.partition)]
	rotation := in.take(m.rotation)
	colorPlane := in.take(m.order)
	endpoints := m.readEndpoints(&in)
	var shares [2][16]uint8
	for plane, depth := range m.weights {
		if depth == 0 {
			shares[1] = shares[0]
			break
		}
		for i := range shares[plane] {
			shares[plane][i] = bc7Weights[depth][in.take(depth-uint(shape.anchored>>i&1))]
		}
	}
	for i, subset := range shape.subsets {
		first, second := endpoints[2*subset].lanes(), endpoints[2*subset+1].lanes()
		mix := func(share uint8) uint32 {
			return fromLanes((first*uint64(64-share) + second*uint64(share) + 32*laneOnes) >> 6)
		}
		texel := mix(shares[colorPlane][i])&^opaque | mix(shares[colorPlane^1][i])&opaque
		if rotation > 0 {
			shift := 8 * (rotation - 1)
			difference := (texel>>shift ^ texel>>24) & 0xff
			texel ^= difference<<shift | difference<<24
		}
		out[i] = texel
	}
}

func (m *bc7Mode) readEndpoints(in *word128) (endpoints [6]color) {
	used := endpoints[:2*m.subsets]
	for channel := range 4 {
		for i := range used {
			used[i][channel] = uint8(in.take(m.depth(channel)))
		}
	}
	var parity uint
	extra := min(m.parities, 1)
	for i := range used {
		if m.parities == 2 || i%2 == 0 {
			parity = uint(in.take(extra))
		}
		for channel, code := range used[i] {
			used[i][channel] = 255
			if depth := m.depth(channel); depth > 0 {
				used[i][channel] = uint8(widen(uint(code)<<extra|parity, depth+extra, 8))
			}
		}
	}
	return endpoints
}

// rounding is the best that some bits can do for a channel of an endpoint.
type rounding struct{ code, squaredError uint8 }

// roundings go by the parity bit, and the value wanted.
type roundings [2][256]rounding

func newRoundings(depth, parityBits uint) *roundings {
	r := new(roundings)
	for parity := range parityBits + 1 {
		value := func(code uint) int { return int(widen(code<<parityBits|parity, depth+parityBits, 8)) }
		var code uint
		for wanted := range r[parity] {
			for code+1 < 1<<depth && value(code+1)-wanted < wanted-value(code) {
				code++
			}
			miss := value(code) - wanted
			r[parity][wanted] = rounding{uint8(code), uint8(miss * miss)}
		}
	}
	return r
}

// bc7Solids holds, for each value, the two endpoints of 7 bits that give it exactly with a weight of 1.
var bc7Solids = sync.OnceValue(func() *[256]uint16 {
	pairs := new([256]uint16)
	for first := range uint(128) {
		for second := max(first, 1) - 1; second <= min(first+1, 127); second++ {
			value := bc7Mix(int(widen(first, 7, 8)), int(widen(second, 7, 8)), int(bc7Weights[2][1]))
			pairs[value] = uint16(first | second<<7)
		}
	}
	return pairs
})

// allOnes is a weight of 1 for every texel, at two bits each.
const allOnes = 0x5555_5555

// mode5 packs a block of that mode. Endpoints and weights are as the block orders them, but the anchors' weights
// still have their top bit, which must be 0.
func mode5(rotation, colors, alphas uint64, colorWeights, alphaWeights uint32) word128 {
	anchor := func(weights uint32) uint64 { return uint64(weights>>1 | weights&1) }
	return word128{
		low:  1<<5 | rotation<<6 | colors<<8 | alphas<<50,
		high: alphas>>14 | anchor(colorWeights)<<2 | anchor(alphaWeights)<<33,
	}
}
