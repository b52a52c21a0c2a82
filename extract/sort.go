package extract

import (
	"math/bits"
	"slices"

	"github.com/weft/weft/internal/workers"
)

const (
	maxDigitBits = 11
	// Under this many keys, sorting by comparison is faster.
	fewKeys = 256
	// A worker's share of a round is at least this long.
	sortGrain = 16_384
)

// sorter is a stable, parallel radix sort of keys by their upper halves. It skips the bits that all have in common.
type sorter struct {
	keys, spare []uint64
	shares      int
	count, move func(worker, share int)

	// This round's digit is (key - least) >> shift & mask.
	least, mask uint64
	shift       int
	next        [][1 << maxDigitBits]uint32 // By share and digit.
}

// sort takes keys whose lower halves ascend.
func (s *sorter) sort(group *workers.Group) {
	s.shares = max(min(group.Active(), len(s.keys)/sortGrain), 1)
	if len(s.keys) < fewKeys {
		slices.Sort(s.keys)
		return
	}
	if s.count == nil {
		s.count, s.move = s.countDigits, s.moveKeys
	}
	s.spare, s.next = resize(s.spare, len(s.keys)), resize(s.next, s.shares)
	least, most := s.keys[0], s.keys[0]
	for _, key := range s.keys {
		least, most = min(least, key), max(most, key)
	}
	length := bits.Len64(most>>32 - least>>32)
	digitBits := chunks(length, max(chunks(length, maxDigitBits), 1))
	s.least, s.mask = least>>32<<32, 1<<digitBits-1
	for s.shift = 32; s.shift < 32+length; s.shift += digitBits {
		group.For("count digits", s.shares, s.count)
		var place uint32
		for digit := range 1 << digitBits {
			for share := range s.next {
				place, s.next[share][digit] = place+s.next[share][digit], place
			}
		}
		group.For("sort", s.shares, s.move)
		s.keys, s.spare = s.spare, s.keys
	}
}

func (s *sorter) countDigits(_, share int) {
	counts := &s.next[share]
	least, shift, mask := s.least, s.shift&63, s.mask%(1<<maxDigitBits)
	clear(counts[:mask+1])
	for _, key := range shareOf(s.keys, share, s.shares) {
		counts[(key-least)>>shift&mask]++
	}
}

func (s *sorter) moveKeys(_, share int) {
	next, out := &s.next[share], s.spare
	least, shift, mask := s.least, s.shift&63, s.mask%(1<<maxDigitBits)
	for _, key := range shareOf(s.keys, share, s.shares) {
		at := &next[(key-least)>>shift&mask]
		out[*at] = key
		*at++
	}
}
