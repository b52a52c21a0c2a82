package scene

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/job"
)

var downward = mgl32.Vec3{0, -1, 0}

// runner is a column of 24 joints, 1.8 m tall and of about segments² triangles, that bends as it runs and can swell.
func runner(t testing.TB, segments int) *Model {
	const joints, height = 24, 1.8
	g := Sphere(1, segments)
	g.Targets = make([]MorphTarget, 1)
	for i, p := range g.Positions {
		g.Positions[i] = mgl32.Vec3{0.3 * p[0], height * (p[1] + 1) / 2, 0.2 * p[2]}
		along := min((p[1]+1)/2*(joints-1), joints-1.001)
		below := uint16(along)
		g.Joints = append(g.Joints, [4]uint16{below, below + 1})
		g.Weights = append(g.Weights, mgl32.Vec4{1 - along + float32(below), along - float32(below)})
		g.Targets[0].Positions = append(g.Targets[0].Positions, mgl32.Vec3{p[0], 0, p[2]}.Mul(0.4*max(p[1], 0)))
	}
	mesh, err := NewMesh(g)
	if err != nil {
		t.Fatal(err)
	}
	data, skin := ModelData{Animations: []Animation{{Name: "run"}}}, new(Skin)
	for i := range joints {
		const step = height / (joints - 1)
		node := Node{Name: string(rune('a' + i)), Pose: At(0, when(i > 0, float32(step)), 0), Children: when(i+1 < joints, []int{i + 1})}
		data.Nodes = append(data.Nodes, node)
		skin.Joints, skin.InverseBind = append(skin.Joints, i), append(skin.InverseBind, mgl32.Translate3D(0, -step*float32(i), 0))
		data.Animations[0].Channels = append(data.Animations[0].Channels, Channel{
			Node: i, Property: NodeRotation, Times: []float32{0, 0.4, 0.8}, Values: []float32{-0.03, 0, 0, 1, 0.03, 0.02, 0, 1, -0.03, 0, 0, 1},
		})
	}
	data.Nodes = append(data.Nodes, Node{Name: "body", Parts: []Part{{Mesh: mesh}}, Skin: skin})
	model, err := NewModel(data)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func TestAHitNamesItsTriangle(t *testing.T) {
	s, ground := New(), Plane(8, 8, 16)
	s.Add(Spec{Mesh: meshFrom(t, ground)})
	for triangle := range len(ground.Indices) / 3 {
		middle := mgl32.Vec3{0, 2, 0}
		for _, index := range ground.Indices[3*triangle:][:3] {
			middle = middle.Add(ground.Positions[index].Mul(1.0 / 3))
		}
		if hit, _ := s.Pick(Ray{middle, downward}, 0); hit.Triangle != triangle || hit.Distance != 2 {
			t.Fatalf("over triangle %d, got %+v", triangle, hit)
		}
	}
}

func TestACastsLimitsAndItsRoot(t *testing.T) {
	s, box := New(), meshFrom(t, Cuboid(mgl32.Vec3{2, 2, 2}))
	floor, hero, gone := s.Add(Spec{Mesh: box, Pose: At(0, -1, 0)}), s.Spawn(runner(t, 8)), s.Add(Spec{})
	hat := s.Add(Spec{Mesh: box, Parent: s.Node(hero, "x"), Pose: At(0, 2, 0)})
	s.Despawn(gone)
	above, beside := Ray{mgl32.Vec3{0, 10, 0}, downward}, Ray{mgl32.Vec3{1.3, 1, 0}, downward}
	for name, c := range map[string]struct {
		Cast
		want Hit
	}{
		"attached":       {Cast{Ray: above, Ignore: gone}, Hit{hat, 5.2, mgl32.Vec3{0, 4.8, 0}, downward.Mul(-1), 0, hero}},
		"too short":      {Cast{Ray: above, MaxDistance: 5}, Hit{}},
		"just in reach":  {Cast{Ray: above, Ignore: hero, MaxDistance: 10}, Hit{floor, 10, mgl32.Vec3{}, downward.Mul(-1), 0, floor}},
		"a sphere":       {Cast{Ray: above, Ignore: hero, Radius: 0.5}, Hit{floor, 9.5, mgl32.Vec3{}, downward.Mul(-1), 0, floor}},
		"past the edge":  {Cast{Ray: beside}, Hit{}},
		"on the edge":    {Cast{Ray: beside, Radius: 0.5}, Hit{floor, 0.6, mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0.6, 0.8, 0}, 0, floor}},
		"standing in it": {Cast{Ray: Ray{Origin: mgl32.Vec3{1.2, -0.1, 0}}, Radius: 0.5}, Hit{floor, 0, mgl32.Vec3{1, -0.1, 0}, mgl32.Vec3{1, 0, 0}, 0, floor}},
		"not finite":     {Cast{Ray: Ray{mgl32.Vec3{float32(math.NaN())}, downward}}, Hit{}},
	} {
		got, found := s.Cast(c.Cast)
		if got.Object != c.want.Object || got.Root != c.want.Root || found != (c.want != Hit{}) || mgl32.Abs(got.Distance-c.want.Distance) > 1e-5 {
			t.Errorf("%s: got %+v", name, got)
		}
		wantNear(t, name+": the point", got.Point, c.want.Point)
		wantNear(t, name+": the normal", got.Normal, c.want.Normal)
	}
	for want, mistake := range map[string]func(){
		"radius":           func() { s.Cast(Cast{Radius: -1}) },
		"maximum distance": func() { s.Cast(Cast{MaxDistance: float32(math.NaN())}) },
		"at index 1":       func() { s.CastBatch([]Cast{{}, {Radius: -1}}, make([]Hit, 2)) },
		"0 hits for 1":     func() { s.CastBatch([]Cast{{}}, nil) },
	} {
		mistake()
		if err := s.world.TakeErr(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// meadow is hilly ground with boxes on it, and characters that run in circles.
type meadow struct {
	*Scene
	runners []Object
	casts   []Cast
	hits    []Hit
	run     func(Batch)
}

// newMeadow has as many slanting rays as runners, both in a square of some side.
func newMeadow(t testing.TB, pool *job.Pool, cells, objects, runners int, side float32) *meadow {
	f, random := &meadow{Scene: New()}, rand.New(rand.NewPCG(5, 6))
	place := func(side, y float32) mgl32.Vec3 {
		return mgl32.Vec3{(random.Float32() - 0.5) * side, y, (random.Float32() - 0.5) * side}
	}
	hills := Plane(256, 256, cells)
	for i, p := range hills.Positions {
		hills.Positions[i][1] = float32(math.Sin(float64(p[0])/5)*math.Cos(float64(p[2])/7)) / 2
	}
	ground, groundErr := NewMesh(hills)
	box, boxErr := NewMesh(Cuboid(mgl32.Vec3{1, 1, 1}))
	if groundErr != nil || boxErr != nil {
		t.Fatal(groundErr, boxErr)
	}
	f.Add(Spec{Mesh: ground})
	for range objects {
		f.Add(Spec{Mesh: box, Pose: Pose{Position: place(256, 0.5), Rotation: mgl32.QuatRotate(6*random.Float32(), downward)}})
	}
	model := runner(t, 40)
	for range runners {
		o := f.Spawn(model)
		f.SetPose(o, Pose{Position: place(side, 0), Rotation: mgl32.QuatRotate(6*random.Float32(), downward)})
		f.Play(o, "run", Playback{Time: random.Float64()})
		f.runners = append(f.runners, o)
		f.casts = append(f.casts, Cast{Ray: Ray{place(side, 10), place(1, -1).Normalize()}})
	}
	f.hits = make([]Hit, runners)
	turn := mgl32.QuatRotate(0.02, downward)
	f.run = func(b Batch) {
		positions, rotations := b.Positions(), b.Rotations()
		for i := range positions {
			rotations[i] = rotations[i].Mul(turn).Normalize()
			positions[i] = positions[i].Add(rotations[i].Rotate(mgl32.Vec3{0, 0, 5.0 / 60}))
		}
	}
	f.world.Attach(pool, 1.0/60, true)
	return f
}

func (f *meadow) tick() {
	nextTick(f.Scene)
	f.Update(f.runners, f.run)
	for i := range f.casts { // So that each tick's rays meet other triangles.
		origin := &f.casts[i].Ray.Origin
		origin[0], origin[2] = 0.8*origin[0]-0.6*origin[2], 0.6*origin[0]+0.8*origin[2]
	}
}

func (f *meadow) castEach() {
	for i, cast := range f.casts {
		f.hits[i], _ = f.Cast(cast)
	}
}

func TestCastsMakeNoGarbageAndCostNothingUntilAsked(t *testing.T) {
	pool := job.NewPool(job.Config{Workers: 3})
	defer pool.Close()
	f := newMeadow(t, pool, 16, 100, 100, 20)
	f.tick()
	if f.query.index != nil {
		t.Error("there is an index already")
	}
	tick := func() {
		f.tick()
		f.castEach()
		f.CastBatch(f.casts, f.hits)
	}
	for range 20 {
		tick()
	}
	if garbage := testing.AllocsPerRun(50, tick); garbage != 0 || f.Err() != nil {
		t.Errorf("a tick makes %g allocations: %v", garbage, f.Err())
	}
}

// BenchmarkRays is a tick in which 200 characters run among 10,000 objects, and 200 rays go onto 131,072 triangles of
// ground. The time includes moving the characters and updating the index. In a crowd, all are within 40 m.
func BenchmarkRays(b *testing.B) {
	pool := job.NewPool(job.Config{})
	defer pool.Close()
	for _, c := range []struct {
		name         string
		side, radius float32
		batch        bool
	}{{"each", 160, 0, false}, {"batch", 160, 0, true}, {"spheres", 160, 0.4, false}, {"crowd", 40, 0, false}} {
		b.Run(c.name, func(b *testing.B) {
			f := newMeadow(b, pool, 256, 10_000, 200, c.side)
			for i := range f.casts {
				f.casts[i].Radius = c.radius
			}
			f.tick()
			f.castEach()
			b.ReportAllocs()
			for b.Loop() {
				f.tick()
				if c.batch {
					f.CastBatch(f.casts, f.hits)
				} else {
					f.castEach()
				}
			}
			for _, hit := range f.hits {
				if hit == (Hit{}) {
					b.Fatal("a ray has missed the ground")
				}
			}
		})
	}
}

// BenchmarkFirstRay is what indexing the same scene costs.
func BenchmarkFirstRay(b *testing.B) {
	for b.Loop() {
		b.StopTimer()
		f := newMeadow(b, nil, 256, 10_000, 200, 160)
		b.StartTimer()
		f.Cast(f.casts[0])
	}
}

func TestCastsFollowAnUpdateOfSeveralPages(t *testing.T) {
	pool := job.NewPool(job.Config{Workers: 3})
	defer pool.Close()
	s, tile := New(), meshFrom(t, Plane(0.5, 0.5, 1))
	s.world.Attach(pool, 1, false)
	var tiles []Object
	for i := range 9000 {
		tiles = append(tiles, s.Add(Spec{Mesh: tile, Pose: At(float32(i), 0, 0)}))
	}
	s.Cast(Cast{})
	const first, end = 37, 8301
	s.Update(tiles[first:end], func(b Batch) {
		for i := range b.Positions() {
			b.Positions()[i][2] = 5
		}
	})
	for i, o := range tiles {
		over := mgl32.Vec3{float32(i), 1, when(i >= first && i < end, float32(5))}
		if hit, _ := s.Pick(Ray{over, downward}, 0); hit.Object != o {
			t.Fatalf("over tile %d, got %+v", i, hit)
		}
	}
}
