package resident

import (
	"image"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/vk"
)

// skyAtlasSize is seven maps, one above the other. shaders/weft/v1/sky.glsl has their height.
var skyAtlasSize = image.Pt(96, 7*48)

// pictures are what passes draw on, but for targets. Each is made when a frame first needs it,
// and all frames in flight share it.
type pictures struct {
	screens []*Canvas
	shadows *shadowMaps
	// What shadow passes bind in place of the maps that they draw.
	noShadows *shadowMaps

	sky            *vk.Image
	skyFramebuffer *vk.Framebuffer

	shadowSampler, skySampler *vk.Sampler
}

func (s *Store) createSamplers() (err error) {
	compare := vk.SamplerConfig{Name: "shadows", Compare: true, NoMips: true, Mip: vk.Nearest, WrapU: vk.ClampToEdge, WrapV: vk.ClampToEdge}
	if !s.device.Info().ShadowFilter {
		compare.Magnify, compare.Minify = vk.Nearest, vk.Nearest
	}
	if s.pictures.shadowSampler, err = s.device.NewSampler(compare); err != nil {
		return err
	}
	s.pictures.skySampler, err = s.device.NewSampler(vk.SamplerConfig{Name: "sky", NoMips: true, WrapV: vk.ClampToEdge})
	return err
}

// Prepare makes the pictures that a frame's passes draw on, and points the slot's descriptor sets at them and at
// its buffers. If it returns a framebuffer, that is the sky's new atlas, which must be drawn before the passes.
func (s *Store) Prepare(slot *Slot, frame *drawlist.Frame, commands *vk.Stream) (sky *vk.Framebuffer, err error) {
	p := &s.pictures
	if err := s.fitShadows(frame.ShadowLayers, commands); err != nil {
		return nil, err
	}
	if err := s.fitScreens(frame); err != nil {
		return nil, err
	}
	if frame.UsesSky && p.sky == nil {
		config := vk.ImageConfig{Name: "sky atlas", Size: skyAtlasSize, Format: pipelines.ViewFormat, Use: vk.UseTarget | vk.UseShader}
		if p.sky, err = s.device.NewImage(config); err != nil {
			return nil, err
		}
		if p.skyFramebuffer, err = s.device.NewFramebuffer(vk.FramebufferConfig{Name: config.Name, Pass: s.layouts.Sky, Color: p.sky}); err != nil {
			return nil, err
		}
		sky = p.skyFramebuffer
	}
	slot.writeSets()
	return sky, nil
}

func (s *Store) fitShadows(layers int, commands *vk.Stream) (err error) {
	p := &s.pictures
	if p.noShadows == nil {
		if p.noShadows, err = s.newShadowMaps(1, 1, commands); err != nil {
			return err
		}
	}
	if layers > 0 && (p.shadows == nil || layers > len(p.shadows.layers)) {
		s.ring.Retire(p.shadows)
		// Cascades come into use one by one, and a new array each time would make those frames late.
		layers = (layers + drawlist.Cascades - 1) / drawlist.Cascades * drawlist.Cascades
		p.shadows, err = s.newShadowMaps(s.config.ShadowSize, layers, commands)
	}
	return err
}

func (s *Store) fitScreens(frame *drawlist.Frame) (err error) {
	p, count := &s.pictures, 0
	for i := range frame.Passes {
		pass := &frame.Passes[i]
		if pass.Kind != drawlist.ScreenPass {
			continue
		}
		count++
		p.screens = extend(p.screens, count)
		canvas := &p.screens[pass.Layer]
		if *canvas != nil && (*canvas).Framebuffer.Size() == pass.Rect.Size() {
			continue
		}
		s.ring.Retire(*canvas)
		if *canvas, err = s.newCanvas("view", pass.Rect.Size()); err != nil {
			return err
		}
		exact := asset.Sampler{NearestMagnify: true, NearestMinify: true, NearestMipmap: true, NoMipmaps: true}
		contents := maps{images: [asset.Maps]*vk.Image{(*canvas).picture}, samplers: [asset.Maps]asset.Sampler{exact}}
		if (*canvas).Set, err = s.newMaterialSet("view", contents); err != nil {
			return err
		}
	}
	for _, unused := range p.screens[count:] {
		s.ring.Retire(unused)
	}
	p.screens = p.screens[:count]
	return nil
}

// Canvas returns what a view draws on, or nil for a shadow pass.
func (s *Store) Canvas(pass *drawlist.Pass) *Canvas {
	switch pass.Kind {
	case drawlist.TargetPass:
		return s.textures.rows[pass.Target].shown.held.canvas
	case drawlist.ScreenPass:
		return s.pictures.screens[pass.Layer]
	}
	return nil
}

// Target returns the render pass and the framebuffer of a pass.
func (s *Store) Target(pass *drawlist.Pass) (*vk.Pass, *vk.Framebuffer) {
	if canvas := s.Canvas(pass); canvas != nil {
		return s.layouts.View, canvas.Framebuffer
	}
	return s.layouts.Shadow, s.pictures.shadows.layers[pass.Layer]
}

func (p *pictures) destroy() {
	for _, canvas := range p.screens {
		canvas.Destroy()
	}
	p.shadows.Destroy()
	p.noShadows.Destroy()
	p.skyFramebuffer.Destroy()
	p.sky.Destroy()
	p.shadowSampler.Destroy()
	p.skySampler.Destroy()
	*p = pictures{}
}
