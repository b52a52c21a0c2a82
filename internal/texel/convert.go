package texel

import (
	"encoding/binary"
	"image"

	"github.com/weft/weft/internal/format/basis"
)

// Convert writes an area of texels in a format that the source's falls back to, directly or not.
// A format of more than 8 bits a channel may also be converted to itself, in place.
func Convert(out []byte, to Format, source []byte, from Format, size image.Point) {
	layout := from.Layout()
	switch {
	case layout.BlockSide == 1:
		convertWide(out, to, source[:layout.Bytes(size)], from)
	case to == RGBA16F:
		unpackHalves(out, source, from, size)
	default:
		unpackBytes(out, source, from, size)
	}
}

func convertWide(out []byte, to Format, source []byte, from Format) {
	var channels [256]float32
	fromDepth, toDepth := from.Layout().BlockBytes/4, to.Layout().BlockBytes/4
	for len(source) > 0 {
		piece := channels[:min(len(channels), len(source)/fromDepth)]
		from.Decode(piece, source)
		to.Encode(out, piece)
		source, out = source[len(piece)*fromDepth:], out[len(piece)*toDepth:]
	}
}

func unpackBytes(out, source []byte, from Format, size image.Point) {
	unpack := map[Format]func(*basis.Texels, []byte){
		BC1: unpackBC1, BC1A: unpackBC1A, BC2: unpackBC2, BC3: unpackBC3, BC4: unpackBC4, BC5: unpackBC5, BC7: basis.UnpackBC7,
	}[from.WithSRGB(false)]
	layout, picture := from.Layout(), basis.Image{Width: size.X, Height: size.Y, Bytes: out}
	blocks := layout.Blocks(size)
	var texels basis.Texels
	for row := range blocks.Y {
		for column := range blocks.X {
			unpack(&texels, source[(row*blocks.X+column)*layout.BlockBytes:])
			picture.Put(column, row, &texels)
		}
	}
}

// halves are a block's red, green and blue, as 16-bit floats.
type halves [16][3]uint16

func unpackHalves(out, source []byte, from Format, size image.Point) {
	layout := from.Layout()
	blocks := layout.Blocks(size)
	var texels halves
	for row := range blocks.Y {
		for column := range blocks.X {
			block := source[(row*blocks.X+column)*layout.BlockBytes:][:layout.BlockBytes]
			if from == BC6H || from == BC6HSigned {
				unpackBC6H(&texels, block, from == BC6HSigned)
			} else {
				unpackSigned(&texels, block)
			}
			texels.put(out, image.Pt(4*column, 4*row), size)
		}
	}
}

func (h *halves) put(out []byte, at, size image.Point) {
	const one = 0x3c00
	for i, c := range h {
		if x, y := at.X+i%4, at.Y+i/4; x < size.X && y < size.Y {
			binary.LittleEndian.PutUint64(out[8*(y*size.X+x):], uint64(c[0])|uint64(c[1])<<16|uint64(c[2])<<32|one<<48)
		}
	}
}
