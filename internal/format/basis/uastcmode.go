package basis

import (
	"math/bits"
	"sync"
)

// uastcLayout is what the format fixes for a mode. Sizes are in bits.
type uastcLayout struct {
	code, codeBits uint
	hints          uint // For other transcoders.
	partitions     string
	channels       int  // 2 is grey and alpha.
	radix          uint // An endpoint's channel is a digit in this base, and some bits.
	endpointBits   uint
	weightBits     uint
	planes         uint
	bc7            int // The mode of BC7 that suits it.
}

// The modes but 8, which is one colour, and 19, which is reserved.
var uastcLayouts = [...]uastcLayout{
	0:  {0x01, 4, 15, oneSubset, 3, 3, 6, 4, 1, 6},
	1:  {0x35, 6, 15, oneSubset, 3, 1, 8, 2, 1, 3},
	2:  {0x1d, 5, 15, uastcHalves, 3, 1, 4, 3, 1, 1},
	3:  {0x03, 5, 15, uastcThirds, 3, 3, 2, 2, 1, 2},
	4:  {0x13, 5, 15, uastcHalves, 3, 5, 3, 2, 1, 3},
	5:  {0x0b, 5, 15, oneSubset, 3, 1, 8, 3, 1, 6},
	6:  {0x1b, 5, 15, oneSubset, 3, 5, 5, 2, 2, 5},
	7:  {0x07, 5, 15, uastcUnevenHalves, 3, 5, 3, 2, 1, 2},
	9:  {0x0f, 5, 23, uastcHalves, 4, 1, 4, 2, 1, 7},
	10: {0x02, 3, 17, oneSubset, 4, 3, 4, 4, 1, 6},
	11: {0x00, 2, 17, oneSubset, 4, 3, 4, 2, 2, 5},
	12: {0x06, 3, 17, oneSubset, 4, 3, 6, 3, 1, 6},
	13: {0x1f, 5, 23, oneSubset, 4, 1, 8, 1, 2, 5},
	14: {0x0d, 5, 23, oneSubset, 4, 1, 8, 2, 1, 6},
	15: {0x05, 7, 23, oneSubset, 2, 1, 8, 4, 1, 6},
	16: {0x15, 6, 23, uastcHalves, 2, 1, 8, 2, 1, 7},
	17: {0x25, 6, 23, oneSubset, 2, 1, 8, 2, 2, 5},
	18: {0x09, 4, 15, oneSubset, 3, 1, 5, 5, 1, 6},
}

const solidCode, solidCodeBits = 0x17, 5

// uastcMode is a layout, and all that follows from it.
type uastcMode struct {
	uastcLayout
	subsets   int
	shapes    []uastcShape
	shapeBits uint

	groups    []digitGroup
	digits    [256]uint32 // A group's digits, 3 bits each.
	endpoints [256]uint8  // By digit and bits.
	shares    [32]uint8   // Of the second endpoint, in 64ths, by weight.

	target        *bc7Mode
	targetWeights [32]uint8
	colors        *roundings
}

// digitGroup is some digits that are stored as one number.
type digitGroup struct{ count, bits uint }

// uastcShape is a partition, and the one of BC7's that stands for it.
type uastcShape struct {
	partition
	target       *partition
	targetNumber uint64
	sources      [3]uint8 // For each of the target's subsets, ours.
}

// uastcModes go by the lowest seven bits of a block.
var uastcModes = sync.OnceValue(func() *[128]*uastcMode {
	byCode := new([128]*uastcMode)
	for _, layout := range uastcLayouts {
		if layout.codeBits == 0 {
			continue
		}
		m := &uastcMode{uastcLayout: layout, target: &bc7Modes[layout.bc7]}
		m.colors = newRoundings(m.target.color, min(m.target.parities, 1))
		m.matchShapes()
		m.tabulateEndpoints()
		m.tabulateWeights()
		for code := m.code; code < 128; code += 1 << m.codeBits {
			byCode[code] = m
		}
	}
	return byCode
})

func (m *uastcMode) matchShapes() {
	targets := bc7Partitions()[m.target.subsets]
	for _, shape := range parsePartitions(m.partitions) {
		for number := range targets {
			if sources, inside := targets[number].within(&shape); inside {
				m.shapes = append(m.shapes, uastcShape{shape, &targets[number], uint64(number), sources})
				break
			}
		}
	}
	m.subsets, m.shapeBits = bits.OnesCount16(m.shapes[0].anchored), uint(bits.Len(uint(len(m.shapes)-1)))
}

func (m *uastcMode) tabulateEndpoints() {
	for i := range m.radix << m.endpointBits {
		m.endpoints[i] = unquantize(m.radix, i>>m.endpointBits, i&(1<<m.endpointBits-1), m.endpointBits)
	}
	if m.radix == 1 {
		return
	}
	most := map[uint]uint{3: 5, 5: 3}[m.radix]
	for left := uint(2 * m.subsets * m.channels); left > 0; {
		count, values := min(left, most), uint(1)
		for range count {
			values *= m.radix
		}
		m.groups = append(m.groups, digitGroup{count, uint(bits.Len(values - 1))})
		left -= count
	}
	for group := range m.digits {
		for place, rest := uint(0), uint(group); place < most; place, rest = place+1, rest/m.radix {
			m.digits[group] |= uint32(rest%m.radix) << (3 * place)
		}
	}
}

// unquantize is ASTC's rule. The lowest bit mirrors the value, the others give its top bits, and the digit adds steps.
func unquantize(radix, digit, low, lowBits uint) uint8 {
	if radix == 1 {
		return uint8(widen(low, lowBits, 8))
	}
	// The top bits are repeated further down a 9-bit number, where a multiplication puts them.
	rule := map[[2]uint]struct{ step, repeat uint }{
		{3, 2}: {93, 0b1_0001_0110 << 8}, {3, 4}: {22, 0b100_0001 << 8}, {3, 6}: {5, 0b1_0000_0001_0000},
		{5, 3}: {26, 0b1_0000_0101 << 7}, {5, 5}: {6, 0b10_0000_0010_0000},
	}[[2]uint{radix, lowBits}]
	mirror := low & 1 * 0x1ff
	value := (digit*rule.step + low>>1*rule.repeat>>8) ^ mirror
	return uint8(mirror&0x80 | value>>2)
}

func (m *uastcMode) tabulateWeights() {
	depth := m.target.weights[0]
	for weight := range uint(1) << m.weightBits {
		share := int(widen(weight, m.weightBits, 6))
		if share > 32 {
			share++
		}
		m.shares[weight] = uint8(share)
		least := 64
		for candidate, offered := range bc7Weights[depth][:1<<depth] {
			if miss := max(share-int(offered), int(offered)-share); miss < least {
				m.targetWeights[weight], least = uint8(candidate), miss
			}
		}
	}
}
