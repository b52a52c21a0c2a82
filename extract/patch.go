package extract

import (
	"unsafe"

	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/state"
)

// Where the GPU reads host memory, a worker writes each object at its ID. Otherwise the same page of the buffer takes
// only what has changed, packed: single matrices from the front, whole words from the back, and the rest in order.

const (
	pageRows    = uint32(unsafe.Sizeof(drawlist.ObjectPage{}) / drawlist.RowSize)
	matrixRows  = uint32(unsafe.Sizeof(geom.Affine{}) / drawlist.RowSize)
	objectsFrom = uint32(unsafe.Offsetof(drawlist.ObjectPage{}.Objects) / drawlist.RowSize)
)

// packer is what a page has packed in this frame.
type packer struct {
	patches                  []drawlist.Patch
	matrices, words, objects uint32
}

// wordMatrices returns where to write a word's matrices, some of which have changed.
func (x *Extractor) wordMatrices(p *page, word int, changed uint64) *[state.WordObjects]geom.Affine {
	at := uint32(word)
	if x.copied {
		const rows = state.WordObjects * matrixRows
		p.packed.words++
		at = state.PageWords - p.packed.words
		base := uint32(p.index) * pageRows
		p.packed.patches = append(p.packed.patches, drawlist.Patch{From: base + at*rows, To: base + uint32(word)*rows, Mask: changed})
	}
	return &x.objects[p.index].Matrices[at]
}

// matrix returns where to write an object's matrix.
func (x *Extractor) matrix(p *page, id state.ID) *geom.Affine {
	at := uint32(id.Offset())
	if x.copied {
		at = p.packed.add(&p.packed.matrices, id, uint32(p.index)*pageRows, matrixRows)
	}
	return &x.objects[p.index].Matrices[at/state.WordObjects][at%state.WordObjects]
}

// object returns where to write the rest of an object.
func (x *Extractor) object(p *page, id state.ID) *drawlist.Object {
	at := uint32(id.Offset())
	if x.copied {
		at = p.packed.add(&p.packed.objects, id, uint32(p.index)*pageRows+objectsFrom, 1)
	}
	return &x.objects[p.index].Objects[at]
}

// add takes the next place of a column that starts at a row, and has some rows for each object.
func (k *packer) add(next *uint32, id state.ID, base, rows uint32) (place uint32) {
	place = *next
	*next++
	to, bit := base+uint32(id.Offset())&^(state.WordObjects-1)*rows, uint64(1)<<(id%state.WordObjects)
	if last := len(k.patches) - 1; last >= 0 && k.patches[last].To == to && k.patches[last].Mask < bit {
		k.patches[last].Mask |= bit
	} else {
		k.patches = append(k.patches, drawlist.Patch{From: base + place*rows | drawlist.Packed, To: to, Mask: bit})
	}
	return place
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
