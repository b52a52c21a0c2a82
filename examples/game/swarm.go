package main

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

const (
	swarmSize = 200
	waveSize  = 20
	waveGap   = 4    // Seconds.
	elbowRoom = 0.15 // Metres.
)

// swarm is the drones that are left.
type swarm struct {
	drones  []drone
	objects []scene.Object // Of each drone.
	pillars []disc

	// What steer reads. Workers run it side by side, so each sees the others as they were when the tick began.
	crowd         []disc // From left to right.
	prey          mgl32.Vec3
	seconds, step float32
	steerBatch    func(scene.Batch) // Made once, since a method value is garbage.
}

func newSwarm(s *scene.Scene, k *kit, m *maker, pillars []disc) *swarm {
	const inner, outer = 10, arenaRadius - 1.8
	goldenAngle := math.Pi * (3 - float32(math.Sqrt(5)))
	meshes := map[*breed]*scene.Mesh{&wasp: m.mesh(wasp.shape()), &brute: m.mesh(brute.shape())}
	random := rand.New(rand.NewPCG(2, 2))

	w := &swarm{pillars: pillars}
	w.steerBatch = w.steer
	for i := range swarmSize {
		d := drone{breed: &wasp, orbit: inner + (outer-inner)*float32(i)/swarmSize, fuse: 0.06 + 0.1*random.Float32()}
		if i%12 == 11 {
			d.breed = &brute
		}
		d.health, d.wakes = d.fullHealth, float32(2+i/waveSize*waveGap)+random.Float32()
		d.position = atHeight(toward(goldenAngle*float32(i)).Mul(d.orbit), fightHeight)
		w.drones = append(w.drones, d)
		w.objects = append(w.objects, s.Add(scene.Spec{Mesh: meshes[d.breed], Material: k.palette, Pose: scene.Pose{Position: d.position}, Layers: droneLayer}))
	}
	return w
}

func (w *swarm) broken() int { return swarmSize - len(w.drones) }

// find returns nil for an object that is no drone. The pointer holds until the next remove.
func (w *swarm) find(object scene.Object) *drone {
	if i := slices.Index(w.objects, object); i >= 0 {
		return &w.drones[i]
	}
	return nil
}

func (w *swarm) remove(t *scene.Tick, i int) {
	t.Despawn(w.objects[i])
	w.drones, w.objects = slices.Delete(w.drones, i, i+1), slices.Delete(w.objects, i, i+1)
}

func (w *swarm) move(t *scene.Tick, prey mgl32.Vec3) {
	w.crowd = w.crowd[:0]
	for i := range w.drones {
		d := &w.drones[i]
		w.crowd = append(w.crowd, disc{d.position.X(), d.position.Z(), d.radius + elbowRoom})
	}
	slices.SortFunc(w.crowd, func(a, b disc) int { return cmp.Compare(a.x, b.x) })
	w.prey, w.seconds, w.step = prey, float32(t.Time), float32(t.Delta)
	t.Update(w.objects, w.steerBatch)
}

func (w *swarm) steer(batch scene.Batch) {
	positions, rotations := batch.Positions(), batch.Rotations()
	agility := easing(4, float64(w.step))
	for i := range positions {
		d := &w.drones[batch.Begin+i]
		wish := d.wish(w.seconds, w.prey).Add(d.shunning(w.near(d))).Add(d.shunning(w.pillars))
		d.velocity = mix(d.velocity, wish, agility)
		d.position = atHeight(limited(atHeight(d.position.Add(d.velocity.Mul(w.step)), 0), arenaRadius), fightHeight)
		d.flash = max(d.flash-7*w.step, 0)

		positions[i] = d.position.Add(up.Mul(0.1 * sin(3*w.seconds+9*d.wakes)))
		rotations[i] = facing(headingOf(d.velocity))
	}
}

// near returns the strip of the crowd that a drone could touch, with itself.
func (w *swarm) near(d *drone) []disc {
	reach := d.radius + brute.radius + elbowRoom
	byX := func(other disc, x float32) int { return cmp.Compare(other.x, x) }
	begin, _ := slices.BinarySearchFunc(w.crowd, d.position.X()-reach, byX)
	end, _ := slices.BinarySearchFunc(w.crowd, d.position.X()+reach, byX)
	return w.crowd[begin:end]
}

// blast harms and scatters the drones near one that has exploded.
func (w *swarm) blast(source *drone) {
	reach := 5 * source.radius
	for i := range w.drones {
		d := &w.drones[i]
		away := d.position.Sub(source.position)
		if force := 1 - away.Len()/reach; force > 0 {
			d.harm(3.5*force, unit(away).Mul(6*force))
		}
	}
}

// highlight flashes those that were hit, and outlines the target.
func (w *swarm) highlight(t *scene.Tick, target scene.Object) {
	for i, object := range w.objects {
		highlight := scene.Highlight{Glow: mgl32.Vec3{1.6, 1.3, 1}.Mul(w.drones[i].flash)}
		if object == target {
			highlight.OutlineWidth = min(1+int(t.Input.Size.Y()/360), scene.MaxOutlineWidth)
			highlight.OutlineColor = amber.Vec3()
		}
		t.SetHighlight(object, highlight)
	}
}
