package rig

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
)

// Property has the values of scene.Property.
type Property uint8

// What a track animates.
const (
	Position Property = iota
	Rotation
	Scale
	Weights
)

// Interpolation has the values of scene.Interpolation.
type Interpolation uint8

// How a track moves between keys.
const (
	Linear Interpolation = iota
	Step
	Cubic
)

// Clip is an animation.
type Clip struct {
	Name     string
	Duration float64
	Tracks   []Track
	Fields   []Track // Of Weights, whose targets are in Skeleton.Fields.
	Together []Clip  // In place of tracks: clips that play at once, the longest of which gives the duration.
	Events   []Event
	travel   *travel // From TakeTravel.
}

// Track animates one property.
type Track struct {
	Property      Property
	Interpolation Interpolation
	swing         float32 // From Measure: no number strays further from the first key's. Rotations have none.
	Target        int     // A bone, or for Weights the first of them.
	Width         int     // Floats in one value.
	Times, Values []float32
}

// locate returns the keys around a time, and how far it is from one to the next.
func (t *Track) locate(time float32) (before, after int, fraction float32) {
	last := len(t.Times) - 1
	if !(time > t.Times[0]) {
		return 0, 0, 0
	}
	if time >= t.Times[last] {
		return last, last, 0
	}
	// Baked clips have even keys, so a guess usually spares the search.
	before = min(int((time-t.Times[0])/(t.Times[last]-t.Times[0])*float32(last)), last-1)
	if before < 0 || t.Times[before] > time || t.Times[before+1] <= time {
		before = 0
		for high := last; high-before > 1; {
			if middle := (before + high) / 2; t.Times[middle] <= time {
				before = middle
			} else {
				high = middle
			}
		}
	}
	if t.Interpolation == Step {
		return before, before, 0
	}
	return before, before + 1, (time - t.Times[before]) / (t.Times[before+1] - t.Times[before])
}

// sample writes the track's value, interpolating each number alone.
func (t *Track) sample(out []float32, time float32) {
	before, after, f := t.locate(time)
	n := t.Width
	if t.Interpolation != Cubic {
		a, b := t.Values[before*n:][:len(out)], t.Values[after*n:][:len(out)]
		for i := range out {
			out[i] = a[i] + (b[i]-a[i])*f
		}
		return
	}
	a, b := t.Values[3*before*n:], t.Values[3*after*n:]
	span := t.Times[after] - t.Times[before]
	arrive := f * f * (3 - 2*f)
	leaving, entering := span*f*(f-1)*(f-1), span*f*f*(f-1)
	for i := range out {
		out[i] = (1-arrive)*a[n+i] + leaving*a[2*n+i] + arrive*b[n+i] + entering*b[i]
	}
}

func (t *Track) rotation(time float32) mgl32.Quat {
	quat := func(v []float32) mgl32.Quat { return mgl32.Quat{W: v[3], V: mgl32.Vec3{v[0], v[1], v[2]}} }
	if t.Interpolation == Cubic {
		var v [4]float32
		t.sample(v[:], time)
		return quat(v[:]).Normalize()
	}
	before, after, f := t.locate(time)
	return geom.Slerp(quat(t.Values[4*before:]), quat(t.Values[4*after:]), f)
}

// overwrite replaces what some tracks animate.
func (f *frame) overwrite(tracks []Track, time float32) {
	poses, weights := f.poses, f.numbers
	for i := range tracks {
		switch t := &tracks[i]; t.Property {
		case Position:
			t.sample(poses[t.Target].Position[:], time)
		case Rotation:
			poses[t.Target].Rotation = t.rotation(time)
		case Scale:
			t.sample(poses[t.Target].Scale[:], time)
		case Weights:
			t.sample(weights[t.Target:][:t.Width], time)
		}
	}
}
