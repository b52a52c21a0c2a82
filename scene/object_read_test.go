package scene

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestWhatIsSetCanBeRead(t *testing.T) {
	s, mesh, material := New(), meshFrom(t, bareTriangle()), NewMaterial(Surface{})
	type looks struct {
		visible, shadows bool
		mesh             *Mesh
		material         *Material
		tint             mgl32.Vec4
		layers           Layers
		light            Light
	}
	read := func(o Object) looks {
		return looks{s.Visible(o), s.Shadows(o), s.Mesh(o), s.Material(o), s.Tint(o), s.Layers(o), s.Light(o)}
	}
	plain := s.Add(Spec{Parent: s.Add(Spec{Hidden: true})})
	o := s.Add(Spec{Mesh: mesh, Material: material, Tint: mgl32.Vec4{1, 0, 1, 0}, Layers: 6, Hidden: true, NoShadows: true})
	if got, want := read(plain), (looks{visible: true, shadows: true, tint: white, layers: 1}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	for _, light := range []Light{{Intensity: 3}, {SpotLight, mgl32.Vec3{0.1, 0.7, 0.3}, 7.7, 5, 0.2, 3, true}, {}} {
		s.SetLight(o, light)
		nextTick(s)
		if got, want := read(o), (looks{false, false, mesh, material, mgl32.Vec4{1, 0, 1, 0}, 6, light}); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	if garbage := testing.AllocsPerRun(10, func() { read(o) }); garbage != 0 {
		t.Errorf("reading makes %g allocations", garbage)
	}
	for step := range 1000 {
		level := float32(step) / 999
		s.SetTint(o, mgl32.Vec4{level, level, level, level})
		stored := s.Tint(o)
		s.SetTint(o, stored)
		if s.Tint(o) != stored || stored.Sub(white.Mul(level)).Len() > 0.008 {
			t.Fatalf("%g became %v, and then %v", level, stored, s.Tint(o))
		}
	}
	mesh.Release()
	material.Release()
	for range 2 {
		if s.Mesh(o) != nil || s.Material(o) != nil {
			t.Error("a released asset came back")
		}
		nextTick(s)
		s.Add(Spec{Mesh: meshFrom(t, bareTriangle()), Material: NewMaterial(Surface{})}) // They take the same rows.
	}
	s.Despawn(o)
	if got := read(o); got != (looks{}) || !errors.Is(s.Err(), ErrStale) || !strings.Contains(s.Err().Error(), "Visible") {
		t.Errorf("a stale object has %+v: %v", got, s.Err())
	}
}

func TestChildrenComeInOrder(t *testing.T) {
	s := New()
	late, parent := s.Add(Spec{}), s.Add(Spec{})
	first, gone, last := s.Add(Spec{Parent: parent}), s.Add(Spec{Parent: parent}), s.Add(Spec{Parent: parent})
	s.Add(Spec{Parent: first})
	s.Despawn(gone)
	s.SetParent(late, parent)
	list := s.AppendChildren([]Object{parent}, parent)
	if want := []Object{parent, first, last, late}; !slices.Equal(list, want) || s.AppendChildren(nil, last) != nil {
		t.Errorf("got %v, want %v", list, want)
	}
	if garbage := testing.AllocsPerRun(10, func() { list = s.AppendChildren(list[:0], parent) }); garbage != 0 {
		t.Errorf("it makes %g allocations", garbage)
	}
	if s.AppendChildren(nil, gone) != nil || !errors.Is(s.Err(), ErrStale) {
		t.Errorf("got %v", s.Err())
	}
}
