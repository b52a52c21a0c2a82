package scenes

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

// A load changes one thing in the field, so its frame time over load-plain's is the cost of that thing.
type load func(*field) error

func loadPlain(*field) error { return nil }

// loadAtlas has many materials that share one texture, and differ only in colour.
func loadAtlas(f *field) error {
	atlas := f.newTexture()
	f.materials = repeat(f.oneIn(100), func() *scene.Material { return f.newMaterial(atlas) })
	return nil
}

func loadTextures(f *field) error {
	materials := f.oneIn(100)
	if err := checkTextures(materials); err != nil {
		return err
	}
	f.materials = repeat(materials, func() *scene.Material { return f.newMaterial(f.newTexture()) })
	return nil
}

func loadMeshes(f *field) error {
	f.meshes = repeat(f.oneIn(10), f.newMesh)
	return nil
}

// loadLights adds point lights that stand still.
func loadLights(f *field) error {
	lamps := f.oneIn(10)
	if err := checkLights(lamps); err != nil {
		return err
	}
	side := float32(f.side)
	for range lamps {
		lamp := f.Add(scene.Spec{Pose: scene.At(f.random.Float32()*side, 1, f.random.Float32()*side)})
		f.SetLight(lamp, scene.Light{Intensity: 20, Range: 4})
	}
	return nil
}

// loadUnseen adds animated characters, half of them hidden and half behind the camera.
func loadUnseen(f *field) error {
	characters := f.oneIn(50)
	if characters > largestCrowd {
		return fmt.Errorf("more than %d characters is an %w", largestCrowd, errors.ErrUnsupported)
	}
	model, err := newCharacter()
	if err != nil {
		return err
	}
	for i := range characters {
		character := f.Spawn(model)
		f.Play(character, swayClip, scene.Playback{Time: f.random.Float64()})
		if i%2 == 0 {
			f.SetVisible(character, false)
		} else {
			f.SetPose(character, f.behind())
		}
	}
	return nil
}

// loadStream keeps textured props behind the camera, and swaps one with its assets in each tick.
func loadStream(f *field) error {
	type prop struct {
		object   scene.Object
		mesh     *scene.Mesh
		texture  *scene.Texture
		material *scene.Material
	}
	newProp := func() prop {
		p := prop{mesh: f.newMesh(), texture: f.newTexture()}
		p.material = f.newMaterial(p.texture)
		p.object = f.Add(scene.Spec{Mesh: p.mesh, Material: p.material, Pose: f.behind()})
		return p
	}
	if err := checkTextures(f.oneIn(10)); err != nil {
		return err
	}
	props := repeat(f.oneIn(10), newProp)
	f.tick = func(t *scene.Tick) {
		p := &props[int(t.Number)%len(props)]
		t.Despawn(p.object)
		p.mesh.Release()
		p.texture.Release()
		p.material.Release()
		*p = newProp()
	}
	return nil
}

// loadMoving turns every box. The two loads after it are this one with one thing changed.
func loadMoving(f *field) error {
	f.turnEvery = 1
	return nil
}

func loadHierarchy(f *field) error {
	f.chain = 8
	return loadMoving(f)
}

func loadBlended(f *field) error {
	f.materials = repeat(len(f.materials), func() *scene.Material {
		return scene.NewMaterial(scene.Surface{BaseColor: mgl32.Vec4{f.random.Float32(), 0.5, 0.5, 0.5}, Alpha: scene.Blend})
	})
	return loadMoving(f)
}

const swayClip = "sway"

// newCharacter returns a skinned box on a chain of 24 joints, which swayClip all turns.
func newCharacter() (*scene.Model, error) {
	const joints = 24
	shape := scene.Cuboid(mgl32.Vec3{1, 1, 1})
	for i := range shape.Positions {
		shape.Joints = append(shape.Joints, [4]uint16{uint16(i % joints)})
		shape.Weights = append(shape.Weights, mgl32.Vec4{1})
	}
	mesh, err := scene.NewMesh(shape)
	if err != nil {
		return nil, err
	}
	skin, clip := &scene.Skin{}, scene.Animation{Name: swayClip}
	nodes := make([]scene.Node, joints+1)
	nodes[joints] = scene.Node{Parts: []scene.Part{{Mesh: mesh}}, Skin: skin}
	for i := range joints {
		if i > 0 {
			nodes[i-1].Children = []int{i}
		}
		skin.Joints = append(skin.Joints, i)
		clip.Channels = append(clip.Channels, scene.Channel{
			Node: i, Property: scene.NodeRotation,
			Times: []float32{0, 1}, Values: []float32{0, 0, 0, 1, 0, 0, 0.28, 0.96},
		})
	}
	return scene.NewModel(scene.ModelData{Nodes: nodes, Animations: []scene.Animation{clip}})
}
