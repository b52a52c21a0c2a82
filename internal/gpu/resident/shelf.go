package resident

import (
	"slices"

	"github.com/weft/weft/frames"
	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/gpu/upload"
	"github.com/weft/weft/internal/table"
)

// shelf follows one table of assets with their copies on the GPU.
//
// A replaced asset keeps its old copy until the new one is whole. Replacements go in rounds: all that one snapshot
// asks for appear in the same frame, so that two halves of an edit never show a crack between them, and an asset
// that is replaced faster than it can be uploaded still makes progress.
type shelf[Asset any, Copy frames.Resource] struct {
	ring        *frames.Ring
	upload      func(*Asset) (Copy, *upload.Ticket, error)
	needsUpload func(*Asset) bool
	// busy reports that enough is waiting already. Making a copy allocates, so that is spread over frames too.
	busy func() bool
	// changed hears that a row shows something else. An empty row has a zero entry.
	changed func(index int, entry asset.Entry[Asset], held Copy)

	rows      []row[Asset, Copy]
	version   uint64
	deferred  bool  // Some replacements are waiting for the next round.
	postponed bool  // Some new assets are waiting until it is not busy.
	arriving  []int // Rows whose first copy is on its way.
	replacing []int // The round that is on its way.
}

type row[Asset any, Copy frames.Resource] struct{ shown, coming version[Asset, Copy] }

type version[Asset any, Copy frames.Resource] struct {
	asset.Entry[Asset]
	held   Copy
	ticket *upload.Ticket // Nil if there is nothing to upload.
}

func (v *version[Asset, Copy]) ready() bool { return v.ticket == nil || v.ticket.Ready() }

// request starts the uploads that a snapshot's table calls for, and drops what it no longer has.
func (s *shelf[Asset, Copy]) request(rows table.View[asset.Entry[Asset]]) (err error) {
	newRound := len(s.replacing) == 0
	if s.version == rows.Version() && (!s.deferred || !newRound) && (!s.postponed || s.busy()) {
		return nil
	}
	s.version, s.deferred, s.postponed = rows.Version(), false, false
	s.rows = append(s.rows, make([]row[Asset, Copy], rows.Len()-len(s.rows))...)
	for i := range s.rows {
		r, wanted := &s.rows[i], rows.At(i)
		if wanted == r.coming.Entry && wanted.Value != nil || wanted == r.shown.Entry && r.coming.Value == nil {
			continue
		}
		if held := max(r.shown.Serial, r.coming.Serial); held != 0 && held != wanted.Serial {
			s.drop(i)
		}
		switch {
		case wanted.Value == nil:
			continue
		case r.coming.Value != nil, r.shown.Value != nil && !newRound:
			s.deferred = true
			continue
		case r.shown.Value == nil && s.needsUpload(wanted.Value) && s.busy():
			s.postponed = true
			continue
		}
		if r.coming.held, r.coming.ticket, err = s.upload(wanted.Value); err != nil {
			return err
		}
		if r.coming.Entry = wanted; r.shown.Value == nil {
			s.arriving = append(s.arriving, i)
		} else {
			s.replacing = append(s.replacing, i)
		}
	}
	return nil
}

// promote shows the copies that this frame's uploads have completed.
func (s *shelf[Asset, Copy]) promote() {
	s.arriving = slices.DeleteFunc(s.arriving, func(i int) bool {
		ready := s.rows[i].coming.ready()
		if ready {
			s.show(i)
		}
		return ready
	})
	if !slices.ContainsFunc(s.replacing, func(i int) bool { return !s.rows[i].coming.ready() }) {
		for _, i := range s.replacing {
			s.show(i)
		}
		s.replacing = s.replacing[:0]
	}
}

func (s *shelf[Asset, Copy]) show(i int) {
	r := &s.rows[i]
	s.retire(&r.shown)
	r.shown, r.coming = r.coming, r.shown
	r.shown.ticket = nil
	s.changed(i, r.shown.Entry, r.shown.held)
}

func (s *shelf[Asset, Copy]) drop(i int) {
	r := &s.rows[i]
	if r.coming.Value != nil {
		isThis := func(other int) bool { return other == i }
		s.arriving, s.replacing = slices.DeleteFunc(s.arriving, isThis), slices.DeleteFunc(s.replacing, isThis)
	}
	s.retire(&r.coming)
	s.retire(&r.shown)
	s.changed(i, r.shown.Entry, r.shown.held)
}

func (s *shelf[Asset, Copy]) retire(v *version[Asset, Copy]) {
	if v.Value != nil {
		v.ticket.Cancel()
		s.ring.Retire(v.held)
	}
	*v = version[Asset, Copy]{}
}

func (s *shelf[Asset, Copy]) clear() {
	s.arriving, s.replacing = nil, nil
	for i := range s.rows {
		s.drop(i)
	}
	s.rows, s.version, s.deferred = nil, 0, false
}
