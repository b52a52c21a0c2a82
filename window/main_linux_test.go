package window

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/weft/weft/internal/testing/testscene"
	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/render"
	"github.com/weft/weft/scene"
)

// ownDisplay is set for child processes, which share their parent's X server.
const ownDisplay = "WEFT_TEST_DISPLAY"

var mainThread = make(chan func())

// TestMain keeps the main goroutine for the windows. The tests move the pointer and take the focus, so they have
// an X server and a window manager to themselves.
func TestMain(m *testing.M) {
	stop, err := startDesktop()
	if err != nil {
		fmt.Fprintf(os.Stderr, "no desktop to test on: %v: install xvfb, openbox, xdotool and x11-utils\n", err)
		os.Exit(1)
	}
	go func() {
		code := m.Run()
		stop()
		os.Exit(code)
	}()
	for call := range mainThread {
		call()
	}
}

func startDesktop() (stop func(), err error) {
	if os.Getenv(ownDisplay) != "" {
		return func() {}, nil
	}
	// These end with the main thread, however the tests do.
	orphanless := &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "640x480x24")
	server.SysProcAttr = orphanless
	output, err := server.StdoutPipe()
	if err = errors.Join(err, server.Start()); err != nil {
		return nil, err
	}
	var number string
	if _, err := fmt.Fscanln(output, &number); err != nil {
		return nil, fmt.Errorf("no display number from Xvfb: %w", err)
	}
	if err := errors.Join(os.Setenv("DISPLAY", ":"+number), os.Setenv(ownDisplay, "1"), os.Unsetenv("WAYLAND_DISPLAY")); err != nil {
		return nil, err
	}
	// A window that opens while openbox is starting may never be shown, so it says when it is ready.
	manager := exec.Command("openbox", "--sm-disable", "--startup", "echo ready")
	manager.SysProcAttr = orphanless
	output, err = manager.StdoutPipe()
	if err = errors.Join(err, manager.Start()); err != nil {
		return nil, err
	}
	for word := ""; word != "ready"; {
		if _, err := fmt.Fscan(output, &word); err != nil {
			return nil, fmt.Errorf("openbox did not start: %w", err)
		}
	}
	return func() {
		for _, process := range []*exec.Cmd{manager, server} {
			_, _ = process.Process.Signal(syscall.SIGTERM), process.Wait() // It is going anyway.
		}
	}, nil
}

func onMain(call func() error) error {
	result := make(chan error)
	mainThread <- func() { result <- call() }
	return <-result
}

func tool(t *testing.T, name string, arguments ...any) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), name)
	for _, argument := range arguments {
		command.Args = append(command.Args, fmt.Sprint(argument))
	}
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", command.Args, err, output)
	}
	return strings.TrimSpace(string(output))
}

func small(config render.Config) Config {
	config.Size = image.Pt(96, 64)
	config.Validate = true
	config.Workers = 2
	config.MSAA = 1
	config.ShadowSize = 32
	return Config{Title: "test " + strconv.Itoa(os.Getpid()), Render: config}
}

// session is a window that runs on the main goroutine while a test plays the user.
type session struct {
	*Window
	t             *testing.T
	frames, ticks atomic.Int64
	cancel        context.CancelCauseFunc
	ended         chan struct{}
	err           error
}

var errTestOver = errors.New("the test is over")

// openWindow fails the test, when that ends, on any finding or leak.
func openWindow(t testing.TB, config Config) (w *Window) {
	t.Helper()
	vktest.Check(t, onMain(func() (err error) {
		w, err = Open(config)
		return err
	}))
	t.Cleanup(func() {
		if err := errors.Join(onMain(w.Close), onMain(w.Close)); err != nil {
			t.Error(err)
		}
		for _, finding := range w.Renderer().Findings() {
			t.Error(finding)
		}
	})
	return w
}

func play(t *testing.T, config Config, s *scene.Scene, tick func(*scene.Tick) error) *session {
	t.Helper()
	p := &session{t: t, ended: make(chan struct{})}
	onFrame := config.Render.OnFrame
	config.Render.OnFrame = func(stats *render.Stats) error {
		p.frames.Add(1)
		if onFrame != nil {
			return onFrame(stats)
		}
		time.Sleep(time.Millisecond) // Xvfb has no vsync, and the other tests want the cores.
		return nil
	}
	p.Window = openWindow(t, config)
	var ctx context.Context
	ctx, p.cancel = context.WithCancelCause(context.Background())
	go func() {
		defer close(p.ended)
		p.err = onMain(func() error {
			return p.Run(ctx, s, func(now *scene.Tick) error {
				p.ticks.Add(1)
				if tick != nil {
					return tick(now)
				}
				return nil
			})
		})
	}()
	t.Cleanup(func() {
		p.cancel(errTestOver)
		if p.end() != nil && !errors.Is(p.err, errTestOver) {
			t.Errorf("Run gave %v", p.err)
		}
	})
	return p
}

// end waits for Run, and returns its error.
func (p *session) end() error {
	p.t.Helper()
	select {
	case <-p.ended:
	case <-time.After(patience):
		p.t.Fatal("Run did not end")
	}
	return p.err
}

// patience ends a wait for something that should take moments.
const patience = 30 * time.Second

func (p *session) until(what string, done func() bool) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(5 * time.Millisecond) {
		select {
		case <-p.ended:
			p.t.Fatalf("Run gave %v before %s", p.err, what)
		default:
		}
		if time.Now().After(deadline) {
			p.t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// id is the window's number on the X server.
func (p *session) id() string {
	p.t.Helper()
	return tool(p.t, "xdotool", "search", "--sync", "--name", "^test "+strconv.Itoa(os.Getpid())+"$")
}

// shows waits for a frame of one size and colour, from corner to corner.
func (p *session) shows(size image.Point, want color.RGBA) {
	p.t.Helper()
	p.until(fmt.Sprintf("a frame is %v and %v", size, want), func() bool {
		ctx, cancel := context.WithTimeout(p.t.Context(), time.Second)
		defer cancel()
		picture, err := p.Renderer().Screenshot(ctx).Wait(ctx)
		return err == nil && picture.Rect.Size() == size && testscene.Middle(picture) == want &&
			picture.RGBAAt(0, 0) == want && picture.RGBAAt(size.X-1, size.Y-1) == want
	})
}
