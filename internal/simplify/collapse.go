package simplify

import (
	"math"
	"slices"
)

// A point with more triangles than this stays until its neighbours have gone, which bounds the quadratic searches.
const largestFan = 48

const never = math.MaxFloat32

// wedge is one triangle of a point's fan: the point's own vertex, and the two that follow it anticlockwise.
type wedge struct {
	own, next, previous      uint32
	nextPoint, previousPoint uint32
}

// gather returns a point's fan as this round's moves have left it. It holds until the next call.
func (s *simplifier) gather(point uint32) []wedge {
	fan := s.fan[:0]
	for _, at := range s.fans[s.fanStarts[point]:s.fanStarts[point+1]] {
		first := at - at%3
		next, previous := s.movedTo[s.corners[first+(at+1)%3]], s.movedTo[s.corners[first+(at+2)%3]]
		if p, q := s.pointOf[next], s.pointOf[previous]; p != q {
			fan = append(fan, wedge{s.corners[at], next, previous, p, q})
		}
	}
	s.fan = fan
	return fan
}

// isWhole reports whether a fan goes all the way round, with no seam: each edge that it leaves by, it comes back by.
func isWhole(fan []wedge) bool {
	mix := func(vertex uint32) uint64 { x := uint64(vertex+1) * 0x9E3779B97F4A7C15; return x ^ x>>29 }
	var balance uint64
	for i := range fan {
		if fan[i].own != fan[0].own {
			return false
		}
		balance += mix(fan[i].next) - mix(fan[i].previous)
	}
	return balance == 0
}

// hasTwin reports whether the triangle across a wedge's first edge has the same two vertices.
func hasTwin(fan []wedge, w wedge) bool {
	return slices.ContainsFunc(fan, func(other wedge) bool { return other.own == w.own && other.previous == w.next })
}

func (s *simplifier) moveTo(to, from uint32, c contrast) move {
	there := s.places[to]
	return move{to, s.quadrics[from].at(there) + c.shading*there.minus(s.places[from]).squaredLength() + c.shape}
}

// estimate returns the cost of a point's cheapest move, whether or not that is allowed.
func (s *simplifier) estimate(point uint32) float32 {
	fan, least := s.gather(point), float32(never)
	c := s.contrastOf(fan)
	for i := range fan {
		if cost := s.moveTo(fan[i].nextPoint, point, c).cost; cost < least {
			least = cost
		}
	}
	return least
}

func (s *simplifier) contrastOf(fan []wedge) (c contrast) {
	for i := range fan {
		s.widen(&c, fan[i].own, fan[i].next)
	}
	return c
}

// collapse makes a point's cheapest move that is allowed, if that is within a limit. If not, it corrects the estimate.
func (s *simplifier) collapse(point uint32, limit float32) bool {
	fan := s.gather(point)
	s.estimates[point] = never
	if len(fan) == 0 || len(fan) > largestFan {
		return false
	}
	var room [largestFan]move
	whole := isWhole(fan)
	best := move{cost: never}
	for moves := s.listMoves(room[:0], point, fan, whole); len(moves) > 0; {
		m := takeCheapest(&moves)
		if m.cost >= best.cost {
			break
		}
		if (whole || s.keepsSeams(fan, m.point)) && !s.folds(fan, point, m.point) {
			if m.cost += s.slide(fan, point, m.point); m.cost < best.cost {
				best = m
			}
		}
	}
	s.estimates[point] = best.cost
	if best.cost > limit {
		return false
	}
	for _, w := range fan {
		s.movedTo[w.own], _ = partner(fan, w.own, best.point)
		s.stale[w.nextPoint], s.stale[w.previousPoint] = true, true
	}
	s.quadrics[best.point].add(&s.quadrics[point])
	s.busy[point], s.busy[best.point], s.worst = true, true, max(s.worst, best.cost)
	return true
}

type move struct {
	point uint32 // Where to.
	cost  float32
}

func takeCheapest(moves *[]move) move {
	all, cheapest := *moves, 0
	for i := range all {
		if all[i].cost < all[cheapest].cost {
			cheapest = i
		}
	}
	taken := all[cheapest]
	all[cheapest], *moves = all[len(all)-1], all[:len(all)-1]
	return taken
}

