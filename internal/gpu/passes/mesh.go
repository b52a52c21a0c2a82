package passes

import (
	"fmt"
	"unsafe"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/format/spirv"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/vk"
)

// The bits of weftVariant, as in shaders/weft/v1/common.glsl. What a view lacks is in two parts, since version 1
// had given out the bits between them. The second begins with this feature.
//
//	17..15  14           13..12       11            10..5  4       3        2     1     0
//	lacks   more morphs  more joints  device clips  lacks  shadow  clipped  thin  flat  wide
const firstLacks = drawlist.Panorama

// specializeMesh sets what every program for meshes takes from its key.
func specializeMesh(key pipelines.Key, c *vk.PipelineConfig, shadow bool) {
	c.Name = fmt.Sprintf("%s, class %#x", c.Name, key.Class)
	c.Buffers, c.Topology, c.Clockwise = meshBuffers(key.Layout), vk.Topology(key.Layout.Topology), key.Mirrored
	// The constants of shaders/weft/v1/common.glsl.
	variant := packFlags(key.Layout.Wide, key.Layout.Flat, key.Layout.Topology != asset.Triangles, key.Clipped, shadow)
	variant |= uint32(key.Lacks%firstLacks)<<5 | uint32(key.Lacks/firstLacks)<<15
	variant |= packFlags(key.DeviceClips)<<11 | uint32(key.Layout.MoreJoints)<<12 | packFlags(key.Layout.MoreMorphs)<<14
	c.Constants = []uint32{uint32(key.Class), variant}
	if key.Shader != nil && key.Shader.Vertex != nil {
		c.Vertex = key.Shader.Vertex
	}
}

// specializeSurface is specializeMesh for a program that shades.
func specializeSurface(key pipelines.Key, c *vk.PipelineConfig) {
	specializeMesh(key, c, false)
	if key.Shader != nil && key.Shader.Fragment != nil {
		c.Fragment = key.Shader.Fragment
	}
	if key.Class&asset.Custom == 0 { // Those of shaders/standard.glsl. A user's module may have constants of its own.
		c.Constants = append(c.Constants, packFlags(key.Signature.Samples > 1), wholeSurface)
	}
	if key.Class&asset.Finished != 0 { // Those of shaders/finish.glsl.
		finish := key.Shader.Finish
		c.Constants = append(c.Constants, uint32(finish.Lobes), uint32(finish.Bindings), uint32(finish.Bindings>>32))
	}
	if key.Class&asset.DoubleSided == 0 {
		c.Cull = vk.CullBack
	}
}

// specializeShape is specializeMesh for a program that has only a surface's shape, and a fragment stage of its own.
func specializeShape(key pipelines.Key, c *vk.PipelineConfig) {
	standard := c.Vertex
	specializeMesh(key, c, false)
	if key.Class&asset.DoubleSided == 0 {
		c.Cull = vk.CullBack
	}
	if key.Class&asset.Displaced == 0 {
		return
	}
	// shaders/shape.glsl reads the list's entry, which version 1 of the interface doesn't pass on. Nor does it
	// promise the very depth that another pipeline has drawn.
	c.DepthBias = 4
	if c.Vertex = spirv.Forward(c.Vertex, entryAttribute, 5, 1); c.Vertex == nil {
		c.Vertex = standard
	}
}

// shapeProgram returns a program whose fragment stage includes shaders/shape.glsl. It draws the classes that
// are wanted, but no decal.
func shapeProgram(name, fragment string, state vk.PipelineConfig, wanted func(asset.Class) bool) *pipelines.Program {
	return &pipelines.Program{
		Name: name, Vertex: "standard.vert", ClipVertex: "standardclip.vert", Fragment: fragment, Optional: true,
		State: state, Specialize: specializeShape,
		Simplify: func(key pipelines.Key) pipelines.Key {
			if key.Class&asset.Decal != 0 || !wanted(key.Class) {
				return pipelines.Key{}
			}
			return shapeOf(key)
		},
	}
}

func anyClass(asset.Class) bool { return true }

const entryAttribute = 10

// shapeOf leaves of a key what decides where a surface is, and its alpha.
func shapeOf(key pipelines.Key) pipelines.Key {
	key.Lacks, key.Layout.Flat = 0, false
	if key.Class&asset.Displaced != 0 {
		return key
	}
	kept := asset.DoubleSided | asset.Billboard | asset.Upright
	if key.Class&(asset.Masked|asset.Blended) != 0 {
		kept |= asset.Masked | asset.Blended | 1<<asset.BaseColorMap
	}
	key.Shader, key.Class = nil, key.Class&kept
	return key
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
		pipelines.VertexBuffer: {Stride: layout.Stride(), Attributes: []vk.Attribute{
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
		pipelines.InstanceBuffer: {Stride: drawlist.InstanceSize, PerInstance: true, Attributes: []vk.Attribute{{Location: entryAttribute, Format: vk.R32Uint}}},
	}
}

// packFlags packs flags, the first in the lowest bit.
func packFlags(flags ...bool) (packed uint32) {
	for i, flag := range flags {
		if flag {
			packed |= 1 << i
		}
	}
	return packed
}
