package scene

import (
	"bufio"
	"errors"
	"image"
	"io"
	"strings"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/format/ktx2"
	"github.com/weft/weft/internal/format/radiance"
)

// ReadTexture makes a texture of a file that package image has no type for. It goes by the content:
//
//   - A Radiance picture (.hdr) is kept like a FloatImage. Its values count as they are stored, with no exposure.
//   - A .ktx2 holds one flat picture, with the mipmaps that it is drawn with: ETC1S, UASTC, BC1 to BC7, or texels of
//     8 or 16 bits or of floats. A compressed one stays so on a GPU that has the BC formats, and is unpacked in the
//     background for another.
//
// The encoding is that of 8-bit colours, whatever the file says. Wider ones are linear.
func ReadTexture(r io.Reader, encoding Encoding) (*Texture, error) {
	if r == nil {
		return nil, errors.New("texture has no reader")
	}
	t := &Texture{options: asset.TextureOptions{Linear: encoding == EncodingLinear}}
	packed, err := readTexture(bufio.NewReader(r), t.options)
	if err != nil {
		return nil, err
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
	case strings.HasPrefix(string(start), ktx2.Signature):
		return readKTX2(in, options)
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case len(start) == 0:
		return nil, errors.New("the file is empty")
	}
	return nil, errors.New("the file is neither a Radiance picture (.hdr) nor a .ktx2: decode others with package image, for NewTexture")
}

func readKTX2(r io.Reader, options asset.TextureOptions) (*asset.Texture, error) {
	file, err := ktx2.Read(r)
	if err != nil {
		return nil, err
	}
	t := &asset.Texture{Width: file.Size.X, Height: file.Size.Y, Format: file.Format.WithSRGB(!options.Linear)}
	if t.Levels, err = file.Decode(); err != nil {
		return nil, err
	}
	if file.WantsMipmaps {
		t.AddMipmaps()
	} else {
		t.OwnMipmaps = len(t.Levels) > 1
	}
	return t, nil
}
