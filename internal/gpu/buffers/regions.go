package buffers

import (
	"slices"

	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/vk"
)

const (
	// A copy region costs a driver more than this many bytes do.
	smallGap = 1024
	// Of one buffer. Six can be written in pieces, so a frame's copies stay under 64 regions.
	maxRegions = 9
)

// cover sorts some ranges, and returns a few regions that hold them all. It bridges the narrowest gaps: what lies
// there is as current in host memory as in the twin.
func cover(regions []vk.Region, ranges []drawlist.Range) []vk.Region {
	slices.SortFunc(ranges, func(a, b drawlist.Range) int { return a.Offset - b.Offset })
	for _, r := range ranges {
		regions = append(regions, vk.Region{From: r.Offset, To: r.Offset, Size: r.Size})
	}
	regions = bridge(regions, smallGap)
	for gap := 2 * smallGap; len(regions) > maxRegions; gap *= 2 {
		regions = bridge(regions, gap)
	}
	return regions
}

func bridge(regions []vk.Region, gap int) []vk.Region {
	kept := regions[:1]
	for _, r := range regions[1:] {
		if last := &kept[len(kept)-1]; r.From <= last.From+last.Size+gap {
			last.Size = max(last.Size, r.From+r.Size-last.From)
		} else {
			kept = append(kept, r)
		}
	}
	return kept
}
