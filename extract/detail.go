package extract

import (
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/state"
)

// An object's level of detail follows from its grain: the metres that a pixel spans at its nearest point, for the
// camera that sees it finest. All views and shadow maps draw that level, so an object never shadows itself wrongly.
//
// Grains change no faster than the cameras move. So a word of objects is looked at again only once they have moved far
// enough to change a level in it, and the choice still depends on nothing but the frame.
type detail struct {
	allowed, smallest float32 // In pixels.
	lenses            []lens
	travel            float64 // The most by which any grain can have changed, ever.
	reset             bool    // Or by any amount, in this frame.
}

// lens gives a camera's grain at a distance: fixed + distance × slope.
type lens struct {
	eye          mgl32.Vec3
	fixed, slope float32
}

type pageDetail struct {
	holdsUntil    [state.PageWords]float64 // A value of travel.
	tooSmall      state.Bits
	tooSmallCount int
}

func (x *Extractor) planDetail() {
	d := &x.detail
	d.reset = d.allowed != x.in.DetailError || d.smallest != x.in.Smallest
	d.allowed, d.smallest = x.in.DetailError, x.in.Smallest
	if d.allowed == 0 && d.smallest == 0 {
		return
	}
	d.reset = d.reset || len(d.lenses) != len(x.cameras)
	d.lenses = resize(d.lenses, len(x.cameras))
	var step float32
	for i, v := range x.cameras {
		now, was := v.lens(), &d.lenses[i]
		d.reset = d.reset || now.fixed != was.fixed || now.slope != was.slope
		step = max(step, now.eye.Sub(was.eye).Len()*now.slope)
		*was = now
	}
	if geom.Finite(step) {
		d.travel += float64(step)
	} else {
		d.reset = true
	}
}

func (v *view) lens() lens {
	rows := float32(v.Size.Y)
	if v.camera.Height > 0 {
		return lens{fixed: v.camera.Height / rows}
	}
	return lens{eye: v.uniforms.Eye, slope: 2 * float32(math.Tan(float64(v.camera.FOV)/2)) / rows}
}

func (d *detail) grain(s *geom.Sphere) float32 {
	finest := float32(math.MaxFloat32)
	for i := range d.lenses {
		l := &d.lenses[i]
		x, y, z := s.Center[0]-l.eye[0], s.Center[1]-l.eye[1], s.Center[2]-l.eye[2]
		finest = geom.Min(finest, l.fixed+geom.Max(geom.Sqrt(x*x+y*y+z*z)-s.Radius, 0)*l.slope)
	}
	return finest
}

func (x *Extractor) chooseLevels(p *page) {
	d, own := &x.detail, &p.detail
	if d.allowed == 0 && d.smallest == 0 && !d.reset {
		return
	}
	chosen := false
	for word := range state.PageWords {
		mask := p.drawable[word] & p.valid[word]
		own.tooSmall[word] &= mask
		if d.reset || d.travel >= own.holdsUntil[word] {
			own.holdsUntil[word], own.tooSmall[word] = math.Inf(1), 0
		} else {
			mask &= p.moved[word]
		}
		chosen = chosen || mask|p.moved[word] != 0
		if d.smallest == 0 {
			mask &= p.leveled[word]
		}
		slack := float32(math.Inf(1))
		for ; mask != 0; mask &= mask - 1 {
			slack = geom.Min(slack, x.chooseLevel(p, word, bits.TrailingZeros64(mask)%state.WordObjects))
		}
		own.holdsUntil[word] = min(own.holdsUntil[word], d.travel+float64(slack))
	}
	if chosen {
		own.tooSmallCount = own.tooSmall.Count()
	}
}

// chooseLevel returns by how much the object's grain can change before the choice does.
func (x *Extractor) chooseLevel(p *page, word, i int) (slack float32) {
	d, sphere, id := &x.detail, &p.spheres[word][i], p.id(word, 1<<i)
	grain, level := d.grain(sphere), 0
	slack = math.MaxFloat32
	reaches := func(threshold float32) bool {
		slack = geom.Min(slack, geom.Abs(grain-threshold)-1e-5*grain) // Less what rounding might add.
		return grain >= threshold
	}
	p.detail.tooSmall.Put(id, d.smallest > 0 && sphere.Radius > 0 && reaches(2*sphere.Radius/d.smallest))
	if !p.leveled.Has(id) {
		return slack
	}
	mesh := x.catalog.meshes[p.meshes[word][i]].Value
	if d.allowed > 0 {
		scale := sphere.Radius / (mesh.Bounds.Radius * d.allowed)
		for level < len(mesh.Levels) && reaches(mesh.Levels[level].Error*scale) {
			level++
		}
	}
	member := &p.groups[id.Offset()]
	if wanted := x.groups.atLevel(*member, level); wanted != *member {
		*member = wanted
		p.regrouped.Set(id)
	}
	return slack
}
