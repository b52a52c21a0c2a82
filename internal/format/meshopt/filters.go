package meshopt

import (
	"math"
	"math/bits"
)

// The filters give the same bits on every processor: products are converted to float32, which forbids fusing them
// with a sum, and the vector code does the same operations in the same order.

func (f Filter) apply(data []byte, stride int) {
	data = data[f.applyVector(data, stride):]
	switch f {
	case Octahedral:
		octahedral(data, stride)
	case Quaternion:
		quaternion(data)
	case Exponential:
		exponential(data)
	case Color:
		color(data, stride)
	}
}

// load returns the four signed components of an element of 4 or 8 bytes.
func load(element []byte) [4]int32 {
	if len(element) == 4 {
		return [4]int32{int32(int8(element[0])), int32(int8(element[1])), int32(int8(element[2])), int32(int8(element[3]))}
	}
	word := little.Uint64(element)
	return [4]int32{int32(int16(word)), int32(int16(word >> 16)), int32(int16(word >> 32)), int32(int16(word >> 48))}
}

func store(element []byte, x, y, z, w uint16) {
	if len(element) == 4 {
		little.PutUint32(element, uint32(x&0xff)|uint32(y&0xff)<<8|uint32(z&0xff)<<16|uint32(w)<<24)
	} else {
		little.PutUint64(element, uint64(x)|uint64(y)<<16|uint64(z)<<32|uint64(w)<<48)
	}
}

// scaled rounds a product. Adding 1.5 * 2^23 leaves the nearest integer in a float's low bits, and 0 for a NaN.
func scaled(value, scale float32) uint16 {
	return uint16(math.Float32bits(float32(value*scale) + 3<<22))
}

func root(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func squares(x, y, z float32) float32 { return float32(x*x) + float32(y*y) + float32(z*z) }

func octahedral(data []byte, stride int) {
	full := float32(int(1)<<(2*stride-1) - 1)
	for ; len(data) > 0; data = data[stride:] {
		in := load(data[:stride])
		height := in[2] - max(in[0], -in[0]) - max(in[1], -in[1])
		// The lower half of the octahedron is folded over the corners of the square.
		fold := min(height, 0)
		x, y := float32(in[0]+fold*(in[0]>>31|1)), float32(in[1]+fold*(in[1]>>31|1))
		z := float32(height)
		scale := full / root(squares(x, y, z))
		store(data[:stride], scaled(x, scale), scaled(y, scale), scaled(z, scale), uint16(in[3]))
	}
}

func quaternion(data []byte) {
	for ; len(data) > 0; data = data[8:] {
		in := load(data[:8])
		x, y, z := float32(in[0]), float32(in[1]), float32(in[2])
		// The three are stored times the root of 2, which is thus the whole's length in units of one.
		one := float32(in[3] | 3)
		w := root(max(float32(one*(one+one))-squares(x, y, z), 0))
		scale := float32(math.MaxInt16/math.Sqrt2) / one
		store(data[:8], scaled(w, scale), scaled(x, scale), scaled(y, scale), scaled(z, scale))
		little.PutUint64(data, bits.RotateLeft64(little.Uint64(data), 16*int(in[3]&3)))
	}
}

func exponential(data []byte) {
	for ; len(data) >= 4; data = data[4:] {
		word := int32(little.Uint32(data))
		power := math.Float32frombits(uint32(word>>24+127) << 23)
		little.PutUint32(data, math.Float32bits(power*float32(word<<8>>8)))
	}
}

func color(data []byte, stride int) {
	full := int32(1)<<(2*stride) - 1
	for ; len(data) > 0; data = data[stride:] {
		in := load(data[:stride])
		luma, orange, green := in[0]&full, in[1], in[2]
		// Alpha's highest bit marks how many bits the components have, and so alpha itself has one fewer.
		one := int32(1)<<bits.Len32(uint32(in[3]&full|1)) - 1
		alpha := (in[3]<<1 | in[3]&1) & one
		scale := float32(full) / float32(one)
		red, blue := luma-green+orange, luma-green-orange
		store(data[:stride], scaled(float32(red), scale), scaled(float32(luma+green), scale), scaled(float32(blue), scale), scaled(float32(alpha), scale))
	}
}
