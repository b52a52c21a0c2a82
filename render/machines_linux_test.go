package render_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/testing/shim"
	"github.com/weft/weft/internal/testing/testscene"
	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
	"github.com/weft/weft/scene"
)

// onShim reports true in a child process on the shim. Otherwise it runs that child, which must leave nothing alive.
func onShim(t *testing.T, options shim.Options) bool {
	t.Helper()
	if _, ok := shim.Child(); ok {
		return true
	}
	t.Parallel()
	if report := shim.Rerun(t, options); len(report.Live) > 0 {
		t.Errorf("%v are still alive", report.Live)
	}
	return false
}

func TestMissingPiecesAreNamed(t *testing.T) {
	t.Parallel()
	nothing := t.TempDir()
	for name, piece := range map[string]struct {
		want     error
		settings []string
	}{
		"loader": {render.ErrNoDriver, []string{vktest.WithoutLoader(t)}},
		"driver": {render.ErrNoDriver, []string{"VK_ICD_FILENAMES=" + nothing, "VK_DRIVER_FILES=" + nothing}},
		"layer":  {render.ErrNoValidation, []string{"VK_LAYER_PATH=" + nothing}},
	} {
		t.Run(name, func(t *testing.T) {
			if !vktest.InChild(t, piece.settings...) {
				return
			}
			_, errNew := render.New(render.Config{Validate: true})
			_, errDevices := render.Devices(render.Config{Validate: true})
			for _, err := range []error{errNew, errDevices} {
				vktest.OneLine(t, err, name, "install")
				if !errors.Is(err, piece.want) {
					t.Errorf("got %v", err)
				}
			}
		})
	}
}

func TestOtherDevicesDrawTheSame(t *testing.T) {
	const variable = "WEFT_TEST_PICTURE"
	draw := func(t *testing.T) *image.RGBA {
		s, tick := testscene.Busy(t)
		return rendertest.New(t, render.Config{Size: image.Pt(64, 48), ShadowSize: 128, Anisotropy: 1}).Step(s, tick, 4)
	}
	_, child := shim.Child()
	var want *image.RGBA
	if !child {
		want = draw(t)
	}
	for name, options := range map[string]shim.Options{
		"discrete":                        {Discrete: true, TransferQueue: true},
		"minimal, with only 16-bit depth": {Minimal: true, HiddenFormats: []shim.Format{shim.X8D24, shim.D32, shim.D16S8, shim.D24S8, shim.D32S8}},
	} {
		t.Run(name, func(t *testing.T) {
			if child {
				vktest.Check(t, os.WriteFile(os.Getenv(variable), draw(t).Pix, 0o666))
				return
			}
			t.Setenv(variable, filepath.Join(t.TempDir(), "pixels"))
			shim.Rerun(t, options)
			pixels, err := os.ReadFile(os.Getenv(variable))
			vktest.Check(t, err)
			rendertest.Similar(t, &image.RGBA{Pix: pixels, Stride: want.Stride, Rect: want.Rect}, want, rendertest.Tolerance{Pixels: 0.02})
		})
	}
}

// A renderer's first frame has matrices from the CPU, and its later ones from the GPU.
func TestADiscreteDeviceComposesTheMatricesThatTheCPUWould(t *testing.T) {
	if !onShim(t, shim.Options{Discrete: true}) {
		return
	}
	box, err := scene.NewMesh(scene.Cuboid(mgl32.Vec3{1, 1, 1}))
	vktest.Check(t, err)
	s := scene.New()
	s.SetCamera(scene.Camera{Eye: mgl32.Vec3{8, 8, 25}, Target: mgl32.Vec3{8, 8, 0}})
	objects := make([]scene.Object, 256)
	steps := make([]mgl32.Quat, len(objects))
	for i := range objects {
		pose := scene.Pose{Position: mgl32.Vec3{float32(i % 16), float32(i / 16), 0}, Scale: mgl32.Vec3{0.3, -0.5, 0.8}}
		objects[i] = s.Add(scene.Spec{Mesh: box, Pose: pose})
		steps[i] = mgl32.QuatRotate(float32(i), mgl32.Vec3{1, float32(i % 5), -2}.Normalize())
	}
	tumble := func(tick *scene.Tick) error {
		tick.Update(objects, func(b scene.Batch) { b.Turn(steps[b.Begin:b.End]) })
		return nil
	}
	config := render.Config{Size: image.Pt(200, 200), ShadowSize: 128}
	got := rendertest.New(t, config).Step(s, tumble, 3)
	rendertest.Similar(t, got, rendertest.New(t, config).Step(s, nil, 1), rendertest.Tolerance{Pixels: 0.001})
}

