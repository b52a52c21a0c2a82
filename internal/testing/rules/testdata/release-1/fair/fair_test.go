package fair

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/color"
	"os"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/frames"
	"github.com/weft/weft/gltf"
	"github.com/weft/weft/job"
	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
	"github.com/weft/weft/scene"
	"github.com/weft/weft/vk"
)

var shaders = flag.String("shaders", ".", "the folder of the SPIR-V")

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheFairLooksAndAnswersAsItDid(t *testing.T) {
	f, err := New(os.DirFS(*shaders))
	check(t, err)
	var profile render.Profile
	r := rendertest.New(t, render.Config{Size: image.Pt(256, 160), MSAA: 1, Anisotropy: 1, ShadowSize: 1024, TickRate: 4, Workers: 2, OnFrame: profile.Add})
	first := r.Screenshot(t.Context())
	r.Send(scene.Event{Kind: scene.KeyPressed, Key: 'R'})
	last := r.Step(f.Scene, f.Tick, 3)
	picture, err := first.Wait(t.Context())
	check(t, err)
	tolerance := rendertest.Tolerance{Color: 6, Pixels: 0.01}
	rendertest.GoldenWithin(t, "first", picture, tolerance)
	rendertest.GoldenWithin(t, "last", last, tolerance)

	var stats render.Stats
	r.ReadStats(&stats)
	hit, _ := f.Pick(scene.Ray{Origin: mgl32.Vec3{3.2, 5, -0.5}, Direction: mgl32.Vec3{0, -1, 0}}, 1)
	sign, _ := f.Bounds(f.Sign)
	seconds, ended := f.PlaybackTime(f.Arm)
	pixel, _ := f.Camera().Project(hit.Point, mgl32.Vec2{256, 160})
	got := fmt.Sprintf("tick %d; ball %t at %.2f, pixel %.0f; sign %.1f; hand %.1f at %.1f s %t",
		stats.Tick, hit.Object == f.Ball, hit.Distance, pixel, sign, f.World(f.Node(f.Arm, "hand")).Col(3), seconds, ended)
	if want := "tick 2; ball true at 3.50, pixel [206 55]; sign {[1.0 1.5 -3.0] [3.0 2.7 -3.0]}; hand [-2.8 1.3 -1.5 1.0] at 0.5 s true"; got != want {
		t.Errorf("the answers are\n%s, not\n%s", got, want)
	}
	if profile.Summary().Frame.Median <= 0 {
		t.Error("the profile has no frames")
	}
}

func TestFailuresAreStillToldApart(t *testing.T) {
	r, s := rendertest.New(t, render.Config{Size: image.Pt(8, 8), MSAA: 1, ShadowSize: 32}), scene.New()
	s.SetViews(scene.View{NoSky: true})
	check(t, r.Run(t.Context(), s, func(*scene.Tick) error { return scene.ErrQuit }))
	var panicked *job.PanicError
	if err := r.Run(t.Context(), s, func(*scene.Tick) error { panic("on purpose") }); !errors.As(err, &panicked) {
		t.Errorf("a panic gives %v", err)
	}
	mesh, err := scene.NewMesh(scene.Geometry{})
	check(t, err)
	mesh.Release()
	if err := mesh.Replace(scene.Geometry{}); !errors.Is(err, scene.ErrReleased) {
		t.Errorf("a released mesh gives %v", err)
	}
	if _, err := gltf.Load(os.DirFS("testdata"), "absent.glb"); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("a missing file gives %v", err)
	}
	check(t, r.Close())
	if err := r.Run(t.Context(), s, nil); !errors.Is(err, render.ErrClosed) {
		t.Errorf("a closed renderer gives %v", err)
	}
}

func TestVkAndFramesWorkAlone(t *testing.T) {
	device, err := vk.Open(vk.Config{Validate: true})
	check(t, err)
	ring, err := frames.New(device, frames.Config{Size: image.Pt(4, 4)})
	check(t, err)
	slot, err := ring.Begin()
	check(t, err)
	slot.Clear = [4]float32{0, 1, 0, 1}
	capture := ring.Capture()
	check(t, ring.End())
	picture, err := capture.Image()
	check(t, errors.Join(err, ring.Close(), device.Close()))
	if got := picture.RGBAAt(1, 1); got != (color.RGBA{G: 255, A: 255}) || len(device.Findings()) > 0 {
		t.Errorf("the picture is %v, with the findings %v", got, device.Findings())
	}
}

func Example_jobs() {
	ctx, pool := context.Background(), job.NewPool(job.Config{Workers: 2})
	defer pool.Close()
	squares := make([]int, 5)
	pool.For(len(squares), 2, func(_, begin, end int) {
		for i := begin; i < end; i++ {
			squares[i] = i * i
		}
	})
	last := job.Go(ctx, pool, func(context.Context) (int, error) { return squares[4], nil })
	doubled := job.Then(ctx, last, job.Inline, func(_ context.Context, n int) (int, error) { return 2 * n, nil })
	both, err := job.All(ctx, last, doubled).Wait(ctx)
	fmt.Println(squares, both, err)
	// Output: [0 1 4 9 16] [16 32] <nil>
}
