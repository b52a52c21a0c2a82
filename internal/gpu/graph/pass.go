package graph

import (
	"image"
	"math"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/vk"
)

// Pass is some work on the GPU, and all that it reads and writes. Its methods declare it, and return it.
// Its exported fields are for whoever records it.
type Pass struct {
	Name    string
	Compute bool

	Area     image.Rectangle // The viewport. Default: all of the attachments.
	Scissor  image.Rectangle // Default: Area.
	FrameSet *vk.Set         // Nil if its shaders read no view,
	Uniforms int             // whose place in the Views buffer this is.
	Push     []uint32
	Draws    []Draw
	Objects  Objects // It has either these or Draws.
	// For Draws: the textures of a material, and its shader.
	Material *vk.Set
	Shader   *asset.Shader

	// Set by Compile.
	Signature *pipelines.Signature
	Set       *vk.Set // Of its bindings. Nil if it has none.

	attachments attachments
	copies      bool
	copyOffset  int
	clears      bool
	clearColors [vk.MaxColors][4]float32
	accesses    []access // All but the attachments.
	stores      [attachmentCount]bool
	reading     int // Of the timer, at its end.
	continues   bool
	lastInStep  bool
}

// Draw is one draw call without indices, or one dispatch.
type Draw struct {
	Program *pipelines.Program

	Buffer                           *vk.Buffer // Of vertices. It may be nil.
	Offset                           int
	Vertices, Instances, FirstVertex int

	// Picture, if set, takes the place of the pass's first binding, in a Set that Compile makes. The pass must Read it
	// if any pass writes it. Once one draw of a pass has a picture, those after it must have one.
	Picture *vk.Image
	Set     *vk.Set

	Workgroups [3]int
}

// Objects is a list of a view's objects, and what draws them.
type Objects struct {
	Program *pipelines.Program
	View    *drawlist.View
	List    *drawlist.List
	Target  *vk.Image // The render target that is being drawn, if any. Objects that sample it are left out.
	// What the GPU has left of a list by culling it, in place of the scene's buffers. The pass must declare them.
	Instances, Commands *vk.Buffer
	// From and Before, if not 0, leave out the runs that begin before one entry, and from another on.
	// Each must be where the class changes.
	From, Before uint32
}

// Has reports whether the pass draws the run that begins at an entry.
func (o *Objects) Has(first uint32) bool {
	return first >= o.From && (o.Before == 0 || first < o.Before)
}

// attachments are in a framebuffer's order: colours, depth, and what the colours are resolved into.
type attachments [attachmentCount]Image

const (
	depthAttachment = vk.MaxColors
	firstResolve    = depthAttachment + 1
	attachmentCount = firstResolve + vk.MaxColors
)

// access is one use of an image or a buffer.
type access struct {
	Image
	use     vk.Use
	binding vk.Descriptor // 0 if the pass doesn't bind it.
	sampler vk.SamplerConfig
	// The part of a buffer that it binds. A size of 0 is all.
	offset, size int
}

// Graphics adds a pass that draws. Its name must be a constant, or at least outlast the frame's statistics.
func (g *Graph) Graphics(name string) *Pass {
	p := g.passes.next()
	*p = Pass{Name: name, Push: p.Push[:0], Draws: p.Draws[:0], accesses: p.accesses[:0]}
	return p
}

// Compute adds a pass that dispatches.
func (g *Graph) Compute(name string) *Pass {
	p := g.Graphics(name)
	p.Compute = true
	return p
}

// Copy adds a pass that copies one level and layer to another of the same size and format.
// It counts as a compute pass, and the graph records it.
func (g *Graph) Copy(name string, from, to Image) {
	p := g.Compute(name).add(access{Image: from, use: vk.UseCopyFrom}).add(access{Image: to, use: vk.UseCopyTo})
	p.copies = true
}

// ReadBack is Copy to an offset of a buffer, row by row.
func (g *Graph) ReadBack(name string, from Image, to Buffer, offset int) {
	p := g.Compute(name).add(access{Image: from, use: vk.UseCopyFrom}).UseBuffer(to, vk.UseCopyTo)
	p.copies, p.copyOffset = true, offset
}

// Color adds a colour attachment, of one level and layer. The pass draws over what it holds, if it holds anything.
func (p *Pass) Color(m Image) *Pass { return p.attach(p.colors(), m) }

// Resolve has the last colour attachment, which is multisampled, resolved into an image. If one is, all must be.
func (p *Pass) Resolve(into Image) *Pass { return p.attach(firstResolve+p.colors()-1, into) }

// Depth sets the depth attachment.
func (p *Pass) Depth(m Image) *Pass { return p.attach(depthAttachment, m) }

// Clear starts depth at the far plane, and the colours at some values: by default, zero.
func (p *Pass) Clear(colors ...[4]float32) *Pass {
	p.clears = true
	copy(p.clearColors[:], colors)
	return p
}

func (p *Pass) colors() (count int) {
	for count < vk.MaxColors && p.attachments[count].Exists() {
		count++
	}
	return count
}

