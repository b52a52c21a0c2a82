package resident

import (
	"image"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/gpu/upload"
	"github.com/weft/weft/vk"
)

// texture is a picture on the GPU, or a view's target, which has no canvas until fitTargets gives it one.
type texture struct {
	picture *vk.Image
	canvas  *Canvas
}

func (t *texture) Destroy() {
	t.picture.Destroy()
	t.canvas.Destroy()
}

func (t *texture) image() *vk.Image {
	if t.canvas != nil {
		return t.canvas.picture
	}
	return t.picture
}

func (s *Store) uploadTexture(t *asset.Texture) (*texture, *upload.Ticket, error) {
	if t.IsTarget() {
		return &texture{}, nil, nil
	}
	size, levels := image.Pt(t.Width, t.Height), t.Levels
	for max(size.X, size.Y) > s.device.Info().MaxImageSize {
		size, levels = image.Pt(max(size.X/2, 1), max(size.Y/2, 1)), levels[1:]
	}
	format := vk.RGBA8SRGB
	if t.Linear {
		format = vk.RGBA8
	}
	picture, err := s.device.NewImage(vk.ImageConfig{Name: "texture", Size: size, Format: format, Levels: len(levels)})
	if err != nil {
		return nil, nil, err
	}
	return &texture{picture: picture}, s.uploads.Image(picture, levels), nil
}

// fitTargets gives each target a canvas of the size that it should have on this screen, cleared to black.
func (s *Store) fitTargets(screen image.Point, commands *vk.Stream) (err error) {
	if screen == s.screen && !s.texturesChanged {
		return nil
	}
	s.screen = screen
	for i := range s.textures.rows {
		shown := &s.textures.rows[i].shown
		if shown.Value == nil || !shown.Value.IsTarget() {
			continue
		}
		size, target := shown.Value.Fit(screen, s.device.Info().MaxImageSize), shown.held
		if target.canvas != nil && target.canvas.Framebuffer.Size() == size {
			continue
		}
		s.ring.Retire(target.canvas)
		if target.canvas, err = s.newCanvas("target", size); err != nil {
			return err
		}
		commands.BeginPass(s.layouts.View, target.canvas.Framebuffer, [4]float32{0, 0, 0, 1})
		commands.EndPass()
		s.texturesChanged = true
	}
	return nil
}

// builtIn uploads one of the store's own pictures.
func (s *Store) builtIn(t *asset.Texture) (*vk.Image, *upload.Ticket, error) {
	held, ticket, err := s.uploadTexture(t)
	if err != nil {
		return nil, nil, err
	}
	s.owned = append(s.owned, held)
	return held.picture, ticket, nil
}

func texel(r, g, b byte) *asset.Texture {
	return &asset.Texture{Width: 1, Height: 1, Linear: true, Levels: [][]byte{{r, g, b, 255}}}
}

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
