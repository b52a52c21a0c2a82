package cmdbuf

import (
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/graph"
	"github.com/weft/weft/internal/gpu/indirect"
)

// A secondary costs about as much as this many draws to begin, bind and execute, so none is cut shorter.
const shortestSpan = 256

// span is what one secondary draws: all of a pass's plain draws, or some of its objects, in order.
type span struct {
	pass *graph.Pass
	last bool // Of its pass.
	// after is the next passes, if they have only plain draws and share its render pass. They share its secondary too.
	after []*graph.Pass

	runs []drawlist.Run
	// With a draw for each object a run can be cut too: the span leaves out this many of its first run and its last.
	skipFirst, skipLast uint32

	// With indirect draws, it has these in place of runs. See indirect.List.
	starts       []uint32
	firstCommand int // Of its list.
}

// cutter deals out a frame's draws. A round gives each worker an equal span, and takes three quarters of what is left:
// workers then finish together, with few spans in all.
type cutter struct {
	spans           []span
	triangles       int // In multi-draws.
	mode            Mode
	commands        *indirect.Commands
	workers, left   int
	length, ofRound int // Of this round's spans, and the draws that it has left.
}

func (c *cutter) cut(passes []*graph.Pass, mode Mode, commands *indirect.Commands, workers int) {
	*c = cutter{spans: c.spans[:0], mode: mode, commands: commands, workers: workers}
	for _, pass := range passes {
		c.left += c.draws(pass.Objects.List)
	}
	joinable := false // The last span is in this render pass.
	for i, pass := range passes {
		joinable = joinable && pass.Continues()
		switch {
		case joinable && (pass.Objects.List == nil || pass.Empty()):
			last := &c.spans[len(c.spans)-1]
			last.after = passes[i-len(last.after) : i+1]
			continue
		case pass.Inline() || pass.Empty():
			continue
		case pass.Objects.List == nil:
			c.spans = append(c.spans, span{pass: pass})
		case mode >= Indirect:
			c.cutMultiDraws(pass)
		case mode == Instanced:
			c.cutRuns(pass)
		default:
			c.cutObjects(pass)
		}
		c.spans[len(c.spans)-1].last, joinable = true, true
	}
}

func (c *cutter) draws(list *drawlist.List) int {
	switch {
	case list == nil || list.Objects == 0:
		return 0
	case c.mode >= Indirect:
		return len(c.commands.Of(list).Starts) - 1
	case c.mode == Instanced:
		return len(list.Runs)
	}
	return list.Objects
}

// take returns how many draws the next span has, of those that its pass has left.
func (c *cutter) take(most int) int {
	if c.workers > 1 {
		if c.ofRound <= 0 {
			c.length = c.left * 3 / (4 * c.workers)
			if c.length < 2*shortestSpan {
				c.length = max((c.left+c.workers-1)/c.workers, shortestSpan)
			}
			c.ofRound = c.length * c.workers
		}
		most = min(most, c.length)
		c.ofRound -= most
	}
	c.left -= most
	return most
}

func (c *cutter) cutMultiDraws(pass *graph.Pass) {
	list := c.commands.Of(pass.Objects.List)
	c.triangles += list.Triangles
	for starts := list.Starts; len(starts) > 1; {
		count := c.take(len(starts) - 1)
		c.spans = append(c.spans, span{pass: pass, starts: starts[:count+1], firstCommand: list.First})
		starts = starts[count:]
	}
}

func (c *cutter) cutRuns(pass *graph.Pass) {
	for runs := pass.Objects.List.Runs; len(runs) > 0; {
		count := c.take(len(runs))
		c.spans = append(c.spans, span{pass: pass, runs: runs[:count]})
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
