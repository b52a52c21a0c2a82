package graph

import (
	"pgregory.net/rapid"

	"github.com/weft/weft/vk"
)

// device runs derived steps by Vulkan's rules, as strictly as they allow: what is not kept is lost, and nothing is
// ordered but by a barrier.
type device struct {
	t     *rapid.T
	cells map[place]*cell
}

type place struct {
	backing *backing
	index   int
}

type cell struct {
	value   value
	layout  vk.Use
	writer  vk.Use // The last write. 0 if that was a transition.
	ordered vk.Use // The uses that are known to follow it.
	readers vk.Use // Those that the next write must wait for.
	cleared vk.Use // The write that this step's barrier allows.
}

func (d *device) cell(b *backing, index int) *cell {
	if d.cells[place{b, index}] == nil {
		d.cells[place{b, index}] = new(cell)
	}
	return d.cells[place{b, index}]
}

// arrive puts an import in the state that Import promises, and returns a copy of its contents.
func (d *device) arrive(r *resource, index int) *value {
	c := d.cell(r.backing, index)
	*c = cell{ordered: r.rest, readers: r.rest}
	if !r.own.blank {
		c.value, c.layout = value{hash: 1}, layoutFor(r.rest)
	}
	contents := c.value
	return &contents
}

func (d *device) run(g *Graph) {
	for i := range g.steps {
		step := &g.steps[i]
		d.wait(g, step)
		first, last := step.Passes[0], step.Passes[len(step.Passes)-1]
		for a, m := range first.attachments {
			for index := range m.subresources {
				c := d.access(m, index, vk.UseTarget)
				if first.clears && step.loads[a] != vk.LoadClear {
					d.t.Fatalf("step %d doesn't clear", i)
				}
				if step.loads[a] != vk.LoadContents {
					c.value = value{}
				}
			}
		}
		for _, p := range step.Passes {
			if p.attachments != first.attachments || p != first && (p.clears || p.Compute) {
				d.t.Fatalf("step %d cannot be one render pass", i)
			}
			for _, a := range p.accesses {
				for index := range a.subresources {
					d.access(a.Image, index, a.use)
				}
			}
			evaluate(g, p, func(m Image, index int) *value { return &d.cell(m.resource.backing, index).value })
		}
		for a, m := range last.attachments {
			for index := range m.subresources {
				if !last.stores[a] || m.resource.backing.config.Transient {
					d.cell(m.resource.backing, index).value = value{}
				}
			}
		}
	}
	d.wait(g, &g.closing)
}

func (d *device) wait(g *Graph, step *Step) {
	for _, c := range d.cells {
		c.cleared = 0
	}
	for _, b := range g.barriers[step.barriers.first:step.barriers.end] {
		layers := max(b.backing.config.Layers, 1)
		for _, r := range g.resources.used {
			if r.backing == b.backing {
				layers = r.layers()
			}
		}
		for layer := b.layer; layer < b.layer+b.layers; layer++ {
			d.transition(d.cell(b.backing, b.level*layers+layer), b)
		}
	}
	for _, r := range g.resources.used {
		if r.buffer != nil {
			d.cell(r.backing, 0).order(step.earlier, step.later)
		}
	}
}

func (d *device) transition(c *cell, b barrier) {
	if b.from != 0 && b.from != c.layout {
		d.t.Fatalf("%+v starts from another layout than %+v", b, *c)
	}
	c.order(b.earlier, b.later)
	if b.from == layoutFor(b.later) {
		return
	}
	if c.cleared != b.later {
		d.t.Fatalf("%+v changes the layout under %+v", b, *c)
	}
	c.layout, c.writer, c.ordered = layoutFor(b.later), 0, b.later
	if b.from == 0 {
		c.value = value{}
	}
}

// order is a dependency. It follows the last write if it names that, or something that follows it.
func (c *cell) order(earlier, later vk.Use) {
	untouched := c.writer == 0 && c.ordered == 0
	if !untouched && earlier&(c.writer|c.ordered) == 0 {
		return
	}
	c.ordered |= later
	if c.readers&^earlier == 0 {
		c.cleared, c.readers = later, later
	}
}

func (d *device) access(m Image, index int, use vk.Use) *cell {
	r := m.resource
	c := d.cell(r.backing, index)
	if r.rest == 0 && r.backing.config.Use&use == 0 {
		d.t.Fatalf("an image was not made for use %#x", use)
	}
	if r.buffer == nil && c.layout != layoutFor(use) {
		d.t.Fatalf("use %#x finds the wrong layout in %+v", use, *c)
	}
	switch {
	case !writes(use) && c.ordered&use == use:
		c.readers |= use
	case writes(use) && c.cleared&use != 0:
		*c = cell{value: c.value, layout: c.layout, writer: use}
	default:
		d.t.Fatalf("use %#x is a hazard for %+v", use, *c)
	}
	return c
}
