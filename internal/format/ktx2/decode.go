package ktx2

import (
	"strings"

	"github.com/weft/weft/internal/format/basis"
	"github.com/weft/weft/internal/texel"
)

// Decode returns the levels that the file holds, largest first, in its Format. They share no memory with the file.
func (f *File) Decode() (levels [][]byte, err error) {
	var codebooks *basis.ETC1S
	if f.model == modelETC1S {
		if codebooks, err = f.codebooks(); err != nil {
			return nil, damaged("%w", err)
		}
	}
	levels = make([][]byte, len(f.levels))
	for level := range levels {
		switch f.model {
		case modelETC1S:
			levels[level], err = f.decodeETC1S(level, codebooks)
		case modelUASTC:
			levels[level], err = f.decodeUASTC(level)
		default:
			levels[level], err = f.decodePlain(level)
		}
		if err != nil {
			return nil, damaged("level %d: %w", level, err)
		}
	}
	return levels, nil
}

// Scratch returns how much memory Read and Decode need for a while beside the result, apart from tables of a fixed size.
func (f *File) Scratch() int {
	if f.channels > 0 || f.Format == texel.RGBA8 {
		return f.length + f.storedBytes(0)
	}
	return f.length
}

// target describes a level for a transcoder. Its bytes are made unless they are given.
func (f *File) target(level int, bytes []byte) basis.Image {
	size := texel.LevelSize(f.Size, level)
	out := basis.Image{Target: basis.BC7, Width: size.X, Height: size.Y, Bytes: bytes, GreenInAlpha: f.greenInAlpha}
	if f.Format == texel.RGBA8 {
		out.Target, out.Bytes = basis.RGBA8, nil
	}
	if out.Bytes == nil {
		out.Bytes = make([]byte, f.Format.Layout().Bytes(size))
	}
	return out
}

func (f *File) decodeETC1S(level int, codebooks *basis.ETC1S) ([]byte, error) {
	color, alpha, err := f.slices(level)
	if err != nil {
		return nil, err
	}
	out := f.target(level, nil)
	return out.Bytes, codebooks.Transcode(out, color, alpha)
}

func (f *File) decodeUASTC(level int) ([]byte, error) {
	blocks, err := f.inflate(level)
	if err != nil {
		return nil, err
	}
	out := f.target(level, blocks)
	return out.Bytes, basis.TranscodeUASTC(out, blocks)
}

func (f *File) decodePlain(level int) ([]byte, error) {
	texels, err := f.inflate(level)
	if err != nil || f.channels == 0 {
		return texels, err
	}
	if f.channels < 4 || f.swizzle != "rgba" {
		texels = f.fillOut(texels)
	}
	if f.Format.IsFloat() {
		// Encoding leaves out what is not finite.
		texel.Convert(texels, f.Format, texels, f.Format, texel.LevelSize(f.Size, level))
	}
	return texels, nil
}

// fillOut gives texels four channels, in the swizzle's order. As on a GPU, a missing colour is 0 and a missing alpha 1.
func (f *File) fillOut(stored []byte) []byte {
	depth := f.stored.BlockBytes / f.channels
	one := []byte{255}
	if depth > 1 {
		one = make([]byte, depth)
		f.Format.Encode(one, []float32{1})
	}
	out := make([]byte, len(stored)/f.channels*4)
	for channel, name := range f.swizzle {
		from, step := []byte(nil), 0
		if source := strings.IndexRune("rgba"[:f.channels], name); source >= 0 {
			from, step = stored[source*depth:], f.stored.BlockBytes
		} else if name == '1' || name == 'a' {
			from = one
		}
		for to, at := channel*depth, 0; from != nil && to < len(out); to, at = to+4*depth, at+step {
			copy(out[to:to+depth], from[at:])
		}
	}
	return out
}
