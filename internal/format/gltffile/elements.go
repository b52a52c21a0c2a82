package gltffile

import (
	"cmp"
	"math"
	"slices"

	schema "github.com/qmuntal/gltf"

	"github.com/weft/weft/internal/asset"
)

// element returns the bytes from an element on, or nil for zeros.
func (a *Accessor) element(i int) []byte {
	if len(a.patches) > 0 {
		if k, found := slices.BinarySearchFunc(a.patches, uint32(i), func(p patch, i uint32) int { return cmp.Compare(p.element, i) }); found {
			return a.patchData[int(a.patches[k].slot)*a.size:]
		}
	}
	if a.data == nil {
		return nil
	}
	return a.data[i*a.stride:]
}

// Indices returns a scalar accessor's integers.
func (a *Accessor) Indices() []uint32 {
	out := make([]uint32, a.Count)
	for i := range out {
		if data := a.element(i); data != nil {
			out[i] = a.unsigned(data)
		}
	}
	return out
}

// Vector is a value made of floats alone.
type Vector interface {
	~[1]float32 | ~[2]float32 | ~[3]float32 | ~[4]float32 | ~[16]float32
}

// Read returns the chosen elements, or all if chosen is nil. A T may be wider than an element, and then ends in zeros.
// A nil accessor has no elements.
func Read[T Vector](a *Accessor, chosen []uint32) []T {
	if a == nil {
		return nil
	}
	count := len(chosen)
	if chosen == nil {
		count = a.Count
	}
	var zero T
	out := make([]T, count)
	floats := asset.Cast[float32](asset.Bytes(out))
	for i := range out {
		source := i
		if chosen != nil {
			source = int(chosen[i])
		}
		a.decode(floats[i*len(zero):][:min(a.Width, len(zero))], a.element(source))
	}
	return out
}

// Floats returns the components of all elements, end to end.
func (a *Accessor) Floats() []float32 {
	out := make([]float32, a.Count*a.Width)
	for i := range a.Count {
		a.decode(out[i*a.Width:][:a.Width], a.element(i))
	}
	return out
}

func (a *Accessor) decode(out []float32, data []byte) {
	switch {
	case data == nil:
	case a.IsFloat(): // Its columns never need padding.
		for i := range out {
			out[i] = math.Float32frombits(little.Uint32(data[4*i:]))
		}
	default:
		for i := range out {
			out[i] = a.integer(data[i/a.rows*a.columnSize+i%a.rows*a.componentSize:])
		}
	}
}

func (a *Accessor) integer(data []byte) float32 {
	bits := a.unsigned(data)
	value := float32(bits)
	switch a.component {
	case schema.ComponentByte:
		value = float32(int8(bits))
	case schema.ComponentShort:
		value = float32(int16(bits))
	}
	if a.normalized {
		return max(value/a.full(), -1)
	}
	return value
}

// full is the largest value of an integer component.
func (l *layout) full() float32 {
	switch l.component {
	case schema.ComponentByte:
		return math.MaxInt8
	case schema.ComponentShort:
		return math.MaxInt16
	}
	return float32(uint64(1)<<(8*l.componentSize) - 1)
}

func (l *layout) unsigned(data []byte) uint32 {
	switch l.componentSize {
	case 1:
		return uint32(data[0])
	case 2:
		return uint32(little.Uint16(data))
	}
	return little.Uint32(data)
}
