package cmdbuf

import (
	"github.com/weft/weft/frames"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/graph"
	"github.com/weft/weft/internal/gpu/resident"
	"github.com/weft/weft/vk"
)

// A worker's share of a list's indirect commands is this long.
const commandGrain = 8192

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
			l.room = runs + runs/2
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
	runs, out := chunk.list.Runs, c.memory[chunk.first:]
	starts := chunk.starts[chunk.begin:chunk.begin]
	before := &runs[max(chunk.begin-1, 0)]
	meshBefore := &c.meshes[before.Mesh]
	for i := chunk.begin; i < chunk.end; i++ {
		run := &runs[i]
		mesh, command := &c.meshes[run.Mesh], &out[i]
		command.Indices = mesh.Indices
		command.Instances = run.Count
		command.FirstIndex = mesh.FirstIndex
		command.VertexOffset = mesh.VertexOffset
		command.FirstInstance = run.First
		if i == 0 || !sameBinds(run, before, mesh, meshBefore) {
			starts = append(starts, uint32(i))
		}
		before, meshBefore = run, mesh
	}
	chunk.found = len(starts)
}

// sameBinds reports whether two runs need the same pipeline, sets and buffers.
func sameBinds(a, b *drawlist.Run, meshOfA, meshOfB *resident.Mesh) bool {
	return a.Class == b.Class && a.Mirrored == b.Mirrored && a.Textures == b.Textures &&
		meshOfA.Block == meshOfB.Block && meshOfA.Layout == meshOfB.Layout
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
