package scene

import (
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/state"
)

// An asset is only its cell, so the address of one is that of the other. These fail to compile if that changes.
var (
	_ [0]struct{} = [unsafe.Offsetof(Mesh{}.cell)]struct{}{}
	_ [0]struct{} = [unsafe.Offsetof(Material{}.cell)]struct{}{}
)

func (s *Scene) read(method string, o Object) (record state.Record, live bool) {
	if !s.live(method, o) {
		return record, false
	}
	return s.world.Record(o.id()), true
}

// Visible returns what SetVisible last gave the object itself. A hidden ancestor may hide it all the same.
func (s *Scene) Visible(o Object) bool {
	record, live := s.read("Visible", o)
	return live && record.Flags&state.Hidden == 0
}

// Mesh returns an object's mesh, or nil if it has none or that is released.
func (s *Scene) Mesh(o Object) *Mesh {
	record, _ := s.read("Mesh", o)
	return (*Mesh)(unsafe.Pointer(s.world.MeshCell(record.Mesh)))
}

// Material returns an object's material, or nil if it has the default or that is released.
func (s *Scene) Material(o Object) *Material {
	record, _ := s.read("Material", o)
	return (*Material)(unsafe.Pointer(s.world.MaterialCell(record.Material)))
}

// Tint returns an object's tint as it is stored, in eight bits a channel. Setting that again changes nothing.
func (s *Scene) Tint(o Object) mgl32.Vec4 {
	record, _ := s.read("Tint", o)
	return asset.UnpackColor(record.Tint)
}

// Layers returns an object's layers.
func (s *Scene) Layers(o Object) Layers {
	record, _ := s.read("Layers", o)
	return Layers(record.Layers)
}

// Shadows returns what SetShadows last gave an object.
func (s *Scene) Shadows(o Object) bool {
	record, live := s.read("Shadows", o)
	return live && record.Flags&state.NoShadow == 0
}

// Light returns what SetLight last gave an object, or the zero Light if that gives no light.
func (s *Scene) Light(o Object) Light {
	if record, _ := s.read("Light", o); record.Flags&state.HasLight == 0 {
		return Light{}
	}
	row := s.world.Light(o.id())
	given := &row.Given
	return Light{
		Kind: LightKind(row.Kind), Color: given.Color, Intensity: given.Intensity, Range: when(!row.Fades, row.Range),
		InnerCone: given.InnerCone, OuterCone: given.OuterCone, Shadows: given.Shadows,
	}
}

// AppendChildren adds an object's children to a list, in the order in which it got them, and returns the list.
// Give it the same list again, cut to no length, and it allocates nothing. A model's bones are children of its root
// only once they have objects: see Node.
func (s *Scene) AppendChildren(list []Object, o Object) []Object {
	if !s.live("AppendChildren", o) {
		return list
	}
	first := len(list)
	for child := s.world.FirstChild(o.id()); child != 0; child = s.world.NextSibling(child.ID()) {
		list = append(list, Object{s.world.Handle(child.ID())})
	}
	slices.Reverse(list[first:])
	return list
}
