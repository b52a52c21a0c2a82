package rig

import (
	"math"
	"math/rand/v2"
	"testing"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/geom"
)

type dice struct{ *rand.Rand }

func (d dice) signed(size float32) float32 { return size * (2*d.Float32() - 1) }

func (d dice) vector(size float32) mgl32.Vec3 {
	return mgl32.Vec3{d.signed(size), d.signed(size), d.signed(size)}
}

func (d dice) pose(distance, scale float32) geom.Pose {
	return geom.Pose{Position: d.vector(distance), Rotation: mgl32.Quat{W: d.signed(1), V: d.vector(1)}.Normalize(), Scale: d.vector(scale)}
}

// creature has a vertex on each bone, a morph target, and three clips of one track each, so that its bounds are tight.
func (d dice) creature() (*Skeleton, *asset.Mesh, []Clip) {
	bones := 1 + d.IntN(3)
	s, mesh := &Skeleton{Weights: []float32{0}}, asset.AllocateMesh(asset.Layout{Wide: true}, bones, 0, 1)
	mesh.TargetReach = []float32{1}
	for i := range int32(bones) {
		s.Parents, s.Rest, s.Joints = append(s.Parents, i-1), append(s.Rest, d.pose(0.2, 2)), append(s.Joints, Joint{i, geom.Identity})
		vertex := &mesh.WideVertices()[i]
		vertex.Position, vertex.Joints[0], vertex.Weights[0] = d.vector(0.2), uint16(i), math.MaxUint16
		mesh.Deltas(int(i))[0].Position = d.vector(1).Normalize()
		mesh.JointBounds = append(mesh.JointBounds, geom.Sphere{Center: vertex.Position})
	}
	clips := make([]Clip, 3)
	for i := range clips {
		track := Track{Property: Property(d.IntN(4)), Interpolation: Interpolation(d.IntN(3)), Times: []float32{0, 1, 2}}
		track.Width = []int{Position: 3, Rotation: 4, Scale: 3, Weights: 1}[track.Property]
		if track.Property != Weights {
			track.Target = d.IntN(bones)
		}
		for range 9 * track.Width {
			track.Values = append(track.Values, d.signed(2))
		}
		clips[i] = Clip{Duration: 2, Tracks: []Track{track}}
	}
	s.Measure(clips)
	return s, mesh, clips
}

func TestSweepsHoldEveryPoseUnderLayersAndOverrides(t *testing.T) {
	d := dice{rand.New(rand.NewPCG(1, 1))}
	for round := range 1500 {
		s, mesh, clips := d.creature()
		binding := Binding{Joints: Range{Count: int32(len(s.Rest))}, Weights: Range{Count: 1}}
		base := new(Player)
		pools := new(Pools)
		posed := new(Posed)
		scratch := new(Scratch)
		decks := []Link{0}
		for range d.IntN(3) {
			overlay := Overlay{Weight: 1, Additive: d.IntN(4) > 0}
			if d.IntN(2) == 0 {
				overlay.Reference = s.Reference(&clips[d.IntN(3)])
			}
			decks = append(decks, pools.AddOverlay(base, overlay, Tick{}))
		}
		for tick := (Tick{Delta: 0.4}); tick.Time < 4; tick.Time += tick.Delta {
			deck, layer := decks[d.IntN(len(decks))], Layer{Clip: &clips[d.IntN(3)], Since: tick.Time, Start: tick.Time, Speed: 1, Loop: true, Fade: float64(d.IntN(2))}
			switch player := pools.EditPlayer(base, deck); d.IntN(5) {
			case 0:
				pools.SetOverride(base, s, int32(d.IntN(len(s.Rest))), Change{d.pose(5, 4), float32(d.IntN(3)) / 2, Mode(d.IntN(16))}, tick)
			case 1:
				pools.PlayBlend(player, layer, []*Clip{&clips[0], &clips[1]})
				pools.SetBlend(player, []float32{d.Float32(), 0.5}, tick)
			case 2:
				pools.Play(player, layer)
			}
			pools.Measure(base, s, deck)
			growth := pools.Growth(base)
			for _, back := range []float64{0, 0.15, 0.39} {
				s.Pose(posed, base, pools, s.Weights, tick.Time-back, scratch)
				for i := range s.Rest {
					carried := d.vector(0.2)
					if at := posed.Bones[i].Point(carried); !(at.Len() <= s.Sweep(int32(i), geom.Sphere{Center: carried}, growth).Radius) {
						t.Fatalf("round %d: bone %d takes a point to %v, out of its sweep", round, i, at)
					}
					if at := mgl32.Vec3(posed.Deformer(&binding, mesh).Position(mesh, i)); !(at.Len() <= s.SweepMesh(&binding, mesh, s.Weights, growth).Radius) {
						t.Fatalf("round %d: vertex %d is at %v, out of its sweep", round, i, at)
					}
				}
			}
		}
		pools.Free(base)
		if rows := pools.blends.Len(); rows > 0 && int(pools.blends.add(Blend{})) > rows {
			t.Fatalf("round %d: the blends were not freed", round)
		}
	}
}

