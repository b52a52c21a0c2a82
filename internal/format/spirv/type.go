package spirv

import (
	"fmt"
	"math"
)

// Kind is a class of type.
type Kind uint8

// The kinds of type. Opaque covers all that an interface has no use for.
const (
	Opaque Kind = iota
	Bool
	Int
	Uint
	Float
	Vector
	Matrix
	Array
	Struct
	Image
	Sampler
	ImageSampler
)

// Type is a type, with the layout that the module gives it.
type Type struct {
	Kind Kind
	// Name is a struct's.
	Name string
	// Bits is a number's width.
	Bits int
	// Element is a vector's component, a matrix's column, an array's element, or the
	// scalar that an image yields.
	Element *Type
	// Length counts the elements. It is 0 for an array whose length is not a plain constant.
	Length int
	// Stride is the distance between an array's elements in bytes, inside a block.
	Stride  int
	Members []Member
	// Shape describes an Image or an ImageSampler.
	Shape Shape

	// A type may name another many times over, so a few bytes can describe a vast
	// tree. These measure the tree, and Parse bounds them.
	depth, nodes int
	// bufferBlock marks a storage buffer as SPIR-V 1.0 declares one.
	bufferBlock bool
}

// Member is a field of a struct.
type Member struct {
	Name string
	Type *Type
	// Offset is in bytes from the start of the struct.
	Offset int
	// MatrixStride and RowMajor lay out a matrix, or an array of them.
	MatrixStride int
	RowMajor     bool

	decorations decorations
}

// Dimension is an image's dimensionality.
type Dimension uint32

// The dimensions, as SPIR-V numbers them.
const (
	Dimension1D Dimension = iota
	Dimension2D
	Dimension3D
	DimensionCube
	DimensionRect
	DimensionBuffer
	DimensionSubpass
)

// Shape is what a shader expects of an image.
type Shape struct {
	Dimension             Dimension
	Arrayed, Multisampled bool
	// Depth is set for a shadow sampler.
	Depth bool
	// Storage is set for an image that is used without a sampler.
	Storage bool
}

// Size returns the bytes from the start of a block's type to the end of its last
// member, without trailing padding. An array of no fixed length adds nothing.
func (t *Type) Size() int { return int(min(Member{Type: t}.size(), math.MaxInt32)) }

func (m Member) size() int64 {
	t := m.Type
	switch t.Kind {
	case Matrix:
		vectors, components := t.Length, t.Element.Length
		if m.RowMajor {
			vectors, components = components, vectors
		}
		return int64(vectors-1)*int64(m.MatrixStride) + int64(components*t.Element.Element.Bits/8)
	case Vector:
		return int64(t.Length * t.Element.Bits / 8)
	case Array:
		if t.Length == 0 {
			return 0
		}
		m.Type = t.Element
		return min(int64(t.Length-1)*int64(t.Stride), math.MaxInt32) + m.size()
	case Struct:
		var end int64
		for _, member := range t.Members {
			end = max(end, int64(member.Offset)+member.size())
		}
		return end
	default:
		return int64(t.Bits / 8)
	}
}

// String spells the type as GLSL does.
func (t *Type) String() string {
	switch t.Kind {
	case Bool, Int, Uint, Float:
		name, _ := t.scalarNames()
		return name
	case Vector:
		_, prefix := t.Element.scalarNames()
		return fmt.Sprintf("%svec%d", prefix, t.Length)
	case Matrix:
		_, prefix := t.Element.Element.scalarNames()
		if t.Length == t.Element.Length {
			return fmt.Sprintf("%smat%d", prefix, t.Length)
		}
		return fmt.Sprintf("%smat%dx%d", prefix, t.Length, t.Element.Length)
	case Array:
		lengths := ""
		for ; t.Kind == Array; t = t.Element {
			if t.Length == 0 {
				lengths += "[]"
			} else {
				lengths += fmt.Sprintf("[%d]", t.Length)
			}
		}
		return t.String() + lengths
	case Struct:
		return named("struct", t.Name)
	case Sampler:
		return "sampler"
	case Image, ImageSampler:
		return t.imageName()
	default:
		return "opaque type"
	}
}

// scalarNames returns a scalar's name, and the prefix of its vectors and images.
func (t *Type) scalarNames() (name, prefix string) {
	switch t.Kind {
	case Bool:
		return "bool", "b"
	case Int:
		name, prefix = "int", "i"
	case Uint:
		name, prefix = "uint", "u"
	default:
		name = "float"
	}
	if t.Bits == 32 {
		return name, prefix
	}
	return fmt.Sprintf("%s%d_t", name, t.Bits), fmt.Sprint(name[:1], t.Bits)
}

func (t *Type) imageName() string {
	_, name := t.Element.scalarNames()
	switch {
	case t.Shape.Dimension >= DimensionSubpass:
		return name + "subpassInput"
	case t.Kind == ImageSampler:
		name += "sampler"
	case t.Shape.Storage:
		name += "image"
	default:
		name += "texture"
	}
	name += [...]string{"1D", "2D", "3D", "Cube", "2DRect", "Buffer"}[t.Shape.Dimension]
	if t.Shape.Multisampled {
		name += "MS"
	}
	if t.Shape.Arrayed {
		name += "Array"
	}
	if t.Shape.Depth {
		name += "Shadow"
	}
	return name
}

func (t *Type) isScalar() bool { return t.Kind >= Bool && t.Kind <= Float }

// components splits a scalar or a vector into its scalar type and their number.
func (t *Type) components() (*Type, int) {
	if t.Kind == Vector {
		return t.Element, t.Length
	}
	return t, 1
}

// named follows a noun with a name from the module, quoted so that it stays text.
func named(noun, name string) string {
	if name == "" {
		return noun
	}
	return fmt.Sprintf("%s %.80q", noun, name)
}
