package state

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/job"
)

// Package extract's model test covers every order of ticks and frames on one goroutine. This one runs them at once.
func TestAReaderThatFollowsTheChangesSeesWholeTicks(t *testing.T) {
	const objects, ticks = PageObjects + 500, 300
	pool := job.NewPool(job.Config{Workers: 3})
	defer pool.Close()
	w := NewWorld()
	w.Attach(pool, 1, true)
	handles := make([]Handle, objects)
	for i := range handles {
		handles[i] = w.Add(Record{}, geom.Pose{})
	}
	w.End()

	// Each tick moves some objects one way and as many the other, so only a torn one has a sum.
	var done atomic.Bool
	go func() {
		defer done.Store(true)
		r, batches := rand.New(rand.NewPCG(1, 1)), make([]Batch, pool.Workers())
		for tick := range ticks {
			w.Begin()
			list := slices.Clone(handles[r.IntN(objects-600):][:2*r.IntN(300)])
			if tick%2 == 0 {
				r.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
			}
			pool.For(len(list), 100, func(worker, begin, end int) {
				for b := &batches[worker]; begin < end; b.Close() {
					for i := range b.Open(w, list[begin:end]) {
						b.Positions()[i][0] += float32(begin%2*4 - 2)
						begin++
					}
				}
			})
			w.End()
			runtime.Gosched()
		}
	}()
	kept, version := make([]float32, objects), uint64(0)
	for last := false; !last; runtime.Gosched() {
		last = done.Load()
		s := w.Pin()
		for page := range s.Pages() {
			changes := s.Changes(page)
			for id := range changes.Changed.Each(page) {
				kept[id] = s.Pose(id, 1).Position[0]
			}
		}
		var sum, halfway float32
		for id := range ID(objects) {
			sum, halfway = sum+kept[id], halfway+s.Pose(id, 0.5).Position[0]
			if got := s.Pose(id, 1).Position[0]; got != kept[id] {
				t.Errorf("version %d: id %d went from %v to %v unannounced", s.Version(), id, kept[id], got)
			}
		}
		if sum != 0 || halfway != 0 || s.Since() > version {
			t.Errorf("version %d, after %d: the sums are %v and %v, and changes count from %d", s.Version(), version, sum, halfway, s.Since())
		}
		version = s.Version()
		w.Release()
	}
	if version != ticks+1 {
		t.Errorf("the last version seen is %d", version)
	}
}

func TestAddTakesTheLowestFreeID(t *testing.T) {
	w := NewWorld()
	for range 2 * PageObjects {
		w.Add(Record{}, geom.Pose{})
	}
	old := w.Handle(70)
	for _, id := range []ID{PageObjects + 3, 70, 5} {
		w.Remove(id, func(ID, Record) {})
	}
	for _, want := range []ID{5, 70, PageObjects + 3, 2 * PageObjects} {
		if got := w.Add(Record{}, geom.Pose{}); got.ID != want || !w.Alive(got) || w.Alive(old) {
			t.Errorf("got %+v, want id %d", got, want)
		}
	}
}

func TestSettingWhatIsThereAlreadyChangesNothing(t *testing.T) {
	w, pose := NewWorld(), geom.Pose{Position: mgl32.Vec3{1, 2, 3}}
	id := w.Add(Record{}, pose).ID
	for tick := range 3 {
		w.Begin()
		w.SetPose(id, pose)
		w.SetHidden(id, false)
		w.End()
		if changed := w.Pin().Changes(0) != (Changes{}); changed != (tick == 0) {
			t.Errorf("tick %d: changed is %v", tick, changed)
		}
		w.Release()
	}
}

func TestGameTimeGoesOnAcrossRates(t *testing.T) {
	w := NewWorld()
	for _, delta := range []float64{0.1, 0.25} {
		w.Attach(nil, delta, false)
		for range 1000 {
			w.Begin()
			w.End()
		}
		w.Detach()
	}
	if want := (Clock{Number: 2000, Time: 350, Delta: 0.25}); w.Clock != want {
		t.Errorf("got %+v, want %+v", w.Clock, want)
	}
}
