package basis

import (
	"encoding/binary"
	"errors"
	"math/bits"
)

var (
	errTruncated = errors.New("it ends too soon")
	errTable     = errors.New("a Huffman table is malformed")
	errSymbol    = errors.New("a code stands for nothing")
)

// bitReader reads from each byte's lowest bit. Past the end it gives zeros, so callers check once for many reads.
type bitReader struct {
	padded   []byte
	position uint
}

func newBitReader(data []byte) bitReader {
	padded := make([]byte, len(data)+8)
	copy(padded, data)
	return bitReader{padded: padded}
}

func (r *bitReader) overrun() bool { return r.position > 8*uint(len(r.padded)-8) }

func (r *bitReader) peek() uint32 {
	at := min(r.position/8, uint(len(r.padded)-8))
	return binary.LittleEndian.Uint32(r.padded[at:at+4]) >> (r.position % 8)
}

// read takes up to 25 bits.
func (r *bitReader) read(count uint) int {
	value := r.peek() & (1<<count - 1)
	r.position += count
	return int(value)
}

// readCount reads a number in pieces, each followed by a bit that says whether there is another.
// It saturates at more blocks than any picture has.
func (r *bitReader) readCount(pieceBits uint) int {
	var count uint64
	for shift := uint(0); shift < 32; shift += pieceBits {
		count |= uint64(r.read(pieceBits)) << shift
		if r.read(1) == 0 {
			break
		}
	}
	return int(min(count, 1<<30))
}

// huffman maps the next bits of a stream, as many as its longest code has, to a symbol and, in the lowest byte, a length.
type huffman []uint32

const (
	longestCode = 16
	noSymbol    = 1 << 20 // Beyond every range, so the check of a symbol finds it.
)

func (r *bitReader) decode(table huffman) int {
	entry := table[r.peek()&uint32(len(table)-1)]
	r.position += uint(uint8(entry))
	return int(entry >> 8)
}

// newHuffman assigns canonical codes, as Deflate does. Some may be left over.
func newHuffman(lengths []uint8) (huffman, error) {
	var counts, next [longestCode + 1]int
	longest := 0
	for _, length := range lengths {
		counts[length]++
		longest = max(longest, int(length))
	}
	for length, code := 1, 0; length <= longest; length++ {
		next[length] = code
		code += counts[length]
		if code > 1<<length {
			return nil, errTable
		}
		code *= 2
	}
	table := make(huffman, 1<<longest)
	for i := range table {
		table[i] = noSymbol << 8
	}
	for symbol, length := range lengths {
		if length == 0 {
			continue
		}
		for i := int(bits.Reverse16(uint16(next[length])) >> (16 - length)); i < len(table); i += 1 << length {
			table[i] = uint32(symbol)<<8 | uint32(length)
		}
		next[length]++
	}
	return table, nil
}

// lengthRuns are the symbols from 17 on, in the code that a table's own lengths are written in.
var lengthRuns = [...]struct {
	zeros bool // Otherwise it repeats the length before.
	bits  uint
	least int
}{{true, 3, 3}, {true, 7, 11}, {false, 2, 3}, {false, 7, 7}}

var lengthOrder = [...]uint8{17, 18, 19, 20, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15, 16}

func (r *bitReader) readTables(tables ...*huffman) error {
	for _, table := range tables {
		lengths, err := r.readLengths()
		if r.overrun() {
			return errTruncated
		}
		if err == nil {
			*table, err = newHuffman(lengths)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *bitReader) readLengths() ([]uint8, error) {
	lengths := make([]uint8, r.read(14))
	if len(lengths) == 0 {
		return nil, nil
	}
	var innerLengths [len(lengthOrder)]uint8
	stored := r.read(5)
	if stored > len(lengthOrder) {
		return nil, errTable
	}
	for _, symbol := range lengthOrder[:stored] {
		innerLengths[symbol] = uint8(r.read(3))
	}
	inner, err := newHuffman(innerLengths[:])
	if err != nil {
		return nil, err
	}
	for at := 0; at < len(lengths); {
		symbol := r.decode(inner)
		if symbol == noSymbol {
			return nil, errTable
		}
		length, count := uint8(symbol), 1
		if symbol > longestCode {
			run := lengthRuns[symbol-longestCode-1]
			length, count = 0, run.least+r.read(run.bits)
			if !run.zeros && at > 0 {
				length = lengths[at-1]
			}
			if !run.zeros && length == 0 || count > len(lengths)-at {
				return nil, errTable
			}
		}
		for range count {
			lengths[at] = length
			at++
		}
	}
	return lengths, nil
}
