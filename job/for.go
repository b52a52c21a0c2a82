package job

import (
	"math/bits"
	"sync/atomic"
)

// admitting is set in loop.guests while goroutines may enter.
const admitting = 1 << 30

// loop is one For call. Its owner writes the plain fields before it admits guests, and waits for the last to leave.
type loop struct {
	body             func(worker, begin, end int)
	n, grain, chunks int
	bit              uint64 // in Pool.openLoops and Pool.usedLoops

	_    padding
	next atomic.Int64 // the first unclaimed chunk

	_         padding
	guests    atomic.Int32
	vacancies atomic.Int32
	seats     [MaxWorkers / 64]atomic.Uint64 // the worker indices in use
	failure   atomic.Pointer[PanicError]
	emptied   signal
	_         padding
}

// For calls body for each chunk [k*grain, min(n, (k+1)*grain)) and returns when all are done. A grain below 1 counts
// as 1. The caller takes part, and chunks go to whichever goroutine is free.
//
// worker is in [0, Workers()), and no two goroutines running this call have the same one at once, so it can index
// scratch memory. The caller is 0, and each pool goroutine keeps its index where it can. Calls may nest, and several
// goroutines may call at once; beyond 64 at a time, a call runs on its caller alone.
//
// For doesn't allocate, though a closure made for the call does. If body panics, chunks that have not started are
// skipped, and For panics with a *PanicError once the others have stopped.
func (p *Pool) For(n, grain int, body func(worker, begin, end int)) {
	if n <= 0 {
		return
	}
	grain = max(grain, 1)
	var l *loop
	if n > grain && !p.inline() && p.workers > 1 {
		l = p.claimLoop()
	}
	if l == nil {
		forInline(n, grain, body)
		return
	}
	l.body = body
	l.n = n
	l.grain = grain
	l.chunks = (n-1)/grain + 1
	wanted := min(l.chunks, p.workers) - 1
	l.next.Store(0)
	l.vacancies.Store(int32(wanted))
	l.guests.Store(admitting)
	p.openLoops.Or(l.bit)
	p.recruit(wanted)

	defer p.finishLoop(l)
	l.runChunks(0, nil)
}

func forInline(n, grain int, body func(worker, begin, end int)) {
	defer raiseAsPanicError()
	for begin := 0; begin < n; {
		end := begin + min(grain, n-begin)
		body(0, begin, end)
		begin = end
	}
}

func (p *Pool) claimLoop() *loop {
	index, ok := claimBit(&p.usedLoops)
	if !ok {
		return nil
	}
	p.loops[index].bit = 1 << index
	return &p.loops[index]
}

func (p *Pool) finishLoop(l *loop) {
	p.openLoops.And(^l.bit)
	l.guests.Add(-admitting)
	empty := func() bool { return l.guests.Load() == 0 }
	for i := p.waiterSpins(); i > 0 && !empty(); i-- {
		relax()
	}
	if !empty() {
		l.emptied.sleepUntil(empty)
	}
	p.openLoops.And(^l.bit) // a guest that left early may have opened it again
	failure := l.failure.Swap(nil)
	l.body = nil
	p.usedLoops.And(^l.bit)
	if failure != nil {
		panic(failure)
	}
}

// waiterSpins is how long a caller spins before it sleeps. It doesn't yield meanwhile, because on a locked thread
// that costs as much as sleeping, so it gives up sooner where it may be keeping the awaited goroutine from a P.
func (p *Pool) waiterSpins() int {
	switch {
	case p == nil || p.procs == 1:
		return 0
	case p.workers > p.procs:
		return waiterSpins / 16
	}
	return waiterSpins
}

// joinLoop runs chunks of another goroutine's For call, until none is left or until is zero.
// It reports whether there was a call to enter.
func (p *Pool) joinLoop(preferredSeat int, until *Counter) bool {
	for open := p.openLoops.Load(); open != 0; open &= open - 1 {
		if l := &p.loops[bits.TrailingZeros64(open)]; l.enter() {
			p.visit(l, preferredSeat, until)
			return true
		}
	}
	return false
}

func (l *loop) enter() bool {
	for {
		guests := l.guests.Load()
		if guests&admitting == 0 {
			return false
		}
		if l.guests.CompareAndSwap(guests, guests+1) {
			return true
		}
	}
}

func (p *Pool) visit(l *loop, preferredSeat int, until *Counter) {
	defer func() {
		if l.guests.Add(-1) == 0 {
			l.emptied.wake()
		}
	}()
	defer p.vacate(l)
	left := l.vacancies.Add(-1)
	if left <= 0 {
		p.openLoops.And(^l.bit)
	}
	if left < 0 || l.exhausted() {
		return
	}
	seat := l.takeSeat(preferredSeat, p.workers)
	defer l.seats[seat/64].And(^(1 << (seat % 64)))
	p.passOn()
	l.runChunks(seat, until)
}

// vacate gives a guest's place back, and offers it to others if chunks remain.
func (p *Pool) vacate(l *loop) {
	vacancies := l.vacancies.Add(1)
	if l.exhausted() {
		p.openLoops.And(^l.bit)
	} else if vacancies > 0 {
		p.openLoops.Or(l.bit)
		p.recruit(1)
	}
}

// takeSeat always finds one, because a loop has no more vacancies than seats. Seat 0 is the owner's.
func (l *loop) takeSeat(seat, workers int) int {
	for {
		bit := uint64(1) << (seat % 64)
		if word := &l.seats[seat/64]; word.Load()&bit == 0 && word.Or(bit)&bit == 0 {
			return seat
		}
		if seat--; seat == 0 {
			seat = workers - 1
		}
	}
}

func (l *loop) exhausted() bool { return l.next.Load() >= int64(l.chunks) }

func (l *loop) runChunks(worker int, until *Counter) {
	returned := false
	defer func() {
		if !returned {
			l.next.Store(int64(l.chunks))
			l.failure.CompareAndSwap(nil, asPanicError(recover()))
		}
	}()
	for until == nil || !until.zero() {
		chunk := l.next.Add(1) - 1
		if chunk >= int64(l.chunks) {
			break
		}
		begin := int(chunk) * l.grain
		l.body(worker, begin, begin+min(l.grain, l.n-begin))
	}
	returned = true
}
