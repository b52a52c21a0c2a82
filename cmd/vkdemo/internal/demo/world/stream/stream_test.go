package stream

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"testing/synctest"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/cmd/vkdemo/internal/demo/world/terrain"
	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/job"
	"github.com/weft/weft/scene"
)

type rig struct {
	*Streamer
	t    *testing.T
	tick scene.Tick
}

func newRig(t *testing.T, radius float32, workers int) *rig {
	pool := job.NewPool(job.Config{Workers: workers})
	t.Cleanup(pool.Close)
	return &rig{New(Config{Seed: 1, Radius: radius}), t, scene.Tick{Scene: scene.New(), Jobs: pool}}
}

func (r *rig) update(eye mgl32.Vec3) {
	r.t.Helper()
	if err := errors.Join(r.Update(r.t.Context(), &r.tick, eye, 0), r.tick.Err()); err != nil {
		r.t.Fatal(err)
	}
	state.Of(r.tick.Scene).TakeAssetChanges() // As the end of a tick does.
}

// block keeps a pool of one or two workers from starting background jobs, until the result is called.
func (r *rig) block() (unblock func()) {
	gate := make(chan struct{})
	r.tick.Jobs.SubmitBackground(new(job.Counter), func() { <-gate })
	return func() {
		close(gate)
		synctest.Wait()
	}
}

// ref looks inside a mesh, whose cell is its only field, as no game can.
func (r *rig) ref(c shown) asset.Ref {
	return state.Of(r.tick.Scene).UseMesh((*asset.Cell[asset.Mesh])(unsafe.Pointer(c.mesh)))
}

// held returns the chunks in the order in which the scene got them.
func (r *rig) held() []shown {
	list := slices.DeleteFunc(slices.Clone(r.shown[:]), func(c shown) bool { return c.mesh == nil })
	slices.SortFunc(list, func(a, b shown) int { return cmp.Compare(r.ref(a).Serial, r.ref(b).Serial) })
	return list
}

// checkClosed finds cracks in what the scene holds: in a closed surface each edge is run along as often one way as the other.
func (r *rig) checkClosed(around mgl32.Vec3, within float32) {
	r.t.Helper()
	edges, faces := map[[2]mgl32.Vec3]int{}, 0
	for _, c := range r.held() {
		mesh := state.Of(r.tick.Scene).Mesh(r.ref(c))
		for first := 0; first < mesh.Vertices; first += 4 {
			for k := range 4 {
				a, b := mesh.Vertex(first+k).Position.Add(c.key.Origin().Corner()), mesh.Vertex(first+(k+1)%4).Position.Add(c.key.Origin().Corner())
				if isFlower := a.Sub(b).Len() < 0.9; !isFlower && a.Add(b).Mul(0.5).Sub(around).Len() < within {
					edges[[2]mgl32.Vec3{a, b}]++
					edges[[2]mgl32.Vec3{b, a}]--
					faces++
				}
			}
		}
	}
	if faces == 0 {
		r.t.Fatal("there is no surface to check")
	}
	for edge, excess := range edges {
		if excess != 0 {
			r.t.Fatalf("there is a crack from %v to %v", edge[0], edge[1])
		}
	}
}

func TestNearestComeFirstOnAnyNumberOfWorkers(t *testing.T) {
	eye := mgl32.Vec3{-70, 30, 9}
	var orders [2][]terrain.Key
	for i, workers := range []int{1, 5} {
		r := newRig(t, 60, workers)
		r.update(eye)
		for _, c := range r.held() {
			orders[i] = append(orders[i], c.key)
		}
		if r.Reach() != 60 || r.tick.Len() != len(orders[i]) {
			t.Fatalf("the terrain reaches %g m, with %d objects for %d chunks", r.Reach(), r.tick.Len(), len(orders[i]))
		}
	}
	for i, key := range orders[0][1:] {
		if key.Distance(eye) < orders[0][i].Distance(eye) {
			t.Errorf("%v came after %v, which is further", key, orders[0][i])
		}
	}
	if !slices.Equal(orders[0], orders[1]) {
		t.Errorf("the orders differ: %v", orders)
	}
}

