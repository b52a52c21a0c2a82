package cmdbuf

import (
	"github.com/weft/weft/frames"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/graph"
	"github.com/weft/weft/internal/gpu/resident"
	"github.com/weft/weft/internal/kernel"
	"github.com/weft/weft/vk"
)

// A worker's share of a list's indirect commands is this long.
const commandGrain = 8192

// commandBlock commands are whole cache lines, and are written together.
const commandBlock = 64

// commands keeps an indirect command for each run of each list in the slots' Indirect buffers,
// and writes them again only when the list has changed.
type commands struct {
	lists  []*listCommands // By the list's Index.
	chunks []commandChunk  // What this frame writes.
	meshes []resident.Mesh
	memory []vk.IndirectDraw
}

type listCommands struct {
	list        *drawlist.List
	first, room int // In the buffer. Room only grows, so that lists seldom move.
	// starts has the runs at which a multi-draw must start, since they need other binds, and then the number of runs.
	starts []uint32
	held   [frames.MaxInFlight]heldCommands
}

// heldCommands is what a slot's buffer has of a list.
type heldCommands struct {
	version uint64
	first   int
	valid   bool
}

type commandChunk struct {
	*listCommands
	begin, end int // Runs.
	found      int // How many starts it has put from begin on.
}

// layOut finds each list its place, and returns how many commands the buffer must hold.
func (c *commands) layOut(passes []*graph.Pass) (total int) {
	for _, pass := range passes {
		list := pass.Objects.List
		if list == nil {
			continue
		}
		for len(c.lists) <= list.Index {
			c.lists = append(c.lists, new(listCommands))
		}
		l := c.lists[list.Index]
		if l.list != list {
			*l = listCommands{list: list}
		}
		if runs := len(list.Runs); runs > l.room {
			l.room = (runs + runs/2 + commandBlock - 1) / commandBlock * commandBlock
			l.starts = make([]uint32, 0, l.room+1)
		}
	}
	for _, l := range c.lists {
		l.first = total
		total += l.room
	}
	return total
}

// plan lists the chunks that a slot's buffer lacks.
func (c *commands) plan(passes []*graph.Pass, slot int, fresh bool) {
	for _, l := range c.lists {
		if fresh || l.held[slot].first != l.first { // Even if it is not drawn now: another may write over it.
			l.held[slot].valid = false
		}
	}
	c.chunks = c.chunks[:0]
	for _, pass := range passes {
		list := pass.Objects.List
		if list == nil {
			continue
		}
		l := c.lists[list.Index]
		wanted := heldCommands{version: list.Version, first: l.first, valid: true}
		if l.held[slot] == wanted {
			continue
		}
		l.held[slot] = wanted
		for begin := 0; begin < len(list.Runs); begin += commandGrain {
			c.chunks = append(c.chunks, commandChunk{listCommands: l, begin: begin, end: min(begin+commandGrain, len(list.Runs))})
		}
	}
}

func (c *commands) write(_, item int) {
	chunk := &c.chunks[item]
	list, starts := chunk.list, chunk.starts[chunk.begin:chunk.begin]
	var block [commandBlock]vk.IndirectDraw
	var before binds
	if chunk.begin > 0 {
		before = c.bindsOf(list, chunk.begin-1)
	}
	for first := chunk.begin; first < chunk.end; first += commandBlock {
		runs := list.Runs[first:min(first+commandBlock, chunk.end)]
		same := c.fill(block[:len(runs)], runs, list.States, before)
		kernel.Stream(c.memory[chunk.first+first:], block[:len(runs)])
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
func (c *commands) fill(out []vk.IndirectDraw, runs []drawlist.Run, states []drawlist.State, bound binds) bool {
	meshes, out := c.meshes, out[:len(runs)]
	var differences uint64
	for i := range runs {
		run, command := &runs[i], &out[i]
		state := &states[run.Group]
		mesh := &meshes[state.Mesh]
		command.Indices = mesh.Indices
		command.Instances = run.Count
		command.FirstIndex = mesh.FirstIndex
		command.VertexOffset = mesh.VertexOffset
		command.FirstInstance = run.First
		needed := bindsFor(state, mesh)
		differences |= (needed.surface ^ bound.surface) | (needed.geometry ^ bound.geometry)
	}
	return differences == 0
}

func (c *commands) bindsOf(list *drawlist.List, run int) binds {
	state := &list.States[list.Runs[run].Group]
	return bindsFor(state, &c.meshes[state.Mesh])
}

// binds is equal for runs that need the same pipeline, sets and buffers. No run's is zero.
type binds struct{ surface, geometry uint64 }

func bindsFor(state *drawlist.State, mesh *resident.Mesh) binds {
	surface := uint64(state.Textures)<<32 | uint64(state.Class)<<1
	if state.Mirrored {
		surface++
	}
	return binds{surface, mesh.Kind}
}

// finish joins the chunks' starts, and adds what was written to some ranges.
func (c *commands) finish(written []drawlist.Range) []drawlist.Range {
	for _, chunk := range c.chunks {
		l := chunk.listCommands
		if chunk.begin == 0 {
			l.starts = l.starts[:0]
		}
		l.starts = append(l.starts, l.starts[chunk.begin:chunk.begin+chunk.found]...)
		if chunk.end == len(l.list.Runs) {
			l.starts = append(l.starts, uint32(chunk.end))
			written = append(written, drawlist.Range{Offset: l.first * vk.IndirectDrawSize, Size: chunk.end * vk.IndirectDrawSize})
		}
	}
	return written
}
