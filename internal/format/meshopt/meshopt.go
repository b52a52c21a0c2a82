// Package meshopt decodes the buffer views of EXT_meshopt_compression and KHR_meshopt_compression.
package meshopt

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// Mode is how a stream is coded, spelled as in glTF.
type Mode string

// The modes.
const (
	Attributes Mode = "ATTRIBUTES"
	Triangles  Mode = "TRIANGLES"
	Indices    Mode = "INDICES"
)

// Filter is what is done to decoded attributes, spelled as in glTF. The empty one is None.
type Filter string

// The filters.
const (
	None        Filter = "NONE"
	Octahedral  Filter = "OCTAHEDRAL"
	Quaternion  Filter = "QUATERNION"
	Exponential Filter = "EXPONENTIAL"
	Color       Filter = "COLOR"
)

// Stream is one compressed buffer view. Any number of goroutines may use one.
type Stream struct {
	Mode   Mode
	Filter Filter
	Count  int // Elements.
	Stride int // Bytes in one.
	Data   []byte
}

var (
	little       = binary.LittleEndian
	errTruncated = errors.New("the stream is truncated")
	errLeftOver  = errors.New("the stream has bytes left over after its last element")
)

// Check finds the faults that show without decoding. A stream that passes has enough bytes
// for its Count at the best compression, so Count times Stride is at most about a thousand times its length.
func (s Stream) Check() error {
	if err := s.checkStride(); err != nil {
		return err
	}
	if len(s.Data) == 0 {
		return errors.New("the stream is empty")
	}
	// The high half of the first byte names the mode, and the low half is the version.
	var signature byte
	var most int64
	body := int64(len(s.Data) - 1 - s.tailSize())
	switch s.Mode {
	case Attributes:
		signature, most = 0xa0, body/int64(s.Stride/channelSize)*int64(blockLength(s.Stride))
	case Triangles:
		signature, most = 0xe0, 3*body
	case Indices:
		signature, most = 0xd0, body
	}
	switch first := s.Data[0]; {
	case first&0xf0 != signature:
		return fmt.Errorf("the stream starts with %#02x, which is not the mark of mode %s", first, s.Mode)
	case first&0x0f > 1:
		return fmt.Errorf("the stream is version %d, and weft reads 0 and 1", first&0x0f)
	case s.Count < 0 || int64(s.Count) > most || body < 0:
		return fmt.Errorf("it claims %d elements, which a stream of %d bytes cannot hold", s.Count, len(s.Data))
	case s.Mode == Triangles && s.Count%3 != 0:
		return fmt.Errorf("its count is %d, and mode %s needs a multiple of 3", s.Count, s.Mode)
	}
	return nil
}

func (s Stream) tailSize() int {
	switch s.Mode {
	case Triangles:
		return triangleTail
	case Indices:
		return indexTail
	}
	return tailSize(s.Data[0]&1, s.Stride)
}

func (s Stream) checkStride() error {
	switch s.Mode {
	case Attributes:
		if s.Stride < channelSize || s.Stride > maxStride || s.Stride%channelSize != 0 {
			return fmt.Errorf("its stride is %d, and mode %s needs a multiple of 4, up to %d", s.Stride, s.Mode, maxStride)
		}
	case Triangles, Indices:
		if s.Stride != 2 && s.Stride != 4 {
			return fmt.Errorf("its stride is %d, and mode %s needs 2 or 4", s.Stride, s.Mode)
		}
		if s.Filter != "" && s.Filter != None {
			return fmt.Errorf("mode %s cannot have a filter", s.Mode)
		}
	default:
		return fmt.Errorf("its mode is %.40q, and must be %s, %s or %s", s.Mode, Attributes, Triangles, Indices)
	}
	switch s.Filter {
	case "", None, Exponential:
	case Octahedral, Color:
		if s.Stride != 4 && s.Stride != 8 {
			return fmt.Errorf("its stride is %d, and filter %s needs 4 or 8", s.Stride, s.Filter)
		}
	case Quaternion:
		if s.Stride != 8 {
			return fmt.Errorf("its stride is %d, and filter %s needs 8", s.Stride, s.Filter)
		}
	default:
		return fmt.Errorf("its filter is %.40q, and must be %s, %s, %s, %s or %s", s.Filter, None, Octahedral, Quaternion, Exponential, Color)
	}
	return nil
}

// Decode fills the first Count times Stride bytes of out, and allocates nothing.
func (s Stream) Decode(out []byte) error {
	if err := s.Check(); err != nil {
		return err
	}
	out = out[:s.Count*s.Stride]
	switch s.Mode {
	case Triangles:
		return decodeTriangles(out, s.Stride, s.Data)
	case Indices:
		return decodeIndices(out, s.Stride, s.Data)
	}
	return decodeAttributes(out, s.Stride, s.Data, s.Filter)
}
