package scene

import (
	"cmp"
	"errors"
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/rays"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/job"
)

type placedTriangle struct {
	corners [3]mgl32.Vec3
	id      state.ID
	number  int
}

// allTriangles uses no index.
func allTriangles(s *Scene) (all []placedTriangle) {
	s.query.reset()
	for id := range state.ID(s.world.Draft().Pages() * state.PageObjects) {
		mesh, matrix, deformer := s.query.shape(id)
		for i := 0; mesh != nil && mesh.Topology == asset.Triangles && i < mesh.Indices/3; i++ {
			placed := placedTriangle{id: id, number: i}
			for corner, vertex := range mesh.IndexList()[3*i:][:3] {
				placed.corners[corner] = matrix.Point(deformer.Position(mesh, int(vertex)))
			}
			all = append(all, placed)
		}
	}
	return all
}

func bruteForce(s *Scene, all []placedTriangle, c Cast) (first Hit) {
	var best rays.Hit
	path := rays.NewPath(c.Ray.Origin, c.Ray.Direction, c.Radius)
	for i := range all {
		contact, met := path.Meets(&all[i].corners)
		hit, o := rays.Hit{Contact: contact, ID: all[i].id, Triangle: all[i].number}, Object{s.world.Handle(all[i].id)}
		if !met || hit.Distance > cmp.Or(c.MaxDistance, math.MaxFloat32) || s.Layers(o)&cmp.Or(c.Layers, AllLayers) == 0 {
			continue
		}
		var root Object
		for above := o; met && above != (Object{}); above = s.Parent(above) {
			met, root = above != c.Ignore, cmp.Or(root, when(s.instances[above.id()] != nil, above))
		}
		if met && (first == Hit{} || hit.Before(&best)) {
			best, first = hit, Hit{o, hit.Distance, hit.Point, hit.Normal, hit.Triangle, cmp.Or(root, o)}
		}
	}
	return first
}

// meddler changes a scene in every way that a ray could notice.
type meddler struct {
	*Scene
	*rand.Rand
	home           mgl32.Vec3
	objects, roots []Object
	shapes         []Geometry
	meshes         []*Mesh
	models         []*Model
}

func oneOf[T any](m *meddler, list ...T) (chosen T) {
	if len(list) > 0 {
		chosen = list[m.IntN(len(list))]
	}
	return chosen
}

func (m *meddler) vector(size float32) mgl32.Vec3 {
	return mgl32.Vec3{m.Float32() - 0.5, m.Float32() - 0.5, m.Float32() - 0.5}.Mul(size)
}

func (m *meddler) pose(parent Object) Pose {
	pose := Pose{Position: m.vector(oneOf[float32](m, 0, 2, 10)).Add(when(parent == Object{}, m.home))}
	pose.Rotation = oneOf(m, mgl32.Quat{}, mgl32.Quat{W: m.Float32(), V: m.vector(2)})
	pose.Scale = oneOf(m, mgl32.Vec3{}, mgl32.Vec3{}, m.vector(5), mgl32.Vec3{1, 0, 2}, mgl32.Vec3{Off, 1, -1})
	if m.IntN(40) == 0 {
		pose.Position[0] = float32(math.NaN())
	}
	return pose
}

func (m *meddler) change(t *testing.T) {
	o, root, mesh := oneOf(m, m.objects...), oneOf(m, m.roots...), m.IntN(len(m.meshes))
	switch kind := m.IntN(23); {
	case kind < 4 || len(m.objects) == 0:
		parent := oneOf(m, o, Object{})
		m.objects = append(m.objects, m.Add(Spec{Mesh: m.meshes[mesh], Parent: parent, Pose: m.pose(parent), Layers: Layers(m.IntN(4))}))
	case kind == 4 || len(m.roots) == 0:
		model := m.IntN(len(m.models))
		root = m.Spawn(m.models[model])
		m.SetPose(root, m.pose(Object{}))
		m.roots, m.objects = append(m.roots, root), append(m.objects, root, m.Node(root, []string{"p", "slide"}[model]))
	case kind < 8:
		m.SetPose(o, m.pose(m.Parent(o)))
	case kind == 8:
		step := m.vector(oneOf[float32](m, 0.1, 6))
		m.Update(m.objects[m.IntN(len(m.objects)):], func(b Batch) {
			for i, position := range b.Positions() {
				b.Positions()[i] = position.Add(step)
			}
		})
	case kind == 9:
		m.SetParent(o, oneOf(m, oneOf(m, m.objects...), Object{}))
		_ = m.world.TakeErr() // It may be its own ancestor.
	case kind == 10:
		m.SetVisible(o, m.IntN(3) > 0)
	case kind == 11:
		m.SetMesh(o, oneOf(m, nil, m.meshes[mesh], m.meshes[mesh]))
	case kind == 12:
		m.Despawn(o)
		dead := func(o Object) bool { return !m.Alive(o) }
		m.objects, m.roots = slices.DeleteFunc(m.objects, dead), slices.DeleteFunc(m.roots, dead)
	case kind == 13:
		if err := m.meshes[mesh].Replace(oneOf(m, m.shapes...)); err != nil {
			t.Error(err)
		}
	case kind == 14:
		m.meshes[mesh].Release()
		m.meshes[mesh] = meshFrom(t, oneOf(m, m.shapes...))
	case kind == 15:
		m.PlayAll(root, Playback{Time: m.Float64(), Fade: oneOf(m, 0, 0.5)})
	case kind == 16:
		m.SetMorphWeights(root, map[bool]string{true: "body", false: "slide"}[m.instances[root.id()].model == m.models[0]], 8*m.Float32()-4)
	case kind < 20:
		m.moveVertices(t, m.meshes[mesh])
	default:
		m.Draw(m.meshes[mesh], nil, m.pose(Object{}))
		nextTick(m.Scene)
	}
}

