package scene

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/geom"
)

// Particles describes an effect: unlit squares that face the camera, and move by game time alone. They meet nothing, and
// cast no shadow. They are drawn after blended objects, effect by effect and the oldest first. It is a plain value, but
// copies share its lists.
type Particles struct {
	Life   float32    // Seconds. Default: 1.
	Radius float32    // Of the ball in which they are born, in metres.
	Speed  float32    // At birth, in metres a second.
	Spread float32    // How far from the emitter's +Y they may head, in radians. Pi is every way.
	Force  mgl32.Vec3 // An acceleration in the world, such as gravity or wind.
	Drag   float32    // A velocity falls to a third or so in 1/Drag seconds.
	Spin   float32    // If set, each starts at any angle, and turns at up to this many radians a second.
	// Variation is the share of its life, its speed and its size that a particle may lose at random, from 0 to 1.
	Variation float32

	// Colors and Sizes are spread evenly over a particle's life, up to 25 of each. Colours are linear RGBA, and may
	// exceed 1. Default: white that fades out, and 0.1 m.
	Colors []mgl32.Vec4
	Sizes  []float32
	// Texture multiplies the colour. Default: a soft dot.
	Texture *Texture
	// Frames cuts the texture into columns and rows, which a particle shows in turn over its life.
	Frames   image.Point
	Additive bool    // They add their light, and hide nothing.
	Softness float32 // They fade out within this many metres of an opaque surface behind them.

	Layers Layers // That they are on. Default: layer 1, as in a Spec.
	Seed   uint32 // The same seed and the same calls give the same particles.
}

// Effect is a kind of particles that any number of emitters, bursts and scenes can show. Any goroutine may use it.
type Effect struct {
	material Material
	life     float64
	layers   Layers
	seed     uint32
}

// NewEffect copies p.
func NewEffect(p Particles) (*Effect, error) {
	if err := p.check(); err != nil {
		return nil, err
	}
	m := &asset.Material{Class: when(p.Additive, asset.Additive), Extra: new(asset.Extra)}
	p.pack(m.Extra.Particles())
	if p.Texture != nil {
		sprite := Map{Texture: p.Texture, Sampler: Sampler{WrapU: Clamp, WrapV: Clamp}}
		sprite.bind(m, asset.BaseColorMap)
		m.Textures[asset.BaseColorMap] = p.Texture.cell.ForAlpha(0)
		m.Class |= 1 << asset.BaseColorMap
	}
	e := &Effect{life: float64(cmp.Or(p.Life, 1)), layers: cmp.Or(p.Layers, 1), seed: p.Seed}
	e.material.cell.Init(m)
	return e, nil
}

// Release frees the effect, but not its texture. Its particles vanish. It counts as a material until then.
func (e *Effect) Release() { e.material.Release() }

func (p *Particles) check() error {
	sum := p.Life + p.Radius + p.Speed + p.Spread + p.Force.Len() + p.Drag + p.Spin + p.Softness
	for _, color := range p.Colors {
		sum += color.Len()
	}
	for _, size := range p.Sizes {
		sum += size
	}
	switch {
	case !geom.Finite(sum) || min(p.Life, p.Radius, p.Spread, p.Drag, p.Softness) < 0:
		return fmt.Errorf("particles %+v have a negative or infinite value", *p)
	case !(p.Variation >= 0 && p.Variation <= 1):
		return fmt.Errorf("particles' variation must be from 0 to 1, not %g", p.Variation)
	case max(len(p.Colors), len(p.Sizes)) > asset.LifeKeys:
		return fmt.Errorf("particles have %d colours and %d sizes, and the limit is %d of each", len(p.Colors), len(p.Sizes), asset.LifeKeys)
	case min(p.Frames.X, p.Frames.Y) < 0:
		return fmt.Errorf("particles have %v frames, which is negative", p.Frames)
	}
	return nil
}

func (p *Particles) pack(out *asset.ParticleFactors) {
	*out = asset.ParticleFactors{
		Life: cmp.Or(p.Life, 1), LifeVariation: p.Variation,
		Speed: p.Speed, SpeedVariation: p.Variation,
		Force: p.Force, Drag: p.Drag,
		SpreadCosine: float32(math.Cos(min(float64(p.Spread), math.Pi))), Radius: p.Radius,
		Spin: p.Spin, SizeVariation: p.Variation,
		Frames: mgl32.Vec2{float32(max(p.Frames.X, 1)), float32(max(p.Frames.Y, 1))}, Softness: p.Softness,
	}
	colors, sizes := p.Colors, p.Sizes
	if len(colors) == 0 {
		colors = []mgl32.Vec4{white, {1, 1, 1, 0}}
	}
	if len(sizes) == 0 {
		sizes = []float32{0.1}
	}
	for key := range asset.LifeKeys {
		before, after, between := neighbours(colors, key)
		out.Colors[key] = before.Add(after.Sub(before).Mul(between))
		smaller, larger, between := neighbours(sizes, key)
		out.Sizes[key] = smaller + (larger-smaller)*between
	}
}

// neighbours returns the two values of a list that one of the LifeKeys falls between.
func neighbours[T any](values []T, key int) (before, after T, between float32) {
	const steps = asset.LifeKeys - 1
	last := len(values) - 1
	at := key * last / steps
	return values[at], values[min(at+1, last)], float32(key*last%steps) / steps
}
