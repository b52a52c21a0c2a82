package window

import (
	"errors"
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/testing/testscene"
	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/render"
	"github.com/weft/weft/scene"
)

// attend returns a window that has the focus, with the pointer in it.
func attend(t *testing.T) (*session, *witness) {
	seen := new(witness)
	p := play(t, small(render.Config{}), testscene.Flat(), seen.tick)
	p.shows(firstSize, testscene.Black)
	tool(t, "xdotool", "windowactivate", "--sync", p.id(), "mousemove", "--window", p.id(), 30, 20)
	p.until("the cursor has arrived", seen.sees(func() bool { return seen.cursor == mgl32.Vec2{30, 20} }))
	return p, seen
}

func (w *witness) count(event scene.Event) (count int) {
	w.Lock()
	defer w.Unlock()
	for _, e := range w.events {
		if e == event {
			count++
		}
	}
	return count
}

// settle returns once the window has done what it was asked, and a tick has had its events.
func (p *session) settle() {
	frames := p.frames.Load()
	p.until("two frames have passed", func() bool { return p.frames.Load() > frames+2 })
	ticks := p.ticks.Load()
	p.until("two ticks have passed", func() bool { return p.ticks.Load() > ticks+2 })
}

// area is the window's on the X server.
func (p *session) area() image.Rectangle {
	var corner, size image.Point
	for line := range strings.Lines(tool(p.t, "xwininfo", "-id", p.id())) {
		for label, into := range map[string]*int{"Absolute upper-left X": &corner.X, "Absolute upper-left Y": &corner.Y, "Width": &size.X, "Height": &size.Y} {
			_, _ = fmt.Sscanf(strings.TrimSpace(line), label+": %d", into) // Other lines don't match.
		}
	}
	return image.Rectangle{corner, corner.Add(size)}
}

func pointer(t *testing.T) (at image.Point) {
	_, err := fmt.Sscanf(tool(t, "xdotool", "getmouselocation"), "x:%d y:%d", &at.X, &at.Y)
	vktest.Check(t, err)
	return at
}

func TestACapturedCursorStaysInTheWindowAndMovesWithoutLimit(t *testing.T) {
	for name, raw := range map[string]bool{"accelerated": false, "raw": true} {
		t.Run(name, func(t *testing.T) {
			p, seen := attend(t)
			p.SetRawMotion(raw)
			p.CaptureCursor(true)
			p.settle()
			var start, cursor mgl32.Vec2
			seen.sees(func() bool { start, cursor = seen.motion, seen.cursor; return true })()
			const steps = 35 // Further than the screen is wide.
			for step := range steps {
				tool(t, "xdotool", "mousemove_relative", 20, 5)
				want := mgl32.Vec2{20, 5}.Mul(float32(step + 1))
				p.until(fmt.Sprint("the motion is ", want), seen.sees(func() bool { return seen.motion.Sub(start) == want }))
			}
			if at := pointer(t); !at.In(p.area()) {
				t.Errorf("the pointer has left %v for %v", p.area(), at)
			}
			if stood := seen.sees(func() bool { return seen.cursor == cursor })(); stood != raw {
				t.Errorf("the cursor has stood still: %v", stood)
			}
			p.CaptureCursor(false)
			p.settle()
			p.until("the cursor is back", seen.sees(func() bool { return seen.cursor == mgl32.Vec2{30, 20} }))
			tool(t, "xdotool", "mousemove_relative", 150, 0)
			if at := pointer(t); at.In(p.area()) {
				t.Errorf("the pointer is still held, at %v", at)
			}
		})
	}
}

func TestAHeldKeyRepeats(t *testing.T) {
	p, seen := attend(t)
	tool(t, "xdotool", "keydown", "BackSpace")
	defer tool(t, "xdotool", "keyup", "BackSpace")
	p.until("it has repeated", func() bool { return seen.count(scene.Event{Kind: scene.KeyRepeated, Key: scene.KeyBackspace}) >= 3 })
	if presses := seen.count(scene.Event{Kind: scene.KeyPressed, Key: scene.KeyBackspace}); presses != 1 {
		t.Errorf("it was pressed %d times", presses)
	}
}

func TestTheGameKnowsOfFocusAndMinimising(t *testing.T) {
	p, seen := attend(t)
	tool(t, "xdotool", "keydown", "w")
	defer tool(t, "xdotool", "keyup", "w")
	p.until("the key is down", seen.sees(func() bool { return seen.input.Down('W') && seen.input.Focused() && !seen.input.Minimized() }))
	tool(t, "xdotool", "windowminimize", "--sync", p.id())
	p.until("it is away", seen.sees(func() bool { return !seen.input.Down('W') && !seen.input.Focused() && seen.input.Minimized() }))
	tool(t, "xdotool", "windowactivate", "--sync", p.id())
	p.until("it is back", seen.sees(func() bool { return seen.input.Focused() && !seen.input.Minimized() }))
}

