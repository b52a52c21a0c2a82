package frames

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/vk"
)

var (
	black  = color.RGBA{A: 255}
	orange = color.RGBA{R: 255, G: 188, A: 255} // Linear 1, 0.5, 0.
)

// painter draws an orange triangle in the top left corner of each frame.
type painter struct {
	*Ring
	kit      *vktest.Kit
	pipeline *vk.Pipeline
	pools    [3]*vk.CommandPool
	stream   vk.Stream
}

// newPainter takes over the ring. Close it even after an error.
func newPainter(ring *Ring) (p *painter, err error) {
	p = &painter{Ring: ring}
	if p.kit, err = vktest.NewKit(ring.device, vktest.Paint{Color: [4]float32{1, 0.5, 0, 1}}); err != nil {
		return p, err
	}
	config := p.kit.Pipeline(ring.Pass())
	if !ring.Format().IsSRGB() {
		config.Constants = []uint32{1}
	}
	p.pipeline, err = ring.device.NewPipeline(config)
	for i := 0; err == nil && i < ring.InFlight(); i++ {
		p.pools[i], err = ring.device.NewCommandPool("painter", vk.GraphicsQueue)
	}
	return p, err
}

func (p *painter) close() {
	_ = p.Close()
	for _, pool := range p.pools {
		pool.Destroy()
	}
	p.pipeline.Destroy()
	p.kit.Destroy()
}

// frame draws one, and calls during, if given, between Begin and End.
func (p *painter) frame(during func(*Slot)) (*Slot, error) {
	slot, err := p.Begin()
	if err != nil {
		return nil, err
	}
	p.stream.Reset()
	p.kit.Bind(&p.stream, p.pipeline, slot.Size, 0)
	p.stream.DrawIndexedEach(3, 1, vktest.TopLeft, 0, 0)
	if err := p.pools[slot.Index].Reset(); err != nil {
		return nil, err
	}
	secondary, err := p.pools[slot.Index].Record(p.Pass(), &p.stream)
	if err != nil {
		return nil, err
	}
	if during != nil {
		during(slot)
	}
	return slot, p.End(secondary)
}

func (p *painter) must(t *testing.T, during func(*Slot)) *Slot {
	t.Helper()
	slot, err := p.frame(during)
	vktest.Check(t, err)
	return slot
}

// expectPicture draws a frame, and checks its size and pixels.
func (p *painter) expectPicture(t *testing.T, size image.Point) {
	t.Helper()
	var capture *Capture
	p.must(t, func(*Slot) { capture = p.Capture() })
	picture, err := capture.Image()
	vktest.Check(t, err)
	if picture.Rect.Size() != size {
		t.Fatalf("the picture is %v, want %v", picture.Rect.Size(), size)
	}
	corner, rest := picture.RGBAAt(0, 0), picture.RGBAAt(size.X-1, size.Y-1)
	if corner.G == 187 { // 0.5 encodes to 187.52, and drivers may round either way.
		corner.G++
	}
	if corner != orange || rest != black {
		t.Fatalf("the corners are %v and %v, want %v and %v", corner, rest, orange, black)
	}
}

func start(t *testing.T, device *vk.Device, config Config, screen display) *painter {
	t.Helper()
	ring, err := newRing(device, config, screen)
	vktest.Check(t, err)
	p, err := newPainter(ring)
	t.Cleanup(p.close)
	vktest.Check(t, err)
	return p
}

func startOffscreen(t *testing.T, config Config) *painter {
	t.Helper()
	config.Size = image.Pt(32, 24)
	return start(t, vktest.Open(t, vk.Config{}), config, nil)
}

func TestSlotsRotate(t *testing.T) {
	for count := 1; count <= 3; count++ {
		t.Run(fmt.Sprint(count), func(t *testing.T) {
			t.Parallel()
			p := startOffscreen(t, Config{InFlight: count})
			for i := range 10 {
				slot := p.must(t, nil)
				finished := uint64(max(0, i+1-count))
				if slot.Index != i%count || slot.Frame != uint64(i+1) || !slot.Drawn || p.completed != finished {
					t.Fatalf("frame %d is number %d in slot %d, with %d completed", i+1, slot.Frame, slot.Index, p.completed)
				}
				if gpu := slot.Previous; p.device.Info().Timestamps && (gpu.Frame != finished || finished > 0 && gpu.End <= gpu.Start) {
					t.Fatalf("frame %d has the GPU time %+v", i+1, gpu)
				}
			}
			p.expectPicture(t, image.Pt(32, 24))
		})
	}
}

