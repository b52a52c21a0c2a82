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
	count  int32
	stack  Link // What lies over it, for an instance's own player.

	earlier float32 // The newest layer's speed before its Since, for the frames that fall just before a change.

	paused   bool    // Fades and the older layers stand still too,
	pausedAt float64 // from this game time.
}

// Layer is one clip being played.
type Layer struct {
	Clip        *Clip   // nil is the rest pose.
	Since, Time float64 // At game time Since, the clip was at Time.
	Speed       float64
	Loop        bool
	Blend       Link    // If it plays one, its time counts rounds of that.
	Start, Fade float64 // When it began to fade in, and for how long.
}

// position returns the layer's time, which for a loop goes on past the clip's end.
func (l *Layer) position(now float64) float64 { return l.limit(l.Time + max(0, now-l.Since)*l.Speed) }

func (l *Layer) limit(time float64) float64 {
	switch {
	case l.Clip == nil || l.Clip.Duration == 0:
		return 0
	case l.Loop:
		return time
	}
	return min(max(time, 0), l.Clip.Duration)
}

// position is a layer's, for a frame.
func (p *Player) position(l *Layer, now float64) float64 {
	if now < l.Since && l == p.newest() {
		return l.limit(l.Time + (now-l.Since)*float64(p.earlier))
	}
	return l.position(now)
}

func (p *Player) newest() *Layer { return &p.layers[max(p.count-1, 0)] }

// idle reports whether it shows no clip.
func (p *Player) idle(now float64) bool {
	showing := p.showing(p.clock(now))
	return len(showing) == 1 && showing[0].Clip == nil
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
	if !p.paused {
		return
	}
	for i := range p.layers {
		l := &p.layers[i]
		l.Since, l.Start = now-(p.clock(now)-l.Since), now-(p.clock(now)-l.Start)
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
	return !l.Loop && l.position(now) == end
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
	p.count = int32(copy(p.layers[:], p.showing(layer.Start)))
	if int(p.count) == len(p.layers) {
		i := p.faintest(layer.Start)
		p.count = int32(len(slices.Delete(p.layers[:], i, i+1)))
	}
	p.layers[p.count], p.earlier = layer, 0
	p.count++
}

// faintest returns the layer that has the least share of the pose.
func (p *Player) faintest(now float64) (index int) {
	least, uncovered := float32(1), float32(1)
	for i := int(p.count) - 1; i > 0; i-- {
		share := uncovered * p.layers[i].weight(now)
		uncovered -= share
		if share < least {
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
	l := p.newest()
	if l.ended(now) {
		p.earlier = 0
	} else if l.Since != now {
		p.earlier = float32(l.Speed)
	}
	p.resume(now)
	if speed == 0 {
		p.paused, p.pausedAt = true, now
		speed = math.Copysign(0, l.Speed) // A pause keeps the direction, which says where the end is.
	}
	l.Time, l.Since, l.Speed = l.position(now), now, speed
}

// Progress returns the newest layer's time, and whether it has played to its end.
func (p *Player) Progress(now float64) (time float64, ended bool) {
	l := p.newest()
	if l.Clip == nil {
		return 0, true
	}
	return l.Clip.wrap(l.position(now)), l.ended(now)
}

// Moving reports whether the pose changes after now.
func (p *Player) Moving(now float64) bool {
	if p.paused {
		return now < p.pausedAt
	}
	showing := p.showing(now)
	return len(showing) > 1 || showing[0].Speed != 0 && !showing[0].ended(now) || p.earlier != 0 && now < p.newest().Since
}
