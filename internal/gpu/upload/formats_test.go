package upload

import (
	"bytes"
	"image"
	"slices"
	"testing"

	"github.com/weft/weft/frames"
	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/internal/texel"
	"github.com/weft/weft/vk"
)

// The sizes end in part of a block, and the budget cuts layers between rows of blocks.
func TestBlocksAndLayersArriveWhole(t *testing.T) {
	t.Parallel()
	for _, format := range []texel.Format{texel.RGBA16F, texel.BC1, texel.BC7SRGB} {
		r := newRig(t, 200)
		if !r.device.CanSample(vk.Format(format)) {
			continue // Only RGBA16F is promised.
		}
		const layers = 3
		size, layout := image.Pt(22, 13), format.Layout()
		texture, err := r.device.NewImage(vk.ImageConfig{
			Name: layout.Name, Size: size, Format: vk.Format(format), Levels: 5, Layers: layers, Use: vk.UseShader | vk.UseCopyTo | vk.UseCopyFrom,
		})
		r.keep(texture, err)
		var levels [][]byte
		for level := range texture.Levels() {
			levels = append(levels, r.noise(layers*layout.Bytes(texel.LevelSize(size, level))))
		}
		for ticket := r.Image(texture, levels); !ticket.Ready(); {
			if sent := r.frame(r.Send, nil); sent == 0 || sent > 200 {
				t.Fatalf("%s: a frame sent %d bytes", layout.Name, sent)
			}
		}

		want := slices.Concat(levels...)
		out := r.newBuffer(len(want), vk.ReadbackMemory)
		r.frame(r.Send, func(slot *frames.Slot) {
			slot.Commands.ImageBarrier(texture, vk.UseShader, vk.UseCopyFrom)
			offset := 0
			for i := range layers * len(levels) {
				part := vk.Subimage{Image: texture, Level: i / layers, Layer: i % layers}
				area := image.Rectangle{Max: texel.LevelSize(size, part.Level)}
				slot.Commands.CopyFromSubimage(part, area, out, offset)
				offset += layout.Bytes(area.Max)
			}
			slot.Commands.Barrier(vk.UseCopyTo, vk.UseHost)
		})
		vktest.Check(t, r.device.WaitIdle())
		if !bytes.Equal(out.Bytes(), want) {
			t.Errorf("%s: the device holds other bytes than were uploaded", layout.Name)
		}
	}
}
