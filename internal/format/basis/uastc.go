package basis

import "fmt"

// uastcBlock is a block's fields.
type uastcBlock struct {
	mode      *uastcMode // Nil if the block is one colour, which is the first endpoint.
	shape     *uastcShape
	endpoints [3][2]color
	weights   [2][16]uint8 // By plane.
	apart     int          // The channel that the second plane is for.
}

// TranscodeUASTC fills an image from its blocks. For BC7 they may be the image's own bytes.
func TranscodeUASTC(out Image, blocks []byte) error {
	across, down := out.blocks()
	if len(blocks) != across*down*BlockBytes {
		return fmt.Errorf("%d bytes are not the UASTC blocks of %dx%d texels", len(blocks), out.Width, out.Height)
	}
	modes, solids := uastcModes(), bc7Solids()
	var block uastcBlock
	var texels Texels
	for row := range down {
		for column := range across {
			at := (row*across + column) * BlockBytes
			if !block.read(load128(blocks[at:]), modes) {
				return fmt.Errorf("the UASTC block at %d, %d has a mode or a partition that does not exist", 4*column, 4*row)
			}
			if out.GreenInAlpha {
				block.moveAlphaToGreen()
			}
			switch {
			case out.Target == RGBA8:
				block.unpack(&texels)
				out.Put(column, row, &texels)
			case block.mode == nil:
				solidBC7(block.endpoints[0][0], solids).store(out.Bytes[at:])
			default:
				block.toBC7().store(out.Bytes[at:])
			}
		}
	}
	return nil
}

// read reports whether the block is valid.
func (b *uastcBlock) read(in word128, modes *[128]*uastcMode) bool {
	m := modes[in.low%128]
	b.mode = m
	if m == nil {
		value := in.low >> solidCodeBits
		b.endpoints[0][0] = color{uint8(value), uint8(value >> 8), uint8(value >> 16), uint8(value >> 24)}
		return in.take(solidCodeBits) == solidCode
	}
	in.take(m.codeBits + m.hints)
	shape := in.take(m.shapeBits)
	if shape >= uint64(len(m.shapes)) {
		return false
	}
	b.shape, b.apart = &m.shapes[shape], 3
	if m.planes == 2 && m.channels > 2 {
		b.apart = int(in.take(2))
	}
	b.readWeights(b.readEndpoints(in))
	return true
}

func (b *uastcBlock) readEndpoints(in word128) (rest word128) {
	m := b.mode
	var digits, filled uint64
	for _, group := range m.groups {
		digits |= uint64(m.digits[uint8(in.take(group.bits))]) << (filled & 63)
		filled += 3 * uint64(group.count)
	}
	depth := m.endpointBits & 15
	mask := uint64(1)<<depth - 1
	for subset := range m.subsets {
		first, second := &b.endpoints[subset][0], &b.endpoints[subset][1]
		first[3], second[3] = 255, 255
		for channel := range m.channels {
			pair := in.take(2 * depth)
			first[channel&3] = m.endpoints[uint8(digits&7<<depth|pair&mask)]
			second[channel&3] = m.endpoints[uint8(digits>>3&7<<depth|pair>>depth)]
			digits >>= 6
		}
		if m.channels == 2 {
			*first = color{first[0], first[0], first[0], first[1]}
			*second = color{second[0], second[0], second[0], second[1]}
		}
	}
	return in
}

// readWeights takes half a block at a time, which fits a word.
func (b *uastcBlock) readWeights(in word128) {
	depth, anchored := b.mode.weightBits, uint(b.shape.anchored)
	for start := 0; start < 16; start += 8 {
		word, used := in.low, uint(0)
		for i := start; i < start+8; i++ {
			size := (depth - anchored&1) & 7
			mask := uint8(1)<<size - 1
			b.weights[0][i&15] = uint8(word>>(used&63)) & mask
			used += size
			if b.mode.planes == 2 {
				b.weights[1][i&15] = uint8(word>>(used&63)) & mask
				used += size
			}
			anchored >>= 1
		}
		in.take(used)
	}
}

func (b *uastcBlock) moveAlphaToGreen() {
	for subset := range b.endpoints {
		for i, c := range b.endpoints[subset] {
			b.endpoints[subset][i] = color{c[0], c[3], 0, 255}
		}
	}
	b.apart = [4]int{0, 3, 2, 1}[b.apart]
}

func (b *uastcBlock) unpack(out *Texels) {
	m := b.mode
	if m == nil {
		solid := b.endpoints[0][0].word()
		for i := 0; i < len(out); i += 4 {
			*(*[4]uint32)(out[i:]) = [4]uint32{solid, solid, solid, solid}
		}
		return
	}
	var lanes [4][2]uint64
	for subset := range m.subsets {
		lanes[subset] = [2]uint64{b.endpoints[subset][0].lanes(), b.endpoints[subset][1].lanes()}
	}
	for i, subset := range &b.shape.subsets {
		out[i] = uastcMix(&lanes[subset&3], m.shares[b.weights[0][i]&31])
	}
	if m.planes == 2 {
		mask := uint32(0xff) << (8 * b.apart)
		for i, weight := range &b.weights[1] {
			out[i] = out[i]&^mask | uastcMix(&lanes[0], m.shares[weight&31])&mask
		}
	}
}

// uastcMix gives the top byte of a mix of endpoints that were widened to 16 bits. That is (257×sum + 32) >> 14,
// which is rearranged here to stay within a lane.
func uastcMix(endpoints *[2]uint64, share uint8) uint32 {
	sum := endpoints[0]*uint64(64-share) + endpoints[1]*uint64(share)
	return fromLanes((sum + (sum+32*laneOnes)>>8&laneBytes) >> 6)
}
