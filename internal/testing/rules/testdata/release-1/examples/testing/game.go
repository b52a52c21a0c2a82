package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

// Speed is in metres a second.
const Speed = 4

// Game is a crate on a floor, which slides right while D is held. It belongs to whoever has its Scene.
type Game struct {
	Scene *scene.Scene
	Crate scene.Object
}

// New builds the scene.
func New() (*Game, error) {
	box, err := scene.NewMesh(scene.Cuboid(mgl32.Vec3{1, 1, 1}))
	if err != nil {
		return nil, err
	}
	paint := func(color uint32) *scene.Material {
		return scene.NewMaterial(scene.Surface{BaseColor: scene.SRGB(color), Roughness: 0.8})
	}
	s := scene.New()
	s.SetCamera(scene.Camera{Eye: mgl32.Vec3{2, 2.5, 4}})
	s.Add(scene.Spec{Mesh: box, Material: paint(0x8899AA), Pose: scene.Pose{Position: mgl32.Vec3{0, -0.6, 0}, Scale: mgl32.Vec3{5, 0.2, 3}}})
	return &Game{s, s.Add(scene.Spec{Mesh: box, Material: paint(0xD08030)})}, nil
}

// Tick is what window.Run takes.
func (g *Game) Tick(t *scene.Tick) error {
	if t.Input.Pressed(scene.KeyEscape) {
		return scene.ErrQuit
	}
	if t.Input.Down('D') {
		t.SetPosition(g.Crate, t.Pose(g.Crate).Position.Add(mgl32.Vec3{Speed * float32(t.Delta), 0, 0}))
	}
	return nil
}
