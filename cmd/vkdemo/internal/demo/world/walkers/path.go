// Package walkers is a crowd that finds its way over the terrain.
package walkers

import (
	"context"
	"math"
	"runtime"
	"slices"
	"sync"

	"github.com/weft/weft/cmd/vkdemo/internal/demo/world/terrain"
)

// A search gives up after this many cells, which keeps it short beside a frame.
const mostCells = 1200

const climbCost = 0.6

// standable reports whether a walker, who is two blocks tall and doesn't swim, can be in a cell.
func standable(land *terrain.Land, at terrain.Cell) bool {
	return at.Y >= terrain.Shore && land.At(at.Add(0, -1, 0)).Solid() && free(land, at, 2)
}

func free(land *terrain.Land, at terrain.Cell, height int) bool {
	for y := range height {
		if land.At(at.Add(0, y, 0)).Solid() {
			return false
		}
	}
	return true
}

// stride returns where one step in a direction leads. It may go a block up or down, unless it is diagonal.
func stride(land *terrain.Land, from terrain.Cell, x, z int) (terrain.Cell, bool) {
	to := from.Add(x, 0, z)
	switch up, down := to.Add(0, 1, 0), to.Add(0, -1, 0); {
	case x != 0 && z != 0:
		return to, standable(land, to) && standable(land, from.Add(x, 0, 0)) && standable(land, from.Add(0, 0, z))
	case standable(land, to):
		return to, true
	case standable(land, up):
		return up, free(land, from, 3)
	default:
		return down, standable(land, down) && free(land, down, 3)
	}
}

func canStep(land *terrain.Land, from, to terrain.Cell) bool {
	reached, ok := stride(land, from, to.X-from.X, to.Z-from.Z)
	return ok && reached == to
}

// estimate is the length of the way between two columns over level ground.
func estimate(a, b terrain.Cell) float32 {
	x, z := max(a.X-b.X, b.X-a.X), max(a.Z-b.Z, b.Z-a.Z)
	return float32(max(x, z)) + (math.Sqrt2-1)*float32(min(x, z))
}

type node struct {
	cell   terrain.Cell
	parent int32
	cost   float32
	closed bool
}

type candidate struct {
	rank float32
	node int32
}

// search is the memory of one A* search.
type search struct {
	index map[terrain.Cell]int32
	nodes []node
	open  []candidate // A binary heap. container/heap would allocate for each push.
}

var searches = sync.Pool{New: func() any { return &search{index: map[terrain.Cell]int32{}} }}

// Find returns the cells after start on the shortest way to a goal's column,
// or to the nearest place to it that a search of limited size can reach. Any goroutine may call it.
func Find(ctx context.Context, land *terrain.Land, start, goal terrain.Cell) ([]terrain.Cell, error) {
	s := searches.Get().(*search)
	defer searches.Put(s)
	clear(s.index)
	s.nodes, s.open = s.nodes[:0], s.open[:0]
	s.reach(node{cell: start, parent: -1}, goal)
	var best int32
	for visited := 0; len(s.open) > 0 && visited < mostCells && estimate(s.nodes[best].cell, goal) > 0; {
		i := s.pop()
		n := s.nodes[i]
		if n.closed {
			continue
		}
		if visited%256 == 0 {
			runtime.Gosched() // A frame that is waiting for the core goes first.
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
		}
		visited++
		s.nodes[i].closed = true
		if estimate(n.cell, goal) < estimate(s.nodes[best].cell, goal) {
			best = i
		}
		for _, d := range [...][2]int{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}} {
			if to, ok := stride(land, n.cell, d[0], d[1]); ok {
				cost := n.cost + estimate(n.cell, to) + climbCost*float32((to.Y-n.cell.Y)&1)
				s.reach(node{cell: to, parent: i, cost: cost}, goal)
			}
		}
	}
	path := make([]terrain.Cell, 0, int(s.nodes[best].cost)+1)
	for i := best; i > 0; i = s.nodes[i].parent {
		path = append(path, s.nodes[i].cell)
	}
	slices.Reverse(path)
	return path, nil
}

// reach notes a way to a cell, if it is the best so far.
func (s *search) reach(n node, goal terrain.Cell) {
	i, known := s.index[n.cell]
	switch {
	case !known:
		i = int32(len(s.nodes))
		s.index[n.cell], s.nodes = i, append(s.nodes, n)
	case n.cost < s.nodes[i].cost && !s.nodes[i].closed:
		s.nodes[i] = n
	default:
		return
	}
	s.open = append(s.open, candidate{n.cost + estimate(n.cell, goal), i})
	for at := len(s.open) - 1; at > 0 && s.open[at].rank < s.open[(at-1)/2].rank; at = (at - 1) / 2 {
		s.open[at], s.open[(at-1)/2] = s.open[(at-1)/2], s.open[at]
	}
}

func (s *search) pop() int32 {
	first, last := s.open[0].node, len(s.open)-1
	s.open[0], s.open = s.open[last], s.open[:last]
	for at, child := 0, 1; child < last; at, child = child, 2*child+1 {
		if child+1 < last && s.open[child+1].rank < s.open[child].rank {
			child++
		}
		if s.open[at].rank <= s.open[child].rank {
			break
		}
		s.open[at], s.open[child] = s.open[child], s.open[at]
	}
	return first
}
