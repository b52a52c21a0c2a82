package vk

import (
	"image"
	"slices"

	"github.com/weft/weft/internal/texel"
)

// Region is one range of a copy between buffers: its two offsets and its size. It is a plain value.
type Region struct{ From, To, Size int }

// CopyBuffer copies ranges that are not empty and do not overlap.
func (s *Stream) CopyBuffer(from, to *Buffer, regions ...Region) {
	const most = 64 // The validation layer compares every region of a command with every other.
	for part := range slices.Chunk(regions, most) {
		s.words = append(s.words, header(opCopyBuffer, 2+3*len(part)), from.word(), to.word())
		for _, r := range part {
			s.words = append(s.words, uint64(r.From), uint64(r.To), uint64(r.Size))
		}
	}
}

// CopyToImage fills an area of a mip level, in the first layer, from tightly packed rows.
// The image must be ready for UseCopyTo, and the offset a multiple of 4 and of a texel.
func (s *Stream) CopyToImage(from *Buffer, offset int, to *Image, level int, area image.Rectangle) {
	s.copyImage(opCopyToImage, from, offset, Subimage{Image: to, Level: level}, area)
}

// CopyToSubimage is CopyToImage for a subimage's first level and layer. For a compressed format the rows are of
// blocks, and the area starts and ends at their edges, or at the level's.
func (s *Stream) CopyToSubimage(from *Buffer, offset int, to Subimage, area image.Rectangle) {
	s.copyImage(opCopyToImage, from, offset, to, area)
}

// CopyFromImage is the reverse of CopyToImage. The image must be ready for UseCopyFrom.
func (s *Stream) CopyFromImage(from *Image, level int, area image.Rectangle, to *Buffer, offset int) {
	s.copyImage(opCopyFromImage, to, offset, Subimage{Image: from, Level: level}, area)
}

// CopyFromSubimage is the reverse of CopyToSubimage.
func (s *Stream) CopyFromSubimage(from Subimage, area image.Rectangle, to *Buffer, offset int) {
	s.copyImage(opCopyFromImage, to, offset, from, area)
}

// CopyImage copies one subimage's first level and layer to another's, of the same size and format.
// They must be ready for UseCopyFrom and UseCopyTo.
func (s *Stream) CopyImage(from, to Subimage) {
	size := texel.LevelSize(from.Image.Size(), from.Level)
	s.put(opCopyImage, from.Image.word(), to.Image.word(), from.Image.aspect(),
		uint64(from.Level), uint64(from.Layer), uint64(to.Level), uint64(to.Layer), uint64(size.X), uint64(size.Y))
}

func (s *Stream) copyImage(kind op, buffer *Buffer, offset int, part Subimage, area image.Rectangle) {
	s.put(kind, buffer.word(), part.Image.word(), uint64(offset), part.Image.aspect(), uint64(part.Level),
		uint64(area.Min.X), uint64(area.Min.Y), uint64(area.Dx()), uint64(area.Dy()), uint64(part.Layer))
}
