package ktx2

import (
	"encoding/binary"
	"fmt"

	"github.com/weft/weft/internal/format/basis"
	"github.com/weft/weft/internal/texel"
)

// Colour models, which tell the Basis codecs apart, since Vulkan has no number for them.
const (
	modelETC1S = 163
	modelUASTC = 166
)

// contents says what a file's levels hold.
type contents struct {
	model        uint8        // 0 unless it is Basis.
	stored       texel.Layout // Of a level, once it is inflated.
	channels     int          // Of plain texels.
	greenInAlpha bool
}

// plainFormats go by Vulkan's number. Those with fewer than four channels are filled out.
var plainFormats = map[uint32]struct {
	format   texel.Format
	channels int
}{
	9: {texel.RGBA8, 1}, 16: {texel.RGBA8, 2}, 23: {texel.RGBA8, 3}, 37: {texel.RGBA8, 4},
	15: {texel.RGBA8, 1}, 22: {texel.RGBA8, 2}, 29: {texel.RGBA8, 3}, 43: {texel.RGBA8, 4},
	70: {texel.RGBA16, 1}, 77: {texel.RGBA16, 2}, 84: {texel.RGBA16, 3}, 91: {texel.RGBA16, 4},
	76: {texel.RGBA16F, 1}, 83: {texel.RGBA16F, 2}, 90: {texel.RGBA16F, 3}, 97: {texel.RGBA16F, 4},
	100: {texel.RGBA32F, 1}, 103: {texel.RGBA32F, 2}, 106: {texel.RGBA32F, 3}, 109: {texel.RGBA32F, 4},
}

func (f *File) identify(vulkanFormat uint32, descriptor []byte) error {
	const advice = ": encode it as ETC1S or UASTC"
	if int64(f.scheme) >= int64(len(schemes)) {
		return Unsupported(fmt.Sprintf("has supercompression scheme %d, which weft does not read%s", f.scheme, advice))
	}
	plain, isPlain := plainFormats[vulkanFormat]
	switch blocks := texel.Format(vulkanFormat); {
	case vulkanFormat == 0:
		if err := f.identifyBasis(descriptor); err != nil {
			return err
		}
	case isPlain:
		f.Format, f.channels, f.stored = plain.format, plain.channels, plain.format.Layout()
		f.stored.Name = "RGBA"[:f.channels] + f.stored.Name[len("RGBA"):]
		f.stored.BlockBytes = f.stored.BlockBytes / 4 * f.channels
	case blocks.Layout().BlockSide > 1:
		f.Format = blocks.WithSRGB(false)
		f.stored = f.Format.Layout()
	default:
		return Unsupported(fmt.Sprintf("has Vulkan format %d, which weft does not read%s", vulkanFormat, advice))
	}
	if (f.scheme == basisLZ) != (f.model == modelETC1S) {
		return damaged("only ETC1S goes with BasisLZ, and only BasisLZ with ETC1S")
	}
	f.Codec = f.stored.Name + schemes[f.scheme].suffix
	return nil
}

func (f *File) identifyBasis(descriptor []byte) error {
	const (
		modelAt, samplesAt            = 12, 28
		sampleSize, channelAt         = 16, 3
		etc1sGreen, uastcGreyAndGreen = 4, 5
	)
	if len(descriptor) < samplesAt+sampleSize {
		return damaged("it does not describe its format")
	}
	channel := func(sample int) uint8 {
		if at := samplesAt + sample*sampleSize + channelAt; at < len(descriptor) {
			return descriptor[at] % 16
		}
		return 0
	}
	f.model, f.stored = descriptor[modelAt], texel.Layout{BlockSide: 4, BlockBytes: basis.BlockBytes}
	switch f.model {
	case modelETC1S:
		f.stored.Name, f.greenInAlpha = "ETC1S", channel(1) == etc1sGreen
	case modelUASTC:
		f.stored.Name, f.greenInAlpha = "UASTC", channel(0) == uastcGreyAndGreen
	default:
		return Unsupported(fmt.Sprintf("has colour model %d, which weft does not read: encode it as ETC1S or UASTC", f.model))
	}
	// A ramp that is one texel high gains nothing from blocks, so it may as well be exact.
	f.Format = texel.BC7
	if texel.RGBA8.Layout().Bytes(f.Size) <= f.stored.Bytes(f.Size) {
		f.Format = texel.RGBA8
	}
	return nil
}

// BasisLZ's global data is a header, a record for each level, and the codebooks. The first two are as long as this.
const globalRecord = 20

func (f *File) slices(level int) (color, alpha []byte, err error) {
	if len(f.global) < globalRecord*(1+len(f.levels)) {
		return nil, nil, damaged("its BasisLZ data is too short")
	}
	record, data := f.global[globalRecord*(1+level):], f.levels[level]
	const dependsOnFrameBefore = 2
	if record[0]&dependsOnFrameBefore != 0 {
		return nil, nil, damaged("level %d is a later frame of a video", level)
	}
	var parts [2][]byte
	for i := range parts {
		offset, length := binary.LittleEndian.Uint32(record[4+8*i:]), binary.LittleEndian.Uint32(record[8+8*i:])
		if uint64(offset)+uint64(length) > uint64(len(data)) || i == 0 && length == 0 {
			return nil, nil, damaged("a slice lies outside level %d", level)
		}
		parts[i] = data[offset:][:length]
	}
	return parts[0], parts[1], nil
}

func (f *File) codebooks() (*basis.ETC1S, error) {
	data := basis.ETC1SData{EndpointCount: binary.LittleEndian.Uint16(f.global), SelectorCount: binary.LittleEndian.Uint16(f.global[2:])}
	rest := f.global[globalRecord*(1+len(f.levels)):]
	for i, section := range []*[]byte{&data.Endpoints, &data.Selectors, &data.Tables} {
		length := binary.LittleEndian.Uint32(f.global[4+4*i:])
		if uint64(length) > uint64(len(rest)) {
			return nil, fmt.Errorf("a codebook of %d bytes lies outside its BasisLZ data", length)
		}
		*section, rest = rest[:length], rest[length:]
	}
	return basis.NewETC1S(data)
}
