package frames

import (
	"errors"
	"image"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/vk"
)

// fakeDisplay presents to nowhere, but signals and waits on real semaphores, so that validation
// sees any that is misused.
type fakeDisplay struct {
	device      *vk.Device
	framebuffer image.Point
	extent      image.Point // The surface's size, unless it is flexible.
	flexible    bool        // As on Wayland: any size will do, and none is ever out of date.
	format      vk.Format

	afterQuery         func()
	acquires, presents []vk.Fit // Results to give first.
	hidden             bool     // No image comes back.

	built, shown int
	mode         vk.PresentMode
}

func (d *fakeDisplay) resize(size image.Point)      { d.framebuffer, d.extent = size, size }
func (d *fakeDisplay) framebufferSize() image.Point { return d.framebuffer }
func (d *fakeDisplay) shows() vk.Use                { return vk.UseShader }

func (d *fakeDisplay) SurfaceInfo() (vk.SurfaceInfo, error) {
	info := vk.SurfaceInfo{
		Formats: []vk.Format{d.format}, Modes: []vk.PresentMode{vk.FIFO, vk.Immediate}, MinSize: d.extent, MaxSize: d.extent, Readable: true,
	}
	if d.flexible {
		info.MinSize, info.MaxSize = image.Pt(1, 1), image.Pt(100, 100)
	}
	if d.afterQuery != nil {
		d.afterQuery()
	}
	return info, nil
}

func (d *fakeDisplay) newSwapchain(config vk.SwapchainConfig, _ swapchain) (swapchain, error) {
	if !d.flexible && config.Size != d.extent {
		return nil, vk.ErrOutOfDate
	}
	chain := &fakeSwapchain{fakeDisplay: d, waited: map[*vk.Semaphore]int{}}
	for range 4 {
		picture, err := d.device.NewImage(vk.ImageConfig{Size: config.Size, Format: config.Format, Use: vk.UseTarget | vk.UseShader | vk.UseCopyFrom})
		if err != nil {
			chain.Destroy()
			return nil, err
		}
		chain.images = append(chain.images, picture)
	}
	d.built, d.mode = d.built+1, config.Mode
	return chain, nil
}

type fakeSwapchain struct {
	*fakeDisplay
	images []*vk.Image
	next   int
	waited map[*vk.Semaphore]int // The image that each was presented with.
}

func (c *fakeSwapchain) Images() []*vk.Image { return c.images }

func (c *fakeSwapchain) fit(script *[]vk.Fit) (fit vk.Fit) {
	if len(*script) > 0 {
		fit, *script = (*script)[0], (*script)[1:]
	} else if !c.flexible && c.images[0].Size() != c.extent {
		fit = vk.OutOfDate
	}
	return fit
}

func (c *fakeSwapchain) Acquire(signal *vk.Semaphore, _ time.Duration) (int, vk.Fit, error) {
	fit := c.fit(&c.acquires)
	if fit == vk.OutOfDate || c.hidden {
		return -1, fit, nil
	}
	c.next = (c.next + 1) % len(c.images)
	return c.next, fit, c.device.Submit(vk.Submission{Signal: signal})
}

func (c *fakeSwapchain) Present(index int, wait *vk.Semaphore) (vk.Fit, error) {
	if earlier, ok := c.waited[wait]; ok && earlier != index {
		return 0, errors.New("one semaphore was presented with two images")
	}
	c.waited[wait] = index
	c.shown++
	return c.fit(&c.presents), c.device.Submit(vk.Submission{Waits: []vk.Wait{{Semaphore: wait, Before: vk.UseShader}}})
}

func (c *fakeSwapchain) Destroy() {
	for _, picture := range c.images {
		picture.Destroy()
	}
}

var windowSize = image.Pt(40, 30)

func newFakeDisplay(device *vk.Device) *fakeDisplay {
	return &fakeDisplay{device: device, framebuffer: windowSize, extent: windowSize, format: vk.BGRA8}
}

func startWindow(t *testing.T) (*painter, *fakeDisplay) {
	t.Helper()
	d := newFakeDisplay(vktest.Open(t, vk.Config{}))
	return start(t, d.device, Config{}, d), d
}

func TestColourIsTheSameOnEveryFormat(t *testing.T) {
	t.Parallel()
	d := newFakeDisplay(vktest.Open(t, vk.Config{}))
	for _, d.format = range []vk.Format{vk.BGRA8, vk.BGRA8SRGB, vk.RGBA8, vk.RGBA8SRGB} {
		start(t, d.device, Config{}, d).expectPicture(t, windowSize)
	}
}

func TestSteadyWindowKeepsItsSwapchainAndMakesNoGarbage(t *testing.T) {
	p, d := startWindow(t)
	for range 5 {
		p.must(t, nil)
	}
	if n := testing.AllocsPerRun(20, func() { p.must(t, nil) }); n != 0 || d.built != 1 || d.shown != 26 {
		t.Errorf("%v allocations a frame, %d swapchains and %d presents", n, d.built, d.shown)
	}
}

