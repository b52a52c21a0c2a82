package main

import (
	_ "embed"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

//go:generate glslc -O --target-env=vulkan1.1 -I ../../shaders lens.frag -o lens.frag.spv
//go:embed lens.frag.spv
var lensCode []byte

// lensState is what lens.frag does to the picture, each from 0 to 1.
type lensState struct{ slow, hurt, blur float32 }

// lens eases a full-screen pass towards a state. It goes by unscaled time, and so moves in a pause too.
type lens struct {
	shader *scene.ScreenShader
	state  mgl32.Vec3
}

// newLens sets the pass at once, so that it is loaded with the scene.
func newLens(s *scene.Scene, shader *scene.ScreenShader) lens {
	s.SetScreenPasses(scene.ScreenPass{Shader: shader})
	return lens{shader: shader}
}

func (l *lens) update(t *scene.Tick, goal lensState) {
	l.state = mix(l.state, mgl32.Vec3{goal.slow, goal.hurt, goal.blur}, easing(12, t.UnscaledDelta))
	t.SetScreenPasses(scene.ScreenPass{Shader: l.shader, Parameters: [4]mgl32.Vec4{l.state.Vec4(0)}})
}
