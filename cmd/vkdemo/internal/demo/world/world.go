// Package world is an endless voxel landscape that streams, with physics, a crowd and reflecting water.
//
//	game goroutine   pilot, edits, walkers, flashes     this package
//	background jobs  generating and meshing, A*         stream, terrain, walkers
//	its own clock    2,000 bodies at 120 Hz             physics
//
// They share the terrain as immutable copies, and nothing else but a swapper and a ring.
package world

import (
	"context"
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/cmd/vkdemo/internal/demo"
	"github.com/weft/weft/cmd/vkdemo/internal/demo/figure"
	"github.com/weft/weft/cmd/vkdemo/internal/demo/world/physics"
	"github.com/weft/weft/cmd/vkdemo/internal/demo/world/stream"
	"github.com/weft/weft/cmd/vkdemo/internal/demo/world/terrain"
	"github.com/weft/weft/cmd/vkdemo/internal/demo/world/walkers"
	"github.com/weft/weft/job"
	"github.com/weft/weft/scene"
)

const (
	seed terrain.Seed = 1

	// The bodies and the walkers gather round a point this many metres ahead of the camera.
	focusAhead = 40
	// The first tick waits for this much terrain, for them to stand on. The clock starts after it.
	firstReach = focusAhead + 90
)

// quality is how much of the world there is.
type quality struct {
	radius, shadows float32 // Metres.
	reflection      float32 // Its size, as a share of the screen's.
	bodies, walkers int
}

var (
	onGPU = quality{radius: 320, shadows: 220, reflection: 0.5, bodies: 2000, walkers: 200}
	onCPU = quality{radius: 176, shadows: 70, reflection: 0.35, bodies: 2000, walkers: 200}
)

var keys = []demo.Key{
	{Name: "W A S D, Q E", Does: "fly; faster with Shift"},
	{Name: "drag, arrows", Does: "look round"},
	{Name: "left click", Does: "dig"},
	{Name: "right click", Does: "build"},
	{Name: "1 2 3 4", Does: "brick, wood, blossom, lantern"},
	{Name: "T", Does: "tour, as when left alone"},
}

type world struct {
	ctx  context.Context //nolint:containedctx // It ends the demo's jobs, which outlast any one tick.
	stop context.CancelFunc

	quality quality
	scene   *scene.Scene
	pilot   *pilot
	tools   tools
	scenery *scenery
	chunks  *stream.Streamer
	crowd   *walkers.Crowd
	glows   *glows

	physics  *physics.Simulation // Nil until the first tick.
	spawning *job.Future[int]
}

// New returns the demo, scaled down if the device is a CPU.
func New(ctx context.Context, host *demo.Host) (*demo.Demo, error) {
	quality := onGPU
	if host.Renderer.Device().Software {
		quality = onCPU
	}
	w, err := newWorld(ctx, quality, host.Overrides)
	if err != nil {
		return nil, err
	}
	return &demo.Demo{Scene: w.scene, Tick: w.tick, Keys: keys, Close: w.close}, nil
}

func newWorld(ctx context.Context, quality quality, overrides demo.Overrides) (*world, error) {
	s := scene.New()
	scenery, sceneryErr := newScenery(s, quality, overrides)
	glows, glowsErr := newGlows(s, quality.bodies)
	model, modelErr := figure.New()
	shirts, shaderErr := loadShader("walker.vert", "")
	if err := errors.Join(sceneryErr, glowsErr, modelErr, shaderErr); err != nil {
		return nil, err
	}
	w := &world{
		quality: quality, scene: s, pilot: newPilot(seed, overrides), scenery: scenery, glows: glows,
		crowd:  walkers.New(model, scene.NewMaterial(scene.Surface{Roughness: 0.8, Shader: shirts})),
		chunks: stream.New(stream.Config{Seed: seed, Radius: quality.radius, Material: scenery.ground}),
	}
	w.ctx, w.stop = context.WithCancel(ctx)
	return w, nil
}

func (w *world) close() {
	w.stop()
	w.physics.Wait()
}

func (w *world) tick(t *scene.Tick) error {
	w.pilot.update(&t.Input, float32(t.Delta), w.chunks.Land())
	camera := w.pilot.camera()
	focus := camera.Eye.Add(w.pilot.ahead().Mul(focusAhead))
	t.SetCamera(camera)

	edit, clicked := w.tools.update(t, camera, w.chunks.Land(), w.pilot.idle < tourAfter)
	if clicked && w.chunks.Set(edit.Cell, edit.Block) {
		w.crowd.Changed(edit.Cell)
	}
	var due float32
	if t.Number == 0 {
		due = firstReach
	}
	if err := w.chunks.Update(w.ctx, t, camera.Eye, due); err != nil {
		return err
	}
	w.scenery.update(t, camera, w.pilot.ahead(), w.chunks.Reach())

	if err := w.updatePhysics(t, focus); err != nil {
		return err
	}
	return w.updateCrowd(t, focus)
}

func (w *world) updatePhysics(t *scene.Tick, focus mgl32.Vec3) error {
	around := physics.Surroundings{Land: w.chunks.Land(), Fountains: seed.Fountains(focus)}
	if t.Number == 0 {
		w.physics = physics.New(t.Jobs, w.quality.bodies, around)
	}
	w.physics.SetSurroundings(around)
	// Game time stands still during the first frame, so the simulation's own clock starts with the second tick.
	if !t.Realtime || t.Number <= 1 {
		w.physics.StepTo(t.Time)
	}
	if t.Realtime && t.Number == 1 {
		w.physics.Start(w.ctx)
	}
	w.glows.showBodies(t, w.physics)
	w.glows.showHits(t, w.physics, w.pilot.eye)
	return w.physics.Err()
}

func (w *world) updateCrowd(t *scene.Tick, focus mgl32.Vec3) error {
	if t.Number == 0 {
		w.spawning = w.crowd.Spawn(w.ctx, t, w.quality.walkers)
		if !t.Realtime {
			t.Game.Run(0) // They are due in the first picture.
		}
	}
	if _, _, err := w.spawning.Poll(); err != nil {
		return err
	}
	return w.crowd.Update(w.ctx, t, w.chunks.Land(), focus)
}
