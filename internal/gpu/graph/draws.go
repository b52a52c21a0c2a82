package graph

import "github.com/weft/weft/vk"

// An animation may have a picture for each of its frames.
const manyPictureSets = 4096

// realizeDraws gives each draw that has a picture a set, which is its pass's but for that.
func (g *Graph) realizeDraws(p *Pass, key setKey) (err error) {
	sets := &g.objects.pictureSets
	for i := range p.Draws {
		draw := &p.Draws[i]
		if draw.Picture == nil {
			continue
		}
		key.bindings[0].image = vk.Subimage{Image: draw.Picture, Levels: draw.Picture.Levels(), Layers: 1}
		if draw.Set, err = sets.get(g.frame, key, func() (*vk.Set, error) { return key.create(p.Name) }); err != nil {
			return err
		}
	}
	sets.sweep(g, manyPictureSets)
	return nil
}
