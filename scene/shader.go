package scene

import "github.com/weft/weft/internal/asset"

// Shader is a material's own SPIR-V. It never changes, so any goroutine may use it.
type Shader struct{ code asset.Shader }
