package gltffile

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"math"
	"strconv"

	schema "github.com/qmuntal/gltf"
	"golang.org/x/image/webp"

	"github.com/weft/weft/internal/format/ktx2"
	"github.com/weft/weft/internal/format/lfs"
	"github.com/weft/weft/internal/limits"
)

// Picture is an image whose header has been checked. Images that name the same data share one. Any goroutine may use it.
type Picture struct {
	Name string // For messages: its path in quotes, or its index.
	// Absent, if not nil, says why there is nothing to decode. The model is not broken for that.
	Absent        error
	Format        string
	Width, Height int
	// KTX2 is set for such a file, which is read from Reader. The others are for Decode.
	KTX2 *ktx2.File

	codec *codec
	data  []byte
}

// pictureKey has one field set.
type pictureKey struct {
	uri, path string
	view      int // plus one
}

// codec is named here, not found in package image's registry, so that the program's other imports change nothing.
type codec struct {
	name         string
	matches      func(data []byte) bool
	decodeConfig func(io.Reader) (image.Config, error)
	decode       func(io.Reader) (image.Image, error)
	// mostPixels is the most that data could hold at the format's best compression.
	// Decoders allocate for the size in the header before they find that the data is missing.
	mostPixels func(data []byte) int64
}

var codecs = []codec{
	{"PNG", func(data []byte) bool { return startsWith(data, "\x89PNG") }, png.DecodeConfig, png.Decode, mostPNGPixels},
	{
		"JPEG", func(data []byte) bool { return startsWith(data, "\xff\xd8") }, jpeg.DecodeConfig, jpeg.Decode,
		func(data []byte) int64 { return int64(len(data)) * 8 * 64 }, // A block of 8x8 takes a bit at least.
	},
	{
		"WebP", func(data []byte) bool {
			return len(data) > 12 && startsWith(data, "RIFF") && startsWith(data[8:], "WEBP")
		},
		webp.DecodeConfig, decodeWebP,
		func([]byte) int64 { return math.MaxInt64 }, // One colour takes no bits at all.
	},
}

func mostPNGPixels(data []byte) int64 {
	const bestDeflate, depthAt, colorTypeAt = 1032, 24, 25
	channels := [8]int64{0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[data[colorTypeAt]&7]
	return int64(len(data)) * bestDeflate * 8 / max(1, int64(data[depthAt])*channels)
}

// Picture reads an image's bytes, and judges them by their content, not their name or media type.
func (f *File) Picture(index int) (*Picture, error) {
	source, err := At(f.Images, index, "image")
	if err != nil {
		return nil, err
	}
	p := &Picture{Name: strconv.Itoa(index)}
	key := pictureKey{uri: source.URI}
	var from found
	switch {
	case source.BufferView != nil:
		key = pictureKey{view: *source.BufferView + 1}
	case source.URI == "":
		p.Absent = errors.New("it has neither a uri nor a buffer view")
		return p, nil
	case !isDataURI(source.URI):
		p.Name = quoteURI(source.URI)
		if from, p.Absent = f.folders.findURI(f.folder, source.URI); p.Absent == nil {
			key = pictureKey{path: from.path}
		}
	}
	if known := f.pictures[key]; known != nil {
		return known, nil
	}
	if p.Absent == nil {
		if p.data, err = f.readPicture(source, from); err == nil {
			err = p.checkHeader()
		}
		if err != nil {
			return nil, ImageError(p, err)
		}
	}
	f.pictures[key] = p
	return p, nil
}

func (f *File) readPicture(source *schema.Image, from found) ([]byte, error) {
	switch {
	case source.BufferView != nil:
		data, _, err := f.view(*source.BufferView)
		return data, err
	case isDataURI(source.URI):
		return f.decodeDataURI(source.URI)
	}
	return f.read(from, from.size)
}

func (p *Picture) checkHeader() error {
	for i := range codecs {
		if codecs[i].matches(p.data) {
			p.codec, p.Format = &codecs[i], codecs[i].name
		}
	}
	switch {
	case len(p.data) == 0:
		return errEmpty
	case lfs.IsPointer(p.data):
		return lfs.ErrPointer
	case startsWith(p.data, ktx2.Signature):
		return p.checkKTX2()
	case p.codec == nil:
		p.Absent, p.data = errors.New("it is not PNG, JPEG or WebP, nor KTX2"), nil
		return nil
	}
	config, err := p.codec.decodeConfig(bytes.NewReader(p.data))
	if err != nil {
		return p.explain(err)
	}
	p.Width, p.Height = config.Width, config.Height
	if min(p.Width, p.Height) < 1 || max(p.Width, p.Height) > limits.TextureSize {
		return fmt.Errorf("it is %dx%d pixels, and each side must be from 1 to %d: scale it down", p.Width, p.Height, limits.TextureSize)
	}
	if int64(p.Width)*int64(p.Height) > p.codec.mostPixels(p.data) {
		return fmt.Errorf("the %s is truncated: %d bytes cannot hold %dx%d pixels", p.Format, len(p.data), p.Width, p.Height)
	}
	return nil
}

func (p *Picture) checkKTX2() error {
	file, err := ktx2.Parse(p.data)
	if _, unsupported := errors.AsType[ktx2.Unsupported](err); unsupported {
		p.Absent, p.data = err, nil
		return nil
	}
	if err != nil {
		return err
	}
	p.KTX2, p.Format = file, "KTX2 "+file.Codec
	p.Width, p.Height = file.Size.X, file.Size.Y
	return nil
}

// Reader returns the picture's file.
func (p *Picture) Reader(ctx context.Context) io.Reader {
	return cancellable{ctx, bytes.NewReader(p.data)}
}

// ImageError names the picture that an error is about.
func ImageError(p *Picture, err error) error { return &SourceError{"image", p.Name, err} }

// Decode is for a picture that is neither Absent nor KTX2.
func (p *Picture) Decode(ctx context.Context) (image.Image, error) {
	decoded, err := p.codec.decode(p.Reader(ctx))
	if err != nil {
		return nil, ImageError(p, p.explain(err))
	}
	return decoded, nil
}

func (p *Picture) explain(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return fmt.Errorf("the %s is truncated", p.Format)
	}
	if _, unusual := errors.AsType[jpeg.UnsupportedError](err); unusual {
		return fmt.Errorf("%w: save it again as a PNG or an ordinary JPEG", err)
	}
	return fmt.Errorf("the %s is damaged or truncated: %w", p.Format, err)
}
