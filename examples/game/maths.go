package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

const turn = 2 * math.Pi

var up = mgl32.Vec3{0, 1, 0}

func sin(angle float32) float32 { return float32(math.Sin(float64(angle))) }
func cos(angle float32) float32 { return float32(math.Cos(float64(angle))) }

// A heading is an angle about +Y, from +Z, which is the way that models face.

func headingOf(v mgl32.Vec3) float32    { return float32(math.Atan2(float64(v.X()), float64(v.Z()))) }
func toward(heading float32) mgl32.Vec3 { return mgl32.Vec3{sin(heading), 0, cos(heading)} }
func facing(heading float32) mgl32.Quat { return mgl32.QuatRotate(heading, up) }

// between returns the shortest turn from one heading to another.
func between(from, to float32) float32 { return float32(math.Remainder(float64(to-from), turn)) }

// easing returns the share of the way to a goal to go in some seconds, so that a third is left after 1/rate.
func easing(rate float32, seconds float64) float32 {
	return float32(1 - math.Exp(-float64(rate)*seconds))
}

func mix(from, to mgl32.Vec3, share float32) mgl32.Vec3 { return from.Add(to.Sub(from).Mul(share)) }

func atHeight(v mgl32.Vec3, y float32) mgl32.Vec3 { return mgl32.Vec3{v.X(), y, v.Z()} }

// limited returns a vector that is no longer than a length.
func limited(v mgl32.Vec3, length float32) mgl32.Vec3 { return v.Mul(length / max(v.Len(), length)) }

// unit is Normalize, but leaves zero as it is.
func unit(v mgl32.Vec3) mgl32.Vec3 { return v.Mul(1 / max(v.Len(), 1e-6)) }

// wrapped brings an index round into a list of some length.
func wrapped(index, length int) int { return (index%length + length) % length }
