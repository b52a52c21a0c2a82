package upload

import (
	"bytes"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/weft/weft/frames"
	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/internal/texel"
	"github.com/weft/weft/vk"
)

type rig struct {
	*Queue
	t      *testing.T
	ring   *frames.Ring
	random *rand.ChaCha8
}

func newRig(t *testing.T, budget int) *rig {
	device := vktest.Open(t, vk.Config{})
	ring, err := frames.New(device, frames.Config{Size: image.Pt(8, 8)})
	vktest.Check(t, err)
	r := &rig{New(device, budget), t, ring, rand.NewChaCha8([32]byte{})}
	t.Cleanup(func() {
		_ = ring.Close()
		r.Destroy()
	})
	return r
}

func (r *rig) keep(resource frames.Resource, err error) {
	vktest.Check(r.t, err)
	r.t.Cleanup(func() { r.ring.Retire(resource) })
}

func (r *rig) noise(size int) []byte {
	data := make([]byte, size)
	_, _ = r.random.Read(data)
	return data
}

func (r *rig) newBuffer(size int, memory vk.Memory) *vk.Buffer {
	buffer, err := r.device.NewBuffer(vk.BufferConfig{Name: "destination", Size: size, Usage: vk.VertexUsage, Memory: memory})
	r.keep(buffer, err)
	return buffer
}

func (r *rig) newTexture(size image.Point, count int) (texture *vk.Image, levels [][]byte) {
	texture, err := r.device.NewImage(vk.ImageConfig{
		Name: "texture", Size: size, Format: vk.RGBA8, Levels: count, Use: vk.UseShader | vk.UseCopyTo | vk.UseCopyFrom,
	})
	r.keep(texture, err)
	for level := range count {
		size := texel.LevelSize(texture.Size(), level)
		levels = append(levels, r.noise(4*size.X*size.Y))
	}
	return texture, levels
}

func frameOf(slot *frames.Slot) Frame {
	return Frame{Slot: slot.Index, Number: slot.Frame, Commands: &slot.Commands, Waiter: slot}
}

// frame runs one, with then, if given, adding commands after the uploads. It returns the bytes staged.
func (r *rig) frame(stage func(Frame) error, then func(*frames.Slot)) int {
	slot, err := r.ring.Begin()
	vktest.Check(r.t, err)
	before := r.Pending()
	vktest.Check(r.t, stage(frameOf(slot)))
	if then != nil {
		then(slot)
	}
	vktest.Check(r.t, r.ring.End())
	return before - r.Pending()
}

// deliver runs frames until the ticket is ready. In that very frame it reads the buffer or the
// texture back, and compares. It returns the bytes that each frame staged.
func (r *rig) deliver(stage func(Frame) error, ticket *Ticket, buffer *vk.Buffer, texture *vk.Image, want ...[]byte) (staged []int) {
	r.t.Helper()
	all := slices.Concat(want...)
	out := r.newBuffer(len(all), vk.ReadbackMemory)
	for done := false; !done; {
		staged = append(staged, r.frame(stage, func(slot *frames.Slot) {
			if done = ticket.Ready(); !done {
				return
			}
			if buffer != nil {
				slot.Commands.CopyBuffer(buffer, out, vk.Region{Size: len(all)})
			} else {
				slot.Commands.ImageBarrier(texture, vk.UseShader, vk.UseCopyFrom)
				for level, offset := 0, 0; level < len(want); level, offset = level+1, offset+len(want[level]) {
					slot.Commands.CopyFromImage(texture, level, image.Rectangle{Max: texel.LevelSize(texture.Size(), level)}, out, offset)
				}
			}
			slot.Commands.Barrier(vk.UseCopyTo, vk.UseHost)
		}))
		if len(staged) > 1000 {
			r.t.Fatal("the upload makes no progress")
		}
	}
	vktest.Check(r.t, r.device.WaitIdle())
	if !bytes.Equal(out.Bytes(), all) {
		r.t.Error("the device holds other bytes than were uploaded")
	}
	return staged
}

