package scene

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/state"
)

// Anchor is a place in the world for a Canvas to follow. It is a plain value.
type Anchor struct {
	// Object, if set, carries the anchor, and hides it while it is hidden. It may follow a bone.
	Object Object
	// Point is measured along the world's axes, from the Object's origin or from the world's.
	Point mgl32.Vec3
	// Layers chooses the views: those that show any of them. Default: the Object's, or all.
	Layers Layers
}

// At returns the canvas with its origin where an anchor is seen, in each view that is on the screen, and clipped to that
// view. Each frame finds the place anew, so a label stays on its object between ticks. A Point that moves is shown on its
// way from the nearest one of the tick before, as a line is. Nothing is drawn for an anchor that is behind the camera,
// clipped away or under a later view; objects don't hide it.
//
// The canvas keeps its scale, rotation and opacity. Clips from before the first At stay where they are on the screen,
// upright. Later ones are measured from the anchor, and another At takes them along to its own.
func (c Canvas) At(anchor Anchor) Canvas {
	if !c.finite("Canvas.At", anchor.Point[0]+anchor.Point[1]+anchor.Point[2]) {
		return c.Faded(0)
	}
	if !c.anchored {
		c.fixed, c.clip, c.turnedClip = c.clip, asset.Everywhere, asset.Pane{}
	}
	c.axes.Origin = mgl32.Vec2{}
	c.anchor, c.anchored = anchor, true
	return c
}

// anchors are those that this tick has drawn at, and those of the tick before.
type anchors struct {
	now, before []Anchor
	forerunners []int     // By anchor of now: one of before, or -1.
	nearest     []float32 // By anchor of before: how far away the nearest is that would continue it, squared.
}

// add returns an anchor's number, as a drawing has it.
func (a *anchors) add(anchor Anchor) int {
	if len(a.now) == 0 || a.now[len(a.now)-1] != anchor {
		a.now = append(a.now, anchor)
	}
	return len(a.now)
}

// end takes the objects as the tick has left them: one may be gone, and its ID another's.
func (a *anchors) end(w *state.World) {
	for _, anchor := range a.now {
		resolved := state.Anchor{Point: anchor.Point}
		if o := anchor.Object; o == (Object{}) {
			resolved.Layers = uint16(cmp.Or(anchor.Layers, AllLayers))
		} else if w.Alive(o.handle) && w.Record(o.id()).Flags&state.Invisible == 0 {
			resolved.Object, resolved.Layers = state.LinkTo(o.id()), cmp.Or(uint16(anchor.Layers), w.Record(o.id()).Layers)
		}
		w.Anchors = append(w.Anchors, resolved)
	}
	if w.Interpolates() && !w.Cut {
		a.findMotion(w)
	}
	a.now, a.before = a.before[:0], a.now
}

// findMotion lets only the nearest point continue one, so that a label which is new doesn't slide out of its neighbour.
func (a *anchors) findMotion(w *state.World) {
	const fastest = 240 // Metres a second.
	reach := fastest * float32(w.Unscaled.Delta)
	a.nearest = slices.Grow(a.nearest[:0], len(a.before))[:len(a.before)]
	for i := range a.nearest {
		a.nearest[i] = reach * reach
	}
	a.forerunners = a.forerunners[:0]
	shift := 0
	for i := range a.now {
		before, distance := a.forerunner(i, shift)
		if before >= 0 && distance <= a.nearest[before] {
			a.nearest[before], shift = distance, before-i
		}
		a.forerunners = append(a.forerunners, before)
	}
	for i, before := range a.forerunners {
		if before >= 0 && a.distance(i, before) <= a.nearest[before] {
			w.Anchors[i].Back = a.before[before].Point.Sub(a.now[i].Point)
		}
	}
}

func (a *anchors) distance(i, before int) float32 {
	return a.before[before].Point.Sub(a.now[i].Point).LenSqr()
}

// forerunner returns the nearest like anchor of the tick before, or -1. It looks round the same place in the order:
// counted from the first, from the last, and from the last that was matched, which had a shift.
func (a *anchors) forerunner(i, shift int) (best int, least float32) {
	const window = 8
	best = -1
	for _, middle := range [...]int{i + shift, i, i + len(a.before) - len(a.now)} {
		for before := max(middle-window, 0); before < min(middle+window+1, len(a.before)); before++ {
			if a.before[before].Object != a.now[i].Object || a.before[before].Layers != a.now[i].Layers {
				continue
			}
			if distance := a.distance(i, before); best < 0 || distance < least {
				best, least = before, distance
			}
		}
		if best >= 0 && least == 0 {
			break
		}
	}
	return best, least
}
