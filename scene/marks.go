package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/text"
)

// marks remembers what the tick before drew with DrawLine, DrawRect and DrawText. Those calls name nothing, so one is
// taken to continue the like call that had the same place in the order, counted from the first or from the last.
type marks struct {
	calls, callsBefore      []call
	linesBefore, xRayBefore []asset.LineVertex

	anchors anchors
	setter  *text.Setter // Made for the first text on a canvas.
}

// call is one DrawRect, or one DrawText, whose width is 0.
type call struct {
	Rect
	color uint32
	first int // Of its quads.
}

// mark notes a call, and returns its colour.
func (s *Scene) mark(r Rect, color mgl32.Vec4) uint32 {
	m := &s.marks
	c := call{r, packOrWhite(color), len(s.world.Quads)}
	if color == (mgl32.Vec4{}) && m.wasFaint(r) {
		c.color = 0
	}
	if len(m.calls) < MaxQuads {
		m.calls = append(m.calls, c)
	}
	return c.color
}

// wasFaint reports whether a call near the next one's place in the order drew a rectangle in black of low alpha.
func (m *marks) wasFaint(r Rect) bool {
	const reach = 8
	at, before := len(m.calls), m.callsBefore
	return slices.ContainsFunc(before[min(max(at-reach, 0), len(before)):min(at+reach, len(before))], func(c call) bool {
		return c.Rect == r && c.color&0xFFFFFF == 0 && c.color>>24 <= 128
	})
}

func (m *marks) end(w *state.World) {
	if w.Interpolates() && !w.Cut {
		w.LineMotion = lineMotion(lineMotion(w.LineMotion[:0], w.Lines, m.linesBefore), w.XRay, m.xRayBefore)
		w.QuadMotion = m.quadMotion(w.QuadMotion[:0], len(w.Quads))
	}
	if w.Interpolates() {
		m.linesBefore, m.xRayBefore = append(m.linesBefore[:0], w.Lines...), append(m.xRayBefore[:0], w.XRay...)
	}
	m.anchors.end(w)
	m.calls, m.callsBefore = m.callsBefore[:0], m.calls
}

// forerunner returns which of two candidates is nearer, or -1. distance is negative for one that is unlike.
func forerunner(i, count, countBefore int, distance func(before int) float32) int {
	best, least := -1, float32(0)
	for _, before := range [...]int{i, i + countBefore - count} {
		if before < 0 || before >= countBefore || before == best {
			continue
		}
		if d := distance(before); d >= 0 && (best < 0 || d < least) {
			best, least = before, d
		}
	}
	return best
}

// lineMotion adds the way back to where each end was. Like lines have one colour, and much the same length and direction.
func lineMotion(motion []mgl32.Vec3, now, before []asset.LineVertex) []mgl32.Vec3 {
	for i := 0; i < len(now); i += 2 {
		var from, to mgl32.Vec3
		back := func(line int) {
			from, to = before[2*line].Position.Sub(now[i].Position), before[2*line+1].Position.Sub(now[i+1].Position)
		}
		line := forerunner(i/2, len(now)/2, len(before)/2, func(line int) float32 {
			back(line)
			if before[2*line].Color != now[i].Color || !(to.Sub(from).LenSqr() <= now[i+1].Position.Sub(now[i].Position).LenSqr()/4) {
				return -1
			}
			return from.LenSqr() + to.LenSqr()
		})
		from, to = mgl32.Vec3{}, mgl32.Vec3{}
		if line >= 0 {
			back(line)
		}
		motion = append(motion, from, to)
	}
	return motion
}

// quadMotion is lineMotion for quads. Like calls have much the same size, and are no farther apart than a fast object goes.
func (m *marks) quadMotion(motion []mgl32.Vec2, quads int) []mgl32.Vec2 {
	const farthest = 256 // Pixels.
	for i, c := range m.calls {
		back := func(before int) mgl32.Vec2 {
			return mgl32.Vec2{m.callsBefore[before].X - c.X, m.callsBefore[before].Y - c.Y}
		}
		before := forerunner(i, len(m.calls), len(m.callsBefore), func(before int) float32 {
			was := &m.callsBefore[before]
			if mgl32.Abs(was.Width-c.Width) > c.Width/4 || mgl32.Abs(was.Height-c.Height) > c.Height/4 || !(back(before).Len() <= farthest) {
				return -1
			}
			return back(before).Len()
		})
		var moved mgl32.Vec2
		if before >= 0 {
			moved = back(before)
		}
		end := quads
		if i+1 < len(m.calls) {
			end = m.calls[i+1].first
		}
		for len(motion) < end {
			motion = append(motion, moved)
		}
	}
	return motion
}
