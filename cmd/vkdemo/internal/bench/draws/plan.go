// Package draws is the draw-call scaling benchmark: it sweeps scenes, draw modes, object counts
// and worker counts, summarizes the frames, and writes and compares reports.
//
// It knows nothing of Vulkan. A [Runner] does the rendering.
package draws

import (
	"cmp"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/weft/weft/internal/stats"
	"github.com/weft/weft/internal/terminal"
)

// Limits of a Plan.
const (
	maxObjects = 100_000_000
	maxWorkers = 1024
	MaxFrames  = 1_000_000
	MaxRepeats = 1000
	maxCases   = 10_000
)

// A Plan says what to measure. Sweep runs every combination of its lists, and nothing else.
// Zero values are defaults.
type Plan struct {
	Scenes     []string // default: cubes
	Modes      []string // default: naive, direct, auto
	Objects    []int    // default: 100 to 100,000, by tens
	Workers    []int    // default: 1, 2, half the cores, all of them
	StateEvery []int    // see Case; default: 0

	Frames  int           // measured in each repeat; default: as many as Budget allows
	Warmup  int           // frames discarded before them; default: a fifth as many, and at least 5
	Repeats int           // default: 6, the fewest that give a 95% interval
	Budget  time.Duration // for the whole sweep, unless Frames is set; default: a minute, or a second a run if less

	// RecordOnly says that the Runner records draws but does not have them executed.
	RecordOnly bool
	// Options names whatever else the Runner holds fixed, such as the picture size. Compare
	// warns when two reports differ in it.
	Options map[string]string
	// Environment needs only its device, driver and version: Sweep detects the rest.
	Environment Environment
	// Progress gets a bar if it is a terminal, and otherwise a line for each repeat.
	Progress io.Writer
}

// A Case is one combination of a Plan's lists.
type Case struct {
	Scene   string `json:"scene"`
	Mode    string `json:"mode"`
	Objects int    `json:"objects"`
	Workers int    `json:"workers"`
	// StateEvery asks for a state change every so many draws. Zero leaves the scene as it is.
	StateEvery int `json:"state_every,omitempty"`
}

func (c Case) String() string {
	return fmt.Sprintf("%s, %s, %s", c.series(), count(c.Objects, "object"), count(c.Workers, "worker"))
}

// A series is the cases that differ only in objects and workers.
type series struct {
	scene, mode string
	stateEvery  int
}

func (c Case) series() series { return series{c.Scene, c.Mode, c.StateEvery} }

func (s series) String() string {
	return terminal.Printable(s.scene+", "+s.mode+" mode") + stateChanges(s.stateEvery)
}

func stateChanges(every int) string {
	if every == 0 {
		return ""
	}
	return ", a state change every " + count(every, "draw")
}

// Check returns the error that Sweep would give for a setting that is out of range.
func (p Plan) Check() error {
	p = p.withDefaults()
	for _, limit := range []struct {
		name        string
		values      []int
		least, most int
	}{
		{"objects", p.Objects, 1, maxObjects},
		{"workers", p.Workers, 1, maxWorkers},
		{"objects between state changes", p.StateEvery, 0, maxObjects},
		{"frames", []int{p.Frames}, 0, MaxFrames},
		{"warm-up frames", []int{p.Warmup}, 0, MaxFrames},
		{"repeats", []int{p.Repeats}, 1, MaxRepeats},
	} {
		for _, value := range limit.values {
			if value < limit.least || value > limit.most {
				return fmt.Errorf("%s must be from %d to %s, not %d", limit.name, limit.least, grouped(limit.most), value)
			}
		}
	}
	switch {
	case p.Budget < 0:
		return fmt.Errorf("the time budget must be positive, not %v", p.Budget)
	case slices.Contains(p.Scenes, ""), slices.Contains(p.Modes, ""):
		return fmt.Errorf("a name is empty in scenes %q or modes %q", strings.Join(p.Scenes, ","), strings.Join(p.Modes, ","))
	}
	cases := 1
	for _, length := range []int{len(p.Scenes), len(p.Modes), len(p.StateEvery), len(p.Objects), len(p.Workers)} {
		if cases *= length; cases > maxCases {
			return fmt.Errorf("the lists make more than %s combinations: shorten them", grouped(maxCases))
		}
	}
	return nil
}

// withDefaults also sorts the numbers and drops duplicates, in copies of the caller's lists.
func (p Plan) withDefaults() Plan {
	p.Scenes = distinct(listOr(p.Scenes, "cubes"))
	p.Modes = distinct(listOr(p.Modes, "naive", "direct", "auto"))
	p.Objects = ascending(listOr(p.Objects, 100, 1000, 10_000, 100_000))
	p.Workers = ascending(listOr(p.Workers, defaultWorkers(runtime.GOMAXPROCS(0))...))
	p.StateEvery = ascending(listOr(p.StateEvery, 0))
	p.Repeats = cmp.Or(p.Repeats, stats.MinRepeats)
	return p
}

// defaultWorkers stays short on many cores, because each run pays for a new renderer.
func defaultWorkers(cores int) []int {
	return []int{1, min(2, cores), max(1, cores/2), min(cores, maxWorkers)}
}

func (p Plan) cases() []Case {
	var cases []Case
	for _, scene := range p.Scenes {
		for _, every := range p.StateEvery {
			for _, mode := range p.Modes {
				for _, objects := range p.Objects {
					for _, workers := range p.Workers {
						cases = append(cases, Case{scene, mode, objects, workers, every})
					}
				}
			}
		}
	}
	return cases
}

func listOr[T any](list []T, fallback ...T) []T {
	if len(list) == 0 {
		return fallback
	}
	return list
}

func ascending(list []int) []int { return slices.Compact(slices.Sorted(slices.Values(list))) }

func distinct(list []string) []string {
	var names []string
	for _, group := range groupBy(list, func(name string) string { return name }) {
		names = append(names, group[0])
	}
	return names
}

// groupBy returns the items that share a key, in order of first appearance.
func groupBy[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	places := map[K]int{}
	for _, item := range items {
		place, seen := places[key(item)]
		if !seen {
			place = len(groups)
			places[key(item)] = place
			groups = append(groups, nil)
		}
		groups[place] = append(groups[place], item)
	}
	return groups
}
