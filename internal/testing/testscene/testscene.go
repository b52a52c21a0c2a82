// Package testscene builds the scenes that the tests of render and window share.
package testscene

import (
	"image"
	"image/color"
	"image/draw"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

// Colours that an unlit material shows exactly, on a Flat scene.
var (
	Black = color.RGBA{0, 0, 0, 255}
	White = color.RGBA{255, 255, 255, 255}
	Red   = color.RGBA{255, 0, 0, 255}
	Green = color.RGBA{0, 255, 0, 255}
	Blue  = color.RGBA{0, 0, 255, 255}
)

// Flat returns an empty, black scene whose camera sees y from -1 to 1, without perspective or tone mapping.
func Flat() *scene.Scene {
	s := scene.New()
	s.SetEnvironment(scene.Environment{ToneMap: scene.ToneMapNone, Sun: scene.Sun{NoShadows: true}})
	s.SetViews(scene.View{Camera: scene.Camera{Eye: mgl32.Vec3{0, 0, 5}, Height: 2}, NoSky: true, Background: mgl32.Vec4{3: 1}})
	return s
}

// Filled returns a Flat scene that one object fills with a colour.
func Filled(t testing.TB, c color.RGBA) (*scene.Scene, scene.Object) {
	t.Helper()
	s := Flat()
	return s, s.Add(scene.Spec{Mesh: Mesh(t, Square(100, c, 0)), Material: Unlit(nil)})
}

// Square faces a Flat scene's camera. Unused vertices, of 32 bytes each, make it slower to upload.
func Square(side float32, c color.RGBA, unused int) scene.Geometry {
	h := side / 2
	g := scene.Geometry{
		Positions: append(make([]mgl32.Vec3, unused), mgl32.Vec3{-h, -h}, mgl32.Vec3{h, -h}, mgl32.Vec3{h, h}, mgl32.Vec3{-h, h}),
	}
	for _, corner := range [...]int{0, 1, 2, 0, 2, 3} {
		g.Indices = append(g.Indices, uint32(unused+corner))
	}
	linear := scene.SRGB(uint32(c.R)<<16 | uint32(c.G)<<8 | uint32(c.B))
	for range g.Positions {
		g.Colors, g.UV = append(g.Colors, linear), append(g.UV, mgl32.Vec2{0.5, 0.5})
	}
	return g
}

// Mesh is scene.NewMesh for geometry that is known to be good. Any goroutine may call it.
func Mesh(t testing.TB, g scene.Geometry) *scene.Mesh {
	t.Helper()
	mesh, err := scene.NewMesh(g)
	if err != nil {
		t.Error(err)
	}
	return mesh
}

// Picture is a square of one colour.
func Picture(side int, c color.RGBA) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, side, side))
	draw.Draw(picture, picture.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	return picture
}

// Texture is a Picture. Any goroutine may call it.
func Texture(t testing.TB, side int, c color.RGBA) *scene.Texture {
	t.Helper()
	texture, err := scene.NewTexture(Picture(side, c), scene.EncodingSRGB)
	if err != nil {
		t.Error(err)
	}
	return texture
}

// Unlit shows a mesh's own colours, times a texture if there is one.
func Unlit(texture *scene.Texture) *scene.Material {
	return scene.NewMaterial(scene.Surface{Unlit: true, BaseColorMap: scene.Map{Texture: texture}})
}

// Middle returns the pixel at the centre.
func Middle(picture *image.RGBA) color.RGBA {
	return picture.RGBAAt(picture.Rect.Dx()/2, picture.Rect.Dy()/2)
}

// Busy returns a game that uses every kind of GPU resource: meshes, a texture, a view's target, the sky, shadows,
// a light, lines and text. Its tick moves things, and allocates nothing.
func Busy(t testing.TB) (*scene.Scene, func(*scene.Tick) error) {
	t.Helper()
	target, err := scene.NewTarget(scene.TargetSize{Scale: 0.5})
	if err != nil {
		t.Fatal(err)
	}
	s, camera := scene.New(), scene.Camera{Eye: mgl32.Vec3{0, 3, 6}}
	s.SetEnvironment(scene.Environment{Sun: scene.Sun{ShadowDistance: 15}})
	s.SetViews(scene.View{Camera: scene.Camera{Eye: mgl32.Vec3{4, 4, 4}}, Target: target}, scene.View{Camera: camera})
	mapped := func(texture *scene.Texture) *scene.Material {
		return scene.NewMaterial(scene.Surface{Roughness: 0.7, BaseColorMap: scene.Map{Texture: texture}})
	}
	box, paint := Mesh(t, scene.Cuboid(mgl32.Vec3{1, 1, 1})), mapped(Texture(t, 8, color.RGBA{230, 120, 40, 255}))
	s.Add(scene.Spec{Mesh: Mesh(t, scene.Plane(10, 10, 1)), Material: paint, Pose: scene.At(0, -1, 0)})
	s.Add(scene.Spec{Mesh: box, Material: mapped(target), Pose: scene.At(0, 1.5, 0)})
	s.SetLight(s.Add(scene.Spec{Pose: scene.At(0, 0, 2)}), scene.Light{Intensity: 3})
	var boxes []scene.Object
	for i := range 3 {
		boxes = append(boxes, s.Add(scene.Spec{Mesh: box, Material: paint, Pose: scene.At(float32(2*i-2), 0, 0)}))
	}
	step := mgl32.QuatRotate(0.1, mgl32.Vec3{0, 1, 0})
	steps := []mgl32.Quat{step, step, step}
	turn := func(b scene.Batch) { b.Turn(steps[b.Begin:b.End]) }
	return s, func(t *scene.Tick) error {
		t.Update(boxes, turn)
		t.DrawText("weft", 1, 1, 12, mgl32.Vec4{})
		t.DrawLine(mgl32.Vec3{-2, 1, 1}, mgl32.Vec3{2, 1, 1}, scene.Pen{})
		return nil
	}
}
