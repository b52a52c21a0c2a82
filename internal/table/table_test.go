package table

import (
	"errors"
	"flag"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	m.Run()
}

// Two copies take turns, as a world's buffers do, and a reader looks at whichever is newer, now and then.
func TestAReaderOfTheChangesMissesNone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var master Table[int]
		var copies [2]Table[int]
		var read []int
		var version uint64
		turn, next := 0, 0
		master.Add(0)
		t.Repeat(map[string]func(*rapid.T){
			"add":  func(*rapid.T) { next++; master.Add(next) },
			"grow": func(t *rapid.T) { master.Grow(rapid.IntRange(0, 2*logSize).Draw(t, "length")) },
			"remove": func(t *rapid.T) {
				master.Remove(uint32(rapid.IntRange(0, master.Len()-1).Draw(t, "row")))
			},
			"edit": func(t *rapid.T) {
				for range rapid.SampledFrom([]int{1, 2, logSize - 1, logSize, logSize + 1}).Draw(t, "edits") {
					next++
					*master.Edit(uint32(next * 7 % master.Len())) = next
				}
			},
			"publish": func(t *rapid.T) {
				turn ^= 1
				copies[turn].Follow(&master)
				if !slices.Equal(copies[turn].rows, master.rows) {
					t.Fatal("a copy differs from its master")
				}
			},
			"read": func(t *rapid.T) {
				view := copies[turn].View
				read = append(read, make([]int, view.Len()-len(read))...)
				for row := range view.Changed(version) {
					read[row] = view.At(row)
				}
				version = view.Version()
				if !slices.Equal(read, view.rows) {
					t.Fatal("the reader has missed a change")
				}
			},
		})
	})
}

func TestOneEditOfALongTableYieldsOneRow(t *testing.T) {
	var master, follower Table[int]
	master.Grow(100_000)
	follower.Follow(&master)
	before := follower.Version()
	*master.Edit(777) = 1
	follower.Follow(&master)
	if got := slices.Collect(follower.Changed(before)); !slices.Equal(got, []int{777}) {
		t.Errorf("got %d rows", len(got))
	}
}
