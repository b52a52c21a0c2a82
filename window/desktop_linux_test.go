package window

import (
	"errors"
	"image"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/testing/testscene"
	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/job"
	"github.com/weft/weft/render"
	"github.com/weft/weft/scene"
)

var firstSize = small(render.Config{}).Render.Size

// witness keeps what ticks have seen of the user.
type witness struct {
	sync.Mutex
	events       []scene.Event
	size, cursor mgl32.Vec2
	motion       mgl32.Vec2 // In all.
	input        scene.Input
}

func (w *witness) tick(t *scene.Tick) error {
	w.Lock()
	defer w.Unlock()
	w.events, w.size, w.cursor = append(w.events, t.Input.Events...), t.Input.Size, t.Input.Cursor
	w.motion, w.input = w.motion.Add(t.Input.Motion), t.Input
	return nil
}

func (w *witness) sees(check func() bool) func() bool {
	return func() bool {
		w.Lock()
		defer w.Unlock()
		return check()
	}
}

func TestAStormOfResizesEndsAtTheRightSize(t *testing.T) {
	s, _ := testscene.Filled(t, testscene.Red)
	var seen witness
	p := play(t, small(render.Config{}), s, seen.tick)
	p.shows(firstSize, testscene.Red)
	id, random := p.id(), rand.New(rand.NewPCG(1, 2))
	for _, last := range []image.Point{{201, 77}, {150, 12}, {120, 130}} {
		var storm []any
		for range 40 {
			storm = append(storm, "windowsize", id, 100+random.IntN(200), 1+random.IntN(200), "sleep", 0.008*random.Float64())
		}
		tool(t, "xdotool", append(storm, "windowsize", id, last.X, last.Y)...)
		p.shows(last, testscene.Red)
		p.until("the game knows the size", seen.sees(func() bool { return seen.size == mgl32.Vec2{float32(last.X), float32(last.Y)} }))
	}
}

// minimise returns once many ticks have passed without a frame.
func (p *session) minimise(id string) {
	p.t.Helper()
	tool(p.t, "xdotool", "windowminimize", "--sync", id)
	frames, ticks := p.frames.Load(), p.ticks.Load()
	p.until("ticks go on without frames", func() bool {
		if now := p.frames.Load(); now != frames {
			frames, ticks = now, p.ticks.Load()
		}
		return p.ticks.Load() > ticks+40
	})
}

func TestMinimisedWindowsKeepGameTimeAndResume(t *testing.T) {
	s, square := testscene.Filled(t, testscene.White)
	var turnGreen atomic.Bool
	p := play(t, small(render.Config{TickRate: 200}), s, func(t *scene.Tick) error {
		if turnGreen.Swap(false) {
			t.SetTint(square, scene.SRGB(0x00FF00))
		}
		return nil
	})
	p.shows(firstSize, testscene.White)
	id := p.id()
	p.minimise(id)
	turnGreen.Store(true)
	p.minimise(id)
	tool(t, "xdotool", "windowactivate", "--sync", id)
	p.shows(firstSize, testscene.Green)
}

func TestEveryWayToQuitWorksWhileMinimised(t *testing.T) {
	var quit atomic.Bool
	for name, way := range map[string]struct {
		do   func(*session)
		want error
	}{
		"tick":    {func(*session) { quit.Store(true) }, nil},
		"context": {func(p *session) { p.cancel(errTestOver) }, errTestOver},
		"closing the renderer": {func(p *session) {
			vktest.Check(p.t, p.Renderer().Close())
		}, render.ErrClosed},
	} {
		t.Run(name, func(t *testing.T) {
			p := play(t, small(render.Config{TickRate: 200}), testscene.Flat(), func(*scene.Tick) error {
				if quit.Swap(false) {
					return scene.ErrQuit
				}
				return nil
			})
			p.shows(firstSize, testscene.Black)
			id := p.id()
			p.minimise(id)
			way.do(p)
			if !errors.Is(p.end(), way.want) {
				t.Errorf("Run gave %v", p.err)
			}
			p.err = nil
		})
	}
}

