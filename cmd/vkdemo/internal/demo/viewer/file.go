package viewer

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/weft/weft/gltf"
)

// file is a model's place in the whole file system that holds it, so that it may name files in a sibling folder.
type file struct {
	system Disk
	name   string
	typed  string // What the user calls it.
}

// Disk is os.DirFS without its rule that names are UTF-8, which the system doesn't have.
type Disk string

// Path returns what the system calls a file.
func (d Disk) Path(name string) string { return string(d) + filepath.FromSlash(name) }

// Open implements [fs.FS].
func (d Disk) Open(name string) (fs.File, error) { return os.Open(d.Path(name)) }

// Stat implements [fs.StatFS].
func (d Disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(d.Path(name)) }

// Locate returns the disk and the name by which the viewer loads the model at a path.
func Locate(typed string) (Disk, string, error) {
	f, err := locate(typed)
	return f.system, f.name, err
}

func locate(typed string) (file, error) {
	if typed == "" {
		return file{}, errors.New("the file name is empty")
	}
	absolute, err := filepath.Abs(typed)
	if err != nil {
		return file{}, err
	}
	// Abs takes ".." as text, and so does an fs.FS. After a symbolic link, the system means another folder by it.
	folder, name := filepath.Split(typed)
	if here, err := os.Getwd(); err == nil && !filepath.IsAbs(folder) {
		folder = here + string(filepath.Separator) + folder
	}
	if resolved, err := filepath.EvalSymlinks(folder); err == nil {
		absolute = filepath.Join(resolved, name)
	}
	root := filepath.VolumeName(absolute) + string(filepath.Separator)
	return file{Disk(root), path.Clean(filepath.ToSlash(strings.TrimPrefix(absolute, root))), typed}, nil
}

// Inspect reports on the model at a path.
func Inspect(ctx context.Context, typed string) (*gltf.Report, error) {
	f, err := locate(typed)
	if err != nil {
		return nil, err
	}
	report, err := gltf.Loader{}.Inspect(ctx, f.system, f.name)
	if err != nil {
		return nil, f.rename(err)
	}
	report.Name = typed
	return report, nil
}

// rename makes a loader's error, which starts with the file's name, start with the user's.
func (f file) rename(err error) error {
	if cause, named := strings.CutPrefix(err.Error(), f.name+": "); named {
		return errors.New(f.typed + ": " + cause)
	}
	return err
}

func (f file) loader(logger *slog.Logger) gltf.Loader {
	return gltf.Loader{Logger: slog.New(renamer{logger.Handler(), f.typed})}
}

// renamer does for a loader's warnings what rename does for its errors.
type renamer struct {
	slog.Handler
	typed string
}

func (r renamer) Handle(ctx context.Context, record slog.Record) error {
	return r.Handler.Handle(ctx, slog.NewRecord(record.Time, record.Level, r.typed+": "+record.Message, record.PC))
}
