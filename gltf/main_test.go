package gltf_test

import (
	"context"
	"errors"
	"flag"
	"image/color"
	"io/fs"
	"log/slog"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"go.uber.org/goleak"

	"github.com/weft/weft/gltf"
	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/testing/gltftest"
	"github.com/weft/weft/scene"
)

type object = gltftest.Object

var (
	red   = color.NRGBA{R: 255, A: 255}
	quiet = gltf.Loader{Logger: slog.New(slog.DiscardHandler)}
)

func TestMain(m *testing.M) {
	// Defaults, which the command line overrides.
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	flag.Parse()
	if flag.Lookup("test.fuzz").Value.String() != "" { // The fuzzer leaves a goroutine of its own.
		m.Run()
		return
	}
	goleak.VerifyTestMain(m)
}

// failer is what testing.T and rapid.T share.
type failer interface {
	Helper()
	Fatalf(format string, arguments ...any)
}

func load(t failer, b *gltftest.Builder) *scene.Model {
	t.Helper()
	return loadFrom(t, b.FS(), "model.glb")
}

func loadFrom(t failer, fsys fs.FS, name string) *scene.Model {
	t.Helper()
	model, err := quiet.Load(context.Background(), fsys, name)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return model
}

func inspect(t *testing.T, b *gltftest.Builder) *gltf.Report {
	t.Helper()
	report, err := quiet.Inspect(t.Context(), b.FS(), "model.glb")
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// wantWarnings checks that there is one warning for each phrase, in order.
func wantWarnings(t *testing.T, b *gltftest.Builder, phrases ...string) {
	t.Helper()
	if got := inspect(t, b).Warnings; !slices.EqualFunc(got, phrases, strings.Contains) {
		t.Errorf("got warnings %q, want %q", got, phrases)
	}
}

// packed returns what the GPU would get of a mesh, a material or a texture.
func packed[T any](handle any) *T {
	return (*asset.Cell[T])(reflect.ValueOf(handle).Elem().FieldByName("cell").Addr().UnsafePointer()).Load()
}

func firstPart(model *scene.Model) scene.Part {
	nodes := model.Data().Nodes
	return nodes[slices.IndexFunc(nodes, func(node scene.Node) bool { return len(node.Parts) > 0 })].Parts[0]
}

func firstMesh(model *scene.Model) *asset.Mesh { return packed[asset.Mesh](firstPart(model).Mesh) }

func firstMaterial(model *scene.Model) *asset.Material {
	return packed[asset.Material](firstPart(model).Material)
}

// corners returns the position of each index.
func corners(mesh *asset.Mesh) (positions []mgl32.Vec3) {
	for _, index := range mesh.IndexList() {
		positions = append(positions, mesh.Vertex(int(index)).Position)
	}
	return positions
}

// sameModel compares everything that is drawn, down to the texels.
func sameModel(a, b *scene.Model) bool {
	contents := func(model *scene.Model) (all []any) {
		data := model.Data()
		for _, node := range data.Nodes {
			for _, part := range node.Parts {
				material := *packed[asset.Material](part.Material)
				for i, texture := range material.Textures {
					material.Textures[i], material.Pictures[i] = nil, nil
					if texture != nil {
						all = append(all, texture.Load())
					}
				}
				all = append(all, packed[asset.Mesh](part.Mesh).Bytes, material)
			}
			node.Parts = nil
			all = append(all, node)
		}
		return append(all, data.Scenes, data.Scene, data.Animations)
	}
	return reflect.DeepEqual(contents(a), contents(b))
}

func near(got, want []float32, tolerance float64) bool {
	return slices.EqualFunc(got, want, func(a, b float32) bool { return math.Abs(float64(a-b)) <= tolerance })
}

func wantEqual[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func wantBounds(t *testing.T, s *scene.Scene, root scene.Object, low, high mgl32.Vec3) {
	t.Helper()
	if box, _ := s.Bounds(root); !near(box.Min[:], low[:], 1e-3) || !near(box.Max[:], high[:], 1e-3) || s.Err() != nil {
		t.Errorf("got bounds %v (%v), want %v to %v", box, s.Err(), low, high)
	}
}

func attributesOf(primitive object) object { return primitive["attributes"].(object) }

func primitiveOf(b *gltftest.Builder) object { return b.At("meshes", 0)["primitives"].([]object)[0] }
