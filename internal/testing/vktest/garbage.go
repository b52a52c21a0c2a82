package vktest

import "runtime"

// Garbage counts the whole process's allocations in spells of frames, so its test must not be parallel.
//
// The runtime allocates when it starts a thread, and while it fills each P's cache of records for sleeping goroutines.
// Both end by themselves, after a time that depends on scheduling. So Garbage looks for a spell with no allocation.
type Garbage struct {
	frames int
	memory runtime.MemStats
	last   uint64
}

// Frame follows each frame, and reports whether there have been enough.
func (g *Garbage) Frame() (enough bool) {
	const spell, patience = 30, 40
	if g.frames++; g.frames%spell != 0 {
		return false
	}
	before := g.memory.Mallocs
	runtime.ReadMemStats(&g.memory)
	g.last = g.memory.Mallocs - before
	return g.last == 0 || g.frames >= spell*patience
}

// Last returns the allocations of the last spell.
func (g *Garbage) Last() uint64 { return g.last }
