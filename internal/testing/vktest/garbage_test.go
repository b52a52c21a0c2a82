package vktest

import "testing"

type complaints struct {
	testing.TB
	count int
}

func (c *complaints) Errorf(string, ...any) { c.count++ }

var kept *[32]byte

func TestGarbageTellsARareAllocationFromGrowthThatEnds(t *testing.T) {
	for name, c := range map[string]struct {
		allocates func(frame int) bool
		want      int
	}{
		"always": {func(int) bool { return true }, 1},
		"rarely": {func(frame int) bool { return frame%128 == 0 }, 1},
		"twice":  {func(frame int) bool { return frame == 100 || frame == 200 }, 0},
		"never":  {func(int) bool { return false }, 0},
	} {
		var garbage Garbage
		for frame := 1; !garbage.Frame(); frame++ {
			if c.allocates(frame) {
				kept = new([32]byte)
			}
		}
		heard := complaints{TB: t}
		garbage.Check(&heard)
		if heard.count != c.want {
			t.Errorf("allocating %s got %d complaints, want %d", name, heard.count, c.want)
		}
	}
	if kept == nil {
		t.Error("nothing was allocated")
	}
}
