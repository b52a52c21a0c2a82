package gltffile

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	schema "github.com/qmuntal/gltf"

	"github.com/weft/weft/internal/format/meshopt"
)

// PackedView is a buffer view that meshopt has compressed. Its memory is paid for and allocated, and Unpack fills it.
// Any goroutine may use it.
type PackedView struct {
	data   []byte
	unpack func() error
}

// Size returns its bytes once unpacked.
func (v *PackedView) Size() int { return len(v.data) }

// Unpack does its work only once.
func (v *PackedView) Unpack() error { return v.unpack() }

// PackedViews returns those that have been asked for so far, in that order.
func (f *File) PackedViews() []*PackedView { return f.packedOrder }

// meshoptName returns the name under which an object has the extension, or "".
func meshoptName(extensions schema.Extensions) string {
	for _, name := range [...]string{MeshoptRatified, Meshopt} {
		if Has(extensions, name) {
			return name
		}
	}
	return ""
}

// packedView returns nil if a view is to be read from its own buffer.
func (f *File) packedView(index int, view *schema.BufferView) (*PackedView, error) {
	name := meshoptName(view.Extensions)
	if packed, known := f.packed[index]; known || name == "" {
		return packed, nil
	}
	var source struct {
		Buffer, ByteOffset, ByteLength, ByteStride, Count int

		Mode   meshopt.Mode
		Filter meshopt.Filter
	}
	if err := Extension(view.Extensions, name, &source); err != nil {
		return nil, fmt.Errorf("buffer view %d: %w", index, err)
	}
	data, err := f.span(index, source.Buffer, source.ByteOffset, source.ByteLength)
	if err != nil {
		if f.mayFallBack(name, err) && f.hasSource(view.Buffer) {
			f.packed[index] = nil
			return nil, nil
		}
		return nil, err
	}
	stream := meshopt.Stream{Mode: source.Mode, Filter: source.Filter, Count: source.Count, Stride: source.ByteStride, Data: data}
	packed, err := f.planUnpacking(stream, func(cause error) error {
		return &SourceError{"buffer view", fmt.Sprintf("%d (%s)", index, name), cause}
	})
	if err != nil {
		return nil, err
	}
	f.packed[index] = packed
	f.packedOrder = append(f.packedOrder, packed)
	return packed, nil
}

func (f *File) planUnpacking(stream meshopt.Stream, blame func(error) error) (*PackedView, error) {
	if err := stream.Check(); err != nil {
		return nil, blame(err)
	}
	if err := f.Spend(stream.Count, stream.Stride); err != nil {
		return nil, err
	}
	data := make([]byte, stream.Count*stream.Stride)
	f.held += len(data)
	return &PackedView{data, sync.OnceValue(func() error {
		if err := stream.Decode(data); err != nil {
			return blame(err)
		}
		return nil
	})}, nil
}

// hasSource reports whether a buffer is more than a placeholder.
func (f *File) hasSource(index int) bool {
	buffer, err := At(f.Buffers, index, "buffer")
	return err == nil && (buffer.URI != "" || index == 0 && f.chunk != nil)
}

// mayFallBack reports whether err says only that a buffer of an optional extension cannot be read,
// as when a model was shipped with its uncompressed data alone.
func (f *File) mayFallBack(extension string, err error) bool {
	source, isSource := errors.AsType[*SourceError](err)
	return isSource && source.kind == "buffer" && !slices.Contains(f.ExtensionsRequired, extension)
}