func TestInputReachesTicksOnceAndInOrder(t *testing.T) {
	const rightShift = 62 // By name, xdotool would work the left one too.
	var seen witness
	p := play(t, small(render.Config{}), testscene.Flat(), seen.tick)
	p.shows(firstSize, testscene.Black)
	id := p.id()
	tool(t, "xdotool", "windowactivate", "--sync", id, "mousemove", "--window", id, 30, 20,
		"click", 1, "click", 3, "click", 4, "click", 5, "key", "w", "keydown", "Shift_L", "key", rightShift, "key", "a", "keyup", "Shift_L",
		"key", "F3", "key", "Escape")
	down := func(key scene.Key) scene.Event { return scene.Event{Kind: scene.KeyPressed, Key: key} }
	up := func(key scene.Key) scene.Event { return scene.Event{Kind: scene.KeyReleased, Key: key} }
	want := []scene.Event{
		down(scene.MouseLeft), up(scene.MouseLeft), down(scene.MouseRight), up(scene.MouseRight),
		{Kind: scene.Scrolled, Vector: mgl32.Vec2{0, 1}}, {Kind: scene.Scrolled, Vector: mgl32.Vec2{0, -1}},
		down('W'), {Kind: scene.Typed, Text: "w"}, up('W'),
		down(scene.KeyShift), down('A'), {Kind: scene.Typed, Text: "A"}, up('A'), up(scene.KeyShift),
		down(scene.KeyF3), up(scene.KeyF3), down(scene.KeyEscape), up(scene.KeyEscape),
	}
	p.until("the last key is up", seen.sees(func() bool { return slices.Contains(seen.events, up(scene.KeyEscape)) }))

	tool(t, "xdotool", "key", "alt+F4") // The desktop's way to close a window.
	vktest.Check(t, p.end())
	got := slices.DeleteFunc(seen.events, func(e scene.Event) bool {
		return e.Kind == scene.Resized || e.Kind == scene.CursorMoved || e.Kind == scene.CursorPlaced || e.Key == scene.KeyAlt ||
			e.Kind == scene.FocusLost || e.Kind == scene.FocusGained || e.Kind == scene.KeyRepeated
	})
	if !slices.Equal(got, want) || seen.cursor != (mgl32.Vec2{30, 20}) {
		t.Errorf("with the cursor at %v, got\n%v, want\n%v", seen.cursor, got, want)
	}
}

func TestTheCursorKeepsUpWithAWindowThatMovesUnderIt(t *testing.T) {
	var seen witness
	p := play(t, small(render.Config{}), testscene.Flat(), seen.tick)
	p.shows(firstSize, testscene.Black)
	tool(t, "xdotool", "mousemove", 320, 250)
	p.SetFullscreen(true)
	p.until("the game knows the cursor's place", seen.sees(func() bool { return seen.cursor == mgl32.Vec2{320, 250} }))
}

