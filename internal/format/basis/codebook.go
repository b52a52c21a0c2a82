package basis

import (
	"cmp"
	"errors"
	"fmt"
)

// ETC1SData is what the images of a file share, as it is stored.
type ETC1SData struct {
	EndpointCount, SelectorCount uint16
	Endpoints, Selectors, Tables []byte
}

// ETC1S transcodes the images of one file. It takes at most 20 MiB, and one goroutine at a time may use it.
type ETC1S struct {
	endpoints []endpoint
	selectors []selector

	predictions, endpointSteps, selectorCodes, selectorRuns huffman
	historySize                                             int

	palettes       [][4]uint32 // By endpoint, for RGBA8.
	colors, alphas lineCache   // For BC7.
}

// endpoint is a colour of 5 bits a channel, and how far a block's four shades stray from it.
type endpoint struct {
	base      [3]uint8
	intensity uint8
}

// selector says which shade each texel has.
type selector struct {
	shades uint32 // Two bits each, row by row, from darkest to lightest.
	used   uint8  // A bit for each shade.
}

// intensities are ETC1's: how far the inner and the outer shades lie from the base.
var intensities = [8][2]int{{2, 8}, {5, 17}, {9, 29}, {13, 42}, {18, 60}, {24, 80}, {33, 106}, {47, 183}}

func shadesOf(base, intensity uint8) (shades [4]int) {
	inner, outer := intensities[intensity][0], intensities[intensity][1]
	for i, offset := range [4]int{-outer, -inner, inner, outer} {
		shades[i] = min(max(int(base<<3|base>>2)+offset, 0), 255)
	}
	return shades
}

// NewETC1S decodes the codebooks.
func NewETC1S(data ETC1SData) (*ETC1S, error) {
	if data.EndpointCount == 0 || data.SelectorCount == 0 {
		return nil, errors.New("an ETC1S codebook is empty")
	}
	t := &ETC1S{endpoints: make([]endpoint, data.EndpointCount), selectors: make([]selector, data.SelectorCount)}
	section := func(name string, stored []byte, read func(*bitReader) error) error {
		in := newBitReader(stored)
		err := read(&in)
		if in.overrun() {
			err = errTruncated
		}
		if err != nil {
			return fmt.Errorf("the ETC1S %s: %w", name, err)
		}
		return nil
	}
	if err := cmp.Or(
		section("endpoint codebook", data.Endpoints, t.readEndpoints),
		section("selector codebook", data.Selectors, t.readSelectors),
		section("table section", data.Tables, t.readSliceTables),
	); err != nil {
		return nil, err
	}
	return t, nil
}

// readEndpoints adds up steps. Those of a channel have a code for each third of its range.
func (t *ETC1S) readEndpoints(in *bitReader) error {
	var dark, middle, light, intensitySteps huffman
	if err := in.readTables(&dark, &middle, &light, &intensitySteps); err != nil {
		return err
	}
	grey := in.read(1) == 1
	current, symbols := endpoint{base: [3]uint8{16, 16, 16}}, 0
	step := func(value uint8, table huffman) uint8 {
		symbol := in.decode(table)
		symbols |= symbol
		return value + uint8(symbol)
	}
	for i := range t.endpoints {
		current.intensity = step(current.intensity, intensitySteps) % 8
		for channel, value := range current.base {
			switch {
			case grey && channel > 0:
				value = current.base[0]
			case value < 10:
				value = step(value, dark)
			case value < 22:
				value = step(value, middle)
			default:
				value = step(value, light)
			}
			current.base[channel] = value % 32
		}
		t.endpoints[i] = current
	}
	if symbols >= noSymbol {
		return errSymbol
	}
	return nil
}

func (t *ETC1S) readSelectors(in *bitReader) error {
	if in.read(2) != 0 {
		return errors.New("it refers to a global codebook, which KTX2 does not allow")
	}
	var changes huffman
	raw := in.read(1) == 1
	if !raw {
		if err := in.readTables(&changes); err != nil {
			return err
		}
	}
	for i := range t.selectors {
		s := &t.selectors[i]
		for shift := 0; shift < 32; shift += 8 {
			if raw || i == 0 {
				s.shades |= uint32(in.read(8)) << shift
				continue
			}
			change := in.decode(changes)
			if change > 255 {
				return errSymbol
			}
			s.shades |= uint32(change)<<shift ^ t.selectors[i-1].shades&(0xff<<shift)
		}
		for shade, texels := range s.split() {
			s.used |= uint8(min(texels, 1)) << shade
		}
	}
	return nil
}

// split returns, for each shade, a 1 in the place of each texel that has it.
func (s selector) split() [4]uint32 {
	low, high := s.shades&allOnes, s.shades>>1&allOnes
	return [4]uint32{allOnes &^ (low | high), low &^ high, high &^ low, low & high}
}

func (t *ETC1S) readSliceTables(in *bitReader) error {
	if err := in.readTables(&t.predictions, &t.endpointSteps, &t.selectorCodes, &t.selectorRuns); err != nil {
		return err
	}
	t.historySize = in.read(13)
	return nil
}
