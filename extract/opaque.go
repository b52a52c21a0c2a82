package extract

import (
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/limits"
	"github.com/weft/weft/internal/state"
)

// A view's opaque objects are drawn by group, and then by ID. There are two ways to that order:
//
//   - Joined: each page has sorted its own, and only their runs are put in order. A change costs one page's sort.
//   - Gathered: all are sorted together. That suits a scene with so many groups that a page has only a few objects
//     of each, and would give a draw for every few.
const (
	shortRun = 8 // Objects. A view is gathered when its runs are shorter, and that would at least halve them.
	// A worker's share of a gathering is at least this many objects.
	gatherGrain = 32_768
)

// joiner is the memory for ordering one view at a time.
type joiner struct {
	view    *view
	tallies []tally // One for each share of the pages.
	ranking ranking
}

// orderOpaque brings a view's list up to date, if any page's has changed.
func (x *Extractor) orderOpaque(v *view) {
	out, changed := &v.joined[drawlist.Opaque], v.stale
	out.States, out.Objects, v.stale = x.groups.states, 0, false
	for i := range v.lists {
		changed = changed || v.lists[i].changed
		out.Objects += v.lists[i].objects
	}
	if changed {
		out.Version++
		v.gathered = v.gathered || !x.join(v)
	}
	if !v.gathered {
		for i := range v.lists {
			if l := &v.lists[i]; l.rewritten {
				wrote[state.ID](x, drawlist.Instances, out.Offset+i*state.PageObjects, l.objects)
			}
		}
		return
	}
	if changed {
		x.gather(v)
	}
	if !v.current[x.in.Slot] {
		v.current[x.in.Slot] = true
		wrote[state.ID](x, drawlist.Instances, out.Offset, copy(v.instances, v.ids))
	}
}

// join sorts the pages' runs. It gives up, and reports false, if the view should be gathered.
func (x *Extractor) join(v *view) bool {
	j, out := &x.joiner, &v.joined[drawlist.Opaque]
	j.share(1, &x.groups)
	t, runs := &j.tallies[0], 0
	defer t.reset()
	for i := range v.lists {
		for _, run := range v.lists[i].runs {
			if t.counts[run.group] == 0 {
				t.used = append(t.used, run.group)
			}
			t.counts[run.group]++
		}
		runs += len(v.lists[i].runs)
	}
	if runs*shortRun > out.Objects && runs > 2*len(t.used) {
		v.gatheredAt = out.Objects / len(t.used)
		return false
	}
	var next uint32
	for _, member := range j.ranking.order(&x.groups, j.tallies) {
		t.counts[member], next = next, next+t.counts[member]
	}
	out.Runs = resize(out.Runs, runs)
	for i := range v.lists {
		for _, run := range v.lists[i].runs {
			first := uint32(i*state.PageObjects) + uint32(run.first)
			out.Runs[t.counts[run.group]] = drawlist.Run{Group: uint32(run.group), First: first, Count: uint32(run.count)}
			t.counts[run.group]++
		}
	}
	return true
}

// gather is a counting sort of all that a view sees, into a run for each group.
func (x *Extractor) gather(v *view) {
	j, out := &x.joiner, &v.joined[drawlist.Opaque]
	j.view = v
	j.share(max(min(x.workers.Active(), out.Objects/gatherGrain), 1), &x.groups)
	x.workers.For("count groups", len(j.tallies), x.steps.countGroups)
	members := j.ranking.order(&x.groups, j.tallies)
	out.Runs = resize(out.Runs, len(members))
	var next uint32
	for i, member := range members {
		run := &out.Runs[i]
		run.Group, run.First = uint32(member), next
		for share := range j.tallies {
			if at := &j.tallies[share].counts[member]; *at > 0 {
				*at, next = next, next+*at
			}
		}
		run.Count = next - run.First
	}
	if out.Unculled {
		out.Runs = splitRuns(out.Runs)
	}
	v.ids, v.current = resize(v.ids, out.Objects), [limits.FramesInFlight]bool{}
	x.workers.For("gather", len(j.tallies), x.steps.dealGroups)
	// Once groups are much fuller than when gathering began, the next frame tries joining again.
	v.rejoin = out.Objects > 4*v.gatheredAt*len(members)
}

// splitRuns cuts, in place, those that are longer than a page: the GPU culls a run on one workgroup.
func splitRuns(runs []drawlist.Run) []drawlist.Run {
	total := 0
	for _, run := range runs {
		total += chunks(int(run.Count), state.PageObjects)
	}
	split := resize(runs, total)
	for i := len(runs) - 1; i >= 0 && total > i+1; i-- {
		run := split[i]
		for piece := chunks(int(run.Count), state.PageObjects) - 1; piece >= 0; piece-- {
			skipped := uint32(piece * state.PageObjects)
			total--
			split[total] = drawlist.Run{Group: run.Group, First: run.First + skipped, Count: min(run.Count-skipped, state.PageObjects)}
		}
	}
	return split
}

func (j *joiner) share(shares int, g *groups) {
	j.tallies = resize(j.tallies, shares)
	for i := range j.tallies {
		j.tallies[i].fit(g)
	}
}

func (x *Extractor) countGroups(_, share int) {
	j := &x.joiner
	for _, p := range shareOf(x.pages, share, len(j.tallies)) {
		j.tallies[share].count(p, &j.view.lists[p.index].visible)
	}
}

func (x *Extractor) dealGroups(_, share int) {
	j := &x.joiner
	for _, p := range shareOf(x.pages, share, len(j.tallies)) {
		j.tallies[share].deal(p, &j.view.lists[p.index].visible, j.view.ids)
	}
	j.tallies[share].reset()
}
