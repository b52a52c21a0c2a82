package buffers

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/vk"
)

func TestAFewRegionsCoverAnyRanges(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for round := range 200 {
		ranges := make([]drawlist.Range, 1+r.IntN(round+1))
		for i := range ranges {
			ranges[i] = drawlist.Range{Offset: r.IntN(1 << 22), Size: 1 + r.IntN(5000)}
		}
		regions := cover(nil, ranges)
		for i, region := range regions[1:] {
			if i+1 >= maxRegions || region.From <= regions[i].From+regions[i].Size || region.To != region.From {
				t.Fatalf("the regions %v are too many, or overlap", regions)
			}
		}
		for _, wanted := range ranges {
			if !slices.ContainsFunc(regions, func(r vk.Region) bool { return r.From <= wanted.Offset && r.From+r.Size >= wanted.Offset+wanted.Size }) {
				t.Fatalf("%v is in none of %v", wanted, regions)
			}
		}
	}
	if got := cover(nil, []drawlist.Range{{Offset: 1 << 20, Size: 4}, {Size: 8}}); len(got) != 2 || got[0].Size+got[1].Size != 12 {
		t.Errorf("two distant ranges became %v", got)
	}
}
