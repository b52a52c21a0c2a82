package rig

import (
	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/kernel"
)

// frame is what clips write: each bone's pose relative to its parent and the morph weights, or else only the fields.
type frame struct {
	poses   []geom.Pose
	numbers []float32
}

func (f *frame) set(from *frame) {
	f.poses, f.numbers = append(f.poses[:0], from.poses...), append(f.numbers[:0], from.numbers...)
}

// approach moves f a share of the way to another frame.
func (f *frame) approach(to *frame, share float32) {
	for bone := range f.poses {
		approach(&f.poses[bone], &to.poses[bone], share)
	}
	kernel.Lerp(f.numbers, f.numbers, to.numbers, share)
}

func approach(a, b *geom.Pose, share float32) {
	a.Position, a.Scale = geom.Lerp(a.Position, b.Position, share), geom.Lerp(a.Scale, b.Scale, share)
	a.Rotation = geom.Slerp(a.Rotation, b.Rotation, share)
}

// Scratch is one goroutine's working memory. The zero value is ready.
type Scratch struct {
	result, above, fading, partner frame
	values                         []float32
}

// mixer evaluates one instance at one game time.
type mixer struct {
	*Scratch
	pools  *Pools
	adding *Overlay // The one being played, if it is additive.
	now    float64
	fields bool // It reads the clips' Fields in place of their Tracks.
}

// mix returns what a player and its overlays show. It holds until the scratch is next used.
func (m *mixer) mix(player *Player, rest *frame) *frame {
	m.play(&m.result, rest, player)
	for at := m.pools.stackOf(player).overlays; at != 0; at = m.pools.overlays.peek(at).next {
		m.overlay(m.pools.overlays.peek(at))
	}
	return &m.result
}

// play fades between a player's clips. What they don't animate comes from under.
func (m *mixer) play(out, under *frame, player *Player) {
	now := player.clock(m.now)
	layers := player.showing(now)
	m.sample(out, under, &layers[0], player.position(&layers[0], now))
	for i := 1; i < len(layers); i++ {
		m.sample(&m.fading, under, &layers[i], player.position(&layers[i], now))
		out.approach(&m.fading, layers[i].weight(now))
	}
}

func (m *mixer) sample(out, under *frame, layer *Layer, time float64) {
	out.set(under)
	if layer.Blend != 0 {
		m.sampleBlend(out, under, m.pools.blends.peek(layer.Blend), cycle.wrap(time))
		return
	}
	for clip := range m.pools.clipsOf(layer) {
		if layer.Loop {
			m.apply(out, clip, clip.wrap(time))
		} else {
			m.apply(out, clip, time)
		}
	}
}

func (m *mixer) apply(out *frame, clip *Clip, time float64) {
	tracks := clip.Tracks
	if m.fields {
		tracks = clip.Fields
	}
	if m.adding != nil {
		m.add(out, tracks, float32(time))
	} else {
		out.overwrite(tracks, float32(time))
	}
}

// SampleFields evaluates the fields that a player shows at a game time, and poses no bone.
// They hold until the scratch is next used.
func (s *Skeleton) SampleFields(player *Player, pools *Pools, now float64, scratch *Scratch) []float32 {
	m := mixer{Scratch: scratch, pools: pools, now: now, fields: true}
	return m.mix(player, &frame{numbers: s.Fields}).numbers
}
