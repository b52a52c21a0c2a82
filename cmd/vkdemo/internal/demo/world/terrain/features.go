package terrain

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Each plot has at most one tree, whose crown reaches no further than crownReach from its trunk.
const (
	plotBits   = 3
	plot       = 1 << plotBits
	crownReach = 4
)

type tree struct {
	root    Cell
	foliage Block
	size    float32 // From 0 to 1.
}

// trees appends those that may reach into a chunk or its rim, in an order that all chunks share.
func (s Seed) trees(key Key, list []tree) []tree {
	low := key.Origin().Add(-1-crownReach, 0, -1-crownReach)
	high := key.Origin().Add(Side+crownReach, 0, Side+crownReach)
	for z := low.Z >> plotBits; z <= high.Z>>plotBits; z++ {
		for x := low.X >> plotBits; x <= high.X>>plotBits; x++ {
			if t, ok := s.tree(x, z); ok {
				list = append(list, t)
			}
		}
	}
	return list
}

func (s Seed) tree(plotX, plotZ int) (tree, bool) {
	bits := int(Hash(plotX, plotZ, s.salted(saltTree)))
	x, z := plotX*plot+bits&0xFF%(plot-1), plotZ*plot+bits>>8&0xFF%(plot-1)
	chance := float64(bits>>16&0xFF) / 256
	if chance > 0.42+0.9*noise(s.salted(saltForest), float64(x)/70, float64(z)/70) {
		return tree{}, false
	}
	h := s.Height(x, z)
	drop := h - min(s.Height(x-1, z), s.Height(x+1, z), s.Height(x, z-1), s.Height(x, z+1))
	if h < Shore+2 || s.cover(x, z, h, drop) != Grass || s.nearFountain(x, z) {
		return tree{}, false
	}
	t := tree{root: Cell{x, h, z}, foliage: Leaves, size: Random(x, z, s.salted(saltTree))}
	switch season := noise(s.salted(saltSeason), float64(x)/90, float64(z)/90) + 0.9*float64(Random(x, z, s.salted(saltSeason))-0.5); {
	case h > Shore+11+int(8*t.size):
		t.foliage = Needles
	case season > 0.2:
		t.foliage = AutumnLeaves
	case season < -0.35:
		t.foliage = Blossom
	}
	return t, true
}

func (t tree) plant(c *Chunk) {
	trunk, top := 4+int(3*t.size), 0
	if t.foliage == Needles {
		top = 8 + int(5*t.size)
		trunk = top - 3
	} else {
		top = trunk + crownReach
	}
	for y := range trunk {
		c.put(t.root.Add(0, y, 0), Wood)
	}
	for y := 2; y <= top; y++ {
		for z := -crownReach; z <= crownReach; z++ {
			for x := -crownReach; x <= crownReach; x++ {
				at, across := t.root.Add(x, y, z), float32(x*x+z*z)
				var inside bool
				if t.foliage == Needles {
					radius := 0.3*float32(top-y) + 0.85 - 0.75*float32((top-y+1)&1) // Every other tier is drawn in.
					inside = across <= radius*radius
				} else {
					radius, up := 2.4+1.3*t.size, float32(y-trunk)
					inside = across+1.6*up*up <= radius*radius*(0.8+0.4*Random(at.X, at.Y, at.Z))
				}
				if inside {
					c.grow(at, t.foliage)
				}
			}
		}
	}
}

// Fountains stand in rows that follow the river, the first of them on alternate banks.
const (
	fountainGap    = 64
	fountainRowGap = 200
	fountainHeight = 4
)

// Fountain is a tower that bodies spring from.
type Fountain struct {
	Top    Cell // The free cell above it.
	Number int  // Counts along its row.
}

func (s Seed) fountainColumn(number, row int) (x, z int) {
	x = number * fountainGap
	return x, int(s.River(float64(x))) + row*fountainRowGap + (number&1*2-1)*int(s.Bank(float64(x))+2)
}

// nearestFountain goes by rows and numbers, which is exact for a place that is close to one.
func (s Seed) nearestFountain(x, z float64) (number, row int) {
	return int(math.Round(x / fountainGap)), int(math.Round((z - s.River(x)) / fountainRowGap))
}

func (s Seed) nearFountain(x, z int) bool {
	fx, fz := s.fountainColumn(s.nearestFountain(float64(x), float64(z)))
	return (x-fx)*(x-fx)+(z-fz)*(z-fz) < 12*12
}

func (s Seed) fountain(number, row int) Fountain {
	x, z := s.fountainColumn(number, row)
	return Fountain{Cell{x, max(s.Height(x, z), Shore) + fountainHeight, z}, number}
}

// Fountains returns the nearest fountain to a point, between its neighbours in the row.
func (s Seed) Fountains(p mgl32.Vec3) [3]Fountain {
	number, row := s.nearestFountain(float64(p[0]), float64(p[2]))
	return [...]Fountain{s.fountain(number-1, row), s.fountain(number, row), s.fountain(number+1, row)}
}

// buildFountains makes stepped towers with a lantern on top.
func (s Seed) buildFountains(c *Chunk) {
	for _, f := range s.Fountains(c.Key.Origin().Add(Side/2, 0, Side/2).Corner()) {
		for y := Bedrock; y < f.Top.Y; y++ {
			block, reach := Brick, min((f.Top.Y-y)/2, 2)
			if reach == 0 {
				block = Lantern
			}
			for z := -reach; z <= reach; z++ {
				for x := -reach; x <= reach; x++ {
					c.grow(Cell{f.Top.X + x, y, f.Top.Z + z}, block)
				}
			}
		}
	}
}
