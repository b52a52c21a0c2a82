package extract_test

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/extract"
	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/testing/extracttest"
	"github.com/weft/weft/scene"
)

// flatScene looks down -Z from 1,000 m, and has no shadows.
func flatScene() (*scene.Scene, *scene.Mesh) {
	s := scene.New()
	s.SetViews(scene.View{Camera: scene.Camera{Eye: mgl32.Vec3{0, 0, 1000}, Height: 1000, Near: -1000}, NoShadows: true})
	return s, must(scene.NewMesh(scene.Cuboid(mgl32.Vec3{1, 1, 1})))
}

// The sizes reach the comparison sort, the radix sort, and the radix sort on several workers.
func TestBlendedObjectsGoFarToNearAndThenByID(t *testing.T) {
	pool := newPool(t, 4)
	for _, objects := range []int{200, 1100, 50_000} {
		d := newDice(3)
		s, box := flatScene()
		glass := []*scene.Material{scene.NewMaterial(scene.Surface{Alpha: scene.Blend}), scene.NewMaterial(scene.Surface{Alpha: scene.Blend, Unlit: true})}
		var want []state.ID
		depths := map[state.ID]float32{}
		for i := range objects {
			z := float32(d.IntN(8000)-1000) / 4 // Some are equally far, and some behind the eye.
			id := idOf(s.Add(scene.Spec{Mesh: box, Material: glass[d.IntN(2)], Pose: scene.At(0, 0, z)}))
			want = append(want, id)
			depths[id] = 1000 - z
			if i%3 == 0 {
				s.Add(scene.Spec{Mesh: box})
			}
		}
		slices.SortStableFunc(want, func(a, b state.ID) int { return cmp.Compare(depths[b], depths[a]) })
		b := newBench(t, s, pool, 2, true, false)
		for frame := range 3 {
			got := b.drawn(&b.Draw().Screens[0])
			if len(got) != s.Len() || !slices.Equal(got[len(got)-objects:], want) {
				t.Fatalf("%d objects, frame %d: they are lost or out of order", objects, frame)
			}
		}
	}
}

func TestUpdateOfManyPagesOnManyWorkers(t *testing.T) {
	s, box := flatScene()
	objects := make([]scene.Object, 3*state.PageObjects+77)
	for i := range objects {
		objects[i] = s.Add(scene.Spec{Mesh: box})
	}
	b, d := newBench(t, s, newPool(t, 4), 3, true, true), newDice(5)
	b.Draw()
	before, now := make([]float32, len(objects)), make([]float32, len(objects))
	for round := range 8 {
		list := slices.Clone(objects[d.IntN(300):])
		if round%2 == 1 {
			d.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
			list = list[:len(list)/round]
		}
		copy(before, now)
		for _, o := range list {
			now[idOf(o)] += 1 + float32(idOf(o)%7)
		}
		s.Update(list, func(batch scene.Batch) {
			for i, o := range list[batch.Begin:batch.End] {
				batch.Positions()[i][0] += 1 + float32(idOf(o)%7)
			}
		})
		b.World.End()
		b.Cull(b.World.Pin(), 0.5, 4, extracttest.AtOnce)
		b.World.Release()
		b.World.Begin()
		b.Memory.Flush(t, b.Extractor.Order(true))
		for id := range now {
			if matrix, _ := b.object(state.ID(id)); matrix[0][3] != (before[id]+now[id])/2 {
				t.Fatalf("round %d: id %d is at %v, between %v and %v", round, id, matrix[0][3], before[id], now[id])
			}
		}
	}
}

// Boxes round words of objects grow as those move, and are made tight again now and then.
func TestAWanderingObjectIsNeverLost(t *testing.T) {
	s, box := flatScene()
	objects := make([]scene.Object, 10)
	for i := range objects {
		objects[i] = s.Add(scene.Spec{Mesh: box, Pose: scene.At(1000*float32(i), 0, 0)})
	}
	b := newBench(t, s, nil, 2, false, false)
	for frame := range 200 {
		x, watched := -200*float32(frame), objects[frame%len(objects)]
		s.SetPosition(objects[0], mgl32.Vec3{x, 0, 0})
		at := s.Pose(watched).Position
		s.SetCamera(scene.Camera{Eye: at.Add(mgl32.Vec3{0, 0, 10}), Target: at})
		if got := b.drawn(&b.Draw().Screens[0]); !slices.Equal(got, []state.ID{idOf(watched)}) {
			t.Fatalf("frame %d: drew %v, want %d", frame, got, idOf(watched))
		}
	}
}

