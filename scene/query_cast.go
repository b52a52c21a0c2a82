package scene

import (
	"cmp"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/rays"
	"github.com/weft/weft/internal/state"
)

// Cast is a ray, or a sphere that moves along one, and what it may hit. It is a plain value.
type Cast struct {
	Ray    Ray
	Radius float32 // Of the sphere, in the world's units. Default: none.
	// MaxDistance is in multiples of the ray's Direction, as Hit.Distance is. Default: no limit; see Exactly.
	MaxDistance float32
	Layers      Layers // That it may hit. Default: all, as in a View.
	// Ignore is passed through, and so are its descendants. It may be stale, as a shot may outlive whoever fired it.
	Ignore Object
}

// Hit is where a ray or a sphere first touches an object. It is a plain value, and for a miss it is zero.
type Hit struct {
	Object   Object
	Distance float32    // That the ray, or the sphere's centre, has gone.
	Point    mgl32.Vec3 // On the triangle.
	// Normal has unit length. A ray's is the triangle's, on the side that it came from, and a sphere's points to its centre.
	Normal   mgl32.Vec3
	Triangle int // Its corners are the mesh's indices from 3 × Triangle on.
	// Root is what Spawn returned for the nearest model that Object is part of or hangs from. Without one, it is Object.
	Root Object
}

// Pick is Cast for a ray and its layers alone. Zero layers are all of them.
func (s *Scene) Pick(ray Ray, layers Layers) (Hit, bool) {
	return s.Cast(Cast{Ray: ray, Layers: layers})
}

// Cast returns where a ray or a sphere first touches a triangle of a visible object, as of now in this tick.
// Animated meshes are hit in their present pose. Both sides count, and materials don't.
// A sphere that starts in something hits the nearest point at distance 0, even with no Direction.
//
// The first cast indexes the objects, and the first to come near a mesh indexes that. Later ones allocate nothing.
func (s *Scene) Cast(cast Cast) (Hit, bool) {
	if !s.check("Cast", cast.check()) {
		return Hit{}, false
	}
	s.updateRays(1)
	hit := s.castOn(0, &cast)
	return hit, hit.Object != Object{}
}

// CastBatch is Cast for many, on the workers. It fills hits, which must be as long as casts.
func (s *Scene) CastBatch(casts []Cast, hits []Hit) {
	if len(hits) != len(casts) {
		s.check("CastBatch", fmt.Errorf("%d hits for %d casts: give it one for each", len(hits), len(casts)))
		return
	}
	for i := range casts {
		if err := casts[i].check(); err != nil {
			s.check("CastBatch", fmt.Errorf("at index %d, %w", i, err))
			clear(hits)
			return
		}
	}
	q, pool := &s.query, s.world.Pool
	s.updateRays(pool.Workers())
	q.casts, q.hits = casts, hits
	defer func() { q.casts, q.hits = nil, nil }()
	const grain = 32 // Fewer are over before another worker could wake.
	pool.For(len(casts), grain, q.castRange)
}

func (c *Cast) check() error {
	if !(c.Radius >= 0 && geom.Finite(c.Radius)) {
		return fmt.Errorf("the radius must be finite and not negative, not %g", c.Radius)
	}
	if !(c.MaxDistance >= 0) {
		return fmt.Errorf("the maximum distance must be 0 or more, not %g", c.MaxDistance)
	}
	return nil
}

func (s *Scene) updateRays(workers int) {
	q := &s.query
	if q.index == nil {
		q.index = rays.New(s.world)
		q.castRange = func(worker, begin, end int) {
			for i := begin; i < end; i++ {
				q.hits[i] = s.castOn(worker, &q.casts[i])
			}
		}
	}
	q.index.Update(workers)
}

func (s *Scene) castOn(worker int, c *Cast) Hit {
	hit, found := s.query.index.Cast(worker, &rays.Cast{
		Origin: c.Ray.Origin, Direction: c.Ray.Direction, Radius: c.Radius,
		Limit:  min(cmp.Or(c.MaxDistance, math.MaxFloat32), math.MaxFloat32),
		Layers: uint16(cmp.Or(c.Layers, AllLayers)),
		Ignore: when(s.Alive(c.Ignore), state.LinkTo(c.Ignore.id())),
	})
	if !found {
		return Hit{}
	}
	return Hit{
		Object: Object{s.world.Handle(hit.ID)}, Root: Object{s.world.Handle(s.modelRoot(hit.ID))},
		Distance: hit.Distance, Point: hit.Point, Normal: hit.Normal, Triangle: hit.Triangle,
	}
}

func (s *Scene) modelRoot(id state.ID) state.ID {
	for link := state.LinkTo(id); link != 0; {
		record := s.world.Record(link.ID())
		if record.Flags&state.ModelRoot != 0 {
			return link.ID()
		}
		link = record.Parent
	}
	return id
}
