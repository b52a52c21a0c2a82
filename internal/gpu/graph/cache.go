package graph

import "github.com/weft/weft/vk"

// objects are the Vulkan objects that frames have asked for, by all that makes each what it is.
type objects struct {
	renderPasses cache[vk.RenderPassConfig, *vk.Pass]
	samplers     cache[vk.SamplerConfig, *vk.Sampler]
	// These name images and buffers, which come and go.
	framebuffers cache[framebufferKey, *vk.Framebuffer]
	sets         cache[setKey, *vk.Set]
	pictureSets  cache[setKey, *vk.Set]
}

func (o *objects) destroy() {
	o.sets.destroy()
	o.pictureSets.destroy()
	o.framebuffers.destroy()
	o.samplers.destroy()
	o.renderPasses.destroy()
}

// An entry that this many frames have not used is taken to name something that is gone.
const cachePatience = 32

// manyEntries is more framebuffers, or sets, than a game's passes need in all their combinations.
const manyEntries = 256

type cache[Key comparable, Value Resource] struct {
	entries map[Key]*cached[Value]
	kept    int // By the last sweep.
}

type cached[Value any] struct {
	value Value
	frame uint64 // The last that used it.
}

func (c *cache[Key, Value]) get(frame uint64, key Key, create func() (Value, error)) (Value, error) {
	if entry := c.entries[key]; entry != nil {
		entry.frame = frame
		return entry.value, nil
	}
	value, err := create()
	if err != nil {
		return value, err
	}
	if c.entries == nil {
		c.entries = map[Key]*cached[Value]{}
	}
	c.entries[key] = &cached[Value]{value, frame}
	return value, nil
}

// sweep retires idle entries, but only when there are many. A swapchain may hold an image back for any time, and a
// pass or a picture may show once in a while: making their objects again would be garbage in a steady run.
func (c *cache[Key, Value]) sweep(g *Graph, many int) {
	if len(c.entries) <= max(many, 2*c.kept) {
		return
	}
	for key, entry := range c.entries {
		if g.frame-entry.frame > cachePatience {
			g.retire(entry.value)
			delete(c.entries, key)
		}
	}
	c.kept = len(c.entries)
}

func (c *cache[Key, Value]) destroy() {
	for _, entry := range c.entries {
		entry.value.Destroy()
	}
	c.entries = nil
}
