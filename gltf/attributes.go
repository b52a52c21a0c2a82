package gltf

import (
	"fmt"

	schema "github.com/qmuntal/gltf"

	"github.com/weft/weft/internal/format/gltffile"
)

// attributes opens accessors that must be equally long, and keeps the first error.
type attributes struct {
	file    *gltffile.File
	indices map[string]int
	draco   *gltffile.DracoMesh // may be nil
	count   int                 // -1 until the first sets it
	plain   bool                // One is not from draco.
	err     error
}

// open returns nil if there is no such attribute.
func (s *attributes) open(name string, kinds ...schema.AccessorType) *gltffile.Accessor {
	return s.openAs(name, false, kinds)
}

// fractions is open, for an attribute whose integers can only be normalised.
func (s *attributes) fractions(name string, kinds ...schema.AccessorType) *gltffile.Accessor {
	return s.openAs(name, true, kinds)
}

func (s *attributes) openAs(name string, fractions bool, kinds []schema.AccessorType) *gltffile.Accessor {
	index, found := s.indices[name]
	if !found || s.err != nil {
		return nil
	}
	accessor, err := s.accessor(name, index, fractions, kinds)
	switch {
	case err != nil:
		s.err = fmt.Errorf("%s: %w", name, err)
	case s.count >= 0 && accessor.Count != s.count:
		s.err = fmt.Errorf("%s: accessor %d has %d elements, but the other attributes have %d", name, index, accessor.Count, s.count)
	default:
		s.count = accessor.Count
		return accessor
	}
	return nil
}

func (s *attributes) accessor(name string, index int, fractions bool, kinds []schema.AccessorType) (*gltffile.Accessor, error) {
	if s.draco.Has(name) {
		return s.draco.Accessor(name, index, fractions, kinds...)
	}
	s.plain = true
	accessor, err := s.file.Accessor(index, kinds...)
	if err == nil && fractions {
		return accessor.Normalized(), nil
	}
	return accessor, err
}
