package upload

import (
	"image"

	"github.com/weft/weft/internal/texel"
	"github.com/weft/weft/vk"
)

// texelAlignment suits the staging offset of any image format.
const texelAlignment = 16

// copier turns tickets into one frame's commands.
type copier struct {
	copies   vk.Stream
	graphics *vk.Stream // Takes ownership of what was copied. Nil if copies run on that queue.

	staging *vk.Buffer
	used    int

	// Consecutive copies to one buffer become one command.
	to      *vk.Buffer
	regions []vk.Region
}

func (c *copier) begin(dedicated bool, graphics *vk.Stream) {
	c.copies.Reset()
	c.graphics, c.regions = nil, c.regions[:0]
	if dedicated {
		c.graphics = graphics
		c.copies.Barrier(vk.UseCopyTo, vk.UseCopyTo)
	} else {
		c.copies.Barrier(laterUses, vk.UseCopyTo)
	}
}

func (c *copier) use(staging *vk.Buffer) {
	c.flush()
	c.staging, c.used = staging, 0
}

func (c *copier) end() {
	c.flush()
	if c.graphics == nil {
		c.copies.Barrier(vk.UseCopyTo, laterUses)
	}
}

func (c *copier) copyBuffer(t *Ticket) {
	size := copy(c.staging.Bytes()[c.used:], t.data)
	if size == 0 {
		return
	}
	if t.buffer != c.to {
		c.flush()
		c.to = t.buffer
	}
	if last := len(c.regions) - 1; last >= 0 && c.regions[last].From+c.regions[last].Size == c.used && c.regions[last].To+c.regions[last].Size == t.offset {
		c.regions[last].Size += size
	} else {
		c.regions = append(c.regions, vk.Region{From: c.used, To: t.offset, Size: size})
	}
	c.used += size
	t.data, t.offset, t.left = t.data[size:], t.offset+size, t.left-size
}

// flush hands over the ranges that were written and no more, since the graphics queue is reading
// the rest of the buffer. They need no handing the other way: their old contents are not wanted.
func (c *copier) flush() {
	c.copies.CopyBuffer(c.staging, c.to, c.regions...)
	if c.graphics != nil {
		for _, r := range c.regions {
			vk.HandOverBuffer(&c.copies, c.graphics, c.to, r.To, r.Size, laterUses)
		}
	}
	c.regions = c.regions[:0]
}

// copyImage cuts a layer only at multiples of granularity rows of blocks, and never if that is 0. An image stays
// with the copying queue until its last row.
func (c *copier) copyImage(t *Ticket, granularity int) {
	for t.left > 0 {
		height, pitch := t.rows()
		offset := (c.used + texelAlignment - 1) &^ (texelAlignment - 1)
		rows := height - t.row
		if room := max(0, c.staging.Size()-offset) / pitch; room < rows {
			if granularity == 0 || room < granularity {
				return
			}
			rows = room - room%granularity
		}
		if t.level == 0 && t.layer == 0 && t.row == 0 {
			c.copies.ImageBarrier(t.image, 0, vk.UseCopyTo)
		}
		c.used = offset + copy(c.staging.Bytes()[offset:], t.levels[t.level][(t.layer*height+t.row)*pitch:][:rows*pitch])
		size, side := texel.LevelSize(t.image.Size(), t.level), t.layout.BlockSide
		area := image.Rect(0, t.row*side, size.X, min((t.row+rows)*side, size.Y))
		c.copies.CopyToSubimage(c.staging, offset, vk.Subimage{Image: t.image, Level: t.level, Layer: t.layer}, area)
		t.left -= rows * pitch
		if t.row += rows; t.row == height {
			t.layer, t.row = t.layer+1, 0
		}
		if t.layer == t.image.Layers() {
			t.level, t.layer = t.level+1, 0
		}
	}
	if c.graphics != nil {
		vk.HandOverImage(&c.copies, c.graphics, t.image, vk.UseShader)
	} else {
		c.copies.ImageBarrier(t.image, vk.UseCopyTo, vk.UseShader)
	}
}

// rows returns how many rows of blocks a layer of the ticket's next level has, and the bytes in each.
func (t *Ticket) rows() (count, pitch int) {
	blocks := t.layout.Blocks(texel.LevelSize(t.image.Size(), t.level))
	return blocks.Y, blocks.X * t.layout.BlockBytes
}
