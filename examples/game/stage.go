package main

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

// What casts look for. Every view shows all three.
const (
	floorLayer scene.Layers = 1 << iota
	wallLayer
	droneLayer
)

const (
	arenaRadius  = 17  // Metres, to the foot of the cliffs.
	tileRadius   = 1.1 // To a corner.
	beaconHeight = 4.2
)

var (
	beaconColor = mgl32.Vec3{1, 0.5, 0.18}
	moonlight   = mgl32.Vec3{0.45, 0.65, 1}
)

// stage is a floor of basalt columns, with cliffs round it and a beacon in its middle.
type stage struct {
	pillars []disc // Where drones cannot go.
	beacon  scene.Object
	rings   [2]scene.Object
}

// hexagon is a six-sided top at the origin, with a bevel round it, and with sides as far down as a depth.
func hexagon(depth float32) scene.Geometry {
	const bevel = 0.06
	type ring struct{ radius, y float32 }
	rings := []ring{{tileRadius - bevel, 0}, {tileRadius, -bevel}}
	if depth > 0 {
		rings = append(rings, ring{tileRadius, -depth})
	}
	g := scene.Geometry{Indices: []uint32{0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5}}
	for i, r := range rings {
		first := uint32(6 * i)
		for corner := range uint32(6) {
			g.Positions = append(g.Positions, atHeight(toward(turn*float32(corner)/6).Mul(r.radius), r.y))
			here := first + corner
			next := first + (corner+1)%6
			if i > 0 {
				g.Indices = append(g.Indices, here-6, here, next, here-6, next, next-6)
			}
		}
	}
	return g
}

func newStage(s *scene.Scene, k *kit) *stage {
	s.SetEnvironment(scene.Environment{
		Sun: scene.Sun{Direction: mgl32.Vec3{-0.5, 1, 0.6}, Color: moonlight, Intensity: 1.2, NoShadows: true},
		Sky: scene.Sky{
			Zenith: scene.SRGB(0x0c1430).Vec3(), Horizon: scene.SRGB(0x303a68).Vec3(),
			Ground: night.Vec3(), Cloud: scene.SRGB(0x283058).Vec3(), Light: 3,
		},
		ToneMap: scene.ToneMapFilmic, Bloom: 0.12,
	})
	st := &stage{beacon: s.Add(scene.Spec{Mesh: k.crystal, Material: k.flame, NoShadows: true, Pose: scene.Pose{
		Position: up.Mul(beaconHeight), Scale: mgl32.Vec3{0.5, 0.95, 0.5},
	}})}
	s.SetEmitter(st.beacon, k.embers, 30)
	for i := range st.rings {
		size := 1.1 + 0.25*float32(i)
		st.rings[i] = s.Add(scene.Spec{Mesh: k.ring, Material: k.flame, NoShadows: true, Pose: scene.Pose{
			Position: up.Mul(beaconHeight), Scale: mgl32.Vec3{size, size, size},
		}})
	}
	st.addColumns(s, k)
	st.update(s, 0, 1)
	return st
}

// addColumns walks a hexagonal grid by its axial coordinates.
func (st *stage) addColumns(s *scene.Scene, k *kit) {
	const reach, cliffWidth = 16, 8
	random := rand.New(rand.NewPCG(1, 1))
	for row := -reach; row <= reach; row++ {
		for column := -reach; column <= reach; column++ {
			place := mgl32.Vec3{float32(math.Sqrt(3)) * (float32(column) + float32(row)/2), 0, 1.5 * float32(row)}.Mul(tileRadius)
			spec := scene.Spec{Mesh: k.column, Material: k.stone, Layers: wallLayer}
			spec.Tint = mix(scene.SRGB(0x4c5468).Vec3(), scene.SRGB(0x6a7084).Vec3(), random.Float32()).Vec4(1)
			var height float32
			switch beyond := place.Len() - arenaRadius; {
			case beyond > cliffWidth:
				continue
			case beyond > 0:
				nearness := max(unit(place).Z(), 0) // The cliffs stay low where they would hide the hero.
				height = 1.5 + (1-nearness)*(0.3*beyond+1.6*random.Float32()) + 0.3*random.Float32()
				spec.NoShadows = true
			case row == 0 && column == 0:
				height = 1.5
				st.pillars = append(st.pillars, disc{place.X(), place.Z(), tileRadius + 2*elbowRoom})
			case row*row+row*column+column*column == 16:
				height = 1.9 + 0.5*random.Float32()
				st.pillars = append(st.pillars, disc{place.X(), place.Z(), tileRadius + 2*elbowRoom})
			default:
				spec.Mesh, spec.Layers, spec.NoShadows = k.tile, floorLayer, true
			}
			spec.Pose.Position = atHeight(place, height)
			s.Add(spec)
		}
	}
}

// update turns the beacon, and lets it burn at a share of its strength. It stays in place, so that the shadows of
// what stands still are kept.
func (st *stage) update(s *scene.Scene, seconds, strength float32) {
	flicker := 1 + 0.04*sin(7*seconds) + 0.03*sin(17*seconds)
	s.SetLight(st.beacon, scene.Light{Color: beaconColor, Intensity: 300 * strength * flicker, Range: 30, Shadows: true})
	s.SetVisible(st.beacon, strength > 0)
	s.SetRotation(st.beacon, facing(seconds))
	for i, ring := range st.rings {
		s.SetVisible(ring, strength > 0)
		s.SetRotation(ring, facing(seconds*(1.3-2*float32(i))).Mul(mgl32.QuatRotate(0.5, mgl32.Vec3{1, 0, 0})))
	}
}
