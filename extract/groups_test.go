package extract_test

import (
	"image"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/scene"
)

func texturedMaterial(texture *scene.Texture) *scene.Material {
	return scene.NewMaterial(scene.Surface{BaseColorMap: scene.Map{Texture: texture}})
}

func newTexture() *scene.Texture {
	return must(scene.NewTexture(image.NewGray(image.Rect(0, 0, 1, 1)), scene.EncodingSRGB))
}

func TestMaterialsWithTheSameTexturesShareRuns(t *testing.T) {
	s, box := flatScene()
	atlas := newTexture()
	materials := make([]*scene.Material, 100)
	for i := range materials {
		materials[i] = texturedMaterial(atlas)
		s.Add(scene.Spec{Mesh: box, Material: materials[i]})
	}
	b := newBench(t, s, nil, 2, true, false)
	opaque := b.Draw().Screens[0].Lists[drawlist.Opaque]
	if len(opaque.Runs) != 1 {
		t.Errorf("one texture gave %d runs", len(opaque.Runs))
	}
	flip := func() {
		if err := materials[50].Replace(scene.Surface{BaseColorMap: scene.Map{Texture: newTexture()}}); err != nil {
			t.Fatal(err)
		}
		b.Draw()
	}
	flip()
	if len(opaque.Runs) != 2 || b.instances(opaque, opaque.Runs[1])[0] != 50 {
		t.Errorf("a second texture gave %+v", opaque.Runs)
	}
	version := opaque.Version
	flip()
	if opaque.Version != version {
		t.Error("a material that has its textures to itself changed the list along with them")
	}
}

// The camera sees ever more, and then ever less, so that the view is joined, gathered and joined again.
func TestOpaqueObjectsGoByGroupAndThenByID(t *testing.T) {
	const objects, kinds = 70_000, 2500
	s, box := flatScene()
	d, meshes := newDice(7), []*scene.Mesh{box}
	for range kinds {
		meshes = append(meshes, must(scene.NewMesh(scene.Cuboid(mgl32.Vec3{0.1, 0.1, 0.1}))))
		s.Despawn(s.Add(scene.Spec{Mesh: meshes[len(meshes)-1]})) // First use is the order of drawing.
	}
	handles, kindOf := make([]scene.Object, objects), make([]int, objects)
	for i := range handles {
		kindOf[i] = 1 + d.IntN(kinds)
		handles[i] = s.Add(scene.Spec{Mesh: meshes[kindOf[i]], Pose: scene.At(0, float32(i), 0)})
	}
	b := newBench(t, s, newPool(t, 3), 2, true, false)
	expect := func(seen int) (runs int) {
		s.SetCamera(scene.Camera{Eye: mgl32.Vec3{0, -0.5, 10}, Target: mgl32.Vec3{0, -0.5, 0}, Height: 2 * float32(seen)})
		want := make([]state.ID, seen)
		for i := range want {
			want[i] = state.ID(i)
		}
		slices.SortStableFunc(want, func(a, b state.ID) int { return kindOf[a] - kindOf[b] })
		for frame := range 3 {
			view := &b.Draw().Screens[0]
			if !slices.Equal(b.drawn(view), want) {
				t.Fatalf("%d in sight, frame %d: they are lost or out of order", seen, frame)
			}
			runs = len(view.Lists[drawlist.Opaque].Runs)
		}
		return runs
	}
	expect(3000)
	if runs := expect(objects); runs != kinds {
		t.Errorf("%d meshes over many pages gave %d runs", kinds, runs)
	}
	expect(40_000)
	for i := range handles {
		kindOf[i] = 1 + i%2
		s.SetMesh(handles[i], meshes[kindOf[i]])
	}
	expect(objects)
	s.SetVisible(handles[objects-1], false)
	b.Draw()
	if b.Uploaded > 8*state.PageObjects {
		t.Errorf("with two meshes left, hiding one object uploaded %d bytes", b.Uploaded)
	}
}

func TestGroupsThatHaveEmptiedMakeRoomForOthers(t *testing.T) {
	s, box := flatScene()
	kept := s.Add(scene.Spec{Mesh: box})
	b := newBench(t, s, nil, 2, false, false)
	for round := range 12 {
		want := []state.ID{idOf(kept)}
		var props []scene.Object
		var meshes []*scene.Mesh
		for range 1000 {
			meshes = append(meshes, must(scene.NewMesh(scene.Cuboid(mgl32.Vec3{1, 1, 1}))))
			props = append(props, s.Add(scene.Spec{Mesh: meshes[len(meshes)-1]}))
			want = append(want, idOf(props[len(props)-1]))
		}
		if view := &b.Draw().Screens[0]; !slices.Equal(b.drawn(view), want) || len(view.Lists[drawlist.Opaque].Runs) != len(want) {
			t.Fatalf("round %d: the props are lost or out of order", round)
		}
		for i, prop := range props {
			s.Despawn(prop)
			meshes[i].Release()
		}
	}
}

func TestOnlyCharactersThatMayBeSeenArePosed(t *testing.T) {
	s, box := flatScene()
	model := puppet(box, must(scene.NewMesh(skinned())))
	hidden, away := s.Spawn(model), s.Spawn(model)
	s.SetVisible(hidden, false)
	s.SetPosition(away, mgl32.Vec3{5000, 0, 0})
	s.SetLight(s.Node(away, "hand"), scene.Light{Intensity: 1, Range: 3})
	s.Play(hidden, "leap", scene.Playback{})
	s.Play(away, "leap", scene.Playback{})
	b := newBench(t, s, nil, 2, true, false)
	for frame := range 5 {
		if f := b.Draw(); len(f.Written[drawlist.Deforms]) > 0 || frame > 0 && f.Patches > 0 {
			t.Fatalf("frame %d posed a character that nothing sees", frame)
		}
	}
	s.SetCamera(scene.Camera{Eye: mgl32.Vec3{5000, 0, 100}, Target: mgl32.Vec3{5000, 0, 0}})
	hand := s.Node(away, "hand")
	want := s.World(hand)
	if f := b.Draw(); len(f.Written[drawlist.Deforms]) != 1 || b.light(b.lastView().FirstLight).Position != want.Col(3).Vec3() {
		t.Errorf("the character that came into sight wrote %v, or its light is astray", f.Written[drawlist.Deforms])
	}
	if got, _ := b.object(idOf(hand)); got.Mat4() != want {
		t.Errorf("its hand is at %v, want %v", got.Column(3), want.Col(3))
	}
}
