package extract_test

import (
	"math"
	"math/bits"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/scene"
)

// binned returns the lights that are in any of some bins, which are counted through the columns, rows and slices.
func binned(b *bench, u *drawlist.Uniforms, first, end int) map[uint32]bool {
	lights := map[uint32]bool{}
	words := asset.Cast[uint32](b.Memory.Device[drawlist.Bins])[u.FirstBin:]
	for bin := first; bin < end; bin++ {
		for word := range u.BinWords {
			for mask := words[drawlist.BinsPerAxis+uint32(bin)*u.BinWords+word]; mask != 0; mask &= mask - 1 {
				lights[u.FirstLight+u.DirectionalLights+32*word+uint32(bits.TrailingZeros32(mask))] = true
			}
		}
	}
	return lights
}

// visited returns the positions of the lights that the fragment shader would visit for a point.
func visited(b *bench, u *drawlist.Uniforms, point mgl32.Vec3) map[mgl32.Vec3]bool {
	const bins = drawlist.BinsPerAxis
	clip, depth := u.ClipFromWorld.Mul4x1(point.Vec4(1)), max(point.Sub(u.Eye).Dot(u.Forward), 1e-20)
	var in [3]map[uint32]bool
	var bin int
	for axis, place := range []float32{(clip[0]/clip[3] + 1) / 2 * bins, (clip[1]/clip[3] + 1) / 2 * bins, float32(math.Log2(float64(depth)))*u.SliceScale + u.SliceBias} {
		bin = int(min(max(place, 0), bins-1))
		in[axis] = binned(b, u, axis*bins+bin, axis*bins+bin+1)
	}
	words, lights := *read[uint32](b, drawlist.Bins, 4*(int(u.FirstBin)+bin)), map[mgl32.Vec3]bool{}
	for index := range in[2] {
		if word := (index - u.FirstLight - u.DirectionalLights) / 32; in[0][index] && in[1][index] && word >= words&0xFFFF && word < words>>16 {
			lights[b.light(index).Position] = true
		}
	}
	return lights
}

func TestBinsLoseNoLightThatReachesAPoint(t *testing.T) {
	type lamp struct {
		scene.Light
		position, axis mgl32.Vec3
	}
	d, s, lamps := newDice(1), scene.New(), make([]lamp, 1024)
	for i := range lamps {
		l, turn := &lamps[i], mgl32.Quat{W: d.signed(1), V: d.vector(1)}.Normalize()
		l.Light = scene.Light{Kind: scene.LightKind(i % 2), Intensity: 1, Range: 0.5 + 6*d.Float32(), OuterCone: 0.1 + 1.4*d.Float32()}
		l.position, l.axis = d.vector(20), turn.Rotate(mgl32.Vec3{0, 0, -1})
		s.SetLight(s.Add(scene.Spec{Pose: scene.Pose{Position: l.position, Rotation: turn}}), l.Light)
	}
	s.SetLight(s.Add(scene.Spec{}), scene.Light{Kind: scene.DirectionalLight, Intensity: 2})
	camera, flat, mirror := scene.Camera{Eye: mgl32.Vec3{3, 8, 15}, FOV: 1.2}, scene.Camera{Eye: mgl32.Vec3{10, 5, 10}, Height: 30}, mgl32.Vec4{0, 2, 0.3, 6}
	s.SetViews(scene.View{Camera: camera}, scene.View{Camera: flat}, scene.View{Camera: camera, Mirror: mirror}, scene.View{Camera: flat, Mirror: mirror})
	b := newBench(t, s, newPool(t, 3), 1, true, false)
	for i, pass := range b.Draw().Screens {
		u, reached, visits := b.view(&pass), 0, 0
		if u.DirectionalLights != 1 || b.light(u.FirstLight).Color[0] != 2 {
			t.Errorf("view %d lacks the directional light", i)
		}
		for points := 0; points < 500; {
			point := u.Eye.Mul(d.Float32()).Add(d.vector(20 * d.Float32()))
			if !inside(&u.ClipFromWorld, point) || pass.Mirrored && mirror.Dot(point.Vec4(1)) < 0 {
				continue
			}
			lights := visited(b, u, point)
			points, visits = points+1, visits+len(lights)
			for _, l := range lamps {
				offset := point.Sub(l.position)
				if offset.Len() >= l.Range || l.Kind == scene.SpotLight && float64(offset.Normalize().Dot(l.axis)) <= math.Cos(float64(l.OuterCone)) {
					continue
				}
				reached++
				if !lights[l.position] {
					t.Fatalf("view %d: light %+v reaches %v, but is not in its bins", i, l, point)
				}
			}
		}
		if reached < 500 || visits > 10*reached {
			t.Errorf("view %d: points were reached %d times, and visited %d lights", i, reached, visits)
		}
	}
}

