package extract

import (
	"unsafe"

	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/state"
)

// Where the GPU reads host memory, a worker writes each object at its ID. Otherwise the same page of the buffer takes
// only what has changed, packed: matrices and poses where the matrices would be, and the rest after them.

const (
	pageRows    = uint32(unsafe.Sizeof(drawlist.ObjectPage{}) / drawlist.RowSize)
	matrixRows  = uint32(unsafe.Sizeof(geom.Affine{}) / drawlist.RowSize)
	wordRows    = state.WordObjects * matrixRows
	objectsFrom = uint32(unsafe.Offsetof(drawlist.ObjectPage{}.Objects) / drawlist.RowSize)
)

// packer is what a page has packed in this frame. No word takes more rows than its matrices have.
type packer struct {
	patches       []drawlist.Patch
	rows, objects uint32 // How many of each part are taken.
}

// take returns the page's next free rows.
func take[T any](x *Extractor, p *page) *T {
	room := (*T)(unsafe.Add(unsafe.Pointer(&x.objects[p.index]), p.packed.rows*drawlist.RowSize))
	p.packed.rows += uint32(unsafe.Sizeof(*room) / drawlist.RowSize)
	return room
}

// patchWord sends the rows that are taken next to the matrices of a word.
func (p *page) patchWord(word int, changed uint64, source uint32) {
	base := uint32(p.index) * pageRows
	p.packed.patches = append(p.packed.patches, drawlist.Patch{From: base + p.packed.rows | source, To: base + uint32(word)*wordRows, Mask: changed})
}

// wordMatrices returns where to write a word's matrices, some of which have changed.
func (x *Extractor) wordMatrices(p *page, word int, changed uint64) *[state.WordObjects]geom.Affine {
	if !x.copied {
		return &x.objects[p.index].Matrices[word]
	}
	p.patchWord(word, changed, 0)
	return take[[state.WordObjects]geom.Affine](x, p)
}

// matrix returns where to write an object's matrix.
func (x *Extractor) matrix(p *page, id state.ID) *geom.Affine {
	if !x.copied {
		return &x.objects[p.index].Matrices[id.Offset()/state.WordObjects][id%state.WordObjects]
	}
	base := uint32(p.index) * pageRows
	p.packed.add(id, base+p.packed.rows, base+uint32(id.Offset()/state.WordObjects)*wordRows)
	return take[geom.Affine](x, p)
}

// object returns where to write the rest of an object.
func (x *Extractor) object(p *page, id state.ID) *drawlist.Object {
	if !x.copied {
		return &x.objects[p.index].Objects[id.Offset()]
	}
	base, place := uint32(p.index)*pageRows+objectsFrom, p.packed.objects
	p.packed.objects++
	p.packed.add(id, base+place, base+uint32(id.Offset())&^(state.WordObjects-1))
	return &x.objects[p.index].Objects[place]
}

// add sends one object from a row to the word that starts at another. It joins the last patch if it can.
func (k *packer) add(id state.ID, from, to uint32) {
	bit := uint64(1) << (id % state.WordObjects)
	if last := len(k.patches) - 1; last >= 0 && k.patches[last].To == to && k.patches[last].Mask < bit {
		k.patches[last].Mask |= bit
	} else {
		k.patches = append(k.patches, drawlist.Patch{From: from | drawlist.Packed, To: to, Mask: bit})
	}
}

func (x *Extractor) writePatches() error {
	x.frame.Patches = 0
	for _, p := range x.pages {
		x.frame.Patches += len(p.packed.patches)
	}
	patches, _, err := reserve[drawlist.Patch](x, drawlist.Patches, x.frame.Patches)
	if err != nil {
		return err
	}
	for _, p := range x.pages {
		patches = patches[copy(patches, p.packed.patches):]
	}
	return nil
}
