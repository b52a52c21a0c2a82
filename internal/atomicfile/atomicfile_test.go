package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

func text(s string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, s)
		return err
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantContents(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

func wantEntries(t *testing.T, folder string, want int) {
	t.Helper()
	if got, err := os.ReadDir(folder); err != nil || len(got) != want {
		t.Errorf("folder holds %v (%v), want %d entries", got, err, want)
	}
}

func TestCreatesThenReplaces(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, Check("out"))
	wantEntries(t, ".", 0)
	for _, contents := range []string{"the first", "second"} {
		must(t, Write("out", text(contents)))
		must(t, Check("out"))
		wantContents(t, "out", contents)
		wantEntries(t, ".", 1)
	}
}

func TestFailureKeepsTheOldFile(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, Write("out", text("old")))
	half, broken := text(strings.Repeat("x", 1<<20)), errors.New("broken")
	if err := Write("out", func(w io.Writer) error { return errors.Join(half(w), broken) }); !errors.Is(err, broken) {
		t.Errorf("got %v, want the writer's error", err)
	}
	func() {
		defer func() {
			if recover() == nil {
				t.Error("the panic was swallowed")
			}
		}()
		_ = Write("out", func(w io.Writer) error { panic(half(w)) })
	}()
	wantContents(t, "out", "old")
	wantEntries(t, ".", 1)
}

func TestRefusalsNameThePath(t *testing.T) {
	folder := t.TempDir()
	for path, reason := range map[string]string{
		"":                                      "empty",
		folder:                                  "is a folder",
		filepath.Join(folder, "missing", "out"): "create folder",
	} {
		for _, err := range []error{Check(path), Write(path, text("x"))} {
			if err == nil || !strings.Contains(err.Error(), reason) || !strings.Contains(err.Error(), strconv.Quote(path)) {
				t.Errorf("%q: got %v, want the path and %q", path, err, reason)
			}
		}
	}
	wantEntries(t, folder, 0)
}

func TestNamesOfOneDestinationAreRecognised(t *testing.T) {
	t.Chdir(t.TempDir())
	if !Same("new", "./new") || Same("new", "other") || Same(os.DevNull, os.DevNull) || Same("", "") {
		t.Error("only the first two are one file that would be replaced")
	}
	if !IsStdout("-") || IsStdout("new") || IsStdout("") {
		t.Error("only the first is standard output")
	}
}