func TestTheNearestSpotsInSightGetShadows(t *testing.T) {
	s := scene.New()
	s.SetEnvironment(scene.Environment{Sun: scene.Sun{NoShadows: true}})
	box := must(scene.NewMesh(scene.Cuboid(mgl32.Vec3{1, 1, 1})))
	for z := float32(20); z > -120; z -= 10 { // Each shines on a box ahead of it. The first two are behind the camera.
		s.SetLight(s.Add(scene.Spec{Pose: scene.At(0, 0, z)}), scene.Light{Kind: scene.SpotLight, Intensity: 1, Range: 4, Shadows: true})
		s.Add(scene.Spec{Mesh: box, Pose: scene.At(0, 0, z-2)})
	}
	b := newBench(t, s, nil, 1, false, false)
	if layers := len(b.Draw().Shadows); layers != drawlist.SpotShadows {
		t.Fatalf("got %d shadow maps", layers)
	}
	u := b.lastView()
	for index := range binned(b, u, 0, drawlist.BinsPerAxis) {
		light := b.light(index)
		if want := light.Position[2] > -10*drawlist.SpotShadows; want != (light.Shadow != drawlist.None) {
			t.Fatalf("got %+v", light)
		} else if !want {
			continue
		}
		shadow := u.Shadows[light.Shadow]
		if !inside(&shadow.ClipFromWorld, light.Position.Add(mgl32.Vec3{1.9, 0, -2})) || b.Frame.Shadows[int(shadow.Layer)].Objects() != 1 {
			t.Errorf("the map of %+v misses its cone or its box", light)
		}
	}
}

func TestCascadesCoverTheViewAndDoNotShimmer(t *testing.T) {
	const distance = 50
	for _, height := range []float32{0, 12} {
		d, s := newDice(2), scene.New()
		s.SetEnvironment(scene.Environment{Sun: scene.Sun{ShadowDistance: distance}})
		b := newBench(t, s, nil, 1, false, false)
		var first [drawlist.Cascades]drawlist.Shadow
		for frame := range 200 {
			eye := d.vector(30)
			camera := scene.Camera{Eye: eye, Target: eye.Add(d.vector(1)), Height: height}
			s.SetCamera(camera)
			b.Draw()
			cascades := b.lastView().Shadows[:drawlist.Cascades]
			if frame == 0 {
				copy(first[:], cascades)
			}
			for i, c := range cascades {
				// The same axes and scale, and a shift of whole texels, put every edge on the same texels.
				shift := c.ClipFromWorld.Col(3).Sub(first[i].ClipFromWorld.Col(3)).Mul(shadowSize / 2)
				if c.ClipFromWorld.Mat3() != first[i].ClipFromWorld.Mat3() || c.Texel != first[i].Texel ||
					math.Abs(math.Remainder(float64(shift[0]), 1))+math.Abs(math.Remainder(float64(shift[1]), 1)) > 0.02 {
					t.Fatalf("frame %d, cascade %d: moved by %v texels, from\n%vto\n%v", frame, i, shift, first[i].ClipFromWorld, c.ClipFromWorld)
				}
			}
			ray := camera.Ray(mgl32.Vec2{float32(d.IntN(2)) * 320, float32(d.IntN(2)) * 200}, mgl32.Vec2{320, 200})
			point, covered := ray.At(distance*d.Float32()/ray.Direction.Dot(b.lastView().Forward)), false
			for i := range cascades {
				covered = covered || inside(&cascades[i].ClipFromWorld, point)
			}
			if !covered {
				t.Fatalf("no cascade has %v, on an edge of the view of %+v", point, camera)
			}
		}
	}
}
