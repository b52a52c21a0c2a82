// Package rendertest tests what a game draws, under go test and with no display.
//
// Its functions belong to the goroutine of the test that they are given. Tests may run in parallel.
package rendertest

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"testing"

	"github.com/weft/weft/render"
	"github.com/weft/weft/scene"
)

// Renderer is a render.Renderer that belongs to one test. The methods that it adds are for that test's goroutine.
type Renderer struct {
	*render.Renderer
	t       testing.TB
	checked bool
	scene   *scene.Scene
}

// New returns an offscreen renderer under core, synchronization and thread-safety validation. It ends the test if
// there is no driver or no validation layer. Size defaults to 128x96, and ShadowSize to 512.
//
// When the test ends, the renderer is closed. The test then fails on any validation finding, on a leaked GPU object,
// and on a goroutine that the renderer, a tick or a job started and that is still there.
func New(t testing.TB, config render.Config) *Renderer {
	t.Helper()
	config.Validate = true
	config.Size, config.ShadowSize = cmp.Or(config.Size, image.Pt(128, 96)), cmp.Or(config.ShadowSize, 512)
	renderer, err := render.New(config)
	if err != nil {
		if errors.Is(err, render.ErrNoValidation) {
			t.Fatalf("%v: install vulkan-validationlayers or the Vulkan SDK, since rendertest always validates", render.ErrNoValidation)
		}
		t.Fatal(err)
	}
	r := &Renderer{Renderer: renderer, t: t}
	t.Cleanup(r.finish)
	return r
}

// Step runs exactly that many ticks, draws each, and returns the last picture. tick may be nil. A later Step goes on
// from there. An error or a panic in a tick ends the test, and scene.ErrQuit ends the stepping early.
func (r *Renderer) Step(s *scene.Scene, tick func(*scene.Tick) error, ticks int) *image.RGBA {
	r.t.Helper()
	picture, err := r.Render(r.t.Context(), s, r.following(s, tick), ticks)
	if err != nil {
		r.t.Fatal(err)
	}
	return picture
}

// FastForward is Step without the frames, for the long stretches of a game between two pictures.
func (r *Renderer) FastForward(s *scene.Scene, tick func(*scene.Tick) error, ticks int) {
	r.t.Helper()
	if err := r.Simulate(r.t.Context(), s, r.following(s, tick), ticks); err != nil {
		r.t.Fatal(err)
	}
}

// Scene returns the scene to go on with: the one that Step or FastForward was last given, or that a tick has since
// made Tick.Next. It is nil before the first.
func (r *Renderer) Scene() *scene.Scene { return r.scene }

// following returns a tick that keeps Scene up to date.
func (r *Renderer) following(s *scene.Scene, tick func(*scene.Tick) error) func(*scene.Tick) error {
	r.scene = s
	if tick == nil {
		return nil
	}
	return func(t *scene.Tick) error {
		err := tick(t)
		if err == nil && t.Next != nil {
			r.scene = t.Next
		}
		return err
	}
}

func (r *Renderer) finish() {
	r.t.Helper()
	if r.checked {
		return
	}
	r.checked = true
	closeCleanly(r.t, r.Renderer)
	if stacks := leakedGoroutines(r.Renderer); stacks != "" {
		r.t.Errorf("goroutines outlived their renderer:\n%s", stacks)
	}
}

type validated interface {
	Close() error
	Findings() []render.Finding
}

func closeCleanly(t testing.TB, r validated) {
	t.Helper()
	if err := r.Close(); err != nil {
		t.Error(err)
	}
	// A mistake is usually repeated in every frame, so each kind is shown once.
	findings, counts := r.Findings(), map[string]int{}
	for _, finding := range findings {
		counts[finding.ID]++
	}
	for _, finding := range findings {
		if count := counts[finding.ID]; count > 0 {
			t.Errorf("validation finding (%d of this kind): %v", count, finding)
			delete(counts, finding.ID)
		}
	}
}

// SamePixels steps a game on 1, 2 and 5 workers, in each mode that the device has, and fails the test unless all the
// pictures are identical. It returns the first. game must build the same scene anew each time; its tick may be nil.
func SamePixels(t testing.TB, config render.Config, ticks int, game func() (*scene.Scene, func(*scene.Tick) error)) *image.RGBA {
	t.Helper()
	var first *image.RGBA
	config.Realtime, config.Mode = false, render.Auto
	for _, workers := range []int{1, 2, 5} {
		config.Workers = workers
		r := New(t, config)
		for _, mode := range []render.Mode{render.Naive, render.Direct, render.Instanced, render.Indirect, render.GPU} {
			if err := r.SetMode(mode); errors.Is(err, errors.ErrUnsupported) {
				continue
			} else if err != nil {
				t.Fatal(err)
			}
			s, tick := game()
			picture := r.Step(s, tick, ticks)
			if first == nil {
				first = picture
			}
			what := fmt.Sprintf("%v mode with Workers %d differs from %v mode with Workers 1", mode, config.Workers, render.Naive)
			if !expect(t, what, testFileName(t), picture, first, exactly) {
				return first
			}
		}
		r.finish()
	}
	return first
}
