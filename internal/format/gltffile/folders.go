package gltffile

import (
	"errors"
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
)

var (
	errNotRegular = errors.New("it is not a regular file")
	errOutside    = errors.New("it lies outside the file system that the loader was given: give it one that starts further up")
	errNetwork    = errors.New("it is a network address, and weft reads only local files: download it, and put its path in the model")

	// A scheme of one letter is a Windows drive.
	remote   = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]+://`)
	absolute = regexp.MustCompile(`^(/|[A-Za-z]:/|(?i:file:))`)
)

// folders finds files by names that were written on another kind of system.
type folders struct {
	fsys     fs.FS
	listings map[string]map[string]string // by folder, then by folded name
}

// found is a regular file. That is known before it is opened, since opening a pipe would wait for ever.
type found struct {
	path string
	size int64
}

func newFolders(fsys fs.FS) *folders {
	return &folders{fsys: fsys, listings: map[string]map[string]string{}}
}

func slashes(name string) string { return strings.ReplaceAll(name, `\`, "/") }

// findModel looks for the name that the caller gave.
func (f *folders) findModel(name string) (found, error) {
	if path.IsAbs(name) {
		return found{}, errors.New("the name is absolute, and must be relative to the fs.FS: use os.DirFS on its folder")
	}
	return f.find(".", name, slashes(name))
}

// findURI looks for a file that a model in a folder refers to.
func (f *folders) findURI(folder, uri string) (found, error) {
	names := []string{slashes(uri)}
	if unescaped, err := url.PathUnescape(uri); err == nil && unescaped != uri {
		names = []string{slashes(unescaped), slashes(uri)}
	}
	for i, name := range names {
		switch {
		case absolute.MatchString(name):
			names[i] = path.Base(name) // The path is of its author's machine. The file may have travelled with the model.
		case remote.MatchString(name):
			return found{}, errNetwork
		}
	}
	return f.find(folder, names...)
}

// find prefers any name as it is written to any in other letters.
func (f *folders) find(folder string, names ...string) (found, error) {
	failure := fs.ErrNotExist
	for _, respell := range []func(string) string{path.Clean, f.respell} {
		for _, name := range names {
			name = path.Join(folder, name)
			if name == ".." || strings.HasPrefix(name, "../") {
				return found{}, errOutside
			}
			name = respell(name)
			switch info, err := fs.Stat(f.fsys, name); {
			case err == nil && info.Mode().IsRegular():
				return found{name, max(info.Size(), 0)}, nil
			case err == nil:
				failure = errNotRegular
			case !errors.Is(err, fs.ErrNotExist):
				failure = withoutPath(err)
			}
		}
	}
	return found{}, failure
}

// respell returns the path that exists and differs from name only in case or in how accents are composed, or else name.
func (f *folders) respell(name string) string {
	reached := "."
	for part := range strings.SplitSeq(name, "/") {
		if _, err := fs.Stat(f.fsys, path.Join(reached, part)); err != nil {
			if part = f.listing(reached)[fold(part)]; part == "" {
				return name
			}
		}
		reached = path.Join(reached, part)
	}
	return reached
}

func (f *folders) listing(folder string) map[string]string {
	names, listed := f.listings[folder]
	if listed {
		return names
	}
	names = map[string]string{}
	if info, err := fs.Stat(f.fsys, folder); err == nil && info.IsDir() {
		entries, _ := fs.ReadDir(f.fsys, folder) // What cannot be listed is not found.
		for _, entry := range entries {
			if key := fold(entry.Name()); names[key] == "" {
				names[key] = entry.Name()
			}
		}
	}
	f.listings[folder] = names
	return names
}

func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }
