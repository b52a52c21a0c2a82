package cmdbuf

import (
	"image"

	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/internal/gpu/resident"
	"github.com/weft/weft/vk"
)

// input is what every worker reads while it records.
type input struct {
	layouts     *pipelines.Layouts
	pipeline    func(key pipelines.Key, wait bool) (*vk.Pipeline, error)
	store       *resident.Store
	maxIndirect int

	frame                       *drawlist.Frame
	options                     Options
	lit, casting                *vk.Set
	instances, sketch, indirect *vk.Buffer
	commands                    []vk.IndirectDraw // The Indirect buffer's memory. Each span writes its own part.
}

// encoder writes one secondary's commands at a time, leaving out binds that would change nothing.
type encoder struct {
	*input
	stream vk.Stream
	draws  int
	missed bool // A pipeline was not built yet.
	err    error

	key      pipelines.Key
	keyKnown bool
	usable   bool // The key's pipeline is built, and bound.
	material *vk.Set
	block    *resident.Block

	firstCommand, nextCommand int // Indirect draws that are written and not yet called for.
}

func (e *encoder) reset() {
	e.stream.Reset()
	e.keyKnown, e.material, e.block = false, nil, nil
}

// span encodes some draws of a pass on a canvas, or with none on a shadow map.
func (e *encoder) span(span *drawlist.Span, canvas *resident.Canvas) {
	pass := &e.frame.Passes[span.Pass]
	e.reset()
	e.look(pass, image.Rectangle{Max: pass.Rect.Size()})
	if span.Sky {
		e.cover(pipelines.Sky)
	}
	if span.Count > 0 {
		e.objects(span, pass, canvas)
	}
	if span.Lines {
		e.lines(pipelines.Lines, 0, e.frame.LineVertices)
		e.lines(pipelines.XRayLines, e.frame.LineVertices, e.frame.XRayVertices)
	}
}

func (e *encoder) objects(span *drawlist.Span, pass *drawlist.Pass, canvas *resident.Canvas) {
	e.firstCommand, e.nextCommand = span.FirstCommand, span.FirstCommand
	e.stream.BindVertices(pipelines.InstanceBuffer, e.instances, 0)
	e.bindMaterial(e.store.Blank)
	skip, left := uint32(span.Skip), uint32(span.Count)
	for batch := span.Batch; left > 0; batch++ {
		runs := pass.Batches[batch].Runs
		for i := 0; i < len(runs) && left > 0; i++ {
			run := &runs[i]
			if skip >= run.Count {
				skip -= run.Count
				continue
			}
			count := min(run.Count-skip, left)
			if mesh := &e.store.Meshes[run.Mesh]; e.bind(pass, &run.State, mesh, canvas) {
				e.draw(mesh, run.First+skip, count)
			}
			skip, left = 0, left-count
		}
	}
	e.flush()
}

// bind sets up a run's state, and reports whether it can be drawn.
func (e *encoder) bind(pass *drawlist.Pass, run *drawlist.State, mesh *resident.Mesh, canvas *resident.Canvas) bool {
	key := pipelines.Key{Class: run.Class, Layout: mesh.Layout, Mirrored: run.Mirrored != pass.Mirrored, Clipped: pass.Clipped}
	material := &e.store.Materials[run.Material]
	if pass.Override != drawlist.None {
		material = &e.store.Materials[pass.Override]
		key.Class = material.Class
	}
	if key.Shader = material.Shader; canvas == nil {
		key = key.ForShadow()
	}
	if key.Class.Binds() && material.Set != e.material {
		if material.Samples(canvas) {
			return false
		}
		e.bindMaterial(material.Set)
	}
	if block := mesh.Block; block != e.block {
		e.flush()
		e.block = block
		e.stream.BindVertices(pipelines.VertexBuffer, block.Buffer, 0)
		e.stream.BindIndices(block.Buffer, 0, vk.Index32)
		e.stream.BindSet(e.layouts.Pipeline, pipelines.GeometrySet, block.Set)
	}
	return e.bindPipeline(key, e.options.Wait)
}

func (e *encoder) bindMaterial(set *vk.Set) {
	e.flush()
	e.material = set
	e.stream.BindSet(e.layouts.Pipeline, pipelines.MaterialSet, set)
}

func (e *encoder) bindPipeline(key pipelines.Key, wait bool) bool {
	if e.keyKnown && key == e.key {
		return e.usable
	}
	e.flush()
	pipeline, err := e.pipeline(key, wait)
	if err != nil && e.err == nil {
		e.err = err
	}
	if e.key, e.keyKnown, e.usable = key, true, pipeline != nil; e.usable {
		e.stream.BindPipeline(pipeline)
	}
	e.missed = e.missed || !e.usable
	return e.usable
}

// draw draws a mesh for count entries of the Instances buffer.
func (e *encoder) draw(mesh *resident.Mesh, first, count uint32) {
	switch e.options.Mode {
	case Indirect:
		e.commands[e.nextCommand] = vk.IndirectDraw{
			Indices: mesh.Indices, Instances: count, FirstIndex: mesh.FirstIndex, VertexOffset: mesh.VertexOffset, FirstInstance: first,
		}
		if e.nextCommand++; e.nextCommand-e.firstCommand == e.maxIndirect {
			e.flush()
		}
	case Instanced:
		e.stream.DrawIndexed(mesh.Indices, count, mesh.FirstIndex, mesh.VertexOffset, first)
		e.draws++
	default:
		e.stream.DrawIndexedEach(mesh.Indices, count, mesh.FirstIndex, mesh.VertexOffset, first)
		e.draws += int(count)
	}
}

// flush calls for the indirect draws so far. It comes before any change of state.
func (e *encoder) flush() {
	if count := e.nextCommand - e.firstCommand; count > 0 {
		e.stream.DrawIndexedIndirect(e.indirect, e.firstCommand*vk.IndirectDrawSize, count)
		e.firstCommand = e.nextCommand
		e.draws++
	}
}
