package extract

import (
	"math"
	"math/bits"
	"slices"

	"github.com/weft/weft/internal/kernel"
	"github.com/weft/weft/internal/workers"
)

const (
	maxDigitBits = 11
	// Under this many keys, sorting by comparison is faster.
	fewKeys = 256
	// A worker's share of a round is at least this long.
	sortGrain = 16_384
)

// piece is some keys to sort, which one worker has made.
type piece struct {
	keys        []uint64
	least, most uint64
}

// measure completes a piece, while it is in that worker's cache.
func (p *piece) measure() {
	least, most := uint64(math.MaxUint64), uint64(0)
	for _, key := range p.keys {
		least, most = min(least, key), max(most, key)
	}
	p.least, p.most = least, most
}

// sorter is a stable, parallel radix sort of keys by their upper halves. It skips the bits that all have in common.
type sorter struct {
	keys, spare []uint64
	shares      int
	count, move func(worker, share int)

	// What a round reads: at first what was added, and then each share of keys.
	input       [][]uint64
	total       int
	least, most uint64

	// A round's digit is (key - least) >> shift & mask.
	shift int
	mask  uint64
	next  [][1 << maxDigitBits]uint32 // By share and digit.
}

func (s *sorter) reset() {
	s.input, s.total = s.input[:0], 0
	s.least, s.most = math.MaxUint64, 0
}

// add takes some keys. Those with equal upper halves keep their order, unless there are few: all bits count then.
func (s *sorter) add(p *piece) {
	if len(p.keys) > 0 {
		s.input, s.total = append(s.input, p.keys), s.total+len(p.keys)
		s.least, s.most = min(s.least, p.least), max(s.most, p.most)
	}
}

// sort leaves all that was added in keys.
func (s *sorter) sort(group *workers.Group) {
	s.shares = max(min(group.Active(), s.total/sortGrain), 1)
	if s.total < fewKeys {
		s.keys = s.keys[:0]
		for _, keys := range s.input {
			s.keys = append(s.keys, keys...)
		}
		slices.Sort(s.keys)
		return
	}
	if s.count == nil {
		s.count, s.move = s.countDigits, s.moveKeys
	}
	s.keys, s.spare, s.next = resize(s.keys, s.total), resize(s.spare, s.total), resize(s.next, s.shares)
	length := max(bits.Len64(s.most>>32-s.least>>32), 1)
	digitBits := chunks(length, chunks(length, maxDigitBits))
	s.least, s.mask = s.least>>32<<32, 1<<digitBits-1
	for s.shift = 32; s.shift < 32+length; s.shift += digitBits {
		group.For("count digits", s.shares, s.count)
		var place uint32
		for digit := range 1 << digitBits {
			for share := range s.next {
				place, s.next[share][digit] = place+s.next[share][digit], place
			}
		}
		group.For("sort", s.shares, s.move)
		s.keys, s.spare, s.input = s.spare, s.keys, s.input[:0]
		for share := range s.shares {
			s.input = append(s.input, shareOf(s.keys, share, s.shares))
		}
	}
}

func (s *sorter) countDigits(_, share int) {
	counts := &s.next[share]
	least, shift, mask := s.least, s.shift&63, s.mask%(1<<maxDigitBits)
	clear(counts[:mask+1])
	for _, keys := range shareOf(s.input, share, s.shares) {
		for _, key := range keys {
			counts[(key-least)>>shift&mask]++
		}
	}
	kernel.Prefetch(shareOf(s.spare, share, s.shares))
}

func (s *sorter) moveKeys(_, share int) {
	next, out := &s.next[share], s.spare
	least, shift, mask := s.least, s.shift&63, s.mask%(1<<maxDigitBits)
	for _, keys := range shareOf(s.input, share, s.shares) {
		for _, key := range keys {
			at := &next[(key-least)>>shift&mask]
			out[*at] = key
			*at++
		}
	}
}
