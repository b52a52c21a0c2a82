package main

import (
	"context"
	"errors"
	"io/fs"
	"math"
	"os"
	"slices"
	"strings"

	schema "github.com/qmuntal/gltf"

	"github.com/weft/weft/cmd/vkdemo/internal/demo/viewer"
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
	whole, name, err := viewer.Locate(model)
	if err != nil {
		return nil
	}
	disk := &notingDisk{Disk: whole, model: name}
	file, err := gltffile.Open(ctx, disk, name, math.MaxInt64)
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
	viewer.Disk
	model string
	noted []string
}

func (d *notingDisk) Open(name string) (fs.File, error) {
	if info, err := d.Stat(name); err == nil && !info.IsDir() && name != d.model {
		d.noted = append(d.noted, d.Path(name))
		return nil, errors.ErrUnsupported
	}
	return d.Disk.Open(name)
}
