package state

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/geom"
)

// Environment is a scene.Environment.
type Environment struct {
	SunDirection, SunColor  mgl32.Vec3 // A unit vector towards it, and its colour times its intensity.
	ShadowDistance          float32    // Zero for no shadows.
	Zenith, Horizon, Ground mgl32.Vec3
	Cloud                   mgl32.Vec3
	SkyLight                float32
	Ambient                 mgl32.Vec3
	FogColor                mgl32.Vec3
	FogFromSky              bool
	FogStart, FogEnd        float32
	Exposure                float32
	ToneMap                 uint32
	Bloom                   float32
	Panorama                Panorama

	AmbientOcclusion, OcclusionRadius float32
}

// Panorama is a scene.Panorama.
type Panorama struct {
	Texture                  asset.Ref
	Strength, Rotation, Blur float32
}

// View is a scene.View.
type View struct {
	Camera, Previous geom.Camera
	Viewport         mgl32.Vec4 // Left, top, right and bottom, from 0 to 1.
	Target, Override asset.Ref
	NoSky, NoShadows bool
	Background       mgl32.Vec4
	Layers           uint16
	Shading          uint32
	ClipPlanes       [4]mgl32.Vec4
	Mirror           mgl32.Vec4
}
