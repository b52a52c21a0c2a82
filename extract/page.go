package extract

import (
	"math/bits"
	"unsafe"

	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/limits"
	"github.com/weft/weft/internal/state"
)

// page is what the extractor keeps about a page of objects. One worker has it for a whole step.
type page struct {
	groups  groups
	written []drawlist.Range // Of the Objects buffer, in this frame.

	index int
	seen  bool

	// From the records.
	drawable state.Bits // It is visible, and its mesh and material are on the GPU.
	caster   state.Bits
	blended  state.Bits
	layers   [16]state.Bits
	anyLayer uint16 // The layers that have ever had an object.
	meshes   [state.PageWords][state.WordObjects]uint32

	// From the poses.
	valid    state.Bits // Its bounds are finite.
	mirrored state.Bits
	spheres  *[state.PageWords][state.WordObjects]geom.Sphere // Apart, so that they start on a cache line.
	boxes    [state.PageWords]geom.Box                        // They may be loose.
	grown    [state.PageWords]uint8                           // How often a box has grown since it was tight.
	box      geom.Box
	boxStale bool

	between state.Bits // It was last drawn between two poses.
	// What each frame slot's buffer lacks.
	staleMatrix, staleObject [limits.FramesInFlight]state.Bits
}

func newPage(index int) *page {
	p := &page{index: index, box: geom.EmptyBox}
	p.spheres = new([state.PageWords][state.WordObjects]geom.Sphere)
	for i := range p.boxes {
		p.boxes[i] = geom.EmptyBox
	}
	return p
}

func (p *page) id(word int, mask uint64) state.ID {
	return state.ID(p.index*state.PageObjects + word*state.WordObjects + bits.TrailingZeros64(mask))
}

// refresh brings a page, and its part of this slot's Objects buffer, up to date.
func (x *Extractor) refresh(p *page, c *composer) {
	changes := x.changes(p)
	for word, edited := range &changes.Edited {
		for mask := edited; mask != 0; mask &= mask - 1 {
			x.classify(p, p.id(word, mask))
		}
		moved := changes.Changed[word] | edited | p.between[word] | changes.Moving[word]
		p.between[word] = changes.Moving[word]
		if moved != 0 {
			for slot := range limits.FramesInFlight {
				p.staleMatrix[slot][word] |= moved
				p.staleObject[slot][word] |= edited
			}
		}
	}
	matrices, objects := &p.staleMatrix[x.in.Slot], &p.staleObject[x.in.Slot]
	if x.freshObjects {
		*matrices, *objects = p.drawable, p.drawable
	}
	for word, drawable := range &p.drawable {
		matrices[word] &= drawable
		objects[word] &= drawable
	}
	x.compose(p, matrices, c)
	for id := range objects.Each(p.index) {
		x.objects[p.index].Objects[id.Offset()] = x.describe(id)
	}
	if p.written = p.written[:0]; x.copied {
		p.noteWritten(matrices, unsafe.Offsetof(drawlist.ObjectPage{}.Matrices), unsafe.Sizeof(geom.Affine{}))
		p.noteWritten(objects, unsafe.Offsetof(drawlist.ObjectPage{}.Objects), unsafe.Sizeof(drawlist.Object{}))
	}
	*matrices, *objects = state.Bits{}, state.Bits{}
}

func (p *page) noteWritten(which *state.Bits, offset, size uintptr) {
	base := p.index*int(unsafe.Sizeof(drawlist.ObjectPage{})) + int(offset)
	for word, mask := range which {
		for mask != 0 {
			first := bits.TrailingZeros64(mask)
			count := bits.TrailingZeros64(^(mask >> first))
			p.written = extend(p.written, drawlist.Range{Offset: base + (word*state.WordObjects+first)*int(size), Size: count * int(size)})
			mask &^= (1<<count - 1) << first
		}
	}
}

func put(b *state.Bits, id state.ID, value bool) {
	if value {
		b.Set(id)
	} else {
		b.Clear(id)
	}
}
