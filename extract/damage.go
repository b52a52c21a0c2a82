package extract

import (
	"image"
	"math/bits"

	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/state"
)

// A shadow map is kept from frame to frame. A caster that changes damages the tiles where it was and where it is,
// and those are mended by drawing the casters that touch them. Past these counts, drawing all of it is cheaper.
const (
	mostChanges = 512 // In a page.
	mostTiles   = drawlist.TilesPerSide * drawlist.TilesPerSide / 2
	mostMenders = 4096
)

var wholeMap = image.Rect(0, 0, drawlist.TilesPerSide, drawlist.TilesPerSide)

// before is one worker's memory of how its page was a frame ago.
type before struct {
	spheres   [state.PageWords][state.WordObjects]geom.Sphere // Of what has moved.
	repainted state.Bits
}

func (x *Extractor) remember(p *page, b *before) {
	b.repainted = state.Bits{}
	for word, moved := range &p.moved {
		if bits.OnesCount64(moved) >= denseWord {
			b.spheres[word] = p.spheres[word]
			continue
		}
		for ; moved != 0; moved &= moved - 1 {
			i := bits.TrailingZeros64(moved) % state.WordObjects
			b.spheres[word][i] = p.spheres[word][i]
		}
	}
	if sets := &x.catalog.repainted; len(sets.rows) > 0 {
		for id := range p.cutout.Each(p.index) {
			b.repainted.Put(id, sets.changed[x.groups.states[p.groups[id.Offset()]].Textures])
		}
	}
}

func (p *page) sphere(id state.ID) *geom.Sphere {
	return &p.spheres[id.Offset()/state.WordObjects][id%state.WordObjects]
}

// tiles returns those that a sphere may touch. The margin allows for rounding, and is two texels of a usual map.
func (p *projector) tiles(s *geom.Sphere) image.Rectangle {
	const side, margin = drawlist.TilesPerSide, 0.016
	low, high := p.footprint(s)
	if low[0] == 1 || low[1] == 1 || high[0] == 0 || high[1] == 0 {
		return image.Rectangle{}
	}
	return image.Rect(int(low[0]*side-margin), int(low[1]*side-margin), int(high[0]*side+margin)+1, int(high[1]*side+margin)+1).Intersect(wholeMap)
}

// findDamage compares a page's casters with those of the frame before.
func (l *list) findDamage(p *page, v *view, visible *state.Bits, b *before) {
	l.damage = drawlist.Tiles{}
	if v.redrawn {
		return
	}
	changes := 0
	project := v.projector()
	for word, now := range visible {
		changed := p.moved[word] | p.regrouped[word] | b.repainted[word]
		gone, come := l.visible[word]&(changed|^now), now&(changed|^l.visible[word])
		if changes += bits.OnesCount64(gone | come); changes > mostChanges {
			l.damage.Add(wholeMap)
			return
		}
		for ; gone != 0; gone &= gone - 1 {
			id := p.id(word, gone)
			was := p.sphere(id)
			if p.moved.Has(id) {
				was = &b.spheres[word][id%state.WordObjects]
			}
			l.damage.Add(project.tiles(was))
		}
		for ; come != 0; come &= come - 1 {
			l.damage.Add(project.tiles(&p.spheres[word][bits.TrailingZeros64(come)%state.WordObjects]))
		}
	}
}

// assessDamage decides whether each map is kept, mended or drawn anew.
func (x *Extractor) assessDamage() {
	maps, mending := x.views[len(x.cameras):x.viewCount], false
	for _, v := range maps {
		v.planMending()
		mending = mending || v.mends
	}
	if mending {
		x.workers.For("mend shadows", len(x.pages), x.steps.pickCasters)
	}
	for _, v := range maps {
		if v.mends && x.gatherMenders(v) {
			v.Damage.Mends = v.version
		}
		if v.redrawn || v.mends {
			v.version = x.number
		}
		v.Damage.Version = v.version
	}
}

func (v *view) planMending() {
	tiles, casters := &v.Damage.Tiles, 0
	for i := range v.lists {
		tiles.Merge(&v.lists[i].damage)
		casters += v.lists[i].objects
	}
	area := tiles.Bounds()
	if v.redrawn || area.Empty() {
		return
	}
	// Each caster within the bounds is looked at.
	v.redrawn = tiles.Count() > mostTiles || casters*area.Dx()*area.Dy()/wholeMap.Dx()/wholeMap.Dy() > 8*mostMenders
	v.mends, v.damaged = !v.redrawn, v.volume
	edge := func(tile int) float32 { return 2*float32(tile)/drawlist.TilesPerSide - 1 }
	across, down, _, w := v.uniforms.ClipFromWorld.Rows()
	v.damaged.Cut(across.Sub(w.Mul(edge(area.Min.X))))
	v.damaged.Cut(w.Mul(edge(area.Max.X)).Sub(across))
	v.damaged.Cut(down.Sub(w.Mul(edge(area.Min.Y))))
	v.damaged.Cut(w.Mul(edge(area.Max.Y)).Sub(down))
}

func (x *Extractor) pickCasters(_, index int) {
	p := x.pages[index]
	for _, v := range x.views[len(x.cameras):x.viewCount] {
		l := &v.lists[index]
		if !v.mends || l.objects == 0 || v.damaged.Classify(&p.box) == geom.Outside {
			continue
		}
		project := v.projector()
		l.pick(p, func(word int) uint64 { return p.cullWord(word, l.visible[word], &v.damaged) },
			func(id state.ID) bool { return v.Damage.Tiles.Touches(project.tiles(p.sphere(id))) })
	}
}

// gatherMenders reports false if there are too many.
func (x *Extractor) gatherMenders(v *view) bool {
	if v.countPicks() > mostMenders {
		return false
	}
	for p, id := range x.eachPick(v) {
		v.picks = append(v.picks, uint64(p.groups[id.Offset()])<<32|uint64(id))
	}
	return true
}
