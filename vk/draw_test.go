package vk_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"runtime"
	"sync"
	"testing"

	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/vk"
)

var size = image.Pt(16, 16)

// The paints, by index.
const (
	red = iota
	green
	blue
	halfGreen
	white
)

var paints = []vktest.Paint{
	red:       {Color: [4]float32{1, 0, 0, 1}, Depth: 0.5, Step: 0.25},
	green:     {Color: [4]float32{0, 1, 0, 1}, Depth: 0.25},
	blue:      {Color: [4]float32{0, 0, 1, 1}, Depth: 0.75},
	halfGreen: {Color: [4]float32{0, 0.6, 0, 0.6}, Depth: 0.75},
	white:     {Color: [4]float32{1, 1, 1, 1}},
}

// studio is a device and a kit, with a test's objects destroyed at its end.
type studio struct {
	*vk.Device
	t       testing.TB
	kit     *vktest.Kit
	pool    *vk.CommandPool
	primary vk.Stream
}

func newStudio(t testing.TB, device *vk.Device) *studio {
	s := &studio{Device: device, t: t}
	kit, err := vktest.NewKit(device, paints...)
	s.kit = own[*vktest.Kit](t)(kit, err)
	s.pool = own[*vk.CommandPool](t)(s.NewCommandPool("studio", vk.GraphicsQueue))
	return s
}

func own[T interface{ Destroy() }](t testing.TB) func(T, error) T {
	return func(object T, err error) T {
		t.Helper()
		t.Cleanup(object.Destroy)
		vktest.Check(t, err)
		return object
	}
}

func (s *studio) buffer(config vk.BufferConfig) *vk.Buffer {
	return own[*vk.Buffer](s.t)(s.NewBuffer(config))
}

func (s *studio) pipeline(pass *vk.Pass, change func(*vk.PipelineConfig)) *vk.Pipeline {
	config := s.kit.Pipeline(pass)
	if change != nil {
		change(&config)
	}
	return own[*vk.Pipeline](s.t)(s.NewPipeline(config))
}

type target struct {
	pass        *vk.Pass
	framebuffer *vk.Framebuffer
	result      *vk.Image
}

func (s *studio) target(config vk.PassConfig, layers, layer int) (t target) {
	attachment := func(format vk.Format, samples int, use vk.Use) *vk.Image {
		if format == 0 {
			return nil
		}
		return own[*vk.Image](s.t)(s.NewImage(vk.ImageConfig{Name: "target", Size: size, Format: format, Samples: samples, Layers: layers, Use: use}))
	}
	const resultUse = vk.UseTarget | vk.UseShader | vk.UseCopyFrom
	t.pass = own[*vk.Pass](s.t)(s.NewPass(config))
	images := vk.FramebufferConfig{Pass: t.pass, Layer: layer}
	switch {
	case config.Color == 0:
		images.Depth = attachment(config.Depth, 1, resultUse)
		t.result = images.Depth
	case config.Samples > 1:
		images.Color, images.Depth = attachment(config.Color, config.Samples, vk.UseTarget), attachment(config.Depth, config.Samples, vk.UseTarget)
		images.Resolve = attachment(config.Color, 1, resultUse)
		t.result = images.Resolve
	default:
		images.Color, images.Depth = attachment(config.Color, 1, resultUse), attachment(config.Depth, 1, vk.UseTarget)
		t.result = images.Color
	}
	t.framebuffer = own[*vk.Framebuffer](s.t)(s.NewFramebuffer(images))
	return t
}

func (s *studio) screen() target {
	return s.target(vk.PassConfig{Color: vk.RGBA8, Depth: s.Info().DepthFormat, Then: vk.UseCopyFrom}, 0, 0)
}

type recorder func(*vk.Pass, *vk.Stream) (vk.CommandBuffer, error)

// draw adds a pass to the primary.
func (s *studio) draw(to target, record recorder, commands *vk.Stream) {
	secondary, err := record(to.pass, commands)
	vktest.Check(s.t, err)
	s.primary.BeginPass(to.pass, to.framebuffer, [4]float32{3: 1})
	s.primary.Execute(secondary)
	s.primary.EndPass()
}

// read runs the primary, and returns the result's bytes as if they were RGBA.
func (s *studio) read(from target) *image.RGBA {
	picture := image.NewRGBA(image.Rectangle{Max: size})
	out := s.buffer(vk.BufferConfig{Size: len(picture.Pix), Memory: vk.ReadbackMemory})
	s.primary.CopyFromImage(from.result, 0, picture.Rect, out, 0)
	s.primary.Barrier(vk.UseCopyTo, vk.UseHost)
	vktest.Check(s.t, vktest.Run(s.Device, &s.primary))
	s.primary.Reset()
	copy(picture.Pix, out.Bytes())
	return picture
}

func expect(t *testing.T, picture *image.RGBA, x, y int, r, g, b uint8) {
	t.Helper()
	if got, want := picture.RGBAAt(x, y), (color.RGBA{R: r, G: g, B: b, A: 255}); got != want {
		t.Errorf("pixel %d,%d is %v, want %v", x, y, got, want)
	}
}

