package graph_test

import (
	"image"
	"slices"
	"testing"

	"github.com/weft/weft/cmdbuf"
	"github.com/weft/weft/frames"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/buffers"
	"github.com/weft/weft/internal/gpu/graph"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/internal/workers"
	"github.com/weft/weft/vk"
)

var (
	pair  = pipelines.Program{Name: "pair", Files: vktest.Shaders, Vertex: "whole.vert", Fragment: "pair.frag"}
	blend = pipelines.Program{Name: "blend", Files: vktest.Shaders, Vertex: "whole.vert", Fragment: "pair.frag", State: vk.PipelineConfig{Blend: true}}
	halve = pipelines.Program{Name: "halve", Files: vktest.Shaders, Compute: "halve.comp"}
	faces = pipelines.Program{Name: "faces", Files: vktest.Shaders, Vertex: "whole.vert", Fragment: "faces.frag"}
)

// rig runs a graph on a validated device, with frames in flight.
type rig struct {
	*graph.Graph
	t        *testing.T
	device   *vk.Device
	ring     *frames.Ring
	recorder *cmdbuf.Recorder
	counter  *vk.Buffer
	cube     graph.Kept
	timings  []graph.Timing
	list     drawlist.Frame
	extra    vk.Format // If set, a frame has one more pass, which draws an image of this format.
}

func newRig(t *testing.T) *rig {
	r := &rig{t: t, device: vktest.Open(t, vk.Config{})}
	layouts, err := pipelines.NewLayouts(r.device)
	vktest.Check(t, err)
	r.ring, err = frames.New(r.device, frames.Config{Size: image.Pt(4, 4), InFlight: 3})
	vktest.Check(t, err)
	r.counter, err = r.device.NewBuffer(vk.BufferConfig{Name: "counter", Size: 4, Usage: vk.StorageUsage, Memory: vk.HostMemory})
	vktest.Check(t, err)
	clear(r.counter.Bytes())
	r.Graph = graph.New(r.device, layouts, func(resource graph.Resource) { r.ring.Retire(resource) })
	cache := pipelines.NewCache(r.device, nil)
	r.recorder = cmdbuf.New(cmdbuf.Config{Device: r.device, Crew: workers.New(nil, nil), Pipelines: cache, Buffers: buffers.New(r.device, nil), Graph: r.Graph})
	t.Cleanup(func() {
		vktest.Check(t, r.ring.Close())
		for _, resource := range []graph.Resource{r.recorder, r.Graph, cache, layouts, r.counter} {
			resource.Destroy()
		}
	})
	return r
}

