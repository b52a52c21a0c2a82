package resident

import (
	"fmt"
	"image"
	"strconv"

	"github.com/weft/weft/vk"
)

// TargetFormat is the format of the textures that views draw on.
const TargetFormat = vk.RGBA16F

// Target returns the image of the render target in a row of the textures, or nil if it was refused.
func (s *Store) Target(row uint32) *vk.Image { return s.textures.rows[row].shown.held.image }

// fitTargets gives each render target an image of the size that it should have on this screen.
func (s *Store) fitTargets(screen image.Point) (err error) {
	s.NewTargets = s.NewTargets[:0]
	if screen == s.screen && len(s.changedTextures) == 0 {
		return nil
	}
	s.screen = screen
	for _, row := range s.targets {
		shown := &s.textures.rows[row].shown
		size, target := shown.Value.Fit(screen, s.device.Info().MaxImageSize), shown.held
		if target.size == size {
			continue
		}
		s.config.Retire(target.image)
		name := "render target " + strconv.Itoa(int(shown.Serial))
		target.size = size
		s.changedTextures = append(s.changedTextures, row)
		target.image, err = s.device.NewImage(vk.ImageConfig{Name: name, Size: size, Format: TargetFormat, Use: vk.UseTarget | vk.UseShader})
		if err == nil {
			s.NewTargets = append(s.NewTargets, target.image)
		} else if !s.refuse(fmt.Sprintf("%s, of %dx%d", name, size.X, size.Y), err) {
			return err
		}
	}
	return nil
}