func TestEveryWayToDrawGivesTheSamePixels(t *testing.T) {
	t.Parallel()
	s := newStudio(t, vktest.Open(t, vk.Config{}))
	screen := s.screen()
	pipeline := s.pipeline(screen.pass, nil)
	ways := map[string]func(*vk.Stream){
		"plain":     func(c *vk.Stream) { c.Draw(3, 3, vktest.TopLeft, 2) },
		"instanced": func(c *vk.Stream) { c.DrawIndexed(3, 3, vktest.TopLeft, 0, 2) },
		"each":      func(c *vk.Stream) { c.DrawIndexedEach(3, 3, 0, vktest.TopLeft, 2); c.DrawIndexedEach(3, 0, 0, 0, 0) },
	}
	if s.Info().MultiDrawIndirect {
		draws := s.buffer(vk.BufferConfig{Size: 3 * vk.IndirectDrawSize, Usage: vk.IndirectUsage, Memory: vk.HostMemory})
		vktest.Put(draws.Bytes(), []vk.IndirectDraw{{}, {Indices: 3, Instances: 1, FirstIndex: 3, FirstInstance: 2}, {Indices: 3, Instances: 2, VertexOffset: 3, FirstInstance: 3}})
		ways["indirect"] = func(c *vk.Stream) { c.DrawIndexedIndirect(draws, vk.IndirectDrawSize, 2) }
	}
	var first *image.RGBA
	for name, way := range ways {
		for _, record := range []recorder{s.pool.Record, s.pool.RecordNaive} {
			var c vk.Stream
			s.kit.Bind(&c, pipeline, size, red)
			way(&c)
			s.draw(screen, record, &c)
			picture := s.read(screen)
			if first == nil {
				first = picture
			} else if !bytes.Equal(picture.Pix, first.Pix) {
				t.Errorf("%s differs", name)
			}
		}
	}
	expect(t, first, 3, 0, 0, 0, 0) // Instances 2, 3 and 4 start 4, 6 and 8 pixels in.
	expect(t, first, 4, 0, 255, 0, 0)
	expect(t, first, 14, 0, 255, 0, 0)
	expect(t, first, 8, 9, 0, 0, 0)
}

func TestPipelineState(t *testing.T) {
	t.Parallel()
	s := newStudio(t, vktest.Open(t, vk.Config{}))
	screen := s.screen()
	ground := s.pipeline(screen.pass, func(c *vk.PipelineConfig) { c.Depth = vk.DepthWrite })
	for name, c := range map[string]struct {
		paint  int
		change func(*vk.PipelineConfig)
		want   [3]uint8
	}{
		"no depth test":  {green, nil, [3]uint8{0, 255, 0}},
		"farther":        {green, func(c *vk.PipelineConfig) { c.Depth = vk.DepthTest }, [3]uint8{255, 0, 0}},
		"nearer":         {blue, func(c *vk.PipelineConfig) { c.Depth = vk.DepthTest }, [3]uint8{0, 0, 255}},
		"pushed away":    {blue, func(c *vk.PipelineConfig) { c.Depth, c.DepthBias = vk.DepthTest, -8e6 }, [3]uint8{255, 0, 0}},
		"blended":        {halfGreen, func(c *vk.PipelineConfig) { c.Blend = true }, [3]uint8{102, 153, 0}},
		"front face":     {blue, func(c *vk.PipelineConfig) { c.Cull = vk.CullBack }, [3]uint8{0, 0, 255}},
		"mirrored":       {blue, func(c *vk.PipelineConfig) { c.Cull, c.Clockwise = vk.CullBack, true }, [3]uint8{255, 0, 0}},
		"points":         {blue, func(c *vk.PipelineConfig) { c.Topology = vk.Points }, [3]uint8{255, 0, 0}},
		"lines":          {blue, func(c *vk.PipelineConfig) { c.Topology = vk.Lines }, [3]uint8{255, 0, 0}},
		"no colour work": {blue, func(c *vk.PipelineConfig) { c.Fragment = nil }, [3]uint8{255, 0, 0}},
	} {
		t.Run(name, func(t *testing.T) {
			var commands vk.Stream
			s.kit.Bind(&commands, ground, size, red)
			commands.DrawIndexed(3, 1, vktest.Whole, 0, 0)
			s.kit.Bind(&commands, s.pipeline(screen.pass, c.change), size, c.paint)
			commands.DrawIndexed(3, 1, vktest.TopLeft, 0, 0)
			s.draw(screen, s.pool.Record, &commands)
			expect(t, s.read(screen), 2, 2, c.want[0], c.want[1], c.want[2])
		})
	}
}

