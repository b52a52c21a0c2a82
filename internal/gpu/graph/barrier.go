package graph

import "github.com/weft/weft/vk"

// state is what has been done to one subresource. A transient image's lasts from frame to frame, since frames overlap.
type state struct {
	layout vk.Use // See layoutFor. 0 is undefined.
	write  vk.Use // The last one.
	reads  vk.Use // Since then. Each has waited for it.
	filled bool   // It holds something.
}

// barrier is a transition of some layers of one level.
type barrier struct {
	backing              *backing
	level, layer, layers int
	earlier, from, later vk.Use
}

func writes(use vk.Use) bool { return use&(vk.UseTarget|vk.UseComputeWrite|vk.UseCopyTo) != 0 }

// layoutFor returns the same for uses that share an image layout.
func layoutFor(use vk.Use) vk.Use {
	if use&^(vk.UseShader|vk.UseComputeRead) == 0 {
		return vk.UseShader
	}
	return use
}

// synchronize finds the barriers that come before a step, and what its render pass loads.
func (g *Graph) synchronize(step *Step) {
	step.barriers = span{len(g.barriers), len(g.barriers)}
	first, last := step.Passes[0], step.Passes[len(step.Passes)-1]
	for i, m := range &first.attachments {
		for index := range m.subresources {
			s := &m.resource.backing.states[index]
			if first.replaces(i) {
				s.filled = false
			}
			if s.filled {
				step.loads[i] = vk.LoadContents
			} else if first.clears {
				step.loads[i] = vk.LoadClear
			}
			g.use(step, m.resource, index, vk.UseTarget)
			s.filled = last.stores[i]
		}
	}
	for _, p := range step.Passes {
		for i := range p.accesses {
			a := &p.accesses[i]
			for index := range a.subresources {
				g.use(step, a.resource, index, a.use)
			}
		}
	}
}

// use makes a use of one subresource wait for what it must. Only a read that repeats an earlier one need not.
func (g *Graph) use(step *Step, r *resource, index int, use vk.Use) {
	s := &r.backing.states[index]
	sameLayout := r.buffer != nil || s.layout == layoutFor(use)
	if sameLayout && !writes(use) && s.reads&use == use {
		return
	}
	g.addBarrier(step, r, index, use)
	switch {
	case writes(use):
		s.write, s.reads, s.filled = use, 0, true
	case sameLayout:
		s.reads |= use
	default:
		s.reads = use
	}
	s.layout = layoutFor(use)
}

func (g *Graph) addBarrier(step *Step, r *resource, index int, later vk.Use) {
	s := &r.backing.states[index]
	if r.buffer != nil {
		step.earlier |= s.write | s.reads
		step.later |= later
		return
	}
	// Even contents that are not wanted keep their layout: from an undefined one, a driver sets compression up anew.
	b := barrier{
		backing: r.backing, level: index / r.layers(), layer: index % r.layers(), layers: 1,
		earlier: s.write | s.reads, from: s.layout, later: later,
	}
	if step.barriers.end > step.barriers.first && g.barriers[len(g.barriers)-1].absorb(b) {
		return
	}
	g.barriers = append(g.barriers, b)
	step.barriers.end++
}

// absorb takes in the same barrier for the next layer.
func (b *barrier) absorb(next barrier) bool {
	next.layer, next.layers = next.layer-b.layers, b.layers
	if next != *b {
		return false
	}
	b.layers++
	return true
}

// returnToRest leaves each import as the next frame expects it: in its layout, with nothing to wait for but its rest.
func (g *Graph) returnToRest() {
	g.closing = Step{barriers: span{len(g.barriers), len(g.barriers)}}
	for _, r := range g.resources.used {
		for index, s := range r.own.states {
			if s.reads != r.rest || r.buffer == nil && s.layout != layoutFor(r.rest) {
				g.addBarrier(&g.closing, r, index, r.rest)
			}
		}
	}
}
