package passes

import (
	"image"
	"math"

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
		key = shapeOf(key)
		key.Mirrored, key.Clipped = false, false
		key.Class &^= asset.DoubleSided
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

// heldMap says which picture of a shadow map is kept.
type heldMap struct {
	view    int
	version uint64
	whole   bool // It fills its layer.
	apart   bool // It is in the layer of the still maps, and this one has the displaced casters too.
}

// heldLayer has one map, or the faces of a point light's.
type heldLayer [6]heldMap

// of returns what is held where a map goes, and forgets the others that it covers.
func (l *heldLayer) of(m shadowMap) *heldMap {
	if m.isWhole() {
		clear(l[1:])
		return &l[0]
	}
	if l[0].whole {
		l[0] = heldMap{}
	}
	return &l[m.Rect.Min.X/m.Size.X+3*(m.Rect.Min.Y/m.Size.Y)]
}

// ForgetShadows has every map drawn anew, as after a frame that left casters out, or for another scene.
func (p *Passes) ForgetShadows() { clear(p.heldMaps) }

// shadows brings each shadow map that has anything in it up to date, on a layer of one array.
func (p *Passes) shadows() {
	config := vk.ImageConfig{Name: "no shadows", Size: image.Pt(1, 1), Format: p.Device.Info().ShadowFormat, Layers: 1, Use: vk.UseTarget | vk.UseShader}
	none, _ := p.Graph.Keep(&p.noShadows, config)
	p.maps = none

	// Cascades come into use one by one, and a new array each time would make those frames late.
	config.Layers = (p.frame.ShadowLayers + drawlist.Cascades - 1) / drawlist.Cascades * drawlist.Cascades
	if maps := p.shadowMaps.Image(); maps != nil {
		config.Layers = max(config.Layers, maps.Layers())
	}
	if config.Layers == 0 {
		return
	}
	config.Name, config.Size, config.Use = "shadow maps", image.Pt(p.ShadowSize, p.ShadowSize), config.Use|vk.UseCopyTo
	var blank bool
	if p.maps, blank = p.Graph.Keep(&p.shadowMaps, config); blank {
		p.heldMaps = make([]heldLayer, config.Layers)
	}
	if p.NoKeptShadows {
		p.ForgetShadows()
	}
	for i := range p.frame.Shadows {
		v := &p.frame.Shadows[i]
		m := shadowMap{View: v, depth: p.maps.Layer(v.Layer), none: none}
		held, displaced := p.heldMaps[v.Layer].of(m), m.Lists[drawlist.Displaced].Objects > 0
		switch {
		case !displaced || p.NoKeptShadows:
			p.updateMap(m, held, false)
		case !m.isWhole(): // A copy would take the other faces too.
			p.redrawMap(m)
			*held = heldMap{}
		default:
			still := m
			still.depth = p.keepStillMaps(config).Layer(v.Layer)
			p.updateMap(still, held, true)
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

func (m shadowMap) isWhole() bool { return m.Size == m.depth.Size() }

// keepStillMaps returns the array that has maps without their displaced casters, which most scenes never need.
// It is made anew only when the maps are, and they are then forgotten already.
func (p *Passes) keepStillMaps(config vk.ImageConfig) graph.Image {
	config.Name, config.Use = "still shadow maps", config.Use|vk.UseCopyFrom
	still, _ := p.Graph.Keep(&p.stillMaps, config)
	return still
}

// updateMap keeps a map, mends it or draws it anew.
func (p *Passes) updateMap(m shadowMap, held *heldMap, apart bool) {
	wanted := heldMap{m.Uniforms, m.Damage.Version, m.isWhole(), apart}
	switch *held {
	case wanted:
	case heldMap{m.Uniforms, m.Damage.Mends, m.isWhole(), apart}:
		p.mendMap(m)
	default:
		p.redrawMap(m)
	}
	if !p.NoKeptShadows {
		*held = wanted
	}
}

func (p *Passes) redrawMap(m shadowMap) {
	if list := m.Lists[drawlist.Opaque]; list.Unculled && list.Objects > 0 {
		p.cullList(&view{View: m.View}, inShadowMap)
	}
	if m.isWhole() {
		p.drawCasters(m, drawlist.Opaque).Clear()
		return
	}
	var all drawlist.Tiles
	for row := range all {
		all[row] = math.MaxUint16
	}
	p.clearTiles(m, &all)
	p.drawCasters(m, drawlist.Opaque)
}

func (p *Passes) mendMap(m shadowMap) {
	const side = drawlist.TilesPerSide
	p.clearTiles(m, &m.Damage.Tiles)
	area := m.Damage.Tiles.Bounds()
	area.Min, area.Max = area.Min.Mul(m.Size.X).Div(side), area.Max.Mul(m.Size.X).Add(image.Pt(side-1, side-1)).Div(side)
	p.drawCasters(m, drawlist.Picked).Within(area.Add(m.Rect.Min))
}

func (p *Passes) clearTiles(m shadowMap, tiles *drawlist.Tiles) {
	pass := p.Graph.Graphics("shadows").Depth(m.depth).In(m.Rect)
	for row := 0; row < len(tiles); row += 2 {
		pass.PushWords(uint32(tiles[row]) | uint32(tiles[row+1])<<16)
	}
	pass.Draw(graph.Draw{Program: &clearTilesProgram, Vertices: 6, Instances: len(tiles) * len(tiles)})
}

func (p *Passes) drawCasters(m shadowMap, filter drawlist.Filter) *graph.Pass {
	pass := p.Graph.Graphics("shadows").Depth(m.depth).In(m.Rect).View(p.sets.casting, m.Uniforms).Read(m.none)
	return p.drawList(pass, graph.Objects{Program: &shadowProgram, View: m.View, List: m.Lists[filter]}, graph.Image{})
}
