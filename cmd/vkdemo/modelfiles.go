package main

import (
	"context"
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	schema "github.com/qmuntal/gltf"

	"github.com/weft/weft/internal/format/gltffile"
)

// protectNamedFiles is protectInput for a model's buffers and pictures. It reads the model only if an output exists.
func protectNamedFiles(ctx context.Context, model string, outputs []string) error {
	isFile := func(path string) bool {
		info, err := os.Stat(path)
		return err == nil && info.Mode().IsRegular()
	}
	if !isFile(model) || !slices.ContainsFunc(outputs, isFile) {
		return nil
	}
	for _, path := range namedFiles(ctx, model) {
		if err := protectInput("a file that the model names", path, outputs...); err != nil {
			return err
		}
	}
	return nil
}

// namedFiles has the loader's own search find a model's files, since that allows for many spellings of a name.
// A model that cannot be read has none, and loading it will say why.
func namedFiles(ctx context.Context, model string) []string {
	folder, name := filepath.Split(model)
	if here, err := os.Getwd(); err == nil && !filepath.IsAbs(folder) {
		folder = here + string(filepath.Separator) + folder // Join would take a ".." after a symbolic link as text.
	}
	folder, err := filepath.EvalSymlinks(folder)
	if err != nil {
		return nil
	}
	disk := &notingDisk{root: filepath.VolumeName(folder) + string(filepath.Separator)}
	disk.model = filepath.ToSlash(strings.TrimPrefix(filepath.Join(folder, name), disk.root))
	file, err := gltffile.Open(ctx, disk, disk.model, math.MaxInt64)
	if err != nil {
		return nil
	}
	for _, buffer := range file.Buffers {
		file.Images = append(file.Images, &schema.Image{URI: buffer.URI}) // Both are found alike.
	}
	for i, image := range file.Images {
		if image.BufferView == nil && !strings.HasPrefix(image.URI, "data:") {
			_, _ = file.Picture(i) // The disk refuses it.
		}
	}
	return disk.noted
}

// notingDisk opens a model and folders. Any other file it notes, and refuses.
type notingDisk struct {
	root, model string
	noted       []string
}

func (d *notingDisk) path(name string) string { return d.root + filepath.FromSlash(name) }

func (d *notingDisk) Stat(name string) (fs.FileInfo, error) { return os.Stat(d.path(name)) }

func (d *notingDisk) Open(name string) (fs.File, error) {
	if info, err := d.Stat(name); err == nil && !info.IsDir() && name != d.model {
		d.noted = append(d.noted, d.path(name))
		return nil, errors.ErrUnsupported
	}
	return os.Open(d.path(name))
}
