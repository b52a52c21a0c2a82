package resident

import (
	"fmt"
	"image"
	"slices"
	"strconv"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/gpu/upload"
	"github.com/weft/weft/internal/texel"
	"github.com/weft/weft/vk"
)

// texture is a picture on the GPU, or a render target, which has no image until fitTargets gives it one.
type texture struct {
	image *vk.Image
	size  image.Point // That a target was last given, or refused.
}

func (t *texture) Destroy() { t.image.Destroy() }

// Texture returns a texture's image, or nil while it is on its way.
func (s *Store) Texture(ref asset.Ref) *vk.Image {
	if shown := &s.textures.rows[ref.Index].shown; shown.Holds(ref) {
		return shown.held.image
	}
	return nil
}

func (s *Store) showTexture(row int, entry asset.Entry[asset.Texture], _ *texture) {
	s.changedTextures = append(s.changedTextures, row)
	s.targets = slices.DeleteFunc(s.targets, func(target int) bool { return target == row })
	if entry.Value != nil && entry.Value.IsTarget() {
		s.targets = append(s.targets, row)
	}
}

// uploadTexture leaves out the levels that are too large for the device.
func (s *Store) uploadTexture(entry asset.Entry[asset.Texture]) (*texture, *upload.Ticket, error) {
	t := entry.Value
	if t.IsTarget() {
		return &texture{}, nil, nil
	}
	if err := s.checkFormat(t.Format); err != nil {
		return nil, nil, err
	}
	size, levels := image.Pt(t.Width, t.Height), t.Levels
	for max(size.X, size.Y) > s.device.Info().MaxImageSize && len(levels) > 1 {
		size, levels = texel.LevelSize(size, 1), levels[1:]
	}
	picture, err := s.device.NewImage(vk.ImageConfig{
		Name: "texture " + strconv.Itoa(int(entry.Serial)), Size: size, Format: vk.Format(t.Format),
		Levels: len(levels), Layers: t.Layers, Cube: t.Cube,
	})
	if err != nil {
		return nil, nil, err
	}
	return &texture{image: picture}, s.uploads.Image(picture, levels), nil
}

func (s *Store) checkFormat(format texel.Format) error {
	if !s.formats[format] && !s.device.CanSample(vk.Format(format)) {
		return refusal{fmt.Errorf("%s cannot sample %s textures: use an uncompressed picture", s.device.Info().Name, format.Layout().Name)}
	}
	s.formats[format] = true
	return nil
}

// plainTexture uploads a texture of one colour, which lasts as long as the store.
func (s *Store) plainTexture(name string, r, g, b byte) (*vk.Image, error) {
	picture, err := s.device.NewImage(vk.ImageConfig{Name: name, Size: image.Pt(1, 1), Format: vk.RGBA8})
	if err == nil {
		s.owned = append(s.owned, picture)
		s.uploads.Image(picture, [][]byte{{r, g, b, 255}})
	}
	return picture, err
}
