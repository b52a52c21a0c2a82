package extract

import (
	"math/bits"

	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/kernel"
	"github.com/weft/weft/internal/state"
)

// riggedPage is what a page keeps about the objects that rigs move or deform. Such an object sleeps while no view
// could see it in any pose: it has no matrix and no bounds, and asks for no rig to be posed.
type riggedPage struct {
	sweeps  [state.PageWords][state.WordObjects]geom.Sphere // Each holds its object in every pose.
	objects state.Bits                                      // Those that are drawable.
	awake   state.Bits
}

// wordOfPage is a worker's share of the waking: it may have dozens of characters to pose.
type wordOfPage struct {
	page *page
	word int
}

func (p *page) noticeRigs(rigged state.Bits) {
	if p.rigged == nil {
		if rigged.Empty() {
			return
		}
		p.rigged = new(riggedPage)
	}
	for word := range rigged {
		p.rigged.objects[word] = rigged[word] & p.drawable[word]
	}
}

// wakeRigs poses what some view may see.
func (x *Extractor) wakeRigs() {
	x.riggedWords = x.riggedWords[:0]
	for _, p := range x.pages {
		for word := 0; p.rigged != nil && word < state.PageWords; word++ {
			if p.rigged.objects[word] != 0 {
				x.riggedWords = append(x.riggedWords, wordOfPage{p, word})
			}
		}
	}
	x.workers.For("pose", len(x.riggedWords), x.steps.wake)
}

func (x *Extractor) wake(worker, item int) {
	p, word := x.riggedWords[item].page, x.riggedWords[item].word
	r := p.rigged
	for mask := r.objects[word] & p.moved[word]; mask != 0; mask &= mask - 1 {
		i := bits.TrailingZeros64(mask)
		r.sweeps[word][i] = x.in.Snapshot.SweepMesh(p.id(word, mask), x.catalog.meshes[p.meshes[word][i]].Value, x.in.Alpha)
	}
	var awake uint64
	for _, v := range x.views[:x.viewCount] {
		if unseen := p.suits(word, v) & r.objects[word] &^ awake; unseen != 0 {
			awake |= unseen & kernel.Cull(&r.sweeps[word], &v.volume)
		}
	}
	moved := awake &^ r.awake[word]
	for mask := awake; mask != 0; mask &= mask - 1 {
		if x.poseCarriers(p.id(word, mask), &x.scratch[worker].poser) {
			moved |= mask & -mask
		}
	}
	r.awake[word] = awake
	p.moved[word] |= moved
}

// poseCarriers poses an object's rig and those above it, and reports whether any has a new pose.
func (x *Extractor) poseCarriers(id state.ID, poser *poser) (changed bool) {
	for range state.RigDepth {
		if _, row := x.in.Snapshot.Attachment(id); row != 0 && poser.pose(row).changed == x.number {
			changed = true
		}
		carrier := x.in.Snapshot.Carrier(id)
		if carrier == 0 {
			return changed
		}
		id = carrier.ID()
	}
	return true
}

// leaveOutSleepers takes them from some objects that need matrices. They count as moved when they wake.
func (p *page) leaveOutSleepers(stale *state.Bits) {
	for word := 0; p.rigged != nil && word < state.PageWords; word++ {
		asleep := p.rigged.objects[word] &^ p.rigged.awake[word]
		stale[word] &^= asleep
		p.valid[word] &^= asleep
	}
}
