// Package gallery is a courtyard at dusk that shows each feature of weft's shading. Everything in it is made by code.
package gallery

import (
	"errors"
	"image"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/cmd/vkdemo/internal/demo"
	"github.com/weft/weft/scene"
)

type vec3 = mgl32.Vec3

// The water shows the main camera's reflection, which would be wrong from any other.
const (
	solidLayer scene.Layers = 1 << iota
	waterLayer
)

var (
	up   = vec3{0, 1, 0}
	home = scene.Camera{Eye: vec3{0, 2.2, 15.5}, Target: vec3{0, 1.05, 0}, FOV: mgl32.DegToRad(40)}
	dusk = scene.Environment{
		Sun: scene.Sun{Direction: vec3{-0.85, 0.42, 0.33}, Color: vec3{1, 0.58, 0.3}, Intensity: 3.2, ShadowDistance: 45},
		Sky: scene.Sky{
			Zenith: vec3{0.01, 0.07, 0.22}, Horizon: vec3{0.36, 0.33, 0.42}, Ground: vec3{0.2, 0.15, 0.13}, Cloud: vec3{1.1, 0.5, 0.3},
			Light: 1.1,
		},
		Fog:      scene.Fog{Start: 20, End: 300},
		Exposure: 1.15,
	}
)

type gallery struct {
	*scene.Scene
	random   *rand.Rand
	failures []error

	moves   []func(seconds float64) // Each poses something for a time.
	steered bool                    // The user has the camera.
}

// New builds the scene.
func New(host *demo.Host) (*demo.Demo, error) {
	g := &gallery{Scene: scene.New(), random: rand.New(rand.NewPCG(1, 2)), steered: host.Overrides.Aimed()}
	reflection, broadcast := g.target(scene.TargetSize{}), g.target(scene.TargetSize{Width: 512, Height: 320})
	g.addCourt(reflection)
	g.addLandscape()
	g.addExhibits()
	g.addScreen(broadcast)
	g.addLights()
	g.addCrowd()

	main := host.Overrides.View(scene.View{Camera: home})
	mirror, closeUp := main, main
	mirror.Target, mirror.Layers, mirror.Mirror = reflection, solidLayer, mgl32.Vec4{0, 1, 0, -waterLevel}
	closeUp.Target, closeUp.Layers, closeUp.NoShadows = broadcast, solidLayer, true
	closeUp.Camera = scene.Camera{Eye: hostPlace.Add(vec3{0.5, 1.5, 2}), Target: hostPlace.Add(vec3{-0.1, 1.5, 0}), FOV: 0.55}
	g.SetViews(closeUp, mirror, main)
	g.SetEnvironment(host.Overrides.Environment(dusk))

	keys := []demo.Key{{Name: "drag, wheel", Does: "orbit and zoom"}, {Name: "right drag", Does: "slide"}}
	return &demo.Demo{Scene: g.Scene, Tick: g.tick, Keys: keys}, errors.Join(errors.Join(g.failures...), g.Err())
}

func (g *gallery) tick(t *scene.Tick) error {
	for _, move := range g.moves {
		move(t.Time)
	}
	camera := t.Camera()
	if moved := camera.Orbited(&t.Input); moved != camera {
		camera, g.steered = moved, true
		camera.Eye[1] = max(camera.Eye[1], 0.2) // A mirror has nothing to show from below.
	} else if !g.steered {
		const sway, period = 0.2, 50 // Radians and seconds.
		angle := sway * sin(2*math.Pi*looped(t.Time, period)/period)
		camera.Eye = home.Target.Add(turn(angle).Rotate(home.Eye.Sub(home.Target)))
	}
	t.SetCamera(camera)
	return nil
}

// looped returns the time for a motion that repeats. It starts again after a whole number of periods, while a float32
// still tells tenths of a millisecond apart.
func looped(seconds, period float64) float32 {
	const atLeast = 600 // Seconds.
	return float32(math.Mod(seconds, period*math.Ceil(atLeast/period)))
}

func (g *gallery) mesh(geometry scene.Geometry) *scene.Mesh {
	mesh, err := scene.NewMesh(geometry)
	g.failures = append(g.failures, err)
	return mesh
}

func (g *gallery) texture(picture image.Image, encoding scene.Encoding) scene.Map {
	texture, err := scene.NewTexture(picture, encoding)
	g.failures = append(g.failures, err)
	return scene.Map{Texture: texture}
}

func (g *gallery) target(size scene.TargetSize) *scene.Texture {
	texture, err := scene.NewTarget(size)
	g.failures = append(g.failures, err)
	return texture
}

func (g *gallery) put(mesh *scene.Mesh, material *scene.Material, at vec3) scene.Object {
	return g.Add(scene.Spec{Mesh: mesh, Material: material, Pose: scene.Pose{Position: at}})
}

func (g *gallery) between(low, high float32) float32 { return low + (high-low)*g.random.Float32() }

func paint(color uint32, roughness float32) *scene.Material {
	return scene.NewMaterial(scene.Surface{BaseColor: scene.SRGB(color), Roughness: roughness})
}

func metal(color uint32, roughness float32) *scene.Material {
	return scene.NewMaterial(scene.Surface{BaseColor: scene.SRGB(color), Metallic: 1, Roughness: roughness})
}

func glow(light vec3) *scene.Material {
	return scene.NewMaterial(scene.Surface{BaseColor: scene.SRGB(0x202020), Roughness: 1, Emissive: light})
}

func turn(radians float32) mgl32.Quat { return mgl32.QuatRotate(radians, up) }
func sin(x float32) float32           { return float32(math.Sin(float64(x))) }
func cos(x float32) float32           { return float32(math.Cos(float64(x))) }
func abs(x float32) float32           { return max(x, -x) }
