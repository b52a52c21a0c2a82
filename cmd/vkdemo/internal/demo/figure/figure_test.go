package figure_test

import (
	"math"
	"testing"

	"github.com/weft/weft/cmd/vkdemo/internal/demo/figure"
	"github.com/weft/weft/scene"
)

func TestFigureStandsOnTheGroundInEveryClip(t *testing.T) {
	model, err := figure.New()
	if err != nil {
		t.Fatal(err)
	}
	nodes := model.Data().Nodes
	if joints := len(nodes[len(nodes)-1].Skin.Joints); joints != 24 {
		t.Errorf("%d joints, want 24", joints)
	}
	s := scene.New()
	root := s.Spawn(model)
	for _, clip := range []string{"", figure.Idle, figure.Walk, figure.Wave} {
		for step := range 20 {
			s.Play(root, clip, scene.Playback{Time: float64(step) / 20})
			if box, _ := s.Bounds(root); math.Abs(float64(box.Min[1])) > 0.03 || box.Max[1] < 1.7 || box.Max[1] > 2.1 {
				t.Errorf("%q at step %d reaches from %g to %g m", clip, step, box.Min[1], box.Max[1])
			}
		}
	}
	if err := s.Err(); err != nil {
		t.Fatal(err)
	}
}

func TestPlantedFootDoesNotSlideAtWalkSpeed(t *testing.T) {
	model, err := figure.New()
	if err != nil {
		t.Fatal(err)
	}
	s := scene.New()
	root := s.Spawn(model)
	ankleAt := func(seconds float64) float64 {
		s.Play(root, figure.Walk, scene.Playback{Time: seconds})
		return float64(s.World(s.Node(root, "Ankle.L")).Col(3)[2]) + figure.WalkSpeed*seconds
	}
	if slide := ankleAt(0.4) - ankleAt(0.1); math.Abs(slide) > 0.02 {
		t.Errorf("the foot slides %g m", slide)
	}
}
