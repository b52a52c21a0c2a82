package extract

import (
	"math"
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/kernel"
)

const (
	bins = drawlist.BinsPerAxis
	// Depth slices end at the farthest light, and this many make an octave.
	slicesPerOctave = 4
	// Lights are put in order of depth only to within this many bits of it, which keeps a slice's words together.
	depthBits = 12
)

// binner is the memory for binning the lights of one view at a time.
type binner struct {
	sorter // Of the lights that reach the view, with rows in place of IDs.
	view   *view
	seen   []piece   // Their keys, by chunk of rows.
	ends   []float32 // By chunk, the greatest depth that one reaches.

	// The view's parts of the buffers.
	lights []drawlist.Light
	masks  []uint32

	farthest float32
	slices   [][bins]wordRange // By chunk of the sorted lights.
}

type wordRange struct{ first, end uint16 }

func binsSize(lights int) int { return bins * (1 + 3*chunks(lights, 32)) }

// binLights lists the lights that reach each camera, and marks the columns, rows and slices that each covers.
func (x *Extractor) binLights() error {
	rows, cameras := len(x.lights.placed), x.cameras
	if rows == 0 {
		cameras = nil
	}
	lights, _, err := reserve[drawlist.Light](x, drawlist.Lights, len(cameras)*rows)
	if err != nil {
		return err
	}
	words, _, err := reserve[uint32](x, drawlist.Bins, len(cameras)*binsSize(rows))
	if err != nil {
		return err
	}
	var light, word int
	for _, v := range cameras {
		if v.Lit {
			v.uniforms.FirstLight, v.uniforms.FirstBin = uint32(light), uint32(word)
			local := x.binView(v, lights[light:], words[word:])
			light += int(v.uniforms.DirectionalLights) + local
			word += binsSize(local)
		}
	}
	wrote[drawlist.Light](x, drawlist.Lights, 0, light)
	wrote[uint32](x, drawlist.Bins, 0, word)
	return nil
}

// binView returns how many points and spots reach a view.
func (x *Extractor) binView(v *view, lights []drawlist.Light, words []uint32) int {
	b, u := &x.binner, &v.uniforms
	for _, row := range x.lights.directional {
		if l := &x.lights.placed[row]; l.on {
			lights[u.DirectionalLights] = l.Light
			u.DirectionalLights++
		}
	}
	b.view, b.lights, b.masks = v, lights[u.DirectionalLights:], words[bins:]
	b.seen = resize(b.seen, chunks(len(x.lights.placed), lightGrain))
	b.ends = resize(b.ends, len(b.seen))
	x.workers.For("cull lights", len(b.seen), x.steps.cullLights)
	b.farthest = slices.Max(b.ends)
	b.reset()
	for i := range b.seen {
		b.add(&b.seen[i])
	}
	b.sort(x.workers)

	u.BinWords = uint32(chunks(len(b.keys), 32))
	u.SliceScale, u.SliceBias = slicesPerOctave, bins-slicesPerOctave*float32(math.Log2(float64(b.farthest)))
	b.slices = resize(b.slices, chunks(len(b.keys), lightGrain))
	x.workers.For("bin lights", len(b.slices), x.steps.markBins)
	for slice := range bins {
		var all wordRange
		for chunk := range b.slices {
			all.add(b.slices[chunk][slice])
		}
		words[slice] = uint32(all.first) | uint32(all.end)<<16
	}
	return len(b.keys)
}

// add takes in words that come later.
func (r *wordRange) add(later wordRange) {
	if r.end == 0 {
		r.first = later.first
	}
	r.end = max(r.end, later.end)
}

func (x *Extractor) cullLights(_, chunk int) {
	b, l := &x.binner, &x.lights
	keys, farthest := b.seen[chunk].keys[:0], float32(1e-20)
	const blocks = lightGrain / kernel.Block
	for block := chunk * blocks; block < min((chunk+1)*blocks, len(l.bounds)); block++ {
		for mask := l.local[block] & kernel.Cull(&l.bounds[block], &b.view.volume); mask != 0; mask &= mask - 1 {
			i := bits.TrailingZeros64(mask) % kernel.Block
			sphere := &l.bounds[block][i]
			depth := depthOf(&sphere.Center, &b.view.uniforms)
			farthest = geom.Max(farthest, depth+sphere.Radius)
			keys = append(keys, depthKey(depth, 0)>>(64-depthBits)<<32|uint64(block*kernel.Block+i))
		}
	}
	b.seen[chunk].keys, b.ends[chunk] = keys, farthest
	b.seen[chunk].measure()
}

