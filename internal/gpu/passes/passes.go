// Package passes says what a frame draws. Each pass has a file, with its programs and what it reads and writes, and
// Declare lists them in order. It belongs to the goroutine that runs the frames.
package passes

import (
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/buffers"
	"github.com/weft/weft/internal/gpu/graph"
	"github.com/weft/weft/internal/gpu/indirect"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/internal/gpu/resident"
	"github.com/weft/weft/internal/limits"
	"github.com/weft/weft/internal/workers"
	"github.com/weft/weft/vk"
)

// Config is what the passes work with, which must outlast them, and then their settings.
type Config struct {
	Device    *vk.Device
	Graph     *graph.Graph
	Layouts   *pipelines.Layouts
	Pipelines *pipelines.Cache
	Store     *resident.Store
	Buffers   *buffers.Scene
	Commands  *indirect.Commands
	Workers   *workers.Group

	Samples    int // A count that the device has.
	ShadowSize int

	// These switch a saving off. They may change between frames.
	NoOcclusion, NoKeptShadows bool
	// Realtime also prepares pipelines that lack nothing, to stand in when a scene gains a light or fog.
	Realtime bool
	// Hurried says that this frame must not be held up, so that long work is spread over several. It may change too.
	Hurried bool
	// Measurements are for the next frame.
	Measurements []*Measurement
	// Transparent leaves the screen clear where no view covers it.
	Transparent bool
	// RecordOnly says that no draw will run, so the screen needs clearing even where one covers it.
	RecordOnly bool
}

// Passes keeps what passes need from one frame to the next.
type Passes struct {
	Config
	skyAtlas                         graph.Kept
	shadowMaps, stillMaps, noShadows graph.Kept
	frameSets                        [limits.FramesInFlight]frameSets
	heldMaps                         []heldLayer
	panorama                         panorama
	noPanorama, occlusion            graph.Kept
	culling                          culling
	prepared                         []preparation

	// This frame's.
	frame   *drawlist.Frame
	slot    int
	buffers *buffers.Slot
	sets    *frameSets
	objects graph.Buffer
	shared  []graph.Image // What any object's shaders may sample.
	maps    graph.Image   // The shadow maps.
	screens []view

	updatedBlocks []graph.Buffer
}

// Declare adds a frame's passes to the graph. Without a screen, it adds only those that outlast the frame.
func (p *Passes) Declare(frame *drawlist.Frame, slot int, screen graph.Image) error {
	if err := p.begin(frame, slot); err != nil {
		return err
	}
	p.patchObjects()
	p.updateMeshes()
	p.clearNewTargets()
	p.prefilterSky()
	p.prefilterPanorama()
	p.shadows()
	for i := range frame.Targets {
		if p.Store.Target(frame.Targets[i].Target) != nil { // Or it was refused.
			view := p.targetView(&frame.Targets[i])
			p.surfaces(&view)
			p.measure(&view)
		}
	}
	for i := range frame.Screens {
		view := p.screenView(&frame.Screens[i])
		p.surfaces(&view)
		p.lines(view)
		p.findUntoned(&view)
		p.findOutlines(&view)
		p.resolveBright(&view)
		p.bloom(&view)
		p.screenPasses(&view)
		p.measure(&view)
		p.screens = append(p.screens, view)
	}
	p.takeCounts()
	if screen.Exists() {
		p.toneMap(screen)
		p.overlay(screen)
	}
	return p.writeFrameSets()
}

func (p *Passes) surfaces(v *view) {
	p.cull(v)
	p.ambientOcclusion(v)
	p.depth(v)
	p.opaque(*v)
	p.sky(*v)
	p.decals(v)
	p.blended(*v)
	p.glow(*v)
	p.particles(v)
}

func (p *Passes) begin(frame *drawlist.Frame, slot int) error {
	p.frame, p.buffers, p.sets = frame, p.Buffers.Slot(slot), &p.frameSets[slot]
	p.slot, p.culling.begun = slot, false
	p.shared, p.screens = p.shared[:0], p.screens[:0]
	return p.sets.create(p.Layouts)
}

// Destroy frees what the graph doesn't. It is safe on nil.
func (p *Passes) Destroy() {
	if p == nil {
		return
	}
	for i := range p.frameSets {
		p.frameSets[i].destroy()
	}
}