func TestMinimumLimitsFallBackOrAreNamed(t *testing.T) {
	if !onShim(t, shim.Options{Minimal: true}) {
		return
	}
	var log bytes.Buffer
	r := rendertest.New(t, render.Config{Size: image.Pt(8, 8), MSAA: 8, Anisotropy: 16, ShadowSize: 1 << 14, Logger: slog.New(slog.NewTextHandler(&log, nil))})
	if err := r.SetMode(render.Indirect); !errors.Is(err, errors.ErrUnsupported) || !strings.Contains(log.String(), "using=4") {
		t.Errorf("indirect mode gave %v, and the log is %q", err, &log)
	}
	wide := image.NewGray(image.Rect(0, 0, 3*r.Device().MaxImageSize, 2))
	copy(wide.Pix, bytes.Repeat([]byte{255}, len(wide.Pix)))
	texture, err := scene.NewTexture(wide, scene.EncodingSRGB)
	vktest.Check(t, err)
	s, square := testscene.Filled(t, testscene.Green)
	s.SetMaterial(square, testscene.Unlit(texture))
	expectMiddle(t, r.Step(s, nil, 1), testscene.Green)
	r.Resize(image.Pt(4097, 1))
	vktest.OneLine(t, r.Run(t.Context(), s, nil), "4096")
}

func TestTheBestDeviceIsPickedAndSoftwareIsMarked(t *testing.T) {
	if !onShim(t, shim.Options{SecondDevice: shim.IntegratedGPU}) {
		return
	}
	var log bytes.Buffer
	logger := slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	best, first := newTiny(t, render.Config{Logger: logger}).Device(), newTiny(t, render.Config{Device: "0"}).Device()
	if best.Name != shim.SecondDeviceName || best.Software || !first.Software || !strings.Contains(log.String(), best.Name) {
		t.Errorf("picked %+v over %+v, and logged %q", best, first, &log)
	}
}

func TestUnusedShadersLoseTheirPipelines(t *testing.T) {
	if !onShim(t, shim.Options{Drop: shim.DropDraws}) {
		return
	}
	r := newTiny(t, render.Config{Realtime: true})
	s, square := testscene.Filled(t, testscene.Red)
	for r.Step(s, nil, 1); lastStats(r).PipelinesBuilt < lastStats(r).Pipelines; {
		r.Step(s, nil, 1)
	}
	before := shim.Current(t)
	for range 3 { // Each is dropped while its two pipelines are likely still being built.
		material := scene.NewMaterial(scene.Surface{Unlit: true, Shader: standardShader(t)})
		s.SetMaterial(square, material)
		r.Step(s, nil, 1)
		material.Release()
	}
	vktest.Check(t, r.Run(withPatience(t), s, func(*scene.Tick) error {
		if now := shim.Current(t); now.Pipelines == before.Pipelines+3*2 && now.Live["VkPipeline"] == before.Live["VkPipeline"] {
			return scene.ErrQuit
		}
		return nil
	}))
}

// lifetime opens a renderer, draws a busy scene, and closes it. It returns the first failure,
// and checks that a failure stays.
func lifetime(t *testing.T, validate bool) error {
	r, err := render.New(tiny(render.Config{Validate: validate, Workers: 1, FramesInFlight: 1}))
	if err != nil {
		return err
	}
	s, tick := testscene.Busy(t)
	shot := r.Screenshot(t.Context())
	_, err = r.Render(t.Context(), s, tick, 2)
	if errors.Is(err, render.ErrRefused) {
		_, again := r.Render(t.Context(), s, tick, 1)
		vktest.Check(t, again)
	} else if err != nil {
		_, done, _ := shot.Poll()
		_, late := r.Screenshot(t.Context()).Wait(withPatience(t))
		if again := r.Run(t.Context(), s, tick); !done || !errors.Is(late, err) || !errors.Is(again, err) {
			t.Errorf("after %v, a screenshot is done: %v, a later one gave %v, and Run gave %v", err, done, late, again)
		}
	}
	if err := errors.Join(r.Close(), r.Close()); err != nil || len(r.Findings()) > 0 {
		t.Errorf("Close gave %v, and validation found %v", err, r.Findings())
	}
	return err
}

