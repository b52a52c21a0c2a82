//go:build unix

package atomicfile

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"syscall"
	"testing"
)

func TestPermissions(t *testing.T) {
	t.Chdir(t.TempDir())
	defer syscall.Umask(syscall.Umask(0o027))
	for _, want := range []fs.FileMode{0o640, 0o666, 0o600} {
		if want != 0o640 { // The first is the umask's doing.
			must(t, os.Chmod("out", want))
		}
		must(t, Write("out", text("x")))
		info, err := os.Stat("out")
		must(t, err)
		if info.Mode() != want {
			t.Errorf("mode %v, want %v", info.Mode(), want)
		}
	}
}

func TestFollowsLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Mkdir("links", 0o777))
	must(t, os.Symlink("../real", "links/second"))
	must(t, os.Symlink("links/second", "first"))
	for _, contents := range []string{"through a dangling link", "through a live one"} {
		must(t, Write("first", text(contents)))
		wantContents(t, "real", contents)
	}
	must(t, os.Symlink("loop", "loop"))
	if Check("loop") == nil {
		t.Error("a loop of links was accepted")
	}
}

func TestDescriptorsAreWrittenInPlace(t *testing.T) {
	t.Chdir(t.TempDir())
	log, err := os.Create("log")
	must(t, err)
	must(t, text("before ")(log))
	must(t, Write(fmt.Sprintf("/dev/fd/%d", log.Fd()), text("after")))
	must(t, log.Close())
	wantContents(t, "log", "before after")

	reader, writer, err := os.Pipe()
	must(t, err)
	pipe := fmt.Sprintf("/dev/fd/%d", writer.Fd())
	must(t, Check(pipe))
	must(t, Write(pipe, text("piped")))
	must(t, writer.Close())
	if got, err := io.ReadAll(reader); err != nil || string(got) != "piped" {
		t.Errorf("the pipe gave %q, %v", got, err)
	}
	must(t, reader.Close())
}
