package city

import (
	"math"

	"github.com/weft/weft/scene"
)

const storey = 3.2

var (
	walls  = []uint32{0xc9b49a, 0xb07c66, 0x8f959c, 0xdcd2c0, 0x7d5c4e, 0xa8aea4}
	leaves = []uint32{0x4f7a34, 0x6a8a32, 0xb88a2c, 0x3e6a3c}
)

func (c *city) anyOf(colors []uint32) uint32 { return colors[c.random.IntN(len(colors))] }

// solid adds a mesh that is one unit tall, standing on a place.
func (c *city) solid(mesh *scene.Mesh, foot, size vec3, color uint32) {
	pose := scene.Pose{Position: foot.Add(vec3{0, size.Y() / 2, 0}), Scale: size}
	c.Add(scene.Spec{Mesh: mesh, Material: c.kit.matte, Pose: pose, Tint: scene.SRGB(color)})
}

// addBlocks goes in squares of two by two, since objects that are added together are culled together.
func (c *city) addBlocks() {
	for square := range c.half * c.half {
		for i := range 4 {
			column, row := square%c.half*2+i&1, square/c.half*2+i>>1
			c.addBlock(vec3{float32(column-c.half) + 0.5, 0, float32(row-c.half) + 0.5}.Mul(pitch))
		}
	}
}

func (c *city) addBlock(middle vec3) {
	const edge, lot = pitch/2 - roadHalf, pitch/2 - roadHalf - pavement
	c.solid(c.kit.box, middle.Sub(vec3{0, 1, 0}), vec3{pitch, 1, pitch}, 0x66666a)
	c.solid(c.kit.box, middle, vec3{2 * edge, kerb, 2 * edge}, 0x9a968e)
	downtown := 1 / (1 + middle.Len()/300)
	for side := range 4 {
		facing := turn(float32(side) * math.Pi / 2)
		at := func(along, out float32) vec3 { return middle.Add(facing.Rotate(vec3{along, kerb, out})) }
		storeys := 3 + int(c.between(0, 7)+c.between(0, 1)*c.between(0, 40)*downtown)
		c.addBuilding(at(lot/2, lot/2), lot-c.between(0.2, 1.5), storeys)
		c.addLamp(at(0, edge-0.6))
		for _, along := range [...]float32{-10, 10} {
			c.addTree(at(along, edge-0.9))
			dash := scene.Pose{Position: at(along, pitch/2).Sub(vec3{0, kerb, 0}), Rotation: facing, Scale: vec3{3, 0.02, 0.15}}
			if side < 2 {
				c.Add(scene.Spec{Mesh: c.kit.box, Material: c.kit.matte, Pose: dash, NoShadows: true})
			}
		}
	}
}

func (c *city) addBuilding(foot vec3, width float32, storeys int) {
	const across = 4
	height := float32(storeys)*storey + 1
	c.solid(c.kit.box, foot, vec3{width, height, width}, c.anyOf(walls))
	roof := foot.Add(vec3{0, height, 0})
	c.solid(c.kit.box, roof, vec3{width + 0.6, 0.4, width + 0.6}, 0x6c6864)
	c.solid(c.kit.box, roof.Add(vec3{c.between(-3, 3), 0, c.between(-3, 3)}), vec3{3, 2.4, 4}, 0x8a8884)
	for side := range 4 {
		facing := turn(float32(side) * math.Pi / 2)
		for i := range storeys * across {
			place := vec3{(float32(i%across) - 1.5) * width / across, (float32(i/across) + 0.6) * storey, width/2 + 0.04}
			window := scene.Spec{Mesh: c.kit.pane, Material: c.kit.glass, NoShadows: true}
			window.Pose = scene.Pose{Position: foot.Add(facing.Rotate(place)), Rotation: facing}
			if c.random.IntN(4) == 0 {
				window.Material = c.kit.lit
			}
			c.Add(window)
		}
	}
}

func (c *city) addLamp(foot vec3) {
	const height = 4.6
	c.solid(c.kit.post, foot, vec3{0.16, height, 0.16}, 0x24262a)
	globe := c.Add(scene.Spec{Mesh: c.kit.globe, Material: c.kit.lamp, Pose: scene.Pose{Position: foot.Add(vec3{0, height + 0.2, 0})}})
	if foot.Len() < 6*pitch { // Farther pools of light are never seen.
		c.SetLight(globe, scene.Light{Color: vec3{1, 0.72, 0.4}, Intensity: 60, Range: 11})
	}
}

func (c *city) addTree(foot vec3) {
	size := c.between(1.3, 1.9)
	c.solid(c.kit.post, foot, vec3{0.3, 3, 0.3}, 0x4a3828)
	pose := scene.Pose{Position: foot.Add(vec3{0, 2.6 + size, 0}), Rotation: turn(c.between(0, 6)), Scale: vec3{size, 1.15 * size, size}}
	c.Add(scene.Spec{Mesh: c.kit.crown, Material: c.kit.matte, Pose: pose, Tint: scene.SRGB(c.anyOf(leaves))})
}
