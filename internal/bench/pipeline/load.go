package pipeline

import (
	"context"
	"time"

	"github.com/weft/weft/internal/stats"
	"github.com/weft/weft/render"
	"github.com/weft/weft/scene"
)

// calibrated returns a scene whose render stage costs about so much.
//
// Spinning in OnFrame would not do: that comes after the submission, so it would add no latency, and would overlap
// the GPU and the next tick even in a serial run. Posing skeletons that have no mesh is work in its proper place,
// and costs the game and the GPU nearly nothing.
func calibrated(ctx context.Context, config render.Config, cost time.Duration) (*scene.Scene, error) {
	model, err := skeleton()
	if err != nil {
		return nil, err
	}
	s, wanted := scene.New(), float64(cost)/float64(time.Millisecond)
	var roots []scene.Object
	for round, count := 0, 16; round < 5; round++ {
		for len(roots) < count {
			roots = append(roots, s.Spawn(model))
			s.Play(roots[len(roots)-1], "turn", scene.Playback{})
		}
		for ; len(roots) > count; roots = roots[:len(roots)-1] {
			s.Despawn(roots[len(roots)-1])
		}
		if round == 4 {
			break
		}
		r, err := play(ctx, config, s, 0, 9)
		if err != nil {
			return nil, err
		}
		took := max(stats.Median(r.milliseconds(renderStage)), 0.01) // A coarse clock may read zero.
		count = int(float64(count) * wanted / took)
	}
	return s, s.Err()
}

// skeleton is a chain of bones that all turn.
func skeleton() (*scene.Model, error) {
	data := scene.ModelData{Nodes: make([]scene.Node, 128), Animations: []scene.Animation{{Name: "turn"}}}
	for i := range data.Nodes {
		if i > 0 {
			data.Nodes[i-1].Children = []int{i}
		}
		data.Animations[0].Channels = append(data.Animations[0].Channels, scene.Channel{
			Node: i, Property: scene.NodeRotation, Times: []float32{0, 1}, Values: []float32{0, 0, 0, 1, 0, 0.6, 0, 0.8},
		})
	}
	return scene.NewModel(data)
}
