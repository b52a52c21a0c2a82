package asset

import (
	"image"
	"slices"
	"weak"
)

// Update changes an area of the first level in place, and the mipmaps over it. The texture must be neither
// compressed nor a target, and the area must lie inside it. It reports false, and does nothing, unless the picture is
// still that texture or a later revision of it.
func (p *Picture) Update(expected *Texture, area image.Rectangle, source Patch) bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	t := p.Load()
	if t == nil || t != expected && !t.Continues(expected) {
		return false
	}
	c := t.Canvas
	if c == nil {
		c = newCanvas(t)
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	// The lock keeps renderers from a new revision until it is written.
	if c.revision == c.seen || p.mayBeInASnapshot() {
		t = c.begin()
		for _, version := range p.versions {
			if version != nil {
				version.Replace(t)
			}
		}
		p.Cell.Replace(t)
	}
	c.touch(0, area)
	texels, pitch := c.texelsOf(0, area)
	source.write(texels, pitch, t.Format, area.Size())
	c.reduce(area)
	return true
}

func (p *Picture) mayBeInASnapshot() bool {
	return p.taken() || slices.ContainsFunc(p.versions[:], func(version *Cell[Texture]) bool { return version != nil && version.taken() })
}

// taken reports whether any watcher has taken in the current version.
func (c *Cell[T]) taken() bool {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return slices.ContainsFunc(c.watchers, func(watcher weak.Pointer[Inbox[T]]) bool {
		inbox := watcher.Value()
		if inbox == nil {
			return false
		}
		inbox.mutex.Lock()
		defer inbox.mutex.Unlock()
		_, waiting := inbox.cells[c]
		return !waiting
	})
}
