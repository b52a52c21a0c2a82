package passes

import "github.com/weft/weft/vk"

var black = [4]float32{3: 1}

// clearNewTargets makes render targets black, since a material may sample one before any view has drawn it.
func (p *Passes) clearNewTargets() {
	for _, target := range p.Store.NewTargets {
		picture := p.Graph.ImportBlank(target, vk.UseShader)
		p.Graph.Graphics("clear target").Color(picture).Clear(black)
		p.share(picture)
	}
}
