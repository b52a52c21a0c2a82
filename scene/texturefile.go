package scene

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"io"
	"strings"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/format/radiance"
)

// ReadTexture makes a texture of a Radiance picture (.hdr), which is kept like a FloatImage.
// Its values count as they are stored, with no exposure.
func ReadTexture(r io.Reader, encoding Encoding) (*Texture, error) {
	if r == nil {
		return nil, errors.New("texture has no reader")
	}
	t := &Texture{options: asset.TextureOptions{Linear: encoding == EncodingLinear}}
	packed, err := readTexture(bufio.NewReader(r), t.options)
	if err != nil {
		return nil, fmt.Errorf("reading a texture: %w", err)
	}
	t.cell.Init(packed)
	return t, nil
}

func readTexture(in *bufio.Reader, options asset.TextureOptions) (*asset.Texture, error) {
	start, err := in.Peek(16)
	switch {
	case strings.HasPrefix(string(start), radiance.Signature):
		picture, err := radiance.Decode(in, MaxTextureSize)
		if err != nil {
			return nil, err
		}
		return options.FromFloats(image.Pt(picture.Width, picture.Height), picture.Row), nil
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case len(start) == 0:
		return nil, errors.New("the file is empty")
	}
	return nil, errors.New("the file is not a Radiance picture (.hdr): decode other pictures with package image, for NewTexture")
}
