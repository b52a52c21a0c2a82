package scenes

import (
	"errors"
	"strings"
	"testing"

	"github.com/weft/weft/cmd/vkdemo/internal/demo"
	"github.com/weft/weft/cmd/vkdemo/internal/demo/cubes"
	"github.com/weft/weft/scene"
)

func TestLoadsGrowWithTheObjects(t *testing.T) {
	type census struct{ meshes, materials, extras int }
	const nodesEach = 3 // A character's root, its mesh's node and the mesh. Joints become objects only when asked for.
	for name, c := range map[string]struct {
		load load
		want func(boxes int) census
	}{
		"plain":    {loadPlain, func(int) census { return census{8, 16, 0} }},
		"atlas":    {loadAtlas, func(boxes int) census { return census{8, boxes / 100, 0} }},
		"textures": {loadTextures, func(boxes int) census { return census{8, boxes / 100, 0} }},
		"meshes":   {loadMeshes, func(boxes int) census { return census{boxes / 10, 16, 0} }},
		"lights":   {loadLights, func(boxes int) census { return census{8, 16, boxes / 10} }},
		"stream":   {loadStream, func(boxes int) census { return census{8, 16, boxes / 10} }},
		"unseen":   {loadUnseen, func(boxes int) census { return census{8, 16, boxes / 50 * nodesEach} }},
	} {
		for _, boxes := range []int{200, 3000} {
			var built *field
			s, err := load(func(f *field) error {
				built = f
				return c.load(f)
			}).fill(&grid{Grid: &cubes.Grid{Config: cubes.Config{Objects: boxes}}})
			if err != nil {
				t.Fatal(err)
			}
			if got := (census{len(built.meshes), len(built.materials), s.Len() - boxes}); got != c.want(boxes) {
				t.Errorf("%s with %d boxes: got %+v, want %+v", name, boxes, got, c.want(boxes))
			}
		}
	}
}

func TestLoadsTakeOneObjectAndDeclineTooMany(t *testing.T) {
	for _, name := range Names() {
		if _, err := New(name, 1, 0); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	for name, cause := range map[string]string{"load-textures": "textures", "load-stream": "textures", "load-lights": "lights", "load-unseen": "characters"} {
		if _, err := New(name, scene.MaxObjects, 0); !errors.Is(err, errors.ErrUnsupported) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want too many %s", name, err, cause)
		}
	}
}

func TestNoTwoRunsOfObjectsShareAMaterial(t *testing.T) {
	const objects, every = 20_001, 100
	base, err := cubes.NewGrid(cubes.Config{Objects: objects}, demo.Overrides{})
	if err != nil {
		t.Fatal(err)
	}
	g := &grid{Grid: base, stateEvery: every}
	if err := g.makeTextured(); err != nil {
		t.Fatal(err)
	}
	runOf := map[*scene.Material]int{}
	for i := range objects {
		material := g.spec(i).Material
		if run, seen := runOf[material]; seen && run != i/every {
			t.Fatalf("runs %d and %d share a material", run, i/every)
		}
		runOf[material] = i / every
	}
	if _, err := New("still", mostTextures+1, 1); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("with too many textures: got %v", err)
	}
}
