package asset

import (
	"runtime"
	"slices"
	"sync"
	"testing"
)

func TestACellTellsEachWatcherOnce(t *testing.T) {
	var cell Cell[int]
	var first, second Inbox[int]
	cell.Init(new(1))
	if *cell.Watch(&first) != 1 || len(first.Take(nil)) != 0 {
		t.Fatal("watching did not give the first version, and that alone")
	}
	cell.Watch(&second)
	cell.Replace(new(2))
	cell.Replace(new(3))
	for _, inbox := range []*Inbox[int]{&first, &second} {
		if got := inbox.Take(nil); !slices.Equal(got, []*Cell[int]{&cell}) || *cell.Load() != 3 || len(inbox.Take(nil)) != 0 {
			t.Errorf("got %v with value %d", got, *cell.Load())
		}
	}
}

func TestAReleasedCellStaysReleased(t *testing.T) {
	var cell Cell[int]
	var inbox Inbox[int]
	cell.Init(new(1))
	cell.Watch(&inbox)
	if !cell.Replace(nil) || len(inbox.Take(nil)) != 1 {
		t.Error("the release was refused, or not posted")
	}
	if cell.Replace(new(2)) || cell.Load() != nil || cell.Watch(&inbox) != nil || len(inbox.Take(nil)) != 0 {
		t.Error("the cell came back")
	}
}

func TestACellDoesNotKeepItsWatchersAlive(t *testing.T) {
	var cell Cell[int]
	cell.Init(new(1))
	for range 10 {
		cell.Watch(new(Inbox[int]))
	}
	runtime.GC()
	cell.Replace(new(2))
	cell.Watch(new(Inbox[int]))
	if len(cell.watchers) != 1 {
		t.Errorf("it has %d watchers, want 1", len(cell.watchers))
	}
}

func TestTheLastVersionIsNeverMissed(t *testing.T) {
	const versions = 500
	cells := make([]Cell[int], 4)
	var inbox Inbox[int]
	var writers sync.WaitGroup
	seen := map[*Cell[int]]int{}
	for i := range cells {
		cells[i].Init(new(0))
		writers.Go(func() {
			for version := range versions {
				cells[i].Replace(new(version + 1))
			}
		})
		seen[&cells[i]] = *cells[i].Watch(&inbox)
	}
	take := func() {
		for _, cell := range inbox.Take(nil) {
			seen[cell] = *cell.Load()
		}
	}
	for range versions {
		take()
	}
	writers.Wait()
	take()
	for _, version := range seen {
		if version != versions {
			t.Errorf("the last version seen is %d, want %d", version, versions)
		}
	}
}
