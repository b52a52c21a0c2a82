// Package scenes holds the scenes of the draw-call benchmark. They use weft's public API alone, so what makes
// them faster makes a user's scene faster too. Each varies the cubes, or the loads' field, in one way.
package scenes

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/cmd/vkdemo/internal/demo"
	"github.com/weft/weft/cmd/vkdemo/internal/demo/cubes"
	"github.com/weft/weft/scene"
)

// Scene is a scene and its game. While it runs, it belongs to the game goroutine.
type Scene struct {
	*scene.Scene
	Tick func(*scene.Tick) error
	// Realtime asks for ticks that follow the wall clock, so that frames fall between them.
	Realtime bool
}

type recipe struct {
	name   string
	moving float64 // The share of the grid that turns.
	fill   func(g *grid) (Scene, error)
	// The scene decides the order of its draws, or their materials.
	noStateChanges bool
}

var recipes = []recipe{
	{name: "cubes", moving: 1, fill: plain},
	{name: "still", moving: 0.01, fill: plain},
	{name: "offscreen", moving: 1, fill: offscreen},
	{name: "hierarchy", moving: 1, fill: hierarchy},
	{name: "churn", fill: churn},
	{name: "blended", moving: 1, fill: blended, noStateChanges: true},
	{name: "between", moving: 1, fill: between},
	{name: "crowd", fill: crowd, noStateChanges: true},
	{name: "lights", fill: lights, noStateChanges: true},
	{name: "load-plain", fill: load(loadPlain).fill, noStateChanges: true},
	{name: "load-atlas", fill: load(loadAtlas).fill, noStateChanges: true},
	{name: "load-textures", fill: load(loadTextures).fill, noStateChanges: true},
	{name: "load-meshes", fill: load(loadMeshes).fill, noStateChanges: true},
	{name: "load-lights", fill: load(loadLights).fill, noStateChanges: true},
	{name: "load-unseen", fill: load(loadUnseen).fill, noStateChanges: true},
	{name: "load-stream", fill: load(loadStream).fill, noStateChanges: true},
	{name: "load-moving", fill: load(loadMoving).fill, noStateChanges: true},
	{name: "load-hierarchy", fill: load(loadHierarchy).fill, noStateChanges: true},
	{name: "load-blended", fill: load(loadBlended).fill, noStateChanges: true},
}

// Names lists the scenes.
func Names() []string {
	names := make([]string, len(recipes))
	for i, r := range recipes {
		names[i] = r.name
	}
	return names
}

// Check reports a name that is no scene's.
func Check(name string) error {
	if !slices.Contains(Names(), name) {
		return fmt.Errorf("unknown scene %q: choose from %s", name, strings.Join(Names(), ", "))
	}
	return nil
}

// New builds a scene of some objects. With stateEvery above zero, the texture that is bound changes after that many.
// For a combination that cannot be built, the error wraps errors.ErrUnsupported.
func New(name string, objects, stateEvery int) (Scene, error) {
	if err := Check(name); err != nil {
		return Scene{}, err
	}
	r := recipes[slices.Index(Names(), name)]
	if stateEvery > 0 && r.noStateChanges {
		return Scene{}, fmt.Errorf("choosing how often state changes is an %w in the %s scene", errors.ErrUnsupported, name)
	}
	base, err := cubes.NewGrid(cubes.Config{Objects: objects, Moving: r.moving}, demo.Overrides{})
	if err != nil {
		return Scene{}, err
	}
	g := &grid{Grid: base, stateEvery: stateEvery}
	if err := g.makeTextured(); err != nil {
		return Scene{}, err
	}
	s, err := r.fill(g)
	return s, errors.Join(err, g.Scene.Err())
}

// grid is the cubes, with state changes if they are asked for.
type grid struct {
	*cubes.Grid
	stateEvery int
	textured   []*scene.Material
}

// mostTextures bounds a scene's memory: a driver may round each image up to 4 KiB or more.
const mostTextures = 1 << 17

func checkTextures(textures int) error {
	if textures > mostTextures {
		return fmt.Errorf("more than %d textures is an %w, and this case needs %d", mostTextures, errors.ErrUnsupported, textures)
	}
	return nil
}

// makeTextured gives each run of objects a texture of its own. The renderer is free to merge the draws of
// materials that share their textures, wherever in the scene they are.
func (g *grid) makeTextured() error {
	if g.stateEvery == 0 {
		return nil
	}
	runs := (g.Objects + g.stateEvery - 1) / g.stateEvery
	if err := checkTextures(runs); err != nil {
		return err
	}
	for i := range runs {
		// The texels differ too, so that not even comparing contents could merge two.
		texel := image.NewNRGBA(image.Rect(0, 0, 1, 1))
		texel.Pix = []uint8{^uint8(i), ^uint8(i >> 8), ^uint8(i >> 16), 255}
		texture, err := scene.NewTexture(texel, scene.EncodingSRGB)
		if err != nil {
			return err
		}
		surface := cubes.Surface(i)
		surface.BaseColorMap.Texture = texture
		g.textured = append(g.textured, scene.NewMaterial(surface))
	}
	return nil
}

func (g *grid) spec(i int) scene.Spec {
	spec := g.Spec(i)
	if g.stateEvery > 0 {
		spec.Material = g.textured[i/g.stateEvery]
	}
	return spec
}

func plain(g *grid) (Scene, error) {
	for i := range g.Objects {
		g.Add(i, g.spec(i))
	}
	return Scene{Scene: g.Scene, Tick: g.Tick}, nil
}

func between(g *grid) (Scene, error) {
	s, err := plain(g)
	s.Realtime = true
	return s, err
}

func blended(g *grid) (Scene, error) {
	for i := range g.Materials {
		surface := cubes.Surface(i)
		surface.Alpha, surface.BaseColor[3] = scene.Blend, 0.5
		g.Materials[i] = scene.NewMaterial(surface)
	}
	return plain(g)
}

// offscreen stands the camera in the middle of the grid, where it sees under a tenth of a large one.
func offscreen(g *grid) (Scene, error) {
	s, err := plain(g)
	s.Tick = func(t *scene.Tick) error {
		err := g.Tick(t)
		t.SetCamera(scene.Camera{Target: mgl32.Rotate3DY(0.1 * float32(t.Time)).Col(2)})
		return err
	}
	return s, err
}

// chainDepth is how many objects hang from each other in the hierarchy scene.
const chainDepth = 32

func hierarchy(g *grid) (Scene, error) {
	var parent scene.Object
	for i := range g.Objects {
		spec := g.spec(i)
		if i%chainDepth != 0 {
			spec.Parent, spec.Pose = parent, scene.At(0.25, 0, 0)
		}
		parent = g.Add(i, spec)
	}
	return Scene{Scene: g.Scene, Tick: g.Tick}, nil
}

// churn stands still, but each tick replaces every hundredth object.
func churn(g *grid) (Scene, error) {
	const lifetime = 100 // Ticks.
	objects := make([]scene.Object, g.Objects)
	for i := range objects {
		objects[i] = g.Add(i, g.spec(i))
	}
	return Scene{Scene: g.Scene, Tick: func(t *scene.Tick) error {
		first := int(t.Number % lifetime)
		for i := first; i < len(objects); i += lifetime {
			t.Despawn(objects[i])
		}
		for i := first; i < len(objects); i += lifetime {
			objects[i] = t.Add(g.spec(i))
		}
		return g.Tick(t)
	}}, nil
}
