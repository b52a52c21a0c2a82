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

	detail pageDetail

	// In this frame.
	moved      state.Bits // Its matrix or its record has changed.
	regrouped  state.Bits // Its group has, or its group's mesh.
	sameBounds uint64     // Words whose roots' bounds are as they were: they have at most turned on the spot.

	between state.Bits // It was last drawn between two poses.
	shifted uint64     // The Changes.Shifted of that frame.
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
	shifted := changes.Shifted | p.shifted
	p.shifted = changes.Shifted
	for word, edited := range &changes.Edited {
		for mask := edited; mask != 0; mask &= mask - 1 {
			x.classify(p, p.id(word, mask))
		}
		p.moved[word] = changes.Changed[word] | edited | p.between[word] | changes.Moving[word]
		p.between[word] = changes.Moving[word]
		onlyTurned := edited == 0 && shifted>>word&1 == 0
		if moved := p.moved[word]; moved == 0 || onlyTurned && moved&(p.offCenter[word]|^p.valid[word]) == 0 {
			p.sameBounds |= 1 << word
		}
		for i := 0; edited != 0 && i < len(p.staleObject); i++ {
			p.staleObject[i][word] |= edited
		}
	}
	if changes.Edited != (state.Bits{}) {
		p.count = p.drawable.Count()
	}
	p.noticeRigs(x.in.Snapshot.Rigged(index))
}

// refresh brings a page's bounds up to date, and its part of the Objects buffer that this frame reads.
func (x *Extractor) refresh(p *page, c *composer) {
	copyIndex := x.in.Slot
	if x.copied {
		copyIndex = 0
	}
	matrices, objects := &p.staleMatrix[copyIndex], &p.staleObject[copyIndex]
	if x.freshObjects {
		*matrices, *objects = p.drawable, p.drawable
	}
	for word, moved := range &p.moved {
		for i := 0; moved != 0 && i < len(p.staleMatrix); i++ {
			p.staleMatrix[i][word] |= moved
		}
		matrices[word] &= p.drawable[word]
		objects[word] &= p.drawable[word]
	}
	p.leaveOutSleepers(matrices)
	p.packed = packer{patches: p.packed.patches[:0]}
	x.compose(p, matrices, c)
	for id := range objects.Each(p.index) {
		*x.object(p, id) = x.describe(id)
	}
	*matrices, *objects = state.Bits{}, state.Bits{}
}
