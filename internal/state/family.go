package state

// family links an object to its first child and its siblings. Pages without a hierarchy have none.
type family struct{ child, next, previous Link }

func (w *World) familyOf(s ID) *family {
	l := w.books[s.Page()]
	if l.family == nil {
		l.family = new([PageObjects]family)
	}
	return &l.family[s.Offset()]
}

func (w *World) firstChild(s ID) Link {
	if l := w.books[s.Page()]; l.family != nil {
		return l.family[s.Offset()].child
	}
	return 0
}

// Tree lists an object and its descendants, parents first. The list holds until the next call.
func (w *World) Tree(root ID) []ID {
	w.walk = append(w.walk[:0], root)
	for i := 0; i < len(w.walk); i++ {
		for child := w.firstChild(w.walk[i]); child != 0; child = w.familyOf(child.ID()).next {
			w.walk = append(w.walk, child.ID())
		}
	}
	return w.walk
}

// SetParent moves an object under another, or to the top. It reports false, and does nothing, if that would make a cycle.
func (w *World) SetParent(s ID, parent Link) bool {
	if parent == LinkTo(s) {
		return false
	}
	if parent == w.Record(s).Parent {
		return true
	}
	if w.firstChild(s) != 0 {
		for up := parent; up != 0; up = w.Record(up.ID()).Parent {
			if up.ID() == s {
				return false
			}
		}
	}
	w.unlink(s)
	w.Edit(s).Parent = parent
	if parent != 0 {
		above, own := w.familyOf(parent.ID()), w.familyOf(s)
		own.next = above.child
		if own.next != 0 {
			w.familyOf(own.next.ID()).previous = LinkTo(s)
		}
		above.child = LinkTo(s)
		w.books[parent.ID().Page()].parents.Set(parent.ID())
	}
	if w.Record(s).Rig != 0 {
		w.back.pages[s.Page()].bindings[s.Offset()].Bone = -1
		w.Edit(s).Flags &^= HiddenAbove
	}
	w.Jump(s)
	w.inheritVisibility(s)
	w.inheritRigging(s)
	w.share(s)
	return true
}

func (w *World) unlink(s ID) {
	parent := w.Record(s).Parent
	if parent == 0 {
		return
	}
	above, own := w.familyOf(parent.ID()), w.familyOf(s)
	if own.previous != 0 {
		w.familyOf(own.previous.ID()).next = own.next
	} else {
		above.child = own.next
	}
	if above.child == 0 {
		w.books[parent.ID().Page()].parents.Clear(parent.ID())
		w.books[parent.ID().Page()].shared.Clear(parent.ID())
	}
	if own.next != 0 {
		w.familyOf(own.next.ID()).previous = own.previous
	}
	own.next, own.previous = 0, 0
}

// SetHidden hides or shows an object, and with it its descendants.
func (w *World) SetHidden(s ID, hidden bool) {
	if hidden != (w.Record(s).Flags&Hidden != 0) {
		w.Edit(s).Flags ^= Hidden
		w.inheritVisibility(s)
	}
}

// SetHiddenAbove is SetHidden for a bone's inheritance.
func (w *World) SetHiddenAbove(s ID, hidden bool) {
	if hidden != (w.Record(s).Flags&HiddenAbove != 0) {
		w.Edit(s).Flags ^= HiddenAbove
		w.inheritVisibility(s)
	}
}

func (w *World) inheritVisibility(root ID) {
	wrong := func(s ID) bool {
		r := w.Record(s)
		invisible := r.Flags&(Hidden|HiddenAbove) != 0 || r.Parent != 0 && w.Record(r.Parent.ID()).Flags&Invisible != 0
		return invisible != (r.Flags&Invisible != 0)
	}
	if !wrong(root) {
		return
	}
	for _, s := range w.Tree(root) {
		if wrong(s) {
			w.Edit(s).Flags ^= Invisible
			w.Jump(s) // Where it was while hidden is no place to come from.
		}
	}
}

// inheritRigging keeps Rigged true to an object's rig and its parent, and so for its descendants.
func (w *World) inheritRigging(root ID) {
	wrong := func(s ID) bool {
		r := w.Record(s)
		rigged := r.Rig != 0 || r.Parent != 0 && w.Record(r.Parent.ID()).Flags&Rigged != 0
		return rigged != (r.Flags&Rigged != 0)
	}
	if !wrong(root) {
		return
	}
	for _, s := range w.Tree(root) {
		if wrong(s) {
			w.Edit(s).Flags ^= Rigged
			w.share(s)
		}
	}
}

// share notes on an object's parent that it has a child which is not near, if this one is.
func (w *World) share(s ID) {
	if record := w.Record(s); record.Parent != 0 && !isNear(s, &record) {
		parent := record.Parent.ID()
		w.books[parent.Page()].shared.Set(parent)
	}
}
