package pipelines

import (
	"maps"
	"sync"
	"sync/atomic"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/job"
	"github.com/weft/weft/vk"
)

// Cache builds each pipeline when it is first asked for. Any goroutine may call Get and Prepare.
type Cache struct {
	device *vk.Device
	pool   *job.Pool

	// Workers read the map many times a frame and it changes a few times a run, so a change makes a new one.
	entries  atomic.Pointer[map[Key]*entry]
	changing sync.Mutex
	building job.Counter

	asked, built atomic.Int64
	cancelled    atomic.Bool
}

type entry struct {
	build    func() // It runs once, and later calls wait for that.
	built    atomic.Bool
	pipeline *vk.Pipeline
	err      error
}

// Destroy is for a built entry.
func (e *entry) Destroy() { e.pipeline.Destroy() }

// NewCache returns an empty cache that builds in the pool's background.
func NewCache(device *vk.Device, pool *job.Pool) *Cache {
	c := &Cache{device: device, pool: pool}
	c.entries.Store(&map[Key]*entry{})
	return c
}

// Get returns a pipeline. Unless told to wait, it returns one that lacks nothing while that is being built in the
// background, or else nil. It always waits for a relative of one that is built.
func (c *Cache) Get(key Key, wait bool) (*vk.Pipeline, error) {
	e := (*c.entries.Load())[key]
	if e == nil {
		e = c.add(key, wait)
	}
	if !wait && !e.built.Load() {
		key.Lacks = 0
		if general := (*c.entries.Load())[key]; general != nil && general.built.Load() {
			return general.pipeline, general.err
		}
		if !c.hasRelative(key) {
			return nil, nil
		}
	}
	e.build()
	return e.pipeline, e.err
}

// Prepare starts to build a pipeline in the background, unless it has been asked for before.
func (c *Cache) Prepare(key Key) {
	if key.Program != nil && (*c.entries.Load())[key] == nil {
		c.add(key, false)
	}
}

// Progress returns how many pipelines have been built, and how many asked for.
func (c *Cache) Progress() (built, asked int) { return int(c.built.Load()), int(c.asked.Load()) }

// Cancel drops the builds that have not begun. No Get may follow. It is safe on nil.
func (c *Cache) Cancel() {
	if c != nil {
		c.cancelled.Store(true)
	}
}

// hasRelative reports whether a pipeline is built that differs only in its winding, or in what it lacks. The objects
// that want this one may then be on the screen already, and one slow frame is better than having them vanish because
// a scale has changed its sign or a light has come on.
func (c *Cache) hasRelative(key Key) bool {
	for other, e := range *c.entries.Load() {
		other.Mirrored, other.Lacks = key.Mirrored, key.Lacks
		if other == key && e.built.Load() {
			return true
		}
	}
	return false
}

func (c *Cache) add(key Key, wait bool) *entry {
	c.changing.Lock()
	defer c.changing.Unlock()
	entries := maps.Clone(*c.entries.Load())
	if e := entries[key]; e != nil {
		return e
	}
	e := new(entry)
	e.build = sync.OnceFunc(func() {
		defer c.built.Add(1)
		defer e.built.Store(true)
		if !c.cancelled.Load() {
			e.pipeline, e.err = key.build(c.device)
		}
	})
	entries[key] = e
	c.asked.Add(1)
	c.entries.Store(&entries)
	if !wait {
		c.pool.SubmitBackground(&c.building, e.build)
	}
	return e
}

// Sweep hands over the pipelines of users' shaders that are no longer in use. It reports false if one of those is
// still being built, and needs a later Sweep. No Get may run beside it.
func (c *Cache) Sweep(inUse func(*asset.Shader) bool, retire func(interface{ Destroy() })) (done bool) {
	entries, done := *c.entries.Load(), true
	for key, e := range entries {
		switch {
		case key.Shader == nil || inUse(key.Shader):
		case e.built.Load():
			delete(entries, key)
			retire(e)
		default:
			done = false
		}
	}
	return done
}

// Destroy frees every pipeline. The pool must be closed, which finishes the builds. It is safe on nil.
func (c *Cache) Destroy() {
	if c == nil {
		return
	}
	for _, e := range *c.entries.Swap(&map[Key]*entry{}) {
		e.Destroy()
	}
}
