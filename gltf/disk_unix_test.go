//go:build unix

package gltf_test

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/weft/weft/internal/testing/gltftest"
)

// Opening a pipe would wait for a writer, and so hang the test.
func TestPipesAreNeverOpened(t *testing.T) {
	folder, b := t.TempDir(), gltftest.Quad()
	b.At("images", 0)["uri"] = "PIPE/paint.png"
	must(0, errors.Join(
		syscall.Mkfifo(filepath.Join(folder, "pipe"), 0o600),
		os.CopyFS(folder, files{"buffer.gltf": b.JSON("pipe"), "image.glb": b.GLB()}.fs()),
	))
	wantRefusal(t, os.DirFS(folder), "pipe", "not a regular file")
	wantRefusal(t, os.DirFS(folder), "buffer.gltf", "not a regular file")
	wantEqual(t, "warnings", len(must(quiet.Inspect(t.Context(), os.DirFS(folder), "image.glb")).Warnings), 1)
}

func TestLargeFilesAreRefusedUnread(t *testing.T) {
	folder := t.TempDir()
	for _, test := range []struct {
		start string
		size  int64
		cause string
	}{
		{"PK\x03\x04", 1 << 30, "ZIP"},
		{"glTF\x02\x00\x00\x00\x00\x00\x00\x80", 1 << 30, "truncated"},
		{"{", 5 << 30, "the limit is 4096"},
	} {
		path := filepath.Join(folder, "model")
		must(0, errors.Join(os.WriteFile(path, []byte(test.start), 0o600), os.Truncate(path, test.size))) // It takes no space.
		wantRefusal(t, os.DirFS(folder), "model", test.cause)
	}
}

func TestARootKeepsLinksInside(t *testing.T) {
	folder, b := t.TempDir(), gltftest.Quad()
	must(0, errors.Join(
		os.CopyFS(folder, files{"inside/model.gltf": b.JSON("link.bin"), "private.bin": b.Buffer}.fs()),
		os.Symlink("../private.bin", filepath.Join(folder, "inside/link.bin")),
	))
	root := must(os.OpenRoot(filepath.Join(folder, "inside")))
	wantRefusal(t, root.FS(), "model.gltf", "escapes")
	must(0, root.Close())
}
