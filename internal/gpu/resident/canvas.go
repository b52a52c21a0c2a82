package resident

import (
	"image"

	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/vk"
)

// Canvas is a picture that a view draws, with the attachments that it needs to.
type Canvas struct {
	Framebuffer *vk.Framebuffer
	Set         *vk.Set // A material set whose first map is the picture. Only the screen's canvases have one.

	picture, samples, depth *vk.Image
}

func (s *Store) newCanvas(name string, size image.Point) (*Canvas, error) {
	c := new(Canvas)
	if err := c.create(s, name, size); err != nil {
		c.Destroy()
		return nil, err
	}
	return c, nil
}

func (c *Canvas) create(s *Store, name string, size image.Point) (err error) {
	config := vk.ImageConfig{Name: name, Size: size, Format: pipelines.ViewFormat, Use: vk.UseTarget | vk.UseShader}
	if c.picture, err = s.device.NewImage(config); err != nil {
		return err
	}
	target := vk.FramebufferConfig{Name: name, Pass: s.layouts.View, Color: c.picture}
	if config.Samples, config.Use = s.layouts.Samples, vk.UseTarget; config.Samples > 1 {
		config.Name = name + " samples"
		if c.samples, err = s.device.NewImage(config); err != nil {
			return err
		}
		target.Color, target.Resolve = c.samples, c.picture
	}
	config.Name, config.Format = name+" depth", s.device.Info().DepthFormat
	if c.depth, err = s.device.NewImage(config); err != nil {
		return err
	}
	target.Depth = c.depth
	c.Framebuffer, err = s.device.NewFramebuffer(target)
	return err
}

// Destroy frees the canvas. It is safe on nil.
func (c *Canvas) Destroy() {
	if c != nil {
		c.Set.Destroy()
		c.Framebuffer.Destroy()
		c.depth.Destroy()
		c.samples.Destroy()
		c.picture.Destroy()
	}
}

// shadowMaps is an array of depth pictures.
type shadowMaps struct {
	image  *vk.Image
	layers []*vk.Framebuffer
}

// newShadowMaps leaves every layer ready to be sampled, since a shader may name one that no pass has drawn.
func (s *Store) newShadowMaps(size, layers int, commands *vk.Stream) (*shadowMaps, error) {
	picture, err := s.device.NewImage(vk.ImageConfig{
		Name: "shadow maps", Size: image.Pt(size, size), Format: s.device.Info().ShadowFormat, Layers: layers, Use: vk.UseTarget | vk.UseShader,
	})
	if err != nil {
		return nil, err
	}
	maps := &shadowMaps{image: picture}
	for layer := range layers {
		framebuffer, err := s.device.NewFramebuffer(vk.FramebufferConfig{Name: "shadow map", Pass: s.layouts.Shadow, Depth: picture, Layer: layer})
		if err != nil {
			maps.Destroy()
			return nil, err
		}
		maps.layers = append(maps.layers, framebuffer)
	}
	commands.ImageBarrier(picture, 0, vk.UseShader)
	return maps, nil
}

func (m *shadowMaps) Destroy() {
	if m != nil {
		for _, layer := range m.layers {
			layer.Destroy()
		}
		m.image.Destroy()
	}
}
