package state

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/kernel"
	"github.com/weft/weft/internal/rig"
)

// Objects come in words, which share a mask, and words in pages, which never move.
const (
	WordObjects = kernel.Block
	PageWords   = 64
	PageObjects = PageWords * WordObjects
)

// ID is an object's place in both buffers, and on the GPU.
type ID uint32

// Page returns the number of the ID's page.
func (s ID) Page() int { return int(s / PageObjects) }

// Offset returns the ID's place in its page.
func (s ID) Offset() int { return int(s % PageObjects) }

// Record is all of an object but its pose. An ID that is not in use has the zero value.
type Record struct {
	Mesh, Material asset.Ref
	Parent         Link
	Rig            uint32 // A row of the rigs, or 0. With one, the object has a Binding.
	Tint           uint32 // See asset.PackColor.
	Layers         uint16
	Flags          Flags
}

// Link is an ID or, at zero, none.
type Link uint32

// LinkTo returns the link to an ID.
func LinkTo(s ID) Link { return Link(s + 1) }

// ID is for links that are not zero.
func (l Link) ID() ID { return ID(l - 1) }

// Flags are a record's switches.
type Flags uint16

// The flags.
const (
	Hidden    Flags = 1 << iota // As the game set it.
	Invisible                   // It or an ancestor is hidden.
	NoShadow
	HasLight
	ModelRoot
	Transient   // It stands in for a draw of one tick.
	Rigged      // It or an ancestor has a rig, or had one that is gone.
	HiddenAbove // It follows a bone, and a bone above that is hidden.
)

// The columns of a pose are tracked apart, so that turning an object costs nothing for its position.
const (
	Positions = iota
	Rotations
	Scales
	Columns
)

type poses struct {
	position [PageObjects]mgl32.Vec3
	rotation [PageObjects]mgl32.Quat
	scale    [PageObjects]mgl32.Vec3
}

// Changes says which objects of a page need another look. It leaves out what a clip moves by playing on.
type Changes struct {
	Changed Bits // Its matrix or its record is not what it was in the version Snapshot.Since.
	Edited  Bits // Of those, the ones whose record is not.
	Moving  Bits // Its matrix depends on where between two ticks a frame falls.
	// Written has, for each column, a bit for each word in which some value is not what it was.
	Written [Columns]uint64
}

// page is one buffer's copy of a page of objects. Its pointers come first, so the collector skips the rest.
type page struct {
	previous *poses // At the tick before, for the IDs in moved. Only a world that interpolates has it.
	bindings *[PageObjects]rig.Binding
	lineage  *lineage
	owes     [Columns]bool // The column of owed may have bits.
	_        [4]uint64     // The columns start on a cache line.

	poses
	records [PageObjects]Record
	moved   [Columns]Bits // Written in this tick.
	owed    [Columns]Bits // What it lacks of the front's poses, but for what has moved since. See owed.go.
	changes Changes
}

// newPage gives unused IDs a sound rotation, since a kernel that meets another takes a slower way for the whole word.
func newPage() *page {
	p := new(page)
	for i := range p.rotation {
		p.rotation[i].W = 1
	}
	return p
}

// bookkeeping is the game's own account of a page, of which there is only one copy.
type bookkeeping struct {
	family *[PageObjects]family

	handles [PageObjects]Handle
	count   int
	alive   Bits
	parents Bits // It has children.
	shared  Bits // See lineage.

	// What the back buffer has and the front lacks.
	written [Columns]Bits
	wrote   [Columns]bool // The column of written has bits.
	edited  Bits
	nudged  Bits // Only its rig has changed, so there is nothing to copy.

	jumped Bits // It must not be interpolated in this tick.

	stirring stirring
}

// catchUp copies the records that the other buffer gained while p was the front, and notes the poses as owed.
func (p *page) catchUp(front *page, l *bookkeeping) {
	for column, wrote := range l.wrote {
		if wrote {
			p.owed[column], l.written[column] = l.written[column], Bits{}
		}
	}
	p.owes, l.wrote = l.wrote, [Columns]bool{}
	copyBits(&p.records, &front.records, &l.edited)
	if front.bindings != nil {
		if p.bindings == nil {
			p.bindings = new([PageObjects]rig.Binding)
		}
		copyBits(p.bindings, front.bindings, &l.edited)
	}
	p.trace(l)
	l.edited, l.nudged = Bits{}, Bits{}
}

// settle works out the page's changes at the end of a tick. unseen is the front's page if no frame has read it.
func (p *page) settle(l *bookkeeping, unseen *page) {
	changes := &p.changes
	*changes = Changes{Changed: l.nudged, Edited: l.edited}
	changes.Changed.Add(&l.edited)
	for column := range Columns {
		if !l.wrote[column] && p.moved[column].Empty() {
			continue
		}
		var words uint64
		for word := range PageWords {
			written := l.written[column][word] | p.moved[column][word]
			if written == 0 {
				continue
			}
			words |= 1 << word
			l.written[column][word] = written
			p.moved[column][word] &^= l.jumped[word]
			changes.Changed[word] |= written
			changes.Moving[word] |= p.moved[column][word]
		}
		changes.Written[column], l.wrote[column] = words, true
		if p.previous == nil {
			p.moved[column], changes.Moving = Bits{}, Bits{}
		}
	}
	if unseen != nil {
		changes.Changed.Add(&unseen.changes.Changed)
		changes.Edited.Add(&unseen.changes.Edited)
		for column, words := range unseen.changes.Written {
			changes.Written[column] |= words
		}
	}
	l.jumped = Bits{}
	p.trace(l)
}

func copyBits[T any](to, from *[PageObjects]T, which *Bits) {
	if which.Empty() {
		return
	}
	for word := 0; word < PageWords; word++ {
		first := word
		for word < PageWords && which[word] == 1<<WordObjects-1 {
			word++
		}
		if word > first { // A long copy overwrites cache lines without fetching them.
			copy(to[first*WordObjects:word*WordObjects], from[first*WordObjects:])
		}
		if word < PageWords && which[word] != 0 {
			copyMasked(block(to, word), block(from, word), which[word])
		}
	}
}

func copyMasked[T any](to, from *[WordObjects]T, mask uint64) {
	if mask == 1<<WordObjects-1 {
		*to = *from
		return
	}
	for ; mask != 0; mask &= mask - 1 {
		i := bits.TrailingZeros64(mask) % WordObjects
		to[i] = from[i]
	}
}

func block[T any](column *[PageObjects]T, word int) *[WordObjects]T {
	return (*[WordObjects]T)(column[word*WordObjects:])
}
