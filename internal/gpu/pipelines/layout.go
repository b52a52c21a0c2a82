// Package pipelines holds what weft's draws have in common on a device: the layouts of descriptors and attachments,
// and a cache of pipelines that workers read without a lock.
package pipelines

import (
	"slices"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/vk"
)

// The descriptor sets, as shaders/weft/v1 numbers the first three. Every graphics pipeline has those, so a set stays
// bound across pipelines.
const (
	FrameSet = iota
	MaterialSet
	GeometrySet
	PassSet // What a graphics pass binds for itself.

	ComputeSet = 0 // The only set of a compute pass.
)

// PushWords is how many push constants every program may read.
const PushWords = 8

// The bindings of FrameSet. A stage reads at most four storage buffers, which is all that Vulkan promises.
const (
	ViewBinding = iota
	ObjectsBinding
	MaterialsBinding
	DeformsBinding
	LightsBinding
	BinsBinding
	ShadowsBinding
	SkyBinding
	PanoramaBinding
	OcclusionBinding
)

// The vertex buffers of a mesh's draw.
const (
	VertexBuffer = iota
	InstanceBuffer
)

// Layouts belongs to the goroutine that runs the frames. What it hands out never changes, and any goroutine may use that.
type Layouts struct {
	Frame, Material, Geometry *vk.SetLayout

	device     *vk.Device
	signatures map[Interface]*Signature
}

// NewLayouts makes the layouts of the shader interface.
func NewLayouts(device *vk.Device) (*Layouts, error) {
	l := &Layouts{device: device, signatures: map[Interface]*Signature{}}
	if err := l.create(device); err != nil {
		l.Destroy()
		return nil, err
	}
	return l, nil
}

func (l *Layouts) create(device *vk.Device) (err error) {
	vertex, fragment := vk.Binding{Kind: vk.Storage, Stages: vk.VertexStage}, vk.Binding{Kind: vk.Storage, Stages: vk.FragmentStage}
	image := vk.Binding{Kind: vk.SampledImage}
	if l.Frame, err = device.NewSetLayout("frame", []vk.Binding{
		ViewBinding: {Kind: vk.DynamicUniform}, ObjectsBinding: vertex, MaterialsBinding: {Kind: vk.Storage}, DeformsBinding: vertex,
		LightsBinding: fragment, BinsBinding: fragment, ShadowsBinding: image, SkyBinding: image,
		PanoramaBinding: image, OcclusionBinding: image,
	}...); err != nil {
		return err
	}
	if l.Material, err = device.NewSetLayout("material", slices.Repeat([]vk.Binding{image}, asset.Maps)...); err != nil {
		return err
	}
	l.Geometry, err = device.NewSetLayout("geometry", vertex)
	return err
}

// Destroy frees the layouts. It is safe on nil.
func (l *Layouts) Destroy() {
	if l == nil {
		return
	}
	for _, signature := range l.signatures {
		signature.destroy()
	}
	l.Geometry.Destroy()
	l.Material.Destroy()
	l.Frame.Destroy()
}
