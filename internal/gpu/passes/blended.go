package passes

import (
	"slices"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/vk"
)

// Which part of a surface shaders/standard.frag draws, and the constant that says so.
const (
	wholeSurface = iota
	solidPart
	seeThroughPart

	partConstant = 3
)

// isParted reports whether a surface is drawn in two parts. A user's shader doesn't know of them.
func isParted(class asset.Class) bool {
	return class&(asset.Sorted|asset.Custom|asset.Additive) == asset.Blended
}

var solidProgram = pipelines.Program{
	Name: "solid", Vertex: "standard.vert", ClipVertex: "standardclip.vert", Fragment: "standard.frag", FinishFragment: "finish.frag",
	Optional: true, State: vk.PipelineConfig{Depth: vk.DepthWrite},
	Specialize: func(key pipelines.Key, c *vk.PipelineConfig) {
		specializeSurface(key, c)
		c.Constants[partConstant] = solidPart
	},
	Simplify: func(key pipelines.Key) pipelines.Key {
		if !isParted(key.Class) || key.Class&asset.SeeThrough != 0 {
			return pipelines.Key{}
		}
		return key
	},
}

var blendedProgram = pipelines.Program{
	Name: "blended", Vertex: "standard.vert", ClipVertex: "standardclip.vert", Fragment: "standard.frag", DisplacedFragment: "mesh.frag",
	FinishFragment: "finish.frag", Optional: true, State: vk.PipelineConfig{Depth: vk.DepthTest, Blend: true},
	Specialize: func(key pipelines.Key, c *vk.PipelineConfig) {
		specializeSurface(key, c)
		if isParted(key.Class) {
			c.Constants[partConstant] = seeThroughPart
		}
		c.Additive = key.Class&asset.Additive != 0
		if key.Class&asset.Blended == 0 { // The view's override is opaque.
			c.Depth, c.Blend = vk.DepthWrite, false
		}
	},
	Simplify: func(key pipelines.Key) pipelines.Key {
		if key.Class&(asset.Glass|asset.Decal) != 0 {
			return pipelines.Key{}
		}
		key.Class &^= asset.SeeThrough
		return key
	},
}

// blended draws see-through objects, from far to near. Where their alpha is 1 they are drawn first, as opaque ones
// are, so that no order matters there. Those that may be behind glass come before it, and show through it.
func (p *Passes) blended(v view) {
	if v.Lists[drawlist.Blended].Objects == 0 {
		return
	}
	if v.MayBeSolid {
		p.drawSurfaces(v, "blended", &solidProgram, drawlist.Blended)
	}
	behind := p.lastOf(v, asset.Glass)
	if behind > 0 {
		p.drawSurfaces(v, "blended", &blendedProgram, drawlist.Blended).Objects.Before = behind
		p.glass(v)
	}
	p.drawSurfaces(v, "blended", &blendedProgram, drawlist.Blended).Objects.From = behind
}

// lastOf returns where the last object of a class ends in a view's blended list, or 0 if there is none.
func (p *Passes) lastOf(v view, class asset.Class) uint32 {
	list := v.Lists[drawlist.Blended]
	if p.frame.Classes&class == 0 && v.Override == drawlist.None {
		return 0
	}
	for _, run := range slices.Backward(list.Runs) {
		drawn := list.States[run.Group].Class
		if v.Override != drawlist.None {
			drawn = p.Store.Assets.Materials.At(int(v.Override)).Value.Class
		}
		if drawn&class != 0 {
			return run.First + run.Count
		}
	}
	return 0
}
