package gltffile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	schema "github.com/qmuntal/gltf"
)

// Accessor is an array whose every byte is known to be in the file. Any goroutine may read it,
// once the File's PackedViews have been unpacked.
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
	source, err := f.accessorOfKind(index, kinds)
	if err != nil {
		return nil, err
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

func (f *File) accessorOfKind(index int, kinds []schema.AccessorType) (*schema.Accessor, error) {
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
	return source, nil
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
	if data, stride, err = f.lateView(view); err != nil {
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
	if err == nil {
		err = f.unpackNow(sparse.Indices.BufferView)
	}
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
