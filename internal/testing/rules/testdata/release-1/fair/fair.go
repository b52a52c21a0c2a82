// Package fair is a game that was written against the first release, and uses as much of it as is handy.
package fair

import (
	"context"
	"errors"
	"image"
	"image/color"
	"io/fs"
	"math"
	"os"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/gltf"
	"github.com/weft/weft/job"
	"github.com/weft/weft/scene"
)

// Fair belongs to whoever has its Scene.
type Fair struct {
	*scene.Scene
	Ride, Ball, Arm, Sign scene.Object

	cars  []scene.Object
	stall *scene.Mesh
	err   error
}

func (f *Fair) note(err error) { f.err = errors.Join(f.err, err) }

func (f *Fair) mesh(g scene.Geometry) *scene.Mesh {
	mesh, err := scene.NewMesh(g)
	f.note(err)
	return mesh
}

func (f *Fair) checks(one, other color.NRGBA) scene.Map {
	picture := image.NewNRGBA(image.Rect(0, 0, 4, 4))
	for i := range 16 {
		picture.SetNRGBA(i%4, i/4, [...]color.NRGBA{one, other}[(i+i/4)%2])
	}
	texture, err := scene.NewTexture(picture, scene.EncodingSRGB)
	f.note(err)
	return scene.Map{Texture: texture, Sampler: scene.Sampler{Magnify: scene.Nearest}}
}

// New reads ripple.vert.spv and ripple.frag.spv from shaders.
func New(shaders fs.FS) (*Fair, error) {
	f := &Fair{Scene: scene.New()}
	f.SetEnvironment(scene.Environment{
		Sun: scene.Sun{Direction: mgl32.Vec3{-1, 2, 1}, Intensity: 2, ShadowDistance: 25}, Sky: scene.Sky{Light: 0.5},
		Ambient: mgl32.Vec3{0.02, 0.02, 0.03}, Fog: scene.Fog{Start: 9, End: 30},
	})
	f.addStalls()
	f.addLights()
	f.addArm()
	f.addPond(shaders)
	return f, errors.Join(f.err, f.Err())
}

func (f *Fair) addStalls() {
	orange, box := color.NRGBA{R: 240, G: 140, B: 30, A: 255}, f.mesh(scene.Cuboid(mgl32.Vec3{1, 1, 1}))
	f.Add(scene.Spec{Mesh: f.mesh(scene.Plane(30, 30, 1)), Tint: scene.SRGB(0x7a9a60), Pose: scene.At(0, -0.2, 0), Layers: 2})
	f.stall = f.mesh(scene.Cuboid(mgl32.Vec3{1, 1, 1}))
	f.Add(scene.Spec{Mesh: f.stall, Pose: scene.At(-3.5, 0.6, -1), Material: scene.NewMaterial(scene.Surface{
		Roughness: 0.7, BaseColorMap: f.checks(orange, color.NRGBA{B: 120, A: 255}),
	})})
	f.Add(scene.Spec{Mesh: box, Pose: scene.At(-2.8, 0.5, 2), Material: scene.NewMaterial(scene.Surface{
		Alpha: scene.Mask, DoubleSided: true, Roughness: 1, BaseColorMap: f.checks(orange, color.NRGBA{}),
	})})
	f.Add(scene.Spec{Mesh: box, Pose: scene.At(3, 0.5, 2), Material: scene.NewMaterial(scene.Surface{
		Alpha: scene.Blend, Roughness: 0.5, BaseColor: mgl32.Vec4{0.1, 0.3, 1, 0.5},
	})})
	f.Ball = f.Add(scene.Spec{Mesh: f.mesh(scene.Sphere(0.7, 24)), Pose: scene.At(3.2, 0.8, -0.5), Material: scene.NewMaterial(scene.Surface{
		Metallic: 1, Roughness: 0.35, BaseColor: scene.SRGB(0xffcf70),
	})})
	f.Ride = f.Add(scene.Spec{Mesh: f.mesh(scene.Torus(1, 0.15, 24)), Pose: scene.At(0, 1.6, -2.5)})
	for i := range 6 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 3)
		pose := scene.Pose{Position: mgl32.Vec3{float32(cos), float32(sin), 0}, Scale: mgl32.Vec3{0.4, 0.4, 0.4}}
		f.cars = append(f.cars, f.Add(scene.Spec{Mesh: box, Parent: f.Ride, Pose: pose, Tint: mgl32.Vec4{1, float32(i) / 6, 0.1, 1}}))
	}
}

func (f *Fair) addLights() {
	f.SetLight(f.Add(scene.Spec{Pose: scene.At(-1.2, 0.8, 1.5)}), scene.Light{Color: mgl32.Vec3{1, 0.1, 0}, Intensity: 5, Range: 3})
	down := scene.Pose{Position: mgl32.Vec3{2.4, 4, 0}, Rotation: mgl32.QuatRotate(-math.Pi/2, mgl32.Vec3{1, 0, 0})}
	f.SetLight(f.Add(scene.Spec{Pose: down}), scene.Light{
		Kind: scene.SpotLight, Color: mgl32.Vec3{0.2, 0.4, 1}, Intensity: 80, Range: 8, InnerCone: 0.4, OuterCone: 0.6, Shadows: true,
	})
}

