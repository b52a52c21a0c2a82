package extract_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/kernel"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/testing/extracttest"
	"github.com/weft/weft/scene"
)

// herd is objects that mostly move together, and a plain record of their poses.
type herd struct {
	*bench
	mesh    *scene.Mesh
	objects []scene.Object
	poses   []scene.Pose
}

func (h *herd) grow(count int) {
	for range count {
		h.objects = append(h.objects, h.Scene.Add(scene.Spec{Mesh: h.mesh}))
		h.poses = append(h.poses, scene.Pose(resolve(scene.Pose{})))
	}
}

// update changes one column of a long run, with or without gaps, from the values that the run has.
func (h *herd) update(d dice) {
	var objects []scene.Object
	var steps []mgl32.Quat
	gaps, column, offset := d.oneIn(3), d.IntN(state.Columns), d.vector(1)
	for i := d.IntN(100); i < len(h.objects); i++ {
		if gaps && d.oneIn(4) {
			continue
		}
		step, pose := mgl32.QuatRotate(d.signed(1), mgl32.Vec3{0.6, 0.8, 0}), &h.poses[i]
		objects, steps = append(objects, h.objects[i]), append(steps, step)
		switch column {
		case state.Positions:
			pose.Position = pose.Position.Add(offset)
		case state.Rotations:
			turned := []mgl32.Quat{pose.Rotation}
			kernel.Turn(turned, turned, []mgl32.Quat{step})
			pose.Rotation = turned[0]
		case state.Scales:
			pose.Scale = pose.Scale.Add(offset)
		}
	}
	h.Scene.Update(objects, func(b scene.Batch) {
		if column == state.Rotations {
			b.Turn(steps[b.Begin:b.End])
			return
		}
		values := b.Positions
		if column == state.Scales {
			values = b.Scales
		}
		for i, value := range values() {
			values()[i] = value.Add(offset)
		}
	})
}

// frame ends the tick, and draws it once or twice.
func (h *herd) frame(d dice, interpolates bool) {
	h.World.End()
	for range 1 + d.IntN(2) {
		snapshot, alpha := h.World.Pin(), float32(1)
		if interpolates && !d.oneIn(3) {
			alpha = d.Float32()
		}
		h.Cull(snapshot, alpha, 2, extracttest.AtOnce)
		h.Memory.Flush(h.T, h.Extractor.Order(false))
		for i, o := range h.objects {
			if got := scene.Pose(snapshot.Pose(idOf(o), 1)); got != h.poses[i] {
				h.T.Fatalf("object %d is published at %v, not %v", i, got, h.poses[i])
			}
			var want geom.Affine
			pose := snapshot.Pose(idOf(o), alpha)
			want.Compose(&pose)
			if got, _ := h.object(idOf(o)); *got != want && snapshot.Record(idOf(o)).Flags&state.Invisible == 0 {
				h.T.Fatalf("object %d has the matrix %v, not %v", i, *got, want)
			}
		}
		h.World.Release()
	}
	h.World.Begin()
}

// The GPU keeps columns from earlier frames, and a tick reads what it lacks from the other buffer. Neither may go stale.
func TestWordsThatMoveTogetherKeepTheirPosesAndMatrices(t *testing.T) {
	pool := newPool(t, 3)
	rapid.Check(t, func(t *rapid.T) {
		s, box := flatScene()
		interpolates := rapid.Bool().Draw(t, "interpolates")
		h := &herd{bench: newBench(t, s, pool, 2, true, interpolates), mesh: box}
		h.grow(700)
		actions := map[string]func(*rapid.T){}
		for name, step := range map[string]func(d dice, i int){
			"update":           func(d dice, _ int) { h.update(d) },
			"update and frame": func(d dice, _ int) { h.update(d); h.frame(d, interpolates) },
			"frame":            func(d dice, _ int) { h.frame(d, interpolates) },
			"unseen tick":      func(dice, int) { h.World.End(); h.World.Begin() },
			"hide or show":     func(d dice, i int) { s.SetVisible(h.objects[i], d.oneIn(2)) },
			"grow":             func(d dice, _ int) { h.grow(d.IntN(70)) },
			"lose a buffer":    func(d dice, _ int) { h.Slots[0].Lose([]drawlist.Buffer{drawlist.Objects, drawlist.Poses}[d.IntN(2)]) },
			"set one": func(d dice, i int) {
				h.poses[i].Position = []mgl32.Vec3{{}, d.vector(5)}[d.IntN(2)]
				s.SetPose(h.objects[i], h.poses[i])
			},
			"read one": func(d dice, i int) {
				if got := s.Pose(h.objects[i]); got != h.poses[i] {
					t.Fatalf("object %d is at %v, not %v", i, got, h.poses[i])
				}
				if d.oneIn(2) && s.World(h.objects[i]).Col(3).Vec3() != h.poses[i].Position {
					t.Fatalf("object %d has the matrix %v, at %v", i, s.World(h.objects[i]), h.poses[i])
				}
			},
		} {
			actions[name] = func(t *rapid.T) {
				d := newDice(rapid.Uint64().Draw(t, "seed"))
				step(d, d.IntN(len(h.objects)))
			}
		}
		t.Repeat(actions)
	})
}

func TestOnlyTheColumnsThatChangeAreUploaded(t *testing.T) {
	const objects = 2 * state.PageObjects
	s, box := flatScene()
	h := &herd{bench: newBench(t, s, nil, 2, true, false), mesh: box}
	h.grow(objects)
	h.Draw()
	h.Draw()
	if size := len(h.Memory.Device[drawlist.Poses]); size >= objects {
		t.Errorf("a still scene has %d bytes of poses on the GPU", size)
	}
	steps := slices.Repeat([]mgl32.Quat{mgl32.QuatRotate(1, mgl32.Vec3{0, 1, 0})}, objects)
	var got []int
	for range 3 {
		s.Update(h.objects, func(b scene.Batch) { b.Turn(steps[b.Begin:b.End]) })
		h.Draw()
		got = append(got, h.Uploaded/objects)
	}
	if !slices.Equal(got, []int{40, 16, 16}) {
		t.Errorf("turning uploaded %v bytes an object, want a pose and then rotations", got)
	}
}
