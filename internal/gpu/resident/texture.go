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

	revision  int64  // Of its canvas, if it has or gets one.
	patchedIn uint64 // The last frame that changed it in place.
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
	limit := s.device.Info().MaxImageSize
	size, levels := image.Pt(t.Width, t.Height), t.Levels
	for max(size.X, size.Y) > limit && len(levels) > 1 {
		size, levels = texel.LevelSize(size, 1), levels[1:]
	}
	if max(size.X, size.Y) > limit {
		return nil, nil, refusal{fmt.Errorf("%s allows %d texels a side: scale it down, or give it mipmaps", s.device.Info().Name, limit)}
	}
	format := s.formatFor(t.Format)
	picture, err := s.device.NewImage(vk.ImageConfig{
		Name: "texture " + strconv.Itoa(int(entry.Serial)), Size: size, Format: vk.Format(format),
		Levels: len(levels), Layers: t.Layers, Cube: t.Cube,
	})
	if err != nil {
		return nil, nil, err
	}
	if t.Canvas != nil {
		return &texture{image: picture, revision: asset.Unread}, nil, nil
	}
	if format != t.Format {
		return &texture{image: picture}, s.uploads.ConvertedImage(picture, levels, t.Format), nil
	}
	return &texture{image: picture}, s.uploads.Image(picture, levels), nil
}

// formatFor returns the first of a format and its fallbacks that the device can filter.
func (s *Store) formatFor(wanted texel.Format) texel.Format {
	format, known := s.formats[wanted]
	if known {
		return format
	}
	for format = wanted; format.Layout().Fallback != 0 && !s.canFilter(format); {
		format = format.Layout().Fallback
	}
	if format != wanted {
		s.device.Logger().Debug("textures are converted for this device", "from", wanted.Layout().Name, "to", format.Layout().Name)
	}
	s.formats[wanted] = format
	return format
}

func (s *Store) canFilter(format texel.Format) bool {
	return (format.Layout().BlockSide == 1 || s.device.Info().BlockCompression) && s.device.CanSample(vk.Format(format))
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
