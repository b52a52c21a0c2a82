package state

import (
	"iter"
	"math/bits"
)

// Bits has a bit for each ID of a page.
type Bits [PageWords]uint64

// Has reports whether an ID's bit is set.
func (b *Bits) Has(s ID) bool { return b[s.Offset()/WordObjects]>>(s%WordObjects)&1 != 0 }

// Set sets an ID's bit.
func (b *Bits) Set(s ID) { b[s.Offset()/WordObjects] |= 1 << (s % WordObjects) }

// Clear clears an ID's bit.
func (b *Bits) Clear(s ID) { b[s.Offset()/WordObjects] &^= 1 << (s % WordObjects) }

// Count returns how many bits are set.
func (b *Bits) Count() (count int) {
	for _, word := range b {
		count += bits.OnesCount64(word)
	}
	return count
}

// Put sets or clears an ID's bit.
func (b *Bits) Put(s ID, value bool) {
	if value {
		b.Set(s)
	} else {
		b.Clear(s)
	}
}

// Empty reports whether no bit is set.
func (b *Bits) Empty() bool { return *b == noBits }

var noBits Bits

// Add sets the bits that another has.
func (b *Bits) Add(other *Bits) {
	for word := range b {
		b[word] |= other[word]
	}
}

// Keep clears the bits that another lacks.
func (b *Bits) Keep(other *Bits) {
	for word := range b {
		b[word] &= other[word]
	}
}

// Each yields the IDs of a page whose bits are set, in order.
func (b *Bits) Each(page int) iter.Seq[ID] {
	return func(yield func(ID) bool) {
		for word, mask := range b {
			for ; mask != 0; mask &= mask - 1 {
				if !yield(ID(page*PageObjects + word*WordObjects + bits.TrailingZeros64(mask))) {
					return
				}
			}
		}
	}
}
