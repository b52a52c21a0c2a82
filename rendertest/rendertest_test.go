package rendertest

import (
	"errors"
	"fmt"
	"image"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/internal/testing/testscene"
	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/render"
	"github.com/weft/weft/scene"
	"github.com/weft/weft/vk"
)

// spy is a user's test, whose failures are only noted.
type spy struct {
	testing.TB
	failures []string
	cleanups []func()
}

func (s *spy) Error(values ...any)                 { s.failures = append(s.failures, fmt.Sprint(values...)) }
func (s *spy) Errorf(format string, values ...any) { s.Error(fmt.Sprintf(format, values...)) }
func (s *spy) Fatal(values ...any)                 { s.Error(values...); runtime.Goexit() }
func (s *spy) Fatalf(format string, values ...any) { s.Fatal(fmt.Sprintf(format, values...)) }
func (s *spy) Cleanup(fn func())                   { s.cleanups = append(s.cleanups, fn) }

// fails runs a user's test to its end, and expects failures that hold all the words.
func fails(t *testing.T, test func(testing.TB), words ...string) string {
	t.Helper()
	s, ended := &spy{TB: t}, make(chan struct{})
	go func() {
		defer close(ended)
		test(s)
	}()
	<-ended
	for _, cleanup := range slices.Backward(s.cleanups) {
		cleanup()
	}
	said := strings.Join(s.failures, "\n")
	for _, word := range words {
		if !strings.Contains(said, word) {
			t.Errorf("no failure has %q: %q", word, said)
		}
	}
	return said
}

var cheap = render.Config{MSAA: 1, Size: image.Pt(16, 16)}

func TestStepRunsExactlyItsTicks(t *testing.T) {
	t.Parallel()
	r := New(t, render.Config{})
	s, _ := testscene.Filled(t, testscene.Red)
	var numbers []int64
	tick := func(t *scene.Tick) error { numbers = append(numbers, t.Number); return nil }
	r.Step(s, tick, 3)
	picture := r.Step(s, tick, 2)
	if !slices.Equal(numbers, []int64{0, 1, 2, 3, 4}) || picture.Rect.Size() != image.Pt(128, 96) || testscene.Middle(picture) != testscene.Red {
		t.Errorf("ticks %v drew %v in %v", numbers, testscene.Middle(picture), picture.Rect)
	}
}

func TestAFailedStepEndsTheTest(t *testing.T) {
	t.Parallel()
	said := fails(t, func(t testing.TB) {
		New(t, cheap).Step(testscene.Flat(), func(*scene.Tick) error { return errors.New("game over") }, 2)
		t.Error("went on")
	})
	if said != "game over" {
		t.Errorf("the test said %q", said)
	}
	fails(t, func(t testing.TB) { New(t, render.Config{MSAA: 3}) }, "MSAA")
}

func TestAMissingLayerFails(t *testing.T) {
	t.Parallel()
	if vktest.InChild(t, "VK_LAYER_PATH="+t.TempDir()) {
		fails(t, func(t testing.TB) { New(t, render.Config{Validate: false}) }, "validation layer not found", "install")
	}
}

// A renderer makes no mistakes on demand, so a bare device stands in for it.
func TestFindingsAndLeakedObjectsFail(t *testing.T) {
	t.Parallel()
	device, err := vk.Open(vk.Config{Validate: true})
	vktest.Check(t, err)
	from, errFrom := device.NewBuffer(vk.BufferConfig{Name: "forgotten", Size: 16})
	to, errTo := device.NewBuffer(vk.BufferConfig{Name: "written thrice", Size: 16})
	vktest.Check(t, errors.Join(errFrom, errTo))
	var commands vk.Stream
	for range 3 {
		commands.CopyBuffer(from, to, vk.Region{Size: 16})
	}
	_ = vktest.Run(device, &commands) // Some layers refuse what they have found fault with.
	to.Destroy()
	said := fails(t, func(t testing.TB) { closeCleanly(t, device) }, "SYNC-HAZARD-WRITE-AFTER-WRITE", "written thrice", `leaked`, `"forgotten"`)
	if strings.Count(said, "validation finding (2 of this kind)") != 1 {
		t.Errorf("the repeated finding is not counted: %s", said)
	}
}

func TestALeakedGoroutineFailsOnlyItsOwnTest(t *testing.T) {
	t.Parallel()
	stop := make(chan struct{})
	defer close(stop)
	bystander := New(t, cheap)
	said := fails(t, func(t testing.TB) {
		New(t, cheap).Step(testscene.Flat(), func(*scene.Tick) error {
			go lingers(stop)
			return nil
		}, 1)
	}, "outlived", "lingers")
	if strings.Contains(said, "player") {
		t.Errorf("the goroutines of another renderer were counted:\n%s", said)
	}
	bystander.finish()
}

func lingers(stop chan struct{}) { <-stop }

func TestSamePixels(t *testing.T) {
	t.Chdir(t.TempDir())
	games, workers := 0, map[int]bool{}
	game := func(fickle bool) func() (*scene.Scene, func(*scene.Tick) error) {
		return func() (*scene.Scene, func(*scene.Tick) error) {
			games++
			s, square := testscene.Filled(t, testscene.White)
			return s, func(t *scene.Tick) error {
				workers[t.Jobs.Workers()] = true
				if fickle && t.Jobs.Workers() == 2 {
					t.SetTint(square, scene.SRGB(0xFDFFFF))
				}
				return nil
			}
		}
	}
	config, modes := cheap, map[render.Mode]bool{}
	config.OnFrame = func(s *render.Stats) error { modes[s.Mode] = true; return nil }
	if picture := SamePixels(t, config, 2, game(false)); testscene.Middle(picture) != testscene.White || len(workers) != 3 || len(modes) < 3 || games != 3*len(modes) {
		t.Errorf("%d games on %v workers in modes %v drew %v", games, workers, modes, testscene.Middle(picture))
	}
	fails(t, func(t testing.TB) { SamePixels(t, cheap, 2, game(true)) }, "naive mode with Workers 2 differs", "256 of 256", "TestSamePixels.difference.png")
}
