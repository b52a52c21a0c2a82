package texel

import (
	"encoding/binary"

	"github.com/weft/weft/internal/format/basis"
)

// BC1 to BC5 are made of two kinds of half: colours with weights of two bits, and a ramp with weights of three.

const opaque = 0xff << 24

// unpackColors with mayHaveGap lets the endpoints' order choose three colours, and gap as the fourth.
func unpackColors(out *basis.Texels, block []byte, mayHaveGap bool, gap uint32) {
	first, second := uint32(binary.LittleEndian.Uint16(block)), uint32(binary.LittleEndian.Uint16(block[2:]))
	mix := func(firstShare, secondShare uint32) uint32 {
		channel := func(shift, most uint32) uint32 {
			sum, whole := firstShare*(first>>shift&most)+secondShare*(second>>shift&most), (firstShare+secondShare)*most
			return (255*sum + whole/2) / whole
		}
		return channel(11, 31) | channel(5, 63)<<8 | channel(0, 31)<<16 | opaque
	}
	palette := [4]uint32{mix(1, 0), mix(0, 1), mix(2, 1), mix(1, 2)}
	if mayHaveGap && first <= second {
		palette[2], palette[3] = mix(1, 1), gap
	}
	weights := binary.LittleEndian.Uint32(block[4:])
	for i := range out {
		out[i] = palette[weights>>(2*i)%4]
	}
}

// ramp returns a half's values, on its endpoints' scale, which runs from low to high.
func ramp(block []byte, first, second, low, high float32) (values [16]float32) {
	palette, steps := [8]float32{0: max(first, low), 1: max(second, low), 6: low, 7: high}, 5
	if first > second {
		steps = 7
	}
	for i := 1; i < steps; i++ {
		palette[i+1] = (palette[0]*float32(steps-i) + palette[1]*float32(i)) / float32(steps)
	}
	weights := binary.LittleEndian.Uint64(block) >> 16
	for i := range values {
		values[i] = palette[weights>>(3*i)%8]
	}
	return values
}

// unpackRamp replaces one channel.
func unpackRamp(out *basis.Texels, block []byte, channel int) {
	for i, value := range ramp(block, float32(block[0]), float32(block[1]), 0, 255) {
		out[i] = out[i]&^(0xff<<(8*channel)) | uint32(value+0.5)<<(8*channel)
	}
}

func unpackBC1(out *basis.Texels, block []byte) { unpackColors(out, block, true, opaque) }

func unpackBC1A(out *basis.Texels, block []byte) { unpackColors(out, block, true, 0) }

func unpackBC2(out *basis.Texels, block []byte) {
	unpackColors(out, block[8:], false, 0)
	alphas := binary.LittleEndian.Uint64(block)
	for i := range out {
		out[i] = out[i]&^opaque | uint32(alphas>>(4*i)%16*0x11)<<24
	}
}

func unpackBC3(out *basis.Texels, block []byte) {
	unpackColors(out, block[8:], false, 0)
	unpackRamp(out, block, 3)
}

func unpackBC4(out *basis.Texels, block []byte) {
	for i := range out {
		out[i] = opaque
	}
	unpackRamp(out, block, 0)
}

func unpackBC5(out *basis.Texels, block []byte) {
	unpackBC4(out, block)
	unpackRamp(out, block[8:], 1)
}

// unpackSigned is for BC4 and BC5, which have one ramp and two.
func unpackSigned(out *halves, block []byte) {
	for channel := range len(block) / 8 {
		half := block[8*channel:]
		for i, value := range ramp(half, float32(int8(half[0])), float32(int8(half[1])), -127, 127) {
			out[i][channel] = Half(value / 127)
		}
	}
}
