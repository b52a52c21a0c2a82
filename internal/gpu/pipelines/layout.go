// Package pipelines holds what weft's draws have in common on a device: the descriptor layouts, the render passes,
// and a cache of pipelines that workers read without a lock.
package pipelines

import (
	"slices"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/vk"
)

// The descriptor sets, as shaders/weft/v1 numbers them. Every pipeline has all three, so a set stays bound across pipelines.
const (
	FrameSet = iota
	MaterialSet
	GeometrySet
)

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
)

// The vertex buffers of a mesh's draw.
const (
	VertexBuffer = iota
	InstanceBuffer
)

// Layouts never change once made, so any goroutine may use them.
type Layouts struct {
	Frame, Material, Geometry *vk.SetLayout
	Pipeline                  *vk.PipelineLayout

	View    *vk.Pass // High dynamic range colour and depth, multisampled.
	Shadow  *vk.Pass
	Sky     *vk.Pass // For the atlas.
	Screen  *vk.Pass // It belongs to the ring of frames.
	Samples int
	// EncodeSRGB says that the screen's format leaves that to shaders.
	EncodeSRGB bool
}

// ViewFormat is the colour format of the View and Sky passes.
const ViewFormat = vk.RGBA16F

// NewLayouts makes the layouts. samples must be a count that the device has.
func NewLayouts(device *vk.Device, screen *vk.Pass, screenFormat vk.Format, samples int) (*Layouts, error) {
	l := &Layouts{Screen: screen, Samples: samples, EncodeSRGB: !screenFormat.IsSRGB()}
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
	}...); err != nil {
		return err
	}
	if l.Material, err = device.NewSetLayout("material", slices.Repeat([]vk.Binding{image}, asset.Maps)...); err != nil {
		return err
	}
	if l.Geometry, err = device.NewSetLayout("geometry", vertex); err != nil {
		return err
	}
	if l.Pipeline, err = device.NewPipelineLayout("weft", l.Frame, l.Material, l.Geometry); err != nil {
		return err
	}
	info := device.Info()
	if l.View, err = device.NewPass(vk.PassConfig{Name: "view", Color: ViewFormat, Depth: info.DepthFormat, Samples: l.Samples}); err != nil {
		return err
	}
	if l.Shadow, err = device.NewPass(vk.PassConfig{Name: "shadow", Depth: info.ShadowFormat}); err != nil {
		return err
	}
	l.Sky, err = device.NewPass(vk.PassConfig{Name: "sky atlas", Color: ViewFormat})
	return err
}

// Destroy frees the layouts. It is safe on nil.
func (l *Layouts) Destroy() {
	if l == nil {
		return
	}
	for _, object := range []interface{ Destroy() }{l.Sky, l.Shadow, l.View, l.Pipeline, l.Geometry, l.Material, l.Frame} {
		object.Destroy()
	}
}
