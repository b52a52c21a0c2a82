package scenes

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/cmd/vkdemo/internal/demo"
	"github.com/weft/weft/cmd/vkdemo/internal/demo/cubes"
	"github.com/weft/weft/scene"
)

// litCubes is how many cubes the lights shine on, whatever their own number.
const litCubes = 1000

// lights counts point lights as its objects. They circle among the cubes, and each reaches about its neighbours.
func lights(g *grid) (Scene, error) {
	if err := checkLights(g.Objects); err != nil {
		return Scene{}, err
	}
	lit, err := cubes.New(cubes.Config{Objects: litCubes}, demo.Overrides{})
	if err != nil {
		return Scene{}, err
	}
	spacing := float32(math.Cbrt(litCubes / float64(g.Objects)))
	lamps := make([]scene.Object, g.Objects)
	for i := range lamps {
		lamps[i] = lit.Scene.Add(scene.Spec{Pose: scene.Pose{Position: g.Spec(i).Pose.Position.Mul(spacing)}})
		lit.Scene.SetLight(lamps[i], scene.Light{Color: cubes.Surface(i).BaseColor.Vec3(), Intensity: spacing * spacing, Range: 1.5 * spacing})
	}
	step := mgl32.Rotate3DY(0.005)
	circle := func(b scene.Batch) {
		positions := b.Positions()
		for i := range positions {
			positions[i] = step.Mul3x1(positions[i])
		}
	}
	return Scene{Scene: lit.Scene, Tick: func(t *scene.Tick) error {
		t.Update(lamps, circle)
		return lit.Tick(t)
	}}, lit.Scene.Err()
}

func checkLights(lights int) error {
	if lights > scene.MaxLights {
		return fmt.Errorf("more than %d lights is an %w", scene.MaxLights, errors.ErrUnsupported)
	}
	return nil
}
