// Package ktxtest has KTX2 files for tests: some that Binomial's encoder made, and a writer of the rest.
package ktxtest

import (
	"embed"
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/klauspost/compress/zstd"
)

//go:embed testdata/*.ktx2
var samples embed.FS

// Sample returns a copy of one of the files that testdata/README.md lists.
func Sample(name string) []byte { return must(samples.ReadFile("testdata/" + name + ".ktx2")) }

// Disc is the picture in the samples of that name: two ramps and a check, inside a disc with a soft edge.
func Disc() *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, 70, 38))
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			u, v := (float64(x)+0.5)/70, (float64(y)+0.5)/38
			c := color.NRGBA{R: uint8(255 * u), G: uint8(255 * v), B: 20, A: uint8(min(max((0.48-math.Hypot(u-0.5, v-0.5))*2500, 0), 255))}
			if u > 0.5 != (v > 0.5) {
				c.B = 224
			}
			picture.SetNRGBA(x, y, c)
		}
	}
	return picture
}

// Where some of the header's fields are.
const (
	FormatAt = 12
	WidthAt  = 20
	HeightAt = 24
	LayersAt = 32
	FacesAt  = 36
	LevelsAt = 40
	SchemeAt = 44
	IndexAt  = 80
)

// With returns a copy of a file in which a field of 32 bits has another value.
func With(file []byte, at int, value uint32) []byte {
	file = slices.Clone(file)
	binary.LittleEndian.PutUint32(file[at:], value)
	return file
}

// File describes one that is not Basis, and so can do without a data format descriptor.
type File struct {
	Format  uint32 // Vulkan's.
	Size    image.Point
	Levels  [][]byte
	Swizzle string
	// Scheme is the supercompression. Compress does it, unless it is none or Zstandard.
	Scheme   uint32
	Compress func([]byte) []byte
}

// Bytes writes the file.
func (f File) Bytes() []byte {
	var metadata, data []byte
	if f.Swizzle != "" {
		metadata = []byte("\x05\x00\x00\x00a\x00bc\x00\x00\x00\x00\x10\x00\x00\x00KTXswizzle\x00" + f.Swizzle + "\x00")
	}
	start := IndexAt + 24*len(f.Levels)
	out := must(binary.Append([]byte("\xabKTX 20\xbb\r\n\x1a\n"), binary.LittleEndian, []uint32{
		f.Format, 1, uint32(f.Size.X), uint32(f.Size.Y), 0, 0, 1, uint32(len(f.Levels)), f.Scheme,
		0, 0, uint32(start), uint32(len(metadata)), 0, 0, 0, 0,
	}))
	for _, level := range f.Levels {
		stored := level
		if f.Compress != nil {
			stored = f.Compress(level)
		} else if f.Scheme == 2 {
			stored = must(zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1))).EncodeAll(level, nil)
		}
		out = must(binary.Append(out, binary.LittleEndian, []uint64{uint64(start + len(metadata) + len(data)), uint64(len(stored)), uint64(len(level))}))
		data = append(data, stored...)
	}
	return slices.Concat(out, metadata, data)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
