package scene

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/format/spirv"
	"github.com/weft/weft/internal/state"
)

// MaxScreenPasses limits those of a scene.
const MaxScreenPasses = 64

// ScreenShader is the SPIR-V of a full-screen pass. It never changes, so any goroutine may use it.
type ScreenShader struct{ code asset.Shader }

// NewScreenShader is NewShader for a fragment shader that was compiled against weft/v2/screen.glsl.
func NewScreenShader(fragment []byte) (*ScreenShader, error) {
	standard, err := readModules("screenpass.vert", "screeninterface.frag")
	if err != nil {
		return nil, err
	}
	module, err := spirv.Parse(fragment)
	if err == nil {
		err = module.Fits(spirv.Fragment, standard[1])
	}
	if err == nil {
		err = spirv.Feeds(standard[0], module)
	}
	if err != nil {
		return nil, fmt.Errorf("screen shader: %w", err)
	}
	return &ScreenShader{asset.Shader{Fragment: slices.Clone(fragment)}}, nil
}

// ScreenPass runs a shader on every pixel of each lit view on the screen, after bloom and before the tone map. It reads
// the view's colour and depth. It is a plain value.
type ScreenPass struct {
	Shader     *ScreenShader
	Parameters [4]mgl32.Vec4
	Maps       [3]Map // The shader supplies their coordinates.
}

// screenMaterial holds a pass's shader and maps on the GPU.
type screenMaterial struct {
	*Material
	shader *ScreenShader
	maps   [3]Map
}

// SetScreenPasses replaces the full-screen passes, which run in order. New parameters alone make no garbage.
func (s *Scene) SetScreenPasses(passes ...ScreenPass) {
	if len(passes) > MaxScreenPasses || slices.ContainsFunc(passes, func(p ScreenPass) bool { return p.Shader == nil }) {
		s.check("SetScreenPasses", fmt.Errorf("each pass needs a shader, and a scene has at most %d", MaxScreenPasses))
		return
	}
	out := s.world.Effects.ScreenPasses[:0]
	for i := range passes {
		out = append(out, state.ScreenPass{Material: s.useMaterial(s.screenMaterial(&passes[i])), Parameters: passes[i].Parameters})
	}
	s.world.Effects.ScreenPasses = out

	// One that is switched off and on keeps its pipeline, unless many others have come since.
	for len(s.screenMaterials) > MaxScreenPasses {
		s.screenMaterials[0].Release()
		s.screenMaterials = slices.Delete(s.screenMaterials, 0, 1)
	}
}

// screenMaterial moves the one that it returns to the end of the list.
func (s *Scene) screenMaterial(pass *ScreenPass) *Material {
	wanted := screenMaterial{shader: pass.Shader, maps: pass.Maps}
	if at := slices.IndexFunc(s.screenMaterials, func(m screenMaterial) bool { return m.shader == pass.Shader && m.maps == pass.Maps }); at >= 0 {
		wanted = s.screenMaterials[at]
		s.screenMaterials = slices.Delete(s.screenMaterials, at, at+1)
	} else {
		surface := Surface{Shader: new(Shader), ShaderMaps: pass.Maps}
		packed := surface.pack(0)
		packed.Shader = &pass.Shader.code
		wanted.Material = new(Material)
		wanted.cell.Init(packed)
	}
	s.screenMaterials = append(s.screenMaterials, wanted)
	return wanted.Material
}
