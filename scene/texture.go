package scene

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"reflect"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/limits"
)

// MaxTextureSize limits each side of a texture. A device with a lower limit uses a smaller mipmap.
const MaxTextureSize = limits.TextureSize

// Encoding says what the numbers in a picture mean.
type Encoding uint8

// Colours are usually sRGB. Normals, roughness and other data are linear.
const (
	EncodingSRGB Encoding = iota
	EncodingLinear
)

// Texture is a picture that materials sample, or the target of a View. Any goroutine may call its
// methods, and none waits for a frame. A change takes effect with the tick that is running, or the next.
type Texture struct {
	cell    asset.Picture
	options asset.TextureOptions // How Replace keeps a picture.
}

// NewTexture copies a picture at 8 bits a channel and builds its mipmaps in linear light. The clear texels of a
// premultiplied picture, such as an *image.RGBA, take their neighbours' colour, so that edges don't darken.
// So do those of any 8-bit texture as the base colour of a Mask or Blend material, which gets a second copy for that.
//
// A *FloatImage is linear whatever the encoding, and is kept as 16-bit floats: up to 65504, with NaN as 0.
func NewTexture(picture image.Image, encoding Encoding) (*Texture, error) {
	return NewTextureWith(picture, TextureOptions{Encoding: encoding})
}

// TextureOptions say how a texture keeps its pictures, those given to Replace included. They are plain data.
type TextureOptions struct {
	Encoding Encoding
	// Precise keeps 16 bits a channel, evenly spaced in linear light, or all 32 of a *FloatImage: enough for a
	// heightmap, in twice the memory. Vulkan lets a device do without filtering these. It then gets 32-bit
	// floats if it filters those, and otherwise 16-bit floats, which have 11 bits of precision.
	Precise bool
	// NoMipmaps saves their time and memory, for data, or a picture that is never drawn small.
	NoMipmaps bool
}

// NewTextureWith is NewTexture with more choices.
func NewTextureWith(picture image.Image, options TextureOptions) (*Texture, error) {
	if err := checkPicture(picture); err != nil {
		return nil, err
	}
	t := &Texture{options: asset.TextureOptions{
		Linear: options.Encoding == EncodingLinear, Precise: options.Precise, NoMipmaps: options.NoMipmaps,
	}}
	t.cell.Init(t.pack(picture))
	return t, nil
}

func (t *Texture) pack(picture image.Image) *asset.Texture {
	if floats, isFloat := picture.(*FloatImage); isFloat {
		return t.options.FromFloats(floats.Rect.Size(), floats.copyRow)
	}
	return t.options.FromPicture(picture)
}

// TargetSize is the size of a view's texture. The zero value is the screen's size.
type TargetSize struct {
	// Width and Height fix the size in texels.
	Width, Height int
	// Without them, the texture follows the screen, at Scale times its size: above 0 and at most 2.
	Scale float32
}

// NewTarget returns a texture for a View to draw. It holds linear light, exposed but not tone-mapped,
// has no mipmaps, and is black until drawn.
// It keeps its picture until its size changes, or the renderer shows another scene.
func NewTarget(size TargetSize) (*Texture, error) {
	target := &asset.Texture{Width: size.Width, Height: size.Height}
	if size.Width == 0 && size.Height == 0 {
		if target.ScreenScale = cmp.Or(size.Scale, 1); !(target.ScreenScale > 0 && target.ScreenScale <= 2) {
			return nil, fmt.Errorf("target scale is %g, and must be above 0 and at most 2", size.Scale)
		}
	} else if err := checkTextureSize(image.Pt(size.Width, size.Height)); err != nil {
		return nil, err
	}
	t := new(Texture)
	t.cell.Init(target)
	return t, nil
}

// Replace changes the picture, which may have another size. The old stays visible until the new is on the GPU.
func (t *Texture) Replace(picture image.Image) error {
	old := t.cell.Load()
	if old == nil {
		return fmt.Errorf("texture %w", ErrReleased)
	}
	if old.IsTarget() {
		return errors.New("a view's target cannot be replaced with a picture")
	}
	if err := checkPicture(picture); err != nil {
		return err
	}
	if !t.cell.Replace(t.pack(picture)) {
		return fmt.Errorf("texture %w", ErrReleased)
	}
	return nil
}

// Release frees the texture once no frame needs it. Materials that still use it draw as if they had none.
// A scene holds each texture that it has shown until this is called. Calling it again does nothing.
func (t *Texture) Release() { t.cell.Replace(nil) }

// isNil also knows a nil pointer, such as the *image.RGBA of a call that failed.
func isNil(picture image.Image) bool {
	value := reflect.ValueOf(picture)
	return picture == nil || value.Kind() == reflect.Pointer && value.IsNil()
}

func checkPicture(picture image.Image) error {
	if isNil(picture) {
		return errors.New("texture has no picture")
	}
	if floats, isFloat := picture.(*FloatImage); isFloat {
		return floats.check()
	}
	return checkTextureSize(picture.Bounds().Size())
}

func checkTextureSize(size image.Point) error {
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > MaxTextureSize {
		return fmt.Errorf("texture size is %dx%d, and each side must be from 1 to %d", size.X, size.Y, MaxTextureSize)
	}
	return nil
}
