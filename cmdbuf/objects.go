package cmdbuf

import (
	"cmp"

	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/internal/gpu/resident"
	"github.com/weft/weft/vk"
)

// objects encodes a span's share of a list.
func (e *encoder) objects(s *span) {
	list := s.pass.Objects.List
	e.stream.BindVertices(pipelines.InstanceBuffer, cmp.Or(s.pass.Objects.Instances, e.buffers[list.Buffer]), list.Offset*drawlist.InstanceSize)
	e.bindMaterial(e.store.Blank)
	if e.options.Mode >= Indirect {
		e.multiDraws(s)
	} else {
		e.runs(s)
	}
}

func (e *encoder) runs(s *span) {
	states := s.pass.Objects.List.States
	var bound resident.Binds
	var usable bool
	for i := range s.runs {
		run := &s.runs[i]
		if !s.pass.Objects.Has(run.First) {
			continue
		}
		state := &states[run.Group]
		mesh := &e.store.Meshes[state.Mesh]
		if needed := mesh.Binds(state); needed != bound {
			usable, bound = e.bind(state, mesh), needed
		}
		first, count := run.First, run.Count
		if i == 0 {
			first, count = first+s.skipFirst, count-s.skipFirst
		}
		if i == len(s.runs)-1 {
			count -= s.skipLast
		}
		if usable {
			e.draw(mesh, state.Level, first, count)
		}
	}
}

// multiDraws joins neighbours whose binds turn out the same in this pass, as most do in a shadow map.
func (e *encoder) multiDraws(s *span) {
	list := s.pass.Objects.List
	for i, start := range s.starts[:len(s.starts)-1] {
		state := &list.States[list.Runs[start].Group]
		if !s.pass.Objects.Has(list.Runs[start].First) || !e.bind(state, &e.store.Meshes[state.Mesh]) {
			e.flush()
			continue
		}
		if e.firstCommand == e.nextCommand {
			e.firstCommand = s.firstCommand + int(start)
		}
		e.nextCommand = s.firstCommand + int(s.starts[i+1])
	}
	e.flush()
}

// bind sets up a run's state, and reports whether it can be drawn.
func (e *encoder) bind(run *drawlist.State, mesh *resident.Mesh) bool {
	objects := &e.pass.Objects
	view, class, textures := objects.View, run.Class, &e.store.TextureSets[run.Textures]
	if view.Override != drawlist.None {
		material := e.store.Assets.Materials.At(int(view.Override))
		class, textures = material.Value.Class, &e.store.TextureSets[material.Textures.Index]
	}
	key := pipelines.Key{
		Program: objects.Program, Signature: e.pass.Signature, Shader: textures.Shader,
		Class: class, Layout: mesh.Layout, Mirrored: run.Mirrored != view.Mirrored, Clipped: view.Clipped, Lacks: view.Lacks,
	}.Simplified()
	if key.Program == nil {
		return false
	}
	if key.Class.Binds() && textures.Set != e.material {
		if textures.Samples(objects.Target) {
			return false
		}
		e.bindMaterial(textures.Set)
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

// draw draws a mesh for count entries of a list.
func (e *encoder) draw(mesh *resident.Mesh, level uint8, first, count uint32) {
	indices, firstIndex := mesh.Range(level)
	e.corners += mesh.Corners(indices, count)
	if e.options.Mode == Instanced {
		e.stream.DrawIndexed(indices, count, firstIndex, mesh.VertexOffset, first)
		e.draws++
	} else {
		e.stream.DrawIndexedEach(indices, count, firstIndex, mesh.VertexOffset, first)
		e.draws += int(count)
	}
}

// flush calls for the indirect draws so far. It comes before any change of state.
func (e *encoder) flush() {
	for e.firstCommand < e.nextCommand {
		count := min(e.nextCommand-e.firstCommand, e.maxIndirect)
		e.stream.DrawIndexedIndirect(cmp.Or(e.pass.Objects.Commands, e.buffers[drawlist.Indirect]), e.firstCommand*vk.IndirectDrawSize, count)
		e.firstCommand += count
		e.draws++
	}
}
