package upload

import (
	"image"
	"testing"

	"github.com/weft/weft/internal/testing/shim"
	"github.com/weft/weft/vk"
)

func TestTransferQueue(t *testing.T) {
	t.Parallel()
	if _, ok := shim.Child(); ok {
		r := newRig(t, 1000)
		buffer, data := r.newBuffer(4500, vk.DeviceMemory), r.noise(4500)
		r.deliver(r.Send, r.Buffer(buffer, 0, data), buffer, nil, data)
		texture, levels := r.newTexture(image.Pt(37, 21), 6)
		r.deliver(r.Send, r.Image(texture, levels), nil, texture, levels...)
		return
	}
	report := shim.Rerun(t, shim.Options{Discrete: true, TransferQueue: true})
	graphics, transfer := report.Families[0], report.Families[1]
	// Each takes five frames. The buffer is handed over piece by piece, and the image once.
	const submissions, handOvers = 5 + 5, 5 + 1
	if transfer.Submissions != submissions || transfer.Releases != handOvers || graphics.Acquires != handOvers {
		t.Errorf("the transfer queue did %+v, and the graphics queue %+v", transfer, graphics)
	}
}

func TestDrawingBesideATransferQueue(t *testing.T) {
	t.Parallel()
	if _, ok := shim.Child(); ok {
		drawBesideUploads(t)
	} else if report := shim.Rerun(t, shim.Options{Discrete: true, TransferQueue: true}); report.Families[0].Acquires != 8 {
		t.Errorf("the queues did %+v", report.Families)
	}
}
