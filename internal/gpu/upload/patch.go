package upload

import (
	"image"

	"github.com/weft/weft/internal/texel"
	"github.com/weft/weft/vk"
)

const (
	// PatchSize is the most bytes that one patch may have.
	PatchSize = 1 << 20

	// patchPatience is how many turns a slot keeps staging memory that its patches don't need.
	patchPatience = 600

	sampling = vk.UseShader | vk.UseComputeRead
)

// patches are one slot's staging for changes to images or meshes that frames are using. Those go on the graphics queue,
// where a barrier puts them after the frames in flight.
type patches struct {
	buffers []*vk.Buffer
	filled  int // Buffers that this frame has begun.
	used    int // Bytes of the last of them.
	idle    int // Turns since all were needed.
}

// begin is for when the slot's fence has passed.
func (p *patches) begin() {
	p.idle++
	if p.filled == len(p.buffers) {
		p.idle = 0
	}
	if p.idle > patchPatience {
		last := len(p.buffers) - 1
		p.buffers[last].Destroy()
		p.buffers = p.buffers[:last]
	}
	p.filled = 0
}

// BeginPatches comes before an image's first Patch in a frame, and after Send. An image that is new has no contents.
func (f Frame) BeginPatches(to *vk.Image, isNew bool) {
	earlier := sampling
	if isNew {
		earlier = 0
	}
	f.Commands.ImageBarrier(to, earlier, vk.UseCopyTo)
}

// EndPatches leaves an image ready for sampling.
func (f Frame) EndPatches(to *vk.Image) { f.Commands.ImageBarrier(to, vk.UseCopyTo, sampling) }

// Patch has this frame overwrite an area of a level, whatever the budget, with the bytes that it returns.
// The caller fills those, row by row. A frame's areas must not overlap.
func (q *Queue) Patch(frame Frame, to *vk.Image, level int, area image.Rectangle) ([]byte, error) {
	p, size := &q.lanes[frame.Slot].patches, texel.Format(to.Format()).Layout().Bytes(area.Size())
	if p.filled == 0 || p.used+size > PatchSize {
		if p.filled == len(p.buffers) {
			buffer, err := q.newStaging(PatchSize)
			if err != nil {
				return nil, err
			}
			p.buffers = append(p.buffers, buffer)
		}
		p.filled, p.used = p.filled+1, 0
	}
	staging, offset := p.buffers[p.filled-1], p.used
	frame.Commands.CopyToSubimage(staging, offset, vk.Subimage{Image: to, Level: level}, area)
	p.used = (offset + size + texelAlignment - 1) &^ (texelAlignment - 1)
	return staging.Bytes()[offset:][:size], nil
}