func TestScalesMultiplyAlongAChainAndTheTickBeforeCounts(t *testing.T) {
	s := chain(3)
	base := new(Player)
	pools := new(Pools)
	posed := new(Posed)
	s.Measure(nil)
	check := func(now float64, height float32) {
		t.Helper()
		s.Pose(posed, base, pools, nil, now, new(Scratch))
		if got, sweep := posed.Bones[2].Column(3).Y(), s.Sweep(2, geom.Sphere{}, pools.Growth(base)); got != height || got > sweep.Radius {
			t.Errorf("at %g s the tip is %g high, want %g and within %g", now, got, height, sweep.Radius)
		}
	}
	pools.SetOverride(base, s, 0, Change{Pose: restAt(100), Weight: 1}, Tick{Time: 1, Delta: 1})
	pools.SetOverride(base, s, 0, Change{Pose: restAt(0), Weight: 1}, Tick{Time: 2, Delta: 1})
	check(1.5, 52)
	giant := restAt(0)
	giant.Scale = mgl32.Vec3{8, 8, 8}
	for bone := range int32(2) {
		pools.SetOverride(base, s, bone, Change{Pose: giant, Weight: 1}, Tick{Time: 3, Delta: 1})
	}
	check(3, 8+64)
}

func TestTurningABoneGrowsNothingAndLettingGoShrinksAgain(t *testing.T) {
	s, base, pools := chain(3), new(Player), new(Pools)
	s.Measure(nil)
	turn := restAt(0)
	turn.Rotation = mgl32.QuatRotate(1, up)
	pools.SetOverride(base, s, 1, Change{Pose: restAt(9), Weight: 1}, Tick{Time: 1})
	pools.SetOverride(base, s, 1, Change{}, Tick{Time: 2})
	pools.SetOverride(base, s, 2, Change{Pose: turn, Weight: 1}, Tick{Time: 3})
	if growth := pools.Growth(base); growth != (Growth{}) || pools.overrides.Len() != 1 {
		t.Errorf("it has grown by %+v, and has %d overrides", growth, pools.overrides.Len())
	}
}

func TestAPlayerPaysNothingForWhatItMayCarry(t *testing.T) {
	if size := unsafe.Sizeof(Player{}); size > 360 {
		t.Errorf("a player has %d bytes, want at most 360", size)
	}
}

func BenchmarkPoseWith(b *testing.B) {
	s, clips := chain(24), []Clip{*bend(24, 20), *bend(24, 5)}
	s.Measure(clips)
	for _, c := range []struct {
		name string
		add  func(*Player, *Pools)
	}{
		{"nothing", func(*Player, *Pools) {}},
		{"override", func(base *Player, p *Pools) { p.SetOverride(base, s, 9, Change{restAt(0), 1, InModelSpace}, Tick{}) }},
		{"layer", func(base *Player, p *Pools) {
			p.Play(p.EditPlayer(base, p.AddOverlay(base, Overlay{Weight: 1}, Tick{})), Layer{Clip: &clips[1]})
		}},
		{"blend", func(base *Player, p *Pools) {
			p.PlayBlend(base, Layer{}, []*Clip{&clips[0], &clips[1]})
			p.SetBlend(base, []float32{1, 1}, Tick{})
		}},
	} {
		b.Run(c.name, func(b *testing.B) {
			base := new(Player)
			pools := new(Pools)
			posed := new(Posed)
			scratch := new(Scratch)
			base.Play(Layer{Clip: &clips[0]})
			c.add(base, pools)
			for b.Loop() {
				s.Pose(posed, base, pools, nil, 1, scratch)
			}
		})
	}
}
