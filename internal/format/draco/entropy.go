package draco

import (
	"math/bits"
	"slices"
)

// ans is the state of an asymmetric numeral system. It takes its bytes from the end backwards.
type ans struct {
	data  []byte
	state uint32
}

// readANS starts on a run of bytes. floor is the least that the state may be while bytes remain.
func (r *reader) readANS(floor uint32) ans {
	data := r.take(r.varint())
	if len(data) == 0 {
		r.fail(corrupt("an entropy code is empty"))
		return ans{}
	}
	// The top two bits say how many bytes the first state has.
	size := 1 + int(data[len(data)-1]>>6)
	if size > len(data) {
		r.fail(corrupt("an entropy code is cut short"))
		return ans{}
	}
	rest := len(data) - size
	state := floor + uint32(unsigned(data[rest:]))&(1<<(8*size-2)-1)
	if state/256 >= floor {
		r.fail(corrupt("an entropy code starts out of range"))
	}
	return ans{data[:rest], state}
}

// flags is a run of bits with one probability.
type flags struct {
	ans
	ones uint32 // in 256
}

const flagFloor = 4096

func (r *reader) readFlags() flags {
	ones := 256 - uint32(r.byte())
	return flags{r.readANS(flagFloor), ones}
}

func (f *flags) next() bool {
	state := f.state
	if last := len(f.data) - 1; state < flagFloor && last >= 0 {
		state = state<<8 | uint32(f.data[last])
		f.data = f.data[:last]
	}
	share := state >> 8 * f.ones
	if state&0xff < f.ones {
		f.state = share + state&0xff
		return true
	}
	f.state = state - share - f.ones
	return false
}

const (
	leastPrecision = 12
	mostPrecision  = 20
)

// symbolTable shares out 2^precision slots among symbols. It keeps its memory from one code to the next.
type symbolTable struct {
	precision uint
	shares    []share // of the symbols that occur
	// buckets has the share of every 2^shift'th slot, from which the right one is a few steps at most.
	// A row for each slot would let a stream of 20 bytes cost 4 MiB, and would not fit the cache.
	buckets []uint32
	shift   uint
}

type share struct{ symbol, first, slots uint32 }

// tableBytes is the most that the tables of a stream take. A share needs a byte of it at least, and has up to
// 8 buckets. Each slice at least doubles when it grows, so all its sizes come to under four times what it holds.
func tableBytes(streamSize int) int64 {
	const fixed = 4<<leastPrecision + 4096
	shares := int64(min(streamSize, 1<<mostPrecision))
	return fixed + 4*12*shares + 2*4*min(8*shares, 1<<mostPrecision)
}

func (t *symbolTable) read(r *reader, precision uint) {
	const zeroRun = 3
	t.precision, t.shares = precision, t.shares[:0]
	symbols := r.count(1<<30, "symbols")
	var used uint32
	for symbol := 0; symbol < symbols && r.err == nil; symbol++ {
		first := r.byte()
		slots := uint32(first >> 2)
		if first&3 == zeroRun {
			symbol += int(slots)
			continue
		}
		if slots |= uint32(r.unsigned(int(first&3))) << 6; slots == 0 {
			continue
		}
		if len(t.shares) == cap(t.shares) {
			t.shares = append(make([]share, 0, max(64, 2*len(t.shares))), t.shares...)
		}
		t.shares = append(t.shares, share{uint32(symbol), used, slots})
		if used += slots; used > 1<<precision {
			break
		}
	}
	if used != 1<<precision {
		r.fail(corrupt("the probabilities of its symbols do not sum to 1"))
	}
}

func (t *symbolTable) fillBuckets() {
	width := min(t.precision, max(leastPrecision, uint(bits.Len(uint(len(t.shares))))+2))
	t.shift = t.precision - width
	t.buckets = slices.Grow(t.buckets[:0], 1<<width)[:1<<width]
	from := uint32(0)
	for i, s := range t.shares {
		to := (s.first+s.slots-1)>>t.shift + 1
		for ; from < to; from++ {
			t.buckets[from] = uint32(i)
		}
	}
}

func (t *symbolTable) decode(code *ans, out []int32) {
	data, state := code.data, code.state
	shares, buckets := t.shares, t.buckets
	precision, shift := t.precision&31, t.shift&31
	floor, mask := uint32(4)<<precision, uint32(1)<<precision-1
	left := len(data)
	for i := range out {
		for state < floor && left > 0 {
			left--
			state = state<<8 | uint32(data[left])
		}
		slot := state & mask
		k := buckets[slot>>shift]
		s := &shares[k]
		for slot-s.first >= s.slots {
			k++
			s = &shares[k]
		}
		state = state>>precision*s.slots + slot - s.first
		out[i] = int32(s.symbol)
	}
	code.data, code.state = data[:left], state
}

// readSymbols reads count groups of width unsigned numbers into out, or passes over them if that is nil.
func (d *decoder) readSymbols(out []int32, count, width int) {
	const (
		tagged, raw = 0, 1
		longestRaw  = 18
	)
	if count == 0 {
		return
	}
	scheme, precision := d.byte(), uint(leastPrecision)
	switch scheme {
	case tagged:
	case raw:
		length := uint(d.byte())
		if length < 1 || length > longestRaw {
			d.fail(corrupt("its symbols have %d bits", length))
		}
		precision = min(max(3*length/2, leastPrecision), mostPrecision)
	default:
		d.fail(corrupt("its symbols have the unknown coding %d", scheme))
	}
	d.symbols.read(&d.reader, precision)
	code := d.readANS(4 << precision)
	if d.err != nil || scheme == raw && out == nil {
		return
	}
	d.symbols.fillBuckets()
	if scheme == raw {
		d.symbols.decode(&code, out)
	} else {
		d.readTagged(&code, out, count, width)
	}
}

// readTagged reads groups whose symbol is the length of their numbers, which follow the code as plain bits.
func (d *decoder) readTagged(code *ans, out []int32, count, width int) {
	if longest := d.symbols.shares[len(d.symbols.shares)-1].symbol; longest > 32 {
		d.fail(corrupt("its numbers have %d bits", longest))
		return
	}
	var place uint64
	var buffer [256]int32
	for data := d.data; count > 0 && place <= 8*uint64(len(data)); {
		lengths := buffer[:min(count, len(buffer))]
		count -= len(lengths)
		d.symbols.decode(code, lengths)
		for _, length := range lengths {
			if out == nil {
				place += uint64(length) * uint64(width)
				continue
			}
			mask := uint64(1)<<(length&63) - 1
			for i := range out[:width] {
				out[i] = int32(bitsAt(data, place) & mask)
				place += uint64(length)
			}
			out = out[width:]
		}
	}
	d.take((place + 7) / 8)
}
