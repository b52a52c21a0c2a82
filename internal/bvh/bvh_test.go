package bvh

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func cube(x, y, z, half float32) Box {
	box := Box{{x, y, z}, {x, y, z}}
	box.Widen(half)
	return box
}

// depth also checks each node against its children.
func (t *Moving) depth(test *testing.T, at Leaf) int {
	node := &t.nodes[at]
	if node.isLeaf() {
		return 1
	}
	for _, child := range node.children {
		if t.nodes[child].parent != at || !node.box.contains(&t.nodes[child].box) {
			test.Fatalf("node %d does not hold its child %d", at, child)
		}
	}
	return 1 + max(t.depth(test, node.children[0]), t.depth(test, node.children[1]))
}

type counter int

func (c *counter) Visit(uint32)   { *c++ }
func (c *counter) Limit() float32 { return math.MaxFloat32 }

func TestTreesStayShallowHoweverItemsCome(t *testing.T) {
	const count = 4096
	random := rand.New(rand.NewPCG(1, 2))
	for name, c := range map[string]struct {
		box func(i int) Box
		met counter // By a ray down the Y axis.
	}{
		"in one place": {func(int) Box { return cube(0, 0, 0, 1) }, count},
		"in a line":    {func(i int) Box { return cube(float32(3*i), 0, 0, 1) }, 1},
		"in rows":      {func(i int) Box { return cube(float32(i%64*3), 0, float32(i/64*3), 1) }, 1},
		"on the ground": {func(i int) Box {
			if i == 0 {
				return Box{{-1000, 0, -1000}, {1000, 0, 1000}}
			}
			return cube(5+500*random.Float32(), 1, 500*random.Float32(), 1)
		}, 1},
	} {
		var inserted, filled Moving
		var items []Item
		for i := range count {
			items = append(items, Item{c.box(i), uint32(i)})
			inserted.Insert(items[i])
		}
		leaves := make([]Leaf, count)
		filled.Fill(items, func(id uint32, leaf Leaf) { leaves[id] = leaf })
		for _, shift := range []float32{77, 0} {
			for _, item := range items {
				moved := Box{item.Box[0].Add(mgl32.Vec3{shift}), item.Box[1].Add(mgl32.Vec3{shift})}
				filled.Move(leaves[item.ID], &moved)
			}
		}
		var ray Ray
		ray.Set([3]float64{0, 9, 0}, [3]float64{0, -1, 0}, [3]float64{})
		for _, tree := range []*Moving{&inserted, &filled} {
			var met counter
			tree.Trace(&ray, &met)
			if depth := tree.depth(t, tree.root); depth > 36 || met != c.met {
				t.Errorf("%s: the depth is %d, and the ray meets %d", name, depth, met)
			}
		}
		for _, leaf := range leaves {
			filled.Remove(leaf)
		}
		if filled.root != 0 {
			t.Errorf("%s: something is left", name)
		}
	}
}
