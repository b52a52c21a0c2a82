package gltf_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/gltf"
	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/testing/gltftest"
	"github.com/weft/weft/job"
	"github.com/weft/weft/scene"
)

const (
	compressedFolder = "testdata/compressed"
	dracoName        = "KHR_draco_mesh_compression"
	meshoptName      = "EXT_meshopt_compression"
)

// compressedNames returns the models that lie beside the makers' own decompression of them.
func compressedNames(t testing.TB) (names []string) {
	paths, err := filepath.Glob(compressedFolder + "/*.plain.glb")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no models (%v)", err)
	}
	for _, path := range paths {
		names = append(names, strings.TrimSuffix(filepath.Base(path), ".plain.glb"))
	}
	return names
}

// compressed returns one of them, for a test to change.
func compressed(t testing.TB, name string) *gltftest.Builder {
	const textAt, chunkHeader = 20, 8
	data, err := os.ReadFile(compressedFolder + "/" + name + ".glb")
	if err != nil {
		t.Fatal(err)
	}
	end := textAt + int(binary.LittleEndian.Uint32(data[textAt-chunkHeader:]))
	b := &gltftest.Builder{Buffer: data[end+chunkHeader:]}
	if err := json.Unmarshal(data[textAt:end], &b.Root); err != nil {
		t.Fatal(err)
	}
	return b
}

// inside follows keys and indices to an object of parsed JSON.
func inside(value any, path ...any) object {
	for _, step := range path {
		switch step := step.(type) {
		case string:
			value = value.(object)[step]
		case int:
			value = value.([]any)[step]
		case float64:
			value = value.([]any)[int(step)]
		}
	}
	return value.(object)
}

func dracoPrimitive(b *gltftest.Builder) object { return inside(b.Root, "meshes", 0, "primitives", 0) }

func dracoOf(b *gltftest.Builder) object { return inside(dracoPrimitive(b), "extensions", dracoName) }

func dracoStream(b *gltftest.Builder) []byte {
	return b.Buffer[bytes.Index(b.Buffer, []byte("DRACO")):]
}

func meshoptOf(b *gltftest.Builder) object {
	return inside(b.Root, "bufferViews", 0, "extensions", meshoptName)
}

// claimVertices makes every attribute of the Draco primitive and its targets claim a count.
func claimVertices(b *gltftest.Builder, count int) {
	targets, _ := dracoPrimitive(b)["targets"].([]any)
	for _, set := range slices.Concat(targets, []any{dracoPrimitive(b)["attributes"]}) {
		for _, index := range set.(object) {
			inside(b.Root, "accessors", index)["count"] = count
		}
	}
}

// numbers returns what must be the same to the bit, and what has passed a filter that may be off by one.
func numbers(model *scene.Model) (exact []any, filtered []float32) {
	for _, node := range model.Data().Nodes {
		for _, pose := range node.Instances {
			exact = append(exact, pose.Position, pose.Scale)
			filtered = append(append(filtered, pose.Rotation.V[:]...), pose.Rotation.W)
		}
		for _, part := range node.Parts {
			mesh := packed[asset.Mesh](part.Mesh)
			exact = append(exact, mesh.IndexList(), mesh.TargetReach)
			for i := range mesh.Vertices {
				v := mesh.Vertex(i)
				exact = append(exact, v.Position, v.UV)
				filtered = append(filtered, float32(v.Normal[0])/math.MaxInt16, float32(v.Normal[1])/math.MaxInt16)
				for shift := 0; shift < 32; shift += 8 {
					filtered = append(filtered, float32(v.Color>>shift&0xff)/0xff)
				}
				if mesh.Wide {
					exact = append(exact, mesh.WideVertices()[i].Joints, mesh.WideVertices()[i].Weights, mesh.Deltas(i))
				}
			}
		}
	}
	for _, animation := range model.Data().Animations {
		for _, channel := range animation.Channels {
			exact, filtered = append(exact, channel.Times), append(filtered, channel.Values...)
		}
	}
	return exact, filtered
}

func TestCompressedModelsMatchTheMakersDecompression(t *testing.T) {
	folder := os.DirFS(compressedFolder)
	for _, name := range compressedNames(t) {
		t.Run(name, func(t *testing.T) {
			got, gotFiltered := numbers(loadFrom(t, folder, name+".glb"))
			want, wantFiltered := numbers(loadFrom(t, folder, name+".plain.glb"))
			if len(want) == 0 || !reflect.DeepEqual(got, want) {
				t.Error("the geometry differs")
			}
			if !near(gotFiltered, wantFiltered, 0.01) {
				t.Error("the normals, colours or keys differ")
			}
		})
	}
}

