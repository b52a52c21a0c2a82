package gltffile

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	schema "github.com/qmuntal/gltf"

	"github.com/weft/weft/internal/asset"
)

// Accessor is an array whose every byte is known to be in the file. Any goroutine may read it.
type Accessor struct {
	Count int // Elements.
	Width int // Components in one.

	layout
	normalized bool
	data       []byte // nil stands for zeros
	stride     int
	patches    []patch // by element
	patchData  []byte
}

// layout is how one element is stored.
type layout struct {
	component     schema.ComponentType
	componentSize int
	rows          int // components in a column; a vector is one column
	columnSize    int // a matrix pads each column to four bytes
	size          int
}

// patch replaces one element of a sparse accessor with the slot'th of its values.
type patch struct{ element, slot uint32 }

func layoutOf(component schema.ComponentType, kind schema.AccessorType) layout {
	l := layout{component: component, componentSize: component.ByteSize(), rows: kind.Components()}
	l.columnSize = l.rows * l.componentSize
	l.size = l.columnSize
	if kind >= schema.AccessorMat2 {
		l.rows = 2 + int(kind-schema.AccessorMat2)
		l.columnSize = (l.rows*l.componentSize + 3) &^ 3
		l.size = l.rows * l.columnSize
	}
	return l
}

// Accessor checks an accessor, which must be of one of the kinds, and reads its buffer if that is new.
func (f *File) Accessor(index int, kinds ...schema.AccessorType) (*Accessor, error) {
	source, err := At(f.Accessors, index, "accessor")
	if err != nil {
		return nil, err
	}
	if !slices.Contains(kinds, source.Type) {
		var names []string
		for _, kind := range kinds {
			names = append(names, kind.String())
		}
		return nil, fmt.Errorf("accessor %d is %v, and must be %s", index, source.Type, strings.Join(names, " or "))
	}
	if f.accessors[index] == nil {
		a, err := f.openAccessor(source)
		if err != nil {
			return nil, fmt.Errorf("accessor %d: %w", index, err)
		}
		f.accessors[index] = a
	}
	return f.accessors[index], nil
}

func (f *File) openAccessor(source *schema.Accessor) (*Accessor, error) {
	a := &Accessor{
		Count: source.Count, Width: source.Type.Components(),
		layout: layoutOf(source.ComponentType, source.Type), normalized: source.Normalized,
	}
	if a.Count < 0 {
		return nil, fmt.Errorf("its count is %d", a.Count)
	}
	var err error
	if source.BufferView != nil {
		if a.data, a.stride, err = f.elements(*source.BufferView, source.ByteOffset, a.Count, a.size, true); err != nil {
			return nil, err
		}
	}
	if source.Sparse != nil {
		if err := f.openSparse(a, source.Sparse); err != nil {
			return nil, fmt.Errorf("sparse: %w", err)
		}
	}
	if limit := max(MaxZeros, f.held); source.BufferView == nil && a.Count > limit {
		return nil, fmt.Errorf("it claims %d elements with no buffer view, and the limit for a file of this size is %d", a.Count, limit)
	}
	return a, nil
}

// elements returns the part of a buffer view from offset on, if count elements fit there.
func (f *File) elements(view, offset, count, size int, strided bool) (data []byte, stride int, err error) {
	if data, stride, err = f.view(view); err != nil {
		return nil, 0, err
	}
	if stride == 0 || !strided {
		stride = size
	}
	if stride < size {
		return nil, 0, fmt.Errorf("its elements take %d bytes, but buffer view %d has a stride of %d", size, view, stride)
	}
	// Dividing, since a product of the file's numbers could overflow.
	if room := len(data) - offset; offset < 0 || room < 0 || count < 0 || count > 0 && (room < size || count-1 > (room-size)/stride) {
		return nil, 0, fmt.Errorf("it claims %d elements of %d bytes at offset %d, which buffer view %d of %d bytes cannot hold",
			count, size, offset, view, len(data))
	}
	return data[offset:], stride, nil
}

func (f *File) openSparse(a *Accessor, sparse *schema.Sparse) error {
	indices := layoutOf(sparse.Indices.ComponentType, schema.AccessorScalar)
	if indices.component == schema.ComponentFloat {
		return errors.New("its indices must be integers")
	}
	data, _, err := f.elements(sparse.Indices.BufferView, sparse.Indices.ByteOffset, sparse.Count, indices.size, false)
	if err != nil {
		return err
	}
	if a.patchData, _, err = f.elements(sparse.Values.BufferView, sparse.Values.ByteOffset, sparse.Count, a.size, false); err != nil {
		return err
	}
	if err := f.Spend(sparse.Count, 8); err != nil {
		return err
	}
	a.patches = make([]patch, sparse.Count)
	for i := range a.patches {
		a.patches[i] = patch{indices.unsigned(data[i*indices.size:]), uint32(i)}
		if int64(a.patches[i].element) >= int64(a.Count) {
			return fmt.Errorf("index %d is out of range: the accessor has %d elements", a.patches[i].element, a.Count)
		}
	}
	// They should be in order already, which makes this one pass.
	slices.SortFunc(a.patches, func(p, q patch) int { return cmp.Compare(p.element, q.element) })
	return nil
}

// IsFloat reports whether the components are stored as floats.
func (a *Accessor) IsFloat() bool { return a.component == schema.ComponentFloat }

// Normalized returns the accessor with its integers read as fractions, whatever the file says.
// That is for colours, weights and rotations, where they can mean nothing else.
func (a *Accessor) Normalized() *Accessor {
	other := *a
	other.normalized = true
	return &other
}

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
	value, full := float32(bits), float32(uint64(1)<<(8*a.componentSize)-1)
	switch a.component {
	case schema.ComponentByte:
		value, full = float32(int8(bits)), math.MaxInt8
	case schema.ComponentShort:
		value, full = float32(int16(bits)), math.MaxInt16
	}
	if a.normalized {
		return max(value/full, -1)
	}
	return value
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
