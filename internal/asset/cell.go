// Package asset holds meshes, textures and materials in the form in which the GPU takes them.
// The values are immutable, so snapshots, uploads and several scenes share them without locks.
// Those that are updated in place are the exceptions: see Canvas and Revision.
package asset

import (
	"slices"
	"sync"
	"sync/atomic"
	"weak"
)

// Cell holds the current version of one asset, or nil once it is released. Any goroutine may use it.
type Cell[T any] struct {
	value atomic.Pointer[T]

	mutex sync.Mutex
	// Weak, so that an asset which outlives a scene does not keep that scene's other assets alive.
	watchers []weak.Pointer[Inbox[T]]
}

// Init gives a new cell its first version.
func (c *Cell[T]) Init(value *T) { c.value.Store(value) }

// Load returns the current version.
func (c *Cell[T]) Load() *T { return c.value.Load() }

// Replace stores a new version, or releases the asset if value is nil.
// It reports false, and does nothing, if the asset is released already.
func (c *Cell[T]) Replace(value *T) bool {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.value.Load() == nil {
		return false
	}
	c.store(value)
	return true
}

// replaceIf is Replace, if the cell still has the expected version.
func (c *Cell[T]) replaceIf(expected, value *T) bool {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.value.Load() != expected {
		return false
	}
	c.store(value)
	return true
}

func (c *Cell[T]) store(value *T) {
	c.value.Store(value)
	for _, watcher := range c.watchers {
		if inbox := watcher.Value(); inbox != nil {
			inbox.post(c)
		}
	}
}

// Watch returns the current version, and posts c to inbox whenever there is another.
func (c *Cell[T]) Watch(inbox *Inbox[T]) *T {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	value := c.value.Load()
	if value != nil {
		c.watchers = slices.DeleteFunc(c.watchers, func(w weak.Pointer[Inbox[T]]) bool { return w.Value() == nil })
		c.watchers = append(c.watchers, weak.Make(inbox))
	}
	return value
}

// Inbox collects the cells that have changed, each once.
type Inbox[T any] struct {
	mutex sync.Mutex
	cells map[*Cell[T]]struct{}
}

func (in *Inbox[T]) post(c *Cell[T]) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	if in.cells == nil {
		in.cells = map[*Cell[T]]struct{}{}
	}
	in.cells[c] = struct{}{}
}

// Take empties the inbox onto the end of cells, in no particular order.
func (in *Inbox[T]) Take(cells []*Cell[T]) []*Cell[T] {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	for c := range in.cells {
		cells = append(cells, c)
	}
	clear(in.cells)
	return cells
}
