package texel

import (
	"cmp"
	"encoding/binary"
	"strings"
	"sync"

	"github.com/weft/weft/internal/format/basis"
)

// bc6hFields say where the format puts the endpoints' bits, by mode. A field is a channel, an endpoint from w to z,
// and in hexadecimal the first bit that it holds and the last.
var bc6hFields = [32]string{
	0:  "gy4 by4 bz4 rw09 gw09 bw09 rx04 gz4 gy03 gx04 bz0 gz03 bx04 bz1 by03 ry04 bz2 rz04 bz3",
	1:  "gy5 gz4 gz5 rw06 bz0 bz1 by4 gw06 by5 bz2 gy4 bw06 bz3 bz5 bz4 rx05 gy03 gx05 gz03 bx05 by03 ry05 rz05",
	2:  "rw09 gw09 bw09 rx04 rwa gy03 gx03 gwa bz0 gz03 bx03 bwa bz1 by03 ry04 bz2 rz04 bz3",
	6:  "rw09 gw09 bw09 rx03 rwa gz4 gy03 gx04 gwa gz03 bx03 bwa bz1 by03 ry03 bz0 bz2 rz03 gy4 bz3",
	10: "rw09 gw09 bw09 rx03 rwa by4 gy03 gx03 gwa bz0 gz03 bx04 bwa by03 ry03 bz1 bz2 rz03 bz4 bz3",
	14: "rw08 by4 gw08 gy4 bw08 bz4 rx04 gz4 gy03 gx04 bz0 gz03 bx04 bz1 by03 ry04 bz2 rz04 bz3",
	18: "rw07 gz4 by4 gw07 bz2 gy4 bw07 bz3 bz4 rx05 gy03 gx04 bz0 gz03 bx04 bz1 by03 ry05 rz05",
	22: "rw07 bz0 by4 gw07 gy5 gy4 bw07 gz5 bz4 rx04 gz4 gy03 gx05 gz03 bx04 bz1 by03 ry04 bz2 rz04 bz3",
	26: "rw07 bz1 by4 gw07 by5 gy4 bw07 bz5 bz4 rx04 gz4 gy03 gx04 bz0 gz03 bx05 by03 ry04 bz2 rz04 bz3",
	30: "rw05 gz4 bz0 bz1 by4 gw05 gy5 by5 bz2 gy4 bw05 gz5 bz3 bz5 bz4 rx05 gy03 gx05 gz03 bx05 by03 ry05 rz05",
	3:  "rw09 gw09 bw09 rx09 gx09 bx09",
	7:  "rw09 gw09 bw09 rx08 rwa gx08 gwa bx08 bwa",
	11: "rw09 gw09 bw09 rx07 rwba gx07 gwba bx07 bwba",
	15: "rw09 gw09 bw09 rx03 rwfa gx03 gwfa bx03 bwfa",
}

// bc6hMode is what follows from a mode's fields. It has no places if the mode is reserved.
type bc6hMode struct {
	places []bc6hPlace
	depths [4][3]uint // By endpoint and channel. Where a later endpoint has fewer bits, it is a step from the first.
}

type bc6hPlace struct{ endpoint, channel, bit uint8 }

var bc6hModes = sync.OnceValue(func() *[32]bc6hMode {
	modes := new([32]bc6hMode)
	number := func(digit byte) int { return strings.IndexByte("0123456789abcdef", digit) }
	for i, fields := range bc6hFields {
		for field := range strings.FieldsSeq(fields) {
			endpoint, channel := field[1]-'w', uint8(strings.IndexByte("rgb", field[0]))
			bit, last := number(field[2]), number(field[len(field)-1])
			step := cmp.Or(cmp.Compare(last, bit), 1)
			for ; bit != last+step; bit += step {
				modes[i].places = append(modes[i].places, bc6hPlace{endpoint, channel, uint8(bit)})
				modes[i].depths[endpoint][channel]++
			}
		}
	}
	return modes
})

func unpackBC6H(out *halves, block []byte, signed bool) {
	low, high := binary.LittleEndian.Uint64(block), binary.LittleEndian.Uint64(block[8:])
	take := func(bits uint) int {
		field := low & (1<<bits - 1)
		low, high = low>>bits|high<<(64-bits), high>>bits
		return int(field)
	}
	number := take(2)
	if number > 1 {
		number |= take(3) << 2
	}
	m := &bc6hModes()[number]
	if m.places == nil {
		*out = halves{}
		return
	}
	var endpoints [4][3]int
	for _, place := range m.places {
		endpoints[place.endpoint][place.channel] |= take(1) << place.bit
	}
	m.expand(&endpoints, signed)
	subsets, anchored, weightBits := [16]uint8{}, uint16(1), uint(4)
	if m.depths[2][0] > 0 {
		subsets, anchored = basis.BC7Halves(take(5))
		weightBits = 3
	}
	for i, subset := range subsets {
		share := basis.BC7Share(take(weightBits-uint(anchored>>i&1)), weightBits)
		for channel := range out[i] {
			mixed := (endpoints[2*subset][channel]*(64-share) + endpoints[2*subset+1][channel]*share + 32) >> 6
			// The scale keeps clear of the infinities.
			switch {
			case !signed:
				out[i][channel] = uint16(mixed * 31 >> 6)
			case mixed < 0:
				out[i][channel] = uint16(-mixed*31>>5) | 0x8000
			default:
				out[i][channel] = uint16(mixed * 31 >> 5)
			}
		}
	}
}

// expand turns stored endpoints into numbers of 16 bits.
func (m *bc6hMode) expand(endpoints *[4][3]int, signed bool) {
	withSign := func(value int, bits uint) int { return value - value>>(bits-1)<<bits }
	first, depth := endpoints[0], m.depths[0][0]
	for i := range endpoints {
		for channel, value := range endpoints[i] {
			if bits := m.depths[i][channel]; bits > 0 && bits < depth {
				value = (first[channel] + withSign(value, bits)) & (1<<depth - 1)
			}
			if !signed {
				endpoints[i][channel] = stretch(value, depth, 16)
			} else if value = withSign(value, depth); value < 0 {
				endpoints[i][channel] = -stretch(-value, depth-1, 15)
			} else {
				endpoints[i][channel] = stretch(value, depth-1, 15)
			}
		}
	}
}

// stretch gives a value more bits. The least and the greatest stay so, and the others go to the middle of their step.
func stretch(value int, bits, wanted uint) int {
	switch {
	case bits == wanted || value == 0:
		return value
	case value >= 1<<bits-1:
		return 1<<wanted - 1
	}
	return (2*value + 1) << (wanted - bits - 1)
}
