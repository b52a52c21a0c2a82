package state

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/rig"
)

// MaxObjects limits the objects of a world.
const MaxObjects = 1 << 24

// Handle names an object. Its generation is odd, and an ID's becomes even when its object goes.
type Handle struct {
	ID         ID
	Generation uint32
}

// Count returns the number of objects.
func (w *World) Count() int { return w.count }

// Alive reports whether h names an object.
func (w *World) Alive(h Handle) bool {
	return h.Generation&1 != 0 && h.ID.Page() < len(w.books) && w.Handle(h.ID) == h
}

// Handle returns the handle of the object that has an ID.
func (w *World) Handle(s ID) Handle { return w.books[s.Page()].handles[s.Offset()] }

// Add makes an object with no parent. The caller keeps Count under MaxObjects.
// It takes the lowest free ID, so that objects added together lie together.
func (w *World) Add(record Record, pose geom.Pose) Handle {
	for w.firstFree < len(w.books) && w.books[w.firstFree].count == PageObjects {
		w.firstFree++
	}
	if w.firstFree == len(w.books) {
		w.addPage()
	}
	l := w.books[w.firstFree]
	word := 0
	for ^l.alive[word] == 0 {
		word++
	}
	s := ID(w.firstFree*PageObjects + word*WordObjects + bits.TrailingZeros64(^l.alive[word]))
	l.alive.Set(s)
	l.count++
	w.count++
	l.handles[s.Offset()].Generation++
	*w.Edit(s) = record
	w.Jump(s)
	w.SetPose(s, pose)
	return l.handles[s.Offset()]
}

func (w *World) addPage() {
	l, p := new(bookkeeping), newPage()
	for i := range l.handles {
		l.handles[i] = Handle{ID(len(w.books)*PageObjects + i), w.generation}
	}
	w.keepPrevious(p)
	w.books, w.back.pages = append(w.books, l), append(w.back.pages, p)
}

// Remove frees an object and its descendants. visit sees each of them first.
func (w *World) Remove(root ID, visit func(ID, Record)) {
	w.unlink(root)
	for _, s := range w.Tree(root) {
		record, l := w.Edit(s), w.books[s.Page()]
		visit(s, *record)
		w.RemoveLight(s)
		*record = Record{}
		if l.family != nil {
			l.family[s.Offset()] = family{}
		}
		l.handles[s.Offset()].Generation++
		l.alive.Clear(s)
		l.parents.Clear(s)
		l.shared.Clear(s)
		l.count--
		w.count--
		w.firstFree = min(w.firstFree, s.Page())
	}
}

// Record returns an object's record.
func (w *World) Record(s ID) Record { return Snapshot{w.back}.Record(s) }

// Binding is for an object whose record has a Rig.
func (w *World) Binding(s ID) rig.Binding { return Snapshot{w.back}.Binding(s) }

// Edit returns an object's record for writing. Parent, Invisible and Rigged belong to SetParent, SetHidden and Bind.
func (w *World) Edit(s ID) *Record {
	w.books[s.Page()].edited.Set(s)
	w.stir(s)
	return &w.back.pages[s.Page()].records[s.Offset()]
}

// Bind ties an object that has a parent to a rig.
func (w *World) Bind(s ID, row uint32, binding rig.Binding) {
	p := w.back.pages[s.Page()]
	if p.bindings == nil {
		p.bindings = new([PageObjects]rig.Binding)
	}
	w.Edit(s).Rig, p.bindings[s.Offset()] = row, binding
	w.rigging.members[row] = append(w.rigging.members[row], w.Handle(s))
	w.inheritRigging(s)
}

// Jump keeps frames from showing an object on its way to its pose of this tick.
func (w *World) Jump(s ID) { w.books[s.Page()].jumped.Set(s) }

// SetPose moves an object.
func (w *World) SetPose(s ID, pose geom.Pose) {
	w.SetPosition(s, pose.Position)
	w.SetRotation(s, pose.Rotation)
	w.SetScale(s, pose.Scale)
}

// SetPosition writes one column of an object's pose.
func (w *World) SetPosition(id ID, v mgl32.Vec3) {
	p, i := w.back.pages[id.Page()], id.Offset()
	if p.owed[Positions].Has(id) {
		positions.payWord(w, id)
	}
	if p.position[i] == v { // Games often set what has not changed.
		return
	}
	if w.move(p, Positions, id) {
		p.previous.position[i] = p.position[i]
	}
	p.position[i] = v
}

// SetRotation is SetPosition for another column. Games call these for every object, and a generic one is slower.
func (w *World) SetRotation(id ID, q mgl32.Quat) {
	p, i := w.back.pages[id.Page()], id.Offset()
	if p.owed[Rotations].Has(id) {
		rotations.payWord(w, id)
	}
	if p.rotation[i] == q {
		return
	}
	if w.move(p, Rotations, id) {
		p.previous.rotation[i] = p.rotation[i]
	}
	p.rotation[i] = q
}

// SetScale is SetPosition for the last column.
func (w *World) SetScale(id ID, v mgl32.Vec3) {
	p, i := w.back.pages[id.Page()], id.Offset()
	if p.owed[Scales].Has(id) {
		scales.payWord(w, id)
	}
	if p.scale[i] == v {
		return
	}
	if w.move(p, Scales, id) {
		p.previous.scale[i] = p.scale[i]
	}
	p.scale[i] = v
}

// move marks a value that is about to change, and reports whether the old one must be kept for interpolation.
func (w *World) move(p *page, column int, id ID) (keep bool) {
	keep = p.previous != nil && !p.moved[column].Has(id)
	p.moved[column].Set(id)
	w.stir(id)
	return keep
}

// Jumped reports whether an object, or one that carries it, has come to its place in this tick without travelling.
func (w *World) Jumped(id ID) bool {
	for link := LinkTo(id); link != 0; link = w.Record(link.ID()).Parent {
		if w.books[link.ID().Page()].jumped.Has(link.ID()) {
			return true
		}
	}
	return false
}

// HandleOf returns that of the object which has an ID now, or false if none has.
func (w *World) HandleOf(id ID) (Handle, bool) {
	if id.Page() >= len(w.books) || !w.books[id.Page()].alive.Has(id) {
		return Handle{}, false
	}
	return w.Handle(id), true
}
