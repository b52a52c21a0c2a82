package texel

import (
	"encoding/binary"
	"math"
)

// MaxHalf is the largest 16-bit float.
const MaxHalf = 65504

// Half returns the nearest 16-bit float that is finite, or 0 for NaN. A filter would spread either over the picture.
func Half(value float32) uint16 {
	const (
		smallestNormal = 1.0 / (1 << 14)
		rebias         = (127 - 15) << 23
		dropped        = 23 - 10
	)
	bits := math.Float32bits(value)
	sign := uint16(bits>>16) & 0x8000
	bits &^= 1 << 31
	switch size := math.Float32frombits(bits); {
	case size >= MaxHalf:
		return sign | 0x7bff
	case size >= smallestNormal:
		return sign | uint16((bits-rebias+1<<(dropped-1)-1+bits>>dropped&1)>>dropped)
	case size >= 0:
		// Floats just above a half are as far apart as the smallest halves, so the sum does the rounding.
		return sign | uint16(math.Float32bits(size+0.5))
	}
	return 0
}

// FromHalf returns the value of a 16-bit float.
func FromHalf(half uint16) float32 {
	sign, bits := uint32(half&0x8000)<<16, uint32(half&0x7fff)
	switch {
	case bits >= 0x7c00:
		bits = bits<<13 | 0xff<<23
	case bits >= 0x400:
		bits = bits<<13 + (127-15)<<23
	default:
		bits = math.Float32bits(float32(bits) / (1 << 24))
	}
	return math.Float32frombits(sign | bits)
}

// Encode stores channels as RGBA16, RGBA16F or RGBA32F, clamped to what that holds, and with NaN as 0.
func (f Format) Encode(out []byte, channels []float32) {
	switch f {
	case RGBA16:
		for i, value := range channels {
			binary.LittleEndian.PutUint16(out[2*i:], uint16(clamp(value, 0, 1)*math.MaxUint16+0.5))
		}
	case RGBA16F:
		for i, value := range channels {
			binary.LittleEndian.PutUint16(out[2*i:], Half(value))
		}
	case RGBA32F:
		for i, value := range channels {
			binary.LittleEndian.PutUint32(out[4*i:], math.Float32bits(clamp(value, -math.MaxFloat32, math.MaxFloat32)))
		}
	default:
		panic("texel: cannot encode " + f.Layout().Name)
	}
}

// Decode fills channels from texels of RGBA16, RGBA16F or RGBA32F.
func (f Format) Decode(channels []float32, texels []byte) {
	switch f {
	case RGBA16:
		for i := range channels {
			channels[i] = float32(binary.LittleEndian.Uint16(texels[2*i:])) / math.MaxUint16
		}
	case RGBA16F:
		for i := range channels {
			channels[i] = FromHalf(binary.LittleEndian.Uint16(texels[2*i:]))
		}
	case RGBA32F:
		for i := range channels {
			channels[i] = math.Float32frombits(binary.LittleEndian.Uint32(texels[4*i:]))
		}
	default:
		panic("texel: cannot decode " + f.Layout().Name)
	}
}

func clamp(value, low, high float32) float32 {
	switch {
	case value >= high:
		return high
	case value >= low:
		return value
	case value < low:
		return low
	}
	return 0
}
