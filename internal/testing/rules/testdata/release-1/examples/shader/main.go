// Shader shows a flag that waves in its own vertex shader, and is striped by its own fragment shader.
// docs/shaders.md describes what they may use.
package main

import (
	"context"
	_ "embed"
	"errors"
	"log"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
	"github.com/weft/weft/window"
)

//go:generate glslc -O --target-env=vulkan1.1 -I ../../shaders flag.vert -o flag.vert.spv
//go:generate glslc -O --target-env=vulkan1.1 -I ../../shaders flag.frag -o flag.frag.spv
var (
	//go:embed flag.vert.spv
	vertex []byte
	//go:embed flag.frag.spv
	fragment []byte
)

func main() {
	const height, waves, speed = 0.25, 1.5, 5

	cloth := scene.Plane(3, 2, 128)
	cloth.Margin = height // Culling must allow for what the shader does to the vertices.
	flag, flagErr := scene.NewMesh(cloth)
	pole, poleErr := scene.NewMesh(scene.Cylinder(0.04, 0.04, 3.6, 16))
	ground, groundErr := scene.NewMesh(scene.Cylinder(5, 5, 0.1, 64))
	shader, shaderErr := scene.NewShader(vertex, fragment)
	if err := errors.Join(flagErr, poleErr, groundErr, shaderErr); err != nil {
		log.Fatal(err)
	}
	material := scene.NewMaterial(scene.Surface{
		Roughness: 0.8, DoubleSided: true,
		Shader: shader, Parameters: [4]mgl32.Vec4{{height, waves, speed}, scene.SRGB(0x1f6fb2)},
	})

	s := scene.New()
	upright := mgl32.QuatRotate(math.Pi/2, mgl32.Vec3{1, 0, 0})
	s.Add(scene.Spec{Mesh: flag, Material: material, Pose: scene.Pose{Position: mgl32.Vec3{0, 2.5, 0}, Rotation: upright}})
	s.Add(scene.Spec{Mesh: pole, Pose: scene.At(-1.5, 1.8, 0)})
	s.Add(scene.Spec{Mesh: ground, Tint: scene.SRGB(0x6a8f4e)})
	s.SetCamera(scene.Camera{Eye: mgl32.Vec3{2, 3, 7}, Target: mgl32.Vec3{0, 1.7, 0}})

	err := window.Run(context.Background(), window.Config{Title: "Shader"}, s, func(t *scene.Tick) error {
		if t.Input.Pressed(scene.KeyEscape) {
			return scene.ErrQuit
		}
		t.SetCamera(t.Camera().Orbited(&t.Input))
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
}