func TestWhatGoesOutOfRangeIsCancelledAndReleased(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, 10, 2)
		r.update(mgl32.Vec3{16, 0, 16})
		first := r.shown[0]

		r.tick.Realtime = true
		unblock := r.block()
		r.update(mgl32.Vec3{1024, 0, 0})
		if vertices, _ := first.mesh.Count(); vertices != 0 || r.tick.Len() != 0 || r.Land().Chunk(first.key) != nil || r.Reach() != 0 {
			t.Error("the chunk that was left behind is still there")
		}
		queued := slices.Clone(r.loads)
		r.update(mgl32.Vec3{2048, 0, 0})
		for _, l := range queued {
			if _, done, err := l.future.Poll(); !done || !errors.Is(err, context.Canceled) {
				t.Errorf("the work for %v was not cancelled: %v", l.key, err)
			}
		}
		unblock()
		r.update(mgl32.Vec3{2048, 0, 0})
		if len(queued) != 2 || r.tick.Len() != 2 {
			t.Errorf("%d chunks were queued and %d are shown, want 2 of each", len(queued), r.tick.Len())
		}
	})
}

func TestMemoryIsFlatOverALongFlight(t *testing.T) {
	r := newRig(t, 8, 2)
	fly := func(from, to int) int64 {
		for x := from; x < to; x += terrain.Side {
			r.update(mgl32.Vec3{float32(x), 30, 16})
		}
		r.update(mgl32.Vec3{-500, 30, 16}) // The same view each time, since chunks differ in size.
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		return int64(memory.HeapAlloc)
	}
	// The meshers' buffers may still grow. Keeping so much as each chunk's blocks would take twice the allowance.
	if early, late := fly(0, 1000), fly(1000, 7000); late-early > 5<<20 {
		t.Errorf("the heap grew from %d to %d KiB", early>>10, late>>10)
	}
	runtime.KeepAlive(r)
}

func TestEditsAcrossBordersNeverShowACrack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, random := newRig(t, 10, 1), rand.New(rand.NewPCG(1, 2))
		r.update(mgl32.Vec3{})
		corner := r.Land().Top(0, 0) // Of four chunks.
		r.tick.Realtime = true
		edit := func() {
			for {
				at := corner.Add(random.IntN(4)-2, random.IntN(4)-2, random.IntN(4)-2)
				if r.Set(at, []terrain.Block{terrain.Air, terrain.Brick}[random.IntN(2)]) {
					return
				}
			}
		}
		tick := func() {
			r.update(mgl32.Vec3{})
			r.checkClosed(corner.Corner(), 7)
		}
		for range 8 {
			// Hold a round up, and edit again meanwhile.
			edit()
			tick()
			unblock := r.block()
			edit()
			synctest.Wait()
			tick()
			tick()
			unblock()
		}
		tick()
		for _, c := range r.held() {
			want, _ := new(terrain.Mesher).Mesh(t.Context(), r.Land().Chunk(c.key))
			if got, _ := c.mesh.Count(); got != len(want.Positions) {
				t.Errorf("chunk %v ends with %d vertices, want %d", c.key, got, len(want.Positions))
			}
		}
	})
}

func TestRoundWaitsForItsSlowestChunk(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, 10, 1)
		r.update(mgl32.Vec3{})
		at := r.Land().Top(0, 0).Add(0, -1, 0)
		current := func() *asset.Mesh { return state.Of(r.tick.Scene).Mesh(r.ref(r.shown[0])) }
		before := current()
		r.tick.Realtime = true
		r.Set(at, terrain.Air)
		r.update(mgl32.Vec3{})
		synctest.Wait()

		slowest := &r.remesh[0]
		result, _, _ := slowest.future.Poll()
		var settle func(meshed, error) bool
		slowest.future, settle = job.NewPromise[meshed](t.Context())
		r.update(mgl32.Vec3{})
		if current() != before {
			t.Error("a mesh changed before its neighbour's was ready")
		}
		settle(result, nil)
		r.update(mgl32.Vec3{})
		if current() == before {
			t.Error("the edit never showed")
		}
		r.checkClosed(at.Corner(), 7)
	})
}

func TestEditsOutliveTheirChunksAndReachNewNeighbours(t *testing.T) {
	r := newRig(t, 10, 2)
	r.update(mgl32.Vec3{16, 0, 16})
	at := r.Land().Top(0, 0).Add(0, -1, 0)
	old := r.Land()
	if !r.Set(at, terrain.Air) || !old.At(at).Solid() {
		t.Fatal("the edit was refused, or changed a land that was shared already")
	}
	for _, refused := range []terrain.Cell{{Y: terrain.Bedrock - 1}, {Y: terrain.Ceiling}, {X: 500, Y: 20}} {
		if r.Set(refused, terrain.Brick) {
			t.Errorf("an edit at %v was taken", refused)
		}
	}
	r.update(mgl32.Vec3{500, 0, 0})
	r.update(mgl32.Vec3{})
	if r.Land().At(at) != terrain.Air {
		t.Error("the hole was filled in")
	}
	r.checkClosed(at.Corner(), 7)
}
