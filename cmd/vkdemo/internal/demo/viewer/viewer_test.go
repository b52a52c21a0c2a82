package viewer

import (
	"errors"
	"image"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/weft/weft/cmd/vkdemo/internal/demo"
	"github.com/weft/weft/internal/testing/gltftest"
	"github.com/weft/weft/job"
	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
	"github.com/weft/weft/scene"
)

type window struct {
	demo.Window
	title string
}

func (w *window) SetTitle(title string) { w.title = title }

func save(t *testing.T, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// square is a model whose one node is named "panel".
func square(scale, offset float32) []byte {
	b := gltftest.New()
	b.Show(gltftest.Object{"name": "panel", "mesh": b.Mesh(b.Square()), "scale": mgl32.Vec3{scale, scale, scale}, "translation": mgl32.Vec3{offset, 0, -offset}})
	return b.GLB()
}

// sitting is a viewer with a renderer.
type sitting struct {
	*viewer
	t *testing.T
	r *rendertest.Renderer
}

func sit(t *testing.T, r *rendertest.Renderer, config Config, host demo.Host) sitting {
	t.Helper()
	host.Renderer, host.Logger = r.Renderer, slog.New(slog.DiscardHandler)
	v, err := open(t.Context(), config, &host)
	if err != nil {
		t.Fatal(err)
	}
	return sitting{v, t, r}
}

func renderer(t *testing.T) *rendertest.Renderer { return rendertest.New(t, render.Config{MSAA: 1}) }

func (s sitting) send(events ...scene.Event) *image.RGBA {
	s.r.Send(events...)
	return s.r.Step(s.Scene, func(t *scene.Tick) error {
		s.tick(s.t.Context(), t)
		return nil
	}, 1)
}

func (s sitting) expect(text string, events ...scene.Event) {
	s.t.Helper()
	s.send(events...)
	if !strings.Contains(s.caption, text) {
		s.t.Errorf("the caption is %q, and lacks %q", s.caption, text)
	}
}

func down(key scene.Key) scene.Event { return scene.Event{Kind: scene.KeyPressed, Key: key} }
func up(key scene.Key) scene.Event   { return scene.Event{Kind: scene.KeyReleased, Key: key} }
func at(x, y float32) scene.Event {
	return scene.Event{Kind: scene.CursorMoved, Vector: mgl32.Vec2{x, y}}
}

func TestFramesAnySizeAndOffset(t *testing.T) {
	r, wheel := renderer(t), scene.Event{Kind: scene.Scrolled, Vector: mgl32.Vec2{0, 3}}
	plain := sit(t, r, Config{Path: save(t, "a.glb", square(1, 0))}, demo.Host{})
	framed, zoomed := plain.send(), plain.send(wheel)
	if framed.At(64, 48) == framed.At(2, 48) {
		t.Fatal("the model is not in the picture")
	}
	for _, c := range [][2]float32{{1e-6, 0}, {1e7, 0}, {1, 5e6}, {1e-3, 40}} {
		s := sit(t, r, Config{Path: save(t, "a.glb", square(c[0], c[1]))}, demo.Host{})
		if !rendertest.Similar(t, s.send(), framed, rendertest.Tolerance{}) || !rendertest.Similar(t, s.send(wheel), zoomed, rendertest.Tolerance{}) {
			t.Errorf("at scale %g and offset %g", c[0], c[1])
		}
	}
}

func TestEyeOrTargetAlone(t *testing.T) {
	r, config, point := renderer(t), Config{Path: save(t, "a.glb", square(1, 0))}, mgl32.Vec3{0, 9, 4}
	config.Eye = &mgl64.Vec3{0, 9, 4}
	s := sit(t, r, config, demo.Host{})
	s.send()
	if s.Camera().Eye != point || s.Camera().Target != (mgl32.Vec3{}) {
		t.Errorf("with an eye, the camera is %+v", s.Camera())
	}
	config.Eye, config.Target = nil, config.Eye
	s = sit(t, r, config, demo.Host{})
	s.send()
	if pixel, _ := s.Camera().Project(mgl32.Vec3{1, -1, 0}, mgl32.Vec2{1, 1}); s.Camera().Target != point || pixel[1] > 1 {
		t.Errorf("with a target, the camera is %+v, and shows a corner at %v", s.Camera(), pixel)
	}
}

func TestSteppingThroughAModel(t *testing.T) {
	r, config := renderer(t), Config{Path: save(t, "a.glb", gltftest.Everything().GLB())}
	if s := sit(t, r, config, demo.Host{}); s.clip != none {
		t.Errorf("without a window, it plays clip %d", s.clip)
	}
	s := sit(t, r, Config{Path: config.Path, Animation: "1", Time: 0.75}, demo.Host{})
	r.Step(s.Scene, func(tick *scene.Tick) error {
		if seconds, _ := tick.PlaybackTime(s.root); seconds != 0.75 {
			t.Errorf("the first tick is at %g s", seconds)
		}
		return nil
	}, 1)

	s = sit(t, r, config, demo.Host{Window: new(window)})
	s.expect("animation 1 of 2: curl")
	s.expect("animation 2 of 2: pulse, paused", down(scene.KeyRight), down(scene.KeySpace))
	s.expect("animation: none", down(scene.KeyRight))
	s.expect("pulse", down(scene.KeyLeft))
	s.expect("animation: all 2, paused", down('A'), up(scene.KeySpace), down(scene.KeySpace))
	s.expect("camera 1 of 1", down('C'))
	if s.Camera().Eye != (mgl32.Vec3{0, 0, 5}) || s.Camera().FOV != 1 {
		t.Errorf("the model's camera is %+v", s.Camera())
	}
	s.expect("camera: none", at(9, 9), down(scene.MouseLeft), at(30, 9), up(scene.MouseLeft))
	s.expect("scene 2 of 2", down('S'), down('C'), down('F'))
	s.expect("scene 1 of 2", down('S'))
}

func TestAModelWithoutAnimationsHasNoneToPlay(t *testing.T) {
	s := sit(t, renderer(t), Config{Path: save(t, "a.glb", square(1, 0))}, demo.Host{Window: new(window)})
	s.send(down('A'))
	if strings.Contains(s.caption, "animation") {
		t.Errorf("the caption is %q", s.caption)
	}
}

func TestSelectAndDrag(t *testing.T) {
	s := sit(t, renderer(t), Config{Path: save(t, "a.glb", square(1, 0))}, demo.Host{Window: new(window)})
	s.send()
	camera := s.Camera()
	s.expect("selected: panel (move)", at(60, 40), down(scene.MouseLeft), up(scene.MouseLeft))
	s.expect("selected: panel", at(64, 48), down(scene.MouseLeft), at(90, 48), up(scene.MouseLeft))
	if moved := s.Pose(s.Node(s.root, "panel")).Position; moved[0] < 0.5 || s.Camera() != camera {
		t.Errorf("the drag left the node at %v and the camera at %v", moved, s.Camera().Eye)
	}
	s.expect("(rotate)", down('E'))
	s.send(at(2, 2), down(scene.MouseLeft), up(scene.MouseLeft))
	if strings.Contains(s.caption, "selected") {
		t.Error("a click on the sky kept the selection")
	}
}

func TestDropping(t *testing.T) {
	w := new(window)
	s := sit(t, renderer(t), Config{Path: save(t, "first.glb", square(1, 0))}, demo.Host{Window: w})
	first, file := s.model, func(path string) scene.Event { return scene.Event{Kind: scene.FileDropped, Text: path} }
	finish := func() {
		if s.drop.loading != nil {
			<-s.drop.loading.Done()
		}
	}
	broken := save(t, "broken.glb", nil)
	s.send(file(broken))
	finish()
	s.expect("cannot load " + broken + ": ")
	if s.model != first {
		t.Error("a failed load replaced the model")
	}

	// Both drops come before either load can be taken.
	wanted := save(t, "wanted.glb", gltftest.Ribbon(3).GLB())
	unwanted, tick := save(t, "unwanted.glb", square(2, 0)), func(path ...string) func(*scene.Tick) error {
		return func(tick *scene.Tick) error {
			for _, path := range path {
				tick.Input.Advance(file(path), file("beside.bin"))
				s.tick(t.Context(), tick)
			}
			return nil
		}
	}
	s.r.Step(s.Scene, tick(unwanted, wanted), 1)
	finish()
	s.expect("wanted.glb\nanimation 1 of 1")
	if vertices, _ := first.Data().Nodes[0].Parts[0].Mesh.Count(); vertices != 0 || w.title != "weft: "+wanted {
		t.Errorf("the old model still has %d vertices, and the title is %q", vertices, w.title)
	}
}

func TestErrorsNameTheFileAsTyped(t *testing.T) {
	t.Chdir(filepath.Dir(save(t, "quad.gltf", gltftest.Quad().JSON("quad.bin"))))
	for _, path := range []string{"absent.glb", "./quad.gltf", "."} {
		_, opening := New(t.Context(), Config{Path: path}, &demo.Host{Logger: slog.Default()})
		_, inspecting := Inspect(t.Context(), path)
		if opening == nil || inspecting == nil || !strings.HasPrefix(opening.Error(), path+": ") ||
			strings.Contains(errors.Join(opening, inspecting).Error(), t.Name()) {
			t.Errorf("%s gave %q and %q", path, opening, inspecting)
		}
	}
}

func TestCyclingTheCamerasLeavesAnOrthographicOrbit(t *testing.T) {
	s := sit(t, renderer(t), Config{Path: save(t, "a.glb", gltftest.Everything().GLB())}, demo.Host{Window: new(window)})
	s.send()
	s.lens.own.Height = 2
	s.expect("camera: none", down('C'), up('C'), down('C'))
	if s.Camera().Height != 0 {
		t.Errorf("the camera is %+v", s.Camera())
	}
}

func TestAPathMeansWhatItDoesToTheSystem(t *testing.T) {
	folder := filepath.Dir(save(t, "a.glb", square(1, 0)))
	t.Chdir(t.TempDir())
	if err := errors.Join(os.Mkdir(filepath.Join(folder, "inner"), 0o777), os.Symlink(filepath.Join(folder, "inner"), "link")); err != nil {
		t.Fatal(err)
	}
	if _, err := Inspect(t.Context(), "link/../a.glb"); err != nil {
		t.Error(err)
	}
	if os.WriteFile("caf\xe9.glb", square(1, 0), 0o666) != nil {
		return // This file system takes only UTF-8.
	}
	if _, err := Inspect(t.Context(), "caf\xe9.glb"); err != nil {
		t.Error(err)
	}
}

func TestDroppingAPanorama(t *testing.T) {
	s := sit(t, renderer(t), Config{Path: save(t, "first.glb", square(1, 0))}, demo.Host{Window: new(window)})
	drop := func(path string) *image.RGBA {
		s.send(scene.Event{Kind: scene.FileDropped, Text: path})
		if s.panorama != nil {
			<-s.panorama.Done()
		}
		return s.send()
	}
	green := append([]byte("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n"), 0, 128, 0, 128, 0, 128, 0, 128)
	picture := drop(save(t, "green.HDR", green))
	if sky := picture.RGBAAt(picture.Rect.Dx()-1, picture.Rect.Dy()/2); sky.G < 150 || sky.R > 30 {
		t.Errorf("the sky is %v", sky)
	}
	shown := s.Environment().Sky.Panorama.Texture
	drop(save(t, "cut.hdr", green[:len(green)-3]))
	s.expect("cut.hdr")
	if s.Environment().Sky.Panorama.Texture != shown {
		t.Error("a broken file replaced the panorama")
	}
	drop(save(t, "again.hdr", green))
	if strings.Contains(s.caption, "cut.hdr") {
		t.Errorf("after a good file, the caption is %q", s.caption)
	}
}

func TestABrokenPanoramaLeavesAModelLoading(t *testing.T) {
	s := sit(t, renderer(t), Config{Path: save(t, "first.glb", square(1, 0))}, demo.Host{Window: new(window)})
	var finishModel func(*scene.Model, error) bool
	s.drop = drop{file: file{typed: "second.glb"}, percent: new(atomic.Int32)}
	s.drop.loading, finishModel = job.NewPromise[*scene.Model](t.Context())
	s.send(scene.Event{Kind: scene.FileDropped, Text: save(t, "empty.hdr", nil)})
	if s.panorama != nil {
		<-s.panorama.Done()
	}
	s.expect("empty.hdr")

	second := Config{Path: save(t, "second.glb", square(2, 0))}
	err := second.Load(t.Context(), s.host.Logger)
	finishModel(second.model, err)
	s.expect("empty.hdr")
	if s.model != second.model {
		t.Error("the model that was loading is not shown")
	}
}
