package scene

import "github.com/weft/weft/internal/state"

// ID returns the number by which a render.Measurement knows an object. No two living objects of a scene have the same,
// but a despawned one's is used again. The zero Object has 0.
func (o Object) ID() uint32 { return when(o != Object{}, uint32(o.id())+1) }

// ObjectWithID returns the living object that has an ID, or the zero Object. What Draw shows is no object.
func (s *Scene) ObjectWithID(id uint32) Object {
	handle, alive := s.world.HandleOf(state.ID(id - 1))
	if !alive || s.world.Record(handle.ID).Flags&state.Transient != 0 {
		return Object{}
	}
	return Object{handle}
}
