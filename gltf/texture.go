package gltf

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"

	schema "github.com/qmuntal/gltf"

	"github.com/weft/weft/internal/format/gltffile"
	"github.com/weft/weft/internal/texel"
	"github.com/weft/weft/scene"
)

// role is what a map's texels mean.
type role uint8

const (
	baseColor role = iota
	emission
	tint        // any other colour, or an alpha, which may then share a texture with one
	measurement // metalness, roughness, normals, occlusion
)

func (r role) encoding() scene.Encoding {
	if r == measurement {
		return scene.EncodingLinear
	}
	return scene.EncodingSRGB
}

// placeholder stands in for a missing picture: grey checks for a base colour, so that the gap is seen,
// black for emission, so that the whole surface doesn't glow, and no map for the rest.
func (r role) placeholder() (*scene.Texture, error) {
	switch r {
	case baseColor:
		const side, check = 32, 4
		checks := image.NewGray(image.Rect(0, 0, side, side))
		for i := range checks.Pix {
			checks.Pix[i] = [2]uint8{0xff, 0xa0}[(i%side/check+i/side/check)%2]
		}
		return scene.NewTexture(checks, scene.EncodingSRGB)
	case emission:
		return scene.NewTexture(image.NewGray(image.Rect(0, 0, 1, 1)), scene.EncodingSRGB)
	}
	return nil, nil
}

// picture is the task that decodes one image, and makes a texture of it in each encoding that is wanted.
type picture struct {
	*gltffile.Picture
	wanted [2]bool // by scene.Encoding
	bytes  int64

	textures [2]*scene.Texture
}

func (p *picture) want(encoding scene.Encoding, file *gltffile.File) error {
	if p.wanted[encoding] {
		return nil
	}
	before := file.Spent()
	if err := file.Spend(int(p.need()/4), 4); err != nil {
		return fmt.Errorf("image %s of %dx%d pixels: %w", p.Name, p.Width, p.Height, err)
	}
	p.wanted[encoding], p.bytes = true, p.bytes+file.Spent()-before
	return nil
}

// need returns the bytes that making one texture takes.
func (p *picture) need() int64 {
	format, levels := p.layout()
	bytes := format.ChainBytes(image.Pt(p.Width, p.Height), levels)
	if p.KTX2 != nil {
		bytes += int64(p.KTX2.Scratch())
	}
	return bytes
}

func (p *picture) layout() (format texel.Layout, levels int) {
	if p.KTX2 != nil {
		return p.KTX2.Format.Layout(), p.KTX2.Levels()
	}
	return texel.RGBA8.Layout(), texel.LevelCount(image.Pt(p.Width, p.Height))
}

func (p *picture) cost() int64 { return p.bytes }

func (p *picture) decode(ctx context.Context) error {
	if p.KTX2 != nil {
		return p.transcode(ctx)
	}
	decoded, err := p.Decode(ctx)
	for encoding, wanted := range p.wanted {
		if wanted && err == nil {
			p.textures[encoding], err = scene.NewTexture(decoded, scene.Encoding(encoding))
		}
	}
	return err
}

func (p *picture) transcode(ctx context.Context) (err error) {
	for encoding, wanted := range p.wanted {
		if !wanted {
			continue
		}
		if p.textures[encoding], err = scene.ReadTexture(p.Reader(ctx), scene.Encoding(encoding)); err != nil {
			return gltffile.ImageError(p.Picture, err)
		}
	}
	return nil
}

// textureUse is a glTF texture.
type textureUse struct {
	picture *picture // nil if it is missing
	sampler scene.Sampler
}

func (c *converter) texture(index int) (use textureUse, err error) {
	source, err := gltffile.At(c.file.Textures, index, "texture")
	if err != nil {
		return use, err
	}
	var basis, webp struct{ Source *int }
	if err := cmp.Or(
		gltffile.Extension(source.Extensions, gltffile.BasisU, &basis),
		gltffile.Extension(source.Extensions, gltffile.WebP, &webp),
	); err != nil {
		return use, err
	}
	// The plain source is the fallback, so it serves if the others are missing too.
	images := slices.DeleteFunc([]*int{basis.Source, webp.Source, source.Source}, func(image *int) bool { return image == nil })
	for i := 0; i < len(images) && use.picture == nil; i++ {
		create := func() (*picture, error) { return c.picture(*images[i], i < len(images)-1) }
		if use.picture, err = once(c.images, *images[i], create); err != nil {
			return use, err
		}
	}
	if len(images) == 0 {
		c.warnings.add("texture %d has no image that weft reads, and is replaced by a placeholder", index)
	}
	if source.Sampler != nil && use.picture != nil {
		sampler, err := gltffile.At(c.file.Samplers, *source.Sampler, "sampler")
		if err != nil {
			return use, err
		}
		use.sampler = samplerOf(sampler)
	}
	return use, nil
}

// picture returns nil for an image that is missing.
func (c *converter) picture(index int, hasFallback bool) (*picture, error) {
	source, err := c.file.Picture(index)
	if err != nil {
		return nil, err
	}
	if source.Absent != nil {
		replacement := "a placeholder"
		if hasFallback {
			replacement = "its fallback"
		}
		c.warnings.add("image %s is missing, and is replaced by %s: %v", source.Name, replacement, source.Absent)
		return nil, nil
	}
	return c.pictures.get(source, func() (*picture, error) { return &picture{Picture: source}, nil })
}

var (
	wraps = map[schema.WrappingMode]scene.Wrap{schema.WrapClampToEdge: scene.Clamp, schema.WrapMirroredRepeat: scene.MirroredRepeat}
	// Whatever is not listed filters smoothly.
	minifications = map[schema.MinFilter]scene.Sampler{
		schema.MinNearest:              {Minify: scene.Nearest, NoMipmaps: true},
		schema.MinLinear:               {NoMipmaps: true},
		schema.MinNearestMipMapNearest: {Minify: scene.Nearest, Mipmaps: scene.Nearest},
		schema.MinNearestMipMapLinear:  {Minify: scene.Nearest},
		schema.MinLinearMipMapNearest:  {Mipmaps: scene.Nearest},
	}
)

func samplerOf(source *schema.Sampler) scene.Sampler {
	sampler := minifications[source.MinFilter]
	sampler.WrapU, sampler.WrapV = wraps[source.WrapS], wraps[source.WrapT]
	if source.MagFilter == schema.MagNearest {
		sampler.Magnify = scene.Nearest
	}
	return sampler
}
