package asset

import (
	"errors"
	"flag"
	"math"
	"os"
	"testing"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/weft/weft/internal/geom"
)

func TestMain(m *testing.M) {
	// Defaults, which the command line overrides.
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

var nan = float32(math.NaN())

func TestTheSizesThatShadersAssume(t *testing.T) {
	got := [...]int{VertexSize, WideSize, DeltaSize, int(unsafe.Sizeof(Mapping{})), int(unsafe.Sizeof(Factors{})) % 16}
	if want := [...]int{32, 64, 16, 32, 0}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestThePartsOfAMeshDoNotOverlap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		vertices, indices := rapid.IntRange(0, 9).Draw(t, "vertices"), rapid.IntRange(0, 9).Draw(t, "indices")
		targets := rapid.IntRange(0, 3).Draw(t, "targets")
		m := AllocateMesh(Layout{Wide: targets > 0 || rapid.Bool().Draw(t, "wide")}, vertices, indices, targets)
		claim := func(bytes []byte) {
			for i := range bytes {
				if bytes[i]++; bytes[i] > 1 {
					t.Fatal("a byte has two uses")
				}
			}
		}
		for i := range vertices {
			claim(Bytes(m.Deltas(i)))
			if m.Wide {
				claim(Bytes(m.WideVertices()[i : i+1]))
			} else {
				claim(Bytes(unsafe.Slice(m.Vertex(i), 1)))
			}
		}
		claim(Bytes(m.IndexList()))
		if len(m.IndexList()) != indices || m.VertexAt%MeshAlignment != 0 {
			t.Fatalf("it has %d indices, and vertices at %d", len(m.IndexList()), m.VertexAt)
		}
	})
}

func TestANormalSurvivesPacking(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		axis := rapid.IntRange(-100, 100)
		want := mgl32.Vec3{float32(axis.Draw(t, "x")), float32(axis.Draw(t, "y")), float32(axis.Draw(t, "z"))}
		packed := PackNormal(want)
		if want == (mgl32.Vec3{}) {
			want[2] = 1
		}
		x, y := float32(packed[0])/math.MaxInt16, float32(packed[1])/math.MaxInt16
		z := 1 - geom.Abs(x) - geom.Abs(y)
		fold := max(-z, 0)
		got := mgl32.Vec3{x - copySign(fold, x), y - copySign(fold, y), z}.Normalize()
		if got.Sub(want.Normalize()).Len() > 1e-4 {
			t.Fatalf("got %v, want %v", got, want.Normalize())
		}
	})
}

func TestPackTangent(t *testing.T) {
	for _, test := range []struct {
		tangent mgl32.Vec4
		want    [4]int8
	}{
		{mgl32.Vec4{3, 0, -4, -0.5}, [4]int8{76, 0, -102, -127}},
		{mgl32.Vec4{0, 1, 0, 0}, [4]int8{0, 127, 0, 127}},
		{mgl32.Vec4{0, 0, 0, 1}, [4]int8{}},
		{mgl32.Vec4{nan, 0, 0, 1}, [4]int8{}},
	} {
		if got := PackTangent(test.tangent); got != test.want {
			t.Errorf("%v: got %v, want %v", test.tangent, got, test.want)
		}
	}
}

func TestPackColor(t *testing.T) {
	for color, want := range map[mgl32.Vec4]uint32{{1, 1, 1, 1}: White, {0.25, 0, 1, 0.25}: 0x40ff0080, {-1, 9, nan, 2}: 0xff00ff00} {
		if got := PackColor(color); got != want {
			t.Errorf("%v: got %#x, want %#x", color, got, want)
		}
	}
}

func TestPackNormalDelta(t *testing.T) {
	packed := PackNormalDelta(mgl32.Vec3{-2, 0.5, 7})
	for i, want := range []int32{-511, 128, 511} {
		if got := int32(packed<<(22-10*i)) >> 22; got != want {
			t.Errorf("axis %d: got %d, want %d", i, got, want)
		}
	}
}

func TestWeightsSumToExactlyOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		weights := mgl32.Vec4(rapid.SliceOfN(rapid.SampledFrom([]float32{0, 1, 0.3, 1e-6, 255, -1, nan}), 4, 4).Draw(t, "weights"))
		var sum float32
		for _, weight := range weights {
			sum += geom.Max(0, weight)
		}
		total := 0
		for i, packed := range PackWeights(weights) {
			total += int(packed)
			if sum > 0 && geom.Abs(float32(packed)-geom.Max(0, weights[i])/sum*math.MaxUint16) > 2 {
				t.Fatalf("weight %d became %d", i, packed)
			}
		}
		if total != math.MaxUint16 {
			t.Fatalf("they sum to %d", total)
		}
	})
}
