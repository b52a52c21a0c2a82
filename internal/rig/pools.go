package rig

import "github.com/weft/weft/internal/table"

// Pools hold what only some instances have, so that the others pay nothing for it. Their rows are plain values,
// so a snapshot gets its copy without garbage. The zero value is empty.
type Pools struct {
	stacks    pool[stack]
	overlays  pool[Overlay]
	overrides pool[override]
	blends    pool[Blend]
}

// Link is a row of a pool, counted from 1, or at zero none.
type Link uint32

type pool[T any] struct{ table.Table[T] }

func (p *pool[T]) peek(l Link) *T   { return p.Peek(uint32(l - 1)) }
func (p *pool[T]) edit(l Link) *T   { return p.Edit(uint32(l - 1)) }
func (p *pool[T]) add(value T) Link { return Link(p.Add(value) + 1) }
func (p *pool[T]) remove(l Link)    { p.Remove(uint32(l - 1)) }

// stack is what lies over an instance's own player.
type stack struct {
	overlays  Link // The lowest.
	overrides Link // In order of their bones.
	growth    Growth
}

// Follow brings a copy up to date with its master.
func (p *Pools) Follow(master *Pools) {
	p.stacks.Follow(&master.stacks.Table)
	p.overlays.Follow(&master.overlays.Table)
	p.overrides.Follow(&master.overrides.Table)
	p.blends.Follow(&master.blends.Table)
}

func (p *Pools) stackOf(base *Player) stack {
	if base.stack == 0 {
		return stack{}
	}
	return *p.stacks.peek(base.stack)
}

func (p *Pools) editStack(base *Player) *stack {
	if base.stack == 0 {
		base.stack = p.stacks.add(stack{})
	}
	return p.stacks.edit(base.stack)
}

// Free gives back all the rows of an instance that is going.
func (p *Pools) Free(base *Player) {
	p.freeBlends(base, new(Player))
	if base.stack == 0 {
		return
	}
	top := p.stackOf(base)
	for at := top.overlays; at != 0; {
		at = p.freeOverlay(at)
	}
	for at := top.overrides; at != 0; {
		next := p.overrides.peek(at).next
		p.overrides.remove(at)
		at = next
	}
	p.stacks.remove(base.stack)
}

// Moving reports whether an instance's pose or fields change after a game time.
func (p *Pools) Moving(base *Player, after float64) bool {
	if p.plays(base, after) {
		return true
	}
	top := p.stackOf(base)
	for at := top.overlays; at != 0; at = p.overlays.peek(at).next {
		if o := p.overlays.peek(at); after < o.ramp.end || o.Weight > 0 && p.plays(&o.player, after) {
			return true
		}
	}
	for at := top.overrides; at != 0; at = p.overrides.peek(at).next {
		if after < p.overrides.peek(at).ramp.end {
			return true
		}
	}
	return false
}

func (p *Pools) plays(player *Player, after float64) bool {
	blend := player.newest().Blend
	return player.Moving(after) || blend != 0 && after < p.blends.peek(blend).ramp.end
}

// Tick is the game time of a tick, and the time since the one before.
type Tick struct{ Time, Delta float64 }

// ramp takes a value from what it was in the tick before to what a tick has set, as frames do with an object's pose.
type ramp struct{ end, length float64 }

// begin reports whether this is the first change in a tick, before which the old value is to be kept.
func (r *ramp) begin(tick Tick) (first bool) {
	if first = r.end != tick.Time; first {
		*r = ramp{tick.Time, tick.Delta}
	}
	return first
}

func (r ramp) share(now float64) float32 {
	if now >= r.end || r.length <= 0 {
		return 1
	}
	return float32(max(1-(r.end-now)/r.length, 0))
}

// between is exactly b at the end.
func between(a, b, share float32) float32 { return b + (a-b)*(1-share) }
