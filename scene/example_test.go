package scene_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

func ExampleScene_Pick() {
	crate, err := scene.NewMesh(scene.Cuboid(mgl32.Vec3{2, 2, 2}))
	if err != nil {
		log.Fatal(err)
	}
	s := scene.New()
	near := s.Add(scene.Spec{Mesh: crate, Pose: scene.At(0, 0, -5)})
	s.Add(scene.Spec{Mesh: crate, Pose: scene.At(0, 0, -9)})

	// In a tick, these are Input.Cursor and Input.Size.
	cursor, size := mgl32.Vec2{410, 300}, mgl32.Vec2{800, 600}
	if hit, ok := s.Pick(s.Camera().Ray(cursor, size), scene.AllLayers); ok {
		fmt.Printf("the near crate: %t, at %.1f m\n", hit.Object == near, hit.Distance)
	}
	// Output: the near crate: true, at 4.0 m
}

func ExampleScene_Update() {
	s := scene.New()
	drops := []scene.Object{s.Add(scene.Spec{Pose: scene.At(0, 10, 0)}), s.Add(scene.Spec{Pose: scene.At(1, 10, 0)})}
	steps := []mgl32.Vec3{{0, -1, 0}, {0, -2, 0}}

	fall := func(b scene.Batch) {
		positions := b.Positions()
		for i, step := range steps[b.Begin:b.End] {
			positions[i] = positions[i].Add(step)
		}
	}
	s.Update(drops, fall)
	fmt.Println(s.Pose(drops[0]).Position, s.Pose(drops[1]).Position)
	// Output: [0 9 0] [1 8 0]
}

func ExampleScene_Err() {
	s := scene.New()
	ship := s.Add(scene.Spec{})
	flag := s.Add(scene.Spec{Parent: ship})
	s.Despawn(ship)
	fmt.Println(s.Alive(flag), s.Err())

	s.SetVisible(flag, false) // In a tick, this would end the loop.
	fmt.Println(errors.Is(s.Err(), scene.ErrStale))
	// Output:
	// false <nil>
	// true
}

// A tick function can be tested with no renderer.
func ExampleInput_Advance() {
	t := &scene.Tick{Scene: scene.New(), Delta: 0.25}
	player := t.Add(scene.Spec{})
	walk := func(t *scene.Tick) {
		if t.Input.Down('D') {
			t.SetPosition(player, t.Pose(player).Position.Add(mgl32.Vec3{4 * float32(t.Delta), 0, 0}))
		}
	}

	t.Input.Advance(scene.Event{Kind: scene.KeyPressed, Key: 'D'})
	walk(t)
	t.Input.Advance() // The key is still held.
	walk(t)
	fmt.Println(t.Pose(player).Position)
	// Output: [2 0 0]
}
