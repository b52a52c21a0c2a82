package extract_test

import (
	"errors"
	"flag"
	"image"
	"math"
	"testing"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/extract"
	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/crew"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/state"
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
	delta      = 1.0 / 60
	shadowSize = 1024
)

var nan = float32(math.NaN())

// fataler is what testing.T, testing.B and rapid.T share.
type fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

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

func slotOf(o scene.Object) state.Slot { return (*state.Handle)(unsafe.Pointer(&o)).Slot }

// memory is a frame slot's buffers. New ones hold rubbish. If staged, the GPU sees only what is copied to it.
type memory struct {
	staged       bool
	host, device [drawlist.Buffers][]byte
}

func (m *memory) Staged() bool { return m.staged }

func (m *memory) Reserve(which drawlist.Buffer, size int) ([]byte, bool, error) {
	if m.host[which] != nil && size <= len(m.host[which]) {
		return m.host[which], false, nil
	}
	if m.host[which] = rubbish(size); m.staged {
		m.device[which] = rubbish(size)
	} else {
		m.device[which] = m.host[which]
	}
	return m.host[which], true, nil
}

func rubbish(size int) []byte {
	b := asset.Bytes(make([]uint64, size/8+1))
	b[0] = 0x5A
	for done := 1; done < len(b); done *= 2 {
		copy(b[done:], b[:done])
	}
	return b
}

func (m *memory) flush(t fataler, frame *drawlist.Frame) {
	for which, ranges := range frame.Written {
		end := 0
		for _, r := range ranges {
			if !m.staged || r.Size <= 0 || r.Offset < end {
				t.Fatalf("%s: written range %v is unneeded, empty, or overlaps the one before", drawlist.Buffer(which), r)
			}
			end = r.Offset + r.Size
			copy(m.device[which][r.Offset:end], m.host[which][r.Offset:end])
		}
	}
}

// bench is a renderer without a GPU.
type bench struct {
	t         fataler
	scene     *scene.Scene
	world     *state.World
	crew      *crew.Crew
	extractor *extract.Extractor
	assets    drawlist.Assets
	slots     []memory
	screen    image.Point
	frames    int

	// Of the last frame.
	frame  *drawlist.Frame
	memory *memory
}

func newBench(t fataler, s *scene.Scene, pool *job.Pool, slots int, staged, interpolate bool) *bench {
	b := &bench{t: t, scene: s, world: state.Of(s), crew: crew.New(pool, nil), slots: make([]memory, slots), screen: image.Pt(320, 200)}
	b.extractor = extract.New(b.crew)
	for i := range b.slots {
		b.slots[i].staged = staged
	}
	b.world.Attach(pool, delta, interpolate)
	return b
}

// upload follows a table as the resident store does: rows appear empty, and Version changes only when one's contents do.
func upload[T any](shown *[]state.Entry[T], table state.Table[state.Entry[T]], version *uint64, arrives func() bool) {
	for i := range table.Len() {
		if i == len(*shown) {
			*shown = append(*shown, state.Entry[T]{})
		}
		row, wanted := &(*shown)[i], table.At(i)
		if wanted != *row && i > 0 && !arrives() {
			if wanted.Serial == row.Serial {
				continue
			}
			wanted = state.Entry[T]{}
		}
		if wanted != *row {
			*row = wanted
			*version++
		}
	}
}

func atOnce() bool { return true }

func (b *bench) cull(snapshot state.Snapshot, alpha float32, workers int, arrives func() bool) {
	upload(&b.assets.Meshes, snapshot.Meshes(), &b.assets.Version, arrives)
	upload(&b.assets.Materials, snapshot.Materials(), &b.assets.Version, arrives)
	slot := b.frames % len(b.slots)
	b.frames, b.memory = b.frames+1, &b.slots[slot]
	b.crew.Start(int64(b.frames), workers)
	err := b.extractor.Cull(extract.Input{
		Snapshot: snapshot, Alpha: alpha, Assets: &b.assets, Screen: b.screen, MaxSize: 4096, ShadowSize: shadowSize, Slot: slot, Memory: b.memory,
	})
	if err != nil {
		b.t.Fatalf("%v", err)
	}
}

// draw ends the open tick, extracts it, and opens the next.
func (b *bench) draw() *drawlist.Frame {
	b.world.End()
	b.cull(b.world.Pin(), 1, b.crew.Size(), atOnce)
	b.world.Release()
	b.frame = b.extractor.Order(true)
	b.memory.flush(b.t, b.frame)
	if b.world.Begin(); b.scene.Err() != nil {
		b.t.Fatalf("%v", b.scene.Err())
	}
	return b.frame
}

// The rest reads the last frame's buffers as shaders do.

func read[T any](b *bench, which drawlist.Buffer, offset int) *T {
	bytes := b.memory.device[which][offset:]
	var value *T
	_ = bytes[unsafe.Sizeof(*value)-1]
	return (*T)(unsafe.Pointer(&bytes[0]))
}

func (b *bench) view(pass *drawlist.Pass) *drawlist.View {
	return read[drawlist.View](b, drawlist.Views, pass.View*drawlist.ViewStride)
}

func (b *bench) lastView() *drawlist.View { return b.view(&b.frame.Passes[len(b.frame.Passes)-1]) }

func (b *bench) object(slot state.Slot) (*geom.Affine, drawlist.Object) {
	page := read[drawlist.ObjectPage](b, drawlist.Objects, slot.Page()*int(unsafe.Sizeof(drawlist.ObjectPage{})))
	return &page.Matrices[slot.Index()/state.WordSlots][slot%state.WordSlots], page.Objects[slot.Index()]
}

func (b *bench) instances(run drawlist.Run) []state.Slot {
	return asset.Cast[state.Slot](b.memory.device[drawlist.Instances])[run.First:][:run.Count]
}

func (b *bench) drawn(pass *drawlist.Pass) (slots []state.Slot) {
	for _, batch := range pass.Batches {
		for _, run := range batch.Runs {
			slots = append(slots, b.instances(run)...)
		}
	}
	return slots
}

func (b *bench) light(index uint32) *drawlist.Light {
	return read[drawlist.Light](b, drawlist.Lights, int(index)*int(unsafe.Sizeof(drawlist.Light{})))
}

// inside reports whether a point lies in a clip volume, by more than rounding.
func inside(clipFromWorld *mgl32.Mat4, point mgl32.Vec3) bool {
	c := clipFromWorld.Mul4x1(point.Vec4(1))
	return max(geom.Abs(c[0]), geom.Abs(c[1])) < 0.999*c[3] && c[2] > 1e-4*c[3] && c[2] < 0.999*c[3]
}
