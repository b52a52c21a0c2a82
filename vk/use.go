package vk

import (
	"math/bits"

	"github.com/vulkan-go/vulkan"
)

// Use is a set of ways in which memory is read or written. Barriers and passes work out their
// stages, accesses and image layouts from it. An image has one use at a time.
type Use uint32

// The uses.
const (
	UseCopyTo       Use = 1 << iota // Written by a copy.
	UseCopyFrom                     // Read by a copy.
	UseVertices                     // Read as vertices or indices.
	UseIndirect                     // Read as draw commands.
	UseShader                       // Read by a vertex or fragment shader: uniform, storage or sampled.
	UseTarget                       // Drawn to by a pass.
	UseHost                         // Read by the CPU, after a fence.
	UsePresent                      // Shown in the window.
	UseComputeRead                  // Read by a compute shader: uniform, storage or sampled.
	UseComputeWrite                 // Written, and perhaps read, by a compute shader, as storage.

	// UseDrawing is every way in which a draw reads a buffer.
	UseDrawing = UseVertices | UseIndirect | UseShader
)

// sampling is the uses that an image can have at once.
const sampling = UseShader | UseComputeRead

type scope struct {
	stages vulkan.PipelineStageFlagBits
	access vulkan.AccessFlagBits
}

const (
	depthStages = vulkan.PipelineStageEarlyFragmentTestsBit | vulkan.PipelineStageLateFragmentTestsBit
	writes      = vulkan.AccessTransferWriteBit | vulkan.AccessShaderWriteBit |
		vulkan.AccessColorAttachmentWriteBit | vulkan.AccessDepthStencilAttachmentWriteBit
)

// scopes has an entry for each bit of a Use.
var scopes = [...]scope{
	{vulkan.PipelineStageTransferBit, vulkan.AccessTransferWriteBit},
	{vulkan.PipelineStageTransferBit, vulkan.AccessTransferReadBit},
	{vulkan.PipelineStageVertexInputBit, vulkan.AccessVertexAttributeReadBit | vulkan.AccessIndexReadBit},
	{vulkan.PipelineStageDrawIndirectBit, vulkan.AccessIndirectCommandReadBit},
	{vulkan.PipelineStageVertexShaderBit | vulkan.PipelineStageFragmentShaderBit, vulkan.AccessShaderReadBit | vulkan.AccessUniformReadBit},
	{
		depthStages | vulkan.PipelineStageColorAttachmentOutputBit,
		vulkan.AccessColorAttachmentReadBit | vulkan.AccessColorAttachmentWriteBit |
			vulkan.AccessDepthStencilAttachmentReadBit | vulkan.AccessDepthStencilAttachmentWriteBit,
	},
	{vulkan.PipelineStageHostBit, vulkan.AccessHostReadBit},
	// A semaphore orders presentation. This stage only chains a barrier to the passes around it.
	{vulkan.PipelineStageColorAttachmentOutputBit, 0},
	{vulkan.PipelineStageComputeShaderBit, vulkan.AccessShaderReadBit | vulkan.AccessUniformReadBit},
	{vulkan.PipelineStageComputeShaderBit, vulkan.AccessShaderReadBit | vulkan.AccessShaderWriteBit},
}

// after is the second half of a dependency: what must wait.
func (u Use) after() (s scope) {
	if u == 0 {
		return scope{stages: vulkan.PipelineStageBottomOfPipeBit}
	}
	for rest := uint32(u) % (1 << len(scopes)); rest != 0; rest &= rest - 1 {
		one := scopes[bits.TrailingZeros32(rest)]
		s.stages |= one.stages
		s.access |= one.access
	}
	return s
}

// before is the first half of a dependency: what is waited for. Only writes need flushing.
func (u Use) before() scope {
	if u == 0 {
		return scope{stages: vulkan.PipelineStageTopOfPipeBit}
	}
	s := u.after()
	s.access &= writes
	return s
}

func (u Use) layout(format Format) vulkan.ImageLayout {
	switch {
	case u == 0:
		return vulkan.ImageLayoutUndefined
	case u == UseCopyTo:
		return vulkan.ImageLayoutTransferDstOptimal
	case u == UseCopyFrom:
		return vulkan.ImageLayoutTransferSrcOptimal
	case u == UseComputeWrite:
		return vulkan.ImageLayoutGeneral
	case u&^sampling == 0:
		return vulkan.ImageLayoutShaderReadOnlyOptimal
	case u == UsePresent:
		return vulkan.ImageLayoutPresentSrc
	case u == UseTarget && format.isDepth():
		return vulkan.ImageLayoutDepthStencilAttachmentOptimal
	case u == UseTarget:
		return vulkan.ImageLayoutColorAttachmentOptimal
	}
	panic("vk: an image has one use at a time, of being copied to, copied from, sampled, stored to, drawn to and presented")
}

func (u Use) imageUsage(format Format) (usage vulkan.ImageUsageFlagBits) {
	if u&UseCopyTo != 0 {
		usage |= vulkan.ImageUsageTransferDstBit
	}
	if u&UseCopyFrom != 0 {
		usage |= vulkan.ImageUsageTransferSrcBit
	}
	if u&UseComputeWrite != 0 {
		usage |= vulkan.ImageUsageStorageBit
	}
	if u&sampling != 0 {
		usage |= vulkan.ImageUsageSampledBit
	}
	if u&UseTarget != 0 && format.isDepth() {
		usage |= vulkan.ImageUsageDepthStencilAttachmentBit
	} else if u&UseTarget != 0 {
		usage |= vulkan.ImageUsageColorAttachmentBit
	}
	return usage
}
