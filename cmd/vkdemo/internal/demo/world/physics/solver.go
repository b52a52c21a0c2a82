// Package physics bounces balls off the terrain and each other, as a simulation with its own clock.
package physics

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/cmd/vkdemo/internal/demo/world/terrain"
	"github.com/weft/weft/job"
)

// Units are metres and seconds.
const (
	Rate     = 120 // Steps a second.
	Radius   = 0.17
	Lifetime = 12 * Rate // Steps from one launch of a body to the next.

	step       = float32(1) / Rate
	gravity    = 9.8
	bounciness = 0.62
	friction   = 0.015 // The share of its speed that a body loses in each step on the ground.
	// No step carries a body's centre as far as its skin, so none can enter a block, let alone pass through it.
	longestMove = 0.95 * Radius
	softestHit  = 4 // Metres a second. Softer ones are not reported.

	// Cells are two diameters wide, so all that a body can touch is in the eight cells nearest to it.
	cellSize = 4 * Radius
	buckets  = 1 << 13
	grain    = 256
)

// Body is a ball.
type Body struct {
	Position, Velocity mgl32.Vec3
	// Age is the steps since its launch. A body whose age is negative is waiting for one, and is nowhere.
	Age      int32
	Fountain int32 // The number of the one that launched it.
}

// State is what the simulation hands to the game.
type State struct {
	Steps  int64
	Bodies []Body
}

// Surroundings are what the game hands to the simulation.
type Surroundings struct {
	Land      *terrain.Land
	Fountains [3]terrain.Fountain
}

// Hit is a collision.
type Hit struct {
	Position mgl32.Vec3
	Speed    float32 // Of approach.
	Fountain int32   // Of the body.
}

// solver advances a State. In each parallel pass a body's results depend only on what the pass before wrote,
// and sums run in the order of the grid's lists, so the number of workers changes no bit.
type solver struct {
	pool   *job.Pool
	around Surroundings
	state  *State

	heads    [buckets]int32 // Each list's first body, counted from 1.
	links    []link
	contacts []contact

	touchRange, moveRange func(worker, begin, end int)
}

type gridCell struct{ x, y, z int32 }

func (c gridCell) bucket() uint32 { return uint32(c.x+c.z*83+c.y*1931) % buckets }

func gridCellAt(p mgl32.Vec3, offset float32) gridCell {
	c := terrain.CellAt(mgl32.Vec3{p[0]/cellSize + offset, p[1]/cellSize + offset, p[2]/cellSize + offset})
	return gridCell{int32(c.X), int32(c.Y), int32(c.Z)}
}

type link struct {
	cell gridCell
	next int32
}

// contact is what a step's collisions do to a body.
type contact struct {
	push, kick mgl32.Vec3
	hardest    float32
}

func newSolver(pool *job.Pool, bodies int) *solver {
	s := &solver{pool: pool, links: make([]link, bodies), contacts: make([]contact, bodies)}
	s.touchRange = func(_, begin, end int) {
		for i := begin; i < end; i++ {
			s.touch(i)
		}
	}
	s.moveRange = func(_, begin, end int) {
		for i := begin; i < end; i++ {
			s.move(i)
		}
	}
	return s
}

func (s *solver) advance(state *State, hits *job.Ring[Hit]) {
	s.state = state
	s.pool.For(len(state.Bodies), grain, s.touchRange)
	s.pool.For(len(state.Bodies), grain, s.moveRange)
	clear(s.heads[:])
	for i := range state.Bodies {
		b := &state.Bodies[i]
		if b.Age < 0 {
			continue
		}
		head := &s.heads[s.links[i].cell.bucket()]
		s.links[i].next, *head = *head, int32(i+1)
		if speed := s.contacts[i].hardest; speed > softestHit && hits != nil {
			hits.Push(Hit{b.Position, speed, b.Fountain})
		}
	}
	state.Steps++
}

// touch is the broad phase for one body, and its half of each collision that it finds.
func (s *solver) touch(i int) {
	bodies, c := s.state.Bodies, &s.contacts[i]
	*c = contact{}
	b := &bodies[i]
	if b.Age < 0 {
		return
	}
	first := gridCellAt(b.Position, -0.5)
	for k := range int32(8) {
		cell := gridCell{first.x + k&1, first.y + k>>1&1, first.z + k>>2}
		for j := s.heads[cell.bucket()] - 1; j >= 0; j = s.links[j].next - 1 {
			if s.links[j].cell != cell {
				continue
			}
			apart := b.Position.Sub(bodies[j].Position)
			squared := apart.Dot(apart)
			if squared >= 4*Radius*Radius || squared == 0 {
				continue
			}
			distance := sqrt(squared)
			normal := apart.Mul(1 / distance)
			c.push = c.push.Add(normal.Mul((2*Radius - distance) / 4))
			if speed := bodies[j].Velocity.Sub(b.Velocity).Dot(normal); speed > 0 {
				c.kick = c.kick.Add(normal.Mul(speed * (1 + bounciness) / 2))
				if int(j) > i { // One of the two reports it.
					c.hardest = max(c.hardest, speed)
				}
			}
		}
	}
}

