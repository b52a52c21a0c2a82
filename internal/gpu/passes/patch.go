package passes

import (
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/buffers"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/vk"
)

var patchProgram = pipelines.Program{Name: "patch objects", Compute: "patch.comp"}

// maxWorkgroups is what every device allows along one side of a dispatch.
const maxWorkgroups = 65_535

// preparePatches builds its pipeline before the first object needs it.
func (p *Passes) preparePatches() error {
	return p.prepareProgram(&patchProgram, pipelines.Interface{Bindings: [pipelines.MaxBindings]vk.Descriptor{vk.Storage, vk.Storage, vk.Storage, vk.Storage}})
}

// patchObjects brings a discrete GPU's copy of the objects up to date. A copy command would need a region for each
// object that has changed, and a driver makes a command of each region.
func (p *Passes) patchObjects() {
	p.objects = p.Graph.ImportBuffer(p.buffers.Buffer(drawlist.Objects), buffers.Reading)
	count := p.frame.Patches
	if count == 0 {
		return
	}
	pass := p.Graph.Compute("patch objects")
	pass.ReadBuffer(p.Graph.ImportBuffer(p.buffers.Host(drawlist.Patches), vk.UseComputeRead))
	pass.ReadBuffer(p.Graph.ImportBuffer(p.buffers.Host(drawlist.Objects), vk.UseComputeRead))
	pass.StoreBuffer(p.objects)
	pass.StoreBuffer(p.Graph.ImportBuffer(p.buffers.Buffer(drawlist.Poses), vk.UseComputeRead))
	pass.PushWords(uint32(count)).Dispatch(&patchProgram, min(count, maxWorkgroups), 1, 1)
}
