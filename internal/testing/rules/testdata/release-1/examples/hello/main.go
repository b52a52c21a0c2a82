// Hello opens a window on a turning golden ring. Drag to orbit, and press Esc to leave.
package main

import (
	"context"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
	"github.com/weft/weft/window"
)

func main() {
	mesh, err := scene.NewMesh(scene.Torus(1, 0.35, 64))
	if err != nil {
		log.Fatal(err)
	}
	s := scene.New()
	gold := scene.NewMaterial(scene.Surface{BaseColor: scene.SRGB(0xffcf70), Metallic: 1, Roughness: 0.25})
	ring := s.Add(scene.Spec{Mesh: mesh, Material: gold})
	s.SetCamera(scene.Camera{Eye: mgl32.Vec3{2, 1, 4}})

	err = window.Run(context.Background(), window.Config{Title: "Hello"}, s, func(t *scene.Tick) error {
		if t.Input.Pressed(scene.KeyEscape) {
			return scene.ErrQuit
		}
		t.SetRotation(ring, mgl32.QuatRotate(float32(t.Time), mgl32.Vec3{1, 0, 0}))
		t.SetCamera(t.Camera().Orbited(&t.Input))
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
}
