package terrain

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Span is how many chunks a Land holds each way. Chunks that are this far apart share a place.
const Span = 32

// Index returns the chunk's place in a table of Span × Span.
func (k Key) Index() int { return k.Z&(Span-1)*Span + k.X&(Span-1) }

// Land is the chunks that are loaded. Its owner changes a copy, and any goroutine may read one that is no longer changed.
// The zero value has none.
type Land struct{ chunks [Span * Span]*Chunk }

// Put adds a chunk, or replaces the one in its place.
func (l *Land) Put(c *Chunk) { l.chunks[c.Key.Index()] = c }

// Remove empties a chunk's place.
func (l *Land) Remove(k Key) { l.chunks[k.Index()] = nil }

// Chunk returns nil for one that is not loaded.
func (l *Land) Chunk(k Key) *Chunk {
	if c := l.chunks[k.Index()]; c != nil && c.Key == k {
		return c
	}
	return nil
}

// At returns a cell's block. What is not loaded is air.
func (l *Land) At(at Cell) Block {
	c := l.Chunk(at.Key())
	i := at.Y*layer + (at.Z&(Side-1)+1)*row + at.X&(Side-1) + 1
	if c == nil || uint(i) >= uint(len(c.blocks)) {
		return Air
	}
	return c.blocks[i]
}

// Top returns the cell above the highest solid block of a column, or the one at height 0 if that is not loaded.
func (l *Land) Top(x, z int) Cell {
	at := Cell{x, 0, z}
	if c := l.Chunk(at.Key()); c != nil {
		for at.Y = c.layers(); !l.At(at.Add(0, -1, 0)).Solid(); {
			at.Y--
		}
	}
	return at
}

// Cast follows a ray of unit direction to the first solid block within reach. before is the cell that it came from.
func (l *Land) Cast(origin, direction mgl32.Vec3, reach float32) (hit, before Cell, ok bool) {
	hit = CellAt(origin)
	before = hit
	var step [3]int
	var next, between [3]float32 // Distances along the ray to each axis's next wall, and from one wall to another.
	for axis, within := range origin.Sub(hit.Corner()) {
		switch d := direction[axis]; {
		case d > 0:
			step[axis], next[axis], between[axis] = 1, (1-within)/d, 1/d
		case d < 0:
			step[axis], next[axis], between[axis] = -1, within/-d, 1/-d
		default:
			next[axis] = math.MaxFloat32
		}
	}
	for !l.At(hit).Solid() {
		axis := 0
		for other := range next {
			if next[other] < next[axis] {
				axis = other
			}
		}
		if !(next[axis] <= reach) {
			return hit, before, false
		}
		var move [3]int
		move[axis] = step[axis]
		next[axis] += between[axis]
		before, hit = hit, hit.Add(move[0], move[1], move[2])
	}
	return hit, before, true
}
