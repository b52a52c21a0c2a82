package extract

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/state"
)

const lightGrain = 128

// lights holds this frame's lights, and the buffers in which each view gets its own share of them.
type lights struct {
	placed []placedLight // By row.
	views  int           // How many views need binning.
	memory []drawlist.Light
	bins   []uint32
}

type placedLight struct {
	drawlist.Light
	on, directional, wantsShadow bool
	cone                         float32
	bounds                       geom.Sphere
}

// bins is one view's memory for binning.
type bins struct {
	order []uint64 // Depth keys, with a row in place of the ID.
	words []uint32
}

func (x *Extractor) placeLights(worker, chunk int) {
	snapshot := x.in.Snapshot
	for row := chunk * lightGrain; row < min((chunk+1)*lightGrain, len(x.lights.placed)); row++ {
		light, out := snapshot.Lights().At(row), &x.lights.placed[row]
		if light.Object == 0 || snapshot.Record(light.Object.ID()).Flags&state.Invisible != 0 {
			*out = placedLight{}
			continue
		}
		*out = place(&light, x.scratch[worker].placer.World(light.Object.ID()))
	}
}

func place(light *state.Light, matrix *geom.Affine) placedLight {
	l := placedLight{
		Light: drawlist.Light{
			Position: matrix.Column(3), InverseRangeSquared: 1 / (light.Range * light.Range),
			Color: light.Color, Shadow: drawlist.None, ConeOffset: 1,
		},
		directional: light.Kind == state.DirectionalLight, cone: light.OuterCone,
		bounds: geom.Sphere{Center: matrix.Column(3), Radius: light.Range},
	}
	if light.Kind != state.PointLight {
		l.Direction = matrix.Column(2).Normalize().Mul(-1)
	}
	if light.Kind == state.SpotLight {
		inner, outer := float32(math.Cos(float64(light.InnerCone))), float32(math.Cos(float64(light.OuterCone)))
		l.ConeScale = 1 / max(inner-outer, 0.001)
		l.ConeOffset = -outer * l.ConeScale
		if radius := light.Range / (2 * outer); outer > 0.5 { // The sphere through the tip and the rim.
			l.bounds = geom.Sphere{Center: l.Position.Add(l.Direction.Mul(radius)), Radius: radius}
		}
	}
	l.on = l.bounds.Valid() && geom.Finite(l.Direction.Len())
	l.wantsShadow = l.on && light.Shadows
	return l
}

func binsSize(lights int) int { return drawlist.BinsPerAxis * (1 + 3*chunks(lights, 32)) }

func (x *Extractor) reserveLights() (err error) {
	l := &x.lights
	if l.views = 0; len(l.placed) > 0 {
		l.views = len(x.cameras)
	}
	if l.memory, err = rewrite[drawlist.Light](x, drawlist.Lights, l.views*len(l.placed)); err != nil {
		return err
	}
	l.bins, err = rewrite[uint32](x, drawlist.Bins, l.views*binsSize(len(l.placed)))
	return err
}

// binLights lists the lights that reach a view, by depth, and marks the columns, rows and slices that each covers.
func (x *Extractor) binLights(v *view) {
	placed, u := x.lights.placed, &v.uniforms
	u.FirstLight, u.FirstBin = uint32(v.index*len(placed)), uint32(v.index*binsSize(len(placed)))
	out, order := x.lights.memory[u.FirstLight:u.FirstLight], v.bins.order[:0]
	var farthest float32 = 1e-20
	for row := range placed {
		switch l := &placed[row]; {
		case !l.on || u.Shading != drawlist.ShadingLit:
		case l.directional:
			out = append(out, l.Light)
		case v.volume.Touches(l.bounds):
			depth := l.bounds.Center.Sub(u.Eye).Dot(u.Forward)
			order, farthest = append(order, depthKey(depth, state.ID(row))), max(farthest, depth+l.bounds.Radius)
		}
	}
	slices.Sort(order)
	const bins, octaves = drawlist.BinsPerAxis, 8
	words := chunks(len(order), 32)
	u.DirectionalLights, u.BinWords = uint32(len(out)), uint32(words)
	u.SliceScale, u.SliceBias = bins/octaves, bins-bins/octaves*log2(farthest)

	v.bins.order, v.bins.words = order, resize(v.bins.words, binsSize(len(order)))
	clear(v.bins.words)
	ranges, masks := v.bins.words[:bins], v.bins.words[bins:]
	for i, key := range order {
		l, word := &placed[uint32(key)], i/32
		out = append(out, l.Light)
		for axis, covered := range binRanges(u, l.bounds) {
			for bin := covered[0]; bin <= covered[1]; bin++ {
				masks[(axis*bins+bin)*words+word] |= 1 << (i % 32)
				if axis == 2 && ranges[bin] == 0 {
					ranges[bin] = uint32(word)
				}
				if axis == 2 {
					ranges[bin] = ranges[bin]&math.MaxUint16 | uint32(word+1)<<16
				}
			}
		}
	}
	copy(x.lights.bins[u.FirstBin:], v.bins.words)
}

// binRanges returns the first and last column, row and depth slice that the box round a sphere reaches.
func binRanges(u *drawlist.Uniforms, s geom.Sphere) (covered [3][2]int) {
	bin := func(at float32) int { return int(geom.Min(drawlist.BinsPerAxis-1, geom.Max(0, at))) }
	offset := s.Center.Sub(u.Eye)
	depth := offset.Dot(u.Forward)
	near, far := max(depth-s.Radius, 1e-20), max(depth+s.Radius, 1e-20)
	covered[2] = [2]int{bin(log2(near)*u.SliceScale + u.SliceBias), bin(log2(far)*u.SliceScale + u.SliceBias)}
	if u.Orthographic != 0 {
		near, far = 1, 1
	}
	for axis, across := range [...]mgl32.Vec3{u.Right, u.Down} {
		scale := 1 / across.Len()
		center, radius := offset.Dot(across)*scale*scale, s.Radius*scale
		low, high := min((center-radius)/near, (center-radius)/far), max((center+radius)/near, (center+radius)/far)
		covered[axis] = [2]int{bin((low + 1) / 2 * drawlist.BinsPerAxis), bin((high + 1) / 2 * drawlist.BinsPerAxis)}
	}
	return covered
}

func log2(x float32) float32 { return float32(math.Log2(float64(x))) }