func TestBuffersKeepToTheBudgetAndTheirOrder(t *testing.T) {
	t.Parallel()
	r := newRig(t, 1000)
	buffer, data := r.newBuffer(3501, vk.DeviceMemory), r.noise(3501)
	tickets := []*Ticket{
		r.Buffer(buffer, 3200, data[3200:]), r.Buffer(buffer, 0, nil), r.Buffer(buffer, 0, data[:2501]), r.Buffer(buffer, 2501, data[2501:3200]),
	}
	if staged := r.deliver(r.Send, tickets[3], buffer, nil, data); !slices.Equal(staged, []int{1000, 1000, 1000, 501}) {
		t.Errorf("frames staged %v bytes", staged)
	}
	for i, want := range []uint64{1, 1, 3, 4} {
		if got := tickets[i].frame; got != want {
			t.Errorf("upload %d is ready in frame %d, want %d", i, got, want)
		}
	}
}

func TestImagesAreCutBetweenRows(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ budget, granularity, most int }{
		{1000, 1, 1000},
		{100, 1, 37 * 4}, // One row is over the budget.
		{1000, 4, 1000},
		{1000, 16, 16 * 37 * 4},
		{1000, 0, 21 * 37 * 4},
	} {
		r := newRig(t, c.budget)
		r.rows = c.granularity
		texture, levels := r.newTexture(image.Pt(37, 21), 6)
		ticket := r.Image(texture, levels)
		stage := func(frame Frame) error {
			err := r.Send(frame)
			for _, command := range vktest.Commands(&r.copier.copies) {
				if command.Name != "CopyToImage" {
					continue
				}
				level, top, rows := int(command.Args[4]), int(command.Args[6]), int(command.Args[8])
				step, height := c.granularity, texel.LevelSize(texture.Size(), level).Y
				if step == 0 {
					step = height
				}
				if top%step != 0 || rows%step != 0 && top+rows != height {
					t.Errorf("%+v: copied %d rows from row %d of %d", c, rows, top, height)
				}
			}
			return err
		}
		if staged := r.deliver(stage, ticket, nil, texture, levels...); len(staged) < 2 || slices.Max(staged) > c.most {
			t.Errorf("%+v: frames staged %v bytes", c, staged)
		}
	}
}

func TestDrawingBesideUploads(t *testing.T) {
	t.Parallel()
	drawBesideUploads(t)
}

// drawBesideUploads draws each frame from a fresh range of one buffer, with earlier frames in flight.
func drawBesideUploads(t *testing.T) {
	r := newRig(t, 0)
	kit, err := vktest.NewKit(r.device, vktest.Paint{Color: [4]float32{1, 1, 1, 1}})
	r.keep(kit, err)
	pipeline, err := r.device.NewPipeline(kit.Pipeline(r.ring.Pass()))
	r.keep(pipeline, err)
	pool, err := r.device.NewCommandPool("draws", vk.GraphicsQueue)
	r.keep(pool, err)
	shared := r.newBuffer(8*24, vk.DeviceMemory)
	var captures []*frames.Capture
	for column := range 8 {
		right, corners := float32(column+1)/4-1, make([]byte, 24)
		vktest.Put(corners, []float32{right, -1, right, 3, right - 4, -1})
		r.Buffer(shared, 24*column, corners)
		slot, err := r.ring.Begin()
		vktest.Check(t, err)
		vktest.Check(t, r.Send(frameOf(slot)))
		var s vk.Stream
		kit.Bind(&s, pipeline, slot.Size, 0)
		s.BindVertices(0, shared, 0)
		s.DrawIndexed(3, 1, 0, int32(3*column), 0)
		secondary, err := pool.Record(r.ring.Pass(), &s)
		vktest.Check(t, err)
		captures = append(captures, r.ring.Capture())
		vktest.Check(t, r.ring.End(secondary))
	}
	for column, capture := range captures {
		picture, err := capture.Image()
		vktest.Check(t, err)
		if picture.RGBAAt(column, 0).R != 255 || picture.RGBAAt(column+1, 0).R != 0 {
			t.Errorf("frame %d did not draw its own upload", column+1)
		}
	}
}

func TestSendAllGrowsAndShrinks(t *testing.T) {
	t.Parallel()
	r := newRig(t, 256)
	buffer, data := r.newBuffer(1<<20, vk.DeviceMemory), r.noise(1<<20)
	for range 50 { // Mostly alignment.
		r.Image(r.newTexture(image.Pt(1, 1), 1))
	}
	r.Image(r.newTexture(image.Pt(64, 64), 7))
	if staged := r.deliver(r.SendAll, r.Buffer(buffer, 0, data), buffer, nil, data); len(staged) != 1 || r.Pending() != 0 {
		t.Errorf("frames staged %v bytes", staged)
	}
	grown := r.device.MemoryUse().Used
	r.frame(r.SendAll, nil)
	r.frame(r.SendAll, nil)
	if freed := grown - r.device.MemoryUse().Used; freed < 1<<20 {
		t.Errorf("only %d bytes of staging were freed", freed)
	}
}

