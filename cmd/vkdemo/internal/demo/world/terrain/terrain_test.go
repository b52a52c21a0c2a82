package terrain

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func generate(t testing.TB, s Seed, key Key, edits ...Edit) *Chunk {
	t.Helper()
	c, err := s.Generate(t.Context(), key, edits)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestRimsMatchTheNeighbours(t *testing.T) {
	var land Land
	seen := map[Block]bool{}
	for z := -2; z <= 6; z++ {
		for x := -1; x <= 1; x++ {
			land.Put(generate(t, 1, Key{x, z}))
		}
	}
	for z := -1; z <= 5; z++ {
		c := land.Chunk(Key{0, z})
		for i := range Ceiling * layer {
			at, got := c.Key.Origin().Add(i%row-1, i/layer, i%layer/row-1), Air
			if i < len(c.blocks) {
				got = c.blocks[i]
			}
			if want := land.At(at); got != want {
				t.Fatalf("chunk %v has %d at %v, but its owner has %d", c.Key, got, at, want)
			}
			if at.X == -1 {
				seen[got] = true
			}
		}
	}
	if !seen[Brick] || !seen[Leaves] && !seen[Blossom] && !seen[Needles] {
		t.Errorf("no fountain or no tree crosses a border here, only %v", seen)
	}
}

func TestSeedDecidesTheLand(t *testing.T) {
	key := Key{-1000, 77}
	if a := generate(t, 1, key); !slices.Equal(a.blocks, generate(t, 1, key).blocks) || slices.Equal(a.blocks, generate(t, 2, key).blocks) {
		t.Error("the blocks are not a function of the seed")
	}
}

func TestEditLeavesTheOldChunkAlone(t *testing.T) {
	var before, after Land
	edit := Edit{Cell{-3, Ceiling - 1, 4}, Lantern}
	before.Put(generate(t, 1, edit.Cell.Key()))
	after.Put(before.Chunk(edit.Cell.Key()).With(edit))
	if before.At(edit.Cell) != Air || after.At(edit.Cell) != Lantern || after.Top(-3, 4).Y != Ceiling {
		t.Errorf("before %d, after %d", before.At(edit.Cell), after.At(edit.Cell))
	}
}

func TestFacesPointOutwardsAndCornersAreShaded(t *testing.T) {
	c := Flat(Key{}, 5).With(Edit{Cell{8, 5, 8}, Stone})
	g, err := new(Mesher).Mesh(t.Context(), c)
	if want := 4 * (Side*Side + 4); err != nil || len(g.Positions) != want {
		t.Fatalf("got %d vertices and %v, want %d", len(g.Positions), err, want)
	}
	for corners := range slices.Chunk(g.Indices, 3) {
		a, b, c := g.Positions[corners[0]], g.Positions[corners[1]], g.Positions[corners[2]]
		if got := b.Sub(a).Cross(c.Sub(a)); got != g.Normals[corners[0]] {
			t.Fatalf("the triangle at %v faces %v, but its normal is %v", a, got, g.Normals[corners[0]])
		}
	}
	for i, p := range g.Positions {
		if g.Normals[i][1] != 1 || p[1] != 5 {
			continue
		}
		open := color(Stone, CellAt(g.Positions[i/4*4].Add(g.Positions[i/4*4+2]).Mul(0.5)).Add(0, -1, 0))
		if touches := (p[0] == 8 || p[0] == 9) && (p[2] == 8 || p[2] == 9); touches != (g.Colors[i][1] < open[1]) {
			t.Errorf("the floor's corner at %v is %v, and in the open %v", p, g.Colors[i], open)
		}
	}
}

func TestMesherReusesItsBuffers(t *testing.T) {
	var m Mesher
	c, ctx := generate(t, 1, Key{1, 4}), t.Context()
	if n := testing.AllocsPerRun(2, func() { _, _ = m.Mesh(ctx, c) }); n != 0 {
		t.Errorf("meshing allocates %v times", n)
	}
}

func TestWorkStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, generateErr := Seed(1).Generate(ctx, Key{}, nil)
	_, meshErr := new(Mesher).Mesh(ctx, Flat(Key{}, 20))
	if !errors.Is(generateErr, context.Canceled) || !errors.Is(meshErr, context.Canceled) {
		t.Errorf("got %v and %v", generateErr, meshErr)
	}
}

func TestCastFindsTheFirstBlock(t *testing.T) {
	var land Land
	land.Put(generate(t, 1, Key{-1, -1}))
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		origin := land.Top(-16, -16).Foot().Add(mgl32.Vec3{random.Float32(), 9, random.Float32()})
		direction := mgl32.Vec3{random.Float32() - 0.5, -1, random.Float32() - 0.5}.Normalize()
		hit, before, ok := land.Cast(origin, direction, 100)
		if !ok || !land.At(hit).Solid() || land.At(before).Solid() || hit.Corner().Sub(before.Corner()).Len() != 1 {
			t.Fatalf("from %v along %v: %v, %v, %v", origin, direction, hit, before, ok)
		}
		for p := origin; p.Sub(hit.Foot().Add(mgl32.Vec3{0, 0.5, 0})).Len() > 0.9; p = p.Add(direction.Mul(0.02)) {
			if land.At(CellAt(p)).Solid() {
				t.Fatalf("the ray went through %v on its way to %v", CellAt(p), hit)
			}
		}
	}
	for _, direction := range []mgl32.Vec3{{0, 1, 0}, {}} {
		if _, _, ok := land.Cast(mgl32.Vec3{-5, Ceiling, -5}, direction, 100); ok {
			t.Errorf("a ray along %v hit the sky", direction)
		}
	}
}

func BenchmarkChunk(b *testing.B) {
	var m Mesher
	for i := 0; b.Loop(); i++ {
		_, _ = m.Mesh(b.Context(), generate(b, 1, Key{i % 16, i / 16 % 16}))
	}
}
