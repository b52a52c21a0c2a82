package extract

import (
	"math/bits"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/kernel"
	"github.com/weft/weft/internal/state"
)

// Where the GPU has a copy of the objects, it composes the matrices of the words that move as a whole. Only the columns
// of their poses that it lacks cross the bus: 16 bytes for an object that turns, where a matrix takes 48.

// From this many moving objects on, all three columns of their word come to at most 64 bytes for each.
const busyWord = 40

// findBusy chooses the words that the GPU composes.
func (x *Extractor) findBusy(p *page, edited *state.Bits) {
	var busy uint64
	for word, moved := range &p.moved {
		if moved == 0 || edited[word]|p.billboard[word]&p.drawable[word] != 0 || bits.OnesCount64(moved&p.drawable[word]) < busyWord {
			continue
		}
		if attached, _ := x.in.Snapshot.Kin(p.id(word, 1)); attached&p.drawable[word] == 0 {
			busy |= 1 << word
		}
	}
	p.busy = busy
}

// reservePoses follows notice. The buffer has no room until some word is busy.
func (x *Extractor) reservePoses() error {
	if !x.copied {
		return nil
	}
	size := 0
	if slices.ContainsFunc(x.pages, func(p *page) bool { return p.busy != 0 }) {
		size = len(x.pages) * state.PageWords * int(unsafe.Sizeof(drawlist.WordPoses{}))
	}
	_, fresh, err := x.in.Memory.Reserve(drawlist.Poses, size)
	for i := 0; fresh && i < len(x.pages); i++ {
		x.pages[i].sent = [state.Columns]uint64{}
	}
	return err
}

// sendPoses gives the GPU what it lacks of a busy word's poses, and finds the word's bounds if they have changed.
func (x *Extractor) sendPoses(p *page, word int, changed uint64, c *composer) {
	poses, bit := c.placer.Poses(p.id(word, 1)), uint64(1)<<word
	var columns uint32
	for column := range p.sent {
		if p.sent[column]&bit == 0 {
			columns |= drawlist.HasColumn << column
		}
		p.sent[column] |= bit
	}
	p.patchWord(word, changed, columns)
	if columns&(drawlist.HasColumn<<state.Positions) != 0 {
		kernel.Stream(take[[state.WordObjects]mgl32.Vec3](x, p)[:], poses.Position[:])
	}
	sound := true
	if columns&(drawlist.HasColumn<<state.Rotations) != 0 {
		sound = kernel.StreamRotations(take[[state.WordObjects]mgl32.Quat](x, p), poses.Rotation)
	}
	if columns&(drawlist.HasColumn<<state.Scales) != 0 {
		kernel.Stream(take[[state.WordObjects]mgl32.Vec3](x, p)[:], poses.Scale[:])
	}
	if !sound || p.sameBounds&bit == 0 {
		c.placer.BoundWord(x.shapes(p, word, c), poses)
		p.encloseWord(word, &c.summary)
	}
}
