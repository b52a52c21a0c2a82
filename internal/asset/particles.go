package asset

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
)

// LifeKeys is how many colours and sizes a particle has over its life. Their 24 steps hold the keys of most
// shorter lists exactly.
const LifeKeys = 25

// ParticleFactors are a scene.Particles as shaders/particle.vert reads it. Each variation is a share of a value that
// a particle may lose at random.
type ParticleFactors struct {
	Life, LifeVariation   float32
	Speed, SpeedVariation float32
	Force                 mgl32.Vec3
	Drag                  float32
	SpreadCosine, Radius  float32
	Spin, SizeVariation   float32
	Frames                mgl32.Vec2
	Softness, _           float32
	Sizes                 [LifeKeys + 3]float32
	Colors                [LifeKeys]mgl32.Vec4
}

const _ = unsafe.Sizeof(Extra{}) - unsafe.Sizeof(ParticleFactors{}) // They fit.

// Particles returns it as the factors of particles.
func (e *Extra) Particles() *ParticleFactors { return (*ParticleFactors)(unsafe.Pointer(e)) }
