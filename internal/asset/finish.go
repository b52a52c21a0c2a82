package asset

import (
	"sync"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
)

// Lobes are what a surface has beyond the metallic-roughness model. shaders/finish.glsl has the same bits.
type Lobes uint16

// The lobes.
const (
	SpecularLobe Lobes = 1 << iota
	ClearcoatLobe
	SheenLobe
	TransmissionLobe
	VolumeLobe
	DispersionLobe
	DiffuseTransmissionLobe
	IridescenceLobe
	AnisotropyLobe
)

// FinishMaps is how many maps the lobes have in all. shaders/finish.glsl numbers them.
const FinishMaps = 15

// Finish is what a pipeline must know of a surface's lobes.
type Finish struct {
	Lobes Lobes
	// Bindings has four bits for each map: one more than its binding, or 0.
	Bindings uint64
}

var finishes sync.Map

// Shader returns the same for equal finishes, so that their materials share pipelines and draws.
func (f Finish) Shader() *Shader {
	shader, _ := finishes.LoadOrStore(f, &Shader{Finish: f})
	return shader.(*Shader)
}

// FinishFactors are the lobes as shaders/finish.glsl reads them.
type FinishFactors struct {
	SpecularColor    mgl32.Vec3
	Specular         float32
	SheenColor       mgl32.Vec3
	SheenRoughness   float32
	Absorption       mgl32.Vec3 // For each metre.
	Thickness        float32
	DiffuseColor     mgl32.Vec3 // Of the light that gets through,
	DiffuseShare     float32    // and its share.
	Coat             mgl32.Vec3 // Its strength, roughness and normal scale.
	Transmission     float32
	Film             mgl32.Vec4 // Its strength, index of refraction, and least and greatest thickness.
	Anisotropy       mgl32.Vec3 // The cosine and sine of its rotation, and its strength.
	Dispersion       float32
	Reflectance, Eta float32 // Head on, and one over the index of refraction.
	_                [2]float32
	Mappings         [FinishMaps]Mapping
}

// Extra is the factors that few materials have: FinishFactors, or those of particles.
type Extra [unsafe.Sizeof(FinishFactors{}) / 16]mgl32.Vec4

// Finish returns it as the factors of a finish.
func (e *Extra) Finish() *FinishFactors { return (*FinishFactors)(unsafe.Pointer(e)) }
