package scene

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/state"
)

// MaxParticles limits the living particles of a scene. Each burst counts as a multiple of 64, and so does what an
// emitter gives in a tick in which it turns or changes its speed.
const MaxParticles = 1 << 25

// particles is what a scene's effects are doing.
type particles struct {
	clouds   []*cloud
	emitters []emitter
	puffs    int
}

// cloud is the living particles of one effect.
type cloud struct {
	*Effect
	puffs   []puff
	sources uint32 // Counts its bursts and emitters, for their seeds,
	made    uint64 // and its puffs.
}

type puff struct {
	state.Puff
	number uint64
}

type emitter struct {
	object Object
	cloud  *cloud
	rate   float64

	seed  uint32  // Of its next particle.
	owed  float64 // The share of one that is due.
	time  float64 // Up to which it has given them,
	place mgl32.Vec3
	known bool   // if that is known.
	puff  uint64 // Its last.
}

// SetEmitter has an object give particles, at a rate for each second of game time, while it is visible. They leave from
// its origin and along its axes, and then go their own way. Each object has one emitter, which a rate of 0 stops. Its
// descendants are left as they are.
func (s *Scene) SetEmitter(o Object, effect *Effect, rate float32) {
	if !s.live("SetEmitter", o) {
		return
	}
	p := &s.particles
	at := slices.IndexFunc(p.emitters, func(e emitter) bool { return e.object == o })
	switch {
	case !(rate >= 0 && rate <= MaxParticles):
		s.check("SetEmitter", fmt.Errorf("the rate is %g, and must be from 0 to %d", rate, MaxParticles))
	case rate == 0 && at >= 0:
		p.emitters = slices.Delete(p.emitters, at, at+1)
	case rate == 0:
	case effect == nil:
		s.check("SetEmitter", errNoEffect)
	case at >= 0 && p.emitters[at].cloud.Effect == effect:
		p.emitters[at].rate = float64(rate)
	default:
		s.SetEmitter(o, nil, 0)
		c := p.cloudOf(effect)
		p.emitters = append(p.emitters, emitter{object: o, cloud: c, rate: float64(rate), seed: c.nextSeed(), time: s.world.Clock.Time})
	}
}

var errNoEffect = errors.New("the effect is nil")

// Burst gives some particles at once, from a pose's position and along its axes. Its scale plays no part.
func (s *Scene) Burst(effect *Effect, pose Pose, count int) {
	if effect == nil {
		s.check("Burst", errNoEffect)
		return
	}
	c, from := s.particles.cloudOf(effect), pose.resolve()
	s.addPuffs("Burst", c, state.Puff{Birth: s.world.Clock.Time, Origin: from.Position, Rotation: from.Rotation.Normalize(), Seed: c.nextSeed()}, count)
}

func (p *particles) cloudOf(effect *Effect) *cloud {
	for _, c := range p.clouds {
		if c.Effect == effect {
			return c
		}
	}
	p.clouds = append(p.clouds, &cloud{Effect: effect})
	return p.clouds[len(p.clouds)-1]
}

// nextSeed spreads the seeds out, since each particle takes the one after the last's.
func (c *cloud) nextSeed() uint32 {
	c.sources++
	mixed := (uint64(c.seed)<<32 | uint64(c.sources)) * 0x9E3779B97F4A7C15
	return uint32((mixed ^ mixed>>32) * 0xD6E8FEB86659FD93 >> 32)
}

// addPuffs adds a row of particles, of which first has all but the count.
func (s *Scene) addPuffs(method string, c *cloud, first state.Puff, count int) {
	if count > MaxParticles-s.particles.puffs*state.PuffSize {
		s.check(method, fmt.Errorf("a scene holds at most %d particles", MaxParticles))
		return
	}
	for done := 0; done < count; done += state.PuffSize {
		c.made++
		next := puff{skipped(first, done), c.made}
		next.Count = uint32(min(count-done, state.PuffSize))
		c.puffs = append(c.puffs, next)
		s.particles.puffs++
	}
}

