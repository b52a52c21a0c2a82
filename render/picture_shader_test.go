package render_test

import (
	"errors"
	"image"
	"math"
	"os"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
	"github.com/weft/weft/scene"
)

// The modules are examples/shader's, compiled against version 1 of the interface. Never compile them again:
// they stand for what users have shipped, and read the sun's shadows, the sky, a binned light and fog as that did.
func TestStoredShadersStillDraw(t *testing.T) {
	t.Parallel()
	vertex, vertexErr := os.ReadFile("testdata/shader-v1/flag.vert.spv")
	fragment, fragmentErr := os.ReadFile("testdata/shader-v1/flag.frag.spv")
	shader, err := scene.NewShader(vertex, fragment)
	if err := errors.Join(vertexErr, fragmentErr, err); err != nil {
		t.Fatal(err)
	}
	s, cloth := yard(t), scene.Plane(4, 3, 48)
	cloth.Margin = 0.3
	s.Add(scene.Spec{
		Mesh:     shape(t, cloth),
		Material: scene.NewMaterial(scene.Surface{Roughness: 0.8, Shader: shader, Parameters: [4]mgl32.Vec4{{0.3, 1.5, 5}, scene.SRGB(0x1f6fb2)}}),
		Pose:     scene.Pose{Position: mgl32.Vec3{0, 1.5, -1.8}, Rotation: mgl32.QuatRotate(math.Pi/2, mgl32.Vec3{1, 0, 0})},
	})
	s.SetLight(s.Add(scene.Spec{Pose: scene.At(0, 2.4, -1)}), scene.Light{Color: mgl32.Vec3{1, 0.1, 0}, Intensity: 4, Range: 2})
	s.SetEnvironment(scene.Environment{Sun: scene.Sun{ShadowDistance: 20}, Fog: scene.Fog{Start: 6, End: 25}})
	r := rendertest.New(t, render.Config{Size: image.Pt(192, 144), ShadowSize: 1024})
	rendertest.GoldenWithin(t, "shader-v1/flag", r.Step(s, nil, 3), rendertest.Tolerance{Color: 6, Pixels: 0.01})
}
