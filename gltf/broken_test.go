package gltf_test

import (
	"bytes"
	"errors"
	"image"
	"io/fs"
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/gltf"
	"github.com/weft/weft/internal/testing/gltftest"
)

const lfsPointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n"

func allocatedBy(work func()) (bytes uint64) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// wantRefusal checks for one line that has the file's name and the cause, and that little memory went into it.
func wantRefusal(t *testing.T, fsys fs.FS, name, cause string) {
	t.Helper()
	var err error
	allocated := allocatedBy(func() { _, err = gltf.Load(fsys, name) })
	if err == nil || !strings.HasPrefix(err.Error(), name+": ") || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "\n") || len(err.Error()) > 600 {
		t.Errorf("got %v, want one line with %q", err, cause)
	}
	if allocated > 16<<20 {
		t.Errorf("refusing it for %q took %d MiB", cause, allocated>>20)
	}
}

func TestBrokenFiles(t *testing.T) {
	b := gltftest.Quad()
	glb, text := string(b.GLB()), string(b.Embedded())
	const asset = `{"asset":{"version":"2.0"},`
	for _, test := range []struct{ content, cause string }{
		{"", "empty"},
		{"\ufeff \r\n", "empty"},
		{strings.Repeat(" ", 999), "empty"},
		{lfsPointer, "Git LFS pointer"},
		{"PK\x03\x04", "ZIP"},
		{"\n<!DOCTYPE html>", "web page"},
		{"v 0 0 0", `starts with "v 0 0 0"`},
		{`{"name":"left-pad"}`, "not glTF 2.0"},
		{`{"asset":{"version":"1.0"},"nodes":{"root":{}}}`, "glTF 1.0"},
		{"glTF\x01\x00\x00\x00\x0c\x00\x00\x00", "glTF 1.0"},
		{"glTF\x03\x00\x00\x00\x0c\x00\x00\x00", "version 3"},
		{`{"asset":{"version":"3.0"}}`, `version "3.0"`},
		{`{"asset":{"version":"2.1","minVersion":"2.1"}}`, `reader of glTF "2.1"`},
		{glb[:8] + "\xff\xff\xff\xff" + glb[12:], "truncated"},
		{glb[:12] + "\xff\xff\xff\xff" + glb[16:], "truncated"},
		{glb[:16] + "BIN\x00" + glb[20:], "first chunk"},
		{string(gltftest.PackGLB(b.JSON(""), nil)), "no binary chunk"},
		{string(gltftest.PackGLB(b.JSON(""), b.Buffer[:40])), "truncated: it has 40 of its 92 bytes"},
		{string(b.JSON("")), "buffer 0: it has no uri"},
		{string(b.JSON("data:;base64,@@")), "data URI is broken"},
		{string(b.JSON("data:")), "no comma"},
		{string(b.JSON("lost.bin")), `model: buffer "lost.bin": file does not exist`},
		{string(b.JSON("empty.bin")), `"empty.bin": the file is empty`},
		{string(b.JSON("short.bin")), `"short.bin": it is truncated`},
		{string(b.JSON("pointer.bin")), "Git LFS pointer"},
		{string(b.JSON("../model.bin")), "outside the file system"},
		{string(b.JSON("https://models.invalid/model.bin")), "network address"},
		{string(b.JSON(".")), "not a regular file"},
		{string(b.JSON("a\x1b[2J\n\u202e.bin")), `a\x1b[2J\n\u202e.bin`},
		{text + "{}", "broken on line 1"},
		{asset + "\n\n\"nodes\":[{},]}", "broken on line 3"},
		{asset + `"nodes":[{},null]}`, "nodes[1] is null"},
		{asset + `"nodes":[{"children":[null]}]}`, "nodes[0].children[0] is null"},
		{asset + `"accessors":[{"Type":"` + strings.Repeat("long", 999) + `"}]}`, "type: long"},
		{asset + `"nodes":{"a":{}}}`, "nodes is a JSON object, where an array belongs"},
		{asset + `"nodes":[{"mesh":0.5}]}`, "nodes.mesh is a JSON number 0.5, where a whole number"},
		{asset + `"extras":` + strings.Repeat("[", 256) + strings.Repeat("]", 256) + "}", "nested more than 256"},
		{asset + `"other":` + strings.Repeat("[", 256) + strings.Repeat("]", 256) + "}", "nested more than 256"},
		{asset + `"other":` + strings.Repeat("[", 100_000), "nested more than 256"},
	} {
		tree := files{"model": []byte(test.content), "empty.bin": nil, "short.bin": b.Buffer[:91], "pointer.bin": []byte(lfsPointer)}
		wantRefusal(t, tree.fs(), "model", test.cause)
	}
}

