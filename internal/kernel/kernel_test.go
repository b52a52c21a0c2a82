package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
)

type block struct {
	position, scale [Block]mgl32.Vec3
	rotation        [Block]mgl32.Quat
	meshes          [Block]uint32
	bounds          []geom.Sphere
	matrices        [Block]geom.Affine
	spheres         [Block]geom.Sphere
	out             Composed
}

func (b *block) poses() Poses { return Poses{&b.position, &b.rotation, &b.scale} }

func randomBlock(seed uint64) *block {
	random := rand.New(rand.NewPCG(seed, 1))
	number := func() float32 { return random.Float32()*4 - 2 }
	vector := func() mgl32.Vec3 { return mgl32.Vec3{number(), number(), number()} }
	b := &block{bounds: []geom.Sphere{geom.NoSphere, {Center: vector(), Radius: 1}, {Center: vector(), Radius: 0.25}}}
	for i := range Block {
		b.position[i], b.scale[i], b.rotation[i] = vector().Mul(5), vector(), mgl32.Quat{W: number(), V: vector()}
		b.meshes[i] = random.Uint32N(3)
	}
	return b
}

func near(a, b []float32) bool {
	return slices.EqualFunc(a, b, func(x, y float32) bool { return geom.Abs(x-y) < 1e-4 })
}

func nearMatrix(a, b geom.Affine) bool {
	return near(a[0][:], b[0][:]) && near(a[1][:], b[1][:]) && near(a[2][:], b[2][:])
}

func TestComposeMatchesItsTwinAndMathgl(t *testing.T) {
	for seed := range uint64(200) {
		got := randomBlock(seed)
		got.position[3][1], got.scale[5][0], got.rotation[6] = float32(math.NaN()), float32(math.Inf(1)), mgl32.Quat{}
		want, n := *got, 8+8*int(seed%8)
		Compose(&got.out, &got.matrices, &got.spheres, got.poses(), &got.meshes, got.bounds, n)
		composePlain(&want.out, &want.matrices, &want.spheres, want.poses(), &want.meshes, want.bounds, n)
		if got.out.Valid != want.out.Valid || got.out.Mirrored != want.out.Mirrored || got.out.Valid&(1<<3|1<<5|1<<6) != 0 ||
			!near(got.out.Box.Min[:], want.out.Box.Min[:]) || !near(got.out.Box.Max[:], want.out.Box.Max[:]) {
			t.Fatalf("seed %d: got %+v, want %+v", seed, got.out, want.out)
		}
		for i := range n {
			if got.out.Valid>>i&1 == 0 {
				continue
			}
			reference := mgl32.Translate3D(got.position[i].Elem()).Mul4(got.rotation[i].Normalize().Mat4()).Mul4(mgl32.Scale3D(got.scale[i].Elem()))
			a, b := got.spheres[i].Center.Vec4(got.spheres[i].Radius), want.spheres[i].Center.Vec4(want.spheres[i].Radius)
			if !nearMatrix(got.matrices[i], want.matrices[i]) || !nearMatrix(got.matrices[i], geom.AffineOf(reference)) || !near(a[:], b[:]) {
				t.Fatalf("seed %d, object %d: got %v in %v, want %v in %v", seed, i, got.matrices[i], a, want.matrices[i], b)
			}
		}
	}
}

// sameShapes compares bit for bit, since one object may go through either form from one frame to the next.
func sameShapes(got, want *block) bool {
	for i := range Block {
		if want.out.Valid>>i&1 != 0 && (got.matrices[i] != want.matrices[i] || got.spheres[i] != want.spheres[i]) {
			return false
		}
	}
	return got.out.Valid == want.out.Valid && got.out.Mirrored&want.out.Valid == want.out.Mirrored&want.out.Valid && got.out.Box == want.out.Box
}

func TestEveryWayToComposeGivesTheSameBits(t *testing.T) {
	aligned := new([Block]geom.Affine) // Its size class starts on a cache line, which streaming needs.
	for seed := range uint64(200) {
		want := randomBlock(seed)
		want.position[seed%Block][1] = float32(math.NaN())
		whole := *want
		streamed := *want
		part := *want
		bound := *want
		composePlain(&want.out, &want.matrices, &want.spheres, want.poses(), &want.meshes, want.bounds, Block)
		Compose(&whole.out, &whole.matrices, &whole.spheres, whole.poses(), &whole.meshes, whole.bounds, Block)
		ComposeStreamed(&streamed.out, aligned, &streamed.matrices, &streamed.spheres, streamed.poses(), &streamed.meshes, streamed.bounds)
		Fence()
		streamed.matrices = *aligned
		if !sameShapes(&whole, want) || !sameShapes(&streamed, want) {
			t.Fatalf("seed %d: a whole block differs from its twin", seed)
		}

		whole.position[seed%Block][1] = 0
		matricesPlain(&whole.matrices, whole.poses(), Block)
		sound := MatricesStreamed(aligned, &streamed.matrices, whole.poses())
		Fence()
		if !sound || *aligned != whole.matrices {
			t.Fatalf("seed %d: streamed matrices differ from their twins", seed)
		}
		whole.rotation[seed%Block] = mgl32.Quat{}
		if MatricesStreamed(aligned, &streamed.matrices, whole.poses()) {
			t.Fatalf("seed %d: a rotation of zero went unnoticed", seed)
		}

		Compose(&part.out, &part.matrices, &part.spheres, part.poses(), &part.meshes, part.bounds, Block-8)
		Matrices(&bound.matrices, bound.poses(), Block)
		for i := range Block - 8 {
			if want.out.Valid>>i&1 != 0 && (part.matrices[i] != want.matrices[i] || part.spheres[i] != want.spheres[i] || bound.matrices[i] != want.matrices[i]) {
				t.Fatalf("seed %d: object %d differs from its twin", seed, i)
			}
		}

		products := make([]Product, Block)
		for i := range products {
			products[i] = Product{Out: uint16(i), Left: []uint16{Alone, uint16(i / 2)}[i%2], Right: uint16(i * 7 % Block)}
		}
		bound = *want
		Multiply(bound.matrices[:], products)
		multiplyPlain(want.matrices[:], products)
		keep := seed * 0x9E3779B97F4A7C15
		Bound(&bound.out, &bound.matrices, &bound.spheres, &bound.meshes, bound.bounds, keep, Block)
		boundPlain(&want.out, &want.matrices, &want.spheres, &want.meshes, want.bounds, keep, Block)
		if !sameShapes(&bound, want) {
			t.Fatalf("seed %d: products or their bounds differ from their twins", seed)
		}
	}
}

