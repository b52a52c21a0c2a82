package asset

import (
	"bytes"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/weft/weft/internal/texel"
)

// mirror is a renderer's copy of a canvas.
type mirror struct {
	levels   [][]byte
	revision int64
	tiles    int // Read so far.
}

func (m *mirror) follow(t *Texture) {
	if m.levels == nil {
		m.revision = Unread
		for _, level := range t.Levels {
			m.levels = append(m.levels, make([]byte, len(level)))
		}
	}
	size := t.Format.Layout().BlockBytes
	m.revision = t.Canvas.Read(t, m.revision, func(tile Tile) {
		m.tiles++
		width := texel.LevelSize(image.Pt(t.Width, t.Height), tile.Level).X
		for y := range tile.Area.Dy() {
			copy(m.levels[tile.Level][size*((tile.Area.Min.Y+y)*width+tile.Area.Min.X):], tile.Texels[y*tile.Pitch:][:size*tile.Area.Dx()])
		}
	})
}

// painter updates a picture as a game would, and keeps what it should then hold.
type painter struct {
	Picture
	inbox       Inbox[Texture]
	taken       []*Cell[Texture]
	options     TextureOptions
	noise, want *image.NRGBA
	random      *rand.Rand
}

func newPainter(size image.Point, options TextureOptions) *painter {
	bounds := image.Rectangle{Max: size}
	p := &painter{options: options, noise: image.NewNRGBA(bounds.Inset(-20)), want: image.NewNRGBA(bounds), random: rand.New(rand.NewPCG(1, 2))}
	_, _ = rand.NewChaCha8([32]byte{}).Read(p.noise.Pix)
	p.Init(options.FromPicture(p.want))
	p.Watch(&p.inbox)
	return p
}

func (p *painter) paint(area image.Rectangle) {
	from := area.Min.Add(image.Pt(p.random.IntN(20), p.random.IntN(20)))
	p.Update(p.Load(), area, Patch{Picture: p.noise, From: from, Linear: p.options.Linear})
	for y := range area.Dy() {
		copy(p.want.Pix[p.want.PixOffset(area.Min.X, area.Min.Y+y):][:4*area.Dx()], p.noise.Pix[p.noise.PixOffset(from.X, from.Y+y):])
	}
}

func (p *painter) somewhere() image.Rectangle {
	size := p.want.Rect.Max
	area := image.Rect(p.random.IntN(size.X), p.random.IntN(size.Y), p.random.IntN(size.X), p.random.IntN(size.Y))
	area.Max = area.Max.Add(image.Pt(1, 1))
	return area
}

func (p *painter) endTick() *Texture {
	p.taken = p.inbox.Take(p.taken[:0])
	return p.Load()
}

func TestAFrameSeesItsOwnTickWhileLaterOnesWrite(t *testing.T) {
	for size, options := range map[image.Point]TextureOptions{{150, 67}: {}, {128, 130}: {Linear: true}, {131, 3}: {Precise: true}, {70, 70}: {NoMipmaps: true}} {
		p := newPainter(size, options)
		var gpu mirror
		tick := func() *Texture {
			for range 1 + p.random.IntN(3) {
				p.paint(p.somewhere())
			}
			return p.endTick()
		}
		for frame := range 40 {
			pinned := tick()
			want := options.FromPicture(p.want)
			for range p.random.IntN(4) {
				tick()
			}
			gpu.follow(pinned)
			if !slices.EqualFunc(gpu.levels, want.Levels, bytes.Equal) {
				t.Fatalf("%v, %+v: frame %d differs from a texture made anew", size, options, frame)
			}
		}
	}
}

func TestARendererFarBehindSkipsAheadAndMemoryStaysBounded(t *testing.T) {
	p := newPainter(image.Pt(8, 8), TextureOptions{})
	p.paint(p.somewhere())
	pinned := p.endTick()
	for range 2 * maxRevisionLag {
		p.paint(p.somewhere())
		p.endTick()
	}
	if c := pinned.Canvas; len(c.saved)+len(c.spare) > leastSaved || len(c.revisions) > maxRevisionLag {
		t.Errorf("it holds %d tiles and %d revisions", len(c.saved)+len(c.spare), len(c.revisions))
	}
	var gpu mirror
	gpu.follow(pinned)
	if !slices.EqualFunc(gpu.levels, p.options.FromPicture(p.want).Levels, bytes.Equal) {
		t.Error("the copy is not the newest revision")
	}
}

func TestAnUpdateUploadsOnlyItsTiles(t *testing.T) {
	p := newPainter(image.Pt(512, 512), TextureOptions{NoMipmaps: true})
	origin := p.Load()
	gpu := mirror{levels: [][]byte{slices.Clone(origin.Levels[0])}}
	for range 100 {
		p.paint(image.Rect(60, 1, 70, 9))
	}
	next := p.endTick()
	gpu.follow(next)
	if gpu.tiles != 2 || !next.Continues(origin) || !bytes.Equal(gpu.levels[0], p.want.Pix) {
		t.Errorf("%d tiles were read", gpu.tiles)
	}
	if slices.Max(origin.Levels[0]) != 0 {
		t.Error("the texture that earlier snapshots hold has changed")
	}
}

// An update is a write, and a renderer's read of it. A plain copy of the bytes is the comparison.
func BenchmarkUpdate(b *testing.B) {
	size := image.Pt(1024, 1024)
	for name, options := range map[string]TextureOptions{"plain": {NoMipmaps: true}, "mipmaps": {}} {
		b.Run(name, func(b *testing.B) {
			p := newPainter(size, options)
			var gpu mirror
			b.SetBytes(int64(len(p.want.Pix)))
			b.ReportAllocs()
			update := func() {
				p.Update(p.Load(), p.want.Rect, Patch{Picture: p.noise})
				gpu.follow(p.endTick())
			}
			for range 3 { // The first make the canvas, and its spare tiles.
				update()
			}
			for b.Loop() {
				update()
			}
		})
	}
	b.Run("copy", func(b *testing.B) {
		p := newPainter(size, TextureOptions{NoMipmaps: true})
		b.SetBytes(int64(len(p.want.Pix)))
		for b.Loop() {
			copy(p.want.Pix, p.noise.Pix)
		}
	})
}
