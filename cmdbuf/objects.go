package cmdbuf

import (
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/internal/gpu/resident"
	"github.com/weft/weft/vk"
)

// objects encodes a span's runs.
func (e *encoder) objects(s *span) {
	e.firstCommand, e.nextCommand = s.firstCommand, s.firstCommand
	e.stream.BindVertices(pipelines.InstanceBuffer, e.instances, 0)
	e.bindMaterial(e.store.Blank)
	for i := range s.runs {
		run := s.runs[i]
		if i == 0 {
			run.First, run.Count = run.First+s.skipFirst, run.Count-s.skipFirst
		}
		if i == len(s.runs)-1 {
			run.Count -= s.skipLast
		}
		if mesh := &e.store.Meshes[run.Mesh]; e.bind(&run.State, mesh) {
			e.draw(mesh, run.First, run.Count)
		}
	}
	e.flush()
}

// bind sets up a run's state, and reports whether it can be drawn.
func (e *encoder) bind(run *drawlist.State, mesh *resident.Mesh) bool {
	objects := &e.pass.Objects
	view, class, material := objects.View, run.Class, &e.store.Materials[run.Material]
	if view.Override != drawlist.None {
		material = &e.store.Materials[view.Override]
		class = material.Class
	}
	key := pipelines.Key{
		Program: objects.Program, Signature: e.pass.Signature, Shader: material.Shader,
		Class: class, Layout: mesh.Layout, Mirrored: run.Mirrored != view.Mirrored, Clipped: view.Clipped,
	}.Simplified()
	if key.Class.Binds() && material.Set != e.material {
		if material.Samples(objects.Target) {
			return false
		}
		e.bindMaterial(material.Set)
	}
	if block := mesh.Block; block != e.block {
		e.flush()
		e.block = block
		e.stream.BindVertices(pipelines.VertexBuffer, block.Buffer, 0)
		e.stream.BindIndices(block.Buffer, 0, vk.Index32)
		e.stream.BindSet(e.pass.Signature.Layout, pipelines.GeometrySet, block.Set)
	}
	return e.bindPipeline(key)
}

func (e *encoder) bindMaterial(set *vk.Set) {
	e.flush()
	e.material = set
	e.stream.BindSet(e.pass.Signature.Layout, pipelines.MaterialSet, set)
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
