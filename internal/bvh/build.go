package bvh

import "github.com/go-gl/mathgl/mgl32"

// Item is something to put in a tree. Its box is finite.
type Item struct {
	Box Box
	ID  uint32
}

// Node is part of a tree that never changes. The root is the first, and children come after their parent.
type Node struct {
	Box Box
	// A leaf has Count items from First on. With no Count, the nodes First and First+1 are its children.
	First, Count uint32
}

const (
	bins = 16
	// Below this depth nodes are just halved, so that no input makes the build quadratic.
	deepestChoice = 48
)

// Build puts some items in order, and returns their tree. There must be at least one.
func Build(items []Item, leafSize int) []Node {
	b := builder{items: items, leafSize: leafSize, nodes: make([]Node, 1, 2*len(items)/max(leafSize*3/4, 1)+1)}
	b.build(0, 0, len(items), 0)
	return b.nodes
}

type builder struct {
	items    []Item
	nodes    []Node
	leafSize int
}

func (b *builder) build(node, begin, end, depth int) {
	items := b.items[begin:end]
	if len(items) <= b.leafSize {
		box := Empty
		for i := range items {
			box.Merge(&items[i].Box)
		}
		b.nodes[node] = Node{box, uint32(begin), uint32(len(items))}
		return
	}
	middle := begin + len(items)/2
	if depth < deepestChoice {
		middle = begin + split(items)
	}
	left := len(b.nodes)
	b.nodes = append(b.nodes, Node{}, Node{})
	b.build(left, begin, middle, depth+1)
	b.build(left+1, middle, end, depth+1)
	b.nodes[node] = Node{Box: b.nodes[left].Box, First: uint32(left)}
	b.nodes[node].Box.Merge(&b.nodes[left+1].Box)
}

func (i *Item) center() mgl32.Vec3 { return i.Box[0].Mul(0.5).Add(i.Box[1].Mul(0.5)) }

// A plane is chosen from at least this many of the items, evenly spaced, which choose about as well as all would.
const samples = 64

// split parts the items by the plane, across their longest axis, that leaves a ray the fewest to expect.
// It returns how many come first, which is neither none nor all.
func split(items []Item) int {
	stride, centers := max(len(items)/samples, 1), Empty
	for i := 0; i < len(items); i += stride {
		centers.Hold(items[i].center())
	}
	axis, side := centers.longest()
	low, scale := centers[0][axis], bins/side
	if !(scale < Farthest) {
		return len(items) / 2
	}
	place := func(item *Item) float32 { return (item.Box[0][axis]*0.5 + item.Box[1][axis]*0.5 - low) * scale }
	var filled [bins]bin
	for i := 0; i < len(items); i += stride {
		filled[min(max(int(place(&items[i])), 0), bins-1)].add(&items[i].Box, 1)
	}
	plane, first := float32(cheapestPlane(&filled)), 0
	for i := range items {
		if place(&items[i]) < plane {
			items[first], items[i] = items[i], items[first]
			first++
		}
	}
	return min(max(first, 1), len(items)-1)
}

type bin struct {
	box   Box
	count int
}

func (b *bin) add(box *Box, count int) {
	if b.count == 0 {
		b.box = *box
	} else if count > 0 {
		b.box.Merge(box)
	}
	b.count += count
}

func (b *bin) cost() float32 { return b.box.area() * float32(b.count) }

// cheapestPlane returns the first bin of the second part.
func cheapestPlane(filled *[bins]bin) int {
	var costs [bins]float32
	var above, below bin
	for i := bins - 1; i > 0; i-- {
		above.add(&filled[i].box, filled[i].count)
		costs[i] = above.cost()
	}
	for i := 1; i < bins; i++ {
		below.add(&filled[i-1].box, filled[i-1].count)
		costs[i] += below.cost()
	}
	best := bins / 2
	for i := 1; i < bins; i++ {
		if costs[i] < costs[best] {
			best = i
		}
	}
	return best
}
