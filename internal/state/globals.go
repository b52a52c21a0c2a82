package state

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/geom"
)

// Globals are what a tick sets besides objects. Package scene documents the fields, and fills in their defaults.
type Globals struct {
	Environment Environment
	Views       []View
	Cut         bool // The cameras have jumped.

	Font asset.Ref // The texture that quads are cut from, once there has been one.

	// For this tick only.
	Lines []asset.LineVertex // Pairs. Those that show through objects are in XRay.
	XRay  []asset.LineVertex
	Quads []asset.Quad
	// The way back to where each vertex of Lines and then XRay, and each quad, was a tick ago. They may be empty.
	LineMotion []mgl32.Vec3
	QuadMotion []mgl32.Vec2
}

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

// Light is a scene.Light, and the object that carries it.
type Light struct {
	Object               Link // Zero in an empty row.
	Kind                 LightKind
	Color                mgl32.Vec3 // Times the intensity.
	Range                float32
	InnerCone, OuterCone float32
	Shadows              bool
	Fades                bool // Its range is the default.
}

// LightKind has the values of scene.LightKind.
type LightKind uint32

// The kinds of light.
const (
	PointLight LightKind = iota
	SpotLight
	DirectionalLight
)

func (s *Globals) beginTick() {
	s.Lines, s.XRay, s.Quads = s.Lines[:0], s.XRay[:0], s.Quads[:0]
	s.LineMotion, s.QuadMotion, s.Cut = s.LineMotion[:0], s.QuadMotion[:0], false
	for i := range s.Views {
		s.Views[i].Previous = s.Views[i].Camera
	}
}

func (s *Globals) copyFrom(master *Globals) {
	s.Environment, s.Cut, s.Font = master.Environment, master.Cut, master.Font
	s.Views = append(s.Views[:0], master.Views...)
	s.Lines = append(s.Lines[:0], master.Lines...)
	s.XRay = append(s.XRay[:0], master.XRay...)
	s.Quads = append(s.Quads[:0], master.Quads...)
	s.LineMotion = append(s.LineMotion[:0], master.LineMotion...)
	s.QuadMotion = append(s.QuadMotion[:0], master.QuadMotion...)
}

// Rewind moves the lines and quads back by a share of a tick.
func (s *Globals) Rewind(share float32) {
	if share == 0 {
		return
	}
	for i, back := range s.LineMotion {
		list := s.Lines
		if i >= len(list) {
			list, i = s.XRay, i-len(list)
		}
		list[i].Position = list[i].Position.Add(back.Mul(share))
	}
	for i, back := range s.QuadMotion {
		quad := &s.Quads[i]
		quad.Min, quad.Max = quad.Min.Add(back.Mul(share)), quad.Max.Add(back.Mul(share))
	}
}

// Interpolates reports whether frames fall between ticks.
func (w *World) Interpolates() bool { return w.interpolates }

// LightCount returns the number of lights.
func (w *World) LightCount() int { return len(w.lightOf) }

// SetLight gives an object a light, or changes it.
func (w *World) SetLight(s ID, light Light) {
	light.Object = LinkTo(s)
	if w.Record(s).Flags&HasLight != 0 {
		*w.Lights.Edit(uint32(w.lightOf[s])) = light
		return
	}
	w.Edit(s).Flags |= HasLight
	w.lightOf[s] = int(w.Lights.Add(light))
}

// RemoveLight takes away an object's light, if it has one.
func (w *World) RemoveLight(s ID) {
	if w.Record(s).Flags&HasLight != 0 {
		w.Edit(s).Flags &^= HasLight
		w.Lights.Remove(uint32(w.lightOf[s]))
		delete(w.lightOf, s)
	}
}
