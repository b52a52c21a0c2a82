package terrain

import (
	"context"
	"math"
	"runtime"
)

// Seed is a world. Each of its features is a function of the seed and the place alone, so chunks agree along their
// borders in whatever order they are made. Any goroutine may use it.
type Seed int

// Each kind of noise has its own salt.
const (
	saltBanks = iota
	saltWidth
	saltHills
	saltCliffs
	saltRanges
	saltPeaks
	saltLakes
	saltSnow
	saltForest
	saltSeason
	saltTree
	saltFlowers
	_ // Without it, the salts and so the land would change.
	saltTint
	salts
)

func (s Seed) salted(salt int) int { return int(s)*salts + salt }

const (
	deepest  = Shore - 8
	treeLine = Shore + 38
	snowLine = Shore + 46
	tallest  = 16 // Of what stands on the ground.
)

// River returns the z at which the river, which runs along x for ever, has its middle.
func (s Seed) River(x float64) float64 {
	return 62*math.Sin(x/95+float64(s)) + 60*math.Sin(x/290)
}

// Bank returns about how far the banks are from the river's middle.
func (s Seed) Bank(x float64) float64 {
	return 29 + 11*math.Sin(x/67+0.6) + 10*noise(s.salted(saltWidth), x/170, 0.5)
}

// Height returns how many layers of ground a column has, before edits and without what grows on it.
func (s Seed) Height(column, row int) int {
	x, z := float64(column), float64(row)
	across := z - s.River(x)
	inland := math.Abs(across) - s.Bank(x) + 15*rolling(s.salted(saltBanks), 3, x/55, z/55)

	h := mix(-8, 0, ramp(-20, 3, inland)) + 2.4*ramp(-3, 16, inland)
	h += (3.5 + 8*rolling(s.salted(saltHills), 3, x/60, z/60)) * ramp(4, 45, inland)
	// Cliffs and mountains stand back from the bank that is towards -Z, to let a low sun into the valley.
	cliffs := rolling(s.salted(saltCliffs), 4, x/120, z/120)
	h += (11*ramp(0.14, 0.19, cliffs) + 7*ramp(0.3, 0.34, cliffs)) * ramp(0, 9, inland) * (1 - ramp(-10, -20, across)*ramp(70, 25, inland))
	if inland > 20 {
		ranges := ramp(-0.95, 0.15, noise(s.salted(saltRanges), x/330, z/330)) * ramp(20, 115, inland)
		ranges *= ramp(-30, 10, across) + ramp(-100, -250, across)
		h += 100 * ranges * ridged(s.salted(saltPeaks), 5, x/135, z/135)
		h = mix(h, -8, ramp(0.1, 0.7, noise(s.salted(saltLakes), x/420, z/420))*ramp(130, 260, inland))
	}
	return min(max(Shore+int(math.Floor(h)), deepest), Ceiling-tallest)
}

// cover returns the top block of a column, given how far it stands above its lowest neighbour.
func (s Seed) cover(x, z, height, drop int) Block {
	ragged := noise(s.salted(saltSnow), float64(x)/11, float64(z)/11)
	switch level := float64(height); {
	case level+6*ragged > snowLine && drop < 5:
		return Snow
	case drop > 2, drop > 1 && level+9*ragged > treeLine-16, level+7*ragged > treeLine:
		return Stone
	case level+0.9*ragged < Shore+1.4:
		return Sand
	}
	return Grass
}

// pause ends a job that is no longer wanted. Go has no priorities, so it also lets a waiting frame have the core.
func pause(ctx context.Context) error {
	runtime.Gosched()
	return ctx.Err()
}

// Generate makes a chunk, with the edits that lie in it or in its rim. It stops soon after ctx ends.
func (s Seed) Generate(ctx context.Context, key Key, edits []Edit) (*Chunk, error) {
	const reach = row + 2 // The rim's columns need their neighbours' heights.
	var heights [reach][reach]int
	origin, top := key.Origin(), Shore
	for z := range reach {
		if z%12 == 0 {
			if err := pause(ctx); err != nil {
				return nil, err
			}
		}
		for x := range reach {
			heights[z][x] = s.Height(origin.X+x-2, origin.Z+z-2)
			top = max(top, heights[z][x])
		}
	}
	trees := s.trees(key, make([]tree, 0, 80))
	for _, t := range trees {
		top = max(top, t.root.Y)
	}
	top += tallest
	for _, e := range edits {
		top = max(top, e.Cell.Y+1)
	}

	c := &Chunk{key, make([]Block, (top+1)*layer)}
	for z := 1; z <= row; z++ {
		for x := 1; x <= row; x++ {
			h := heights[z][x]
			s.fill(c, origin.Add(x-2, h, z-2), h-min(heights[z-1][x], heights[z+1][x], heights[z][x-1], heights[z][x+1]))
		}
	}
	for _, t := range trees {
		t.plant(c)
	}
	s.buildFountains(c)
	for _, e := range edits {
		c.put(e.Cell, e.Block)
	}
	return c, pause(ctx)
}

// fill makes the column under a cell.
func (s Seed) fill(c *Chunk, surface Cell, drop int) {
	top := c.index(surface) - layer
	for i := top; i >= 0; i -= layer {
		c.blocks[i] = Stone
	}
	cover := s.cover(surface.X, surface.Z, surface.Y, drop)
	c.blocks[top] = cover
	switch cover {
	case Sand, Snow:
		c.blocks[top-layer], c.blocks[top-2*layer] = cover, cover
	case Grass:
		c.blocks[top-layer] = Earth
		c.blocks[top-2*layer] = Earth
		if drop > 1 {
			c.blocks[top-layer] = Grass // Bare earth would speckle the slopes.
		}
		chance := float64(Random(surface.X, surface.Z, s.salted(saltFlowers)))
		if chance < 0.2 && chance < 0.3*noise(s.salted(saltFlowers), float64(surface.X)/14, float64(surface.Z)/14) {
			c.blocks[top+layer] = Flower
		}
	}
}
