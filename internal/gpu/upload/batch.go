package upload

import (
	"image"

	"github.com/weft/weft/vk"
)

// texelAlignment suits the staging offset of any image format.
const texelAlignment = 16

// batch turns tickets into one frame's commands.
type batch struct {
	copies   vk.Stream
	graphics *vk.Stream // Takes ownership of what was copied. Nil if copies run on that queue.

	staging *vk.Buffer
	used    int

	// Consecutive copies to one buffer become one command.
	to      *vk.Buffer
	regions []vk.Region
}

func (b *batch) begin(dedicated bool, graphics *vk.Stream) {
	b.copies.Reset()
	b.graphics, b.regions = nil, b.regions[:0]
	if dedicated {
		b.graphics = graphics
		b.copies.Barrier(vk.UseCopyTo, vk.UseCopyTo)
	} else {
		b.copies.Barrier(laterUses, vk.UseCopyTo)
	}
}

func (b *batch) use(staging *vk.Buffer) {
	b.flush()
	b.staging, b.used = staging, 0
}

func (b *batch) end() {
	b.flush()
	if b.graphics == nil {
		b.copies.Barrier(vk.UseCopyTo, laterUses)
	}
}

func (b *batch) stageBuffer(t *Ticket) {
	size := copy(b.staging.Bytes()[b.used:], t.data)
	if size == 0 {
		return
	}
	if t.buffer != b.to {
		b.flush()
		b.to = t.buffer
	}
	if last := len(b.regions) - 1; last >= 0 && b.regions[last].From+b.regions[last].Size == b.used && b.regions[last].To+b.regions[last].Size == t.offset {
		b.regions[last].Size += size
	} else {
		b.regions = append(b.regions, vk.Region{From: b.used, To: t.offset, Size: size})
	}
	b.used += size
	t.data, t.offset, t.left = t.data[size:], t.offset+size, t.left-size
}

// flush hands over the ranges that were written and no more, since the graphics queue is reading
// the rest of the buffer. They need no handing the other way: their old contents are not wanted.
func (b *batch) flush() {
	b.copies.CopyBuffer(b.staging, b.to, b.regions...)
	if b.graphics != nil {
		for _, r := range b.regions {
			vk.HandOverBuffer(&b.copies, b.graphics, b.to, r.To, r.Size, laterUses)
		}
	}
	b.regions = b.regions[:0]
}

// stageImage cuts a level only at multiples of granularity rows, and never if that is 0. An
// image stays with the copying queue until its last row.
func (b *batch) stageImage(t *Ticket, granularity int) {
	for t.left > 0 {
		size := levelSize(t.image, t.level)
		pitch := size.X * t.image.Format().Size()
		offset := (b.used + texelAlignment - 1) &^ (texelAlignment - 1)
		rows := size.Y - t.row
		if room := max(0, b.staging.Size()-offset) / pitch; room < rows {
			if granularity == 0 || room < granularity {
				return
			}
			rows = room - room%granularity
		}
		if t.level == 0 && t.row == 0 {
			b.copies.ImageBarrier(t.image, 0, vk.UseCopyTo)
		}
		b.used = offset + copy(b.staging.Bytes()[offset:], t.levels[t.level][t.row*pitch:][:rows*pitch])
		b.copies.CopyToImage(b.staging, offset, t.image, t.level, image.Rect(0, t.row, size.X, t.row+rows))
		t.left -= rows * pitch
		if t.row += rows; t.row == size.Y {
			t.level, t.row = t.level+1, 0
		}
	}
	if b.graphics != nil {
		vk.HandOverImage(&b.copies, b.graphics, t.image, vk.UseShader)
	} else {
		b.copies.ImageBarrier(t.image, vk.UseCopyTo, vk.UseShader)
	}
}
