package passes

import (
	"image"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/graph"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/vk"
)

// A face that slopes away from the light is pushed back by this many texels' worth of its slope.
const shadowSlopeBias = -1.25

// Both sides cast, so that a single sheet does from either.
var shadowProgram = pipelines.Program{
	Name: "shadow", Vertex: "mesh.vert", Fragment: "mask.frag", Optional: true,
	State: vk.PipelineConfig{Depth: vk.DepthWrite, SlopeBias: shadowSlopeBias},
	Specialize: func(key pipelines.Key, c *vk.PipelineConfig) {
		specializeMesh(key, c, true)
		if key.Class&asset.Masked == 0 {
			c.Fragment = nil
		}
	},
	Simplify: func(key pipelines.Key) pipelines.Key {
		key.Mirrored, key.Clipped, key.Layout.Flat = false, false, false
		switch {
		case key.Class&asset.Custom != 0:
		case key.Class&asset.Masked != 0:
			key.Class &= asset.Masked | 1<<asset.BaseColorMap
		default:
			key.Class = 0
		}
		return key
	},
}

func shadowSampler(device vk.Info) vk.SamplerConfig {
	config := vk.SamplerConfig{Name: "shadows", Compare: true, NoMips: true, Mip: vk.Nearest, WrapU: vk.ClampToEdge, WrapV: vk.ClampToEdge}
	if !device.ShadowFilter {
		config.Magnify, config.Minify = vk.Nearest, vk.Nearest
	}
	return config
}

// shadows draws each shadow map that has anything in it, on a layer of one array.
func (p *Passes) shadows() {
	config := vk.ImageConfig{Name: "no shadows", Size: image.Pt(1, 1), Format: p.Device.Info().ShadowFormat, Layers: 1, Use: vk.UseTarget | vk.UseShader}
	none, _ := p.Graph.Keep(&p.noShadows, config)
	p.maps = none

	// Cascades come into use one by one, and a new array each time would make those frames late.
	config.Layers = (len(p.frame.Shadows) + drawlist.Cascades - 1) / drawlist.Cascades * drawlist.Cascades
	if maps := p.shadowMaps.Image(); maps != nil {
		config.Layers = max(config.Layers, maps.Layers())
	}
	if config.Layers == 0 {
		return
	}
	config.Name, config.Size = "shadow maps", image.Pt(p.ShadowSize, p.ShadowSize)
	p.maps, _ = p.Graph.Keep(&p.shadowMaps, config)
	for layer := range p.frame.Shadows {
		v := &p.frame.Shadows[layer]
		pass := p.Graph.Graphics("shadows").Depth(p.maps.Layer(layer)).Clear().View(p.sets.casting, v.Uniforms).Read(none)
		p.readShared(pass, graph.Image{})
		pass.DrawObjects(graph.Objects{Program: &shadowProgram, View: v, List: v.Lists[drawlist.Opaque]})
	}
}
