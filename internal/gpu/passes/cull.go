package passes

import (
	"fmt"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/buffers"
	"github.com/weft/weft/internal/gpu/graph"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/internal/limits"
	"github.com/weft/weft/vk"
)

var (
	cullProgram   = pipelines.Program{Name: "cull", Compute: "cull.comp"}
	countsProgram = pipelines.Program{Name: "counts", Compute: "counts.comp"}
)

// phase says which objects shaders/cull.comp keeps.
type phase uint32

const (
	inShadowMap phase = iota // Those in the frustum, uncounted.
	inFrustum
	occluders // Of those, the large ones that were not hidden a frame ago.
	unhidden  // Those in the frustum that the pyramid doesn't hide.
)

// Counts are what the GPU found when it culled a frame.
type Counts struct{ Outside, Hidden, Drawn, Triangles uint32 }

// culling is the buffers of culling on the GPU. Frames run in turn, so all slots share them but for results.
type culling struct {
	kept    struct{ history, instances, commands, counts graph.KeptBuffer }
	results [limits.FramesInFlight]graph.KeptBuffer
	counted [limits.FramesInFlight]bool

	// This frame's.
	begun                                bool
	history, instances, commands, counts graph.Buffer
}

// Counts returns those of the frame that last used a slot, until the slot's next Declare.
func (p *Passes) Counts(slot int) Counts {
	if !p.culling.counted[slot] {
		return Counts{}
	}
	return asset.Cast[Counts](p.culling.results[slot].Buffer().Bytes())[0]
}

// cull leaves a view's opaque list with the objects that can be seen, if the CPU has left that to the GPU.
//
// It draws the depth of what was seen a frame ago, and tests everything against that. So whatever has come into
// sight is drawn in the same frame, and what the frame before saw decides only how much is saved. All colour is
// drawn afterwards, in the list's order, so that surfaces which lie in one plane cover each other as in other modes.
func (p *Passes) cull(v *view) {
	list := v.Lists[drawlist.Opaque]
	switch {
	case !list.Unculled || list.Objects == 0:
	case p.isMeasured(v), // What is hidden at the view's samples may show at the middle of a measured pixel.
		p.NoOcclusion, !p.canDrawDepth(v.View), !p.canReadSamples():
		p.cullList(v, inFrustum)
	default:
		p.cullList(v, occluders)
		p.depthAlone(v)
		p.pyramid(v)
		p.cullList(v, unhidden)
	}
}

func (p *Passes) cullList(v *view, keep phase) {
	c, list := p.beginCulling(), v.Lists[drawlist.Opaque]
	pass := p.Graph.Compute("cull")
	for _, which := range [...]drawlist.Buffer{drawlist.Views, drawlist.Objects, drawlist.Spheres, drawlist.Batches, drawlist.Instances} {
		pass.ReadBuffer(p.Graph.ImportBuffer(p.buffers.Buffer(which), buffers.Reading))
	}
	pass.StoreBuffer(c.history).StoreBuffer(c.instances).StoreBuffer(c.commands).StoreBuffer(c.counts)
	pyramid := v.pyramid
	if keep != unhidden {
		pyramid = p.Graph.Import(p.Store.White, vk.UseShader)
	}
	pass.Sample(pyramid, pyramidSampler)
	uniforms := v.Uniforms * drawlist.UniformsStride / drawlist.RowSize
	pass.PushWords(uint32(p.Commands.Of(list).First), uint32(len(list.Runs)), uint32(list.Offset), uint32(uniforms), uint32(keep))
	pass.PushFloats(depthStep(p.Device.Info().DepthFormat, v.Orthographic)).PushWords(uint32(v.pyramidLevels))
	pass.Dispatch(&cullProgram, min(len(list.Runs), maxWorkgroups), 1, 1)
}

// depthStep is how far a stored depth may be from the true one, besides a share of it.
func depthStep(format vk.Format, orthographic bool) float32 {
	switch {
	case format == vk.Depth16:
		return 2.0 / (1 << 16)
	case format == vk.Depth24 || orthographic:
		return 8.0 / (1 << 24)
	}
	return 0
}

func (p *Passes) beginCulling() *culling {
	c := &p.culling
	if c.begun {
		return c
	}
	c.begun = true
	keep := func(k *graph.KeptBuffer, name string, size int, usage vk.BufferUsage, rest vk.Use) (graph.Buffer, bool) {
		if limit := p.Device.Info().MaxStorageRange; size > limit {
			p.Graph.Fail(fmt.Errorf("gpu mode needs %d MiB for %s, and this device's limit is %d: use fewer objects or views, or another mode", size>>20, name, limit>>20))
		}
		return p.Graph.KeepBuffer(k, vk.BufferConfig{Name: name, Size: size, Usage: usage | vk.StorageUsage}, rest)
	}
	lists := p.buffers.Buffer(drawlist.Instances).Size()
	c.history, _ = keep(&c.kept.history, "culling history", lists, 0, vk.UseComputeRead)
	c.instances, _ = keep(&c.kept.instances, "culled instances", lists, vk.VertexUsage, vk.UseVertices)
	c.commands, _ = keep(&c.kept.commands, "culled commands", p.Commands.Room()*vk.IndirectDrawSize, vk.IndirectUsage, vk.UseIndirect)
	var blank bool
	if c.counts, blank = keep(&c.kept.counts, "culling counts", countsSize, 0, vk.UseComputeRead); blank {
		p.takeCounts()
	}
	return c
}

const countsSize = 16

// takeCounts also sets them to zero.
func (p *Passes) takeCounts() {
	c := &p.culling
	c.counted[p.slot] = c.begun
	if !c.begun {
		return
	}
	config := vk.BufferConfig{Name: "culling results", Size: countsSize, Usage: vk.StorageUsage, Memory: vk.ReadbackMemory}
	results, blank := p.Graph.KeepBuffer(&c.results[p.slot], config, vk.UseHost)
	if made := c.results[p.slot].Buffer(); blank && made != nil {
		clear(made.Bytes()) // A frame that is only recorded writes nothing.
	}
	p.Graph.Compute("cull").StoreBuffer(c.counts).StoreBuffer(results).Dispatch(&countsProgram, 1, 1, 1)
}
