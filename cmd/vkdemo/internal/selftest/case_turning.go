package selftest

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

const handCell = 8

// hand is a bar that turns by quarters about the middle of its cell.
type hand struct {
	pivot    mgl32.Vec3
	quarters int
	length   float32
}

// turning changes each column of many neighbours' poses in turn. A discrete GPU composes their matrices itself.
func turning(s *stage) script {
	bar := s.mesh(rect{0, 0, 1, 1}.geometry())
	material := s.textured(white, scene.Map{})
	hands := make([]hand, width/handCell*(height/handCell))
	objects := make([]scene.Object, len(hands))
	for i := range hands {
		home := cell(i, handCell)
		hands[i] = hand{pivot: mgl32.Vec3{home.x + 3, home.y + 3, 0}, length: 2}
		objects[i] = s.add(scene.Spec{Mesh: bar, Material: material, Tint: noise(i).Vec4(1), Pose: hands[i].pose()})
	}
	return func(frame int, want *expectation) {
		for i := range hands {
			h := &hands[i]
			switch frame {
			case 1, 2, 5:
				h.quarters += 1 + i%3
			case 3:
				h.length = float32(1 + 2*(i%2))
			case 4:
				h.pivot = h.pivot.Add(mgl32.Vec3{1, 1, 0})
			}
			s.SetPose(objects[i], h.pose())
			want.fill(h.covers(), noise(i))
		}
	}
}

func (h hand) pose() scene.Pose {
	rotation := mgl32.QuatRotate(float32(h.quarters)*math.Pi/2, mgl32.Vec3{0, 0, 1})
	return scene.Pose{Position: h.pivot, Rotation: rotation, Scale: mgl32.Vec3{h.length, 1, 1}}
}

func (h hand) covers() rect {
	r := rect{0, 0, h.length, 1}
	for range h.quarters {
		r = rect{-r.y - r.height, r.x, r.height, r.width}
	}
	return r.moved(h.pivot.X(), h.pivot.Y())
}