// Objects that only turn keep their bounds, so each step here is one that must not pass for that.
func TestBoundsFollowObjectsThatTurn(t *testing.T) {
	for name, count := range map[string]int{"a few": 3, "a word": state.WordObjects} {
		t.Run(name+" in place", func(t *testing.T) { turnObjects(t, count, false) })
		t.Run(name+" copied", func(t *testing.T) { turnObjects(t, count, true) })
	}
}

func turnObjects(t *testing.T, count int, staged bool) {
	arm := scene.Cuboid(mgl32.Vec3{1, 1, 1})
	for i := range arm.Positions {
		arm.Positions[i][0] += 20
	}
	s, box := flatScene()
	s.SetCamera(scene.Camera{Eye: mgl32.Vec3{0, 0, 10}, Height: 4})
	objects := make([]scene.Object, count)
	for i := range objects {
		objects[i] = s.Add(scene.Spec{Mesh: box})
	}
	b := newBench(t, s, nil, 2, staged, true)
	halfTurn := mgl32.QuatRotate(math.Pi, mgl32.Vec3{0, 1, 0})
	turn := func(o scene.Object) { s.SetRotation(o, s.Pose(o).Rotation.Mul(halfTurn)) }
	moveTo := func(x float32) func(scene.Object) {
		return func(o scene.Object) { s.SetPosition(o, mgl32.Vec3{x}) }
	}
	armMesh := must(scene.NewMesh(arm))
	for _, step := range []struct {
		what   string
		change func(scene.Object)
		alpha  float32
		seen   bool
	}{
		{"turning", turn, 1, true},
		{"turning again", turn, 1, true},
		{"a rotation of NaN", func(o scene.Object) { s.SetRotation(o, mgl32.Quat{W: float32(math.NaN())}) }, 1, false},
		{"a good one", func(o scene.Object) { s.SetRotation(o, mgl32.QuatIdent()) }, 1, true},
		{"the start of a move", moveTo(20), 0.01, true},
		{"turning at its end", turn, 1, false},
		{"a mesh that reaches back", func(o scene.Object) { s.SetMesh(o, armMesh) }, 1, true},
		{"resting", func(scene.Object) {}, 1, true},
		{"swinging away", turn, 1, false},
		{"swinging back", turn, 1, true},
	} {
		for _, o := range objects {
			step.change(o)
		}
		b.drawBetween(step.alpha)
		if drawn := len(b.drawn(&b.Frame.Screens[0])); drawn%len(objects) != 0 || drawn > 0 != step.seen {
			t.Fatalf("after %s, %d are drawn", step.what, drawn)
		}
	}
}

// Nothing else changes here, so only the rig can tell extraction to look again.
func TestWhatABoneCarriesFollowsItToTheLastPose(t *testing.T) {
	for _, playback := range []scene.Playback{{Once: true, Time: delta / 2}, {Once: true, Time: 1}, {Once: true, Time: 1, Fade: 2.5 * delta}} {
		s, box := flatScene()
		root := s.Spawn(puppet(box, must(scene.NewMesh(skinned()))))
		hand, b := s.Node(root, "hand"), newBench(t, s, nil, 1, false, false)
		for frame := range 12 {
			if frame == 3 {
				s.Play(root, "leap", playback)
			}
			want := s.World(hand)
			b.Draw()
			if got, _ := b.object(idOf(hand)); got.Mat4() != want || frame == 11 && want[12] != 12 {
				t.Fatalf("%+v, frame %d: the hand is at %v, want %v", playback, frame, got.Column(3), want.Col(3))
			}
		}
	}
}

func TestAVeryDeepHierarchy(t *testing.T) {
	const depth, step = 100_000, 1.0 / 1024
	for _, parentsFirst := range []bool{true, false} {
		s, box := flatScene()
		chain := make([]scene.Object, depth)
		for i := range chain {
			chain[i] = s.Add(scene.Spec{Pose: scene.At(step, 0, 0)})
		}
		if !parentsFirst {
			slices.Reverse(chain)
		}
		for i := 1; i < depth; i++ {
			s.SetParent(chain[i], chain[i-1])
			if i > depth-2*state.PageObjects {
				s.SetMesh(chain[i], box)
			}
		}
		b, last := newBench(t, s, newPool(t, 2), 1, false, true), chain[depth-1]
		b.Draw()
		s.SetPosition(chain[0], mgl32.Vec3{step, 5, 0})
		b.Draw()
		if matrix, _ := b.object(idOf(last)); matrix.Column(3) != (mgl32.Vec3{depth * step, 5, 0}) || matrix.Mat4() != s.World(last) {
			t.Errorf("the last link is at %v", matrix.Column(3))
		}
		s.SetVisible(chain[0], false)
		if b.Draw().Screens[0].Objects() != 0 {
			t.Error("hiding the root left links in sight")
		}
		s.Despawn(chain[0])
		if s.Len() != 0 {
			t.Errorf("%d links outlived the root", s.Len())
		}
	}
}

