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
		if key.Class&asset.Displaced == 0 { // A fragment shader has no say here.
			key.Shader = nil
		}
		switch {
		case key.Class&asset.Displaced != 0:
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

var clearTilesProgram = pipelines.Program{Name: "clear tiles", Vertex: "tiles.vert", State: vk.PipelineConfig{Depth: vk.DepthReplace}}

// heldMap is what a layer of the shadow maps has in it.
type heldMap struct {
	view    int
	version uint64
	apart   bool // It is in the layer of the still maps, and this one has the displaced casters too.
}

// ForgetShadows has every map drawn anew, as after a frame that left casters out, or for another scene.
func (p *Passes) ForgetShadows() { clear(p.heldMaps) }

// shadows brings each shadow map that has anything in it up to date, on a layer of one array.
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
	config.Name, config.Size, config.Use = "shadow maps", image.Pt(p.ShadowSize, p.ShadowSize), config.Use|vk.UseCopyTo
	var blank bool
	if p.maps, blank = p.Graph.Keep(&p.shadowMaps, config); blank {
		p.heldMaps = make([]heldMap, config.Layers)
	}
	if p.NoKeptShadows {
		p.ForgetShadows()
	}
	for layer := range p.frame.Shadows {
		m := shadowMap{View: &p.frame.Shadows[layer], depth: p.maps.Layer(layer), none: none}
		displaced := m.Lists[drawlist.Displaced].Objects > 0
		if !displaced || p.NoKeptShadows {
			p.updateMap(m, &p.heldMaps[layer], false)
		} else {
			still := m
			still.depth = p.keepStillMaps(config).Layer(layer)
			p.updateMap(still, &p.heldMaps[layer], true)
			p.Graph.Copy("shadows", still.depth, m.depth)
		}
		if displaced {
			p.drawCasters(m, drawlist.Displaced)
		}
	}
}

// shadowMap is a light's view, and the layer to draw it on.
type shadowMap struct {
	*drawlist.View
	depth, none graph.Image
}

// keepStillMaps returns the array that has maps without their displaced casters, which most scenes never need.
// It is made anew only when the maps are, and they are then forgotten already.
func (p *Passes) keepStillMaps(config vk.ImageConfig) graph.Image {
	config.Name, config.Use = "still shadow maps", config.Use|vk.UseCopyFrom
	still, _ := p.Graph.Keep(&p.stillMaps, config)
	return still
}

// updateMap keeps a map, mends it or draws it anew.
func (p *Passes) updateMap(m shadowMap, held *heldMap, apart bool) {
	wanted := heldMap{m.Uniforms, m.Damage.Version, apart}
	switch *held {
	case wanted:
	case heldMap{m.Uniforms, m.Damage.Mends, apart}:
		p.mendMap(m)
	default:
		if list := m.Lists[drawlist.Opaque]; list.Unculled && list.Objects > 0 {
			p.cullList(&view{View: m.View}, inShadowMap)
		}
		p.drawCasters(m, drawlist.Opaque).Clear()
	}
	if !p.NoKeptShadows {
		*held = wanted
	}
}

func (p *Passes) mendMap(m shadowMap) {
	const side = drawlist.TilesPerSide
	tiles := &m.Damage.Tiles
	pass := p.Graph.Graphics("shadows").Depth(m.depth)
	for row := 0; row < side; row += 2 {
		pass.PushWords(uint32(tiles[row]) | uint32(tiles[row+1])<<16)
	}
	pass.Draw(graph.Draw{Program: &clearTilesProgram, Vertices: 6, Instances: side * side})

	area := tiles.Bounds()
	area.Min, area.Max = area.Min.Mul(p.ShadowSize).Div(side), area.Max.Mul(p.ShadowSize).Add(image.Pt(side-1, side-1)).Div(side)
	p.drawCasters(m, drawlist.Picked).Within(area)
}

func (p *Passes) drawCasters(m shadowMap, filter drawlist.Filter) *graph.Pass {
	pass := p.Graph.Graphics("shadows").Depth(m.depth).View(p.sets.casting, m.Uniforms).Read(m.none)
	return p.drawList(pass, graph.Objects{Program: &shadowProgram, View: m.View, List: m.Lists[filter]}, graph.Image{})
}
