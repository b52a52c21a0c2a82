package vk_test

import (
	"errors"
	"image"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unsafe"

	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/vk"
)

func TestDevicesMarksWhatOpenPicks(t *testing.T) {
	t.Parallel()
	list, err := vk.Devices(vk.Config{})
	vktest.Check(t, err)
	picked := list[slices.IndexFunc(list, func(d vk.Info) bool { return d.Picked })]
	for _, wanted := range []string{"", strconv.Itoa(picked.Index), strings.ToUpper(picked.Name)} {
		info := vktest.Open(t, vk.Config{Device: wanted}).Info()
		if info.Index != picked.Index || info.MaxImageSize < 4096 || !slices.Contains(info.SampleCounts, 4) || info.DepthFormat == 0 || info.ShadowFormat == 0 {
			t.Errorf("%q opened %+v", wanted, info)
		}
	}
	if _, err := vk.Open(vk.Config{Device: "voodoo"}); err == nil || !strings.Contains(err.Error(), picked.Name) {
		t.Errorf("got %v, want a list of devices", err)
	}
}

func TestMissingPieces(t *testing.T) {
	for want, variables := range map[error][]string{
		vk.ErrNoDriver:     {"VK_ICD_FILENAMES", "VK_DRIVER_FILES"},
		vk.ErrNoValidation: {"VK_LAYER_PATH"},
	} {
		t.Run(want.Error(), func(t *testing.T) {
			for _, name := range variables {
				t.Setenv(name, t.TempDir())
			}
			if _, err := vk.Open(vk.Config{Validate: true}); !errors.Is(err, want) || !strings.Contains(err.Error(), "install") {
				t.Errorf("got %v", err)
			}
		})
	}
}

type brokenSurface struct{ extensions []string }

var errNoWindow = errors.New("no window")

func (s brokenSurface) InstanceExtensions() []string               { return s.extensions }
func (brokenSurface) CreateSurface(unsafe.Pointer) (uint64, error) { return 0, errNoWindow }
func (brokenSurface) FramebufferSize() (int, int)                  { return 0, 0 }

func TestSurfaceFailures(t *testing.T) {
	t.Parallel()
	for extension, want := range map[string]error{"VK_KHR_surface": errNoWindow, "VK_KHR_papyrus_surface": vk.ErrNoDriver} {
		if _, err := vk.Open(vk.Config{Validate: true, Surface: brokenSurface{[]string{extension}}}); !errors.Is(err, want) {
			t.Errorf("with %s, got %v", extension, err)
		}
	}
}

func TestCloseReportsAndFreesLeaks(t *testing.T) {
	t.Parallel()
	device, err := vk.Open(vk.Config{Validate: true})
	vktest.Check(t, err)
	kit, err := vktest.NewKit(device, paints...)
	vktest.Check(t, err)
	err = device.Close()
	if !errors.Is(err, vk.ErrLeak) || !strings.Contains(err.Error(), `buffer "paints"`) || strings.Contains(err.Error(), "test commands") {
		t.Errorf("got %v", err)
	}
	kit.Destroy()
	if err := device.Close(); err != nil || len(device.Findings()) > 0 {
		t.Errorf("closing again gave %v, and validation found %v", err, device.Findings())
	}
}

func TestBuffersShareBlocks(t *testing.T) {
	t.Parallel()
	device := vktest.Open(t, vk.Config{})
	var buffers []*vk.Buffer
	for i := range 3000 {
		buffer, err := device.NewBuffer(vk.BufferConfig{Size: 1 + i*37%40000, Usage: vk.StorageUsage, Memory: vk.Memory(i % 3)})
		vktest.Check(t, err)
		if bytes := buffer.Bytes(); bytes != nil {
			bytes[0], bytes[len(bytes)-1] = byte(i), byte(i)
		}
		buffers = append(buffers, buffer)
	}
	huge, err := device.NewBuffer(vk.BufferConfig{Size: 100 << 20})
	vktest.Check(t, err)
	if use := device.MemoryUse(); use.Allocations > 8 {
		t.Errorf("%+v", use)
	}
	huge.Destroy()
	for i, buffer := range buffers {
		if bytes := buffer.Bytes(); (bytes == nil) != (i%3 == 0) || bytes != nil && (bytes[0] != byte(i) || bytes[buffer.Size()-1] != byte(i)) {
			t.Fatalf("buffer %d is wrongly mapped, or overlaps another", i)
		}
		buffer.Destroy()
	}
	if use := device.MemoryUse(); use.Used != 0 || use.Allocations > 3 || use.Reserved >= 100<<20 {
		t.Errorf("with nothing alive: %+v", use)
	}
}

