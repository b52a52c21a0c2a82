package scene

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/state"
)

// MaxOutlineWidth limits an outline, in pixels.
const MaxOutlineWidth = 16

// Highlight picks out an object, whatever its materials. The zero value is none. It is a plain value.
type Highlight struct {
	// Glow is linear light that is added to its surface, whatever the exposure, as for the flash of a hit.
	Glow mgl32.Vec3
	// OutlineWidth is that of a line round its shape on the screen, in pixels, up to MaxOutlineWidth.
	// It shows through other objects, in exactly OutlineColor. Outlined shapes that overlap have one line together.
	OutlineWidth int
	OutlineColor mgl32.Vec3 // Linear. Zero is black.
}

// highlights are few, and are looked up anew in each tick, so that they follow an object's descendants.
type highlights struct {
	of []highlighted // By rising ID.
}

type highlighted struct {
	object Object
	Highlight
}

func (h *highlights) find(o Object) (at int, found bool) {
	return slices.BinarySearchFunc(h.of, o.id(), func(other highlighted, id state.ID) int { return cmp.Compare(other.object.id(), id) })
}

// Highlight returns what SetHighlight was last given for an object.
func (s *Scene) Highlight(o Object) Highlight {
	if at, found := s.highlights.find(o); s.live("Highlight", o) && found && s.highlights.of[at].object == o {
		return s.highlights.of[at].Highlight
	}
	return Highlight{}
}

// SetHighlight highlights an object and its descendants. One that has two shows the stronger glow and the wider
// outline. It makes no garbage, so it may change in every tick.
func (s *Scene) SetHighlight(o Object, highlight Highlight) {
	if !s.live("SetHighlight", o) || !s.check("SetHighlight", highlight.check()) {
		return
	}
	h := &s.highlights
	at, found := h.find(o)
	if found {
		h.of = slices.Delete(h.of, at, at+1)
	}
	if highlight.Glow != (mgl32.Vec3{}) || highlight.OutlineWidth > 0 {
		h.of = slices.Insert(h.of, at, highlighted{o, highlight})
	}
}

func (h *Highlight) check() error {
	if !geom.Finite(h.Glow.Len()+h.OutlineColor.Len()) || h.OutlineWidth < 0 || h.OutlineWidth > MaxOutlineWidth {
		return fmt.Errorf("highlight %+v must be finite, with a width from 0 to %d", *h, MaxOutlineWidth)
	}
	return nil
}

func (s *Scene) endTickOfHighlights() {
	h, all := &s.highlights, s.world.Effects.Highlights[:0]
	h.of = slices.DeleteFunc(h.of, func(one highlighted) bool { return !s.Alive(one.object) })
	for _, one := range h.of {
		for _, id := range s.world.Tree(one.object.id()) {
			if s.world.Record(id).Mesh.Serial != 0 {
				all = append(all, state.Highlight{ID: id, Glow: one.Glow, Outline: one.OutlineColor, Width: float32(one.OutlineWidth)})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b state.Highlight) int { return cmp.Compare(a.ID, b.ID) })
	merged := all[:0]
	for _, next := range all {
		if len(merged) == 0 || merged[len(merged)-1].ID != next.ID {
			merged = append(merged, next)
			continue
		}
		last := &merged[len(merged)-1]
		if next.Glow.Len() > last.Glow.Len() {
			last.Glow = next.Glow
		}
		if next.Width > last.Width {
			last.Outline, last.Width = next.Outline, next.Width
		}
	}
	s.world.Effects.Highlights = merged
}
