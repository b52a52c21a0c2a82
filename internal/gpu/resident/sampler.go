package resident

import (
	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/vk"
)

func (s *Store) sampler(a asset.Sampler) (*vk.Sampler, error) {
	filter := func(nearest bool) vk.Filter {
		if nearest {
			return vk.Nearest
		}
		return vk.Linear
	}
	wrap := func(w asset.Wrap) vk.Wrap {
		return map[asset.Wrap]vk.Wrap{asset.Clamp: vk.ClampToEdge, asset.MirroredRepeat: vk.MirroredRepeat}[w]
	}
	if sampler := s.samplers[a]; sampler != nil {
		return sampler, nil
	}
	config := vk.SamplerConfig{
		Name: "material", Magnify: filter(a.NearestMagnify), Minify: filter(a.NearestMinify), Mip: filter(a.NearestMipmap),
		NoMips: a.NoMipmaps, WrapU: wrap(a.WrapU), WrapV: wrap(a.WrapV),
	}
	if !a.NearestMagnify && !a.NearestMinify && !a.NoMipmaps && !a.NoAnisotropy { // Anisotropy would blur what is meant to be blocky.
		config.Anisotropy = s.config.Anisotropy
	}
	sampler, err := s.device.NewSampler(config)
	if err == nil {
		s.samplers[a], s.owned = sampler, append(s.owned, sampler)
	}
	return sampler, err
}
