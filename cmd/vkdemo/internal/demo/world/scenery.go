package world

import (
	"embed"
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/cmd/vkdemo/internal/demo"
	"github.com/weft/weft/cmd/vkdemo/internal/demo/world/terrain"
	"github.com/weft/weft/scene"
)

//go:embed glsl/*.spv
var compiled embed.FS

// loadShader takes the names of files in glsl, or "" for a standard stage.
func loadShader(vertex, fragment string) (_ *scene.Shader, err error) {
	var stages [2][]byte
	for i, name := range [...]string{vertex, fragment} {
		if name == "" {
			continue
		}
		if stages[i], err = compiled.ReadFile("glsl/" + name + ".spv"); err != nil {
			return nil, err
		}
	}
	return scene.NewShader(stages[0], stages[1])
}

// evening is the light of the world.
var evening = scene.Environment{
	Sun: scene.Sun{Direction: mgl32.Vec3{-0.5, 0.34, -0.8}, Color: mgl32.Vec3{1, 0.66, 0.35}, Intensity: 7},
	Sky: scene.Sky{
		Zenith: mgl32.Vec3{0.09, 0.26, 0.62}, Horizon: mgl32.Vec3{0.95, 0.72, 0.52}, Ground: mgl32.Vec3{0.82, 0.66, 0.52},
		Cloud: mgl32.Vec3{1.2, 0.92, 0.76}, Light: 0.7,
	},
	Ambient: mgl32.Vec3{0.12, 0.075, 0.03}, // What the sunlit land gives back.
}

// scenery is the sky, the fog and the water.
type scenery struct {
	environment scene.Environment
	ground      *scene.Material
	water       scene.Object
	radius      float32
}

func newScenery(s *scene.Scene, quality quality, overrides demo.Overrides) (*scenery, error) {
	groundShader, groundErr := loadShader("", "terrain.frag")
	waterShader, waterErr := loadShader("", "water.frag")
	reflection, targetErr := scene.NewTarget(scene.TargetSize{Scale: quality.reflection})
	plane, meshErr := scene.NewMesh(scene.Plane(7*quality.radius, 7*quality.radius, 16))
	if err := errors.Join(groundErr, waterErr, targetErr, meshErr); err != nil {
		return nil, err
	}
	deep, haze := mgl32.Vec4{0.006, 0.075, 0.13}, mgl32.Vec4{0.42, 0.5, 0.68, 0.3 / quality.radius}
	sc := &scenery{environment: evening, radius: quality.radius, ground: scene.NewMaterial(scene.Surface{
		Roughness: 0.95, Shader: groundShader, Parameters: [4]mgl32.Vec4{{terrain.SeaLevel}, deep, haze},
	})}
	sc.environment.Sun.ShadowDistance = quality.shadows
	sc.environment = overrides.Environment(sc.environment)
	sc.water = s.Add(scene.Spec{Mesh: plane, Material: scene.NewMaterial(scene.Surface{
		Alpha: scene.Blend, Shader: waterShader,
		ShaderMaps: [3]scene.Map{{Texture: reflection, Sampler: scene.Sampler{WrapU: scene.Clamp, WrapV: scene.Clamp}}},
	})})
	s.SetViews(overrides.View(scene.View{Target: reflection, Mirror: mgl32.Vec4{0, 1, 0, -terrain.SeaLevel}}), overrides.View(scene.View{}))
	return sc, nil
}

// update keeps the water under the camera, and the fog between it and the nearest chunk that is missing.
func (sc *scenery) update(t *scene.Tick, camera scene.Camera, ahead mgl32.Vec3, reach float32) {
	// Blended objects are ordered by their middles. With its own beyond the fog, the water is drawn under every glow.
	middle := camera.Eye.Add(ahead.Mul(2 * sc.radius))
	t.Teleport(sc.water, scene.At(middle[0], terrain.SeaLevel, middle[2]))

	// The margin gives streaming time to keep up unseen. The fog lifts gently, but closes in fast if it must.
	fog, end := &sc.environment.Fog, min(max(reach, terrain.Side), sc.radius-terrain.Side/4)
	if fog.End > 0 && t.Realtime {
		end = mgl32.Clamp(end, fog.End-300*float32(t.Delta), fog.End+60*float32(t.Delta))
	}
	fog.Start, fog.End = 0.74*end, end
	t.SetEnvironment(sc.environment)
}
