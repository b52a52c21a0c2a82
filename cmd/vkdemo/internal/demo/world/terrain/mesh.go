package terrain

import (
	"context"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

// face is one of a block's six. Offsets are into a chunk's blocks.
type face struct {
	normal  mgl32.Vec3
	front   int
	corners [4]mgl32.Vec3 // Counter-clockwise.
	beside  [4][2]int     // For each corner, from the cell in front to the two that touch it there.
}

var faces = func() (list [6]face) {
	strides := [3]int{1, layer, row}
	for i := range list {
		f, axis, outward := &list[i], i/2, i&1
		u, v := (axis+2-outward)%3, (axis+1+outward)%3
		f.normal[axis], f.front = float32(2*outward-1), (2*outward-1)*strides[axis]
		for k, at := range [4][2]int{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
			f.corners[k][axis], f.corners[k][u], f.corners[k][v] = float32(outward), float32(at[0]), float32(at[1])
			f.beside[k] = [2]int{(2*at[0] - 1) * strides[u], (2*at[1] - 1) * strides[v]}
		}
	}
	return list
}()

// openness is the light that reaches a corner, by how many of the three cells round it are solid.
var openness = [4]float32{1, 0.68, 0.5, 0.36}

// Mesher turns chunks into triangles, and keeps its buffers from one to the next.
// One goroutine at a time may use it. The zero value is ready.
type Mesher struct{ geometry scene.Geometry }

// Mesh returns the faces that touch air, relative to the chunk's origin, with ambient occlusion in their colours.
// Faces are not merged, since a corner in the middle of another face's edge lets the sky sparkle through.
// The result is valid until the next call. Mesh stops soon after ctx ends.
func (m *Mesher) Mesh(ctx context.Context, c *Chunk) (scene.Geometry, error) {
	g := &m.geometry
	g.Positions = g.Positions[:0]
	g.Normals = g.Normals[:0]
	g.Colors = g.Colors[:0]
	g.Indices = g.Indices[:0]
	for y := Bedrock - 1; y < c.layers()-1; y++ {
		if y%8 == 0 {
			if err := pause(ctx); err != nil {
				return scene.Geometry{}, err
			}
		}
		for z := range Side {
			first := y*layer + (z+1)*row + 1
			for x, b := range c.blocks[first : first+Side] {
				if b != Air && c.exposed(first+x) {
					m.block(c, first+x, Cell{x, y, z})
				}
			}
		}
	}
	return *g, pause(ctx)
}

func (c *Chunk) exposed(i int) bool {
	b := c.blocks
	return !min(b[i+layer], b[i-layer], b[i+row], b[i-row], b[i+1], b[i-1]).Solid()
}

func (m *Mesher) block(c *Chunk, i int, local Cell) {
	at := c.Key.Origin().Add(local.X, local.Y, local.Z)
	tint := color(c.blocks[i], at)
	if c.blocks[i] == Flower {
		if c.blocks[i-layer].Solid() {
			m.flower(local, at, tint)
		}
		return
	}
	for k := range faces {
		f := &faces[k]
		front := i + f.front
		if c.blocks[front].Solid() {
			continue
		}
		var light [4]float32
		for corner, beside := range f.beside {
			a, b := c.count(front+beside[0]), c.count(front+beside[1])
			light[corner] = openness[a+b+max(a&b, c.count(front+beside[0]+beside[1]))]
		}
		m.quad(f, local.Corner(), 1, tint, light)
	}
}

func (c *Chunk) count(i int) int {
	if c.blocks[i].Solid() {
		return 1
	}
	return 0
}

// flower is a small cube somewhere on its cell's floor.
func (m *Mesher) flower(local, at Cell, tint mgl32.Vec4) {
	const size = 0.22
	corner := local.Corner().Add(mgl32.Vec3{Random(at.X, 1, at.Z), 0, Random(at.X, 2, at.Z)}.Mul(1 - size))
	for k := range faces {
		if faces[k].normal[1] >= 0 {
			m.quad(&faces[k], corner, size, tint, [4]float32{1, 1, 1, 1})
		}
	}
}

func (m *Mesher) quad(f *face, origin mgl32.Vec3, size float32, tint mgl32.Vec4, light [4]float32) {
	g := &m.geometry
	first := uint32(len(g.Positions))
	for k := range f.corners {
		g.Positions = append(g.Positions, origin.Add(f.corners[k].Mul(size)))
		g.Colors = append(g.Colors, mgl32.Vec4{tint[0] * light[k], tint[1] * light[k], tint[2] * light[k], tint[3]})
	}
	g.Normals = append(g.Normals, f.normal, f.normal, f.normal, f.normal)
	// Cutting along the brighter diagonal keeps a dark corner from streaking across the face.
	if light[0]+light[2] >= light[1]+light[3] {
		g.Indices = append(g.Indices, first, first+1, first+2, first, first+2, first+3)
	} else {
		g.Indices = append(g.Indices, first+1, first+2, first+3, first+1, first+3, first)
	}
}