// addArm adds a skin that bends, and swells by a morph target.
func (f *Fair) addArm() {
	g := scene.Cylinder(0.2, 0.2, 2, 12)
	g.Targets = make([]scene.MorphTarget, 1)
	for i, p := range g.Positions {
		g.Joints, g.Weights = append(g.Joints, [4]uint16{0, 1}), append(g.Weights, mgl32.Vec4{1 - p.Y(), 1 + p.Y()})
		g.Targets[0].Positions = append(g.Targets[0].Positions, g.Normals[i].Mul(0.2))
	}
	model, err := scene.NewModel(scene.ModelData{
		Nodes: []scene.Node{{Children: []int{1}}, {Name: "hand"}, {Name: "skin", Skin: &scene.Skin{Joints: []int{0, 1}}, Parts: []scene.Part{{Mesh: f.mesh(g)}}}},
		Animations: []scene.Animation{{Name: "reach", Channels: []scene.Channel{
			{Node: 1, Property: scene.NodePosition, Times: []float32{0, 0.5}, Values: []float32{0, 0, 0, -1, 0.5, 0}},
		}}},
	})
	if f.note(err); err != nil {
		return
	}
	f.Arm = f.Spawn(model)
	f.SetPosition(f.Arm, mgl32.Vec3{-1.8, 0.8, -1.5})
	f.SetMorphWeights(f.Arm, "skin", 0.5)
	f.Play(f.Arm, "reach", scene.Playback{Once: true})
}

// addPond also sets the views: the pond's mirror, the main one, and a map in a corner.
func (f *Fair) addPond(shaders fs.FS) {
	vertex, vertexErr := fs.ReadFile(shaders, "ripple.vert.spv")
	fragment, fragmentErr := fs.ReadFile(shaders, "ripple.frag.spv")
	shader, shaderErr := scene.NewShader(vertex, fragment)
	mirror, mirrorErr := scene.NewTarget(scene.TargetSize{Scale: 0.5})
	f.note(errors.Join(vertexErr, fragmentErr, shaderErr, mirrorErr))
	water := scene.Plane(4, 4, 32)
	water.Margin = 0.1
	f.Add(scene.Spec{Mesh: f.mesh(water), Pose: scene.At(0, 0, 1), Material: scene.NewMaterial(scene.Surface{
		Roughness: 0.6, Shader: shader, Parameters: [4]mgl32.Vec4{{0.1}, scene.SRGB(0x1f6fb2), {0.1, 0, 0}, {0.2}},
		ShaderMaps: [3]scene.Map{{Texture: mirror}},
	})})
	camera := scene.Camera{Eye: mgl32.Vec3{0.5, 3.5, 7.5}, Target: mgl32.Vec3{0, 0.5, 0}}
	f.SetViews(
		scene.View{Camera: camera, Target: mirror, Mirror: mgl32.Vec4{0, 1, 0, 0}, Layers: 1, Shading: scene.ShadingBaseColor},
		scene.View{Camera: camera},
		scene.View{
			Camera: scene.Camera{Eye: mgl32.Vec3{0, 9, 0}, Up: mgl32.Vec3{0, 0, -1}, Height: 8}, Viewport: scene.Rect{X: 0.75, Width: 0.25, Height: 0.25},
			Shading: scene.ShadingNormals, NoSky: true, Background: mgl32.Vec4{0, 0, 0, 1}, Layers: 1, ClipPlanes: [4]mgl32.Vec4{{1, 0, 0, 3}},
		},
	)
}

// Tick loads a sign in the background, replaces a mesh, and turns the ride while R is held.
func (f *Fair) Tick(t *scene.Tick) error {
	if t.Number == 1 {
		if err := errors.Join(f.loadSign(t.Jobs), f.stall.Replace(scene.Cylinder(0.8, 0.2, 1.6, 16))); err != nil {
			return err
		}
	}
	if t.Input.Down('R') {
		t.SetRotation(f.Ride, mgl32.QuatRotate(float32(t.Time), mgl32.Vec3{0, 0, 1}))
	}
	t.Update(f.cars, func(b scene.Batch) {
		for i := range b.Scales() {
			b.Scales()[i][1] += 0.03
		}
	})
	t.DrawRect(scene.Rect{X: 2, Y: 2, Width: 40, Height: 16}, mgl32.Vec4{0, 0, 0, 0.6})
	t.DrawText("Fair", 4, 4, 12, mgl32.Vec4{1, 1, 0, 1})
	t.DrawLine(mgl32.Vec3{-4, 2.5, 0}, mgl32.Vec3{-2, 3, 0}, scene.Pen{Color: mgl32.Vec4{1, 0, 0, 1}, XRay: true})
	return nil
}

func (f *Fair) loadSign(pool *job.Pool) error {
	ctx := context.Background()
	model, err := gltf.Loader{}.Start(ctx, pool, os.DirFS("testdata"), "sign.gltf").Wait(ctx)
	if err == nil {
		f.Sign = f.Spawn(model)
	}
	return err
}
