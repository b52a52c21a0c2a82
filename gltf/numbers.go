package gltf

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/scene"
)

// tiny is next to nothing. It stands for zero where scene would take that for a default.
const tiny = scene.Off

// largest bounds the factors that glTF leaves open, so that sums and squares of them stay finite.
const largest = 1e15

func clamp(x, low, high float64) float32 { return float32(min(max(x, low), high)) }

func vec3(v [3]float64) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }

func colorOf(v [3]float64, scale float64) mgl32.Vec3 {
	return mgl32.Vec3{clamp(v[0]*scale, 0, largest), clamp(v[1]*scale, 0, largest), clamp(v[2]*scale, 0, largest)}
}

func valueOr[T any](value *T, otherwise T) T {
	if value == nil {
		return otherwise
	}
	return *value
}

func allFinite(values []float32) bool {
	return !slices.ContainsFunc(values, func(x float32) bool { return !geom.Finite(x) })
}