// frame paints two multisampled colours, blends over them in a later render pass, and halves each down a chain of
// levels into a face of a cube, which the screen shows.
func (r *rig) frame(side int, capture bool) (picture *frames.Capture) {
	slot, err := r.ring.Begin()
	vktest.Check(r.t, err)
	r.Begin(slot.Index)
	r.timings = append(r.timings[:0], r.Timings()...)
	shown, rest, err := r.ring.Acquire()
	vktest.Check(r.t, err)

	config := vk.ImageConfig{Name: "chain", Size: image.Pt(side, side), Format: vk.RGBA8, Levels: 2}
	first, second := r.Transient(config), r.Transient(config)
	config.Levels, config.Samples = 1, 4
	firstSamples, secondSamples := r.Transient(config), r.Transient(config)
	cube, _ := r.Keep(&r.cube, vk.ImageConfig{Name: "cube", Size: image.Pt(4, 4), Format: vk.RGBA8, Layers: 6, Cube: true, Use: vk.UseShader | vk.UseComputeWrite})
	counter := r.ImportBuffer(r.counter, vk.UseShader)
	paint := func(name string) *graph.Pass {
		return r.Graphics(name).Color(firstSamples).Resolve(first.Level(0)).Color(secondSamples).Resolve(second.Level(0))
	}
	shrink := func(from, to graph.Image) {
		r.Compute("halve").Sample(from, vk.SamplerConfig{}).StoreImage(to).StoreBuffer(counter).Dispatch(&halve, to.Size().X/4, to.Size().Y/4, 1)
	}
	paint("paint").PushFloats(0.8, 0, 0.4, 1).FullScreen(&pair)
	paint("nothing")
	shrink(first.Level(0), first.Level(1))
	paint("blend").PushFloats(0.5, 0, 0.6, 0.5).FullScreen(&blend)
	shrink(first.Level(1), cube.Layer(2))
	shrink(second.Level(0), cube.Layer(5))
	r.Graphics("unread").Color(second.Level(1)).Clear()
	var extra graph.Image
	if r.extra != 0 {
		extra = r.Transient(vk.ImageConfig{Name: "extra", Size: config.Size, Format: r.extra})
		r.Graphics("extra").Color(extra).Clear()
	}
	show := r.Graphics("show").Color(r.ImportBlank(shown, rest)).Sample(cube, vk.SamplerConfig{}).ReadBuffer(counter)
	if extra.Exists() {
		show.Read(extra)
	}
	show.FullScreen(&faces)

	vktest.Check(r.t, r.Compile())
	_, err = r.recorder.Record(slot, &r.list, cmdbuf.Options{Mode: cmdbuf.Instanced})
	vktest.Check(r.t, err)
	if capture {
		picture = r.ring.Capture()
	}
	vktest.Check(r.t, r.ring.Submit())
	return picture
}

func TestPassesOfEveryKindOnADevice(t *testing.T) {
	r := newRig(t)
	var captures []*frames.Capture
	for frame := range 50 {
		captures = append(captures, r.frame(8<<(frame/10%3), true))
	}
	for frame, capture := range captures {
		picture, err := capture.Image()
		vktest.Check(t, err)
		// 0.8 is halved twice. 0.6 + 0.4 × 0.5 is halved once. Each frame counts three dispatches.
		if got := picture.RGBAAt(2, 2); got.R < 50 || got.R > 52 || got.G < 101 || got.G > 103 || int(got.B) != 3*(frame+1) {
			t.Fatalf("frame %d is %v", frame, got)
		}
	}

	var names []string
	for i, timing := range r.timings {
		names = append(names, timing.Name)
		if timing.End < timing.Start || i > 0 && timing.Start != r.timings[i-1].End {
			t.Errorf("the timings %v leave a gap, or overlap", r.timings)
		}
	}
	if want := []string{"paint", "nothing", "halve", "blend", "halve", "halve", "show"}; !slices.Equal(names, want) {
		t.Fatalf("timed %q", names)
	}
	if r.timings[6].End <= r.timings[0].Start {
		t.Errorf("the frame took no time: %v", r.timings)
	}
}

func TestImagesOfOtherSizesAreFreedAndASteadyFrameMakesNoGarbage(t *testing.T) {
	r := newRig(t)
	settle := func() int {
		for range 5 {
			r.frame(8, false)
		}
		return r.device.MemoryUse().Used
	}
	before := settle()
	for side := 16; side < 100; side += 8 {
		r.frame(side, false)
	}
	if after := settle(); after != before {
		t.Errorf("%d bytes are in use, and were %d", after, before)
	}
	if allocations := testing.AllocsPerRun(50, func() { r.frame(8, false) }); allocations != 0 {
		t.Errorf("a frame took %v allocations", allocations)
	}
}

func TestPassesThatComeAndGoMakeNoGarbage(t *testing.T) {
	r := newRig(t)
	round := func() {
		for _, r.extra = range [...]vk.Format{vk.RGBA8, vk.RGBA16F} {
			for range 40 {
				r.frame(8, false)
			}
		}
	}
	if allocations := testing.AllocsPerRun(3, round); allocations != 0 {
		t.Errorf("two passes that take turns took %v allocations a round", allocations)
	}
}
