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
	const objects, ticks = PageSlots + 500, 300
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
			for slot := range changes.Changed.Each(page) {
				kept[slot] = s.Pose(slot, 1).Position[0]
			}
		}
		var sum, halfway float32
		for slot := range Slot(objects) {
			sum, halfway = sum+kept[slot], halfway+s.Pose(slot, 0.5).Position[0]
			if got := s.Pose(slot, 1).Position[0]; got != kept[slot] {
				t.Errorf("version %d: slot %d went from %v to %v unannounced", s.Version(), slot, kept[slot], got)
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

func TestAddTakesTheLowestFreeSlot(t *testing.T) {
	w := NewWorld()
	for range 2 * PageSlots {
		w.Add(Record{}, geom.Pose{})
	}
	old := w.Handle(70)
	for _, slot := range []Slot{PageSlots + 3, 70, 5} {
		w.Remove(slot, func(Slot, Record) {})
	}
	for _, want := range []Slot{5, 70, PageSlots + 3, 2 * PageSlots} {
		if got := w.Add(Record{}, geom.Pose{}); got.Slot != want || !w.Alive(got) || w.Alive(old) {
			t.Errorf("got %+v, want slot %d", got, want)
		}
	}
}

func TestSettingWhatIsThereAlreadyChangesNothing(t *testing.T) {
	w, pose := NewWorld(), geom.Pose{Position: mgl32.Vec3{1, 2, 3}}
	slot := w.Add(Record{}, pose).Slot
	for tick := range 3 {
		w.Begin()
		w.SetPose(slot, pose)
		w.SetHidden(slot, false)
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
