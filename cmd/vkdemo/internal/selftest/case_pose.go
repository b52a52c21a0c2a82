package selftest

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

// hierarchy shows a chain in which each link turns and shrinks the next, and one mirrors it.
// The second frame moves only the root, and the third hides a link with all that hangs from it.
func hierarchy(s *stage) script {
	const links, mirrored, hidden = 6, 3, 4
	type link struct {
		object        scene.Object
		offset, scale mgl32.Vec2
		angle         float32
	}
	pose := func(l link) scene.Pose {
		return scene.Pose{Position: l.offset.Vec3(2), Rotation: turn(l.angle), Scale: l.scale.Vec3(1)}
	}
	shape := rect{0, -4, 28, 10}
	mesh := s.mesh(shape.geometry())
	var chain [links]link
	var parent scene.Object
	for i := range chain {
		l := link{offset: mgl32.Vec2{26, 0}, scale: mgl32.Vec2{0.9, 0.85}, angle: 0.4}
		if i == mirrored {
			l.scale[1] *= -1
		}
		l.object = s.add(scene.Spec{Mesh: mesh, Material: s.unlit(noise(i)), Pose: pose(l), Parent: parent})
		chain[i], parent = l, l.object
	}

	return func(frame int, want *expectation) {
		shown := links
		if frame < 2 {
			chain[0].offset, chain[0].angle = mgl32.Vec2{8, 12 + 20*float32(frame)}, -0.4*float32(frame)
			s.SetPose(chain[0].object, pose(chain[0]))
		} else {
			s.SetVisible(chain[hidden].object, false)
			shown = hidden
		}
		for i := range shown {
			want.fillQuad(shape.corners().mapped(func(point mgl32.Vec2) mgl32.Vec2 {
				for j := i; j >= 0; j-- {
					l := chain[j]
					point = l.offset.Add(turned(mgl32.Vec2{point.X() * l.scale.X(), point.Y() * l.scale.Y()}, l.angle))
				}
				return point
			}), noise(i))
		}
	}
}

// skinning shows 300 tiles in one mesh. Each follows a joint of its own, which an animation turns,
// and by a quarter a shared joint, which it slides.
func skinning(s *stage) script {
	const (
		columns, tiles = 20, 300
		shared         = tiles // The last joint.
		sharedWeight   = 0.25
		seconds        = 2
	)
	slide, tile := mgl32.Vec2{16, 12}, rect{-2.5, -2, 5, 4}
	center := func(i int) mgl32.Vec2 { return mgl32.Vec2{float32(4 + i%columns*6), float32(4 + i/columns*6)} }
	angle := func(i int) float32 { return 0.25 * float32(i%11-5) }
	keys := []float32{0, seconds}

	var g scene.Geometry
	var skin scene.Skin
	var nodes []scene.Node
	clip := scene.Animation{Name: "move"}
	for i := range tiles {
		tile.moved(center(i).Elem()).appendTo(&g, noise(i))
		for range 4 {
			g.Joints = append(g.Joints, [4]uint16{uint16(i), 0, 0, shared})
			g.Weights = append(g.Weights, mgl32.Vec4{1 - sharedWeight, 0, 0, sharedWeight})
		}
		nodes = append(nodes, scene.Node{Pose: scene.Pose{Position: center(i).Vec3(0)}})
		skin.Joints = append(skin.Joints, i)
		skin.InverseBind = append(skin.InverseBind, mgl32.Translate3D(-center(i).X(), -center(i).Y(), 0))
		end := turn(angle(i))
		clip.Channels = append(clip.Channels, scene.Channel{Node: i, Property: scene.NodeRotation, Times: keys, Values: []float32{0, 0, 0, 1, 0, 0, end.Z(), end.W}})
	}
	skin.Joints = append(skin.Joints, shared)
	skin.InverseBind = append(skin.InverseBind, mgl32.Ident4())
	clip.Channels = append(clip.Channels, scene.Channel{Node: shared, Property: scene.NodePosition, Times: keys, Values: []float32{0, 0, 0, slide.X(), slide.Y(), 0}})
	nodes = append(nodes, scene.Node{}, scene.Node{Skin: &skin, Parts: []scene.Part{{Mesh: s.mesh(g), Material: s.unlit(white)}}})
	root := s.Spawn(s.model(scene.ModelData{Nodes: nodes, Animations: []scene.Animation{clip}}))

	return func(frame int, want *expectation) {
		if frame == 0 {
			s.Play(root, clip.Name, scene.Playback{Once: true})
		}
		progress := float32(frame) / seconds
		for i := range tiles {
			want.fillQuad(tile.corners().mapped(func(point mgl32.Vec2) mgl32.Vec2 {
				byOwn, byShared := turned(point, progress*angle(i)), point.Add(slide.Mul(progress))
				return center(i).Add(byOwn.Mul(1 - sharedWeight)).Add(byShared.Mul(sharedWeight))
			}), noise(i))
		}
	}
}

// morphs shows three copies of a mesh, each with its own weights in each frame. One target widens it, and one shears it.
func morphs(s *stage) script {
	const copies = 3
	shape := rect{0, 0, 24, 20}
	widen := func(point mgl32.Vec2) mgl32.Vec2 { return mgl32.Vec2{2 * point.X(), 0} }
	shear := func(point mgl32.Vec2) mgl32.Vec2 { return mgl32.Vec2{point.Y(), point.Y() / 2} }
	g := shape.geometry()
	g.Targets = make([]scene.MorphTarget, 2)
	for _, point := range shape.corners() {
		g.Targets[0].Positions = append(g.Targets[0].Positions, widen(point).Vec3(0))
		g.Targets[1].Positions = append(g.Targets[1].Positions, shear(point).Vec3(0))
	}
	node := scene.Node{Name: "shape", Parts: []scene.Part{{Mesh: s.mesh(g), Material: s.unlit(noise(0))}}}
	model := s.model(scene.ModelData{Nodes: []scene.Node{node}})
	place := func(i int) mgl32.Vec2 { return mgl32.Vec2{16, float32(2 + 31*i)} }
	var roots [copies]scene.Object
	for i := range roots {
		roots[i] = s.Spawn(model)
		s.SetPosition(roots[i], place(i).Vec3(0))
	}

	return func(frame int, want *expectation) {
		for i, root := range roots {
			widened, sheared := float32((i+frame)%copies)/2, 0.75-0.5*float32((i+2*frame)%copies)
			s.SetMorphWeights(root, node.Name, widened, sheared)
			want.fillQuad(shape.corners().mapped(func(point mgl32.Vec2) mgl32.Vec2 {
				return place(i).Add(point).Add(widen(point).Mul(widened)).Add(shear(point).Mul(sheared))
			}), noise(0))
		}
	}
}
