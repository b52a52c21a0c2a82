// Package shaders holds weft's GLSL, and the SPIR-V compiled from it, so that users need no shader compiler.
//
// To write a material's own shader, give glslc this package's folder with -I, and include weft/v1/vertex.glsl
// or weft/v1/fragment.glsl. docs/shaders.md has the steps.
package shaders

import (
	"embed"
	"io/fs"
)

//go:embed *.spv weft
var files embed.FS

// Files returns the include files under "weft", and each of weft's own shaders as NAME.vert.spv, NAME.frag.spv
// or NAME.comp.spv.
// Only the include files keep their names from one release to the next.
func Files() fs.FS { return files }
