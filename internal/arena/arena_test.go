package arena

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	// Set before parsing, so that -rapid.seed on the command line still wins.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

type span struct{ offset, size int }

// bitmap is the model: one flag for each unit in use.
type bitmap []bool

func (b bitmap) set(s span, used bool) {
	for i := range s.size {
		b[s.offset+i] = used
	}
}

func (b bitmap) holes() []span {
	var holes []span
	for i, used := range b {
		switch {
		case used:
		case i > 0 && !b[i-1]:
			holes[len(holes)-1].size++
		default:
			holes = append(holes, span{i, 1})
		}
	}
	return holes
}

// bestFit also counts the holes that are long enough but badly aligned.
func (b bitmap) bestFit(size, align int) (offset, misaligned int, ok bool) {
	best := math.MaxInt
	for _, hole := range b.holes() {
		start := (hole.offset + align - 1) / align * align
		if start+size > hole.offset+hole.size {
			if hole.size >= size {
				misaligned++
			}
		} else if hole.size < best {
			best, offset, ok = hole.size, start, true
		}
	}
	return offset, misaligned, ok
}

func TestArenaAgreesWithABitmap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		model := make(bitmap, rapid.IntRange(0, 600).Draw(t, "size"))
		a := New(len(model))
		var live []span
		for range 300 {
			switch action := rapid.IntRange(0, 19).Draw(t, "action"); {
			case action < 11:
				size, align := rapid.IntRange(1, 40).Draw(t, "size"), rapid.IntRange(1, 33).Draw(t, "align")
				want, misaligned, wantOK := model.bestFit(size, align)
				got, ok := a.Alloc(size, align)
				if ok != wantOK || misaligned < maxProbes && got != want {
					t.Fatalf("Alloc(%d, %d) = %d, %v; want %d, %v", size, align, got, ok, want, wantOK)
				}
				if !ok {
					continue
				}
				if got%align != 0 || slices.Contains(model[got:got+size], true) {
					t.Fatalf("Alloc(%d, %d) = %d, which is misaligned or in use", size, align, got)
				}
				model.set(span{got, size}, true)
				live = append(live, span{got, size})
			case action == 19:
				model = append(model, make(bitmap, rapid.IntRange(0, 50).Draw(t, "growth"))...)
				a.Grow(len(model))
			case len(live) > 0:
				i := rapid.IntRange(0, len(live)-1).Draw(t, "victim")
				a.Free(live[i].offset, live[i].size)
				model.set(live[i], false)
				live = slices.Delete(live, i, i+1)
			}
			used := 0
			for _, s := range live {
				used += s.size
			}
			if a.Used() != used || a.Size() != len(model) {
				t.Fatalf("%d of %d used, want %d of %d", a.Used(), a.Size(), used, len(model))
			}
		}
	})
}

func TestAllocLooksPastManyMisalignedHoles(t *testing.T) {
	const slivers = 4 * maxProbes
	for _, last := range []int{8, 100} {
		a := New(slivers*16 + last)
		a.Alloc(slivers*16, 1)
		for i := range slivers {
			a.Free(i*16+1, 8)
		}
		if offset, ok := a.Alloc(8, 16); !ok || offset != slivers*16 {
			t.Errorf("with a last hole of %d, Alloc = %d, %v; want %d", last, offset, ok, slivers*16)
		}
	}
}

func TestExtremeRequests(t *testing.T) {
	a := New(10)
	a.Alloc(1, 0)
	for _, c := range []struct {
		size, align int
		ok          bool
	}{{0, 4, true}, {-1, 1, false}, {math.MaxInt, 2, false}, {1, math.MaxInt, false}} {
		if _, ok := a.Alloc(c.size, c.align); ok != c.ok || a.Used() != 1 {
			t.Errorf("Alloc(%d, %d) reports %v and leaves %d used", c.size, c.align, ok, a.Used())
		}
	}
}

func TestFreeingWhatIsNotInUsePanics(t *testing.T) {
	for _, s := range []span{{0, 1}, {9, 2}, {19, 2}, {25, 1}, {-1, 1}, {10, -1}, {10, math.MaxInt}} {
		t.Run(fmt.Sprint(s), func(t *testing.T) {
			a := New(30)
			a.Alloc(20, 1)
			a.Free(0, 10)
			defer func() {
				if recover() == nil {
					t.Error("Free did not panic")
				}
			}()
			a.Free(s.offset, s.size)
		})
	}
}

// churn replaces ranges at random, with sizes spread over three decades as
// meshes are, and grows the arena only by what a request lacks.
type churn struct {
	arena  *Arena
	live   []span
	random *rand.Rand
}

func newChurn(ranges int) *churn {
	c := &churn{New(0), make([]span, ranges), rand.New(rand.NewPCG(1, 2))}
	for i := range c.live {
		c.live[i] = c.alloc()
	}
	return c
}

func (c *churn) alloc() span {
	size, align := int(64*math.Pow(1000, c.random.Float64())), 4<<c.random.IntN(7)
	for {
		if offset, ok := c.arena.Alloc(size, align); ok {
			return span{offset, size}
		}
		c.arena.Grow(c.arena.Size() + size)
	}
}

func (c *churn) replace(count int) {
	for range count {
		s := &c.live[c.random.IntN(len(c.live))]
		c.arena.Free(s.offset, s.size)
		*s = c.alloc()
	}
}

func TestFragmentationDoesNotCreep(t *testing.T) {
	c := newChurn(20_000)
	c.replace(100_000)
	settled := c.arena.Size()
	c.replace(100_000)
	size, used := float64(c.arena.Size()), float64(c.arena.Used())
	if size > 1.03*float64(settled) || size > 1.1*used {
		t.Errorf("the arena grew from %d to %.0f units to hold %.0f", settled, size, used)
	}
	for _, s := range c.live {
		c.arena.Free(s.offset, s.size)
	}
	if _, ok := c.arena.Alloc(c.arena.Size(), 1); !ok {
		t.Error("the emptied arena is not one hole")
	}
}

func TestAWarmArenaDoesNotAllocate(t *testing.T) {
	c := newChurn(1000)
	c.replace(20_000)
	if allocations := testing.AllocsPerRun(1, func() { c.replace(5000) }); allocations != 0 {
		t.Errorf("5000 replacements made %v allocations", allocations)
	}
}

func BenchmarkReplace(b *testing.B) {
	for _, ranges := range []int{1000, 50_000} {
		b.Run(fmt.Sprintf("live=%d", ranges), func(b *testing.B) {
			c := newChurn(ranges)
			c.replace(2 * ranges)
			b.ReportAllocs()
			for b.Loop() {
				c.replace(1)
			}
		})
	}
}
