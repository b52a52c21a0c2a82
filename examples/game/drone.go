package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

// breed is what drones of one kind share.
type breed struct {
	name       string
	glow       paint
	radius     float32 // Metres.
	speed      float32 // Metres a second.
	fullHealth float32 // In bolts.
	sting      float32 // The share of the hero's life that it takes.
}

var (
	wasp  = breed{name: "Wasp", glow: eye, radius: 0.42, speed: 4.2, fullHealth: 3, sting: 0.06}
	brute = breed{name: "Brute", glow: venom, radius: 0.75, speed: 2.6, fullHealth: 10, sting: 0.15}
)

// shape is a spiked ball with a glowing belt and one eye.
func (b *breed) shape() scene.Geometry {
	var s sculpture
	size := stretch(b.radius, b.radius, b.radius)
	s.add(scene.Sphere(0.85, 6), shell, size, stretch(1, 0.8, 1))
	s.add(scene.Cylinder(0.9, 0.9, 0.1, 6), b.glow, size)
	s.add(scene.Sphere(0.45, 6), b.glow, size, at(0, 0.4, 0.25))
	for _, angle := range []float32{1.1, 2.4, -2.4, -1.1} {
		s.add(scene.Cylinder(0.26, 0, 0.8, 3), shell, size, yaw(angle), pitch(1.3), at(0, 1, 0))
	}
	return s.Geometry
}

// drone circles the beacon until its time comes, and then hunts the hero.
type drone struct {
	*breed
	position, velocity mgl32.Vec3
	orbit              float32 // Metres from the beacon.
	wakes              float32 // Game time.
	health             float32
	flash              float32 // 1 at a hit, and then fading.
	fuse               float32 // Seconds from losing its health to exploding, so that a chain ripples outwards.
}

func (d *drone) harm(damage float32, push mgl32.Vec3) {
	d.health, d.flash = max(d.health-damage, 0), 1
	d.velocity = d.velocity.Add(push.Mul(wasp.radius / d.radius))
}

// wish returns the velocity that it would like.
func (d *drone) wish(seconds float32, prey mgl32.Vec3) mgl32.Vec3 {
	if seconds >= d.wakes {
		return unit(prey.Sub(d.position)).Mul(d.speed)
	}
	outward := atHeight(d.position, 0)
	return up.Cross(unit(outward)).Mul(1.2).Add(unit(outward).Mul(d.orbit - outward.Len()))
}

// disc is an obstacle, as seen from above.
type disc struct{ x, z, radius float32 }

// shunning returns a velocity away from some obstacles, which grows as the drone sinks into them.
func (d *drone) shunning(obstacles []disc) (velocity mgl32.Vec3) {
	const stiffness = 14
	self := disc{d.position.X(), d.position.Z(), d.radius}
	for _, other := range obstacles {
		x, z, reach := self.x-other.x, self.z-other.z, self.radius+other.radius
		if x*x+z*z < reach*reach {
			away := mgl32.Vec3{x, 0, z}
			velocity = velocity.Add(unit(away).Mul(stiffness * (reach - away.Len())))
		}
	}
	return velocity
}
