// Package terrain is an endless world of one-metre blocks: how it is generated, looked up and meshed.
// Its chunks and lands never change, so the game, the physics and any job can share them without locks.
package terrain

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Block is what fills a cell.
type Block uint8

// The blocks from Stone on are solid.
const (
	Air Block = iota
	Flower
	Stone
	Earth
	Grass
	Sand
	Snow
	Wood
	Leaves
	AutumnLeaves
	Blossom
	Needles
	Brick
	Lantern
	kinds
)

// Solid reports whether a block hides its neighbours' faces, and stops what moves.
func (b Block) Solid() bool { return b >= Stone }

// Sizes are in blocks.
const (
	Side    = 1 << sideBits // Of a chunk.
	Bedrock = 2             // The layers that cannot be dug.
	Ceiling = 160           // The first layer that cannot be built in.
	Shore   = 12            // The first layer that is dry.

	sideBits = 5
	row      = Side + 2
	layer    = row * row
)

// SeaLevel is a little under the beaches, so that the two never share a plane.
const SeaLevel = Shore - 0.3

// Cell is a block's place: its corner with the least coordinates.
type Cell struct{ X, Y, Z int }

// CellAt returns the cell that holds a point.
func CellAt(p mgl32.Vec3) Cell { return Cell{floor(p[0]), floor(p[1]), floor(p[2])} }

func floor(x float32) int {
	whole := int(x)
	if float32(whole) > x {
		whole--
	}
	return whole
}

// Add returns the cell at an offset.
func (c Cell) Add(x, y, z int) Cell { return Cell{c.X + x, c.Y + y, c.Z + z} }

// Corner returns the cell's place as a point.
func (c Cell) Corner() mgl32.Vec3 { return mgl32.Vec3{float32(c.X), float32(c.Y), float32(c.Z)} }

// Foot returns the middle of the cell's floor.
func (c Cell) Foot() mgl32.Vec3 { return c.Corner().Add(mgl32.Vec3{0.5, 0, 0.5}) }

// Key returns the chunk that the cell is in.
func (c Cell) Key() Key { return Key{c.X >> sideBits, c.Z >> sideBits} }

// Key is a chunk's place, in chunks.
type Key struct{ X, Z int }

// Origin returns the chunk's first cell.
func (k Key) Origin() Cell { return Cell{k.X * Side, 0, k.Z * Side} }

// Distance returns how far a point is from the nearest part of the chunk, on the level.
func (k Key) Distance(p mgl32.Vec3) float32 {
	x, z := float32(k.X*Side)-p[0], float32(k.Z*Side)-p[2]
	x, z = max(x, -x-Side, 0), max(z, -z-Side, 0)
	return float32(math.Sqrt(float64(x*x + z*z)))
}

// Chunk is a column of the world, with a rim of one block copied from its neighbours so that it can be meshed alone.
// It never changes, so any goroutine may use it.
type Chunk struct {
	Key    Key
	blocks []Block // By layer, row and column. The last layer is all air.
}

// Edit is a block that differs from what the generator made.
type Edit struct {
	Cell  Cell
	Block Block
}

// With returns a copy of the chunk after an edit, which may lie in its rim.
func (c *Chunk) With(e Edit) *Chunk {
	edited := &Chunk{c.Key, make([]Block, max(len(c.blocks), (e.Cell.Y+2)*layer))}
	copy(edited.blocks, c.blocks)
	edited.put(e.Cell, e.Block)
	return edited
}

// index is for a cell of the chunk or of its rim. It is negative for any other.
func (c *Chunk) index(at Cell) int {
	x, z := at.X-c.Key.X*Side+1, at.Z-c.Key.Z*Side+1
	if uint(x) >= row || uint(z) >= row || uint(at.Y) >= uint(c.layers()) {
		return -1
	}
	return at.Y*layer + z*row + x
}

func (c *Chunk) layers() int { return len(c.blocks) / layer }

// put and grow are for a chunk that nobody else has yet.
func (c *Chunk) put(at Cell, b Block) {
	if i := c.index(at); i >= 0 {
		c.blocks[i] = b
	}
}

// grow is put, if the cell is free.
func (c *Chunk) grow(at Cell, b Block) {
	if i := c.index(at); i >= 0 && !c.blocks[i].Solid() {
		c.blocks[i] = b
	}
}

// Flat returns level stone of some height, on which to try what moves over terrain.
func Flat(key Key, height int) *Chunk {
	c := &Chunk{key, make([]Block, (height+1)*layer)}
	for i := range height * layer {
		c.blocks[i] = Stone
	}
	return c
}
