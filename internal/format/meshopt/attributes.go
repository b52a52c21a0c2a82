package meshopt

import (
	"fmt"
	"math/bits"
)

// Attributes are stored in blocks of elements. A block has a plane for each byte of the element, which holds
// that byte's differences from one element to the next, in groups of 16. Four planes are a channel.
const (
	maxStride      = 256
	maxBlockBytes  = 8192
	maxBlockLength = 256
	groupLength    = 16
	channelSize    = 4
)

type plane [maxBlockLength]byte

// How a channel's differences are taken. A rotation, in the high half of the same byte, goes with byXOR.
const (
	byBytes = iota
	byShorts
	byXOR
)

// What version 1 says of a plane.
const (
	narrowPlane = iota
	widePlane
	zeroPlane
	literalPlane
)

// widths are the bits for each difference that a group's two header bits choose from, a byte each, lowest first.
type widths uint32

const (
	firstWidths  widths = 0x08_04_02_00 // Version 0.
	narrowWidths widths = 0x04_02_01_00
	wideWidths   widths = 0x08_04_02_01
)

func blockLength(stride int) int {
	return min(maxBlockBytes/stride&^(groupLength-1), maxBlockLength)
}

// tailSize is never less than the longest group, so a group that starts before the tail ends inside the stream.
func tailSize(version byte, stride int) int {
	if version == 0 {
		return max(stride, 32)
	}
	return max(stride+stride/channelSize, 24)
}

type attributeDecoder struct {
	data     []byte
	at, end  int // end is where the tail starts
	version  byte
	stride   int
	previous [maxStride / channelSize]uint32 // the last element, by channel
	methods  [maxStride / channelSize]byte
	planes   [channelSize]plane
}

func decodeAttributes(out []byte, stride int, data []byte, filter Filter) error {
	d := attributeDecoder{data: data, at: 1, version: data[0] & 1, stride: stride}
	if err := d.readTail(); err != nil {
		return err
	}
	for blockSize := blockLength(stride) * stride; len(out) > 0; {
		block := out[:min(blockSize, len(out))]
		if !d.block(block) {
			return errTruncated
		}
		// Now, while the block is in the cache.
		filter.apply(block, stride)
		out = out[len(block):]
	}
	if d.at != d.end {
		return errLeftOver
	}
	return nil
}

func (d *attributeDecoder) readTail() error {
	d.end = len(d.data) - tailSize(d.version, d.stride)
	channels := d.stride / channelSize
	rest := d.data
	if d.version > 0 {
		rest = rest[:len(rest)-channels]
		copy(d.methods[:], d.data[len(rest):])
	}
	first := rest[len(rest)-d.stride:]
	for i, method := range d.methods[:channels] {
		if method > byShorts && method&0x0f != byXOR {
			return fmt.Errorf("channel %d of the stream has the unknown mode %#02x", i, method)
		}
		d.previous[i] = little.Uint32(first[i*channelSize:])
	}
	return nil
}

// block and the methods that it calls report false if the stream ends too soon.
func (d *attributeDecoder) block(out []byte) bool {
	channels, length := d.stride/channelSize, len(out)/d.stride
	controls := d.data[d.at:]
	if d.version > 0 {
		d.at += channels
	}
	for channel := range channels {
		for i := range d.planes {
			var whole bool
			if d.version == 0 {
				whole = d.groups(&d.planes[i], length, firstWidths)
			} else {
				whole = d.plane(&d.planes[i], length, controls[channel]>>(2*i)&3)
			}
			if !whole {
				return false
			}
		}
		d.previous[channel] = accumulate(out[channel*channelSize:], d.stride, &d.planes, length, d.previous[channel], d.methods[channel])
	}
	return d.at <= d.end
}

func (d *attributeDecoder) plane(out *plane, length int, control byte) bool {
	switch control {
	case narrowPlane:
		return d.groups(out, length, narrowWidths)
	case widePlane:
		return d.groups(out, length, wideWidths)
	case literalPlane:
		if length > d.end-d.at {
			return false
		}
		d.at += copy(out[:length], d.data[d.at:])
	case zeroPlane:
		*out = plane{}
	}
	return true
}

func (d *attributeDecoder) groups(out *plane, length int, choices widths) bool {
	if d.at > d.end {
		return false
	}
	count := (length + groupLength - 1) / groupLength
	header := little.Uint32(d.data[d.at:]) & uint32(uint64(1)<<(2*count)-1)
	d.at += (count + 3) / 4
	if header == 0 && choices&0xff == 0 {
		*out = plane{}
	} else {
		d.at = unpack(out, d.data, d.at, d.end, count, header, choices)
	}
	return d.at <= d.end
}

// unpackPlain reads count groups from at, and returns where they end. It stops at one that would start after end.
func unpackPlain(out *plane, data []byte, at, end, count int, header uint32, choices widths) int {
	for i := 0; i < count && at <= end; i++ {
		group := (*[groupLength]byte)(out[i*groupLength:])
		switch width := uint(choices >> (header >> (2 * i) & 3 * 8) & 0xff); width {
		case 0:
			*group = [groupLength]byte{}
		case 8:
			at += copy(group[:], data[at:])
		default:
			at += unpackGroup(group, (*[24]byte)(data[at:]), width)
		}
	}
	return at
}

// unpackGroup returns the group's size. A field of all ones stands for the next of the whole bytes that follow the fields.
func unpackGroup(out *[groupLength]byte, data *[24]byte, width uint) int {
	fields := bits.ReverseBytes64(little.Uint64(data[:]))
	if width == 1 { // These alone start at the low bit of each byte.
		fields = bits.Reverse64(little.Uint64(data[:]))
	}
	size, escape := 2*int(width), byte(1)<<width-1
	for i := range out {
		fields = bits.RotateLeft64(fields, int(width))
		value, whole := byte(fields)&escape, data[size]
		if value == escape {
			value = whole
			size++
		}
		out[i] = value
	}
	return size
}

// accumulatePlain writes one channel of the elements from first to before length, and returns its last value.
func accumulatePlain(out []byte, stride int, planes *[channelSize]plane, first, length int, value uint32, method byte) uint32 {
	// The lanes of a word are bytes or shorts, and are summed side by side without a carry between them.
	lows, top := uint32(0x01010101), uint(7)
	if method == byShorts {
		lows, top = 0x00010001, 15
	}
	highs, ones := lows<<top, uint32(2)<<top-1
	for i := first; i < length; i++ {
		k := uint8(i)
		change := uint32(planes[0][k]) | uint32(planes[1][k])<<8 | uint32(planes[2][k])<<16 | uint32(planes[3][k])<<24
		if method > byShorts {
			value ^= bits.RotateLeft32(change, -int(method>>4))
		} else {
			change = (change >> 1 &^ highs) ^ (change & lows * ones)
			value = (value&^highs + change&^highs) ^ ((value ^ change) & highs)
		}
		little.PutUint32(out[i*stride:], value)
	}
	return value
}
