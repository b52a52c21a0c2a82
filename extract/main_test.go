package extract_test

import (
	"errors"
	"flag"
	"math"
	"testing"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/testing/extracttest"
	"github.com/weft/weft/job"
	"github.com/weft/weft/scene"
)

func TestMain(m *testing.M) {
	// Defaults, which the command line overrides.
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true"), flag.Set("rapid.steps", "120"), flag.Set("rapid.checks", "60")); err != nil {
		panic(err)
	}
	m.Run()
}

const (
	delta      = extracttest.Delta
	shadowSize = extracttest.ShadowSize
)

var nan = float32(math.NaN())

type fataler = extracttest.Fataler

// must unwraps a fixture that cannot fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newPool(t testing.TB, workers int) *job.Pool {
	pool := job.NewPool(job.Config{Workers: workers})
	t.Cleanup(pool.Close)
	return pool
}

func idOf(o scene.Object) state.ID { return (*state.Handle)(unsafe.Pointer(&o)).ID }

// bench reads the last frame's buffers as shaders do.
type bench struct{ *extracttest.Renderer }

func newBench(t fataler, s *scene.Scene, pool *job.Pool, slots int, staged, interpolate bool) *bench {
	return &bench{extracttest.New(t, s, pool, slots, staged, interpolate)}
}

func read[T any](b *bench, which drawlist.Buffer, offset int) *T {
	bytes := b.Memory.Device[which][offset:]
	var value *T
	_ = bytes[unsafe.Sizeof(*value)-1]
	return (*T)(unsafe.Pointer(&bytes[0]))
}

func (b *bench) view(view *drawlist.View) *drawlist.Uniforms {
	return read[drawlist.Uniforms](b, drawlist.Views, view.Uniforms*drawlist.UniformsStride)
}

func (b *bench) lastView() *drawlist.Uniforms {
	return b.view(&b.Frame.Screens[len(b.Frame.Screens)-1])
}

func (b *bench) object(id state.ID) (*geom.Affine, drawlist.Object) {
	page := read[drawlist.ObjectPage](b, drawlist.Objects, id.Page()*int(unsafe.Sizeof(drawlist.ObjectPage{})))
	return &page.Matrices[id.Offset()/state.WordObjects][id%state.WordObjects], page.Objects[id.Offset()]
}

func (b *bench) instances(list *drawlist.List, run drawlist.Run) []state.ID {
	return asset.Cast[state.ID](b.Memory.Device[list.Buffer])[list.Offset:][run.First:][:run.Count]
}

func (b *bench) drawn(view *drawlist.View) (ids []state.ID) {
	for _, list := range view.Lists[:drawlist.Picked] {
		for _, run := range list.Runs {
			ids = append(ids, b.instances(list, run)...)
		}
	}
	return ids
}

func (b *bench) light(index uint32) *drawlist.Light {
	return read[drawlist.Light](b, drawlist.Lights, int(index)*int(unsafe.Sizeof(drawlist.Light{})))
}

// inside reports whether a point lies in a clip volume, by more than rounding.
func inside(clipFromWorld *mgl32.Mat4, point mgl32.Vec3) bool {
	c := clipFromWorld.Mul4x1(point.Vec4(1))
	return max(geom.Abs(c[0]), geom.Abs(c[1])) < 0.999*c[3] && c[2] > 1e-4*c[3] && c[2] < 0.999*c[3]
}