type destroyer func()

func (d destroyer) Destroy() { d() }

func TestRetirementFollowsFences(t *testing.T) {
	t.Parallel()
	p := startOffscreen(t, Config{InFlight: 3})
	var log []string
	retire := func(name string) {
		p.Retire(destroyer(func() { log = append(log, fmt.Sprint(name, " after ", p.completed)) }))
	}
	p.must(t, func(*Slot) { retire("in 1") })
	p.must(t, nil)
	retire("past 2")
	p.Retire(destroyer(func() { retire("nested") }))
	for range 3 {
		p.must(t, nil)
	}
	vktest.Check(t, p.Wait(4))
	p.must(t, func(*Slot) { retire("in 6") })
	vktest.Check(t, p.Close())
	retire("late")
	if want := []string{"in 1 after 1", "past 2 after 2", "nested after 4", "in 6 after 6", "late after 6"}; !slices.Equal(log, want) {
		t.Errorf("got %q, want %q", log, want)
	}
}

func TestResizeWithFramesInFlight(t *testing.T) {
	t.Parallel()
	p := startOffscreen(t, Config{InFlight: 3})
	pass, size := p.Pass(), image.Pt(32, 24)
	for i := range 8 {
		next := image.Pt(10+7*i, 60-5*i)
		if slot := p.must(t, func(*Slot) { vktest.Check(t, p.Resize(next)) }); slot.Size != size {
			t.Fatalf("the frame is %v, want %v", slot.Size, size)
		}
		size = next
	}
	for _, bad := range []image.Point{{900000, 900000}, {0, 5}, {5, -1}} {
		if err := p.Resize(bad); err == nil || !strings.Contains(err.Error(), "size") {
			t.Errorf("Resize(%v) gave %v", bad, err)
		}
	}
	p.expectPicture(t, size)
	if p.Pass() != pass {
		t.Error("the screen pass changed")
	}
}

func TestCapturesArriveWithoutWaiting(t *testing.T) {
	t.Parallel()
	p := startOffscreen(t, Config{})
	var captures []*Capture
	for i := range 5 {
		p.must(t, func(slot *Slot) {
			slot.Clear[2] = float32(i) / 255
			captures = append(captures, p.Capture())
		})
		if captures[i].Ready() || i >= 2 && !captures[i-2].Ready() {
			t.Fatalf("after frame %d, the wrong captures are ready", i+1)
		}
	}
	vktest.Check(t, p.Close())
	for i, capture := range captures {
		picture, err := capture.Image()
		vktest.Check(t, err)
		if got := picture.RGBAAt(31, 23).B; int(got) != i {
			t.Errorf("capture %d shows frame %d", i, got)
		}
	}
}

func TestMisuseIsAnError(t *testing.T) {
	t.Parallel()
	p := startOffscreen(t, Config{})
	refused := func(err error, words string) {
		t.Helper()
		if err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want %q", err, words)
		}
	}
	_, err := New(p.device, Config{InFlight: 4})
	refused(err, "1, 2 or 3")
	_, err = New(p.device, Config{Size: image.Pt(900000, 900000)})
	refused(err, "size")
	refused(p.End(), "no frame")
	_, err = p.Capture().Image()
	refused(err, "between Begin and End")
	p.must(t, func(slot *Slot) {
		_, err = p.Begin()
		refused(err, "End it first")
		refused(p.Wait(slot.Frame), "has not ended")
	})
	_, err = p.Begin()
	vktest.Check(t, err)
	abandoned := p.Capture()
	vktest.Check(t, errors.Join(p.Close(), p.Close()))
	_, err = abandoned.Image()
	refused(err, "closed")
	_, err = p.Begin()
	refused(err, "closed")
}

func TestFramesMakeNoGarbage(t *testing.T) {
	p := startOffscreen(t, Config{})
	for range 4 {
		p.must(t, nil)
	}
	if n := testing.AllocsPerRun(50, func() { p.must(t, nil) }); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}

func TestANilDeviceIsAnError(t *testing.T) {
	_, err := New(nil, Config{})
	vktest.OneLine(t, err, "device is nil")
}
