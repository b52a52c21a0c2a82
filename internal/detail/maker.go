// Package detail gives levels of detail to the meshes of a scene that have none.
package detail

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/simplify"
	"github.com/weft/weft/internal/table"
	"github.com/weft/weft/internal/workers"
	"github.com/weft/weft/job"
)

type entry = asset.Entry[asset.Mesh]

// Maker follows one table of meshes. It belongs to the goroutine that runs the frames.
type Maker struct {
	pool    *job.Pool
	workers *workers.Group
	closed  *atomic.Bool
	running job.Counter

	version     uint64
	sources     []entry
	shown       table.Table[entry]
	pending     []*task
	done, asked int
}

type task struct {
	row    int
	source entry
	run    func()
	result *asset.Mesh

	dropped, finished atomic.Bool
}

// New returns a maker that works in a pool's background, or on a frame's workers. It starts nothing once closed is set.
func New(pool *job.Pool, group *workers.Group, closed *atomic.Bool) *Maker {
	return &Maker{pool: pool, workers: group, closed: closed}
}

// Follow returns a table with the same rows, in which the meshes that are done have their levels. With wait, all have.
func (m *Maker) Follow(meshes table.View[entry], wait bool) table.View[entry] {
	m.shown.Grow(meshes.Len())
	m.sources = append(m.sources, make([]entry, meshes.Len()-len(m.sources))...)
	for row := range meshes.Changed(m.version) {
		if source := meshes.At(row); source != m.sources[row] {
			m.sources[row], *m.shown.Edit(uint32(row)) = source, source
			m.start(row, source, wait)
		}
	}
	m.version = meshes.Version()
	if wait && len(m.pending) > 0 {
		m.workers.For("simplify", len(m.pending), func(_, item int) { m.pending[item].run() })
	}
	m.pending = slices.DeleteFunc(m.pending, m.settle)
	return m.shown.View
}

func (m *Maker) start(row int, source entry, wait bool) {
	if source.Value == nil || !simplify.Wanted(source.Value) {
		return
	}
	t := &task{row: row, source: source, result: source.Value}
	t.run = sync.OnceFunc(func() {
		defer t.finished.Store(true)
		if !t.dropped.Load() && !m.closed.Load() {
			t.result = simplify.Mesh(source.Value)
		}
	})
	m.pending = append(m.pending, t)
	m.asked++
	if !wait {
		m.pool.SubmitBackground(&m.running, t.run)
	}
}

// settle reports whether a task is over.
func (m *Maker) settle(t *task) bool {
	switch {
	case m.sources[t.row] != t.source:
		t.dropped.Store(true)
	case t.finished.Load():
		m.shown.Edit(uint32(t.row)).Value = t.result
	default:
		return false
	}
	m.done++
	return true
}

// Progress returns how many meshes are done, and how many there have been. It is safe on nil.
func (m *Maker) Progress() (done, asked int) {
	if m == nil {
		return 0, 0
	}
	return m.done, m.asked
}

// Cancel drops the work that has not begun. It is safe on nil.
func (m *Maker) Cancel() {
	if m == nil {
		return
	}
	for _, t := range m.pending {
		t.dropped.Store(true)
	}
}
