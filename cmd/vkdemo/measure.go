package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/weft/weft/cmd/vkdemo/internal/planes"
	"github.com/weft/weft/internal/atomicfile"
	"github.com/weft/weft/job"
	"github.com/weft/weft/render"
)

var (
	depthFormats = formats[float32]{".pfm": planes.PFM, ".npy": planes.NPY[float32]}
	idFormats    = formats[uint32]{".png": planes.PNG, ".npy": planes.NPY[uint32]}
)

// formats are by extension. Their methods do nothing for an empty path.
type formats[T any] map[string]planes.Encoder[T]

func (f formats[T]) of(path string) planes.Encoder[T] { return f[strings.ToLower(filepath.Ext(path))] }

func (f formats[T]) check(flag, path string) error {
	if path == "" || f.of(path) != nil {
		return nil
	}
	return usage(fmt.Errorf("%s cannot write %q: end its name with %s", flag, path, strings.Join(slices.Sorted(maps.Keys(f)), " or ")))
}

func (f formats[T]) write(path string, size image.Point, values []T) error {
	if path == "" {
		return nil
	}
	return atomicfile.Write(path, func(w io.Writer) error { return f.of(path)(w, size, values) })
}

// measuring saves the main view's depth and objects in the last frame, if flags ask for either.
type measuring struct {
	depth, ids string
	framesLeft int
	future     *job.Future[*render.Measurement]
}

func (m *measuring) bind(command *cobra.Command) {
	command.Flags().StringVar(&m.depth, "depth", "", "also write each pixel's depth in metres to `FILE`, a .pfm or .npy")
	command.Flags().StringVar(&m.ids, "ids", "", "also write each pixel's object to `FILE`, a .png or .npy")
}

func (m *measuring) check() error {
	return cmp.Or(depthFormats.check("--depth", m.depth), idFormats.check("--ids", m.ids))
}

// beforeFrame must come before each of framesLeft frames.
func (m *measuring) beforeFrame(ctx context.Context, r *render.Renderer) {
	m.framesLeft--
	if m.framesLeft == 0 && m.depth+m.ids != "" {
		m.future = r.Measure(ctx, render.MainView)
	}
}

func (m *measuring) save(ctx context.Context) error {
	if m.depth+m.ids == "" {
		return nil
	}
	if m.future == nil {
		return errors.New("the scene quit before the frame that was to be measured")
	}
	measured, err := m.future.Wait(ctx)
	if err != nil {
		return err
	}
	return errors.Join(depthFormats.write(m.depth, measured.Size, measured.Depth), idFormats.write(m.ids, measured.Size, measured.IDs))
}