func TestCompressedModelsLoadAlikeOnAPool(t *testing.T) {
	pool := job.NewPool(job.Config{Workers: 3})
	defer pool.Close()
	for _, name := range compressedNames(t) {
		b := compressed(t, name)
		var fractions []float64
		loader := gltf.Loader{Progress: func(fraction float64) { fractions = append(fractions, fraction) }}
		model, err := loader.Start(t.Context(), pool, b.FS(), "model.glb").Wait(context.Background())
		if err != nil || !sameModel(model, load(t, b)) {
			t.Errorf("%s differs (%v)", name, err)
		}
		if !slices.IsSorted(fractions) || slices.Index(fractions, 1) != len(fractions)-1 {
			t.Errorf("%s: got progress %v", name, fractions)
		}
		wantWarnings(t, b)
	}
}

func TestFallbacksAreNotRead(t *testing.T) {
	absent := object{"uri": "not shipped.bin", "byteLength": 1 << 30}
	b := compressed(t, "meshopt-ext")
	clean := load(t, b)
	b.Root["buffers"].([]any)[1] = absent
	delete(b.Root, "extensionsRequired")
	if model, err := (gltf.Loader{MaxBytes: 1 << 20}).Load(t.Context(), b.FS(), "model.glb"); err != nil || !sameModel(clean, model) {
		t.Errorf("meshopt differs (%v)", err)
	}

	b = compressed(t, "draco-skin")
	clean = load(t, b)
	views := b.Root["bufferViews"].([]any)
	b.Root["buffers"] = append(b.Root["buffers"].([]any), absent)
	b.Root["bufferViews"] = append(views, object{"buffer": 1, "byteLength": 1 << 30})
	for _, index := range inside(dracoPrimitive(b), "attributes") {
		inside(b.Root, "accessors", index)["bufferView"] = len(views)
	}
	delete(b.Root, "extensionsRequired")
	if !sameModel(clean, load(t, b)) {
		t.Error("Draco differs")
	}
}

func TestDracoAsExportersWriteIt(t *testing.T) {
	clean := load(t, compressed(t, "draco-skin"))
	for habit, change := range map[string]func(*gltftest.Builder){
		"too few vertices":  func(b *gltftest.Builder) { claimVertices(b, 5) },
		"too many vertices": func(b *gltftest.Builder) { claimVertices(b, 500) },
		"too many indices":  func(b *gltftest.Builder) { inside(b.Root, "accessors", dracoPrimitive(b)["indices"])["count"] = 999 },
		"no indices":        func(b *gltftest.Builder) { delete(dracoPrimitive(b), "indices") },
		"a strip":           func(b *gltftest.Builder) { dracoPrimitive(b)["mode"] = 5 },
		"byte colours called floats": func(b *gltftest.Builder) {
			inside(b.Root, "accessors", inside(dracoPrimitive(b), "attributes")["COLOR_0"])["componentType"] = 5126
		},
	} {
		b := compressed(t, "draco-skin")
		change(b)
		if !sameModel(clean, load(t, b)) {
			t.Errorf("with %s, it differs", habit)
		}
	}
}

func TestDracoPrimitivesThatShareAccessorsStayApart(t *testing.T) {
	b := compressed(t, "draco-skin")
	other := dracoPrimitive(compressed(t, "draco-skin"))
	ids := inside(other, "extensions", dracoName, "attributes")
	ids["POSITION"] = ids["NORMAL"]
	inside(b.Root, "meshes", 0)["primitives"] = []any{dracoPrimitive(b), other, dracoPrimitive(b)}
	var meshes []*scene.Mesh
	for _, node := range load(t, b).Data().Nodes {
		for _, part := range node.Parts {
			meshes = append(meshes, part.Mesh)
		}
	}
	if len(meshes) != 3 || meshes[0] == meshes[1] || meshes[0] != meshes[2] {
		t.Errorf("got %v, want only the first and the last alike", meshes)
	}
}

// Sparse indices are checked while planning, so theirs is the one view that cannot wait for the workers.
func TestSparseIndicesMayBeCompressed(t *testing.T) {
	b := gltftest.Quad()
	positions := attributesOf(primitiveOf(b))["POSITION"].(int)
	b.Sparse(positions, []uint16{1, 2}, [][3]float32{{7, 8, 9}, {4, 5, 6}})
	clean := load(t, b)
	view := b.View([]byte{0xd1, 4, 4, 0, 0, 0, 0}) // Up by one, twice.
	source := b.At("bufferViews", view)
	source["extensions"] = object{meshoptName: object{
		"buffer": 0, "byteOffset": source["byteOffset"], "byteLength": source["byteLength"], "mode": "INDICES", "byteStride": 2, "count": 2,
	}}
	inside(b.At("accessors", positions), "sparse", "indices")["bufferView"] = view
	if !sameModel(clean, load(t, b)) {
		t.Error("it differs from the clean model")
	}
}
