package passes

import (
	"slices"

	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/vk"
)

var scatterProgram = pipelines.Program{Name: "update meshes", Compute: "scatter.comp"}

// readingMeshes is how draws read a block: as vertices and indices, and as morph deltas.
const readingMeshes = vk.UseVertices | vk.UseShader

// updateMeshes writes the attributes that have changed into their vertices, once the frames in flight have drawn those.
// A copy command could only move whole vertices, which are nearly three times the bytes of their positions.
func (p *Passes) updateMeshes() {
	p.updatedBlocks = p.updatedBlocks[:0]
	dispatches, err := p.Store.StageMeshUpdates(p.slot, p.Workers)
	if err != nil {
		p.Graph.Fail(err)
		return
	}
	for _, d := range dispatches {
		block := p.Graph.ImportBuffer(d.To, readingMeshes|vk.UseCopyFrom)
		if !slices.Contains(p.updatedBlocks, block) {
			p.updatedBlocks = append(p.updatedBlocks, block)
		}
		pass := p.Graph.Compute("update meshes").ReadBuffer(p.Graph.ImportBuffer(d.From, vk.UseComputeRead))
		pass.StoreRange(block, d.Offset, d.Size).PushWords(uint32(d.FirstJob)).Dispatch(&scatterProgram, d.Jobs, 1, 1)
	}
}
