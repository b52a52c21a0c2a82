package graph

import (
	"slices"

	"github.com/weft/weft/vk"
)

// Step is one render pass, made of neighbouring passes that have the same attachments, or one compute pass.
type Step struct {
	Passes []*Pass

	barriers       span   // Of the graph's. They come before it,
	earlier, later vk.Use // with one for all buffers.
	loads          [attachmentCount]vk.Load

	renderPass  *vk.Pass
	framebuffer *vk.Framebuffer
}

type span struct{ first, end int }

// derive works out all that follows from the declarations. It needs no device.
func (g *Graph) derive() {
	g.dropUnread()
	g.merge()
	g.measureLives()
	g.barriers = g.barriers[:0]
	for i := range g.steps {
		g.placeTransients(i)
		g.synchronize(&g.steps[i])
	}
	g.returnToRest()
}

// dropUnread visits the passes backwards. One lives if it writes what is wanted, and then all that it reads is.
func (g *Graph) dropUnread() {
	for _, r := range g.resources.used {
		for range r.subresources() {
			r.wanted = append(r.wanted, r.rest != 0)
		}
	}
	g.live = g.live[:0]
	for _, p := range slices.Backward(g.passes.used) {
		if !p.findWanted() {
			continue
		}
		g.live = append(g.live, p)
		for i, m := range &p.attachments {
			m.want(!p.replaces(i))
		}
		for i := range p.accesses {
			p.accesses[i].want(true)
		}
	}
	slices.Reverse(g.live)
}

// findWanted notes which attachments must be stored, and reports whether anything that the pass writes is wanted.
func (p *Pass) findWanted() (wanted bool) {
	for i, m := range &p.attachments {
		p.stores[i] = m.isWanted()
		wanted = wanted || p.stores[i]
	}
	for i := range p.accesses {
		wanted = wanted || writes(p.accesses[i].use) && p.accesses[i].isWanted()
	}
	return wanted
}

// replaces reports whether the pass leaves nothing of what an attachment held.
func (p *Pass) replaces(attachment int) bool { return p.clears || attachment >= firstResolve }

func (m Image) isWanted() bool {
	for i := range m.subresources {
		if m.resource.wanted[i] {
			return true
		}
	}
	return false
}

func (m Image) want(wanted bool) {
	for i := range m.subresources {
		m.resource.wanted[i] = wanted
	}
}

// merge puts passes into steps. A pass can write only its attachments and cannot read them, so those of one render
// pass never need a barrier between them.
func (g *Graph) merge() {
	g.steps = g.steps[:0]
	first := 0
	for i, p := range g.live {
		next := i + 1
		p.continues = i > first
		p.lastInStep = p.Compute || next == len(g.live) || g.live[next].clears || g.live[next].attachments != p.attachments
		if p.lastInStep {
			g.steps = append(g.steps, Step{Passes: g.live[first:next]})
			first = next
		}
	}
}

// measureLives finds when each resource is used, and how each transient image is.
func (g *Graph) measureLives() {
	for step := range g.steps {
		for _, p := range g.steps[step].Passes {
			for i, m := range &p.attachments {
				if m.Exists() {
					m.resource.usedIn(step, vk.UseTarget, i >= firstResolve || p.lastInStep && p.stores[i])
				}
			}
			for i := range p.accesses {
				p.accesses[i].resource.usedIn(step, p.accesses[i].use, true)
			}
		}
	}
}

func (r *resource) usedIn(step int, use vk.Use, inMemory bool) {
	if r.first < 0 {
		r.first = step
	}
	r.last = step
	r.config.Use |= use
	r.config.Transient = r.config.Transient && !inMemory
}

// placeTransients backs the images whose lives begin at a step, with ones whose lives have ended if it can.
func (g *Graph) placeTransients(step int) {
	for _, r := range g.resources.used {
		if r.rest != 0 || r.first != step {
			continue
		}
		b := g.freeBacking(r, step)
		r.backing, b.frame, b.last = b, g.frame, r.last
		for i := range b.states {
			b.states[i].filled = false
		}
	}
}

func (g *Graph) freeBacking(r *resource, step int) *backing {
	for _, b := range g.transients {
		if b.config == r.config && (b.frame != g.frame || b.last < step) {
			return b
		}
	}
	b := &backing{config: r.config, states: make([]state, r.subresources())}
	g.transients = append(g.transients, b)
	return b
}
