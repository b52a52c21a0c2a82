package render

import (
	"cmp"
	"fmt"
	"math"
)

// Quality trades the picture for speed. The zero value gives up nothing. It is a plain value.
type Quality struct {
	// Scale draws the scene at a share of the screen's size, from 0.1 to 1, and stretches it. Text and rectangles
	// stay sharp. See also AutoScale. Default: 1.
	Scale float32
	// LOD lets an object be drawn at a coarser level of detail, whose surface is at most this many pixels from the
	// true one. 1 is hard to see. A mesh that has no scene.Level gets some, made on the workers: in real time it is
	// drawn in full until then, and Stats counts the meshes. That takes main memory for a second copy of it.
	// At most 65,536. Default: every object is drawn in full.
	LOD float32
	// Smallest leaves out objects whose bounds are fewer pixels across: at most 65,536. Default: none is left out.
	Smallest float32
	// Without switches savings off, to show what each is worth. No pixel changes.
	Without Savings
}

// AutoScale is a Scale that falls as far as 0.25 while the GPU cannot keep up, and rises again when it can. It aims
// for MaxFrameRate if there is one, and otherwise for 60 frames a second, or 15 on a software device.
// It is 1 without Realtime, and on a device with no clock.
const AutoScale = -1

// Savings is a set of the ways in which the GPU is spared work that would not show.
type Savings uint32

// The savings.
const (
	DepthPass   Savings = 1 << iota // Large, simple objects have their depth drawn first, so what they hide is not shaded.
	KeptShadows                     // A shadow map is drawn again only where a caster has changed.
	Occlusion                       // In GPU mode, what is hidden is not drawn.
)

func (q Quality) check() error {
	const mostPixels = 1 << 16
	switch {
	case q.Scale != 0 && q.Scale != AutoScale && !(q.Scale >= 0.1 && q.Scale <= 1):
		return fmt.Errorf("the render scale must be from 0.1 to 1, not %g", q.Scale)
	case !(q.LOD >= 0 && q.LOD <= mostPixels):
		return fmt.Errorf("the error of levels of detail must be from 0 to %d pixels, not %g", mostPixels, q.LOD)
	case !(q.Smallest >= 0 && q.Smallest <= mostPixels):
		return fmt.Errorf("the smallest object must be from 0 to %d pixels, not %g", mostPixels, q.Smallest)
	}
	return nil
}

// Quality returns what SetQuality was last given, or the config's.
func (r *Renderer) Quality() Quality { return *r.quality.Load() }

// SetQuality changes the quality from the next frame on.
func (r *Renderer) SetQuality(q Quality) error {
	if err := q.check(); err != nil {
		return err
	}
	r.quality.Store(&q)
	return nil
}

// frameQuality is Quality with the scale that this frame has.
func (r *Renderer) frameQuality() Quality {
	q := r.Quality()
	switch {
	case q.Scale == AutoScale && r.config.Realtime:
		rate := math.Float64frombits(r.frameRate.Load())
		if rate == 0 && r.device.Info().Software {
			rate = 15
		}
		q.Scale = r.scaler.next(r.meter.current.GPU.Seconds() * cmp.Or(rate, 60))
	case q.Scale <= 0:
		q.Scale = 1
	}
	return q
}
