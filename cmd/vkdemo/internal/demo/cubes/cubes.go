// Package cubes is the benchmark scene: a cube-shaped grid of turning boxes, all in view of an orbiting camera.
package cubes

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/cmd/vkdemo/internal/demo"
	"github.com/weft/weft/scene"
)

// Neighbours in the grid differ in mesh, and every eighth in material, as in the C baseline.
const (
	Meshes    = 8
	Materials = 16
)

// The camera turns this fast, in radians a second.
const orbitSpeed = 0.1

// Config describes the grid.
type Config struct {
	Objects int
	Moving  float64 // The share of them that turn.
}

// Check reports a setting that is out of range.
func (c Config) Check() error {
	if c.Objects < 0 || c.Objects > scene.MaxObjects {
		return fmt.Errorf("the number of objects must be from 0 to %d, not %d", scene.MaxObjects, c.Objects)
	}
	if !(c.Moving >= 0 && c.Moving <= 1) {
		return fmt.Errorf("the moving fraction must be from 0 to 1, not %g", c.Moving)
	}
	return nil
}

// Grid is the scene's parts, for benchmarks that vary it.
type Grid struct {
	Config
	Scene     *scene.Scene
	Meshes    [Meshes]*scene.Mesh
	Materials [Materials]*scene.Material

	overrides demo.Overrides
	side      int
	framed    bool
	moving    []scene.Object
	steps     []mgl32.Quat
	turn      func(scene.Batch)
}

// New returns the scene.
func New(config Config, overrides demo.Overrides) (*demo.Demo, error) {
	g, err := NewGrid(config, overrides)
	if err != nil {
		return nil, err
	}
	for i := range config.Objects {
		g.Add(i, g.Spec(i))
	}
	return &demo.Demo{Scene: g.Scene, Tick: g.Tick, Keys: []demo.Key{{Name: "drag, wheel", Does: "orbit, slide and zoom"}}}, nil
}

// NewGrid returns the scene without its objects.
func NewGrid(config Config, overrides demo.Overrides) (*Grid, error) {
	if err := config.Check(); err != nil {
		return nil, err
	}
	moving := int(math.Ceil(float64(config.Objects) * config.Moving))
	g := &Grid{
		Config: config, Scene: scene.New(), overrides: overrides, side: max(int(math.Ceil(math.Cbrt(float64(config.Objects)))), 1),
		moving: make([]scene.Object, 0, moving), steps: make([]mgl32.Quat, 0, moving),
	}
	g.turn = func(b scene.Batch) { b.Turn(g.steps[b.Begin:b.End]) }
	var failures [Meshes]error
	for i := range g.Meshes {
		side := func(bit int) float32 { return 0.7 + 0.4*float32(i>>bit&1) }
		g.Meshes[i], failures[i] = scene.NewMesh(scene.Cuboid(mgl32.Vec3{side(0), side(1), side(2)}))
	}
	for i := range g.Materials {
		g.Materials[i] = scene.NewMaterial(Surface(i))
	}
	g.Scene.SetEnvironment(overrides.Environment(scene.Environment{Sun: scene.Sun{NoShadows: true}}))
	g.Scene.SetViews(overrides.View(scene.View{}))
	return g, errors.Join(failures[:]...)
}

// Surface describes one of the materials. They go once round the hues.
func Surface(i int) scene.Surface {
	channel := func(phase float64) float32 {
		wave := 0.55 + 0.4*math.Cos(2*math.Pi*(float64(i)/Materials+phase))
		return float32(wave * wave)
	}
	return scene.Surface{BaseColor: mgl32.Vec4{channel(0), channel(1.0 / 3), channel(2.0 / 3), 1}, Roughness: 0.3 + 0.15*float32(i%4)}
}

// Spec describes the object at a place in the grid.
func (g *Grid) Spec(i int) scene.Spec {
	at := func(step int) float32 { return float32(i/step%g.side) - float32(g.side-1)/2 }
	return scene.Spec{
		Mesh: g.Meshes[i%Meshes], Material: g.Materials[i/Meshes%Materials],
		Pose: scene.Pose{Position: mgl32.Vec3{at(1), at(g.side), at(g.side * g.side)}, Scale: mgl32.Vec3{0.5, 0.5, 0.5}},
	}
}

// Add makes the object for a place. The moving ones are scattered evenly among the rest.
func (g *Grid) Add(i int, spec scene.Spec) scene.Object {
	o := g.Scene.Add(spec)
	if int(float64(i+1)*g.Moving) > int(float64(i)*g.Moving) {
		axis := mgl32.Vec3{float32(i%5) - 2, float32(i%3) + 1, float32(i%11)/5 - 1}.Normalize()
		g.moving, g.steps = append(g.moving, o), append(g.steps, mgl32.QuatRotate(0.01*float32(1+i%7), axis))
	}
	return o
}

// Tick turns each moving object by its own step, and the camera.
func (g *Grid) Tick(t *scene.Tick) error {
	t.Update(g.moving, g.turn)
	camera := t.Camera()
	if !g.framed {
		// A tenth to spare keeps even the corners' bounds inside the view.
		half := 1.1 * (float32(g.side)/2 + 0.5)
		camera, g.framed = g.overrides.Camera(scene.Camera{FOV: g.overrides.FOV}.Framing(scene.Box{Min: mgl32.Vec3{-half, -half, -half}, Max: mgl32.Vec3{half, half, half}}, t.Input.Size)), true
	} else if !g.overrides.Aimed() {
		camera.Eye = camera.Target.Add(mgl32.Rotate3DY(orbitSpeed * float32(t.Delta)).Mul3x1(camera.Eye.Sub(camera.Target)))
	}
	t.SetCamera(camera.Orbited(&t.Input))
	return nil
}