func TestStormsOfResults(t *testing.T) {
	storm := func(fit vk.Fit) (script []vk.Fit) {
		for range 10 {
			script = append(script, fit)
		}
		return script
	}
	for name, c := range map[string]struct {
		acquires, presents []vk.Fit
		built, shown       int
	}{
		"out of date at acquire": {storm(vk.OutOfDate), nil, 11, 3},
		"out of date at present": {nil, storm(vk.OutOfDate), 11, 13},
		"suboptimal at acquire":  {storm(vk.Suboptimal), nil, 2, 13},
		"suboptimal at present":  {nil, storm(vk.Suboptimal), 2, 13},
		"suboptimal twice":       {[]vk.Fit{vk.Suboptimal, vk.Optimal, vk.Suboptimal}, nil, 3, 13},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p, d := startWindow(t)
			d.acquires, d.presents = c.acquires, c.presents
			for range 12 {
				p.must(t, nil)
			}
			p.expectPicture(t, windowSize)
			if d.built != c.built || d.shown != c.shown {
				t.Errorf("%d swapchains and %d presents, want %d and %d", d.built, d.shown, c.built, c.shown)
			}
		})
	}
}

func TestDroppedFrameStillRunsItsCommands(t *testing.T) {
	t.Parallel()
	p, d := startWindow(t)
	buffer, err := d.device.NewBuffer(vk.BufferConfig{Size: 2, Memory: vk.ReadbackMemory})
	vktest.Check(t, err)
	defer p.Retire(buffer)
	for i, drop := range []func(){func() { d.resize(image.Pt(50, 50)) }, func() { d.hidden = true }} {
		buffer.Bytes()[0] = byte(i + 7)
		var capture *Capture
		slot := p.must(t, func(slot *Slot) {
			slot.Commands.CopyBuffer(buffer, buffer, vk.Region{To: 1, Size: 1})
			slot.Commands.Barrier(vk.UseCopyTo, vk.UseHost)
			capture = p.Capture()
			drop()
		})
		vktest.Check(t, p.Wait(slot.Frame))
		if _, err := capture.Image(); slot.Drawn || !errors.Is(err, ErrNotDrawn) || buffer.Bytes()[1] != byte(i+7) {
			t.Errorf("drawn: %v, capture: %v, copied: %v", slot.Drawn, err, buffer.Bytes())
		}
	}
	d.hidden = false
	p.expectPicture(t, image.Pt(50, 50))
}

func TestMinimiseAndRestore(t *testing.T) {
	t.Parallel()
	d := newFakeDisplay(vktest.Open(t, vk.Config{}))
	d.resize(image.Point{})
	p := start(t, d.device, Config{}, d)
	idle := func() {
		t.Helper()
		for range 3 {
			if _, err := p.Begin(); !errors.Is(err, ErrNoArea) {
				t.Fatalf("got %v", err)
			}
		}
	}
	idle()
	for _, minimise := range []func(){
		func() { d.resize(image.Pt(40, 0)) },
		func() { d.extent = image.Point{}; p.must(t, nil) }, // Only the surface knows.
	} {
		d.resize(windowSize)
		p.expectPicture(t, windowSize)
		minimise()
		idle()
	}
	vktest.Check(t, p.Close())
}

func TestSizeChangesBetweenQueryAndCreation(t *testing.T) {
	t.Parallel()
	p, d := startWindow(t)
	changes := 11
	d.afterQuery = func() {
		if changes > 0 {
			changes--
			d.resize(image.Pt(20+changes, 20))
		}
	}
	for changes > 0 {
		if _, err := p.frame(nil); !errors.Is(err, ErrNoArea) {
			vktest.Check(t, err)
		}
	}
	p.expectPicture(t, image.Pt(20, 20))
}

func TestFramebufferSizeRulesAFlexibleSurface(t *testing.T) {
	t.Parallel()
	p, d := startWindow(t)
	d.flexible = true
	p.expectPicture(t, windowSize)
	d.framebuffer = windowSize.Mul(2) // Moved to a HiDPI screen.
	p.expectPicture(t, windowSize.Mul(2))
	d.framebuffer = image.Pt(500, 50)
	p.expectPicture(t, image.Pt(100, 50))
	p.expectPicture(t, image.Pt(100, 50))
	if d.built != 3 || p.Resize(windowSize) == nil {
		t.Errorf("%d swapchains, or Resize was accepted", d.built)
	}
}

func TestPresentModeFallsBack(t *testing.T) {
	t.Parallel()
	var log strings.Builder
	d := newFakeDisplay(vktest.Open(t, vk.Config{Logger: slog.New(slog.NewTextHandler(&log, nil))}))
	for wanted, want := range map[vk.PresentMode]vk.PresentMode{vk.FIFO: vk.FIFO, vk.Immediate: vk.Immediate, vk.Mailbox: vk.Immediate, vk.Relaxed: vk.FIFO} {
		log.Reset()
		start(t, d.device, Config{PresentMode: wanted}, d).must(t, nil)
		if d.mode != want || strings.Contains(log.String(), "wanted="+wanted.String()) != (wanted != want) {
			t.Errorf("%v became %v, and logged %q", wanted, d.mode, &log)
		}
	}
}

func TestThePresentModeChangesWithOneNewSwapchain(t *testing.T) {
	t.Parallel()
	p, d := startWindow(t)
	for _, step := range []struct {
		wanted, mode vk.PresentMode
		built        int
	}{{vk.FIFO, vk.FIFO, 1}, {vk.Immediate, vk.Immediate, 2}, {vk.Mailbox, vk.Immediate, 2}, {vk.FIFO, vk.FIFO, 3}} {
		for range 2 {
			p.SetPresentMode(step.wanted)
			p.expectPicture(t, windowSize)
		}
		if d.mode != step.mode || d.built != step.built {
			t.Errorf("%+v: swapchain %d has %v", step, d.built, d.mode)
		}
	}
}
