package scene

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/format/spirv"
	"github.com/weft/weft/shaders"
)

// Shader is a material's own SPIR-V. It never changes, so any goroutine may use it.
type Shader struct{ code asset.Shader }

// NewShader copies SPIR-V for Vulkan 1.1 that was compiled against the include files of package shaders.
// Either stage may be nil, for the standard one. A module that doesn't fit weft's interface is refused with the reason.
// The code inside its functions is not checked: run spirv-val on it, or render with validation.
func NewShader(vertex, fragment []byte) (*Shader, error) {
	if vertex == nil && fragment == nil {
		return nil, errors.New("shader has neither a vertex nor a fragment stage")
	}
	standard, err := standardStages()
	if err != nil {
		return nil, err
	}
	stages := slices.Clone(standard[:2])
	for i, stage := range [...]spirv.Stage{spirv.Vertex, spirv.Fragment} {
		code := [...][]byte{vertex, fragment}[i]
		if code == nil {
			continue
		}
		if stages[i], err = spirv.Parse(code); err == nil {
			err = stages[i].Fits(stage, standard[2+i])
		}
		if err != nil {
			return nil, fmt.Errorf("%s shader: %w", stage, err)
		}
	}
	// Shadows of masked materials rely on the standard outputs, whatever the material's own fragment stage reads.
	if err := cmp.Or(spirv.Feeds(stages[0], stages[1]), spirv.Feeds(stages[0], standard[1])); err != nil {
		return nil, fmt.Errorf("shader: %w", err)
	}
	return &Shader{asset.Shader{Vertex: slices.Clone(vertex), Fragment: slices.Clone(fragment)}}, nil
}

// standardStages returns the two standard stages, and then for each a module that uses all that the stage may.
var standardStages = sync.OnceValues(func() ([]*spirv.Module, error) {
	return readModules("mesh.vert", "mesh.frag", "interface.vert", "interface.frag")
})

func readModules(names ...string) (modules []*spirv.Module, err error) {
	for _, name := range names {
		code, err := fs.ReadFile(shaders.Files(), name+".spv")
		if err != nil {
			return nil, err
		}
		module, err := spirv.Parse(code)
		if err != nil {
			return nil, err
		}
		modules = append(modules, module)
	}
	return modules, nil
}
