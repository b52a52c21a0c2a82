package arena

import "math/rand/v2"

// key orders by major, then by minor.
type key struct{ major, minor int }

func (k key) less(other key) bool {
	return k.major < other.major || k.major == other.major && k.minor < other.minor
}

// link is an index into tree.nodes. Index 0 is never a node and means none.
type link int32

type node struct {
	key         key
	left, right link
	priority    uint32
}

// tree is an ordered set of keys: a treap whose nodes live in one slice, so that
// they are reused and the garbage collector has no pointers to follow. The zero
// value is empty.
type tree struct {
	nodes  []node
	root   link
	spare  link // removed nodes, chained through left
	random rand.PCG
}

// atLeast returns the smallest key that is not less than k.
func (t *tree) atLeast(k key) (found key, ok bool) {
	for at := t.root; at != 0; {
		if n := &t.nodes[at]; n.key.less(k) {
			at = n.right
		} else {
			found, ok, at = n.key, true, n.left
		}
	}
	return found, ok
}

// below returns the largest key that is less than k.
func (t *tree) below(k key) (found key, ok bool) {
	for at := t.root; at != 0; {
		if n := &t.nodes[at]; n.key.less(k) {
			found, ok, at = n.key, true, n.right
		} else {
			at = n.left
		}
	}
	return found, ok
}

// insert adds k, which must not be in the tree.
func (t *tree) insert(k key) {
	index := t.newNode()
	added := &t.nodes[index]
	*added = node{key: k, priority: uint32(t.random.Uint64() >> 32)}

	slot := &t.root
	for *slot != 0 && t.nodes[*slot].priority > added.priority {
		slot = t.towards(*slot, k)
	}
	// The subtree that the node displaces splits around k into its children.
	rest := *slot
	*slot = index
	left, right := &added.left, &added.right
	for rest != 0 {
		if n := &t.nodes[rest]; n.key.less(k) {
			*left, left, rest = rest, &n.right, n.right
		} else {
			*right, right, rest = rest, &n.left, n.left
		}
	}
	*left, *right = 0, 0
}

// remove deletes k, which must be in the tree.
func (t *tree) remove(k key) {
	slot := &t.root
	for t.nodes[*slot].key != k {
		slot = t.towards(*slot, k)
	}
	removed := &t.nodes[*slot]
	left, right := removed.left, removed.right
	removed.left, t.spare = t.spare, *slot

	for left != 0 && right != 0 {
		if l, r := &t.nodes[left], &t.nodes[right]; l.priority > r.priority {
			*slot, slot, left = left, &l.right, l.right
		} else {
			*slot, slot, right = right, &r.left, r.left
		}
	}
	*slot = max(left, right) // at most one remains
}

// towards returns the child slot of a node under which k belongs.
func (t *tree) towards(from link, k key) *link {
	n := &t.nodes[from]
	if k.less(n.key) {
		return &n.left
	}
	return &n.right
}

func (t *tree) newNode() link {
	if index := t.spare; index != 0 {
		t.spare = t.nodes[index].left
		return index
	}
	if len(t.nodes) == 0 {
		t.nodes = append(t.nodes, node{})
	}
	t.nodes = append(t.nodes, node{})
	return link(len(t.nodes) - 1)
}
