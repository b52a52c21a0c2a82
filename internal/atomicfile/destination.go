package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// maxLinks is Linux's own limit on a chain of symbolic links.
const maxLinks = 40

// A destination is where a path's bytes really go.
type destination struct {
	path     string
	existing fs.FileInfo // nil for a new file
	inPlace  bool        // it can be written but not replaced
}

// locate follows links one at a time, because the last may point at a file that does not
// exist yet, or at an open descriptor.
func locate(path string) (destination, error) {
	if path == "" {
		return destination{}, errors.New("the file name is empty")
	}
	existing, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return destination{}, cause(err)
	case existing.IsDir():
		return destination{}, errors.New("it is a folder: name a file in it")
	case !existing.Mode().IsRegular():
		return destination{path, existing, true}, nil
	}
	for range maxLinks {
		named, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(named + ".")
		if errors.Is(err, fs.ErrNotExist) {
			return destination{}, fmt.Errorf("create folder %q first: %w", filepath.Clean(named), cause(err))
		} else if err != nil {
			return destination{}, cause(err)
		}
		path = filepath.Join(folder, name)
		if existing != nil && (folder == "/dev/fd" || strings.HasPrefix(folder, "/proc/")) {
			return destination{path, existing, true}, nil
		}
		link, err := os.Readlink(path)
		if err != nil {
			return destination{path, existing, false}, nil
		}
		if path = link; !filepath.IsAbs(link) {
			path = folder + string(filepath.Separator) + link // Join would resolve ".." before links.
		}
	}
	return destination{}, errors.New("too many levels of symbolic links")
}

// standardStream returns standard output or error if that is the file. Opening it again would
// not share the stream's position, and fails on a socket.
func standardStream(file fs.FileInfo) *os.File {
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil && os.SameFile(info, file) {
			return stream
		}
	}
	return nil
}
