// Package basis transcodes the two low-range codecs of Basis Universal, ETC1S with its BasisLZ compression and UASTC,
// as Khronos's KTX 2.0 and Data Format specifications define them.
//
// Both go to exact RGBA8, or to BC7. That is the one BC format that holds either with little loss, alpha included.
package basis

import "encoding/binary"

// Target is a format to transcode to.
type Target uint8

// The targets.
const (
	RGBA8 Target = iota
	BC7
)

// BlockBytes is the size of a block of 4x4 texels in UASTC and in BC7.
const BlockBytes = 16

// Image is where a transcoder writes.
type Image struct {
	Target        Target
	Width, Height int
	Bytes         []byte // Rows of texels, or of blocks, with no gaps.
	// GreenInAlpha says that the source has two channels, stored as grey and alpha. They become red and green.
	GreenInAlpha bool
}

// Texels are a block's, row by row. Red is the lowest byte of each, and alpha the highest.
type Texels [16]uint32

const opaque = 0xff << 24

func (m *Image) blocks() (across, down int) { return (m.Width + 3) / 4, (m.Height + 3) / 4 }

// Put writes a block of an RGBA8 image, but for the part that lies beyond its edges.
func (m *Image) Put(column, row int, texels *Texels) {
	width, height := min(4, m.Width-4*column), min(4, m.Height-4*row)
	pitch := 4 * m.Width
	at := 4*row*pitch + 16*column
	if width == 4 && height == 4 {
		putRow := func(out []byte, line []uint32) {
			binary.LittleEndian.PutUint64(out[:8], uint64(line[0])|uint64(line[1])<<32)
			binary.LittleEndian.PutUint64(out[8:16], uint64(line[2])|uint64(line[3])<<32)
		}
		out := m.Bytes[at:]
		putRow(out, texels[:])
		putRow(out[pitch:], texels[4:])
		putRow(out[2*pitch:], texels[8:])
		putRow(out[3*pitch:], texels[12:])
		return
	}
	for y := range height {
		for x := range width {
			binary.LittleEndian.PutUint32(m.Bytes[at+y*pitch+4*x:], texels[4*y+x])
		}
	}
}

// color is red, green, blue and alpha.
type color [4]uint8

func (c color) word() uint32 { return binary.LittleEndian.Uint32(c[:]) }

// lanes gives each channel 16 bits, so that one multiplication scales all four.
func (c color) lanes() uint64 {
	word := uint64(c.word())
	return (word | word<<24) & laneBytes
}

const (
	laneOnes  = 0x0001_0001_0001_0001
	laneBytes = 0xff * laneOnes
)

func fromLanes(lanes uint64) uint32 {
	lanes &= laneBytes
	return uint32(lanes | lanes>>24)
}

// widen repeats the bits of a value until it has as many as wanted, so that the largest stays the largest.
func widen(value, bits, wanted uint) uint {
	value <<= wanted - bits
	for ; bits < wanted; bits *= 2 {
		value |= value >> bits
	}
	return value
}

// word128 is a block, read or written from its lowest bit. No field is over 63 bits long.
type word128 struct{ low, high uint64 }

func load128(block []byte) word128 {
	return word128{binary.LittleEndian.Uint64(block), binary.LittleEndian.Uint64(block[8:])}
}

func (w word128) store(block []byte) {
	binary.LittleEndian.PutUint64(block[8:], w.high)
	binary.LittleEndian.PutUint64(block, w.low)
}

// take shifts a field out at the bottom.
func (w *word128) take(bits uint) uint64 {
	bits &= 63
	field := w.low & (1<<bits - 1)
	w.low = w.low>>bits | w.high<<1<<(63-bits)
	w.high >>= bits
	return field
}

// push shifts a field in at the top. After 128 bits, the first is at the bottom.
func (w *word128) push(field uint64, bits uint) {
	bits &= 63
	w.low = w.low>>bits | w.high<<1<<(63-bits)
	w.high = w.high>>bits | field<<1<<(63-bits)
}
