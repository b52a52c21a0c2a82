package basis

import "errors"

var errNeighbour = errors.New("a block copies one that lies outside the picture")

// etc1sBlock is a place in each codebook.
type etc1sBlock struct{ endpoint, selector uint16 }

// Where a block's endpoint comes from.
const (
	fromLeft = iota
	fromAbove
	fromAboveLeft
	fromStep
)

// slice decodes an image's colour, or its alpha, a row of blocks at a time.
type slice struct {
	*ETC1S
	in bitReader

	y          int
	row, above []etc1sBlock
	endpoint   int // The latest.

	// A symbol gives the sources of a square of four blocks, at two bits each.
	squares       []uint8
	square        uint8 // The latest.
	squareRepeats int

	// history holds selectors that were used lately. New ones go round its second half, and each use halves the distance
	// to the front. A run repeats the front.
	history   []uint16
	newest    int
	frontRuns int
}

func (t *ETC1S) newSlice(data []byte, across int) *slice {
	return &slice{
		ETC1S: t, in: newBitReader(data), row: make([]etc1sBlock, across), above: make([]etc1sBlock, across),
		squares: make([]uint8, (across+1)/2), history: make([]uint16, t.historySize), newest: t.historySize / 2,
	}
}

// next decodes row.
func (s *slice) next() error {
	s.row, s.above = s.above, s.row
	err := s.readRow()
	if s.in.overrun() {
		return errTruncated
	}
	s.y++
	return err
}

func (s *slice) readRow() error {
	row, above := s.row, s.above[:len(s.row)]
	var sources uint8
	for x := range row {
		switch {
		case x%2 == 1:
			sources >>= 2
		case s.y%2 == 1:
			sources = s.squares[x/2] >> 4
		default:
			if s.squareRepeats > 0 {
				s.squareRepeats--
			} else if !s.readSquare() {
				return errSymbol
			}
			sources, s.squares[x/2] = s.square, s.square
		}

		switch source := sources % 4; {
		case source == fromStep:
			s.endpoint += s.in.decode(s.endpointSteps)
			if s.endpoint >= len(s.endpoints) {
				s.endpoint -= len(s.endpoints)
			}
			if s.endpoint >= len(s.endpoints) {
				return errSymbol
			}
		case x == 0 && source != fromAbove, s.y == 0 && source != fromLeft:
			return errNeighbour
		case source != fromLeft:
			s.endpoint = int(above[x-int(source-fromAbove)].endpoint)
		}

		var selector int
		if s.frontRuns > 0 {
			s.frontRuns--
			selector = int(s.history[0])
		} else {
			selector = s.readSelector()
		}
		if selector < 0 {
			return errSymbol
		}
		row[x] = etc1sBlock{uint16(s.endpoint), uint16(selector)}
	}
	return nil
}

// shortestRun is what the length of each kind of run is counted from.
const shortestRun = 3

func (s *slice) readSquare() (valid bool) {
	const runSymbol = 256
	symbol := s.in.decode(s.predictions)
	if symbol == runSymbol {
		s.squareRepeats = s.in.readCount(4) + shortestRun - 1
	} else {
		s.square = uint8(symbol)
	}
	return symbol <= runSymbol
}

// readSelector returns -1 for a code that stands for nothing. Symbols name the codebook's entries, then the history's,
// and then a run.
func (s *slice) readSelector() int {
	symbol, history := s.in.decode(s.selectorCodes), s.history
	place := symbol - len(s.selectors)
	switch {
	case place < 0:
		if len(history) > 0 {
			history[s.newest] = uint16(symbol)
			s.newest++
			if s.newest == len(history) {
				s.newest = len(history) / 2
			}
		}
		return symbol
	case place < len(history):
		history[place], history[place/2] = history[place/2], history[place]
		return int(history[place/2])
	case place > len(history) || len(history) == 0:
		return -1
	}
	const longRun = 63
	length := s.in.decode(s.selectorRuns)
	if length > longRun {
		return -1
	}
	if length == longRun {
		length = s.in.readCount(7)
	}
	s.frontRuns = length + shortestRun - 1
	return int(history[0])
}
