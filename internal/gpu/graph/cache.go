package graph

import "github.com/weft/weft/vk"

// objects are the Vulkan objects that frames have asked for, by all that makes each what it is.
type objects struct {
	renderPasses cache[vk.RenderPassConfig, *vk.Pass]
	samplers     cache[vk.SamplerConfig, *vk.Sampler]
	// These name images and buffers, which come and go.
	framebuffers cache[framebufferKey, *vk.Framebuffer]
	sets         cache[setKey, *vk.Set]
	pictureSets  pictureSets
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

type cache[Key comparable, Value Resource] struct {
	entries map[Key]*cached[Value]
	grown   bool // Since the last sweep.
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
	c.entries[key], c.grown = &cached[Value]{value, frame}, true
	return value, nil
}

// sweep retires idle entries, but only after one was added. A swapchain may hold an image back for any time,
// and making its framebuffer again would be garbage in a steady run.
func (c *cache[Key, Value]) sweep(g *Graph) {
	if !c.grown {
		return
	}
	c.grown = false
	for key, entry := range c.entries {
		if g.frame-entry.frame > cachePatience {
			g.retire(entry.value)
			delete(c.entries, key)
		}
	}
}

func (c *cache[Key, Value]) destroy() {
	for _, entry := range c.entries {
		entry.value.Destroy()
	}
	c.entries = nil
}
