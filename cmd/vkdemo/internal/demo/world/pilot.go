package world

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/cmd/vkdemo/internal/demo"
	"github.com/weft/weft/cmd/vkdemo/internal/demo/world/terrain"
	"github.com/weft/weft/scene"
)

// Units are metres, seconds and radians.
const (
	flySpeed     = 14
	sprint       = 4
	lookPerPixel = 0.004
	steepest     = 1.5
	fieldOfView  = 55 * math.Pi / 180

	tourStart = 18
	tourSpeed = 7
	tourAfter = 15 // Without input.
)

// pilot flies the camera: as the user says, or else along the river.
type pilot struct {
	seed       terrain.Seed
	eye        mgl32.Vec3
	velocity   mgl32.Vec3
	yaw, pitch float32 // A yaw of zero looks along +X, and a right angle along +Z.
	fov        float32
	idle       float32 // Seconds since the last input.
	mayTour    bool
}

func newPilot(seed terrain.Seed, overrides demo.Overrides) *pilot {
	eye, target := tourAt(seed, tourStart)
	camera := overrides.Camera(scene.Camera{Eye: eye, Target: target, FOV: fieldOfView})
	p := &pilot{seed: seed, eye: camera.Eye, fov: camera.FOV, idle: tourAfter, mayTour: !overrides.Aimed()}
	p.yaw, p.pitch = angles(camera.Target.Sub(camera.Eye))
	return p
}

// tourAt returns the tour's camera at a place along x. It rises and falls,
// drifts from bank to bank, and looks down the river, a little towards the nearer bank.
func tourAt(seed terrain.Seed, x float64) (eye, target mgl32.Vec3) {
	height, drift := 11-5.5*math.Cos((x-tourStart)/75), (seed.Bank(x)-12)*(0.3+0.62*math.Cos((x-tourStart)/110))
	eye = mgl32.Vec3{float32(x), float32(terrain.SeaLevel + height), float32(seed.River(x) + drift)}
	return eye, mgl32.Vec3{float32(x + 70), float32(terrain.SeaLevel + 3 + 0.6*height), float32(seed.River(x+70) + 1.45*drift)}
}

func angles(direction mgl32.Vec3) (yaw, pitch float32) {
	x, y, z := float64(direction[0]), float64(direction[1]), float64(direction[2])
	return float32(math.Atan2(z, x)), mgl32.Clamp(float32(math.Atan2(y, math.Hypot(x, z))), -steepest, steepest)
}

// ahead is the level direction in which the camera looks.
func (p *pilot) ahead() mgl32.Vec3 {
	sin, cos := math.Sincos(float64(p.yaw))
	return mgl32.Vec3{float32(cos), 0, float32(sin)}
}

func (p *pilot) forward() mgl32.Vec3 {
	sin, cos := math.Sincos(float64(p.pitch))
	return p.ahead().Mul(float32(cos)).Add(mgl32.Vec3{0, float32(sin), 0})
}

func (p *pilot) camera() scene.Camera {
	// A far target keeps the direction exact where float32 coordinates have grown coarse.
	return scene.Camera{Eye: p.eye, Target: p.eye.Add(p.forward().Mul(100)), FOV: p.fov, Near: 0.2}
}

func (p *pilot) touring() bool { return p.mayTour && p.idle >= tourAfter }

func (p *pilot) update(in *scene.Input, delta float32, land *terrain.Land) {
	axis := func(plus, minus scene.Key) (value float32) {
		if in.Down(plus) || in.Pressed(plus) {
			value++
		}
		if in.Down(minus) || in.Pressed(minus) {
			value--
		}
		return value
	}
	turn := mgl32.Vec2{axis(scene.KeyRight, scene.KeyLeft), axis(scene.KeyUp, scene.KeyDown)}.Mul(1.6 * delta)
	left, other := in.Drag()
	turn = turn.Add(mgl32.Vec2{left[0] + other[0], -left[1] - other[1]}.Mul(lookPerPixel))
	p.yaw, p.pitch = p.yaw+turn[0], mgl32.Clamp(p.pitch+turn[1], -steepest, steepest)
	up := mgl32.Vec3{0, 1, 0}
	wish := p.forward().Mul(axis('W', 'S')).Add(p.ahead().Cross(up).Mul(axis('D', 'A'))).Add(up.Mul(axis('E', 'Q')))

	p.idle += delta
	if wish != (mgl32.Vec3{}) || turn != (mgl32.Vec2{}) || in.Pressed(scene.MouseLeft) || in.Pressed(scene.MouseRight) {
		p.idle = 0
	} else if in.Pressed('T') {
		p.idle, p.mayTour = tourAfter, true
	}
	agility := float32(8)
	wish = wish.Mul(flySpeed)
	if p.touring() {
		wish, agility = p.tour(delta, land), 1.5
	} else if in.Down(scene.KeyShift) {
		wish = wish.Mul(sprint)
	}
	p.velocity = p.velocity.Add(wish.Sub(p.velocity).Mul(min(agility*delta, 1)))
	p.move(p.velocity.Mul(delta), land)
}

// tour turns the camera, and returns the velocity that follows the river, or finds it again over whatever is in the way.
func (p *pilot) tour(delta float32, land *terrain.Land) mgl32.Vec3 {
	const foresight = 14
	next, _ := tourAt(p.seed, float64(p.eye[0])+foresight)
	way := mgl32.Vec3{next[0] - p.eye[0], 0, next[2] - p.eye[2]}.Normalize()
	for distance := float32(0); distance <= 2*foresight; distance += 2 {
		column := terrain.CellAt(p.eye.Add(way.Mul(distance)))
		next[1] = max(next[1], float32(land.Top(column.X, column.Z).Y)+4)
	}
	_, target := tourAt(p.seed, float64(p.eye[0]))
	yaw, pitch := angles(target.Sub(p.eye))
	p.yaw += float32(math.Remainder(float64(yaw-p.yaw), 2*math.Pi)) * min(delta, 1)
	p.pitch += (pitch - p.pitch) * min(delta, 1)
	return way.Mul(tourSpeed).Add(mgl32.Vec3{0, mgl32.Clamp((next[1]-p.eye[1])/2, -tourSpeed, tourSpeed), 0})
}

// move slides along blocks, and stays above the water, which has no underside. An eye that is in a block may leave it.
func (p *pilot) move(by mgl32.Vec3, land *terrain.Land) {
	const clearance = 0.4
	solid := func(point mgl32.Vec3) bool { return land.At(terrain.CellAt(point)).Solid() }
	for axis, distance := range by {
		probe := p.eye
		probe[axis] += distance + float32(math.Copysign(clearance, float64(distance)))
		sinks := axis == 1 && distance < 0 && probe[1] < terrain.SeaLevel
		if !sinks && (!solid(probe) || solid(p.eye)) {
			p.eye[axis] += distance
		}
	}
}
