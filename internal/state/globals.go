package state

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
)

// Globals are what a tick sets besides objects. Package scene documents the fields, and fills in their defaults.
type Globals struct {
	Environment Environment
	Effects     Effects
	Views       []View
	Cut         bool // The cameras have jumped.

	Font      asset.Ref   // The texture that quads are cut from, once there has been one.
	FontPages []asset.Ref // Its further pages, by their numbers, up to the last that has been used.

	// For this tick only.
	Lines []asset.LineVertex // Pairs. Those that show through objects are in XRay.
	XRay  []asset.LineVertex
	Quads []asset.Quad
	// The way back to where each vertex of Lines and then XRay, and each quad, was a tick ago. They may be empty.
	LineMotion []mgl32.Vec3
	QuadMotion []mgl32.Vec2
	Canvas
}

func (s *Globals) beginTick() {
	s.Lines, s.XRay, s.Quads = s.Lines[:0], s.XRay[:0], s.Quads[:0]
	s.LineMotion, s.QuadMotion, s.Cut = s.LineMotion[:0], s.QuadMotion[:0], false
	s.Canvas.beginTick()
	for i := range s.Views {
		s.Views[i].Previous = s.Views[i].Camera
	}
}

func (s *Globals) copyFrom(master *Globals) {
	s.Environment, s.Cut, s.Font = master.Environment, master.Cut, master.Font
	s.Effects.copyFrom(&master.Effects)
	s.Views = append(s.Views[:0], master.Views...)
	s.Lines = append(s.Lines[:0], master.Lines...)
	s.XRay = append(s.XRay[:0], master.XRay...)
	s.Quads = append(s.Quads[:0], master.Quads...)
	s.LineMotion = append(s.LineMotion[:0], master.LineMotion...)
	s.QuadMotion = append(s.QuadMotion[:0], master.QuadMotion...)
	s.FontPages = append(s.FontPages[:0], master.FontPages...)
	s.Canvas.copyFrom(&master.Canvas)
}

// Rewind moves the lines, quads and anchors back by a share of a tick.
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
	for i := range s.Anchors {
		anchor := &s.Anchors[i]
		anchor.Point = anchor.Point.Add(anchor.Back.Mul(share))
	}
	for i, back := range s.QuadMotion {
		quad := &s.Quads[i]
		quad.Min, quad.Max = quad.Min.Add(back.Mul(share)), quad.Max.Add(back.Mul(share))
	}
}