// markBins takes the lights 32 at a time. Each flips its bit where its range of bins begins and ends,
// and one running exclusive or then gives the masks.
func (x *Extractor) markBins(_, chunk int) {
	b, first := &x.binner, chunk*lightGrain
	keys := b.keys[first:min(first+lightGrain, len(b.keys))]
	grid := newGrid(&b.view.uniforms, b.farthest)
	var lights [32]drawlist.Light
	var masks [3 * bins][lightGrain / 32]uint32
	words, firstWord := chunks(len(keys), 32), first/32
	b.slices[chunk] = [bins]wordRange{}
	for word := range words {
		var flips [3][2 * bins]uint32
		some := keys[32*word : min(32*word+32, len(keys))]
		for i, key := range some {
			lights[i] = x.lights.placed[uint32(key)].Light
			grid.flip(&flips, x.lights.boundsOf(uint32(key)), 1<<(i%32))
		}
		kernel.Stream(b.lights[first+32*word:], lights[:len(some)])
		var columns, rows, slices uint32
		for bin := range bins {
			columns, rows, slices = columns^flips[0][bin], rows^flips[1][bin], slices^flips[2][bin]
			masks[bin][word], masks[bins+bin][word], masks[2*bins+bin][word] = columns, rows, slices
			if slices != 0 {
				b.slices[chunk][bin].add(wordRange{uint16(firstWord + word), uint16(firstWord + word + 1)})
			}
		}
	}
	for bin := range masks {
		copy(b.masks[bin*int(b.view.uniforms.BinWords)+firstWord:], masks[bin][:words])
	}
	kernel.Fence()
}

// grid finds the bins that the box round a sphere reaches.
type grid struct {
	*drawlist.Uniforms
	right, down           mgl32.Vec3 // An offset along each, over its depth, is in bins from the middle.
	rightScale, downScale float32    // Their lengths.
	nearness              float32    // One over the depth at which the slices end.
}

func newGrid(u *drawlist.Uniforms, farthest float32) grid {
	g := grid{Uniforms: u, rightScale: bins / 2 / u.Right.Len(), downScale: bins / 2 / u.Down.Len(), nearness: 1 / farthest}
	g.right, g.down = u.Right.Normalize().Mul(g.rightScale), u.Down.Normalize().Mul(g.downScale)
	return g
}

func (g *grid) flip(flips *[3][2 * bins]uint32, s *geom.Sphere, bit uint32) {
	x, y, z := s.Center[0]-g.Eye[0], s.Center[1]-g.Eye[1], s.Center[2]-g.Eye[2]
	depth := x*g.Forward[0] + y*g.Forward[1] + z*g.Forward[2]
	near, far := geom.Max(1e-20, depth-s.Radius), geom.Max(1e-20, depth+s.Radius)
	flips[2][slice(near*g.nearness)] ^= bit
	flips[2][slice(far*g.nearness)+1] ^= bit

	overNear, overFar := 1/near, 1/far
	if g.Orthographic != 0 {
		overNear, overFar = 1, 1
	}
	across := func(flips *[2 * bins]uint32, center, radius, shift float32) {
		low, high := center-radius, center+radius
		flips[column(min(low*overNear, low*overFar)+shift)] ^= bit
		flips[column(max(high*overNear, high*overFar)+shift)+1] ^= bit
	}
	across(&flips[0], x*g.right[0]+y*g.right[1]+z*g.right[2], s.Radius*g.rightScale, g.Shift[0]*bins/2)
	across(&flips[1], x*g.down[0]+y*g.down[1]+z*g.down[2], s.Radius*g.downScale, g.Shift[1]*bins/2)
}

// slice takes a share of the farthest depth. Four times its logarithm is the exponent of its fourth power.
func slice(share float32) uint32 {
	share *= share
	exponent := int32(math.Float32bits(share*share)>>23) - 127
	return uint32(min(max(bins+exponent, 0), bins-1)) % bins
}

func column(fromMiddle float32) uint32 {
	return uint32(int32(geom.Min(bins-1, geom.Max(0, fromMiddle+bins/2)))) % bins
}

// depthOf goes number by number, since the compiler keeps no array in registers.
func depthOf(point *mgl32.Vec3, u *drawlist.Uniforms) float32 {
	return (point[0]-u.Eye[0])*u.Forward[0] + (point[1]-u.Eye[1])*u.Forward[1] + (point[2]-u.Eye[2])*u.Forward[2]
}
