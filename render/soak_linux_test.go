package render_test

import (
	"errors"
	"image"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/gltf"
	"github.com/weft/weft/internal/testing/gltftest"
	"github.com/weft/weft/internal/testing/testscene"
	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/render"
	"github.com/weft/weft/scene"
)

// BenchmarkSoak is what make soak runs. It goes without validation, whose own records grow.
func BenchmarkSoak(b *testing.B) {
	open := func(b *testing.B) *render.Renderer {
		r, err := render.New(tiny(render.Config{}))
		vktest.Check(b, err)
		return r
	}
	draw := func(b *testing.B, r *render.Renderer, s *scene.Scene, tick func(*scene.Tick) error, frames int) {
		_, err := r.Render(b.Context(), s, tick, frames)
		vktest.Check(b, err)
	}
	files := fstest.MapFS{"model.glb": {Data: gltftest.Everything().GLB()}}
	b.Run("load and unload", func(b *testing.B) {
		r, cycles := open(b), 0
		s, tick := testscene.Busy(b)
		vktest.Soak(b, func() {
			model, errModel := gltf.Load(files, "model.glb")
			target, errTarget := scene.NewTarget(scene.TargetSize{Width: 256, Height: 256})
			vktest.Check(b, errors.Join(errModel, errTarget))
			mesh, texture := testscene.Mesh(b, testscene.Square(1, testscene.White, 30_000)), testscene.Texture(b, 512, testscene.Red)
			material := scene.NewMaterial(scene.Surface{
				Unlit: true, Shader: standardShader(b), BaseColorMap: scene.Map{Texture: texture}, EmissiveMap: scene.Map{Texture: target}, Emissive: mgl32.Vec3{1},
			})
			root := s.Spawn(model)
			s.Add(scene.Spec{Mesh: mesh, Material: material, Parent: root})
			cycles++
			r.Resize(image.Pt(16+cycles%2*16, 16))
			draw(b, r, s, tick, 2)
			s.Despawn(root)
			for _, asset := range []interface{ Release() }{model, target, mesh, texture, material} {
				asset.Release()
			}
			draw(b, r, s, tick, 2)
		})
		vktest.Check(b, r.Close())
	})
	b.Run("25 frames", func(b *testing.B) {
		r := open(b)
		s, tick := testscene.Busy(b)
		model, err := gltf.Load(files, "model.glb")
		vktest.Check(b, err)
		s.Spawn(model)
		solidGlass := scene.NewMaterial(scene.Surface{Transmission: scene.Transmission{Strength: 1, Thickness: 1}})
		s.Add(scene.Spec{Mesh: testscene.Mesh(b, scene.Cuboid(mgl32.Vec3{1, 1, 1})), Material: solidGlass})
		vktest.Soak(b, func() { draw(b, r, s, tick, 25) })
		vktest.Check(b, r.Close())
	})
	b.Run("open and close", func(b *testing.B) {
		s, _ := testscene.Filled(b, testscene.Red)
		vktest.Soak(b, func() {
			r := open(b)
			draw(b, r, s, nil, 2)
			vktest.Check(b, r.Close())
		})
	})
}
