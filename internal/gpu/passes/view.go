package passes

import (
	"image"
	"slices"

	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/graph"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/internal/gpu/resident"
	"github.com/weft/weft/vk"
)

// view is what a camera sees, and the attachments that its passes share.
type view struct {
	*drawlist.View
	picture   graph.Image // In exposed light, with one sample.
	light     graph.Image // The same, with all the light of bright edges.
	samples   graph.Image // None without MSAA.
	depth     graph.Image
	distances graph.Image // See Passes.distances.
	occlusion graph.Image // None without ambient occlusion.
	untoned   graph.Image // How much of each pixel skips the tone map. None if nothing does.
	outlines  graph.Image // See shaders/widen.frag. None if there are none.
	target    *vk.Image   // The picture, if materials can sample it.

	cleared       bool        // Its attachments are, by a depth pass.
	pyramid       graph.Image // If the GPU has culled by one.
	pyramidLevels int
}

// targetView draws on a render target, which later views may then sample.
func (p *Passes) targetView(v *drawlist.View) view {
	target := p.Store.Target(v.Target)
	picture := p.Graph.Import(target, vk.UseShader)
	p.share(picture)
	drawn := p.attachments(v, picture)
	drawn.target = target
	return drawn
}

// screenView draws on a picture of its own, which is later tone-mapped onto the screen.
func (p *Passes) screenView(v *drawlist.View) view {
	return p.attachments(v, p.Graph.Transient(vk.ImageConfig{Name: "view", Size: v.Size, Format: resident.TargetFormat}))
}

func (p *Passes) attachments(v *drawlist.View, picture graph.Image) view {
	config := vk.ImageConfig{Name: "view depth", Size: picture.Size(), Format: p.Device.Info().DepthFormat, Samples: p.Samples}
	drawn := view{View: v, picture: picture, depth: p.Graph.Transient(config)}
	if p.Samples > 1 {
		config.Name, config.Format = "view samples", picture.Format()
		drawn.samples = p.Graph.Transient(config)
	}
	return drawn
}

// drawIn adds a pass that draws on a view's attachments.
func (p *Passes) drawIn(v view, name string) *graph.Pass {
	pass := p.Graph.Graphics(name).Depth(v.depth).View(p.sets.lit, v.Uniforms).In(image.Rectangle{Max: v.Size})
	if v.samples.Exists() {
		return pass.Color(v.samples).Resolve(v.picture)
	}
	return pass.Color(v.picture)
}

// drawSurfaces adds a pass that shades one of a view's lists.
func (p *Passes) drawSurfaces(v view, name string, program *pipelines.Program, filter drawlist.Filter) *graph.Pass {
	pass := p.drawIn(v, name).Read(p.maps)
	if v.occlusion.Exists() {
		pass.Read(v.occlusion)
	}
	return p.drawList(pass, graph.Objects{Program: program, View: v.View, List: v.Lists[filter], Target: v.target}, v.picture)
}

// drawShapes has a pass draw one of a view's lists with a program that reads no light.
func (p *Passes) drawShapes(pass *graph.Pass, v view, program *pipelines.Program, filter drawlist.Filter) *graph.Pass {
	pass.View(p.sets.casting, v.Uniforms)
	return p.drawList(pass, graph.Objects{Program: program, View: v.View, List: v.Lists[filter], Target: v.target}, v.picture)
}

// scratch returns a transient image with one sample.
func (p *Passes) scratch(name string, size image.Point, format vk.Format) graph.Image {
	return p.Graph.Transient(vk.ImageConfig{Name: name, Size: size, Format: format})
}

// share says that the passes from here on may sample an image through a material or the frame's set.
func (p *Passes) share(m graph.Image) {
	if !slices.Contains(p.shared, m) {
		p.shared = append(p.shared, m)
	}
}

func (p *Passes) readShared(pass *graph.Pass, except graph.Image) *graph.Pass {
	for _, m := range p.shared {
		if m != except {
			pass.Read(m)
		}
	}
	return pass
}

// drawList has a pass draw some objects, and declares what the shaders of any object may read.
func (p *Passes) drawList(pass *graph.Pass, objects graph.Objects, except graph.Image) *graph.Pass {
	p.readShared(pass, except).UseBuffer(p.objects, vk.UseShader)
	for _, block := range p.updatedBlocks {
		pass.UseBuffer(block, readingMeshes)
	}
	c := &p.culling
	if objects.List.Unculled && objects.List.Objects > 0 {
		pass.UseBuffer(c.instances, vk.UseVertices).UseBuffer(c.commands, vk.UseIndirect)
		objects.Instances, objects.Commands = c.kept.instances.Buffer(), c.kept.commands.Buffer()
	}
	return pass.DrawObjects(objects)
}

// canReadSamples reports whether shaders can read the samples of a view's attachments one by one.
func (p *Passes) canReadSamples() bool {
	return slices.Contains(p.Device.Info().ReadableSampleCounts, p.Samples)
}
