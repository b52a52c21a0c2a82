package basis

import "fmt"

// Transcode fills an image from its slices. That of alpha is empty if the image is opaque.
func (t *ETC1S) Transcode(out Image, colorSlice, alphaSlice []byte) error {
	across, down := out.blocks()
	colors, alphas := t.newSlice(colorSlice, across), t.newSlice(alphaSlice, across)
	for y := range down {
		if err := colors.next(); err != nil {
			return fmt.Errorf("the ETC1S colour slice, at row %d: %w", 4*y, err)
		}
		var alphaRow []etc1sBlock
		if len(alphaSlice) > 0 {
			if err := alphas.next(); err != nil {
				return fmt.Errorf("the ETC1S alpha slice, at row %d: %w", 4*y, err)
			}
			alphaRow = alphas.row
		}
		if out.Target == BC7 {
			t.rowToBC7(out.Bytes[y*across*BlockBytes:], colors.row, alphaRow, out.GreenInAlpha)
		} else {
			t.unpackRow(&out, y, colors.row, alphaRow)
		}
	}
	return nil
}

// unpackRow takes alpha from the green of its slice.
func (t *ETC1S) unpackRow(out *Image, y int, colors, alphas []etc1sBlock) {
	if t.palettes == nil {
		t.makePalettes()
	}
	var texels Texels
	for x, block := range colors {
		palette, shades := &t.palettes[block.endpoint], t.selectors[block.selector].shades
		for i := 0; i < len(texels); i += 4 {
			texels[i], texels[i+1] = palette[shades%4], palette[shades>>2%4]
			texels[i+2], texels[i+3] = palette[shades>>4%4], palette[shades>>6%4]
			shades >>= 8
		}
		if alphas != nil {
			kept, shift := ^uint32(opaque), 16
			if out.GreenInAlpha {
				kept, shift = opaque|0xff, 0
			}
			palette, shades = &t.palettes[alphas[x].endpoint], t.selectors[alphas[x].selector].shades
			for i := range texels {
				texels[i] = texels[i]&kept | palette[shades%4]&0xff00<<shift
				shades >>= 2
			}
		}
		out.Put(x, y, &texels)
	}
}

func (t *ETC1S) makePalettes() {
	t.palettes = make([][4]uint32, len(t.endpoints))
	for i, e := range t.endpoints {
		for channel, base := range e.base {
			for shade, value := range shadesOf(base, e.intensity) {
				t.palettes[i][shade] |= uint32(value)<<(8*channel) | opaque
			}
		}
	}
}

func (t *ETC1S) rowToBC7(out []byte, colors, alphas []etc1sBlock, greenInAlpha bool) {
	t.colors.prepare(t.endpoints, colorFits)
	if alphas != nil {
		t.alphas.prepare(t.endpoints, alphaFits)
	}
	for x, block := range colors {
		colorEnds, colorWeights := t.colors.encode(block.endpoint, t.selectors[block.selector])
		var rotation uint64
		alphaEnds, alphaWeights := uint64(0xffff), uint32(0)
		if alphas != nil {
			alphaEnds, alphaWeights = t.alphas.encode(alphas[x].endpoint, t.selectors[alphas[x].selector])
			if greenInAlpha {
				// Green and alpha change places as the block is read, so green is stored as opaque.
				const pair = 1<<14 - 1
				rotation, colorEnds = 2, colorEnds&pair|pair<<14
			}
		}
		mode5(rotation, colorEnds, alphaEnds, colorWeights, alphaWeights).store(out[x*BlockBytes:])
	}
}
