package terrain

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

// A block's colour drifts between two across the land, and differs from its neighbour's by up to the grain.
var palette = [kinds]struct {
	from, to mgl32.Vec4
	grain    float32
}{
	Stone:        {scene.SRGB(0x77747c), scene.SRGB(0xa8957f), 0.14},
	Earth:        {scene.SRGB(0x76573c), scene.SRGB(0x8a6844), 0.16},
	Grass:        {scene.SRGB(0x4c8a38), scene.SRGB(0x9ab544), 0.12},
	Sand:         {scene.SRGB(0xe2c284), scene.SRGB(0xecd29c), 0.07},
	Snow:         {scene.SRGB(0xeef3fc), scene.SRGB(0xffffff), 0.03},
	Wood:         {scene.SRGB(0x5c412e), scene.SRGB(0x73543a), 0.2},
	Leaves:       {scene.SRGB(0x38782f), scene.SRGB(0x7aa634), 0.3},
	AutumnLeaves: {scene.SRGB(0xcf5226), scene.SRGB(0xf0b232), 0.3},
	Blossom:      {scene.SRGB(0xec93b4), scene.SRGB(0xfcd0dc), 0.2},
	Needles:      {scene.SRGB(0x245640), scene.SRGB(0x437646), 0.3},
	Brick:        {scene.SRGB(0xcdc4b6), scene.SRGB(0xe0d8c8), 0.2},
	Lantern:      {scene.SRGB(0xffc878), scene.SRGB(0xffc878), 0},
}

var petals = [...]mgl32.Vec4{scene.SRGB(0xfffaf0), scene.SRGB(0xffd23c), scene.SRGB(0xe8483c), scene.SRGB(0xa284f0)}

// color returns a block's linear colour. Alpha is 0 for one that glows, and otherwise 1.
func color(b Block, at Cell) mgl32.Vec4 {
	if b == Flower {
		return petals[Hash(at.X>>3, at.Z>>3, int(Hash(at.X, 0, at.Z)&1))%uint32(len(petals))]
	}
	x, z := float64(at.X)/23, float64(at.Z)/23
	if b == Stone {
		x, z = (x+z)/3, float64(at.Y)/3.1 // Strata.
	}
	p := &palette[b]
	drift := float32(ramp(-0.8, 0.8, noise(saltTint, x, z)))
	c := p.from.Add(p.to.Sub(p.from).Mul(drift)).Mul(1 - p.grain*Random(at.X, at.Y, at.Z))
	c[3] = 1
	if b == Lantern {
		c[3] = 0
	}
	return c
}
