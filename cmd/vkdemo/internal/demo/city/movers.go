package city

import (
	"math"

	"github.com/weft/weft/cmd/vkdemo/internal/demo/figure"
	"github.com/weft/weft/scene"
)

// route is a straight line that something follows for ever, coming back in at its far end.
type route struct {
	middle, way  vec3
	reach        float32
	start, speed float64
}

func (r *route) at(seconds float64) vec3 {
	return r.middle.Add(r.way.Mul(wrap(r.start+r.speed*seconds, r.reach)))
}

func (r *route) heading() scene.Pose {
	return scene.Pose{Position: r.at(0), Rotation: turn(float32(math.Atan2(float64(r.way.X()), float64(r.way.Z()))))}
}

// movers are objects on routes.
type movers struct {
	objects []scene.Object
	routes  []route
	now     float64
	place   func(scene.Batch)
}

func (m *movers) add(o scene.Object, r route) {
	m.objects, m.routes = append(m.objects, o), append(m.routes, r)
}

func (m *movers) move(t *scene.Tick) {
	if m.place == nil {
		m.place = func(b scene.Batch) {
			positions := b.Positions()
			for i := range positions {
				positions[i] = m.routes[b.Begin+i].at(m.now)
			}
		}
	}
	m.now = t.Time
	t.Update(m.objects, m.place)
	for i := range m.routes { // One that has come back in must not be seen on its way there.
		r := &m.routes[i]
		if float64(wrap(r.start+r.speed*t.Time, r.reach)+r.reach) < r.speed*t.Delta {
			t.Teleport(m.objects[i], t.Pose(m.objects[i]))
		}
	}
}

var paints = []uint32{0xc0281e, 0xf0c020, 0xe8e8e8, 0x20508c, 0x30343a, 0x2e7a58}

// addTraffic puts a car on each lane for every block. All keep one speed, and the two directions of streets are half
// a block out of step, so that they cross without meeting.
func (c *city) addTraffic() {
	for street := 1 - c.half; street < c.half; street++ {
		for side := range 4 {
			facing := turn(float32(side) * math.Pi / 2)
			lane := route{middle: facing.Rotate(vec3{float32(street)*pitch - roadHalf/2, 0, 0}), way: facing.Rotate(vec3{0, 0, 1}), reach: c.reach(), speed: 9}
			for i := range 2 * c.half {
				lane.start = (float64(i) + float64(side%2)/2 + float64(c.between(0, 0.12))) * pitch
				c.movers.add(c.Add(scene.Spec{Mesh: c.kit.car, Material: c.kit.paint, Pose: lane.heading(), Tint: scene.SRGB(c.anyOf(paints))}), lane)
			}
		}
	}
}

var clothes = []uint32{0xffffff, 0xffc8a8, 0xb8d8f0, 0xffe8a0, 0xe8a8a8, 0xb8e0c8}

// addCrowd fills the pavements of the middle streets.
func (c *city) addCrowd() {
	const spacing = 7
	model, err := figure.New()
	if err != nil {
		c.failures = append(c.failures, err)
		return
	}
	reach, streets := min(c.reach(), 4*pitch), min(c.half-1, 1)
	for street := -streets; street <= streets; street++ {
		for side := range 4 {
			facing := turn(float32(side) * math.Pi / 2)
			for i := range int(2 * reach / spacing) {
				middle := vec3{float32(street)*pitch + roadHalf + c.between(1.6, pavement-0.4), kerb, 0}
				way, pace := facing.Rotate(vec3{0, 0, float32(1 - 2*(i&1))}), float64(c.between(0.85, 1.15))
				path := route{facing.Rotate(middle), way, reach, float64(i)*spacing + float64(c.between(0, spacing)), pace * figure.WalkSpeed}
				person := c.Spawn(model)
				c.SetPose(person, path.heading())
				c.SetTint(person, scene.SRGB(c.anyOf(clothes)))
				c.Play(person, figure.Walk, scene.Playback{Time: c.random.Float64(), Speed: pace})
				c.movers.add(person, path)
			}
		}
	}
}
