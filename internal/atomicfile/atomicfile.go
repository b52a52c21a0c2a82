// Package atomicfile writes output files so that a failure never damages the previous
// contents, and a reader never sees half of the new ones.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the file at path with what write produces. If write fails or panics, the
// file is as it was. The writer is buffered, and its first error is reported even if write
// ignores it.
//
// A new file gets mode 0666 less the umask, and an existing one keeps its permissions. A
// symbolic link is followed. A device, a pipe or an open descriptor such as /dev/stdout
// cannot be replaced, and is written in place. So is "-", which is standard output.
func Write(path string, write func(io.Writer) error) error {
	target, err := locate(path)
	if err != nil {
		return refusal(path, err)
	}
	if target.inPlace {
		return refusal(path, target.stream(write))
	}
	return refusal(path, target.replace(write))
}

// Check returns the error that Write would give for an unusable path, so that a command can
// refuse it before long work. It changes nothing.
func Check(path string) error {
	target, err := locate(path)
	if err != nil || target.inPlace { // Opening a pipe would block, and closing it would end its reader.
		return refusal(path, err)
	}
	draft, err := target.createDraft()
	if err != nil {
		return refusal(path, err)
	}
	discard(draft)
	return nil
}

func refusal(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %q: %w", path, err)
}

func (d destination) replace(write func(io.Writer) error) error {
	draft, err := d.createDraft()
	if err != nil {
		return err
	}
	defer discard(draft)
	if d.existing != nil {
		// Best effort: FAT and some network file systems have no permissions to keep.
		_ = draft.Chmod(d.existing.Mode().Perm())
	}
	if err := buffered(draft, write); err != nil {
		return err
	}
	// Without the sync, a crash could leave the new name on an empty file.
	if err := draft.Sync(); err != nil {
		return cause(err)
	}
	if err := draft.Close(); err != nil {
		return cause(err)
	}
	return cause(os.Rename(draft.Name(), d.path))
}

func (d destination) stream(write func(io.Writer) error) error {
	if standard := standardStream(d.existing); standard != nil {
		return buffered(standard, write)
	}
	file, err := os.OpenFile(d.path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return cause(err)
	}
	defer file.Close() //nolint:errcheck // For the failing paths; success closes below.
	if err := buffered(file, write); err != nil {
		return err
	}
	return cause(file.Close())
}

// createDraft makes an empty file beside the destination: a rename is atomic only within one
// file system. os.CreateTemp would ignore the umask and make the result private.
func (d destination) createDraft() (*os.File, error) {
	mode := fs.FileMode(0o666)
	if d.existing != nil {
		mode = d.existing.Mode().Perm()
		// A rename would go straight through a read-only file.
		file, err := os.OpenFile(d.path, os.O_WRONLY, 0)
		if err != nil {
			return nil, cause(err)
		}
		_ = file.Close()
	}
	folder := filepath.Dir(d.path)
	draft, err := os.OpenFile(filepath.Join(folder, ".weft-"+rand.Text()+".tmp"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, fmt.Errorf("no file can be made in folder %q: %w", folder, cause(err))
	}
	return draft, nil
}

// discard does nothing to a draft that has been closed and renamed.
func discard(draft *os.File) {
	_ = draft.Close()
	_ = os.Remove(draft.Name())
}

func buffered(file *os.File, write func(io.Writer) error) error {
	buffer := bufio.NewWriterSize(file, 64<<10)
	if err := write(buffer); err != nil {
		return err
	}
	return cause(buffer.Flush())
}

// cause drops the operation and file name from a system error: the name is the draft's, or
// is in the message already.
func cause(err error) error {
	if inner := errors.Unwrap(err); inner != nil {
		return inner
	}
	return err
}