// listMoves lets a point on a border move only along it, and only where it is straight.
func (s *simplifier) listMoves(moves []move, point uint32, fan []wedge, whole bool) []move {
	var ahead, behind []wedge
	for i := 0; !whole && i < len(fan); i++ {
		w := fan[i]
		if !slices.ContainsFunc(fan, func(other wedge) bool { return other.previousPoint == w.nextPoint }) {
			if ahead != nil {
				return nil
			}
			ahead = fan[i : i+1]
		}
		if !slices.ContainsFunc(fan, func(other wedge) bool { return other.nextPoint == w.previousPoint }) {
			behind = fan[i : i+1]
		}
	}
	c := s.contrastOf(fan)
	if ahead == nil && behind == nil {
		for _, w := range fan {
			moves = append(moves, s.moveTo(w.nextPoint, point, c))
		}
		return moves
	}
	if ahead == nil || behind == nil {
		return nil
	}
	a, b := ahead[0], behind[0]
	on, back := s.places[a.nextPoint].minus(s.places[point]), s.places[b.previousPoint].minus(s.places[point])
	const straight = 4.0 / weldGrid
	if on.dot(back) >= 0 || on.cross(back).length() > straight*on.minus(back).length() {
		return nil
	}
	s.widen(&c, b.own, b.previous)
	return append(moves, s.moveTo(a.nextPoint, point, c), s.moveTo(b.previousPoint, point, c))
}

// partner returns the vertex at a neighbouring point that shares a triangle with one of the fan's own.
// It reports false unless there is exactly one.
func partner(fan []wedge, own, point uint32) (vertex uint32, found bool) {
	for i := range fan {
		w := &fan[i]
		if w.own != own || w.nextPoint != point && w.previousPoint != point {
			continue
		}
		other := w.next
		if w.previousPoint == point {
			other = w.previous
		}
		if found && other != vertex {
			return 0, false
		}
		vertex, found = other, true
	}
	return vertex, found
}

func (s *simplifier) keepsSeams(fan []wedge, to uint32) bool {
	for _, w := range fan {
		if _, found := partner(fan, w.own, to); !found {
			return false
		}
	}
	return true
}

// folds reports whether a move would turn a triangle by over 75 degrees, or leave none.
func (s *simplifier) folds(fan []wedge, from, to uint32) bool {
	left := false
	for _, w := range fan {
		if w.nextPoint == to || w.previousPoint == to {
			continue
		}
		next := s.places[w.nextPoint]
		base := s.places[w.previousPoint].minus(next)
		before, after := base.cross(s.places[from].minus(next)), base.cross(s.places[to].minus(next))
		if area := before.length(); area > 0 && before.dot(after) <= 0.25*area*after.length() {
			return true
		}
		left = true
	}
	return !left && s.fanStarts[to+1]-s.fanStarts[to] <= uint32(len(fan))
}

// slide is the cost of how far a move shifts a texture over the surface.
func (s *simplifier) slide(fan []wedge, from, to uint32) float32 {
	if !s.mapped {
		return 0
	}
	var shifted, mappedArea float32
	here := s.places[from]
	step := s.places[to].minus(here)
	for _, w := range fan {
		a, b := s.places[w.nextPoint].minus(here), s.places[w.previousPoint].minus(here)
		normal := a.cross(b)
		squared := normal.squaredLength()
		if !(squared > 0) {
			continue
		}
		vertex, _ := partner(fan, w.own, to)
		own := &s.traits[w.own]
		next := &s.traits[w.next]
		previous := &s.traits[w.previous]
		there := &s.traits[vertex]
		alongA, alongB := step.cross(b).dot(normal)/squared, a.cross(step).dot(normal)/squared
		au := next.u - own.u
		av := next.v - own.v
		bu := previous.u - own.u
		bv := previous.v - own.v
		du, dv := own.u+alongA*au+alongB*bu-there.u, own.v+alongA*av+alongB*bv-there.v
		shifted += (du*du + dv*dv) * normal.length()
		mappedArea += float32(math.Abs(float64(au*bv - av*bu)))
	}
	if !(mappedArea > 0) || !(shifted < never) {
		return 0
	}
	return shifted / mappedArea / 4 // The texture is right again at the far end of the edge.
}
