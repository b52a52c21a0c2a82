package scenes

import (
	"cmp"
	"image"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

// A field is a flat square of boxes a metre apart, all in view of a drifting camera. Unless a load changes it,
// it has 8 meshes and 16 untextured materials, and one box in 100 turns.
type field struct {
	*scene.Scene
	boxes, side int
	random      *rand.Rand
	meshes      []*scene.Mesh     // Each box takes one at random,
	materials   []*scene.Material // and one of these.
	tick        func(*scene.Tick) // The load's own work in each tick.
	turnEvery   int               // One box in this many turns.
	chain       int               // Boxes from a root to its leaf.
	err         error             // The first asset that could not be made.
}

// fill builds the field with the load. Of the grid it takes only the number of objects.
func (l load) fill(g *grid) (Scene, error) {
	f := &field{
		Scene: scene.New(), boxes: g.Objects, side: max(int(math.Ceil(math.Sqrt(float64(g.Objects)))), 1),
		random: rand.New(rand.NewPCG(1, 2)), tick: func(*scene.Tick) {}, turnEvery: 100, chain: 1,
	}
	f.SetEnvironment(scene.Environment{Sun: scene.Sun{NoShadows: true}})
	f.meshes = repeat(8, f.newMesh)
	f.materials = repeat(16, func() *scene.Material { return f.newMaterial(nil) })
	if err := l(f); err != nil {
		return Scene{}, err
	}
	turning := f.addBoxes()
	steps := slices.Repeat([]mgl32.Quat{mgl32.QuatRotate(0.01, mgl32.Vec3{0, 1, 0})}, len(turning))
	turn := func(b scene.Batch) { b.Turn(steps[b.Begin:b.End]) }
	return Scene{Scene: f.Scene, Tick: func(t *scene.Tick) error {
		t.SetCamera(f.camera(t.Time))
		t.Update(turning, turn)
		f.tick(t)
		return f.err
	}}, cmp.Or(f.err, f.Err())
}

func (f *field) addBoxes() (turning []scene.Object) {
	var box scene.Object
	for i := range f.boxes {
		kind := f.random.Int() // One number for both, as a kind of prop has one mesh and one material.
		spec := scene.Spec{
			Mesh:     f.meshes[kind%len(f.meshes)],
			Material: f.materials[kind%len(f.materials)],
			Pose:     scene.At(float32(i%f.side), 0, float32(i/f.side)),
		}
		if i%f.chain != 0 {
			spec.Parent, spec.Pose = box, scene.At(0.25, 0, 0)
		}
		box = f.Add(spec)
		if i%f.turnEvery == 0 {
			turning = append(turning, box)
		}
	}
	return turning
}

// height is the camera's. Its least keeps a small field's swinging chains in view.
func (f *field) height() float32 { return 1.5 * float32(max(f.side, 20)) }

func (f *field) camera(time float64) scene.Camera {
	sin, cos := math.Sincos(time)
	middle := mgl32.Vec3{float32(f.side / 2), 0, float32(f.side / 2)}
	drift := f.height() / 95
	return scene.Camera{Eye: middle.Add(mgl32.Vec3{drift * float32(sin), f.height(), drift * float32(4+cos)}), Target: middle}
}

// behind is a place that the camera cannot see.
func (f *field) behind() scene.Pose { return scene.At(0, 7*f.height(), 0) }

// oneIn returns how many of a thing there are if there is one for so many boxes, and at least one.
func (f *field) oneIn(boxes int) int { return max(f.boxes/boxes, 1) }

func (f *field) newMesh() *scene.Mesh {
	mesh, err := scene.NewMesh(scene.Cuboid(mgl32.Vec3{0.5, 0.5 + f.random.Float32(), 0.5}))
	f.err = cmp.Or(f.err, err)
	return mesh
}

// newMaterial has a colour of its own. The texture may be nil.
func (f *field) newMaterial(texture *scene.Texture) *scene.Material {
	return scene.NewMaterial(scene.Surface{
		BaseColor:    scene.SRGB(f.random.Uint32N(1 << 24)),
		BaseColorMap: scene.Map{Texture: texture},
		Roughness:    0.5,
	})
}

func (f *field) newTexture() *scene.Texture {
	texture, err := scene.NewTexture(image.NewGray(image.Rect(0, 0, 16, 16)), scene.EncodingSRGB)
	f.err = cmp.Or(f.err, err)
	return texture
}

func repeat[T any](n int, create func() T) []T {
	values := make([]T, n)
	for i := range values {
		values[i] = create()
	}
	return values
}
