package gltffile_test

import (
	"encoding/binary"
	"errors"
	"flag"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	schema "github.com/qmuntal/gltf"
	"pgregory.net/rapid"

	"github.com/weft/weft/internal/format/gltffile"
	"github.com/weft/weft/internal/testing/gltftest"
)

func TestMain(m *testing.M) {
	// Defaults, which the command line overrides.
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true"), flag.Set("rapid.checks", "500")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// component and shape restate the specification's tables.
type component struct {
	Code, Size int
	Low, High  int64
}

type shape struct {
	Kind          schema.AccessorType
	Columns, Rows int
}

var (
	components = []component{
		{5120, 1, -128, 127}, {5121, 1, 0, 255}, {5122, 2, -32768, 32767}, {5123, 2, 0, 65535}, {5125, 4, 0, 1<<32 - 1}, {5126, 4, -999, 999},
	}
	shapes = []shape{
		{schema.AccessorScalar, 1, 1}, {schema.AccessorVec2, 1, 2}, {schema.AccessorVec3, 1, 3}, {schema.AccessorVec4, 1, 4},
		{schema.AccessorMat2, 2, 2}, {schema.AccessorMat3, 3, 3}, {schema.AccessorMat4, 4, 4},
	}
)

const filler = 0xee

// drawElement returns one element's bytes, and the floats that they stand for.
func drawElement(t *rapid.T, c component, s shape, normalized bool) (data []byte, floats []float32) {
	for range s.Columns {
		for range s.Rows {
			value := rapid.Int64Range(c.Low, c.High).Draw(t, "value")
			bits, float := uint32(value), float32(value)
			if c.Code == 5126 {
				bits = math.Float32bits(float)
			} else if normalized {
				float = max(float/float32(c.High), -1)
			}
			data, floats = append(data, binary.LittleEndian.AppendUint32(nil, bits)[:c.Size]...), append(floats, float)
		}
		for s.Columns > 1 && len(data)%4 != 0 {
			data = append(data, filler)
		}
	}
	return data, floats
}

func TestEveryFormOfAccessor(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		c, s := rapid.SampledFrom(components).Draw(rt, "component"), rapid.SampledFrom(shapes).Draw(rt, "shape")
		normalized, count := rapid.Bool().Draw(rt, "normalized"), rapid.IntRange(1, 6).Draw(rt, "count")
		b := gltftest.New()
		source := gltftest.Object{"componentType": c.Code, "type": s.Kind.String(), "normalized": normalized, "count": count}
		b.Add("accessors", source)
		want := slices.Repeat([][]float32{make([]float32, s.Columns*s.Rows)}, count)

		if rapid.Bool().Draw(rt, "has a view") {
			offset, gap := rapid.IntRange(0, 9).Draw(rt, "offset"), rapid.IntRange(0, 9).Draw(rt, "gap")
			view, element := slices.Repeat([]byte{filler}, offset), []byte(nil)
			for i := range want {
				element, want[i] = drawElement(rt, c, s, normalized)
				view = slices.Concat(view, element, slices.Repeat([]byte{filler}, gap))
			}
			b.View([]byte{filler})
			source["bufferView"], source["byteOffset"] = b.View(view[:len(view)-gap]), offset
			if gap > 0 {
				b.At("bufferViews", 1)["byteStride"] = len(element) + gap
			}
		}
		if indices := rapid.SliceOfNDistinct(rapid.Uint16Range(0, uint16(count-1)), 0, count, rapid.ID).Draw(rt, "sparse"); len(indices) > 0 {
			var values, element []byte
			for _, i := range indices {
				element, want[i] = drawElement(rt, c, s, normalized)
				values = append(values, element...)
			}
			b.Sparse(0, indices, values)
		}

		file, err := gltffile.Open(t.Context(), b.FS(), "model.glb", 1<<20)
		if err != nil {
			rt.Fatal(err)
		}
		accessor, err := file.Accessor(0, s.Kind)
		if err != nil {
			rt.Fatal(err)
		}
		if got := accessor.Floats(); !slices.Equal(got, slices.Concat(want...)) {
			rt.Fatalf("got %v, want %v", got, want)
		}
		chosen := rapid.Uint32Range(0, uint32(count-1)).Draw(rt, "chosen")
		var four mgl32.Vec4
		copy(four[:], want[chosen])
		if got := gltffile.Read[mgl32.Vec4](accessor, []uint32{chosen}); !slices.Equal(got, []mgl32.Vec4{four}) {
			rt.Fatalf("got %v for element %d, want %v", got, chosen, four)
		}
	})
}

func TestIndicesKeepAllTheirBits(t *testing.T) {
	b := gltftest.New()
	b.Sparse(b.Accessor([]uint32{1<<24 + 1, 0, 7}), []uint16{1}, []uint32{1<<32 - 1})
	file, err := gltffile.Open(t.Context(), b.FS(), "model.gltf", 1<<20)
	if err != nil {
		t.Fatal(err)
	}
	accessor, err := file.Accessor(0, schema.AccessorScalar)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := accessor.Indices(), []uint32{1<<24 + 1, 1<<32 - 1, 7}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
