// Package gltf reads glTF 2.0 files, text or binary, into models that a scene can spawn.
//
// It reads only regular files, stays inside the fs.FS that it is given, and never uses the network.
// An error is one printable line that names the file and the cause. docs/gltf.md lists what is read, and the limits.
package gltf

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"log/slog"

	"github.com/weft/weft/internal/format/gltffile"
	"github.com/weft/weft/internal/terminal"
	"github.com/weft/weft/job"
	"github.com/weft/weft/scene"
)

const defaultMaxBytes = 8 << 30

// Loader holds the options for loading. The zero value is ready, and any number of goroutines may use one.
type Loader struct {
	// Logger gets a warning for each thing that is left out or replaced, once the load has succeeded.
	// Nil is slog.Default, whereas in a render.Config it is silent.
	Logger *slog.Logger
	// Progress is told how much of a load is done. The fraction never falls, and is 1 only on success.
	// One load's calls come one at a time, from any goroutine, and hold it up until they return.
	Progress func(fraction float64)
	// MaxBytes limits the memory that one model's files, geometry, animations and decoded pictures may take.
	// A model that needs more is refused before it is decoded. Default: 8 GiB.
	MaxBytes int64
}

// Load reads a model with the default options.
func Load(fsys fs.FS, name string) (*scene.Model, error) {
	return Loader{}.Load(context.Background(), fsys, name)
}

// Load reads a model, decoding its meshes and pictures on every core. If ctx ends first, it returns the cause.
func (l Loader) Load(ctx context.Context, fsys fs.FS, name string) (*scene.Model, error) {
	return l.load(ctx, onGoroutines, fsys, name)
}

// Start is Load as background work of a pool, which never delays the pool's frame work.
// The end of ctx, the future's Cancel and the pool's Close each stop it.
func (l Loader) Start(ctx context.Context, pool *job.Pool, fsys fs.FS, name string) *job.Future[*scene.Model] {
	return job.Go(ctx, pool, func(ctx context.Context) (*scene.Model, error) {
		return l.load(ctx, inBackground(pool), fsys, name)
	})
}

// Inspect reports what a model holds, and what of it weft ignores. It loads the model in full, so it fails where Load does.
// The warnings go in the report, not to the Logger.
func (l Loader) Inspect(ctx context.Context, fsys fs.FS, name string) (*Report, error) {
	c, err := l.convert(ctx, onGoroutines, fsys, name)
	if err != nil {
		return nil, err
	}
	return c.report(name), nil
}

func (l Loader) load(ctx context.Context, workers workers, fsys fs.FS, name string) (*scene.Model, error) {
	c, err := l.convert(ctx, workers, fsys, name)
	if err != nil {
		return nil, err
	}
	for _, warning := range c.warnings.kept {
		cmp.Or(l.Logger, slog.Default()).WarnContext(ctx, warning, "model", terminal.Printable(name))
	}
	return c.model, nil
}

func (l Loader) convert(ctx context.Context, workers workers, fsys fs.FS, name string) (*converter, error) {
	c := newConverter(ctx, workers, l.Progress)
	var err error
	switch {
	case fsys == nil:
		err = errors.New("the fs.FS is nil: pass one, such as os.DirFS of the model's folder")
	case l.MaxBytes < 0:
		err = errors.New("the Loader's MaxBytes is negative")
	default:
		err = c.run(fsys, name, cmp.Or(l.MaxBytes, defaultMaxBytes))
	}
	switch {
	case err == nil:
		return c, nil
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	}
	if source, ok := errors.AsType[*gltffile.SourceError](err); ok {
		err = source
	}
	return nil, &loadError{name, err}
}
