package extract

import (
	"math"
	"slices"

	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/kernel"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/table"
)

// A worker's share of the lights. As bits it is a cache line.
const lightGrain = 8 * kernel.Block

// lights holds the lights where this frame has them. One is placed again only when it or its object has changed.
type lights struct {
	version uint64  // Of the table.
	stretch float32 // Of the ranges that end where a light is too dim to see, which a high exposure puts farther off.

	// By row.
	sources []lightSource
	placed  []placedLight
	bounds  [][kernel.Block]geom.Sphere
	local   []uint64 // A bit for each point or spot that is on.

	// Rows, whether they are on or not.
	directional              []uint32
	casting, castingAllRound []uint32 // Spots and points.
}

// lightSource is all that a light which stands still has read in a frame.
type lightSource struct {
	object state.Link
	stale  bool
}

type placedLight struct {
	drawlist.Light
	on   bool
	cone float32
}

func (l *lights) boundsOf(row uint32) *geom.Sphere {
	return &l.bounds[row/kernel.Block][row%kernel.Block]
}

func (l *lights) update(rows table.View[state.Light], exposure float32) {
	if stretch := geom.Sqrt(max(exposure, 1)); stretch != l.stretch {
		l.stretch, l.version = stretch, 0
	}
	blocks := chunks(rows.Len(), kernel.Block)
	l.sources, l.placed = resize(l.sources, rows.Len()), resize(l.placed, rows.Len())
	l.bounds, l.local = resize(l.bounds, blocks), resize(l.local, blocks)
	for row := range rows.Changed(l.version) {
		light := rows.At(row)
		l.sources[row] = lightSource{object: light.Object, stale: true}
		l.directional = include(l.directional, uint32(row), light.Kind == state.DirectionalLight)
		l.casting = include(l.casting, uint32(row), light.Kind == state.SpotLight && light.Shadows)
		l.castingAllRound = include(l.castingAllRound, uint32(row), light.Kind == state.PointLight && light.Shadows)
	}
	l.version = rows.Version()
	for _, row := range l.casting {
		l.placed[row].Shadow = drawlist.None
	}
	for _, row := range l.castingAllRound {
		l.placed[row].PointShadow = 0
	}
}

func (l *lights) anyOn() bool {
	return len(l.directional) > 0 || slices.ContainsFunc(l.local, func(bits uint64) bool { return bits != 0 })
}

// include adds a row to a sorted list, or takes it out.
func include(rows []uint32, row uint32, wanted bool) []uint32 {
	at, found := slices.BinarySearch(rows, row)
	switch {
	case wanted && !found:
		return slices.Insert(rows, at, row)
	case found && !wanted:
		return slices.Delete(rows, at, at+1)
	}
	return rows
}

func (x *Extractor) placeLights(worker, chunk int) {
	sources := x.lights.sources
	for row := chunk * lightGrain; row < min((chunk+1)*lightGrain, len(sources)); row++ {
		source := &sources[row]
		if id := source.object.ID(); source.stale || source.object != 0 && x.pages[id.Page()].moved.Has(id) {
			source.stale = x.placeLight(uint32(row), &x.scratch[worker].placer)
		}
	}
}

// placeLight reports whether a rig carries the light, which may move it at any time.
func (x *Extractor) placeLight(row uint32, placer *state.Placer) (rigged bool) {
	l, light := &x.lights, x.in.Snapshot.Lights().At(int(row))
	out, bit := &l.placed[row], uint64(1)<<(row%kernel.Block)
	out.on = false
	l.local[row/kernel.Block] &^= bit
	if light.Object == 0 {
		return false
	}
	if light.Fades {
		light.Range *= l.stretch
	}
	flags := x.in.Snapshot.Record(light.Object.ID()).Flags
	rigged = flags&state.Rigged != 0
	if flags&state.Invisible != 0 || rigged && !x.mayLightAView(&light) {
		return rigged
	}
	out.place(l.boundsOf(row), &light, placer.World(light.Object.ID()))
	if out.on && light.Kind != state.DirectionalLight {
		l.local[row/kernel.Block] |= bit
	}
	return rigged
}

// mayLightAView needs no pose of the rig that carries the light.
func (x *Extractor) mayLightAView(light *state.Light) bool {
	reach := x.in.Snapshot.Sweep(light.Object.ID(), geom.Sphere{}, x.in.Alpha)
	reach.Radius += 2 * light.Range // A spot's bounds lie ahead of it.
	return light.Kind == state.DirectionalLight || slices.ContainsFunc(x.cameras, func(v *view) bool { return v.volume.Touches(reach) })
}

func (l *placedLight) place(bounds *geom.Sphere, light *state.Light, matrix *geom.Affine) {
	l.Light = drawlist.Light{
		Position: matrix.Column(3), InverseRangeSquared: 1 / (light.Range * light.Range),
		Color: light.Color, Shadow: drawlist.None, ConeOffset: 1,
	}
	l.cone, *bounds = light.OuterCone, geom.Sphere{Center: l.Position, Radius: light.Range}
	if light.Kind != state.PointLight {
		l.Direction = matrix.Column(2).Normalize().Mul(-1)
	}
	if light.Kind == state.SpotLight {
		inner, outer := float32(math.Cos(float64(light.InnerCone))), float32(math.Cos(float64(light.OuterCone)))
		l.ConeScale = 1 / max(inner-outer, 0.001)
		l.ConeOffset = -outer * l.ConeScale
		radius := light.Range / (2 * outer)
		if outer > 0.5 { // The sphere through the tip and the rim.
			*bounds = geom.Sphere{Center: l.Position.Add(l.Direction.Mul(radius)), Radius: radius}
		}
	}
	l.on = bounds.Valid() && geom.Finite(l.Direction.Len())
}
