package rig

import (
	"math"
	"slices"
)

// Player is what one instance plays. It is a function of game time, so it needs no update each tick,
// and a frame between two ticks is posed for exactly its own time.
type Player struct {
	// Each layer fades in over those before it. Several let fades interrupt each other without a jump.
	layers [6]Layer
	count  int

	paused   bool    // Fades and the older layers stand still too,
	pausedAt float64 // from this game time.
}

// Layer is one clip being played.
type Layer struct {
	Clip        *Clip   // nil is the rest pose.
	Since, Time float64 // At game time Since, the clip was at Time.
	Speed       float64
	Loop        bool
	Start, Fade float64 // When it began to fade in, and for how long.
}

func (l *Layer) clipTime(now float64) float64 {
	time := l.Time + max(0, now-l.Since)*l.Speed
	switch {
	case l.Clip == nil || l.Clip.Duration == 0:
		return 0
	case l.Loop && l.Clip.Together != nil: // Each wraps by itself.
		return time
	case l.Loop:
		return l.Clip.wrap(time)
	}
	return min(max(time, 0), l.Clip.Duration)
}

func (c *Clip) wrap(time float64) float64 {
	if c.Duration > 0 && (time < 0 || time > c.Duration) {
		return time - math.Floor(time/c.Duration)*c.Duration
	}
	return time
}

// clock returns the game time that the layers go by.
func (p *Player) clock(now float64) float64 {
	if p.paused {
		return min(now, p.pausedAt)
	}
	return now
}

func (p *Player) resume(now float64) {
	for i := range p.layers {
		p.layers[i].Since += now - p.clock(now)
		p.layers[i].Start += now - p.clock(now)
	}
	p.paused = false
}

func (l *Layer) weight(now float64) float32 {
	if l.Fade <= 0 {
		return 1
	}
	return float32(min(max((now-l.Start)/l.Fade, 0), 1))
}

func (l *Layer) ended(now float64) bool {
	if l.Clip == nil || l.Clip.Duration == 0 {
		return true
	}
	end := l.Clip.Duration
	if math.Signbit(l.Speed) {
		end = 0
	}
	return !l.Loop && l.clipTime(now) == end
}

// showing returns the layers that are not yet covered by a later one.
func (p *Player) showing(now float64) []Layer {
	first := max(p.count-1, 0)
	for first > 0 && p.layers[first].weight(now) < 1 {
		first--
	}
	return p.layers[first:max(p.count, 1)]
}

// Play starts a layer at its Start time.
func (p *Player) Play(layer Layer) {
	p.resume(layer.Start)
	if p.count = copy(p.layers[:], p.showing(layer.Start)); p.count == len(p.layers) {
		i := p.faintest(layer.Start)
		p.count = len(slices.Delete(p.layers[:], i, i+1))
	}
	p.layers[p.count] = layer
	p.count++
}

// faintest returns the layer that has the least share of the pose.
func (p *Player) faintest(now float64) (index int) {
	least, uncovered := float32(1), float32(1)
	for i := p.count - 1; i > 0; i-- {
		share := uncovered * p.layers[i].weight(now)
		if uncovered -= share; share < least {
			index, least = i, share
		}
	}
	if uncovered <= least {
		return 0
	}
	return index
}

// SetSpeed changes the newest layer's speed without a jump. Zero pauses everything.
func (p *Player) SetSpeed(speed, now float64) {
	l := &p.layers[max(p.count-1, 0)]
	p.resume(now)
	if speed == 0 {
		p.paused, p.pausedAt = true, now
		speed = math.Copysign(0, l.Speed) // A pause keeps the direction, which says where the end is.
	}
	l.Time, l.Since, l.Speed = l.clipTime(now), now, speed
}

// Progress returns the newest layer's time, and whether it has played to its end.
func (p *Player) Progress(now float64) (time float64, ended bool) {
	l := &p.layers[max(p.count-1, 0)]
	if l.Clip == nil {
		return 0, true
	}
	return l.Clip.wrap(l.clipTime(now)), l.ended(now)
}

// Moving reports whether the pose changes after now.
func (p *Player) Moving(now float64) bool {
	if p.paused {
		return now < p.pausedAt
	}
	showing := p.showing(now)
	return len(showing) > 1 || showing[0].Speed != 0 && !showing[0].ended(now)
}
