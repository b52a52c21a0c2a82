package render

import (
	"image"
	"slices"
	"sync"

	"github.com/weft/weft/internal/asset"
)

// Measurement is what one view saw in one frame. Depth and IDs are of the nearest surface at the very middle of each
// pixel, whatever the MSAA and the render scale, and go row by row from the top left.
//
// Any goroutine may read it, until Release.
type Measurement struct {
	Tick int64       // The one that the frame showed.
	Size image.Point // Of the view's viewport, or of its target.
	// Color is tone-mapped sRGB, as on the screen, but without what is drawn over the views: 2D and highlights.
	Color *image.RGBA
	// Depth is in metres along the camera's axis, not along the pixel's ray. It is +Inf where there is nothing.
	Depth []float32
	// IDs are those of scene.Object.ID, and 0 where there is nothing.
	IDs []uint32

	home *releasedMeasurements // Nil once it is released.
}

// At returns the depth and the ID of a pixel. Outside the view it panics.
func (m *Measurement) At(x, y int) (depth float32, id uint32) {
	row := y * m.Size.X
	return m.Depth[row:][:m.Size.X][x], m.IDs[row+x]
}

// Release lets the renderer fill m and its pixels again, so that measuring in every frame makes no large garbage.
// It is optional. Nothing may use m afterwards.
func (m *Measurement) Release() {
	home := m.home
	if home == nil {
		return
	}
	m.home = nil
	home.mutex.Lock()
	defer home.mutex.Unlock()
	if len(home.all) == mostReleased {
		home.all = slices.Delete(home.all, 0, 1)
	}
	home.all = append(home.all, m)
}

// mostReleased bounds what is kept after a burst or a change of size. It allows for every view of a frame.
const mostReleased = 32

type releasedMeasurements struct {
	mutex sync.Mutex
	all   []*Measurement
}

// take returns a measurement of a size, whose pixels are undefined.
func (r *releasedMeasurements) take(size image.Point) *Measurement {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if i := slices.IndexFunc(r.all, func(m *Measurement) bool { return m.Size == size }); i >= 0 {
		m := r.all[i]
		r.all, m.home = slices.Delete(r.all, i, i+1), r
		return m
	}
	pixels := size.X * size.Y
	return &Measurement{Size: size, Color: image.NewRGBA(image.Rectangle{Max: size}), Depth: make([]float32, pixels), IDs: make([]uint32, pixels), home: r}
}

func (m *Measurement) fill(from *readback) {
	m.Tick = from.tick
	planes := from.Buffer.Bytes()
	for _, to := range [...][]byte{m.Color.Pix, asset.Bytes(m.Depth), asset.Bytes(m.IDs)} {
		planes = planes[copy(to, planes):]
	}
}
