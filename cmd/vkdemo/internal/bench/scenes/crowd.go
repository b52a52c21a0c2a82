package scenes

import (
	"errors"
	"fmt"
	"math"

	"github.com/weft/weft/cmd/vkdemo/internal/demo/figure"
	"github.com/weft/weft/scene"
)

// largestCrowd keeps the joints within the 128 MiB that every device allows a storage buffer.
const largestCrowd = 100_000

// crowd stands a character at each place of the grid. No two are at the same point of a clip.
func crowd(g *grid) (Scene, error) {
	if g.Objects > largestCrowd {
		return Scene{}, fmt.Errorf("a crowd of more than %d is an %w", largestCrowd, errors.ErrUnsupported)
	}
	model, err := figure.New()
	if err != nil {
		return Scene{}, err
	}
	clips := model.Animations()
	for i := range g.Objects {
		pose := g.Spec(i).Pose
		pose.Position[1] -= 0.45 // Its feet are at its origin.
		root := g.Scene.Spawn(model)
		g.Scene.SetPose(root, pose)
		_, phase := math.Modf(float64(i) * math.Phi)
		g.Scene.Play(root, clips[i%len(clips)], scene.Playback{Time: phase, Speed: 0.75 + phase/2})
	}
	return Scene{Scene: g.Scene, Tick: g.Tick}, nil
}
