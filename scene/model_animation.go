package scene

import "encoding/json"

// Animation is a clip: channels that play together.
type Animation struct {
	Name     string
	Channels []Channel
	Events   []ClipEvent
	Extras   json.RawMessage
}

// Duration returns the time of the last key, in seconds.
func (a Animation) Duration() float64 {
	var last float32
	for _, channel := range a.Channels {
		if len(channel.Times) > 0 {
			last = max(last, channel.Times[len(channel.Times)-1])
		}
	}
	return float64(last)
}

// Channel animates one property of one node or material.
type Channel struct {
	Node     int
	Material int // For MaterialField, in place of Node: one of ModelData.Materials.
	Property Property
	// Field names a number or a vector in a Light, a Camera or a Surface, as in "Intensity", "BaseColorMap.Offset" or
	// "Parameters.0". Its zero means none, not a default, but for IOR it is +Inf, and for a distance that has no limit by default
	// it is that. For NodeWeights it may be the index of one morph target.
	Field         string
	Interpolation Interpolation
	// Times are in seconds, and never decrease.
	Times []float32
	// Values hold, for each time: x, y, z; for a rotation x, y, z, w; a weight for each morph target; or the field.
	// With InterpolationCubic each time has three of those: the tangent in, the value and the tangent out.
	Values []float32
}

// Property is what a channel animates.
type Property uint8

// The properties.
const (
	NodePosition Property = iota
	NodeRotation
	NodeScale
	NodeWeights
	NodeVisibility // One number: under a half hides the node, as Scene.SetVisible does.
	LightField     // Of the node's Light.
	CameraField    // Of the node's Camera.
	MaterialField  // Of a ModelMaterial's Surface, or its "EmissiveStrength".
)

// Interpolation is how a channel moves between its keys.
type Interpolation uint8

// The interpolations of glTF.
const (
	InterpolationLinear Interpolation = iota
	InterpolationStep
	InterpolationCubic
)
