package rendertest_test

import (
	"bytes"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/testing/gltftest"
	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
	"github.com/weft/weft/scene"
)

func bent(radians float32) scene.BoneOverride {
	return scene.BoneOverride{Pose: scene.Pose{Rotation: mgl32.QuatRotate(radians, mgl32.Vec3{0, 0, 1})}}
}

// ribbonOf is a gltftest.Ribbon that also has "jump", in which its first joint goes 20 m along -X.
func ribbonOf(t *testing.T) *scene.Model {
	b := gltftest.Ribbon(4)
	b.Channel(b.Add("animations", gltftest.Object{"name": "jump"}), 0, "translation", "LINEAR", []float32{0, 1}, []mgl32.Vec3{{10, 0, 0}, {-10, 0, 0}})
	return modelOf(t, b)
}

// Each starts from a frame whose shadow map is kept, and must end as a picture that was drawn afresh from a plain clip.
func TestOverridesAndLayersReachTheSkinAndItsShadow(t *testing.T) {
	model, end := ribbonOf(t), scene.Playback{Time: 1, Once: true}
	r, plain := rendertest.New(t, render.Config{MSAA: 1}), shadowStage(t)
	plain.Play(plain.Spawn(model), "curl", end)
	want := r.Step(plain, nil, 1)
	for name, test := range map[string]struct {
		x     float32 // From far off, no pose of a single clip brings it or its shadow into the view.
		apply func(*scene.Scene, scene.Object)
	}{
		"an override": {0, func(s *scene.Scene, o scene.Object) { s.SetBone(o, "joint 1", bent(math.Pi/2)) }},
		"a layer": {0, func(s *scene.Scene, o scene.Object) {
			s.Play(s.AddAnimationLayer(o, scene.AnimationLayer{}), "curl", end)
		}},
		"an override from out of sight": {500, func(s *scene.Scene, o scene.Object) {
			s.Play(o, "curl", end)
			s.SetBone(o, "joint 0", scene.BoneOverride{Pose: scene.At(-500, 0, 0)})
		}},
		"additive clips from out of sight": {200, func(s *scene.Scene, o scene.Object) {
			s.Play(o, "curl", end)
			for range 10 {
				s.Play(s.AddAnimationLayer(o, scene.AnimationLayer{Additive: true}), "jump", end)
			}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			s := shadowStage(t)
			root := s.Spawn(model)
			s.SetPosition(root, mgl32.Vec3{test.x, 0, 0})
			before := r.Step(s, nil, 2)
			if bytes.Equal(before.Pix, want.Pix) {
				t.Fatal("the curl changes no pixel")
			}
			rendertest.Similar(t, r.Step(s, func(tick *scene.Tick) error {
				if tick.Number == 4 {
					test.apply(s, root)
				}
				return nil
			}, 3), want, rendertest.Tolerance{Pixels: 0.001})
		})
	}
}

func TestACrowdThatAimsWhileItMovesHasTheSamePixelsOnAnyWorkers(t *testing.T) {
	model, err := ribbonOf(t).WithRootMotion(scene.RootMotion{Node: "joint 0"})
	if err != nil {
		t.Fatal(err)
	}
	rendertest.SamePixels(t, render.Config{MSAA: 1}, 6, func() (*scene.Scene, func(*scene.Tick) error) {
		s := shadowStage(t)
		var roots, layers []scene.Object
		for i := range 80 {
			root := s.Spawn(model)
			s.SetPose(root, scene.Pose{Position: mgl32.Vec3{float32(i%10) - 4, float32(i/10) - 4, 0}, Scale: mgl32.Vec3{0.2, 0.2, 0.2}})
			s.PlayBlend(root, scene.Playback{Time: float64(i) / 80}, "jump", "curl")
			layer := s.AddAnimationLayer(root, scene.AnimationLayer{Additive: i%2 == 0, Mask: map[string]float32{"joint 1": 1}})
			s.Play(layer, "curl", scene.Playback{Time: 0.5})
			roots, layers = append(roots, root), append(layers, layer)
		}
		return s, func(tick *scene.Tick) error {
			for i, root := range roots {
				s.SetBlend(root, 1, float32(tick.Number))
				s.SetAnimationWeight(layers[i], float32(i)/80)
				s.SetBone(root, "joint 2", bent(-float32(tick.Number)/5))
			}
			return nil
		}
	})
}