func TestSetsGrowAndAreReused(t *testing.T) {
	t.Parallel()
	device := vktest.Open(t, vk.Config{})
	layout := own[*vk.SetLayout](t)(device.NewSetLayout("gappy", vk.Binding{Kind: vk.Storage}, vk.Binding{}, vk.Binding{Kind: vk.Storage}))
	buffer := own[*vk.Buffer](t)(device.NewBuffer(vk.BufferConfig{Size: 512, Usage: vk.StorageUsage}))
	handles := map[uint64]bool{}
	for range 2 {
		var sets [300]*vk.Set
		for i := range sets {
			sets[i] = own[*vk.Set](t)(layout.NewSet("set"))
			sets[i].WriteBuffer(2, buffer, 256, 0)
			handles[vktest.Handle(sets[i])] = true
		}
		for _, set := range sets {
			set.Destroy()
		}
	}
	if len(handles) != 300 {
		t.Errorf("%d distinct sets, want 300", len(handles))
	}
}

func TestEverySamplerIsValid(t *testing.T) {
	t.Parallel()
	device := vktest.Open(t, vk.Config{})
	for _, config := range []vk.SamplerConfig{
		{Anisotropy: 1000, WrapU: vk.MirroredRepeat, WrapV: vk.ClampToEdge},
		{Compare: true, NoMips: true, WrapU: vk.ClampToEdge, WrapV: vk.ClampToEdge},
		{Mip: vk.Nearest},
	} {
		own[*vk.Sampler](t)(device.NewSampler(config))
	}
}

func TestBadDescriptionsAreRefused(t *testing.T) {
	t.Parallel()
	s := newStudio(t, vktest.Open(t, vk.Config{}))
	screen := s.screen()
	refusal := func(_ any, err error) error { return err }
	pipeline := func(change func(*vk.PipelineConfig)) error {
		config := s.kit.Pipeline(screen.pass)
		change(&config)
		return refusal(s.NewPipeline(config))
	}
	for words, err := range map[string]error{
		"must be positive":      refusal(s.NewBuffer(vk.BufferConfig{})),
		"size is 900000x1":      refusal(s.NewImage(vk.ImageConfig{Size: image.Pt(900000, 1), Format: vk.RGBA8})),
		"6 levels":              refusal(s.NewImage(vk.ImageConfig{Size: size, Format: vk.RGBA8, Levels: 6})),
		"no format":             refusal(s.NewImage(vk.ImageConfig{Size: size})),
		"3 samples":             refusal(s.NewPass(vk.PassConfig{Color: vk.RGBA8, Samples: 3})),
		"an image for each":     refusal(s.NewFramebuffer(vk.FramebufferConfig{Pass: screen.pass, Color: screen.result})),
		"needs a binding":       refusal(s.NewSetLayout("empty")),
		"without a surface":     refusal(s.NewSwapchain(vk.SwapchainConfig{})),
		"fragment shader is no": pipeline(func(c *vk.PipelineConfig) { c.Fragment = []byte("#version 450\nvoid main(){}") }),
		"33 constants":          pipeline(func(c *vk.PipelineConfig) { c.Constants = make([]uint32, 33) }),
		"vertex attributes":     pipeline(func(c *vk.PipelineConfig) { c.Buffers[0].Attributes = make([]vk.Attribute, 17) }),
	} {
		if err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want %q", err, words)
		}
	}
}
