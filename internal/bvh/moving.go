package bvh

import "slices"

// Moving is a tree whose items come, move and go, each at a cost that follows its depth. The zero value is empty.
type Moving struct {
	nodes      []branch // The first is unused, so that 0 is none.
	root, free Leaf
}

// Leaf names an item's place in a Moving tree, until it is removed. It is never 0.
type Leaf uint32

type branch struct {
	box      Box
	children [2]Leaf // A leaf has 0, and its item's ID.
	parent   Leaf    // Or the next that is free.
	leaves   uint32
}

func (b *branch) isLeaf() bool { return b.children[0] == 0 }

// Fill gives an empty tree many items at once, and tells placed the leaf of each.
func (t *Moving) Fill(items []Item, placed func(id uint32, leaf Leaf)) {
	if len(items) == 0 {
		return
	}
	built := Build(items, 1)
	t.nodes, t.root, t.free = make([]branch, len(built)+1), 1, 0
	for i, node := range slices.Backward(built) {
		at := Leaf(i + 1)
		if node.Count > 0 {
			id := items[node.First].ID
			t.nodes[at] = branch{box: node.Box, children: [2]Leaf{0, Leaf(id)}, leaves: 1}
			placed(id, at)
			continue
		}
		t.adopt(at, 0, Leaf(node.First+1))
		t.adopt(at, 1, Leaf(node.First+2))
		t.refit(at)
	}
}

// Insert adds an item.
func (t *Moving) Insert(item Item) Leaf {
	leaf := t.claim()
	t.nodes[leaf] = branch{box: item.Box, children: [2]Leaf{0, Leaf(item.ID)}, leaves: 1}
	t.attach(leaf)
	return leaf
}

// Remove takes an item out.
func (t *Moving) Remove(leaf Leaf) {
	t.detach(leaf)
	t.release(leaf)
}

// Move gives an item another box. One that has moved gets room to move on, so most moves change nothing.
func (t *Moving) Move(leaf Leaf, box *Box) {
	const room, loosest = 0.25, 4
	held := &t.nodes[leaf].box
	_, side := box.longest()
	if _, heldSide := held.longest(); held.contains(box) && heldSide <= loosest*side {
		return
	}
	*held = *box
	held.Widen(room * side)
	t.detach(leaf)
	t.attach(leaf)
}

func (t *Moving) claim() Leaf {
	if at := t.free; at != 0 {
		t.free = t.nodes[at].parent
		return at
	}
	if len(t.nodes) == 0 {
		t.nodes = append(t.nodes, branch{})
	}
	t.nodes = append(t.nodes, branch{})
	return Leaf(len(t.nodes) - 1)
}

func (t *Moving) release(at Leaf) { t.nodes[at].parent, t.free = t.free, at }

func (t *Moving) adopt(parent Leaf, place int, child Leaf) {
	t.nodes[parent].children[place], t.nodes[child].parent = child, parent
}

// replace puts a node where another is.
func (t *Moving) replace(old, with Leaf) {
	if parent := t.nodes[old].parent; parent != 0 {
		t.adopt(parent, slices.Index(t.nodes[parent].children[:], old), with)
	} else {
		t.root, t.nodes[with].parent = with, 0
	}
}

func (t *Moving) attach(leaf Leaf) {
	if t.root == 0 {
		t.root, t.nodes[leaf].parent = leaf, 0
		return
	}
	pair := t.claim()
	sibling := t.bestSibling(&t.nodes[leaf].box)
	t.replace(sibling, pair)
	t.adopt(pair, 0, sibling)
	t.adopt(pair, 1, leaf)
	t.mend(pair)
}

func (t *Moving) detach(leaf Leaf) {
	pair := t.nodes[leaf].parent
	if pair == 0 {
		t.root = 0
		return
	}
	sibling := t.nodes[pair].children[0] ^ t.nodes[pair].children[1] ^ leaf
	t.replace(pair, sibling)
	t.release(pair)
	t.mend(t.nodes[sibling].parent)
}

// bestSibling goes down while that may add less area than stopping would. Ties keep the tree shallow.
func (t *Moving) bestSibling(box *Box) Leaf {
	at, own := t.root, box.area()
	for !t.nodes[at].isLeaf() {
		node := &t.nodes[at]
		var costs [2]float32
		for i, child := range node.children {
			below := &t.nodes[child]
			costs[i] = below.box.areaWith(box)
			if !below.isLeaf() {
				costs[i] += own - below.box.area()
			}
		}
		if min(costs[0], costs[1]) > node.box.area() {
			break
		}
		at = node.children[0]
		if other := node.children[1]; costs[1] < costs[0] || costs[1] == costs[0] && t.nodes[other].leaves < t.nodes[at].leaves {
			at = other
		}
	}
	return at
}

func (t *Moving) mend(at Leaf) {
	for ; at != 0; at = t.nodes[at].parent {
		t.rotate(at)
		t.refit(at)
	}
}

func (t *Moving) refit(at Leaf) {
	node := &t.nodes[at]
	left, right := &t.nodes[node.children[0]], &t.nodes[node.children[1]]
	node.box, node.leaves = left.box, left.leaves+right.leaves
	node.box.Merge(&right.box)
}

// rotate swaps a child with one of the other's children, if that shrinks the other.
func (t *Moving) rotate(at Leaf) {
	var gain float32
	var side, place int
	children := t.nodes[at].children
	for i, child := range children {
		other := &t.nodes[children[1-i]]
		for j := 0; j < 2 && !other.isLeaf(); j++ {
			stays := &t.nodes[other.children[1-j]]
			if saved := other.box.area() - stays.box.areaWith(&t.nodes[child].box); saved > gain {
				gain, side, place = saved, i, j
			}
		}
	}
	if gain > 0 {
		other := children[1-side]
		t.adopt(at, side, t.nodes[other].children[place])
		t.adopt(other, place, children[side])
		t.refit(other)
	}
}

// Visitor hears of the items that a ray may meet within its Limit, which may shrink as it does.
type Visitor interface {
	Visit(id uint32)
	Limit() float32
}

// Trace visits nearer boxes first.
func (t *Moving) Trace(ray *Ray, visitor Visitor) {
	if t.root != 0 && ray.Enters(&t.nodes[t.root].box) <= visitor.Limit() {
		t.trace(t.root, ray, visitor)
	}
}

func (t *Moving) trace(at Leaf, ray *Ray, visitor Visitor) {
	near, far := t.nodes[at].children[0], t.nodes[at].children[1]
	if near == 0 {
		visitor.Visit(uint32(far))
		return
	}
	toNear, toFar := ray.Enters(&t.nodes[near].box), ray.Enters(&t.nodes[far].box)
	if toFar < toNear {
		near, far = far, near
		toNear, toFar = toFar, toNear
	}
	if toNear <= visitor.Limit() {
		t.trace(near, ray, visitor)
	}
	if toFar <= visitor.Limit() {
		t.trace(far, ray, visitor)
	}
}