// skipped returns a row without its first particles.
func skipped(p state.Puff, count int) state.Puff {
	p.Birth += float64(count) * float64(p.Interval)
	p.Origin = p.Origin.Add(p.Stride.Mul(float32(count)))
	p.Seed += uint32(count)
	return p
}

// endTickOfParticles lets the emitters give what is due, and publishes the puffs that still have a living particle.
func (s *Scene) endTickOfParticles() {
	p, out, now := &s.particles, &s.world.Effects, s.world.Clock.Time
	if len(p.clouds)+len(out.Clouds) == 0 {
		return
	}
	isReleased := func(c *cloud) bool { return c.material.cell.Load() == nil }
	p.emitters = slices.DeleteFunc(p.emitters, func(e emitter) bool { return !s.Alive(e.object) || isReleased(e.cloud) })
	p.clouds = slices.DeleteFunc(p.clouds, isReleased)
	for i := range p.emitters {
		s.emit(&p.emitters[i], now)
	}
	out.Clouds, out.Puffs = out.Clouds[:0], out.Puffs[:0]
	for _, c := range p.clouds {
		oldest := now - s.world.Clock.Delta - c.life // Frames show the time since the tick before.
		c.puffs = slices.DeleteFunc(c.puffs, func(p puff) bool { return p.Birth+float64(p.Count)*float64(p.Interval) < oldest })
		out.Clouds = append(out.Clouds, state.Cloud{Material: s.useMaterial(&c.material), Layers: uint16(c.layers), Puffs: len(c.puffs)})
		for i := range c.puffs {
			out.Puffs = append(out.Puffs, c.puffs[i].Puff)
		}
	}
	p.puffs = len(out.Puffs)
}

func (s *Scene) emit(e *emitter, now float64) {
	matrix, since, elapsed := s.World(e.object), e.time, now-e.time
	from, to := e.place, matrix.Col(3).Vec3()
	if !e.known || s.world.Jumped(e.object.id()) {
		from = to
	}
	e.time, e.place = now, to
	e.known = geom.Finite(to.Len())
	if elapsed <= 0 || !e.known || s.world.Record(e.object.id()).Flags&state.Invisible != 0 {
		return
	}
	wait, due := (1-e.owed)/e.rate, e.owed+elapsed*e.rate
	count := int(min(due, MaxParticles+1))
	e.owed = due - math.Floor(due)
	velocity := to.Sub(from).Mul(float32(1 / elapsed))
	row := state.Puff{
		Birth: since + wait, Interval: float32(1 / e.rate),
		Origin: from.Add(velocity.Mul(float32(wait))), Stride: velocity.Mul(float32(1 / e.rate)),
		Rotation: mgl32.QuatBetweenVectors(mgl32.Vec3{0, 1, 0}, cmp.Or(matrix.Col(1).Vec3(), mgl32.Vec3{0, 1, 0})), Seed: e.seed,
	}
	e.seed += uint32(count)
	if joined := e.extendPuff(row, count); joined < count {
		s.addPuffs("SetEmitter", e.cloud, skipped(row, joined), count-joined)
		e.puff = e.cloud.made
	}
}

// extendPuff adds particles to the emitter's last puff, if they go on as that does. It returns how many.
func (e *emitter) extendPuff(row state.Puff, count int) int {
	at, found := slices.BinarySearchFunc(e.cloud.puffs, e.puff, func(p puff, number uint64) int { return cmp.Compare(p.number, number) })
	if !found {
		return 0
	}
	last := &e.cloud.puffs[at]
	joined := min(count, state.PuffSize-int(last.Count))
	const slack = 1e-3 // Metres, and a share of the interval.
	for _, i := range [...]int{0, joined} {
		expected, actual := skipped(last.Puff, int(last.Count)+i), skipped(row, i)
		if expected.Origin.Sub(actual.Origin).Len() > slack || math.Abs(expected.Birth-actual.Birth) > slack*float64(row.Interval) {
			return 0
		}
	}
	if last.Rotation != row.Rotation || last.Seed+last.Count != row.Seed {
		return 0
	}
	last.Count += uint32(joined)
	return joined
}
