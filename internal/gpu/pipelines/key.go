package pipelines

import (
	"fmt"
	"io/fs"
	"unsafe"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/shaders"
	"github.com/weft/weft/vk"
)

// Program is what a pipeline draws.
type Program uint8

// The programs.
const (
	Mesh Program = iota
	Sky
	Prefilter
	Lines
	XRayLines
	ToneMap
	Overlay
)

// Key names a pipeline. All but Program is for meshes.
type Key struct {
	Shader  *asset.Shader
	Class   asset.Class
	Layout  asset.Layout
	Program Program

	Mirrored, Clipped, Shadow bool
}

// ForShadow returns the key that draws the same mesh into a shadow map. Most materials come to share one.
func (k Key) ForShadow() Key {
	k.Shadow, k.Mirrored, k.Clipped, k.Layout.Flat = true, false, false, false
	if k.Class&asset.Custom == 0 {
		k.Class &= asset.Masked | 1<<asset.BaseColorMap
		if k.Class&asset.Masked == 0 {
			k.Class = 0
		}
	}
	return k
}

// A face that slopes away from the light is pushed back by this many texels' worth of its slope.
const shadowSlopeBias = -1.25

func (k Key) config(l *Layouts) (vk.PipelineConfig, error) {
	var c vk.PipelineConfig
	vertex, fragment := "cover", ""
	switch k.Program {
	case Mesh:
		if c, vertex, fragment = k.meshConfig(l), "mesh", "mesh"; k.Shadow {
			c.Fragment, fragment = nil, "mask"
		}
	case Sky:
		c, fragment = vk.PipelineConfig{Name: "sky", Pass: l.View, Depth: vk.DepthTest}, "sky"
	case Prefilter:
		c, fragment = vk.PipelineConfig{Name: "prefilter", Pass: l.Sky}, "prefilter"
	case Lines, XRayLines:
		c, vertex, fragment = vk.PipelineConfig{Name: "lines", Pass: l.View, Topology: vk.Lines, Blend: true, Buffers: lineBuffers}, "line", "line"
		if k.Program == Lines {
			c.Depth = vk.DepthTest
		}
	case ToneMap:
		c, fragment = vk.PipelineConfig{Name: "tone map", Pass: l.Screen, Blend: true}, "tonemap"
	case Overlay:
		c, vertex, fragment = vk.PipelineConfig{Name: "overlay", Pass: l.Screen, Blend: true, Buffers: quadBuffers}, "overlay", "overlay"
	}
	// The constants of shaders/weft/v1/common.glsl and shaders/screen.glsl.
	variant := bits(k.Layout.Wide, k.Layout.Flat, k.Layout.Topology != asset.Triangles, k.Clipped, k.Shadow)
	c.Layout, c.Constants = l.Pipeline, []uint32{uint32(k.Class), variant, bits(l.EncodeSRGB)}

	var err error
	if c.Vertex == nil {
		c.Vertex, err = fs.ReadFile(shaders.Files(), vertex+".vert.spv")
	}
	if depthOnly := k.Shadow && k.Class&asset.Masked == 0; !depthOnly && c.Fragment == nil && err == nil {
		c.Fragment, err = fs.ReadFile(shaders.Files(), fragment+".frag.spv")
	}
	return c, err
}

func (k Key) meshConfig(l *Layouts) vk.PipelineConfig {
	c := vk.PipelineConfig{
		Name: fmt.Sprintf("mesh, class %#x", k.Class), Pass: l.View, Buffers: meshBuffers(k.Layout),
		Topology: vk.Topology(k.Layout.Topology), Clockwise: k.Mirrored, Depth: vk.DepthWrite,
	}
	if k.Shader != nil {
		c.Vertex, c.Fragment = k.Shader.Vertex, k.Shader.Fragment
	}
	if k.Shadow { // Both sides cast, so that a single sheet does from either.
		c.Pass, c.SlopeBias = l.Shadow, shadowSlopeBias
		return c
	}
	if k.Class&asset.DoubleSided == 0 {
		c.Cull = vk.CullBack
	}
	if k.Class&asset.Blended != 0 {
		c.Depth, c.Blend = vk.DepthTest, true
	}
	return c
}

// meshBuffers gives a narrow mesh the wide attributes too, on top of its others. Its shader ignores them,
// and so one module serves both kinds.
func meshBuffers(layout asset.Layout) []vk.VertexBuffer {
	var v asset.WideVertex
	attribute := func(location int, format vk.Format, offset uintptr) vk.Attribute {
		if int(offset) >= layout.Stride() {
			offset = 0
		}
		return vk.Attribute{Location: location, Format: format, Offset: int(offset)}
	}
	return []vk.VertexBuffer{
		VertexBuffer: {Stride: layout.Stride(), Attributes: []vk.Attribute{
			attribute(0, vk.RGB32F, unsafe.Offsetof(v.Position)),
			attribute(1, vk.RG16Snorm, unsafe.Offsetof(v.Normal)),
			attribute(2, vk.RGBA8Snorm, unsafe.Offsetof(v.Tangent)),
			attribute(3, vk.RG32F, unsafe.Offsetof(v.UV)),
			attribute(4, vk.RGBA8, unsafe.Offsetof(v.Color)),
			attribute(5, vk.RG32F, unsafe.Offsetof(v.UV2)),
			attribute(6, vk.RGBA16Uint, unsafe.Offsetof(v.Joints)),
			attribute(7, vk.RGBA16, unsafe.Offsetof(v.Weights)),
			attribute(8, vk.R32Uint, unsafe.Offsetof(v.DeltasBack)),
			attribute(9, vk.R32Uint, unsafe.Offsetof(v.Deltas)),
		}},
		InstanceBuffer: {Stride: drawlist.InstanceSize, PerInstance: true, Attributes: []vk.Attribute{{Location: 10, Format: vk.R32Uint}}},
	}
}

// LineVertexSize is the stride of debug lines.
const LineVertexSize = int(unsafe.Sizeof(asset.LineVertex{}))

var (
	lineBuffers = []vk.VertexBuffer{{Stride: LineVertexSize, Attributes: []vk.Attribute{
		{Location: 0, Format: vk.RGB32F},
		{Location: 1, Format: vk.RGBA8, Offset: int(unsafe.Offsetof(asset.LineVertex{}.Color))},
	}}}
	quadBuffers = []vk.VertexBuffer{{Stride: int(unsafe.Sizeof(asset.Quad{})), PerInstance: true, Attributes: []vk.Attribute{
		{Location: 0, Format: vk.RGBA32F},
		{Location: 1, Format: vk.RGBA8, Offset: int(unsafe.Offsetof(asset.Quad{}.Color))},
		{Location: 2, Format: vk.R32Uint, Offset: int(unsafe.Offsetof(asset.Quad{}.Glyph))},
	}}}
)

// bits packs flags, the first in the lowest bit.
func bits(flags ...bool) (packed uint32) {
	for i, flag := range flags {
		if flag {
			packed |= 1 << i
		}
	}
	return packed
}