func TestCullMatchesItsTwin(t *testing.T) {
	var seen, hidden bool
	for seed := range uint64(200) {
		b := randomBlock(seed)
		composePlain(&b.out, &b.matrices, &b.spheres, b.poses(), &b.meshes, b.bounds, Block)
		camera := geom.Camera{Eye: b.position[0], Far: 12}.WithDefaults()
		volume := geom.Frustum(camera.Projection(1.5).Mul4(camera.View()))
		got, want := Cull(&b.spheres, &volume)&b.out.Valid, cullPlain(&b.spheres, &volume)
		if got != want {
			t.Fatalf("seed %d: got %x, want %x", seed, got, want)
		}
		seen, hidden = seen || got != 0, hidden || got != b.out.Valid
	}
	if !seen || !hidden {
		t.Fatal("the cases do not fall on both sides of the frustum")
	}
}

func TestTurnMatchesItsTwinExactly(t *testing.T) {
	for n := range Block {
		start, steps := randomBlock(uint64(n)).rotation, randomBlock(99).rotation
		got, want := start, start
		elsewhere := [Block]mgl32.Quat{}
		copy(elsewhere[n:], start[n:])
		Turn(got[:n], got[:], steps[:])
		Turn(elsewhere[:n], start[:], steps[:])
		turnPlain(want[:n], want[:], steps[:])
		if got != want || elsewhere != want {
			t.Fatalf("%d rotations: got %v, want %v", n, got, want)
		}
		for i := range n {
			if reference := start[i].Mul(steps[i]).Normalize(); got[i].Sub(reference).Len() > 1e-5 {
				t.Fatalf("got %v, and mathgl %v", got[i], reference)
			}
		}
	}
}

func TestStreamedRotationsAreCopiedAndJudgedAsByTheirTwin(t *testing.T) {
	nan, infinity := float32(math.NaN()), float32(math.Inf(-1))
	got, want := new([Block]mgl32.Quat), new([Block]mgl32.Quat)
	for odd, sound := range map[*mgl32.Quat]bool{
		{W: 1}: true, {V: mgl32.Vec3{0, 0, -1e-12}}: true, {W: 1e12}: true,
		{}: false, {W: 1e-20}: false, {V: mgl32.Vec3{1e19}}: false, {W: 1, V: mgl32.Vec3{0, -nan}}: false, {W: nan}: false, {W: infinity}: false,
	} {
		for at := range Block {
			from := randomBlock(uint64(at)).rotation
			from[at] = *odd
			if StreamRotations(got, &from) != sound || streamRotationsPlain(want, &from) != sound {
				t.Fatalf("with %v at %d, sound should be %v", *odd, at, sound)
			}
			Fence()
			if sound && (*got != from || *want != from) {
				t.Fatalf("with %v at %d, the copy differs", *odd, at)
			}
		}
	}
}

func TestLerpsAndMulMatchTheirTwins(t *testing.T) {
	a, b := randomBlock(1), randomBlock(2)
	var got, want [Block]mgl32.Quat
	LerpRotations(&got, &a.rotation, &b.rotation, 0.3)
	lerpRotationsPlain(&want, &a.rotation, &b.rotation, 0.3)
	if got != want {
		t.Errorf("rotations: got %v, want %v", got, want)
	}

	from, to, mixed := make([]float32, 21), make([]float32, 21), make([]float32, 21)
	for i := range from {
		from[i], to[i] = float32(i), float32(5*i)
	}
	Lerp(mixed, from, to, 0.25)
	for i, x := range mixed {
		if x != float32(2*i) {
			t.Fatalf("numbers: got %v", mixed)
		}
	}

	composePlain(&a.out, &a.matrices, &a.spheres, a.poses(), &a.meshes, a.bounds, Block)
	for i := 1; i < Block; i++ {
		left, right := a.matrices[i-1], a.matrices[i]
		var plain geom.Affine
		plain.Mul(&left, &right)
		reference := geom.AffineOf(left.Mat4().Mul4(right.Mat4()))
		Mul(&right, &left, &right)
		if !nearMatrix(right, plain) || !nearMatrix(plain, reference) {
			t.Fatalf("product: got %v, plain %v, mathgl %v", right, plain, reference)
		}
	}
}

func BenchmarkCompose(b *testing.B) {
	k := randomBlock(1)
	for name, compose := range map[string]func(*Composed, *[Block]geom.Affine, *[Block]geom.Sphere, Poses, *[Block]uint32, []geom.Sphere, int){
		"chosen": Compose, "plain": composePlain,
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				compose(&k.out, &k.matrices, &k.spheres, k.poses(), &k.meshes, k.bounds, Block)
			}
		})
	}
}
