package asset

import (
	"image"
	"slices"
	"sync"
	"weak"

	"github.com/weft/weft/internal/texel"
)

// TileSide is the side, in texels, of the squares in which a canvas's changes are tracked and uploaded.
const TileSide = 64

// Unread is the revision of a copy that has no texels yet.
const Unread = -1

// Canvas is the texels of a texture that is changed in place. Any goroutine may use it.
//
// The changes between two snapshots are a revision, and each has a Texture of its own, which is all that a snapshot
// holds. A frame must see its snapshot's revision while later ticks write. So a tile's texels are saved before a
// revision first writes them, until a renderer has passed that revision. Saved tiles and Textures are then used again.
type Canvas struct {
	origin weak.Pointer[Texture] // What it was copied from, which is revision 0.

	mutex     sync.Mutex
	newest    Texture
	stamps    [][]int64 // By level and tile: the revision that last wrote it.
	revision  int64     // The one being written.
	seen      int64     // The latest that a renderer has read.
	oldest    int64     // The earliest that can still be read.
	revisions []*Texture

	saved    []savedTile // In the order of until.
	spare    [][]byte
	maxSaved int
}

// savedTile is what a tile held in the revisions from one up to another.
type savedTile struct {
	level       int
	area        image.Rectangle
	from, until int64
	texels      []byte
}

// If a renderer falls further behind than these allow, it skips to the newest revision.
const (
	savedCopies    = 4 // Of the whole texture.
	leastSaved     = 1024
	maxRevisionLag = 4096
)

func newCanvas(origin *Texture) *Canvas {
	c := &Canvas{origin: weak.Make(origin), newest: *origin}
	c.newest.Canvas, c.newest.Levels = c, nil
	for level, texels := range origin.Levels {
		tiles := tilesOver(c.bounds(level)).Max
		c.newest.Levels = append(c.newest.Levels, slices.Clone(texels))
		c.stamps = append(c.stamps, make([]int64, tiles.X*tiles.Y))
		c.maxSaved += savedCopies * tiles.X * tiles.Y
	}
	c.maxSaved, c.oldest = max(c.maxSaved, leastSaved), 1
	return c
}

// Continues reports whether a copy of an earlier texture can be brought up to t by reading t's canvas.
func (t *Texture) Continues(earlier *Texture) bool {
	return t.Canvas != nil && (t.Canvas == earlier.Canvas || t.Canvas.origin.Value() == earlier)
}

func (c *Canvas) bounds(level int) image.Rectangle {
	return image.Rectangle{Max: texel.LevelSize(image.Pt(c.newest.Width, c.newest.Height), level)}
}

func tilesOver(area image.Rectangle) image.Rectangle {
	return image.Rectangle{Min: area.Min.Div(TileSide), Max: area.Max.Add(image.Pt(TileSide-1, TileSide-1)).Div(TileSide)}
}

func (c *Canvas) tileArea(level, x, y int) image.Rectangle {
	return image.Rect(x*TileSide, y*TileSide, (x+1)*TileSide, (y+1)*TileSide).Intersect(c.bounds(level))
}

// texelsOf returns the newest texels from an area's corner on, and the bytes from one row to the next.
func (c *Canvas) texelsOf(level int, area image.Rectangle) (texels []byte, pitch int) {
	size := c.newest.Format.Layout().BlockBytes
	pitch = c.bounds(level).Dx() * size
	return c.newest.Levels[level][area.Min.Y*pitch+area.Min.X*size:], pitch
}

// begin starts a revision, and returns its Texture.
func (c *Canvas) begin() *Texture {
	passed := 0
	for passed < len(c.saved) && c.saved[passed].until <= c.seen {
		passed++
	}
	c.forget(passed, c.seen)
	c.revision++

	var t *Texture
	if len(c.revisions) > 0 && c.revisions[0].revision < c.seen {
		t = c.revisions[0]
	}
	if t != nil || len(c.revisions) == maxRevisionLag {
		c.revisions = slices.Delete(c.revisions, 0, 1)
	}
	if t == nil {
		t = new(c.newest)
	}
	t.revision, c.revisions = c.revision, append(c.revisions, t)
	return t
}

// forget drops the first saved tiles, which no revision from oldest on needs.
func (c *Canvas) forget(count int, oldest int64) {
	for _, tile := range c.saved[:count] {
		c.spare = append(c.spare, tile.texels)
	}
	c.saved, c.oldest = slices.Delete(c.saved, 0, count), max(c.oldest, oldest)
}

// touch must come before an area is written.
func (c *Canvas) touch(level int, area image.Rectangle) {
	tiles, across := tilesOver(area), tilesOver(c.bounds(level)).Dx()
	for y := tiles.Min.Y; y < tiles.Max.Y; y++ {
		for x := tiles.Min.X; x < tiles.Max.X; x++ {
			stamp := &c.stamps[level][y*across+x]
			if *stamp < c.revision && c.oldest < c.revision {
				c.save(savedTile{level: level, area: c.tileArea(level, x, y), from: *stamp, until: c.revision})
			}
			*stamp = c.revision
		}
	}
}

func (c *Canvas) save(tile savedTile) {
	if len(c.saved) == c.maxSaved {
		c.forget(len(c.saved), c.revision)
		return
	}
	if last := len(c.spare) - 1; last >= 0 {
		tile.texels, c.spare = c.spare[last][:0], c.spare[:last]
	}
	size, largest := c.newest.Format.Layout().BlockBytes, c.tileArea(0, 0, 0).Size()
	tile.texels = slices.Grow(tile.texels, largest.X*largest.Y*size)
	texels, pitch := c.texelsOf(tile.level, tile.area)
	for y := range tile.area.Dy() {
		tile.texels = append(tile.texels, texels[y*pitch:][:tile.area.Dx()*size]...)
	}
	c.saved = append(c.saved, tile)
}

// reduce brings the mipmaps over an area of the first level up to date.
func (c *Canvas) reduce(area image.Rectangle) {
	for level := 1; level < len(c.stamps); level++ {
		// Along an odd side, a texel has three under it.
		above := c.bounds(level - 1).Max
		area.Min = area.Min.Sub(image.Pt(above.X%2, above.Y%2)).Div(2)
		area.Max = area.Max.Add(image.Pt(1, 1)).Div(2)
		area = area.Intersect(c.bounds(level))
		c.touch(level, area)
		c.newest.reduce(level, area, false)
	}
}

// Tile is part of a level. Its texels hold only during the call that they are given to.
type Tile struct {
	Level  int
	Area   image.Rectangle
	Texels []byte // From the area's corner on.
	Pitch  int    // In bytes.
}

// Read visits the tiles in which a texture of the canvas differs from the revision that a copy has,
// and returns the revision that the copy then has. Writers wait for it.
func (c *Canvas) Read(t *Texture, has int64, visit func(Tile)) int64 {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	wanted := t.revision
	if wanted < c.oldest {
		wanted = c.revision
	}
	if wanted <= has {
		return has
	}
	for level, stamps := range c.stamps {
		across := tilesOver(c.bounds(level)).Dx()
		for i, stamp := range stamps {
			if has < stamp && stamp <= wanted {
				tile := Tile{Level: level, Area: c.tileArea(level, i%across, i/across)}
				tile.Texels, tile.Pitch = c.texelsOf(level, tile.Area)
				visit(tile)
			}
		}
	}
	for _, tile := range c.saved {
		if has < tile.from && tile.from <= wanted && wanted < tile.until {
			visit(Tile{tile.level, tile.area, tile.texels, len(tile.texels) / tile.area.Dy()})
		}
	}
	c.seen = max(c.seen, wanted)
	return wanted
}
