package vktest

import (
	_ "embed"
	"image"

	"github.com/weft/weft/vk"
)

var (
	//go:embed shape.vert.spv
	vertexShader []byte
	//go:embed shape.frag.spv
	fragmentShader []byte
)

// Paint is how a shape is drawn.
type Paint struct {
	Color       [4]float32
	Depth, Step float32 // Step moves each instance right, in clip space.
}

// The shapes, as first indices. Each is one triangle, wound anticlockwise on screen.
const (
	Whole   = 0 // Covers the viewport.
	TopLeft = 3 // Half of its top left quarter: the corner.
)

// paintStride is the largest alignment that a device may ask of a uniform buffer.
const paintStride = 256

// Kit draws shapes in paints, times a texture that starts white. One goroutine at a time may use it.
type Kit struct {
	Layout  *vk.PipelineLayout
	Set     *vk.Set
	Sampler *vk.Sampler

	sets     *vk.SetLayout
	white    *vk.Image
	geometry *vk.Buffer // Six indices, a white texel, then six vertices.
	paints   *vk.Buffer
}

// NewKit makes a kit with the given paints. Destroy it even after an error.
func NewKit(device *vk.Device, paints ...Paint) (k *Kit, err error) {
	k = new(Kit)
	if k.sets, err = device.NewSetLayout("shape", vk.Binding{Kind: vk.DynamicUniform}, vk.Binding{Kind: vk.SampledImage, Stages: vk.FragmentStage}); err != nil {
		return k, err
	}
	if k.Layout, err = device.NewPipelineLayout("shape", k.sets); err != nil {
		return k, err
	}
	if k.Set, err = k.sets.NewSet("shape"); err != nil {
		return k, err
	}
	if k.Sampler, err = device.NewSampler(vk.SamplerConfig{Name: "shape", Magnify: vk.Nearest, Minify: vk.Nearest}); err != nil {
		return k, err
	}
	if k.white, err = device.NewImage(vk.ImageConfig{Name: "white", Size: image.Pt(1, 1), Format: vk.RGBA8SRGB}); err != nil {
		return k, err
	}
	if k.geometry, err = device.NewBuffer(vk.BufferConfig{Name: "shapes", Size: 64, Usage: vk.VertexUsage | vk.IndexUsage, Memory: vk.HostMemory}); err != nil {
		return k, err
	}
	if k.paints, err = device.NewBuffer(vk.BufferConfig{Name: "paints", Size: paintStride * len(paints), Usage: vk.UniformUsage, Memory: vk.HostMemory}); err != nil {
		return k, err
	}
	Put(k.geometry.Bytes()[16:], []float32{-1, -1, -1, 3, 3, -1, -1, -1, -1, 0, 0, -1})
	Put(k.geometry.Bytes(), []uint16{0, 1, 2, 3, 4, 5, 0xFFFF, 0xFFFF})
	for i, paint := range paints {
		Put(k.paints.Bytes()[i*paintStride:], paint)
	}
	k.Set.WriteBuffer(0, k.paints, 0, 32)
	k.Set.WriteImage(1, k.white, k.Sampler)
	var commands vk.Stream
	commands.ImageBarrier(k.white, 0, vk.UseCopyTo)
	commands.CopyToImage(k.geometry, 12, k.white, 0, image.Rect(0, 0, 1, 1))
	commands.ImageBarrier(k.white, vk.UseCopyTo, vk.UseShader)
	return k, Run(device, &commands)
}

// Pipeline describes the shapes' pipeline. Its one constant makes the shader encode sRGB.
func (k *Kit) Pipeline(pass *vk.Pass) vk.PipelineConfig {
	return vk.PipelineConfig{
		Name: "shape", Layout: k.Layout, Pass: pass, Vertex: vertexShader, Fragment: fragmentShader,
		Buffers: []vk.VertexBuffer{{Stride: 8, Attributes: []vk.Attribute{{Format: vk.RG32F}}}},
	}
}

// Bind writes all that a draw needs.
func (k *Kit) Bind(s *vk.Stream, pipeline *vk.Pipeline, size image.Point, paint int) {
	s.BindPipeline(pipeline)
	s.Viewport(0, 0, float32(size.X), float32(size.Y))
	s.Scissor(image.Rectangle{Max: size})
	s.BindSet(k.Layout, 0, k.Set, uint32(paint*paintStride))
	s.BindVertices(0, k.geometry, 16)
	s.BindIndices(k.geometry, 0, vk.Index16)
}

// Destroy frees the kit.
func (k *Kit) Destroy() {
	k.paints.Destroy()
	k.geometry.Destroy()
	k.white.Destroy()
	k.Sampler.Destroy()
	k.Set.Destroy()
	k.Layout.Destroy()
	k.sets.Destroy()
}
