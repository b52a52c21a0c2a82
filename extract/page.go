package extract

import (
	"math/bits"

	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/limits"
	"github.com/weft/weft/internal/state"
)

// page is what the extractor keeps about a page of objects. One worker has it for a whole step.
type page struct {
	packed packer
	rigged *riggedPage // Nil until it has such an object.

	index int
	seen  bool
	kind  int // That of the object which was last classified.

	// From the records.
	drawable  state.Bits // It is visible, and its mesh and material are on the GPU.
	caster    state.Bits
	blended   state.Bits
	bulky     state.Bits // Of the blended: its mesh is not flat, so it may hold others,
	twoSided  state.Bits // and shows its inside too.
	maySolid  state.Bits
	cutout    state.Bits
	custom    state.Bits // Its material has a user's shader,
	displaced state.Bits // which moves vertices.
	billboard state.Bits
	offCenter state.Bits // Its mesh's bounds are not about its origin, so they move as it turns.
	leveled   state.Bits // Its mesh has levels of detail.
	count     int        // Of the drawable.
	layers    [16]state.Bits
	anyLayer  uint16                   // The layers that have ever had an object.
	groups    [state.PageObjects]group // 0 unless it is drawable.
	meshes    [state.PageWords][state.WordObjects]uint32

	// From the poses.
	valid    state.Bits // Its bounds are finite.
	mirrored state.Bits
	spheres  *[state.PageWords][state.WordObjects]geom.Sphere // Apart, so that they start on a cache line.
	boxes    [state.PageWords]geom.Box                        // They may be loose.
	grown    [state.PageWords]uint8                           // How often a box has grown since it was tight.
	box      geom.Box
	boxStale bool
	largest  [state.PageWords]float32 // No radius in the word is greater. NaN until it is worked out.
	greatest float32                  // The same for the page.

	detail pageDetail

	// In this frame.
	moved      state.Bits // Its matrix or its record has changed.
	regrouped  state.Bits // Its group has, or its group's mesh.
	sameBounds uint64     // Words whose roots' bounds are as they were: they have at most turned on the spot.
	busy       uint64     // Words that the GPU composes.

	between state.Bits            // It was last drawn between two poses.
	written [state.Columns]uint64 // The Changes.Written of that frame.
	sent    [state.Columns]uint64 // The words of which the GPU has that column.
	// What each of the GPU's copies lacks.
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

func (p *page) word(word int) *[state.WordObjects]group {
	return (*[state.WordObjects]group)(p.groups[word*state.WordObjects:])
}

// notice finds what has changed in a page, and reads the records that have.
func (x *Extractor) notice(_, index int) {
	p := x.pages[index]
	changes := x.changes(p)
	p.regrouped, p.sameBounds = state.Bits{}, 0
	shifted := p.noticeColumns(&changes)
	for word, edited := range &changes.Edited {
		bit := uint64(1) << word
		moved := changes.Changed[word] | edited | p.between[word] | changes.Moving[word]
		p.moved[word], p.between[word] = moved, changes.Moving[word]
		if edited != 0 {
			x.noticeRecords(p, word, edited)
			continue
		}
		if moved == 0 || shifted&bit == 0 && moved&(p.offCenter[word]|^p.valid[word]) == 0 {
			p.sameBounds |= bit
		}
	}
	if x.copied {
		x.findBusy(p, &changes.Edited)
	}
	if !changes.Edited.Empty() {
		p.count = p.drawable.Count()
	}
	p.noticeRigs(x.in.Snapshot.Rigged(index))
}

// noticeColumns returns the words in which a position or a scale is not what the last frame drew.
func (p *page) noticeColumns(changes *state.Changes) (shifted uint64) {
	var differs [state.Columns]uint64
	for column, written := range changes.Written {
		differs[column] = written | p.written[column] // That frame may have fallen short of its tick's values.
		p.sent[column] &^= differs[column]
	}
	p.written = changes.Written
	return differs[state.Positions] | differs[state.Scales]
}

func (x *Extractor) noticeRecords(p *page, word int, edited uint64) {
	for mask := edited; mask != 0; mask &= mask - 1 {
		x.classify(p, p.id(word, mask))
	}
	for i := range p.staleObject {
		p.staleObject[i][word] |= edited
	}
	for column := range p.sent { // It may be that ticks were missed, and nothing is known of the poses.
		p.sent[column] &^= 1 << word
	}
}

// refresh brings a page's bounds up to date, and its part of the Objects buffer that this frame reads.
func (x *Extractor) refresh(p *page, c *composer) {
	copyIndex, copies := x.in.Slot, len(p.staleMatrix)
	if x.copied {
		copyIndex, copies = 0, 1
	}
	for i := range copies {
		p.staleMatrix[i].Add(&p.moved)
	}
	matrices, objects := &p.staleMatrix[copyIndex], &p.staleObject[copyIndex]
	if x.freshObjects {
		*matrices, *objects = p.drawable, p.drawable
	}
	matrices.Keep(&p.drawable)
	p.leaveOutSleepers(matrices)
	p.packed = packer{patches: p.packed.patches[:0]}
	x.compose(p, matrices, c)
	*matrices = state.Bits{}
	if !objects.Empty() {
		objects.Keep(&p.drawable)
		for id := range objects.Each(p.index) {
			*x.object(p, id) = x.describe(id)
		}
		*objects = state.Bits{}
	}
}
