// Package indirect keeps an indirect command for each run of each list in the frame slots' buffers,
// and writes them again only when the list has changed.
package indirect

import (
	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/resident"
	"github.com/weft/weft/internal/kernel"
	"github.com/weft/weft/internal/limits"
	"github.com/weft/weft/internal/workers"
	"github.com/weft/weft/vk"
)

const (
	grain = 8192 // A worker's share of a list's commands.
	block = 64   // So many are whole cache lines, and are written together.
)

// Commands belongs to the goroutine that runs the frames. Workers read its lists while that waits for them.
type Commands struct {
	workers *workers.Group
	step    func(worker, item int)
	lists   []*List // By the list's Index.
	room    int

	// This frame's.
	drawn   []*List
	chunks  []chunk
	meshes  []resident.Mesh
	plain   []vk.IndirectDraw
	batches []batch // At the same places, for lists that are Unculled.
}

// List is the commands of one list.
type List struct {
	First int // In the buffer.
	// Starts has the runs at which a multi-draw must start, since they need other binds, and then the number of runs.
	Starts    []uint32
	Triangles int // 0 for a list that is Unculled.

	list *drawlist.List
	room int // It only grows, so that lists seldom move.
	held [limits.FramesInFlight]held
}

// held is what a slot's buffer has of a list.
type held struct {
	version uint64
	first   int
	valid   bool
}

type chunk struct {
	*List
	begin, end int // Runs.
	found      int // How many starts it has put from begin on.
	corners    int
}

// New returns commands that a group's workers write.
func New(group *workers.Group) *Commands {
	c := &Commands{workers: group}
	c.step = c.write
	return c
}

// Of returns the commands of one of the frame's lists, which is not empty.
func (c *Commands) Of(list *drawlist.List) *List { return c.lists[list.Index] }

// Room returns how many commands a buffer needs to hold every list's.
func (c *Commands) Room() int { return c.room }

// Write brings a slot's buffers up to date with a frame's lists.
func (c *Commands) Write(frame *drawlist.Frame, meshes []resident.Mesh, slot int, memory drawlist.Memory) error {
	batches := c.layOut(frame)
	bytes, fresh, err := memory.Reserve(drawlist.Indirect, c.room*vk.IndirectDrawSize)
	if err != nil {
		return err
	}
	c.meshes, c.plain = meshes, asset.Cast[vk.IndirectDraw](bytes)
	if batches {
		bytes, alsoFresh, err := memory.Reserve(drawlist.Batches, c.room*batchSize)
		if err != nil {
			return err
		}
		c.batches, fresh = asset.Cast[batch](bytes), fresh || alsoFresh
	}
	c.plan(slot, fresh)
	c.workers.For("commands", len(c.chunks), c.step)
	c.finish(frame)
	return nil
}

// layOut finds each list its place, and reports whether any is Unculled.
func (c *Commands) layOut(frame *drawlist.Frame) (batches bool) {
	c.drawn, c.room = c.drawn[:0], 0
	for view := range frame.Views {
		for _, list := range view.Lists {
			if list.Objects > 0 {
				c.drawn = append(c.drawn, c.fit(list))
				batches = batches || list.Unculled
			}
		}
	}
	for _, l := range c.lists {
		l.First = c.room
		c.room += l.room
	}
	return batches
}

func (c *Commands) fit(list *drawlist.List) *List {
	for len(c.lists) <= list.Index {
		c.lists = append(c.lists, new(List))
	}
	l := c.lists[list.Index]
	if l.list != list {
		*l = List{list: list}
	}
	if runs := len(list.Runs); runs > l.room {
		l.room = (runs + runs/2 + block - 1) / block * block
		l.Starts = make([]uint32, 0, l.room+1)
	}
	return l
}

// plan lists the chunks that a slot's buffer lacks.
func (c *Commands) plan(slot int, fresh bool) {
	for _, l := range c.lists {
		if fresh || l.held[slot].first != l.First { // Even if it is not drawn now: another may write over it.
			l.held[slot].valid = false
		}
	}
	c.chunks = c.chunks[:0]
	for _, l := range c.drawn {
		wanted := held{version: l.list.Version, first: l.First, valid: true}
		if l.held[slot] == wanted {
			continue
		}
		l.held[slot] = wanted
		for begin := 0; begin < len(l.list.Runs); begin += grain {
			c.chunks = append(c.chunks, chunk{List: l, begin: begin, end: min(begin+grain, len(l.list.Runs))})
		}
	}
}

func (c *Commands) write(_, item int) {
	chunk := &c.chunks[item]
	list, starts := chunk.list, chunk.Starts[chunk.begin:chunk.begin]
	var commands [block]vk.IndirectDraw
	var before resident.Binds
	if chunk.begin > 0 {
		before = c.bindsOf(list, chunk.begin-1)
	}
	for first := chunk.begin; first < chunk.end; first += block {
		runs := list.Runs[first:min(first+block, chunk.end)]
		same, corners := c.fill(commands[:len(runs)], runs, list.States, before)
		if list.Unculled {
			c.writeBatches(c.batches[chunk.First+first:], commands[:len(runs)], runs, list.States)
		} else {
			kernel.Stream(c.plain[chunk.First+first:], commands[:len(runs)])
			chunk.corners += corners
		}
		for i := first; !same && i < first+len(runs); i++ {
			if now := c.bindsOf(list, i); now != before {
				starts, before = append(starts, uint32(i)), now
			}
		}
	}
	kernel.Fence()
	chunk.found = len(starts)
}

// fill makes the commands of some runs, and reports whether all can do with some binds.
func (c *Commands) fill(out []vk.IndirectDraw, runs []drawlist.Run, states []drawlist.State, bound resident.Binds) (same bool, corners int) {
	meshes, out := c.meshes, out[:len(runs)]
	var differences uint64
	for i := range runs {
		run, command := &runs[i], &out[i]
		state := &states[run.Group]
		mesh := &meshes[state.Mesh]
		command.Indices, command.FirstIndex = mesh.Range(state.Level)
		command.Instances = run.Count
		command.VertexOffset = mesh.VertexOffset
		command.FirstInstance = run.First
		corners += mesh.Corners(command.Indices, run.Count)
		needed := mesh.Binds(state)
		differences |= (needed.Surface ^ bound.Surface) | (needed.Geometry ^ bound.Geometry)
	}
	return differences == 0, corners
}

func (c *Commands) bindsOf(list *drawlist.List, run int) resident.Binds {
	state := &list.States[list.Runs[run].Group]
	return c.meshes[state.Mesh].Binds(state)
}

// finish joins the chunks' starts, and tells the frame what was written.
func (c *Commands) finish(frame *drawlist.Frame) {
	for _, chunk := range c.chunks {
		l := chunk.List
		if chunk.begin == 0 {
			l.Starts, l.Triangles = l.Starts[:0], 0
		}
		l.Starts = append(l.Starts, l.Starts[chunk.begin:chunk.begin+chunk.found]...)
		l.Triangles += chunk.corners / 3
		if chunk.end < len(l.list.Runs) {
			continue
		}
		l.Starts = append(l.Starts, uint32(chunk.end))
		buffer, size := drawlist.Indirect, vk.IndirectDrawSize
		if l.list.Unculled {
			buffer, size = drawlist.Batches, batchSize
		}
		frame.Written[buffer] = append(frame.Written[buffer], drawlist.Range{Offset: l.First * size, Size: chunk.end * size})
	}
}