func (m *meddler) moveVertices(t *testing.T, mesh *Mesh) {
	vertices, _ := mesh.Count()
	first := m.IntN(vertices + 1)
	positions := make([]mgl32.Vec3, m.IntN(vertices-first+1))
	for i := range positions {
		positions[i] = m.vector(3)
	}
	if err := mesh.Update(first, Vertices{Positions: positions}); err != nil {
		t.Error(err)
	}
}

// aim goes for the middles, edges and corners of triangles, from near and far.
func (m *meddler) aim(all []placedTriangle) Cast {
	corners := oneOf(m, all...).corners
	target := oneOf(m, corners[0], corners[0].Add(corners[1]).Mul(0.5), corners[0].Add(corners[1]).Add(corners[2]).Mul(1.0/3), corners[0].Add(m.vector(1)))
	way := oneOf(m, downward, m.vector(2), m.vector(2), corners[1].Sub(corners[2]))
	return Cast{
		Ray:    Ray{target.Sub(way.Mul(oneOf[float32](m, 0, 0.5, 5, 3000))), way.Mul(oneOf[float32](m, 0, 0.01, 1, 1, 1, 1, 1, 50))},
		Radius: oneOf(m, 0, 0, m.Float32()), MaxDistance: oneOf[float32](m, 0, 0, 5), Layers: oneOf[Layers](m, 0, 0, 1, 2),
		Ignore: oneOf(m, Object{}, Object{}, oneOf(m, m.objects...)),
	}
}

func TestCastsEqualBruteForce(t *testing.T) {
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")); err != nil {
			t.Fatal(err)
		}
	}
	pool := job.NewPool(job.Config{Workers: 3})
	defer pool.Close()
	models, met, deformed := []*Model{runner(t, 12), slider(t)}, 0, 0
	shapes := []Geometry{Cuboid(mgl32.Vec3{1, 2, 3}), Plane(9, 9, 6), Sphere(1, 8), {}, {Topology: Points, Positions: bareTriangle().Positions}}
	rapid.Check(t, func(r *rapid.T) {
		m := meddler{Scene: New(), shapes: shapes, models: models}
		m.home = rapid.SampledFrom([]mgl32.Vec3{{}, {4000, -70, 900}}).Draw(r, "home")
		for _, shape := range shapes[:3] {
			m.meshes = append(m.meshes, meshFrom(t, shape))
		}
		m.world.Attach(pool, 0.13, rapid.Bool().Draw(r, "interpolates"))
		casts, hits := make([]Cast, 40), make([]Hit, 40)
		for _, seed := range rapid.SliceOfN(rapid.Uint64(), 1, 12).Draw(r, "rounds") {
			m.Rand = rand.New(rand.NewPCG(seed, uint64(m.Len())))
			for range 1 + m.IntN(15) {
				m.change(t)
			}
			all := allTriangles(m.Scene)
			for i := range casts {
				casts[i] = m.aim(all)
			}
			m.CastBatch(casts, hits)
			for i, cast := range casts {
				want := bruteForce(m.Scene, all, cast)
				if alone, _ := m.Cast(cast); hits[i] != want || alone != want || m.Err() != nil {
					r.Fatalf("%+v hits\n%+v in a batch,\n%+v alone, and\n%+v by brute force: %v", cast, hits[i], alone, want, m.Err())
				}
				met += when(want != Hit{}, 1)
				deformed += when(want != Hit{} && m.world.Record(want.Object.id()).Rig != 0, 1)
			}
		}
	})
	if met < 1000 || deformed < 500 {
		t.Errorf("only %d casts hit, %d of them something deformed", met, deformed)
	}
}
