package state

import "github.com/go-gl/mathgl/mgl32"

// Light is a scene.Light, and the object that carries it.
type Light struct {
	Object               Link // Zero in an empty row.
	Kind                 LightKind
	Color                mgl32.Vec3 // Times the intensity.
	Range                float32
	InnerCone, OuterCone float32
	Shadows              bool
	Fades                bool // Its range is the default.
	Given                GivenLight
}

// GivenLight is what the game set, where a Light has something worked out from that.
type GivenLight struct {
	Color                           mgl32.Vec3
	Intensity, InnerCone, OuterCone float32
	Shadows                         bool
}

// LightKind has the values of scene.LightKind.
type LightKind uint32

// The kinds of light.
const (
	PointLight LightKind = iota
	SpotLight
	DirectionalLight
)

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

// LightHasShadows reports whether an object has a light that casts them.
func (w *World) LightHasShadows(s ID) bool {
	row, found := w.lightOf[s]
	return found && w.Lights.At(row).Shadows
}
