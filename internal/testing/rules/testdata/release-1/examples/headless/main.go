// Headless moves a hundred thousand boxes in parallel with no display, and saves the last frame as wave.png.
package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"log"
	"math"
	"os"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/render"
	"github.com/weft/weft/scene"
)

const side = 320

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() (err error) {
	box, err := scene.NewMesh(scene.Cuboid(mgl32.Vec3{0.9, 2, 0.9}))
	if err != nil {
		return err
	}
	s := scene.New()
	s.SetEnvironment(scene.Environment{Sun: scene.Sun{NoShadows: true}, Fog: scene.Fog{Start: 40, End: 160}})
	s.SetCamera(scene.Camera{Eye: mgl32.Vec3{0, 25, 60}})
	boxes := make([]scene.Object, side*side)
	for i := range boxes {
		x, z := float32(i%side), float32(i/side)
		boxes[i] = s.Add(scene.Spec{Mesh: box, Pose: scene.At(x-side/2, 0, z-side/2), Tint: mgl32.Vec4{x / side, 0.25, z / side, 1}})
	}

	// Workers call this side by side. It is made once, so that ticks allocate nothing.
	var now float64
	wave := func(b scene.Batch) {
		positions := b.Positions()
		for i, p := range positions {
			positions[i][1] = float32(2 * math.Sin(math.Hypot(float64(p[0]), float64(p[2]))/4-3*now))
		}
	}

	profile := render.Profile{Warmup: 1}
	r, err := render.New(render.Config{Size: image.Pt(640, 360), OnFrame: profile.Add})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, r.Close()) }()
	picture, err := r.Render(context.Background(), s, func(t *scene.Tick) error {
		now = t.Time
		t.Update(boxes, wave)
		return nil
	}, 4)
	if err != nil {
		return err
	}
	summary := profile.Summary()
	fmt.Println("a tick takes", summary.Game.Median, "and extraction", summary.Extract.Median)

	file, err := os.Create("wave.png")
	if err != nil {
		return err
	}
	return errors.Join(png.Encode(file, picture), file.Close())
}
