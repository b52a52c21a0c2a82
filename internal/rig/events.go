package rig

import (
	"cmp"
	"math"
	"slices"
)

// End is the time of an event that comes when its clip ends, in whichever direction that plays.
const End = math.MaxFloat64

// Event is a named time in a clip.
type Event struct {
	Name string
	Time float64
}

// Passing is an event that a player has come to.
type Passing struct {
	Clip  *Clip
	Event *Event
	after float64 // How far the clip had played on by then.
}

// Passings appends, in order, the events that a player's newest layer has come to between two ticks, each at most once.
// The player must not have been edited since the first of those.
func (p *Pools) Passings(out []Passing, player *Player, before, now float64) []Passing {
	layer, first := player.newest(), len(out)
	before, now = player.clock(before), player.clock(now)
	if layer.Clip == nil || now <= max(before, layer.Start) {
		return out
	}
	way := stretchOfClip{
		from: layer.position(before), to: layer.position(now),
		backwards: math.Signbit(layer.Speed), loops: layer.Loop, fresh: before <= layer.Start,
	}
	if layer.Blend != 0 {
		out = way.passings(out, p.blends.peek(layer.Blend).heaviest(), 1)
	} else {
		for clip := range p.clipsOf(layer) {
			out = way.passings(out, clip, clip.Duration)
		}
	}
	slices.SortStableFunc(out[first:], func(a, b Passing) int { return cmp.Compare(a.after, b.after) })
	return out
}

// stretchOfClip is what a layer has played in one tick. It holds its end but, unless it is the first, not its start.
// One tick's end is the next one's start to the last bit, so no event is lost or repeated.
type stretchOfClip struct {
	from, to                float64 // Not wrapped.
	backwards, loops, fresh bool
}

// passings takes the clip's length in the layer's time.
func (s *stretchOfClip) passings(out []Passing, clip *Clip, length float64) []Passing {
	for i := range clip.Events {
		event := &clip.Events[i]
		at := length
		if event.Time == End && s.backwards {
			at = 0
		} else if event.Time < clip.Duration {
			at = event.Time * (length / clip.Duration)
		}
		if after, passed := s.passes(at, length); passed {
			out = append(out, Passing{clip, event, after})
		}
	}
	return out
}

func (s *stretchOfClip) passes(at, length float64) (after float64, passed bool) {
	from, to := s.from-at, s.to-at
	if s.backwards {
		from, to = -from, -to
	}
	switch {
	case s.fresh && from == 0:
		return 0, true
	case !s.loops || length == 0:
		return -from, from < 0 && to >= 0
	}
	round := math.Floor(from/length) + 1
	after = round*length - from
	if s.backwards == (at == 0) {
		after -= length * 1e-9 // The end of one round comes before the start of the next.
	}
	return after, math.Floor(to/length) >= round
}
