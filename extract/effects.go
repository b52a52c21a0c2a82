package extract

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/state"
)

// writeEffects leaves out those whose materials are not on the GPU yet.
func (x *Extractor) writeEffects() error {
	in, out := &x.globals.Effects, &x.frame.Effects
	*out = drawlist.FrameEffects{Highlights: len(in.Highlights), ScreenPasses: out.ScreenPasses[:0], Clouds: out.Clouds[:0]}
	if len(in.Highlights)+len(in.ScreenPasses)+len(in.Clouds) == 0 {
		return nil
	}
	const parameterBytes = len(state.ScreenPass{}.Parameters) * drawlist.RowSize
	highlights := asset.Bytes(in.Highlights)
	memory, err := rewrite[byte](x, drawlist.Effects, len(highlights)+len(in.ScreenPasses)*parameterBytes+len(in.Puffs)*drawlist.PuffBytes)
	if err != nil {
		return err
	}
	offset := copy(memory, highlights)
	for i := range in.Highlights {
		out.Glows = out.Glows || in.Highlights[i].Glow != mgl32.Vec3{}
		out.WidestOutline = max(out.WidestOutline, int(in.Highlights[i].Width))
	}
	for i := range in.ScreenPasses {
		if pass := &in.ScreenPasses[i]; x.catalog.materials[pass.Material.Index].Holds(pass.Material) {
			out.ScreenPasses = append(out.ScreenPasses, drawlist.ScreenPass{Material: pass.Material.Index, Parameters: uint32(offset / drawlist.RowSize)})
			offset += copy(memory[offset:], asset.Bytes(pass.Parameters[:]))
		}
	}
	puffs := in.Puffs
	for _, cloud := range in.Clouds {
		if x.catalog.materials[cloud.Material.Index].Holds(cloud.Material) {
			fullest := x.writePuffs(asset.Cast[drawlist.Puff](memory[offset:]), puffs[:cloud.Puffs])
			out.Clouds = append(out.Clouds, drawlist.Cloud{Material: cloud.Material.Index, Layers: cloud.Layers, Offset: offset, Puffs: cloud.Puffs, Fullest: fullest})
			offset += cloud.Puffs * drawlist.PuffBytes
		}
		puffs = puffs[cloud.Puffs:]
	}
	return nil
}

func (x *Extractor) writePuffs(out []drawlist.Puff, puffs []state.Puff) (fullest int) {
	for i := range puffs {
		p := &puffs[i]
		out[i] = drawlist.Puff{
			Origin: p.Origin, Age: float32(x.time - p.Birth), Stride: p.Stride, Interval: p.Interval,
			Rotation: p.Rotation.V.Vec4(p.Rotation.W), Seed: p.Seed, Count: p.Count,
		}
		fullest = max(fullest, int(p.Count))
	}
	return fullest
}

// findHighlighted lists the objects with a highlight that each camera sees, in an order that shares draws.
func (x *Extractor) findHighlighted() {
	for _, v := range x.cameras {
		for i := range x.globals.Effects.Highlights {
			id := x.globals.Effects.Highlights[i].ID
			p, word := x.pages[id.Page()], id.Offset()/state.WordObjects
			shown := p.suits(word, v) & p.valid[word] &^ p.detail.tooSmall[word]
			if shown>>(id%state.WordObjects)&1 != 0 && v.volume.Touches(*p.sphere(id)) {
				v.highlighted = p.meshKeys(v.highlighted, word, 1<<(id%state.WordObjects))
			}
		}
	}
}
