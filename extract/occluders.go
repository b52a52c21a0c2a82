package extract

import (
	"math/bits"
	"slices"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/kernel"
	"github.com/weft/weft/internal/state"
)

// A view's occluders have their depth drawn first, so that what they hide is never shaded. A depth pass of everything
// would double the vertex work and the draws; these are the few objects that hide much for little.
const (
	occluderRadius    = 1.0 / 16 // At least, as a share of the view's height.
	pixelsPerTriangle = 16       // At least.
	mostOccluders     = 1024
	// Bounds overrate what an object covers, so the occluders' must cover the view more than this many times.
	worthwhileCover = 2
)

// findOccluders picks a page's. Most pages are passed over by their greatest radius, and most words of the rest.
func (x *Extractor) findOccluders(p *page, v *view, l *list) {
	large, u := v.largeSpheres(), &v.uniforms
	plane := &large.Planes[0]
	smallest := -plane[3] // The radius that is large at the nearest corner of the page.
	for axis := range 3 {
		smallest -= geom.Max(plane[axis]*p.box.Min[axis], plane[axis]*p.box.Max[axis])
	}
	if p.greatestRadius() < smallest {
		return
	}
	project := v.projector()
	l.pick(p, func(word int) uint64 {
		if p.largestRadius(word) < smallest {
			return 0
		}
		mask := kernel.Cull(&p.spheres[word], &large) &^ (p.cutout[word] | p.custom[word])
		if mask != 0 && x.in.Coarse {
			mask = p.cullWord(word, mask, &v.volume)
		}
		return mask
	}, func(id state.ID) bool {
		drawn := &x.groups.states[p.groups[id.Offset()]]
		mesh := x.catalog.meshes[drawn.Mesh].Value
		return mesh.Topology == asset.Triangles && project.cover(p.sphere(id))*u.Size[0]*u.Size[1] >= pixelsPerTriangle*float32(mesh.Triangles(drawn.Level))
	})
}

// largeSpheres returns a volume for kernel.Cull. That adds a sphere's radius to its distance from a plane, and so with
// a short normal it compares the radius with a multiple of the depth.
func (v *view) largeSpheres() (large geom.Volume) {
	u := &v.uniforms
	radius := 2 * occluderRadius * u.Down.Len() // For a perspective, at a depth of 1.
	large.Count, large.Planes[0][3] = 1, -radius
	if u.Orthographic == 0 {
		large.Planes[0] = u.Forward.Mul(-radius).Vec4(radius * u.Forward.Dot(u.Eye))
	}
	return large
}

// largestRadius returns a bound on a word's radii, or NaN if many of its bounds have just changed:
// measuring those in each frame would cost more than the kernel.Cull that it saves.
func (p *page) largestRadius(word int) float32 {
	if !geom.Finite(p.largest[word]) && (p.sameBounds>>word&1 != 0 || bits.OnesCount64(p.moved[word]) < denseWord) {
		p.largest[word] = 0
		for i := range p.spheres[word] {
			if radius := p.spheres[word][i].Radius; radius > p.largest[word] {
				p.largest[word] = radius
			}
		}
	}
	return p.largest[word]
}

// greatestRadius is largestRadius for the page.
func (p *page) greatestRadius() float32 {
	if !geom.Finite(p.greatest) {
		p.greatest = 0
		for word := range p.largest {
			p.greatest = max(p.greatest, p.largestRadius(word))
		}
	}
	return p.greatest
}

// cover returns the share of the view that a sphere's footprint takes.
func (p *projector) cover(s *geom.Sphere) float32 {
	low, high := p.footprint(s)
	return (high[0] - low[0]) * (high[1] - low[1])
}

func (x *Extractor) gatherOccluders() {
	for _, v := range x.cameras {
		if v.countPicks() < 2 {
			continue
		}
		project, u, cover := v.projector(), &v.uniforms, float32(0)
		for p, id := range x.eachPick(v) {
			sphere := p.sphere(id)
			cover += project.cover(sphere)
			v.picks = append(v.picks, depthKey(u.Eye.Sub(sphere.Center).Dot(u.Forward), id)) // The nearest first.
		}
		if cover <= worthwhileCover {
			v.picks = v.picks[:0]
		}
		slices.Sort(v.picks)
		v.picks = v.picks[:min(len(v.picks), mostOccluders)]
	}
}
