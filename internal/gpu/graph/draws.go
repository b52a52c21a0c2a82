package graph

import "github.com/weft/weft/vk"

// pictureSets are swept only when there are many. An animation may show each of its pictures once in a while, and
// making their sets again would be garbage in a steady run.
type pictureSets struct {
	cache[setKey, *vk.Set]
	kept int // By the last sweep.
}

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
	if len(sets.entries) > max(manyPictureSets, 2*sets.kept) {
		sets.sweep(g)
		sets.kept = len(sets.entries)
	}
	return nil
}
