package rig

import (
	"math"
	"slices"
)

// MaxBlend limits the clips of a blend.
const MaxBlend = 16

// Blend is clips that play in step: each is the same share of the way through itself.
type Blend struct {
	clips           [MaxBlend]*Clip
	count           int
	weights, before [MaxBlend]float32 // They sum to 1.
	ramp            ramp
	speed           float64 // As the game set it. The layer's is in cycles a second.
	start           float64 // In seconds, for a blend whose weights are set in its first tick.
}

// cycle is the clip of a layer that plays a blend, so that the layer's time is the phase.
var cycle = &Clip{Duration: 1}

// duration is the weighted mean. Clips that are a single pose have no say in it.
func (b *Blend) duration() float64 {
	var seconds, total float64
	for i, clip := range b.clips[:b.count] {
		if clip.Duration > 0 {
			seconds += float64(b.weights[i]) * clip.Duration
			total += float64(b.weights[i])
		}
	}
	if total == 0 {
		return 1
	}
	return seconds / total
}

func (b *Blend) heaviest() *Clip {
	return b.clips[slices.Index(b.weights[:], slices.Max(b.weights[:]))]
}

// startPhase is the end for a blend that plays backwards from no particular time.
func (b *Blend) startPhase(speed float64) float64 {
	if b.start == 0 && math.Signbit(speed) {
		return 1
	}
	return b.start / b.duration()
}

// Play is a player's, for one that may have blends.
func (p *Pools) Play(player *Player, layer Layer) {
	old := *player
	player.Play(layer)
	p.freeBlends(&old, player)
}

// freeBlends frees those that one player has and another doesn't.
func (p *Pools) freeBlends(old, kept *Player) {
	for _, layer := range old.layers[:old.count] {
		if layer.Blend != 0 && !slices.ContainsFunc(kept.layers[:kept.count], func(l Layer) bool { return l.Blend == layer.Blend }) {
			p.blends.remove(layer.Blend)
		}
	}
}

// PlayBlend is Play for up to MaxBlend clips, of which the first has all the weight. The layer's time is in seconds.
func (p *Pools) PlayBlend(player *Player, layer Layer, clips []*Clip) {
	b := Blend{count: len(clips), weights: [MaxBlend]float32{1}, ramp: ramp{end: layer.Start}, speed: layer.Speed, start: layer.Time}
	copy(b.clips[:], clips)
	layer.Clip, layer.Blend = cycle, p.blends.add(b)
	layer.Time, layer.Speed = b.startPhase(b.speed), b.speed/b.duration()
	p.Play(player, layer)
}

// BlendSize returns how many clips the newest layer blends, or 0 if it is no blend.
func (p *Pools) BlendSize(player *Player) int {
	if blend := player.newest().Blend; blend != 0 {
		return p.blends.peek(blend).count
	}
	return 0
}

// SetBlend weighs the clips of the newest layer, which is a blend. Some weight must be above zero, and none below.
func (p *Pools) SetBlend(player *Player, weights []float32, tick Tick) {
	layer := player.newest()
	b := p.blends.edit(layer.Blend)
	if b.ramp.begin(tick) {
		b.before = b.weights
	}
	var total float64
	for _, weight := range weights {
		total += float64(weight)
	}
	clear(b.weights[:])
	for i, weight := range weights {
		b.weights[i] = float32(float64(weight) / total)
	}
	if layer.Start == tick.Time {
		layer.Time = b.startPhase(layer.Speed)
	}
	if !player.paused {
		player.SetSpeed(b.speed/b.duration(), tick.Time)
	}
}

// SetSpeed is a player's, for one that may have blends.
func (p *Pools) SetSpeed(player *Player, speed, now float64) {
	if blend := player.newest().Blend; blend != 0 {
		b := p.blends.edit(blend)
		b.speed = speed
		speed /= b.duration()
	}
	player.SetSpeed(speed, now)
}

// Progress is a player's, in seconds for a blend too.
func (p *Pools) Progress(player *Player, now float64) (time float64, ended bool) {
	time, ended = player.Progress(now)
	if blend := player.newest().Blend; blend != 0 {
		time *= p.blends.peek(blend).duration()
	}
	return time, ended
}

// clipsOf yields those that a layer plays.
func (p *Pools) clipsOf(layer *Layer) func(yield func(*Clip) bool) {
	return func(yield func(*Clip) bool) {
		switch {
		case layer.Blend != 0:
			b := p.blends.peek(layer.Blend)
			for i := 0; i < b.count && yield(b.clips[i]); i++ {
			}
		case layer.Clip != nil && layer.Clip.Together != nil:
			for i := 0; i < len(layer.Clip.Together) && yield(&layer.Clip.Together[i]); i++ {
			}
		case layer.Clip != nil:
			yield(layer.Clip)
		}
	}
}

func (m *mixer) sampleBlend(out, under *frame, b *Blend, phase float64) {
	var total float32
	share := b.ramp.share(m.now)
	for i, clip := range b.clips[:b.count] {
		weight := between(b.before[i], b.weights[i], share)
		switch {
		case weight <= 0:
			continue
		case total == 0:
			m.apply(out, clip, phase*clip.Duration)
		default:
			m.partner.set(under)
			m.apply(&m.partner, clip, phase*clip.Duration)
			out.approach(&m.partner, weight/(total+weight))
		}
		total += weight
	}
}