// Every call that can fail can run out of host memory. That sweep goes without validation, which would hide the
// queries of the device and take several times as long; the shim counts the leaks.
func TestEachCallFailsCleanly(t *testing.T) {
	for _, sweep := range []struct {
		result   shim.Result
		want     error
		validate bool
	}{
		{shim.OutOfHostMemory, render.ErrOutOfMemory, false},
		{shim.DeviceLost, render.ErrDeviceLost, true},
	} {
		t.Run(sweep.want.Error(), func(t *testing.T) {
			t.Parallel()
			if _, ok := shim.Child(); !ok {
				options := shim.Options{Discrete: true, TransferQueue: true, Drop: shim.DropDraws}
				shim.FailEach(t, options, sweep.result, func(t *testing.T, report shim.Report) {
					if len(report.Live) > 0 {
						t.Errorf("after a failure of %v, %v are alive", report.Failed, report.Live)
					}
				})
				return
			}
			err := lifetime(t, sweep.validate)
			if err == nil {
				expectFailureWasHarmless(t, shim.Current(t))
				return
			}
			// The loader reports some failures of a driver as having none.
			vktest.OneLine(t, err)
			if !errors.Is(err, sweep.want) && !errors.Is(err, render.ErrNoDriver) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func expectFailureWasHarmless(t *testing.T, report shim.Report) {
	for call := range report.Failed {
		switch call {
		case "vkAllocateMemory", "vkMapMemory": // A smaller block, or another heap, takes over.
		case "vkCreateBuffer", "vkBindBufferMemory", "vkCreateDescriptorPool", "vkAllocateDescriptorSets": // So does a smaller buffer of meshes.
		case "vkDeviceWaitIdle": // In Close, when all was drawn.
		case "vkSetDebugUtilsObjectNameEXT": // Only a debugger misses the name.
		default:
			t.Errorf("a failure of %s went unnoticed", call)
		}
	}
}

func TestANewRendererTakesOverFromOneThatFailed(t *testing.T) {
	for want, fault := range map[error]shim.Fault{
		render.ErrDeviceLost:  {Call: "vkQueueSubmit", Nth: 5, Result: shim.DeviceLost},
		render.ErrOutOfMemory: {Call: "vkEndCommandBuffer", Nth: 15, Result: shim.OutOfDeviceMemory},
	} {
		t.Run(fmt.Sprint(want), func(t *testing.T) {
			if !onShim(t, shim.Options{Discrete: true, TransferQueue: true, Faults: []shim.Fault{fault}}) {
				return
			}
			r := newTiny(t, render.Config{Realtime: true})
			s, _ := testscene.Filled(t, testscene.Blue)
			if err := r.Run(t.Context(), s, nil); !errors.Is(err, want) {
				t.Errorf("got %v", err)
			}
			vktest.Check(t, r.Close())
			expectStillDraws(t, newTiny(t, render.Config{}), s, testscene.Blue)
		})
	}
}

func TestAnAssetThatMemoryHasNoRoomForIsRefusedAlone(t *testing.T) {
	if !onShim(t, shim.Options{Discrete: true, Faults: []shim.Fault{{Call: "vkCreateImage", Nth: refusedImage, Result: shim.OutOfDeviceMemory}}}) {
		return
	}
	r := newTiny(t, render.Config{})
	s, square := testscene.Filled(t, testscene.Blue)
	var textures []*scene.Texture
	for range refusedImage {
		textures = append(textures, testscene.Texture(t, 4, testscene.Red))
		s.SetMaterial(square, testscene.Unlit(textures[len(textures)-1]))
		picture, err := r.Render(t.Context(), s, nil, 1)
		if err == nil {
			continue
		}
		if !errors.Is(err, render.ErrRefused) || !strings.Contains(err.Error(), "of 4x4") || len(r.Refusals()) != 1 {
			t.Fatalf("got %v, and the refusals %v", err, r.Refusals())
		}
		expectMiddle(t, picture, testscene.Blue)
		vktest.Check(t, textures[len(textures)-1].Replace(testscene.Picture(4, testscene.Red)))
		expectStillDraws(t, r, s, color.RGBA{A: 255})
		return
	}
	t.Error("nothing was refused")
}

// refusedImage comes after all that a renderer makes for itself.
const refusedImage = 20