func (p *Pass) attach(index int, m Image) *Pass {
	if p.Compute || m.levels.count() != 1 || m.layers.count() != 1 {
		panic("graph: an attachment of " + p.Name + " must be one level and layer, in a graphics pass")
	}
	p.checkAlone(m, vk.UseTarget)
	p.attachments[index] = m
	if p.Area.Empty() {
		p.Area = image.Rectangle{Max: m.Size()}
	}
	return p
}

// Read says that the pass's shaders may sample an image through a set that is not the pass's own.
func (p *Pass) Read(m Image) *Pass { return p.add(access{Image: m, use: p.shaderRead()}) }

// Sample gives an image the pass's next binding. They are numbered from 0, in PassSet or ComputeSet.
func (p *Pass) Sample(m Image, sampler vk.SamplerConfig) *Pass {
	return p.add(access{Image: m, use: p.shaderRead(), binding: vk.SampledImage, sampler: sampler})
}

// StoreImage gives a compute pass's next binding to one level, which it may read and write.
func (p *Pass) StoreImage(m Image) *Pass {
	return p.add(access{Image: m, use: vk.UseComputeWrite, binding: vk.StorageImage})
}

// UseBuffer says that the pass reads a buffer in some ways, without binding it.
func (p *Pass) UseBuffer(b Buffer, use vk.Use) *Pass {
	return p.add(access{Image: b.resource.whole(), use: use})
}

// ReadBuffer gives the pass's next binding to a storage buffer.
func (p *Pass) ReadBuffer(b Buffer) *Pass {
	return p.add(access{Image: b.resource.whole(), use: p.shaderRead(), binding: vk.Storage})
}

// StoreBuffer is ReadBuffer for a compute pass that may also write it.
func (p *Pass) StoreBuffer(b Buffer) *Pass { return p.StoreRange(b, 0, 0) }

// StoreRange is StoreBuffer for a part of a buffer, which may then be larger than a device can bind.
func (p *Pass) StoreRange(b Buffer, offset, size int) *Pass {
	return p.add(access{Image: b.resource.whole(), use: vk.UseComputeWrite, binding: vk.Storage, offset: offset, size: size})
}

func (p *Pass) shaderRead() vk.Use {
	if p.Compute {
		return vk.UseComputeRead
	}
	return vk.UseShader
}

func (p *Pass) add(a access) *Pass {
	if writes(a.use) && !p.Compute {
		panic("graph: " + p.Name + " is a graphics pass, and can write only its attachments")
	}
	p.checkAlone(a.Image, a.use)
	p.accesses = append(p.accesses, a)
	return p
}

// checkAlone refuses a hazard within the pass, which no barrier could mend.
func (p *Pass) checkAlone(m Image, use vk.Use) {
	clash := false
	for _, attached := range &p.attachments {
		clash = clash || m.overlaps(attached)
	}
	for i := range p.accesses {
		clash = clash || writes(use|p.accesses[i].use) && m.overlaps(p.accesses[i].Image)
	}
	if clash {
		panic("graph: " + p.Name + " uses what it writes in another way too")
	}
}

// View binds a frame set, with the uniforms at a place of the Views buffer.
func (p *Pass) View(set *vk.Set, uniforms int) *Pass {
	p.FrameSet, p.Uniforms = set, uniforms
	return p
}

// In limits drawing to an area.
func (p *Pass) In(area image.Rectangle) *Pass {
	p.Area = area
	return p
}

// Within leaves the pixels outside an area alone, and doesn't move the rest.
func (p *Pass) Within(area image.Rectangle) *Pass {
	p.Scissor = area
	return p
}

// PushWords adds push constants.
func (p *Pass) PushWords(words ...uint32) *Pass {
	p.Push = append(p.Push, words...)
	return p
}

// PushFloats adds push constants.
func (p *Pass) PushFloats(values ...float32) *Pass {
	for _, value := range values {
		p.Push = append(p.Push, math.Float32bits(value))
	}
	return p
}

// Draw adds a draw call.
func (p *Pass) Draw(draw Draw) *Pass {
	p.Draws = append(p.Draws, draw)
	return p
}

// FullScreen draws the full-screen triangle of shaders/fullscreen.vert.
func (p *Pass) FullScreen(program *pipelines.Program) *Pass {
	return p.Draw(Draw{Program: program, Vertices: 3, Instances: 1})
}

// Dispatch runs a grid of workgroups.
func (p *Pass) Dispatch(program *pipelines.Program, x, y, z int) *Pass {
	return p.Draw(Draw{Program: program, Workgroups: [3]int{x, y, z}})
}

// DrawObjects draws a list.
func (p *Pass) DrawObjects(objects Objects) *Pass {
	p.Objects = objects
	return p
}

// Empty reports whether the pass has no draw, and so at most clears and resolves.
func (p *Pass) Empty() bool {
	return len(p.Draws) == 0 && (p.Objects.List == nil || p.Objects.List.Objects == 0)
}

// Inline reports whether a compiled pass goes straight into the primary. A secondary would cost more than its commands.
func (p *Pass) Inline() bool {
	return p.Compute || !p.continues && p.lastInStep && p.Objects.List == nil && len(p.Draws) <= 1
}

// Continues reports whether a compiled pass shares a Vulkan render pass with the one before.
func (p *Pass) Continues() bool { return p.continues }
