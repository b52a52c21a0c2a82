package extract

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/texel"
)

// panorama is the mean colours of a picture's top, middle and bottom. They become those of the procedural sky, which
// stands in while the picture is on its way, and for users' shaders that were compiled without panoramas.
type panorama struct {
	source *asset.Texture
	known  bool
	bands  [3]mgl32.Vec3
}

func (x *Extractor) followPanorama() {
	e, p := &x.globals.Environment, &x.panorama
	entry := x.in.Snapshot.Assets().Textures.At(int(e.Panorama.Texture.Index))
	if !entry.Holds(e.Panorama.Texture) {
		e.Panorama.Texture, p.source = asset.Ref{}, nil
		return
	}
	if entry.Value != p.source {
		p.measure(entry.Value)
	}
	strength := e.Panorama.Strength
	if p.known {
		e.Zenith, e.Horizon, e.Ground = p.bands[0].Mul(strength), p.bands[1].Mul(strength), p.bands[2].Mul(strength)
		e.Cloud = e.Zenith
	}
}

func (p *panorama) measure(t *asset.Texture) {
	// A later tick may be writing the texels of a canvas.
	*p = panorama{source: t, known: t.Format.Layout().BlockSide == 1 && t.Canvas == nil}
	if !p.known {
		return
	}
	const rows, columns = 16, 32
	level := 0
	for level+1 < len(t.Levels) && t.Height>>level >= 2*rows {
		level++
	}
	size, bytes := texel.LevelSize(image.Pt(t.Width, t.Height), level), t.Format.Layout().BlockBytes
	var totals [len(p.bands)]float32
	for row := range rows {
		band := int(flag(row >= 6) + flag(row >= 9))
		area := float32(math.Sin((float64(row) + 0.5) / rows * math.Pi))
		for column := range columns {
			at := row*size.Y/rows*size.X + column*size.X/columns
			p.bands[band] = p.bands[band].Add(lightOf(t.Format, t.Levels[level][at*bytes:]).Mul(area))
			totals[band] += area
		}
	}
	for band, total := range totals {
		p.bands[band] = p.bands[band].Mul(1 / total)
	}
}

func lightOf(format texel.Format, stored []byte) (light mgl32.Vec3) {
	if format.Layout().BlockBytes > 4 {
		format.Decode(light[:], stored)
		return light
	}
	for i := range light {
		light[i] = float32(stored[i]) / 255
		if format.Layout().SRGB {
			light[i] = float32(texel.SRGBToLinear(float64(light[i])))
		}
	}
	return light
}
