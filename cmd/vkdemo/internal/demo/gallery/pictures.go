package gallery

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

const pictureSize = 256

// picture paints each texel from its place, which runs from 0 to 1.
func picture(at func(u, v float32) mgl32.Vec4) image.Image {
	p := image.NewNRGBA(image.Rect(0, 0, pictureSize, pictureSize))
	for y := range pictureSize {
		for x := range pictureSize {
			c := at((float32(x)+0.5)/pictureSize, (float32(y)+0.5)/pictureSize)
			level := func(i int) uint8 { return uint8(255*mgl32.Clamp(c[i], 0, 1) + 0.5) }
			p.SetNRGBA(x, y, color.NRGBA{R: level(0), G: level(1), B: level(2), A: level(3)})
		}
	}
	return p
}

// relief returns the normal map of a height, which is measured in widths of the picture.
func relief(height func(u, v float32) float32) image.Image {
	const step = 1.0 / pictureSize
	return picture(func(u, v float32) mgl32.Vec4 {
		normal := vec3{height(u-step, v) - height(u+step, v), height(u, v+step) - height(u, v-step), 2 * step}.Normalize()
		return normal.Add(vec3{1, 1, 1}).Mul(0.5).Vec4(1)
	})
}

// cell returns which of a count of cells a place is in, and where in it, from -0.5 to 0.5.
func cell(x float32, count int) (index int, within float32) {
	whole := math.Floor(float64(x) * float64(count))
	return (int(whole)%count + count) % count, x*float32(count) - float32(whole) - 0.5
}

// masonry is courses of stones, each course half a stone on from the last.
type masonry struct{ stones, courses int }

// at returns a stone's own shade, and how far its face is from the joint's depth, both from 0 to 1.
func (m masonry) at(u, v float32) (shade, face float32) {
	course, y := cell(v, m.courses)
	stone, x := cell(u+float32(course%2)/float32(2*m.stones), m.stones)
	inside := min((0.5-abs(x))/float32(m.stones), (0.5-abs(y))/float32(m.courses))
	return 0.5 + 0.5*sin(float32(stone*stone*7+course*course*13+stone*course*5+stone)), min(inside*pictureSize/2, 1)
}

func (m masonry) color(u, v float32) mgl32.Vec4 {
	shade, face := m.at(u, v)
	grey := (0.91 + 0.09*shade) * (0.8 + 0.2*face)
	return mgl32.Vec4{grey, grey, grey, 1}
}

func (m masonry) height(u, v float32) float32 {
	_, face := m.at(u, v)
	return 0.003 * face
}

// dimples is the height of hammered metal.
func dimples(u, v float32) float32 {
	row, y := cell(v, 12)
	_, x := cell(u+float32(row%2)/24, 12)
	return 0.035 * min(x*x+y*y, 0.25)
}

// lattice is rings that overlap, with holes between them.
func lattice(u, v float32) mgl32.Vec4 {
	_, x := cell(u, 4)
	_, y := cell(v, 4)
	ring := func(x, y float32) float32 { return abs(mgl32.Vec2{x, y}.Len() - 0.5) }
	return mgl32.Vec4{1, 1, 1, 1.2 - 14*min(ring(x, y), ring(0.5-abs(x), 0.5-abs(y)))}
}

// sprig returns a picture of scattered leaves.
func (g *gallery) sprig() image.Image {
	var leaves [44]struct{ at, along mgl32.Vec2 }
	for i := range leaves {
		angle, out, tilt := 2.4*float32(i), 0.39*float32(math.Sqrt(float64(i)/float64(len(leaves)))), g.between(-1, 1)
		leaves[i].at, leaves[i].along = mgl32.Vec2{0.5 + out*cos(angle), 0.5 + out*sin(angle)}, mgl32.Vec2{cos(angle + tilt), sin(angle + tilt)}
	}
	return picture(func(u, v float32) mgl32.Vec4 {
		for i, leaf := range leaves {
			offset := mgl32.Vec2{u, v}.Sub(leaf.at)
			along, across := offset.Dot(leaf.along)/0.09, (offset[0]*leaf.along[1]-offset[1]*leaf.along[0])/0.036
			if abs(across) < 1-along*along {
				shade := 0.7 + 0.075*float32(i%5)
				return mgl32.Vec4{shade, shade, shade, 1}
			}
		}
		return mgl32.Vec4{0.8, 0.8, 0.8, 0}
	})
}
