package extract

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/font"
	"github.com/weft/weft/internal/limits"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/text"
)

// overlay turns a tick's 2D drawing into this frame's sprites.
type overlay struct {
	sprites []asset.Sprite
	quads   int // Those that are in sheets so far.

	anchor    int // Whose sightings these are, as a Drawing counts it.
	sightings []sighting

	atlas text.Atlas
	held  [limits.FramesInFlight]heldAtlas
}

// heldAtlas is what a slot's buffer has.
type heldAtlas struct {
	epoch uint64
	bytes int
}

// writeOverlay follows the planning of the cameras, and needs the snapshot.
func (x *Extractor) writeOverlay() error {
	g, o, f := &x.globals, &x.overlay, &x.frame.Overlay
	o.sprites, o.quads, o.anchor = o.sprites[:0], 0, -1
	f.Sheets, f.Font = f.Sheets[:0], g.Font
	if len(g.Drawings) > 0 {
		o.atlas.Begin()
	}
	for i := range g.Drawings {
		x.addQuads(g.Drawings[i].Quads)
		for _, seen := range x.sight(g.Drawings[i].Anchor) {
			if err := x.addDrawing(&g.Drawings[i], seen); err != nil {
				return err
			}
		}
	}
	x.addQuads(len(g.Quads))
	f.LineVertices, f.XRayVertices = len(g.Lines), len(g.XRay)
	f.Quads, f.Sprites = len(g.Quads), len(o.sprites)
	if err := x.writeJoined(drawlist.DebugDraw, asset.Bytes(g.Lines), asset.Bytes(g.XRay), asset.Bytes(g.Quads), asset.Bytes(o.sprites)); err != nil {
		return err
	}
	return x.writeAtlas()
}

// addQuads puts those before one into sheets, by the pages of their font.
func (x *Extractor) addQuads(end int) {
	g, o := &x.globals, &x.overlay
	if len(g.FontPages) == 0 && o.quads < end {
		x.frame.Sheets = append(x.frame.Sheets, drawlist.Sheet{First: o.quads, Count: end - o.quads, Texture: g.Font})
		o.quads = end
	}
	for ; o.quads < end; o.quads++ {
		texture := g.Font
		if page := font.Page(g.Quads[o.quads].Glyph); page > 0 {
			texture = g.FontPages[page]
		}
		x.addToSheet(drawlist.Sheet{First: o.quads, Count: 1, Texture: texture})
	}
}

func (x *Extractor) addToSheet(next drawlist.Sheet) {
	if sheets := x.frame.Sheets; len(sheets) > 0 {
		last, none := &sheets[len(sheets)-1], asset.Ref{}
		if last.OfSprites == next.OfSprites && (next.Texture == none || last.Texture == none || last.Texture == next.Texture) {
			last.Count += next.Count
			if next.Texture != none {
				last.Texture = next.Texture
			}
			return
		}
	}
	x.frame.Sheets = append(x.frame.Sheets, next)
}

func (x *Extractor) addSprite(sprite *asset.Sprite, texture asset.Ref) {
	x.addToSheet(drawlist.Sheet{OfSprites: true, First: len(x.overlay.sprites), Count: 1, Texture: texture})
	x.overlay.sprites = append(x.overlay.sprites, *sprite)
}

func (x *Extractor) addDrawing(d *state.Drawing, seen sighting) error {
	sprite := d.Sprite
	sprite.Origin, sprite.Clip.Origin = sprite.Origin.Add(seen.pixel), sprite.Clip.Origin.Add(seen.pixel)
	sprite.Bounds = sprite.Bounds.Moved(seen.pixel).Within(d.Fixed).Within(seen.area)
	if sprite.Kind == asset.LetterSprite {
		return x.addLetters(sprite, x.globals.Letters[d.First:d.End], d.Em)
	}
	sprite.Bounds = sprite.Bounds.Within(sprite.Area())
	if sprite.Bounds.Empty() {
		return nil
	}
	if sprite.Kind&asset.ImageSprite != 0 {
		texture := x.in.Snapshot.Assets().Textures.At(int(d.Texture.Index))
		if !texture.Holds(d.Texture) {
			return nil
		}
		sprite.Source = vector(texture.Value.Size(x.in.Screen))
		if sprite.Region == (asset.Area{}) {
			sprite.Region = asset.Area{0, 0, sprite.Source[0], sprite.Source[1]}
		}
	}
	x.addSprite(&sprite, d.Texture)
	return nil
}

// addLetters draws into the atlas only those that can be seen.
func (x *Extractor) addLetters(sprite asset.Sprite, letters []text.Glyph, em float32) error {
	const farthest = 16 // In ems: no glyph's ink is farther from its origin.
	atlas, pane, bounds := &x.overlay.atlas, sprite.Pane, sprite.Bounds
	reach := farthest * em
	near := asset.Area{bounds[0] - reach, bounds[1] - reach, bounds[2] + reach, bounds[3] + reach}
	for i := range letters {
		letter := &letters[i]
		if !near.Holds(pane.Point(letter.X, letter.Y)) {
			continue
		}
		bitmap, left := atlas.Find(letter, em)
		corner := vector(bitmap.Box.Min).Mul(bitmap.Stretch).Add(mgl32.Vec2{left, letter.Y})
		sprite.Source = vector(bitmap.Box.Size())
		sprite.Origin, sprite.Size = pane.Point(corner[0], corner[1]), sprite.Source.Mul(bitmap.Stretch)
		sprite.Bounds = bounds.Within(sprite.Area())
		if bitmap.Box.Empty() || sprite.Bounds.Empty() {
			continue
		}
		if err := atlas.Show(bitmap, letter); err != nil {
			return err
		}
		sprite.Bitmap = uint32(bitmap.Offset)
		x.addSprite(&sprite, asset.Ref{})
	}
	return nil
}

// writeAtlas adds to the slot's buffer the bitmaps that it lacks.
func (x *Extractor) writeAtlas() error {
	if len(x.frame.Sheets) == 0 {
		return nil
	}
	const word = 4 // Shaders read whole ones.
	atlas, held := &x.overlay.atlas, &x.overlay.held[x.in.Slot]
	memory, fresh, err := reserve[byte](x, drawlist.Glyphs, (len(atlas.Pixels)+word-1)/word*word)
	if err != nil {
		return err
	}
	if fresh || held.epoch != atlas.Epoch {
		held.bytes = 0
	}
	wrote[byte](x, drawlist.Glyphs, held.bytes, copy(memory[held.bytes:], atlas.Pixels[held.bytes:]))
	*held = heldAtlas{atlas.Epoch, len(atlas.Pixels)}
	return nil
}
