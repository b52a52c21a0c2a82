package overlay

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

const (
	columns    = 32
	graphRows  = 3
	workerRows = 8 // More workers than this share the rows as thin bars, without numbers.
	refresh    = time.Second / 60
)

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

func (p *painter) statistics(r *reading) {
	s := &r.mean
	stages := [...]struct {
		name  string
		took  time.Duration
		color mgl32.Vec4
	}{
		{"game", s.Game, amber},
		{"fence wait", s.FenceWait, dim},
		{"tick wait", s.TickWait, dim},
		{"extract", s.Extract, blue},
		{"record", s.Record, blue},
		{"submit", s.Submit, blue},
		{"GPU", s.GPU, violet},
	}
	const textRows, gaps = 9, 4
	p.panel(0, 0, columns, float32(textRows+graphRows+len(stages)+min(len(s.Busy), workerRows))+gaps/2)

	p.number(6, milliseconds(s.Frame), 1)
	p.text(7, "ms", dim)
	p.number(16, min(1/s.Frame.Seconds(), 99999), 0)
	p.text(17, "fps", dim)
	p.text(columns-len(s.Mode.String()), s.Mode.String(), amber)
	p.y += p.line
	p.graph(&r.frames)

	p.y += p.line / 2
	for _, stage := range stages {
		p.text(0, stage.name, dim)
		p.timing(stage.took, s.Frame, stage.color)
	}

	p.y += p.line / 2
	p.text(0, "workers", dim)
	p.number(12, float64(s.Workers), 0)
	p.text(13, "of", dim)
	p.number(19, float64(len(s.Busy)), 0)
	p.y += p.line
	p.workers(s.Busy, s.Workers, s.Extract+s.Record)

	p.y += p.line / 2
	p.counts("objects", s.Objects, "passes", s.Passes)
	p.counts("drawn", s.Visible, "buffers", s.Secondaries)
	p.counts("calls", s.DrawCalls, "GPU MiB", s.DeviceMemory>>20)
	p.counts("k tris", s.Triangles/1000, "scale %", int(100*s.Scale))
	p.counts("outside", s.Outside, "hidden", s.Hidden)
	p.counts("tiny", s.TooSmall, "to LOD", s.MeshesToSimplify-s.MeshesSimplified)
	p.y += p.line / 2
	p.text(0, "H lists the keys", dim)
}

// graph shows a bar for each frame, up to a height that doubles until the slowest fits.
func (p *painter) graph(frames *[graphFrames]time.Duration) {
	top := refresh / 8
	for slowest := slices.Max(frames[:]); top < slowest+slowest/4; {
		top *= 2
	}
	width, height := (p.at(columns)-p.x)/graphFrames, graphRows*p.line
	p.DrawRect(scene.Rect{X: p.x, Y: p.y, Width: width * graphFrames, Height: height}, scene.SRGB(0x22262e))
	for i, frame := range frames {
		color, tall := green, height*float32(frame)/float32(top)
		if frame > 2*refresh+refresh/8 {
			color = red
		} else if frame > refresh+refresh/8 {
			color = amber
		}
		p.DrawRect(scene.Rect{X: p.x + float32(i)*width, Y: p.y + height - tall, Width: width, Height: tall}, color)
	}
	p.DrawRect(scene.Rect{X: p.x, Y: p.y, Width: p.at(9) - p.x, Height: p.line}, backdrop)
	p.text(0, "top", dim)
	p.number(8, milliseconds(top), 0)
	p.y += height
}

// timing ends a row with a time, and a bar for its share of a whole.
func (p *painter) timing(took, whole time.Duration, color mgl32.Vec4) {
	p.number(19, milliseconds(took), 2)
	p.bar(20, p.y+floor(p.line/4), p.line/2, took, whole, color)
	p.y += p.line
}

func (p *painter) bar(column int, y, height float32, took, whole time.Duration, color mgl32.Vec4) {
	r := scene.Rect{X: p.at(column), Y: y, Width: p.at(columns) - p.at(column), Height: height}
	p.DrawRect(r, track)
	r.Width *= min(float32(took)/float32(max(whole, 1)), 1)
	p.DrawRect(r, color)
}

// workers shows each one's share of the time that extracting and recording took.
func (p *painter) workers(busy []time.Duration, active int, whole time.Duration) {
	if len(busy) > workerRows {
		height := workerRows * p.line / float32(len(busy))
		for i, took := range busy[:active] {
			p.bar(0, p.y+float32(i)*height, max(height-1, 1), took, whole, green)
		}
		p.y += workerRows * p.line
		return
	}
	for i, took := range busy {
		p.number(3, float64(i+1), 0)
		if i < active {
			p.timing(took, whole, green)
		} else {
			p.text(16, "off", dim)
			p.y += p.line
		}
	}
}

func (p *painter) counts(left string, leftCount int, right string, rightCount int) {
	p.text(0, left, dim)
	p.number(16, float64(leftCount), 0)
	p.text(18, right, dim)
	p.number(columns, float64(rightCount), 0)
	p.y += p.line
}