func TestADenseScreenIsFilledWithPixels(t *testing.T) {
	tool(t, "xprop", "-root", "-format", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi: 192")
	defer tool(t, "xprop", "-root", "-remove", "RESOURCE_MANAGER")
	s, _ := testscene.Filled(t, testscene.Blue)
	var seen witness
	p := play(t, small(render.Config{}), s, seen.tick)
	p.shows(firstSize.Mul(2), testscene.Blue)
	p.until("the game knows the size", seen.sees(func() bool { return seen.size == mgl32.Vec2{192, 128} }))
	p.until("the game knows the scale", seen.sees(func() bool { return seen.input.Scale == 2 }))
	vktest.Check(t, p.SetSize(image.Pt(100, 50)))
	p.shows(image.Pt(200, 100), testscene.Blue)

	// X11 reports the cursor in pixels, but Wayland and macOS in the desktop's units.
	if got := toPixels(10, 5.5, firstSize, firstSize.Mul(2)); got != (mgl32.Vec2{20, 11}) {
		t.Errorf("the cursor is at %v", got)
	}
}

func TestTitleAndFullscreenFromAnotherGoroutine(t *testing.T) {
	s, _ := testscene.Filled(t, testscene.Red)
	p := play(t, small(render.Config{}), s, nil)
	id := p.id()
	p.SetFullscreen(true)
	p.shows(image.Pt(640, 480), testscene.Red)
	p.SetFullscreen(false)
	p.shows(firstSize, testscene.Red)
	p.SetTitle("näme")
	p.until("the title has changed", func() bool { return tool(t, "xdotool", "getwindowname", id) == "näme" })
}

func TestOnlyTheMainGoroutineMayUseTheWindowSystem(t *testing.T) {
	_, err := Open(Config{})
	vktest.OneLine(t, err, "Open", "main goroutine")
	w, s := openWindow(t, small(render.Config{})), testscene.Flat()
	vktest.OneLine(t, w.Run(t.Context(), s, nil), "Run", "main goroutine")
	vktest.OneLine(t, w.Renderer().Run(t.Context(), s, nil), "Run", "main goroutine")
	vktest.OneLine(t, w.Close(), "Close", "main goroutine")
	vktest.OneLine(t, onMain(func() error {
		return w.Run(t.Context(), s, func(tick *scene.Tick) error { return tick.Main.Call(t.Context(), w.Close) })
	}), "inside Run")
}

func TestTwoWindowsAndAPanic(t *testing.T) {
	other := openWindow(t, small(render.Config{}))
	err := onMain(func() error {
		return Run(t.Context(), small(render.Config{}), testscene.Flat(), func(*scene.Tick) error { panic("on purpose") })
	})
	if _, ok := errors.AsType[*job.PanicError](err); !ok {
		t.Errorf("got %v", err)
	}
	s, _ := testscene.Filled(t, testscene.Green)
	var picture *image.RGBA
	vktest.Check(t, onMain(func() (err error) {
		picture, err = other.Renderer().Render(t.Context(), s, nil, 2)
		return err
	}))
	if got := testscene.Middle(picture); got != testscene.Green {
		t.Errorf("the window that stayed open shows %v", got)
	}
}

func TestMissingPiecesAreNamed(t *testing.T) {
	nothing := t.TempDir()
	for name, piece := range map[string]struct {
		want     error
		settings []string
	}{
		"display":          {ErrNoDisplay, []string{"DISPLAY="}},
		"unusable display": {ErrNoDisplay, []string{"DISPLAY=nonsense"}},
		"loader":           {render.ErrNoDriver, []string{vktest.WithoutLoader(t)}},
		"driver":           {render.ErrNoDriver, []string{"VK_ICD_FILENAMES=" + nothing, "VK_DRIVER_FILES=" + nothing}},
		"layer":            {render.ErrNoValidation, []string{"VK_LAYER_PATH=" + nothing}},
	} {
		t.Run(name, func(t *testing.T) {
			if !vktest.InChild(t, piece.settings...) {
				return
			}
			for range 2 {
				err := onMain(func() error { return Run(t.Context(), small(render.Config{}), scene.New(), nil) })
				vktest.OneLine(t, err)
				if !errors.Is(err, piece.want) || open != 0 {
					t.Errorf("got %v, with %d windows open", err, open)
				}
			}
		})
	}
	vktest.OneLine(t, onMain(func() error {
		return Run(t.Context(), Config{Render: render.Config{Size: image.Pt(1<<16, 10)}}, scene.New(), nil)
	}), "size")
}

func TestFramesMakeNoGarbage(t *testing.T) {
	var garbage vktest.Garbage
	w := openWindow(t, small(render.Config{TickRate: 500, OnFrame: func(*render.Stats) error {
		if garbage.Frame() {
			return scene.ErrQuit
		}
		return nil
	}}))
	s, square := testscene.Filled(t, testscene.Red)
	vktest.Check(t, onMain(func() error {
		return w.Run(t.Context(), s, func(t *scene.Tick) error {
			t.SetPosition(square, mgl32.Vec3{float32(t.Time)})
			return nil
		})
	}))
	garbage.Check(t)
}

// BenchmarkSoak is what make soak runs: 100 frames a cycle with vsync off, and a new swapchain.
func BenchmarkSoak(b *testing.B) {
	config := small(render.Config{PresentMode: render.Immediate})
	config.Render.Validate = false // The layer's own records grow.
	w, cycles := openWindow(b, config), 0
	s, _ := testscene.Filled(b, testscene.Red)
	vktest.Soak(b, func() {
		vktest.Check(b, onMain(func() error {
			cycles++
			w.handle.SetSize(100+cycles%2*20, 64)
			_, err := w.Renderer().Render(b.Context(), s, nil, 100)
			return err
		}))
	})
}

// A handler that doesn't return stands in for the loop in which Windows drags a window.
func TestFramesGoOnWhileAPollIsHeld(t *testing.T) {
	var window atomic.Pointer[session]
	var listening, done atomic.Bool
	hold := func(*glfw.Window, rune) {
		p := window.Load()
		for before := p.frames.Load(); p.frames.Load() < before+3; p.held.refresh() {
			time.Sleep(longPoll)
		}
		done.Store(true)
	}
	p := play(t, small(render.Config{OnFrame: func(*render.Stats) error {
		if p := window.Load(); p != nil && !listening.Swap(true) {
			p.handle.SetCharCallback(hold)
		}
		return nil
	}}), scene.New(), nil)
	window.Store(p)
	p.until("the handler is set", listening.Load)
	tool(t, "xdotool", "windowfocus", "--sync", p.id(), "key", "a")
	p.until("three frames are drawn inside one poll", done.Load)
}

func TestTitlesAreCleaned(t *testing.T) {
	config := small(render.Config{})
	config.Title = "\x00" + config.Title
	p := play(t, config, testscene.Flat(), nil)
	var id string
	p.until("the first title is whole", func() bool {
		found, _ := exec.CommandContext(t.Context(), "xdotool", "search", "--name", "^"+config.Title[1:]+"$").Output() // It fails until then.
		id = strings.TrimSpace(string(found))
		return id != ""
	})
	p.SetTitle("a\xffb\x00c")
	p.until("the title is clean", func() bool { return tool(t, "xdotool", "getwindowname", id) == "a\uFFFDbc" })
}