func TestEveryTruncationIsCalledThat(t *testing.T) {
	b := gltftest.Quad()
	b.At("materials", 0)["doubleSided"], b.At("nodes", 0)["translation"] = true, []float64{-1.5, 1e-9, 0}
	for _, whole := range [][]byte{b.GLB(), b.Embedded()} {
		for length := len("glTF"); length < len(whole); length++ {
			if _, err := gltf.Load(files{"model": whole[:length]}.fs(), "model"); err == nil || !strings.Contains(err.Error(), "truncated") {
				t.Fatalf("got %v for %q", err, whole[:length])
			}
		}
	}
}

func TestBrokenModels(t *testing.T) {
	type builder = *gltftest.Builder
	set := func(list string, index int, key string, value any) func(builder) {
		return func(b builder) { b.At(list, index)[key] = value }
	}
	primitive := func(key string, value any) func(builder) { return func(b builder) { primitiveOf(b)[key] = value } }
	attribute := func(key string, data any) func(builder) {
		return func(b builder) { attributesOf(primitiveOf(b))[key] = b.Accessor(data) }
	}
	require := func(extension string) func(builder) { return func(b builder) { b.Require(extension) } }
	channel := func(node int, path string, times []float32, values any) func(builder) {
		return func(b builder) { b.Channel(b.Add("animations", object{}), node, path, "LINEAR", times, values) }
	}
	paint := func(encoded []byte) func(builder) { return func(b builder) { b.Files["paint.png"] = encoded } }
	png, jpeg := gltftest.PNG(gltftest.Quarters()), gltftest.JPEG(image.NewGray(image.Rect(0, 0, 64, 64)))
	nan := float32(math.NaN())

	for cause, damage := range map[string]func(builder){
		"requires ACME_glow": require("ACME_glow"),
		"KHR_draco_mesh_compression has no buffer view": func(b builder) {
			delete(b.At("accessors", 0), "bufferView")
			primitiveOf(b)["extensions"] = object{"KHR_draco_mesh_compression": object{}}
		},

		"mesh index 7 is out of range":        set("nodes", 0, "mesh", 7),
		"skin index 0 is out of range":        set("nodes", 0, "skin", 0),
		"camera index -1 is out of range":     set("nodes", 0, "camera", -1),
		"light index 2 is out of range":       set("nodes", 0, "extensions", object{"KHR_lights_punctual": object{"light": 2}}),
		"material index 1 is out of range":    primitive("material", 1),
		"accessor index 9 is out of range":    primitive("indices", 9),
		"buffer view index 9 is out of range": set("accessors", 0, "bufferView", 9),
		"buffer index 1 is out of range":      set("bufferViews", 0, "buffer", 1),
		"texture index 4 is out of range":     set("materials", 0, "emissiveTexture", object{"index": 4}),
		"image index 3 is out of range":       set("textures", 0, "source", 3),
		"sampler index 0 is out of range":     set("textures", 0, "sampler", 0),
		"vertex index 4 is out of range":      func(b builder) { primitiveOf(b)["indices"] = b.Accessor([]uint8{0, 1, 4}) },
		"sparse: index 4 is out of range":     func(b builder) { b.Sparse(0, []uint16{4}, []mgl32.Vec3{{}}) },
		"node 0 has child 5":                  set("nodes", 0, "children", []int{5}),
		"scene 0 has node -3":                 set("scenes", 0, "nodes", []int{-3}),
		"no scene 2":                          func(b builder) { b.Root["scene"] = 2 },
		"moves node 8":                        channel(8, "scale", []float32{0}, []mgl32.Vec3{{}}),
		"node 6 as a joint":                   func(b builder) { b.At("nodes", 0)["skin"] = b.Add("skins", object{"joints": []int{6}}) },
		"joint index 5, but its skin has only 1": func(b builder) {
			attribute("JOINTS_0", [][4]uint8{{5}, {}, {}, {}})(b)
			attribute("WEIGHTS_0", []mgl32.Vec4{{1}, {}, {}, {}})(b)
			b.At("nodes", 0)["skin"] = b.Add("skins", object{"joints": []int{0}})
		},

		"node 0 is its own ancestor: the hierarchy has a cycle": set("nodes", 0, "children", []int{0}),
		"has a cycle":     func(b builder) { b.At("nodes", 0)["children"] = []int{b.Add("nodes", object{"children": []int{0}})} },
		"a child of both": func(b builder) { b.At("nodes", 0)["children"] = []int{b.Add("nodes", object{}), 1} },

		"claims 100000000000 elements":        set("accessors", 0, "count", 100_000_000_000),
		"claims 9223372036854775807 elements": set("accessors", 0, "count", math.MaxInt64),
		"accessors.count is a JSON number":    set("accessors", 0, "count", 1e30),
		"count is -1":                         set("accessors", 0, "count", -1),
		"at offset -4, which buffer view 0":   set("accessors", 0, "byteOffset", -4),
		"at offset 4, which buffer view 0":    set("accessors", 0, "byteOffset", 4),
		"at offset -8, which buffer 0":        set("bufferViews", 0, "byteOffset", -8),
		"claims 9223372036854775807 bytes":    set("bufferViews", 1, "byteLength", math.MaxInt64),
		"a stride of 8":                       set("bufferViews", 0, "byteStride", 8),
		"48 bytes cannot hold":                set("bufferViews", 0, "byteStride", 1<<62),
		"of its 4000000000 bytes":             func(b builder) { b.Root["buffers"] = []object{{"byteLength": 4_000_000_000, "uri": "model.bin"}} },
		"with no buffer view":                 func(b builder) { b.At("accessors", 0)["count"], b.At("accessors", 0)["bufferView"] = 1<<30, nil },

		"componentType is 5124":           set("accessors", 0, "componentType", 5124),
		"mode is 7":                       primitive("mode", 7),
		"must be an array of 3 numbers":   set("nodes", 0, "scale", []int{2}),
		"too large for 32-bit floats":     set("nodes", 0, "translation", []float64{1e39, 0, 0}),
		"is VEC2, and must be VEC3":       set("accessors", 0, "type", "VEC2"),
		"indices are floats":              func(b builder) { primitiveOf(b)["indices"] = b.Accessor([]float32{0, 1, 2}) },
		"the other attributes have 4":     attribute("NORMAL", []mgl32.Vec3{{}}),
		"morph target 0: POSITION":        primitive("targets", []object{{"POSITION": 1}}),
		"one of JOINTS_0 and WEIGHTS_0":   attribute("JOINTS_0", make([][4]uint8, 4)),
		"position 1 is [NaN 0 0]":         attribute("POSITION", []mgl32.Vec3{{}, {nan}, {}, {}}),
		"key times that are out of order": channel(0, "scale", []float32{1, 0}, make([]mgl32.Vec3, 2)),
		"its 2 keys need 6":               channel(0, "scale", []float32{0, 1}, make([]mgl32.Vec3, 1)),

		`model.glb: image "paint.png": the file is empty`: paint(nil),
		`"paint.png": the file is a Git LFS`:              paint([]byte(lfsPointer)),
		"60000x60000 pixels, and each side must be":       paint(gltftest.ClaimingSize(png, 60_000, 60_000)),
		"cannot hold 16384x16384 pixels":                  paint(gltftest.ClaimingSize(png, 16384, 16384)),
		"the PNG is truncated":                            paint(png[:20]),
		"the PNG is damaged":                              paint(bytes.Replace(png, []byte("IDAT"), []byte("IDAX"), 1)),
		"precision: save it again":                        paint(bytes.Replace(jpeg, []byte("\xff\xc0\x00\x0b\x08"), []byte("\xff\xc0\x00\x0b\x0c"), 1)),
		"the JPEG is damaged or truncated":                paint(jpeg[:len(jpeg)-20]),
	} {
		b := gltftest.Quad()
		damage(b)
		wantRefusal(t, b.FS(), "model.glb", cause)
	}
}

