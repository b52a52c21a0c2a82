package extract

import (
	"math"

	"github.com/weft/weft/internal/drawlist"
)

// A secondary costs about as much as this many draws to begin, bind and execute, so none is cut shorter.
const shortestSpan = 256

// cutter deals out a frame's draws. Each span takes a share of what is left, so they get shorter towards the end:
// workers then finish together, with few spans in all.
type cutter struct {
	frame         *drawlist.Frame
	drawPerObject bool
	workers, left int
}

func (x *Extractor) cutSpans(drawPerObject bool) {
	f := &x.frame
	f.Spans, f.Commands = f.Spans[:0], 0
	c := cutter{frame: f, drawPerObject: drawPerObject, workers: x.workers.Active()}
	for i := range f.Passes {
		for _, batch := range f.Passes[i].Batches {
			c.left += c.draws(batch)
		}
	}
	for i := range f.Passes {
		pass := &f.Passes[i]
		source, first := x.views[pass.View-1], len(f.Spans)
		c.cut(i, 0, source.opaque)
		late := len(f.Spans)
		c.cut(i, source.opaque, len(pass.Batches))
		// The sky follows the opaque objects, so that they hide most of it.
		lines := pass.Kind == drawlist.ScreenPass && f.LineVertices+f.XRayVertices > 0
		if late == len(f.Spans) && (source.sky || lines) {
			f.Spans = append(f.Spans, drawlist.Span{Pass: i})
		}
		if late < len(f.Spans) {
			f.Spans[late].Sky, f.Spans[len(f.Spans)-1].Lines = source.sky, lines
		}
		pass.Spans = drawlist.Range{Offset: first, Size: len(f.Spans) - first}
	}
}

func (c *cutter) draws(batch *drawlist.Batch) int {
	if c.drawPerObject {
		return batch.Objects
	}
	return len(batch.Runs)
}

// cut makes spans of some batches of a pass.
func (c *cutter) cut(pass, index, end int) {
	f := c.frame
	for skip := 0; index < end; {
		span := drawlist.Span{Pass: pass, Batch: index, Skip: skip, FirstCommand: f.Commands}
		room := max(c.left/(2*c.workers), shortestSpan)
		if c.workers == 1 {
			room = math.MaxInt32
		}
		for room > 0 && index < end {
			batch := f.Passes[pass].Batches[index]
			// Runs are taken to be of one length. That only shifts the balance, never the result.
			objects := min(batch.Objects-skip, chunks(room*batch.Objects, c.draws(batch)))
			draws := chunks(objects*c.draws(batch), batch.Objects)
			span.Count, room, c.left = span.Count+objects, room-draws, c.left-draws
			f.Commands += min(len(batch.Runs), objects)
			if skip += objects; skip == batch.Objects {
				index, skip = index+1, 0
			}
		}
		f.Spans = append(f.Spans, span)
	}
}
