package cmdbuf

import (
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/graph"
)

// A secondary costs about as much as this many draws to begin, bind and execute, so none is cut shorter.
const shortestSpan = 256

// span is what one secondary draws: all of a pass's plain draws, or some of its objects, in order.
type span struct {
	pass *graph.Pass
	last bool // Of its pass.

	runs []drawlist.Run
	// With a draw for each object a run can be cut too: the span leaves out this many of its first run and its last.
	skipFirst, skipLast uint32
	firstCommand        int // Its room in the Indirect buffer starts here, and holds a command for each run.
}

// cutter deals out a frame's draws. Each span takes a share of what is left, so they get shorter towards the end:
// workers then finish together, with few spans in all.
type cutter struct {
	spans    []span
	commands int // The room that they have in the Indirect buffer.

	drawPerObject bool
	workers, left int
}

func (c *cutter) cut(passes []*graph.Pass, drawPerObject bool, workers int) {
	*c = cutter{spans: c.spans[:0], drawPerObject: drawPerObject, workers: workers}
	for _, pass := range passes {
		if list := pass.Objects.List; list != nil && drawPerObject {
			c.left += list.Objects
		} else if list != nil {
			c.left += len(list.Runs)
		}
	}
	for _, pass := range passes {
		switch {
		case pass.Compute || pass.Empty():
			continue
		case pass.Objects.List == nil:
			c.spans = append(c.spans, span{pass: pass})
		case drawPerObject:
			c.cutObjects(pass)
		default:
			c.cutRuns(pass)
		}
		c.spans[len(c.spans)-1].last = true
	}
}

// take returns how many draws the next span has, of those that its pass has left.
func (c *cutter) take(most int) int {
	if c.workers > 1 {
		most = min(most, max(c.left/(2*c.workers), shortestSpan))
	}
	c.left -= most
	return most
}

func (c *cutter) cutRuns(pass *graph.Pass) {
	for runs := pass.Objects.List.Runs; len(runs) > 0; {
		count := c.take(len(runs))
		c.spans = append(c.spans, span{pass: pass, runs: runs[:count], firstCommand: c.commands})
		c.commands += count
		runs = runs[count:]
	}
}

func (c *cutter) cutObjects(pass *graph.Pass) {
	runs, skip := pass.Objects.List.Runs, 0
	for left := pass.Objects.List.Objects; left > 0; {
		count := c.take(left)
		left -= count
		end, covered := len(runs), count
		if left > 0 {
			for end, covered = 0, -skip; covered < count; end++ {
				covered += int(runs[end].Count)
			}
		}
		spare := covered - count
		c.spans = append(c.spans, span{pass: pass, runs: runs[:end], skipFirst: uint32(skip), skipLast: uint32(spare)})
		if spare > 0 {
			runs, skip = runs[end-1:], int(runs[end-1].Count)-spare
		} else {
			runs, skip = runs[end:], 0
		}
	}
}