func TestSmallFilesThatNeedTooMuchMemory(t *testing.T) {
	pictures := gltftest.New()
	for range 8 {
		pictures.ShowSquare(gltftest.Painted(pictures.Texture(gltftest.WebP(16384, 16384, red))))
	}
	meshes, instances, keys := gltftest.New(), gltftest.Quad(), gltftest.Quad()
	zeros := func(b *gltftest.Builder) int {
		return b.Add("accessors", object{"componentType": 5126, "type": "VEC3", "count": 1 << 20})
	}
	for range 300 {
		meshes.Show(object{"mesh": meshes.Mesh(object{"attributes": object{"POSITION": zeros(meshes)}})})
		instances.Show(object{"mesh": 0, "extensions": object{"EXT_mesh_gpu_instancing": object{"attributes": object{"SCALE": zeros(instances)}}}})
	}
	for range 700 {
		keys.Channel(keys.Add("animations", object{}), 0, "scale", "STEP", []float32{0}, []mgl32.Vec3{})
	}
	for _, animation := range keys.Root["animations"].([]object) {
		animation["samplers"].([]object)[0]["output"] = zeros(keys)
	}
	for _, b := range []*gltftest.Builder{pictures, meshes, instances, keys} {
		wantRefusal(t, b.FS(), "model.glb", "more than the limit of 8192 MiB")
	}
}

func TestMaxBytes(t *testing.T) {
	b := gltftest.New()
	b.ShowSquare(gltftest.Painted(b.Texture(gltftest.WebP(512, 512, red))))
	for limit, fits := range map[int64]bool{-1: false, 1 << 20: false, 2 << 20: true} {
		if _, err := (gltf.Loader{MaxBytes: limit}).Load(t.Context(), b.FS(), "model.glb"); (err == nil) != fits {
			t.Errorf("with a limit of %d, got %v", limit, err)
		}
	}
}

func TestBadArguments(t *testing.T) {
	folder := gltftest.Quad().FS()
	wantRefusal(t, nil, "model.glb", "fs.FS is nil")
	wantRefusal(t, folder, "/model.glb", "absolute")
	wantRefusal(t, folder, "../model.glb", "outside")
	wantRefusal(t, folder, ".", "not a regular file")
	if _, err := gltf.Load(folder, "other.glb"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v, want fs.ErrNotExist", err)
	}
}
