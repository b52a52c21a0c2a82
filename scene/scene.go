// Package scene is what a game describes: objects, assets, lights, views, animation and input.
// It links no graphics library. Packages render and window draw a Scene.
//
// Conventions are glTF's: right-handed, +Y up, metres, linear colour, lux and candela.
// A zero field means a sensible default; where that is not zero itself, [Off] stands for zero, and
// [Exactly] lets a fade pass through it.
//
// # Goroutines
//
// A Scene belongs to the goroutine that made it until a loop runs it, and then to the tick function until the loop
// returns. Any goroutine may create, replace and release a Mesh, Texture or Material, and build a Model.
// The types that only describe something, such as Spec, Pose, Camera and Surface, are plain values, and so is Object:
// copy them between goroutines freely.
//
// # Mistakes
//
// Methods that change a Scene return no error, so that a tick reads straight through. A mistake, such as a stale
// Object, changes nothing and is recorded. The first one ends the loop as its error, and [Scene.Err] shows it sooner.
package scene

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/limits"
	"github.com/weft/weft/internal/state"
)

// MaxObjects limits the objects in one scene. A device may have a lower limit, but none is under two million.
const MaxObjects = state.MaxObjects

// The assets that one scene can have shown and not released. To show one more is a mistake.
const (
	MaxMeshes    = limits.Meshes
	MaxMaterials = limits.Materials
	MaxTextures  = limits.Textures // A picture counts once for opaque materials, and once more for each cutoff and for blending.
	MaxTargets   = limits.Targets
)

// Off stands for zero in a field in which zero means a default, as in Sun{Intensity: Off}. It is not zero, but too small
// to see: what reads such a field back gets Off.
const Off = 1e-12

// Exactly returns a value as it is, unless that is zero: then it returns one made of Off. Pass through it whatever
// is worked out and may reach zero, such as a fade, on its way to a field in which zero means a default.
//
//	Environment{Exposure: Exactly(1 - fade)}
func Exactly[T float32 | float64 | mgl32.Vec2 | mgl32.Vec3 | mgl32.Vec4](value T) T {
	var zero T
	if value != zero {
		return value
	}
	switch first := any(&zero).(type) {
	case *float32:
		*first = Off
	case *float64:
		*first = Off
	case *mgl32.Vec2:
		*first = mgl32.Vec2{Off, Off}
	case *mgl32.Vec3:
		*first = mgl32.Vec3{Off, Off, Off}
	case *mgl32.Vec4:
		*first = mgl32.Vec4{Off, Off, Off, Off}
	}
	return zero
}

// ErrStale reports the use of an Object that was despawned, is zero, or belongs to another scene.
var ErrStale = errors.New("stale object")

// Scene is a world of objects, and the views that show it. Make one with [New].
// One goroutine at a time may use it, even to read: while a loop runs it, that is the game goroutine.
type Scene struct {
	owner
	world *state.World

	environment Environment
	views       []View
	instances   map[state.ID]*instance // By root.
	animator    animator
	transient   transient
	marks       marks
	updater     updater
	query       query
	forget      func(state.ID, state.Record)

	particles       particles
	highlights      highlights
	screenMaterials []screenMaterial // From the one that was used longest ago.
}

type owner = state.Owner

// New returns an empty scene with the default environment and one view that fills the screen.
func New() *Scene {
	world := state.NewWorld()
	s := &Scene{owner: state.Own(world), world: world, instances: map[state.ID]*instance{}}
	s.forget, s.updater.body = s.forgetInstance, s.updateRange
	s.query.world = world
	world.BeforeEnd = s.endTick
	s.SetEnvironment(Environment{})
	s.SetViews(View{})
	return s
}

func (s *Scene) endTick() {
	s.hideUndrawn()
	s.endTickOfParticles()
	s.endTickOfHighlights()
	s.marks.end(s.world)
}

// Err returns the first mistake that no loop has reported yet.
func (s *Scene) Err() error { return s.world.Err() }

// Len returns the number of objects.
func (s *Scene) Len() int { return s.world.Count() - len(s.transient.ids) }

// check records err, if there is one, as a mistake in a method.
func (s *Scene) check(method string, err error) bool {
	if err != nil {
		s.world.Fail(fmt.Errorf("scene.%s: %w", method, err))
	}
	return err == nil
}

// live records a stale object as a mistake in a method.
func (s *Scene) live(method string, o Object) bool {
	return s.Alive(o) || s.check(method, fmt.Errorf("%w: it was despawned, or never belonged to this scene", ErrStale))
}

// hasRoom records going over MaxObjects as a mistake in a method.
func (s *Scene) hasRoom(method string, objects int) bool {
	return s.world.Count()+objects <= MaxObjects || s.check(method, fmt.Errorf("a scene holds at most %d objects", MaxObjects))
}