func TestCancel(t *testing.T) {
	t.Parallel()
	r := newRig(t, 1000)
	doomed, err := r.device.NewImage(vk.ImageConfig{Name: "doomed", Size: image.Pt(32, 32), Format: vk.RGBA8})
	vktest.Check(t, err)
	buffer, data := r.newBuffer(500, vk.DeviceMemory), r.noise(500)
	begun, waiting := r.Image(doomed, [][]byte{r.noise(4096)}), r.Buffer(buffer, 0, r.noise(500))
	waiting.Cancel()
	r.frame(r.Send, nil)
	kept := r.Buffer(buffer, 0, data)
	begun.Cancel()
	begun.Cancel()
	r.ring.Retire(doomed)
	if staged := r.deliver(r.Send, kept, buffer, nil, data); !slices.Equal(staged, []int{500}) {
		t.Errorf("frames staged %v bytes", staged)
	}
	kept.Cancel()
	if begun.Ready() || waiting.Ready() || !kept.Ready() || r.Pending() != 0 {
		t.Errorf("ready: %v, %v, %v, with %d bytes pending", begun.Ready(), waiting.Ready(), kept.Ready(), r.Pending())
	}
}

func TestIdleAndStreamingFramesMakeNoGarbage(t *testing.T) {
	r := newRig(t, 100)
	r.Buffer(r.newBuffer(5000, vk.DeviceMemory), 0, r.noise(5000))
	for range 4 {
		r.frame(r.Send, nil)
	}
	for _, state := range []string{"streaming", "idle"} {
		if n := testing.AllocsPerRun(46, func() { r.frame(r.Send, nil) }); n != 0 || r.Pending() != 0 {
			t.Errorf("%s: %v allocations a frame, and %d bytes left", state, n, r.Pending())
		}
	}
}

// Each range that was written, and nothing else, is released after its copy and acquired alike.
func TestHandOversPair(t *testing.T) {
	t.Parallel()
	r := newRig(t, 1000)
	r.dedicated = true
	buffer := r.newBuffer(4096, vk.DeviceMemory)
	r.Buffer(buffer, 100, r.noise(50))
	r.Buffer(buffer, 150, r.noise(50))
	r.Buffer(buffer, 1000, r.noise(1000))
	r.Image(r.newTexture(image.Pt(16, 16), 1))

	type handOver struct {
		name string
		what [3]uint64 // A buffer, an offset and a size, or an image and its two layouts.
	}
	handOvers := func(s *vk.Stream) (list []handOver) {
		copied := s != &r.copier.copies
		for _, c := range vktest.Commands(s) {
			copied = copied || c.Name == "CopyBuffer" || c.Name == "CopyToImage"
			if (c.Name == "BufferBarrier" || c.Name == "ImageBarrier") && c.Args[4] == 1 && copied {
				list = append(list, handOver{c.Name, [3]uint64(c.Args[5:])})
			}
		}
		return list
	}
	const copyLayout, shaderLayout = 7, 5
	for frame, want := range [][]handOver{
		{{"BufferBarrier", [3]uint64{vktest.Handle(buffer), 100, 100}}, {"BufferBarrier", [3]uint64{vktest.Handle(buffer), 1000, 900}}},
		{{"BufferBarrier", [3]uint64{vktest.Handle(buffer), 1900, 100}}},
		{{"ImageBarrier", [3]uint64{vktest.Handle(r.last.image), copyLayout, shaderLayout}}},
	} {
		slot := frames.Slot{Frame: uint64(frame + 1)}
		vktest.Check(t, r.fill(&r.lanes[0], frameOf(&slot), false))
		if released, acquired := handOvers(&r.copier.copies), handOvers(&slot.Commands); !slices.Equal(released, want) || !slices.Equal(acquired, want) {
			t.Errorf("frame %d released %v and acquired %v, want %v", slot.Frame, released, acquired, want)
		}
	}
}