// move integrates one body, and bounces it off the terrain.
func (s *solver) move(i int) {
	b, c := &s.state.Bodies[i], &s.contacts[i]
	switch b.Age++; {
	case b.Age < 0:
		return
	case b.Age == 0 || b.Age == Lifetime:
		s.launch(i)
	default:
		b.Velocity = b.Velocity.Add(c.kick)
		b.Velocity[1] -= gravity * step
		if sunk := min((terrain.SeaLevel+Radius-b.Position[1])/(2*Radius), 1); sunk > 0 {
			b.Velocity[1] += 4 * gravity * step * sunk
			b.Velocity = mgl32.Vec3{b.Velocity[0] * (1 - 3*step*sunk), b.Velocity[1] * (1 - 12*step*sunk), b.Velocity[2] * (1 - 3*step*sunk)}
		}
		b.Velocity = limit(b.Velocity, longestMove*Rate)
		b.Position = b.Position.Add(limit(b.Velocity.Mul(step).Add(c.push), longestMove))
	}
	c.hardest = max(c.hardest, bounce(b, s.around.Land))
	s.links[i].cell = gridCellAt(b.Position, 0)
}

// launch throws a body from a fountain. The arms of the spray turn slowly.
func (s *solver) launch(i int) {
	f := s.around.Fountains[i%len(s.around.Fountains)]
	steps := int(s.state.Steps)
	chance := func(salt int) float32 { return terrain.Random(i, steps, salt) }
	const arms = 5
	sin, cos := math.Sincos(2*math.Pi*float64(i%arms)/arms + 0.7*float64(steps)/Rate + 0.12*float64(chance(0)))
	outward := mgl32.Vec3{float32(cos), 0, float32(sin)}
	s.state.Bodies[i] = Body{
		Position: f.Top.Foot().Add(outward.Mul(0.5)).Add(mgl32.Vec3{0, 0.4, 0}),
		Velocity: outward.Mul(2.2 + 0.8*chance(1)).Add(mgl32.Vec3{0, 14 + chance(2), 0}),
		Fountain: int32(f.Number),
	}
}

// bounce pushes a body out of the blocks that it overlaps, and returns the speed at which it hit them.
func bounce(b *Body, land *terrain.Land) (hardest float32) {
	for land.At(terrain.CellAt(b.Position)).Solid() { // It has been built over.
		b.Position[1]++
	}
	// The deepest contact goes first. That frees the body from the rest of a flat floor, whose seams would otherwise trip it.
	for range 3 {
		away, distance := nearestBlock(b.Position, land)
		if distance >= Radius {
			break
		}
		normal := mgl32.Vec3{0, 1, 0}
		if distance > 0 {
			normal = away.Mul(1 / distance)
		}
		b.Position = b.Position.Add(normal.Mul(Radius - distance + 1e-3))
		if speed := -b.Velocity.Dot(normal); speed > 0 {
			b.Velocity = b.Velocity.Add(normal.Mul(speed * (1 + bounciness))).Mul(1 - friction)
			hardest = max(hardest, speed)
		}
	}
	return hardest
}

// nearestBlock returns the way to a point from the nearest block, or a distance of at least Radius if it touches none.
func nearestBlock(p mgl32.Vec3, land *terrain.Land) (away mgl32.Vec3, distance float32) {
	reach, least := mgl32.Vec3{Radius, Radius, Radius}, float32(1)
	low, high := terrain.CellAt(p.Sub(reach)), terrain.CellAt(p.Add(reach))
	for y := low.Y; y <= high.Y; y++ {
		for z := low.Z; z <= high.Z; z++ {
			for x := low.X; x <= high.X; x++ {
				cell := terrain.Cell{X: x, Y: y, Z: z}
				if !land.At(cell).Solid() {
					continue
				}
				offset := p.Sub(cell.Corner())
				for axis, within := range offset {
					offset[axis] -= mgl32.Clamp(within, 0, 1)
				}
				if squared := offset.Dot(offset); squared < least {
					away, least = offset, squared
				}
			}
		}
	}
	return away, sqrt(least)
}

func limit(v mgl32.Vec3, longest float32) mgl32.Vec3 {
	if squared := v.Dot(v); squared > longest*longest {
		return v.Mul(longest / sqrt(squared))
	}
	return v
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