func TestOnlyChangesAreUploaded(t *testing.T) {
	s, box := flatScene()
	objects := make([]scene.Object, 10_000)
	for i := range objects {
		objects[i] = s.Add(scene.Spec{Mesh: box})
	}
	b := newBench(t, s, nil, 2, true, false)
	uploaded := func() int {
		b.Draw()
		return b.Uploaded - 2*drawlist.UniformsStride
	}
	uploaded()
	uploaded()
	s.SetPosition(objects[5000], mgl32.Vec3{1, 0, 0})
	if got := []int{uploaded(), uploaded(), uploaded()}; !slices.Equal(got, []int{64, 0, 0}) {
		t.Errorf("moving one object uploaded %v bytes, want its matrix and a patch, once", got)
	}
	d := newDice(1)
	for _, moving := range []int{10, 100, 400, 1000, 3000, 10_000} {
		for _, i := range d.Perm(len(objects))[:moving] {
			s.SetPosition(objects[i], d.vector(100))
		}
		if got := uploaded(); got > 64*moving {
			t.Errorf("moving %d objects uploaded %d bytes", moving, got)
		}
	}
}

func TestLinesAndQuadsLastOneTick(t *testing.T) {
	s, _ := flatScene()
	b := newBench(t, s, nil, 1, true, false)
	s.DrawLine(mgl32.Vec3{7, 8, 9}, mgl32.Vec3{}, scene.Pen{XRay: true})
	s.DrawBox(scene.Box{Max: mgl32.Vec3{1, 1, 1}}, scene.Pen{})
	s.DrawText("a b", 10, 20, 16, mgl32.Vec4{})
	if f := b.Draw(); f.LineVertices != 24 || f.XRayVertices != 2 || f.Quads != 2 {
		t.Fatalf("got %+v", f)
	}
	vertices := asset.Cast[asset.LineVertex](b.Memory.Device[drawlist.DebugDraw])
	if quads := asset.Cast[asset.Quad](asset.Bytes(vertices[26:])); vertices[24].Position[0] != 7 || quads[1].Glyph != 'b' || !mgl32.FloatEqualThreshold(quads[1].Min[0]-quads[0].Min[0], 16, 1e-5) {
		t.Errorf("got %v and %v", vertices[24], quads[:2])
	}
	if f := b.Draw(); f.LineVertices+f.XRayVertices+f.Quads != 0 {
		t.Errorf("a tick later, got %+v", f)
	}
}

func TestAnOverrideAppliesWhileItIsResident(t *testing.T) {
	s, _ := flatScene()
	override := scene.NewMaterial(scene.Surface{})
	s.SetViews(scene.View{Override: override})
	b := newBench(t, s, nil, 1, false, false)
	if got := b.Draw().Screens[0].Override; got != 1 || b.lastView().Override != 1 {
		t.Errorf("got row %d", got)
	}
	override.Release()
	if b.Draw().Screens[0].Override != drawlist.None || b.lastView().Override != drawlist.None {
		t.Error("a released material still overrides")
	}
}

type fullMemory struct {
	*extracttest.Memory
	which drawlist.Buffer
}

var errFull = errors.New("full")

func (m *fullMemory) Reserve(which drawlist.Buffer, size int) ([]byte, bool, error) {
	if which == m.which {
		return nil, false, fmt.Errorf("%s: %w", which, errFull)
	}
	return m.Memory.Reserve(which, size)
}

func TestAnyBufferThatCannotBeHadFailsTheFrame(t *testing.T) {
	s, box := flatScene()
	s.SetHighlight(s.Add(scene.Spec{Mesh: box}), scene.Highlight{OutlineWidth: 1})
	s.DrawRect(scene.Rect{Width: 1, Height: 1}, mgl32.Vec4{})
	b := newBench(t, s, nil, 1, true, false)
	b.Draw()
	snapshot := b.World.Pin()
	for which := range drawlist.Indirect {
		memory := &fullMemory{Memory: &b.Slots[0], which: which}
		err := extract.New(b.Workers).Cull(extract.Input{Snapshot: snapshot, Alpha: 1, Assets: &b.Assets, Screen: b.Screen, Coarse: true, Memory: memory})
		if !errors.Is(err, errFull) {
			t.Errorf("%s: got %v", which, err)
		}
	}
}
