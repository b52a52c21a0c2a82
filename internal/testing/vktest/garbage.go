package vktest

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
)

const (
	warmingSpell = 30  // Frames. One spell with no allocation ends the warm-up,
	warmingLimit = 300 // or this many frames do.
	watchFrames  = 128
	mostWatches  = 8
)

// Garbage finds each place that allocates as often as once in 128 frames. It watches the whole process, so its test
// must not be parallel.
//
// Whenever scheduling first has it so, the runtime starts a thread, or a worker makes its command pool. A count would
// have to forgive those, and with them a rare allocation. So Garbage goes by stacks: one that allocates in a watch
// is a suspect, and is cleared only by a whole watch in which it doesn't.
type Garbage struct {
	frames, watchEnds, watches int
	memory                     runtime.MemStats
	usualRate                  int
	totals, suspects           map[string]int64 // Allocations by stack: so far, and in the last watch.
	done                       bool
}

// Frame follows each frame, and reports whether there have been enough.
func (g *Garbage) Frame() (enough bool) {
	g.frames++
	switch {
	case g.totals == nil && g.isWarm():
		g.totals = allocationsByStack()
		g.beginWatch()
	case g.frames == g.watchEnds:
		g.endWatch()
		if g.done = len(g.suspects) == 0 || g.watches == mostWatches; !g.done {
			g.beginWatch()
		}
	}
	return g.done
}

func (g *Garbage) beginWatch() {
	g.watches++
	g.watchEnds = g.frames + watchFrames
	g.usualRate, runtime.MemProfileRate = runtime.MemProfileRate, 1
}

func (g *Garbage) endWatch() {
	runtime.MemProfileRate = g.usualRate
	totals, suspects := allocationsByStack(), map[string]int64{}
	for stack, total := range totals {
		if total > g.totals[stack] && (g.watches == 1 || g.suspects[stack] > 0) {
			suspects[stack] = total - g.totals[stack]
		}
	}
	g.totals, g.suspects = totals, suspects
}

func (g *Garbage) isWarm() bool {
	if g.frames%warmingSpell != 0 {
		return false
	}
	before := g.memory.Mallocs
	runtime.ReadMemStats(&g.memory)
	return g.memory.Mallocs == before || g.frames >= warmingLimit
}

// Check fails the test for each place that went on allocating.
func (g *Garbage) Check(t testing.TB) {
	t.Helper()
	if !g.done {
		t.Errorf("the run ended after %d frames, too soon to judge its garbage", g.frames)
	}
	for stack, count := range g.suspects {
		t.Errorf("the last %d of %d frames made %d allocations in%s", watchFrames, g.frames, count, stack)
	}
}

// allocationsByStack reads the memory profile, but for what is not a frame's doing.
func allocationsByStack() map[string]int64 {
	runtime.GC() // The profile is as of the last collection.
	var records []runtime.MemProfileRecord
	count, complete := 0, false
	for !complete {
		records = make([]runtime.MemProfileRecord, count+64)
		count, complete = runtime.MemProfile(records, true)
	}
	counts := map[string]int64{}
	for _, record := range records[:count] {
		if stack := describe(record.Stack()); strings.Contains(stack, "/weft/") && !isExcused(stack) {
			counts[stack] += record.AllocObjects
		}
	}
	return counts
}

func describe(stack []uintptr) string {
	var text strings.Builder
	frames := runtime.CallersFrames(stack)
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		fmt.Fprintf(&text, "\n\t%s:%d", frame.Function, frame.Line)
	}
	return text.String()
}

// isExcused knows the runtime's caches, which fill as scheduling has it, and the watching itself.
func isExcused(stack string) bool {
	excused := []string{"runtime.acquireSudog:", "runtime.allocm:", "runtime.(*timers).addHeap:", "vktest.(*Garbage).Frame:"}
	return slices.ContainsFunc(excused, func(function string) bool { return strings.Contains(stack, function) })
}
