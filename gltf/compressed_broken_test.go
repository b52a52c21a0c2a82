package gltf_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/weft/weft/gltf"
	"github.com/weft/weft/internal/testing/gltftest"
)

func TestBrokenCompression(t *testing.T) {
	type builder = *gltftest.Builder
	for _, test := range []struct {
		model, cause string
		damage       func(builder)
	}{
		{"draco-skin", "(KHR_draco_mesh_compression): the stream is version 9.2", func(b builder) { dracoStream(b)[5] = 9 }},
		{"draco-skin", "the stream is truncated", func(b builder) { inside(b.Root, "bufferViews", dracoOf(b)["bufferView"])["byteLength"] = 60 }},
		{"draco-skin", "buffer view index 99", func(b builder) { dracoOf(b)["bufferView"] = 99 }},
		{"draco-skin", "no attribute 99", func(b builder) { inside(dracoOf(b), "attributes")["NORMAL"] = 99 }},
		{"draco-skin", "the limit is 1024: split it", func(b builder) { claimVertices(b, 1<<26) }},
		{"draco-morph", "claims 33554432 triangles", func(b builder) { copy(dracoStream(b)[11:], "\x80\x80\x80\x10\x31") }},
		{"draco-morph", "morph targets have 48", func(b builder) { claimVertices(b, 48) }},
		{"meshopt-ext", "buffer view 0 (EXT_meshopt_compression): it claims 1073741824 elements", func(b builder) { meshoptOf(b)["count"] = 1 << 30 }},
		{"meshopt-ext", "buffer view 0 (EXT_meshopt_compression): the stream is truncated", func(b builder) { meshoptOf(b)["byteLength"] = 40 }},
		{"meshopt-ext", `its filter is "BLUR"`, func(b builder) { meshoptOf(b)["filter"] = "BLUR" }},
		{"meshopt-ext", "claims 99999 bytes", func(b builder) { meshoptOf(b)["byteLength"] = 99999 }},
		{"meshopt-ext", "only stands in", func(b builder) { delete(inside(b.Root, "bufferViews", 0), "extensions") }},
	} {
		b := compressed(t, test.model)
		test.damage(b)
		wantRefusal(t, b.FS(), "model.glb", test.cause)
	}
}

func TestDecodedSizesCountBeforeTheyAreAllocated(t *testing.T) {
	zeros := compressed(t, "meshopt-ext")
	stream := append([]byte{0xa1}, bytes.Repeat([]byte{0xaa}, 1<<16)...) // Each byte stands for 256 elements.
	inside(zeros.Root, "bufferViews", 0, "extensions")[meshoptName] = object{
		"buffer": 0, "byteOffset": len(zeros.Buffer), "byteLength": len(stream) + 24, "mode": "ATTRIBUTES", "byteStride": 4, "count": 1 << 24,
	}
	zeros.Buffer = slices.Concat(zeros.Buffer, stream, make([]byte, 24))
	inside(zeros.Root, "buffers", 0)["byteLength"] = len(zeros.Buffer)

	faces, points := compressed(t, "draco-skin"), compressed(t, "draco-skin")
	delete(dracoPrimitive(faces), "indices")
	copy(dracoStream(faces)[8:], "\x00\x00\x00\x80\x80\x80\x10\x03\x00")
	// The accessors give no warning of these.
	copy(dracoStream(points)[8:], "\x00\x00\x00\x00\x80\x80\x80\x10\x01")

	for name, b := range map[string]*gltftest.Builder{"meshopt": zeros, "Draco's faces": faces, "Draco's points": points} {
		folder := fstest.MapFS{"model.glb": {Data: b.GLB()}}
		var err error
		allocated := allocatedBy(func() { _, err = gltf.Loader{MaxBytes: 8 << 20}.Load(t.Context(), folder, "model.glb") })
		if err == nil || !strings.Contains(err.Error(), "MaxBytes") || allocated > 2<<20 {
			t.Errorf("%s: got %v after allocating %d bytes", name, err, allocated)
		}
	}
}

// FuzzCompressed changes a compressed model's document and its streams apart.
func FuzzCompressed(f *testing.F) {
	for _, name := range compressedNames(f) {
		b := compressed(f, name)
		inside(b.Root, "buffers", 0)["uri"] = "model.bin"
		f.Add(b.JSON(""), b.Buffer)
	}
	f.Fuzz(survive)
}
