package state

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/rig"
)

// MaxSlots limits the objects of a world.
const MaxSlots = 1 << 24

// Handle names an object. Its generation is odd, and a slot's becomes even when its object goes.
type Handle struct {
	Slot       Slot
	Generation uint32
}

// Count returns the number of objects.
func (w *World) Count() int { return w.count }

// Alive reports whether h names an object.
func (w *World) Alive(h Handle) bool {
	return h.Generation&1 != 0 && h.Slot.Page() < len(w.ledgers) && w.Handle(h.Slot) == h
}

// Handle returns the handle of the object in a slot.
func (w *World) Handle(s Slot) Handle { return w.ledgers[s.Page()].handles[s.Index()] }

// Add makes an object with no parent. The caller keeps Count under MaxSlots.
// It takes the lowest free slot, so that objects added together lie together.
func (w *World) Add(record Record, pose geom.Pose) Handle {
	for w.firstFree < len(w.ledgers) && w.ledgers[w.firstFree].count == PageSlots {
		w.firstFree++
	}
	if w.firstFree == len(w.ledgers) {
		w.addPage()
	}
	l := w.ledgers[w.firstFree]
	word := 0
	for ^l.alive[word] == 0 {
		word++
	}
	s := Slot(w.firstFree*PageSlots + word*WordSlots + bits.TrailingZeros64(^l.alive[word]))
	l.alive.Set(s)
	l.count++
	w.count++
	l.handles[s.Index()].Generation++
	*w.Edit(s) = record
	w.Jump(s)
	w.SetPose(s, pose)
	return l.handles[s.Index()]
}

func (w *World) addPage() {
	l, p := new(ledger), new(page)
	for i := range l.handles {
		l.handles[i] = Handle{Slot(len(w.ledgers)*PageSlots + i), w.generation}
	}
	w.keepPrevious(p)
	w.ledgers, w.back.pages = append(w.ledgers, l), append(w.back.pages, p)
}

// Remove frees an object and its descendants. visit sees each of them first.
func (w *World) Remove(root Slot, visit func(Slot, Record)) {
	w.unlink(root)
	for _, s := range w.Tree(root) {
		record, l := w.Edit(s), w.ledgers[s.Page()]
		visit(s, *record)
		w.RemoveLight(s)
		*record = Record{}
		if l.family != nil {
			l.family[s.Index()] = family{}
		}
		l.handles[s.Index()].Generation++
		l.alive.Clear(s)
		l.parents.Clear(s)
		l.count--
		w.count--
		w.firstFree = min(w.firstFree, s.Page())
	}
}

// Record returns an object's record.
func (w *World) Record(s Slot) Record { return w.Draft().Record(s) }

// Edit returns an object's record for writing. Parent and Invisible belong to SetParent and SetHidden.
func (w *World) Edit(s Slot) *Record {
	w.ledgers[s.Page()].edited.Set(s)
	return &w.back.pages[s.Page()].records[s.Index()]
}

// Bind ties an object to a rig.
func (w *World) Bind(s Slot, row uint32, binding rig.Binding) {
	p := w.back.pages[s.Page()]
	if p.bindings == nil {
		p.bindings = new([PageSlots]rig.Binding)
	}
	w.Edit(s).Rig, p.bindings[s.Index()] = row, binding
	w.rigging.members[row] = append(w.rigging.members[row], w.Handle(s))
}

// Jump keeps frames from showing an object on its way to its pose of this tick.
func (w *World) Jump(s Slot) { w.ledgers[s.Page()].jumped.Set(s) }

// SetPose moves an object.
func (w *World) SetPose(s Slot, pose geom.Pose) {
	w.SetPosition(s, pose.Position)
	w.SetRotation(s, pose.Rotation)
	w.SetScale(s, pose.Scale)
}

// SetPosition writes one column of an object's pose.
func (w *World) SetPosition(s Slot, v mgl32.Vec3) { set(w, s, positions, (*poses).positions, v) }

// SetRotation writes one column of an object's pose.
func (w *World) SetRotation(s Slot, q mgl32.Quat) { set(w, s, rotations, (*poses).rotations, q) }

// SetScale writes one column of an object's pose.
func (w *World) SetScale(s Slot, v mgl32.Vec3) { set(w, s, scales, (*poses).scales, v) }

func (p *poses) positions() *[PageSlots]mgl32.Vec3 { return &p.position }
func (p *poses) rotations() *[PageSlots]mgl32.Quat { return &p.rotation }
func (p *poses) scales() *[PageSlots]mgl32.Vec3    { return &p.scale }

func set[T comparable](w *World, s Slot, column int, of func(*poses) *[PageSlots]T, value T) {
	p := w.back.pages[s.Page()]
	current := &of(&p.poses)[s.Index()]
	if *current == value {
		return // Games often set what has not changed.
	}
	if p.previous != nil && !p.moved[column].Has(s) {
		of(p.previous)[s.Index()] = *current
	}
	p.moved[column].Set(s)
	*current = value
}
