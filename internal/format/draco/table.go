package draco

// none is the corner beyond a border.
const none = -1

// table says how faces join. opposite is its own inverse, whatever the stream held,
// so a walk around a vertex always meets a border or comes back to its start.
type table struct {
	vertex   []int32 // By corner.
	opposite []int32 // By corner: the far corner of the face across the edge that it looks at.
	open     []bool  // By vertex: it is on a border.

	orders [2]*order // By traversal, once found.
}

func faceOf(corner int32) uint32 { return uint32(corner) / 3 }

// neighbours returns the other corners of a face, in its winding order.
func neighbours(corner int32) (next, previous int32) {
	place := uint32(corner) % 3
	next, previous = corner+1, corner-1
	if place == 2 {
		next = corner - 2
	}
	if place == 0 {
		previous = corner + 2
	}
	return next, previous
}

func next(corner int32) int32 {
	after := corner + 1
	if uint32(after)%3 == 0 {
		after = corner - 2
	}
	return after
}

func previous(corner int32) int32 {
	before := corner - 1
	if uint32(corner)%3 == 0 {
		before = corner + 2
	}
	return before
}

// left returns the corner at the same vertex in the next face to the left, or none.
func (t *table) left(corner int32) int32 {
	if far := t.opposite[next(corner)]; far != none {
		return next(far)
	}
	return none
}

func (t *table) right(corner int32) int32 {
	if far := t.opposite[previous(corner)]; far != none {
		return previous(far)
	}
	return none
}
