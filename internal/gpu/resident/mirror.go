package resident

import (
	"slices"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/gpu/upload"
	"github.com/weft/weft/internal/table"
)

// mirror follows one table of assets with their copies on the GPU.
//
// A replaced asset keeps its old copy until the new one is whole. Replacements go in rounds: all that one snapshot
// asks for appear in the same frame, so that two halves of an edit never show a crack between them, and an asset
// that is replaced faster than it can be uploaded still makes progress.
type mirror[Asset any, Copy Resource] struct {
	retire func(Resource)
	upload func(asset.Entry[Asset]) (Copy, *upload.Ticket, error)
	// refuse reports whether an upload's error concerns that asset alone. The row then stays as it is.
	refuse      func(asset.Entry[Asset], error) bool
	needsUpload func(*Asset) bool
	// continues reports that the copy of an earlier asset serves for a later one too.
	continues func(later, earlier *Asset) bool
	// advance, if set, hears of each copy that goes on so, and changed then hears of its row.
	advance func(Copy, *Asset)
	// busy reports that enough is waiting already. Making a copy allocates, so that is spread over frames too.
	busy func() bool
	// changed hears that a row shows something else. An empty row has a zero entry.
	changed func(index int, entry asset.Entry[Asset], held Copy)

	rows      []row[Asset, Copy]
	version   uint64
	deferred  waitingRows // Replacements, for the next round.
	postponed waitingRows // New assets, until it is not busy.
	arriving  []int       // Rows whose first copy is on its way.
	replacing []int       // The round that is on its way.
}

type row[Asset any, Copy Resource] struct {
	shown, coming version[Asset, Copy]
	refused       asset.Entry[Asset]
}

type version[Asset any, Copy Resource] struct {
	asset.Entry[Asset]
	held   Copy
	ticket *upload.Ticket // Nil if there is nothing to upload.
}

func (v *version[Asset, Copy]) ready() bool { return v.ticket == nil || v.ticket.Ready() }

// request starts the uploads that a snapshot's table calls for, and drops what it no longer has.
func (m *mirror[Asset, Copy]) request(rows table.View[asset.Entry[Asset]]) (err error) {
	newRound := len(m.replacing) == 0
	m.rows = extend(m.rows, rows.Len())
	visit := func(i int) {
		if err == nil {
			err = m.requestRow(i, rows.At(i), newRound)
		}
	}
	if newRound {
		m.deferred.retry(visit)
	}
	if !m.busy() {
		m.postponed.retry(visit)
	}
	for i := range rows.Changed(m.version) {
		visit(i)
	}
	m.version = rows.Version()
	return err
}

func (m *mirror[Asset, Copy]) requestRow(i int, wanted asset.Entry[Asset], newRound bool) (err error) {
	r := &m.rows[i]
	if wanted.Value != nil {
		m.carryOn(i, wanted)
	}
	if wanted == r.coming.Entry && wanted.Value != nil || wanted == r.shown.Entry && r.coming.Value == nil {
		return nil
	}
	if wanted == r.refused && wanted.Value != nil {
		return nil
	}
	r.refused = asset.Entry[Asset]{}
	if held := max(r.shown.Serial, r.coming.Serial); held != 0 && held != wanted.Serial {
		m.drop(i)
	}
	switch {
	case wanted.Value == nil:
		return nil
	case r.coming.Value != nil, r.shown.Value != nil && !newRound:
		m.deferred.add(i)
		return nil
	case r.shown.Value == nil && m.needsUpload(wanted.Value) && m.busy():
		m.postponed.add(i)
		return nil
	}
	if r.coming.held, r.coming.ticket, err = m.upload(wanted); err != nil {
		if !m.refuse(wanted, err) {
			return err
		}
		r.refused = wanted
		m.changed(i, r.shown.Entry, r.shown.held)
		return nil
	}
	r.coming.Entry = wanted
	if r.shown.Value == nil {
		m.arriving = append(m.arriving, i)
	} else {
		m.replacing = append(m.replacing, i)
	}
	return nil
}

// carryOn has a row's copies stand for the wanted asset, where that only continues theirs.
func (m *mirror[Asset, Copy]) carryOn(i int, wanted asset.Entry[Asset]) {
	r := &m.rows[i]
	continues := func(known asset.Entry[Asset]) bool {
		return known != wanted && known.Serial == wanted.Serial && m.continues(wanted.Value, known.Value)
	}
	if continues(r.refused) {
		r.refused = wanted
	}
	for _, v := range [...]*version[Asset, Copy]{&r.shown, &r.coming} {
		if !continues(v.Entry) {
			continue
		}
		v.Entry = wanted
		if m.advance == nil {
			continue
		}
		m.advance(v.held, wanted.Value)
		if v == &r.shown {
			m.changed(i, wanted, v.held)
		}
	}
}

// promote shows the copies that this frame's uploads have completed.
func (m *mirror[Asset, Copy]) promote() {
	m.arriving = slices.DeleteFunc(m.arriving, func(i int) bool {
		ready := m.rows[i].coming.ready()
		if ready {
			m.show(i)
		}
		return ready
	})
	if !slices.ContainsFunc(m.replacing, func(i int) bool { return !m.rows[i].coming.ready() }) {
		for _, i := range m.replacing {
			m.show(i)
		}
		m.replacing = m.replacing[:0]
	}
}

func (m *mirror[Asset, Copy]) show(i int) {
	r := &m.rows[i]
	m.release(&r.shown)
	r.shown, r.coming = r.coming, r.shown
	r.shown.ticket = nil
	m.changed(i, r.shown.Entry, r.shown.held)
}

func (m *mirror[Asset, Copy]) drop(i int) {
	r := &m.rows[i]
	if r.coming.Value != nil {
		isThis := func(other int) bool { return other == i }
		m.arriving, m.replacing = slices.DeleteFunc(m.arriving, isThis), slices.DeleteFunc(m.replacing, isThis)
	}
	m.release(&r.coming)
	m.release(&r.shown)
	m.changed(i, r.shown.Entry, r.shown.held)
}

func (m *mirror[Asset, Copy]) release(v *version[Asset, Copy]) {
	if v.Value != nil {
		v.ticket.Cancel()
		m.retire(v.held)
	}
	*v = version[Asset, Copy]{}
}

func (m *mirror[Asset, Copy]) clear() {
	m.arriving, m.replacing = nil, nil
	for i := range m.rows {
		m.drop(i)
	}
	m.rows, m.version = nil, 0
	m.deferred, m.postponed = waitingRows{}, waitingRows{}
}