// An HDR pass is resolved, then sampled by the next, twice over with no barrier written.
func TestMultisampledPassFeedsAnother(t *testing.T) {
	t.Parallel()
	s := newStudio(t, vktest.Open(t, vk.Config{}))
	hdr := s.target(vk.PassConfig{Color: vk.RGBA16F, Depth: s.Info().DepthFormat, Samples: 4}, 0, 0)
	screen := s.screen()
	second := newStudio(t, s.Device).kit
	second.Set.WriteImage(1, hdr.result, second.Sampler)
	var shapes, show vk.Stream
	s.kit.Bind(&shapes, s.pipeline(hdr.pass, func(c *vk.PipelineConfig) { c.Depth = vk.DepthWrite }), size, red)
	shapes.DrawIndexed(3, 1, vktest.TopLeft, 0, 0)
	second.Bind(&show, s.pipeline(screen.pass, nil), size, white)
	show.DrawIndexed(3, 1, vktest.Whole, 0, 0)
	s.draw(hdr, s.pool.Record, &shapes)
	s.draw(screen, s.pool.Record, &show)
	earlier, err := s.pool.RecordPrimary(&s.primary)
	vktest.Check(t, err)
	vktest.Check(t, s.Submit(vk.Submission{Commands: earlier}))
	s.primary.Reset()
	s.draw(hdr, s.pool.Record, &shapes)
	s.draw(screen, s.pool.Record, &show)
	picture := s.read(screen)
	expect(t, picture, 1, 1, 255, 0, 0)
	if edge := picture.RGBAAt(3, 4).R; edge < 60 || edge > 195 {
		t.Errorf("the edge is %d, and should be partly covered", edge)
	}
}

func TestDepthLayersAreSeparate(t *testing.T) {
	t.Parallel()
	s := newStudio(t, vktest.Open(t, vk.Config{}))
	first := s.target(vk.PassConfig{Depth: vk.Depth16, Then: vk.UseCopyFrom}, 2, 0)
	second := first
	second.framebuffer = own[*vk.Framebuffer](t)(s.NewFramebuffer(vk.FramebufferConfig{Pass: first.pass, Depth: first.result, Layer: 1}))
	pipeline := s.pipeline(first.pass, func(c *vk.PipelineConfig) {
		c.Fragment, c.Depth = nil, vk.DepthWrite
	})
	for i, layer := range []target{first, second} {
		var c vk.Stream
		s.kit.Bind(&c, pipeline, size, green+i)
		c.DrawIndexed(3, 1, vktest.TopLeft, 0, 0)
		s.draw(layer, s.pool.Record, &c)
	}
	texels := s.read(first).Pix
	for x, want := range map[int]float64{0: 0.25, 15: 0} {
		if got := float64(binary.LittleEndian.Uint16(texels[2*x:])) / 65535; math.Abs(got-want) > 1e-3 {
			t.Errorf("depth %d is %v, want %v", x, got, want)
		}
	}
}

// With a busy collector, vulkan-go's own pipeline call frees its arguments under the driver.
func TestCreationFromManyGoroutines(t *testing.T) {
	t.Parallel()
	s := newStudio(t, vktest.Open(t, vk.Config{}))
	pass := s.screen().pass
	var workers sync.WaitGroup
	for range 4 {
		workers.Go(func() {
			for range 10 {
				pipeline, err := s.NewPipeline(s.kit.Pipeline(pass))
				if err != nil {
					t.Error(err)
				}
				texture, err := s.NewImage(vk.ImageConfig{Size: size, Format: vk.RGBA8SRGB, Levels: 5})
				if err != nil {
					t.Error(err)
				}
				runtime.GC()
				texture.Destroy()
				pipeline.Destroy()
			}
		})
	}
	workers.Wait()
}

func TestRecordingMakesNoGarbage(t *testing.T) {
	s := newStudio(t, vktest.Open(t, vk.Config{}))
	screen := s.screen()
	pipeline := s.pipeline(screen.pass, nil)
	texture := own[*vk.Image](t)(s.NewImage(vk.ImageConfig{Size: size, Format: vk.RGBA8}))
	uniforms := s.buffer(vk.BufferConfig{Size: 64, Usage: vk.UniformUsage})
	spare := newStudio(t, s.Device).kit
	var c vk.Stream
	if n := testing.AllocsPerRun(20, func() {
		spare.Set.WriteBuffer(0, uniforms, 0, 0)
		spare.Set.WriteImage(1, texture, spare.Sampler)
		c.Reset()
		s.kit.Bind(&c, pipeline, size, red)
		c.DrawIndexedEach(3, 10, 0, 0, 0)
		vktest.Check(t, s.pool.Reset())
		s.primary.Reset()
		s.draw(screen, s.pool.Record, &c)
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

// BenchmarkRecord compares the ways to record 10,000 draws, without validation.
func BenchmarkRecord(b *testing.B) {
	const draws = 10_000
	device, err := vk.Open(vk.Config{})
	vktest.Check(b, err)
	b.Cleanup(func() { vktest.Check(b, device.Close()) })
	s := newStudio(b, device)
	pass := s.screen().pass
	var c vk.Stream
	s.kit.Bind(&c, s.pipeline(pass, nil), size, red)
	c.DrawIndexedEach(3, draws, 0, 0, 0)
	for i, record := range []recorder{s.pool.RecordNaive, s.pool.Record} {
		b.Run([]string{"naive", "stream"}[i], func(b *testing.B) {
			for b.Loop() {
				vktest.Check(b, s.pool.Reset())
				_, err := record(pass, &c)
				vktest.Check(b, err)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*draws), "ns/draw")
		})
	}
}