func TestTheClipboard(t *testing.T) {
	p, seen := attend(t)
	p.Paste() // It is empty.
	p.settle()
	p.SetClipboard("Łu\x00kasz")
	p.settle()
	pasted := scene.Event{Kind: scene.Pasted, Text: "Łukasz"}
	tool(t, "xdotool", "key", "v", "key", "ctrl+c", "key", "ctrl+v", "key", "shift+Insert")
	p.Paste()
	p.until("it is pasted thrice", func() bool { return seen.count(pasted) == 3 })
	p.settle()
	if seen.count(pasted) != 3 || seen.count(scene.Event{Kind: scene.Pasted}) != 0 {
		t.Error("there were further pastes")
	}
}

func TestATickChangesEverySetting(t *testing.T) {
	s, _ := testscene.Filled(t, testscene.Red)
	changes := make(chan func() error, 1)
	p := play(t, small(render.Config{}), s, func(*scene.Tick) error {
		select {
		case change := <-changes:
			return change()
		default:
			return nil
		}
	})
	r, screen, wide := p.Renderer(), image.Pt(640, 480), image.Pt(200, 90)
	for _, step := range []struct {
		change func() error
		size   image.Point
	}{
		{func() error { return r.SetPresentMode(render.Immediate) }, firstSize},
		{func() error { return p.SetSize(image.Pt(150, 100)) }, image.Pt(150, 100)},
		{func() error { return r.SetMSAA(4) }, image.Pt(150, 100)},
		{func() error { p.SetFullscreen(true); return r.SetPresentMode(render.FIFO) }, screen},
		{func() error { p.SetMonitor(7); return p.SetSize(wide) }, screen},
		{func() error { p.SetFullscreen(false); return r.SetShadowSize(64) }, wide},
		{func() error { return errors.Join(r.SetMaxFrameRate(100), r.SetQuality(render.Quality{Scale: 0.5})) }, wide},
	} {
		changes <- step.change
		p.settle()
		p.shows(step.size, testscene.Red)
	}
	tool(t, "xdotool", "windowmove", p.id(), 5, 30)
	p.until("it has moved", func() bool { return p.area().Min.X < 50 })
	p.SetMonitor(0)
	p.until("it is in the middle", func() bool { return p.area() == image.Rect(220, 195, 420, 285) })
	if got := p.Monitors(); len(got) != 1 || got[0].Size != screen || got[0].Scale != 1 || got[0].Name == "" {
		t.Errorf("the monitors are %+v", got)
	}
	vktest.OneLine(t, p.SetSize(image.Pt(0, 5)), "size", "0x5")
}

func TestTheIcon(t *testing.T) {
	config := small(render.Config{})
	config.Icon = testscene.Picture(4, testscene.Red).SubImage(image.Rect(1, 1, 3, 2))
	p := play(t, config, testscene.Flat(), nil)
	has := func(text string) func() bool {
		return func() bool {
			return strings.HasSuffix(tool(t, "xprop", "-id", p.id(), "-format", "_NET_WM_ICON", "32x", " $0+", "_NET_WM_ICON"), text)
		}
	}
	p.until("it is red", has("0x2, 0x1, 0xffff0000, 0xffff0000"))
	vktest.Check(t, p.SetIcon(testscene.Picture(1, testscene.Blue)))
	p.until("it is blue", has("0x1, 0x1, 0xff0000ff"))
	vktest.Check(t, p.SetIcon(nil))
	p.until("it is gone", func() bool { return !has("0x1, 0x1, 0xff0000ff")() })
	vktest.OneLine(t, p.SetIcon(image.NewRGBA(image.Rectangle{})), "icon", "0x0")
}

func TestPadMappingsAreChecked(t *testing.T) {
	config := small(render.Config{})
	config.PadMappings = "# Mine\r\n\n03000000010000000200000003000000,Mine,a:b0,leftx:a0,platform:Linux,\n"
	openWindow(t, config)
	vktest.Check(t, onMain(func() error {
		var state glfw.GamepadState
		if _, present := joysticks.name(glfw.JoystickLast); present || joysticks.read(glfw.JoystickLast, &state) {
			t.Error("there is a sixteenth gamepad")
		}
		return nil
	}))
	config.PadMappings += "0300,Short,a:b0\n"
	before := open
	vktest.OneLine(t, onMain(func() error { _, err := Open(config); return err }), "line 4", "pad mappings")
	if open != before {
		t.Error("the window was left open")
	}
}

func TestAnIconThatIsANilPointerIsAnError(t *testing.T) {
	vktest.OneLine(t, new(Window).SetIcon((*image.RGBA)(nil)), "nil *image.RGBA")
}
