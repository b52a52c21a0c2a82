package vktest

import (
	"runtime"
	"slices"
)

// Garbage counts the whole process's allocations in spells of frames, so its test must not be parallel.
type Garbage struct {
	warm   int
	frames int
	memory runtime.MemStats
	spells [6]uint64
}

// Frame follows each frame, and reports whether there have been enough.
func (g *Garbage) Frame() (enough bool) {
	const warmup, spell = 120, 10
	if g.warm < warmup {
		g.warm++
		return false
	}
	if g.frames++; g.frames%spell == 0 && g.frames <= spell*len(g.spells) {
		before := g.memory.Mallocs
		runtime.ReadMemStats(&g.memory)
		g.spells[g.frames/spell-1] = g.memory.Mallocs - before
	}
	return g.frames >= spell*len(g.spells)
}

// Least returns the allocations of the best spell. The runtime makes a few of its own
// at any time, as when it starts a thread.
func (g *Garbage) Least() uint64 { return slices.Min(g.spells[:]) }
