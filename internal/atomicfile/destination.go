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

// Same reports whether writing one path would replace what the other names.
func Same(a, b string) bool {
	first, firstErr := locate(a)
	second, secondErr := locate(b)
	if firstErr != nil || secondErr != nil || first.inPlace || second.inPlace {
		return false
	}
	if first.existing != nil && second.existing != nil {
		return os.SameFile(first.existing, second.existing)
	}
	firstPath, _ := filepath.Abs(first.path)
	secondPath, _ := filepath.Abs(second.path)
	return firstPath == secondPath
}

// IsStdout reports whether a path is standard output, by any of its names.
func IsStdout(path string) bool {
	target, err := locate(path)
	return err == nil && target.inPlace && standardStream(target.existing) == os.Stdout
}

// locate follows links one at a time, because the last may point at a file that does not
// exist yet, or at an open descriptor.
func locate(path string) (destination, error) {
	if path == "" {
		return destination{}, errors.New("the file name is empty")
	}
	if path == "-" {
		stdout, err := os.Stdout.Stat()
		return destination{path, stdout, true}, cause(err)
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
		path = link
		if !filepath.IsAbs(link) {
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
