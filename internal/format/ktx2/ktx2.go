// Package ktx2 reads KTX 2.0 files that hold one flat picture and its mipmaps: Basis Universal's ETC1S and UASTC,
// the BC formats, and plain texels, with or without Zstandard or zlib. The first row is the top, as in glTF.
package ktx2

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"math/bits"

	"github.com/weft/weft/internal/limits"
	"github.com/weft/weft/internal/texel"
)

// Signature starts every file.
const Signature = "\xabKTX 20\xbb\r\n\x1a\n"

// Unsupported is the error for a sound file of a kind that this package does not read.
type Unsupported string

func (u Unsupported) Error() string { return "the KTX2 file " + string(u) }

var errTruncated = errors.New("the KTX2 file is truncated")

func damaged(format string, arguments ...any) error {
	return fmt.Errorf("the KTX2 file is damaged: "+format, arguments...)
}

// header is the start of a file, as it is stored.
type header struct {
	Signature                [len(Signature)]byte
	Format, TypeSize         uint32
	Width, Height, Depth     uint32
	Layers, Faces, Levels    uint32
	Scheme                   scheme
	Descriptor, Metadata     struct{ Offset, Length uint32 }
	GlobalOffset, GlobalSize uint64
}

const headerSize = 80

// levelEntry is a row of the index that follows the header.
type levelEntry struct{ Offset, Length, Inflated uint64 }

// File is a file whose structure has been checked. It refers to the bytes that it was parsed from.
// Any goroutine may use it.
type File struct {
	Size   image.Point
	Format texel.Format // What Decode gives. It is never sRGB: that depends on the picture's use.
	Codec  string       // What the file holds, for people to read.
	// WantsMipmaps says that the file has one level, and asks its reader to make the rest.
	WantsMipmaps bool

	contents
	length  int
	scheme  scheme
	levels  [][]byte
	global  []byte
	swizzle string
}

// Read reads a file to its end, and parses it. It stops at more bytes than a picture of that size could need.
func Read(r io.Reader) (*File, error) {
	var start bytes.Buffer
	if _, err := io.CopyN(&start, r, headerSize); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	h, err := parseHeader(start.Bytes())
	if err != nil {
		return nil, err
	}
	// Two levels' worth of the widest texels covers any mipmaps.
	const metadata = 64 << 20
	limit := metadata + 2*16*int64(h.Width)*int64(h.Height)
	data, err := io.ReadAll(io.MultiReader(&start, io.LimitReader(r, limit)))
	if err != nil {
		return nil, err
	}
	return Parse(data)
}

// Parse checks all that it can without decoding, and allocates next to nothing.
func Parse(data []byte) (*File, error) {
	h, err := parseHeader(data)
	if err != nil {
		return nil, err
	}
	whole := true
	section := func(offset, length uint64) []byte {
		if length == 0 {
			return nil
		}
		if offset > uint64(len(data)) || length > uint64(len(data))-offset {
			whole = false
			return nil
		}
		return data[offset:][:length]
	}
	index := make([]levelEntry, max(h.Levels, 1))
	if _, err := binary.Decode(data[headerSize:], binary.LittleEndian, index); err != nil {
		return nil, errTruncated
	}
	f := &File{Size: image.Pt(int(h.Width), int(h.Height)), scheme: h.Scheme, global: section(h.GlobalOffset, h.GlobalSize)}
	f.length = len(data)
	for _, entry := range index {
		f.levels = append(f.levels, section(entry.Offset, entry.Length))
	}
	descriptor := section(uint64(h.Descriptor.Offset), uint64(h.Descriptor.Length))
	f.swizzle = findSwizzle(section(uint64(h.Metadata.Offset), uint64(h.Metadata.Length)))
	if !whole {
		return nil, errTruncated
	}
	if err := f.identify(h.Format, descriptor); err != nil {
		return nil, err
	}
	f.WantsMipmaps = h.Levels == 0 && f.Format.Layout().BlockSide == 1
	for level, entry := range index {
		if err := f.checkLevel(level, entry); err != nil {
			return nil, err
		}
	}
	return f, nil
}

func parseHeader(data []byte) (h header, err error) {
	if !bytes.HasPrefix(data, []byte(Signature)) {
		return h, errors.New("it is not a KTX2 file")
	}
	if _, err := binary.Decode(data, binary.LittleEndian, &h); err != nil {
		return h, errTruncated
	}
	h.Height = max(h.Height, 1) // A picture of one dimension has none.
	switch side := max(h.Width, h.Height); {
	case h.Width == 0 || side > limits.TextureSize:
		return h, fmt.Errorf("the KTX2 picture is %dx%d pixels, and each side must be from 1 to %d", h.Width, h.Height, limits.TextureSize)
	case h.Faces == 6:
		return h, Unsupported("holds a cube map, and weft reads only flat pictures")
	case h.Faces != 1:
		return h, damaged("it has %d faces", h.Faces)
	case h.Layers > 1 || h.Depth > 1:
		return h, Unsupported("holds an array, a video or a volume, and weft reads only flat pictures")
	case h.Levels > uint32(bits.Len32(side)):
		return h, damaged("%dx%d pixels cannot have %d levels", h.Width, h.Height, h.Levels)
	}
	return h, nil
}

func (f *File) checkLevel(level int, entry levelEntry) error {
	if f.scheme == basisLZ {
		_, _, err := f.slices(level)
		return err
	}
	size, wanted := entry.Inflated, uint64(f.storedBytes(level))
	if f.scheme == uncompressed {
		size = entry.Length
	}
	if size != wanted {
		return damaged("level %d has %d bytes, and needs %d", level, size, wanted)
	}
	if wanted > entry.Length*schemes[f.scheme].bestRatio {
		return damaged("level %d cannot hold %d bytes in %d", level, wanted, entry.Length)
	}
	return nil
}

// storedBytes is the size of a level once it is inflated.
func (f *File) storedBytes(level int) int { return f.stored.Bytes(texel.LevelSize(f.Size, level)) }

// Levels returns how many the texture has, those that it wants made included.
func (f *File) Levels() int {
	if f.WantsMipmaps {
		return texel.LevelCount(f.Size)
	}
	return len(f.levels)
}

// findSwizzle returns which of the stored channels each one shows. Metadata that is malformed counts as absent.
func findSwizzle(metadata []byte) string {
	for len(metadata) >= 4 {
		length := int64(binary.LittleEndian.Uint32(metadata))
		entry := metadata[4:min(4+length, int64(len(metadata)))]
		value, found := bytes.CutPrefix(entry, []byte("KTXswizzle\x00"))
		if found && len(value) >= 4 && len(bytes.Trim(value[:4], "rgba01")) == 0 {
			return string(value[:4])
		}
		metadata = metadata[min(4+(length+3)&^3, int64(len(metadata))):]
	}
	return "rgba"
}
