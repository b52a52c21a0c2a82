package draco

import "encoding/binary"

var little = binary.LittleEndian

// reader keeps its first error, and gives only zeros after that.
type reader struct {
	data []byte
	err  error
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
	r.data = nil
}

// take returns nil if there are too few bytes.
func (r *reader) take(size uint64) []byte {
	if size > uint64(len(r.data)) {
		r.fail(errTruncated)
		return nil
	}
	taken := r.data[:size]
	r.data = r.data[size:]
	return taken
}

func (r *reader) byte() byte { return byte(r.unsigned(1)) }

func (r *reader) int32() int32 { return int32(r.unsigned(4)) }

func (r *reader) unsigned(size int) uint64 { return unsigned(r.take(uint64(size))) }

func unsigned(data []byte) (value uint64) {
	for i, part := range data {
		value |= uint64(part) << (8 * i)
	}
	return value
}

func (r *reader) varint() uint64 {
	value, size := binary.Uvarint(r.data)
	switch {
	case size == 0:
		r.fail(errTruncated)
	case size < 0:
		r.fail(corrupt("a number has over 64 bits"))
	default:
		r.data = r.data[size:]
	}
	return value
}

// count reads how many there are of something.
func (r *reader) count(most int, things string) int {
	count := r.varint()
	if count > uint64(most) {
		r.fail(corrupt("it claims %d %s, and can have %d at most", count, things, most))
		return 0
	}
	return int(count)
}

// bitsAt returns at least 57 bits from a place on, lowest first. Those past the end are zeros.
func bitsAt(data []byte, place uint64) uint64 {
	at := place / 8
	if at+8 <= uint64(len(data)) {
		return little.Uint64(data[at:]) >> (place % 8)
	}
	return unsigned(data[min(at, uint64(len(data))):]) >> (place % 8)
}
