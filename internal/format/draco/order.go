package draco

// The traversals.
const (
	depthFirst = iota
	byDegree
)

// order is the sequence in which a traversal finds a table's vertices.
type order struct {
	*table
	corners []int32 // By entry: where it was found.
	entry   []int32 // By corner.
}

// traverser finds one order.
type traverser struct {
	*table
	corners []int32
	entries []int32 // By vertex, plus one.
	visited []bool  // By face.
}

// order is kept, since attributes without seams all have the same.
func (t *table) order(traversal byte) *order {
	if t.orders[traversal] != nil {
		return t.orders[traversal]
	}
	walk := traverser{
		table: t, corners: make([]int32, 0, len(t.open)),
		entries: make([]int32, len(t.open)), visited: make([]bool, len(t.vertex)/3),
	}
	if traversal == depthFirst {
		walk.depthFirst()
	} else {
		walk.byDegree()
	}
	o := &order{t, walk.corners, make([]int32, len(t.vertex))}
	for corner, vertex := range t.vertex {
		// Only in a corrupt stream can a face be visited and one of its vertices not.
		o.entry[corner] = max(walk.entries[vertex]-1, 0)
	}
	t.orders[traversal] = o
	return o
}

// find reports whether a corner's vertex is new.
func (t *traverser) find(corner int32) bool {
	entry := &t.entries[t.vertex[corner]]
	if *entry != 0 {
		return false
	}
	t.corners = append(t.corners, corner)
	*entry = int32(len(t.corners))
	return true
}

func (t *traverser) isNew(corner int32) bool { return corner != none && !t.visited[faceOf(corner)] }

// depthFirst turns right whenever it can.
func (t *traverser) depthFirst() {
	var stack []int32
	for start := int32(0); int(start) < len(t.vertex); start += 3 {
		if !t.isNew(start) {
			continue
		}
		t.find(start + 1)
		t.find(start + 2)
		for stack = append(stack, start); len(stack) > 0; {
			corner := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			for t.isNew(corner) {
				t.visited[faceOf(corner)] = true
				after, before := neighbours(corner)
				right := t.opposite[after]
				// The walk will come round an inner vertex that is new to the face on the left.
				if t.find(corner) && !t.open[t.vertex[corner]] {
					corner = right
					continue
				}
				corner = t.opposite[before]
				if t.isNew(right) {
					if t.isNew(corner) {
						stack = append(stack, corner)
					}
					corner = right
				}
			}
		}
	}
}

// byDegree puts off a vertex until it can be predicted from as many faces as possible.
func (t *traverser) byDegree() {
	q := degreeQueue{traverser: t, offered: make([]bool, len(t.open))}
	for start := int32(0); int(start) < len(t.vertex); start += 3 {
		if !t.isNew(start) {
			continue
		}
		t.find(start + 1)
		t.find(start + 2)
		q.best = 0
		for corner := start; corner != none; corner = q.pop() {
			for t.isNew(corner) {
				corner = q.visit(corner)
			}
		}
	}
}

// degreeQueue holds corners by rank: 0 if the vertex is known, 1 if another face has offered it, and otherwise 2.
type degreeQueue struct {
	*traverser
	offered []bool // By vertex.
	stacks  [3][]int32
	best    int
}

// visit returns the corner to go straight on with, or none.
func (q *degreeQueue) visit(corner int32) int32 {
	q.visited[faceOf(corner)] = true
	q.find(corner)
	after, before := neighbours(corner)
	right, left := q.opposite[after], q.opposite[before]
	hasRight := q.isNew(right)
	if q.isNew(left) {
		rank := q.rank(left)
		if !hasRight && rank <= q.best {
			return left
		}
		q.push(left, rank)
	}
	if hasRight {
		rank := q.rank(right)
		if rank <= q.best {
			return right
		}
		q.push(right, rank)
	}
	return none
}

func (q *degreeQueue) rank(corner int32) int {
	vertex := q.vertex[corner]
	switch {
	case q.entries[vertex] != 0:
		return 0
	case q.offered[vertex]:
		return 1
	}
	q.offered[vertex] = true
	return 2
}

func (q *degreeQueue) push(corner int32, rank int) {
	q.stacks[rank] = append(q.stacks[rank], corner)
	q.best = min(q.best, rank)
}

func (q *degreeQueue) pop() int32 {
	for ; q.best < len(q.stacks); q.best++ {
		if stack := q.stacks[q.best]; len(stack) > 0 {
			q.stacks[q.best] = stack[:len(stack)-1]
			return stack[len(stack)-1]
		}
	}
	return none
}
