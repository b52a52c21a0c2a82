package state

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/kernel"
	"github.com/weft/weft/internal/rig"
)

// An object lives in a slot. Slots come in words, which share a mask, and words in pages, which never move.
const (
	WordSlots = kernel.Block
	PageWords = 64
	PageSlots = PageWords * WordSlots
)

// Slot is an object's place in both buffers, and on the GPU.
type Slot uint32

// Page returns the number of the slot's page.
func (s Slot) Page() int { return int(s / PageSlots) }

// Index returns the slot's place in its page.
func (s Slot) Index() int { return int(s % PageSlots) }

// Bits has a bit for each slot of a page.
type Bits [PageWords]uint64

// Has reports whether a slot's bit is set.
func (b *Bits) Has(s Slot) bool { return b[s.Index()/WordSlots]>>(s%WordSlots)&1 != 0 }

// Set sets a slot's bit.
func (b *Bits) Set(s Slot) { b[s.Index()/WordSlots] |= 1 << (s % WordSlots) }

// Clear clears a slot's bit.
func (b *Bits) Clear(s Slot) { b[s.Index()/WordSlots] &^= 1 << (s % WordSlots) }

// Record is all of an object but its pose. The zero value is an empty slot.
type Record struct {
	Mesh, Material Ref
	Parent         Link
	Rig            uint32 // A row of the rigs, or 0. With one, the object has a Binding.
	Tint           uint32 // See asset.PackColor.
	Layers         uint16
	Flags          Flags
}

// Link is a slot or, at zero, none.
type Link uint32

// LinkTo returns the link to a slot.
func LinkTo(s Slot) Link { return Link(s + 1) }

// Slot is for links that are not zero.
func (l Link) Slot() Slot { return Slot(l - 1) }

// Flags are a record's switches.
type Flags uint16

// The flags.
const (
	Hidden    Flags = 1 << iota // As the game set it.
	Invisible                   // It or an ancestor is hidden.
	NoShadow
	HasLight
	ModelRoot
	Transient // It stands in for a draw of one tick.
)

// The columns of a pose are tracked apart, so that turning an object costs nothing for its position.
const (
	positions = iota
	rotations
	scales
	columns
)

type poses struct {
	position [PageSlots]mgl32.Vec3
	rotation [PageSlots]mgl32.Quat
	scale    [PageSlots]mgl32.Vec3
}

// Changes says which objects of a page need another look.
type Changes struct {
	Changed Bits // Its matrix or its record is not what it was in the version Snapshot.Since.
	Edited  Bits // Of those, the ones whose record is not.
	Moving  Bits // Its matrix depends on where between two ticks a frame falls.
}

// page is one buffer's copy of a page of objects. Its pointers come first, so the collector skips the rest.
type page struct {
	previous *poses // At the tick before, for the slots in moved. Only a world that interpolates has it.
	bindings *[PageSlots]rig.Binding

	poses
	records [PageSlots]Record
	moved   [columns]Bits // Written in this tick.
	changes Changes
}

// ledger is the game's own account of a page, of which there is only one copy.
type ledger struct {
	family *[PageSlots]family

	handles [PageSlots]Handle
	count   int
	alive   Bits
	parents Bits // It has children.

	// What the back buffer has and the front lacks.
	written [columns]Bits
	edited  Bits
	nudged  Bits // Only its rig has changed, so there is nothing to copy.

	jumped Bits // It must not be interpolated in this tick.
}

// catchUp copies what the other buffer gained while p was the front.
func (p *page) catchUp(front *page, l *ledger) {
	copyBits(&p.position, &front.position, &l.written[positions])
	copyBits(&p.rotation, &front.rotation, &l.written[rotations])
	copyBits(&p.scale, &front.scale, &l.written[scales])
	copyBits(&p.records, &front.records, &l.edited)
	if front.bindings != nil {
		if p.bindings == nil {
			p.bindings = new([PageSlots]rig.Binding)
		}
		copyBits(p.bindings, front.bindings, &l.edited)
	}
	l.written, l.edited, l.nudged = [columns]Bits{}, Bits{}, Bits{}
}

// settle works out the page's changes at the end of a tick. unseen is the front's page if no frame has read it.
func (p *page) settle(l *ledger, unseen *page) {
	for word := range PageWords {
		changed, moving := l.edited[word]|l.nudged[word], uint64(0)
		for column := range columns {
			l.written[column][word] |= p.moved[column][word]
			p.moved[column][word] &^= l.jumped[word]
			changed |= l.written[column][word]
			moving |= p.moved[column][word]
		}
		p.changes.Changed[word], p.changes.Edited[word], p.changes.Moving[word] = changed, l.edited[word], moving
	}
	if unseen != nil {
		for word := range PageWords {
			p.changes.Changed[word] |= unseen.changes.Changed[word]
			p.changes.Edited[word] |= unseen.changes.Edited[word]
		}
	}
	if p.previous == nil {
		p.moved, p.changes.Moving = [columns]Bits{}, Bits{}
	}
	l.jumped = Bits{}
}

func copyBits[T any](to, from *[PageSlots]T, which *Bits) {
	for word, mask := range which {
		if mask != 0 {
			copyMasked(block(to, word), block(from, word), mask)
		}
	}
}

func copyMasked[T any](to, from *[WordSlots]T, mask uint64) {
	if mask == 1<<WordSlots-1 {
		*to = *from
		return
	}
	for ; mask != 0; mask &= mask - 1 {
		i := bits.TrailingZeros64(mask) % WordSlots
		to[i] = from[i]
	}
}

func block[T any](column *[PageSlots]T, word int) *[WordSlots]T {
	return (*[WordSlots]T)(column[word*WordSlots:])
}
