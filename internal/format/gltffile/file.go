// Package gltffile opens glTF files as people have them, and hands out their data with every range checked.
//
// qmuntal/gltf supplies the schema and parses the JSON. Its readers of containers, buffers and accessors
// trust what a file claims, so this package has its own.
package gltffile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"sync"

	schema "github.com/qmuntal/gltf"
)

// File is an open model. One goroutine may use it. Only what the caller asks for is read.
type File struct {
	// No list in the Document holds a nil. Its indices are unchecked: look them up with At.
	schema.Document
	// Binary reports whether the file is a GLB.
	Binary bool
	// Supported and Ignored are the extensions that the file declares or holds, sorted.
	Supported, Ignored []string

	ctx       context.Context //nolint:containedctx // a File lasts for one load
	folders   *folders
	folder    string // the model's own
	chunk     []byte // a GLB's binary chunk
	buffers   map[int][]byte
	accessors map[int]*Accessor
	pictures  map[pictureKey]*Picture
	extras    map[extrasKey][]byte
	held      int // bytes of the model and its buffers, so far

	packed      map[int]*PackedView // nil for one whose fallback is read
	packedOrder []*PackedView

	budget sync.Mutex
	spent  int64
	limit  int64
}

// Open reads and checks a model's JSON. limit is how many bytes Spend allows in all.
func Open(ctx context.Context, fsys fs.FS, name string, limit int64) (*File, error) {
	f := &File{
		ctx: ctx, folders: newFolders(fsys), limit: limit,
		buffers: map[int][]byte{}, accessors: map[int]*Accessor{}, pictures: map[pictureKey]*Picture{},
		packed: map[int]*PackedView{},
	}
	found, err := f.folders.findModel(name)
	if err != nil {
		return nil, err
	}
	f.folder = path.Dir(found.path)
	// A large file of the wrong kind, or one cut short, is refused without being read.
	head, err := f.read(found, min(found.size, headSize))
	if err != nil {
		return nil, err
	}
	if err := checkHead(head, found.size); err != nil {
		return nil, err
	}
	text, err := f.read(found, found.size)
	if err != nil {
		return nil, err
	}
	f.held = len(text)
	if f.Binary = isGLB(text); f.Binary {
		if text, f.chunk, err = splitGLB(text); err != nil {
			return nil, err
		}
	}
	if err := f.parse(text); err != nil {
		return nil, err
	}
	return f, nil
}

// SourceError is a fault of a whole buffer, compressed view or image. Which part of the model first asked for it doesn't matter.
type SourceError struct {
	kind, name string
	cause      error
}

func (e *SourceError) Error() string { return fmt.Sprintf("%s %s: %v", e.kind, e.name, e.cause) }

func (e *SourceError) Unwrap() error { return e.cause }

// Spend counts memory against the load's limit. Call it before allocating whatever the file's numbers ask for.
// Any goroutine may call it.
func (f *File) Spend(count, size int) error {
	f.budget.Lock()
	defer f.budget.Unlock()
	if size > 0 && int64(count) > (f.limit-f.spent)/int64(size) {
		return fmt.Errorf("the model needs more than the limit of %.6g MiB of memory: simplify it, or raise Loader.MaxBytes", float64(f.limit)/(1<<20))
	}
	f.spent += int64(count) * int64(size)
	return nil
}

// Spent returns the total of Spend.
func (f *File) Spent() int64 {
	f.budget.Lock()
	defer f.budget.Unlock()
	return f.spent
}

// At returns an element of one of the Document's lists. kind names it in the error.
func At[T any](list []T, index int, kind string) (element T, err error) {
	if index < 0 || index >= len(list) {
		return element, fmt.Errorf("%s index %d is out of range: the file has %d", kind, index, len(list))
	}
	return list[index], nil
}

// read returns the first bytes of a file.
func (f *File) read(from found, size int64) ([]byte, error) {
	if size > MaxFileBytes {
		return nil, fmt.Errorf("the file has %d MiB, and the limit is %d: split the model", size>>20, (MaxFileBytes+1)>>20)
	}
	if err := f.Spend(int(size), 1); err != nil {
		return nil, err
	}
	file, err := f.folders.fsys.Open(from.path)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer file.Close() //nolint:errcheck // it was only read
	data := make([]byte, size)
	_, err = io.ReadFull(cancellable{f.ctx, file}, data)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, errors.New("the file was truncated while it was being read")
	}
	return data, withoutPath(err)
}

// cancellable reads in pieces, and stops when its context ends.
type cancellable struct {
	ctx    context.Context //nolint:containedctx // Read cannot take one
	reader io.Reader
}

func (c cancellable) Read(p []byte) (int, error) {
	if c.ctx.Err() != nil {
		return 0, context.Cause(c.ctx)
	}
	return c.reader.Read(p[:min(len(p), 4<<20)])
}

// withoutPath drops a path that the caller's own message gives as the user wrote it.
func withoutPath(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}
