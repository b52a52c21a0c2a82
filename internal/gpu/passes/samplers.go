package passes

import "github.com/weft/weft/vk"

// These serve several passes each.
var (
	exactSampler   = vk.SamplerConfig{Name: "exact", Magnify: vk.Nearest, Minify: vk.Nearest, NoMips: true}
	stretchSampler = vk.SamplerConfig{Name: "stretch", NoMips: true, WrapU: vk.ClampToEdge, WrapV: vk.ClampToEdge}
)
