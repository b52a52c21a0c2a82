// Package graph turns a frame's passes, each of which says what it reads and writes, into barriers, layouts, render
// passes, loads and stores, transient images and timers.
//
//	g.Begin(slot)
//	picture := g.Transient(vk.ImageConfig{...})
//	g.Graphics("sky").Color(picture).FullScreen(&sky)
//	g.Graphics("tone map").Color(screen).Sample(picture, exact).FullScreen(&toneMap)
//	err := g.Compile()
//
// Passes run in the order of their declaration. One whose results nothing reads is dropped. A graph is declared anew
// in each frame, in memory that it keeps, so a steady frame allocates nothing. It belongs to the goroutine that runs
// the frames; workers read its compiled passes while that waits for them.
package graph

import (
	"cmp"
	"slices"

	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/internal/limits"
	"github.com/weft/weft/vk"
)

// Resource is anything that must outlast the frames that use it.
type Resource = interface{ Destroy() }

// Graph is the passes of the frame that has begun.
type Graph struct {
	device  *vk.Device
	layouts *pipelines.Layouts
	retire  func(Resource)
	frame   uint64
	err     error // The first of this frame's.

	resources pool[resource]
	passes    pool[Pass]
	live      []*Pass
	steps     []Step
	barriers  []barrier // Of all steps.
	closing   Step      // It has no passes, and returns what was imported to rest.

	transients  []*backing
	kept        []*Kept
	keptBuffers []*KeptBuffer
	objects     objects
	timers      [limits.FramesInFlight]timer
	timer       *timer // This frame's.
	scratch     []vk.Transition
}

// New returns an empty graph. retire destroys a resource once the frames so far have finished.
func New(device *vk.Device, layouts *pipelines.Layouts, retire func(Resource)) *Graph {
	return &Graph{device: device, layouts: layouts, retire: retire}
}

// Begin forgets the frame before. The GPU must have finished the last frame that used the slot.
func (g *Graph) Begin(slot int) {
	g.frame++
	g.resources.reset()
	g.passes.reset()
	g.timer = &g.timers[slot]
	g.err = g.timer.read()
}

// Err returns the first failure of this frame's declarations, which Compile also returns.
func (g *Graph) Err() error { return g.err }

// Fail gives up the frame.
func (g *Graph) Fail(err error) { g.err = cmp.Or(g.err, err) }

// Compile derives the frame's steps from its passes, and makes the Vulkan objects that they lack.
func (g *Graph) Compile() error {
	if g.err != nil {
		return g.err
	}
	g.derive()
	if err := g.realize(); err != nil {
		return err
	}
	return g.timer.plan(g.device, g.steps)
}

// Passes returns those that Compile has not dropped.
func (g *Graph) Passes() []*Pass { return g.live }

// Destroy frees everything, which no frame may be using. It is safe on nil.
func (g *Graph) Destroy() {
	if g == nil {
		return
	}
	g.objects.destroy()
	for _, b := range g.transients {
		b.image.Destroy()
	}
	for _, k := range g.kept {
		k.image.Destroy()
	}
	for _, k := range g.keptBuffers {
		k.buffer.Destroy()
	}
	for i := range g.timers {
		g.timers[i].clock.Destroy()
	}
}

// pool hands out values that stay where they are, and hands the same ones out again after a reset.
type pool[T any] struct{ used []*T }

func (p *pool[T]) reset() { p.used = p.used[:0] }

func (p *pool[T]) next() *T {
	n := len(p.used)
	p.used = slices.Grow(p.used, 1)[:n+1]
	if p.used[n] == nil {
		p.used[n] = new(T)
	}
	return p.used[n]
}
