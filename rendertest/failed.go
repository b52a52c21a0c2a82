package rendertest

import (
	"errors"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"github.com/weft/weft/internal/atomicfile"
)

var failedFolder = filepath.Join("testdata", "failed")

func failedPath(name, kind string) string {
	return filepath.Join(failedFolder, filepath.FromSlash(name)+"."+kind+".png")
}

var failedKinds = [...]string{"actual", "expected", "difference"}

// keep writes those of the actual, expected and difference pictures that there are, and says where.
func keep(name string, pictures ...image.Image) string {
	forget(name)
	var lines []string
	for i, picture := range pictures {
		if picture == nil {
			continue
		}
		path := failedPath(name, failedKinds[i])
		// The folder ignores itself, so that a failure is never committed.
		if err := errors.Join(
			os.MkdirAll(filepath.Dir(path), 0o777),
			os.WriteFile(filepath.Join(failedFolder, ".gitignore"), []byte("*\n"), 0o666),
			atomicfile.Write(path, func(w io.Writer) error { return png.Encode(w, straightAlpha(picture)) }),
		); err != nil {
			path = "not written: " + err.Error()
		} else if absolute, err := filepath.Abs(path); err == nil {
			path = absolute
		}
		lines = append(lines, failedKinds[i]+": "+path)
	}
	return strings.Join(lines, "\n")
}

// forget removes the pictures of an earlier failure.
func forget(name string) {
	for _, kind := range failedKinds {
		_ = os.Remove(failedPath(name, kind)) // There are usually none.
	}
}

func testFileName(t testing.TB) string {
	name := []rune(t.Name())
	for i, r := range name {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' {
			name[i] = '_'
		}
	}
	return string(name[max(len(name)-60, 0):])
}
