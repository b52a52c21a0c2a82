package main

import (
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

func (g *game) drawHUD(t *scene.Tick) {
	u, a := &g.ui, g.arena
	for i := range a.swarm.drones {
		d := &a.swarm.drones[i]
		over := u.At(scene.Anchor{Object: a.swarm.objects[i], Point: up.Mul(1.7 * d.radius)})
		width := 56 * d.radius
		drawBar(over, scene.Rect{X: -width / 2, Y: -6, Width: width, Height: 3}, d.health/d.fullHealth, rose)
		if a.swarm.objects[i] == a.target {
			over.DrawText(d.name, scene.Rect{Y: -10}, aligned(u.heading(15, amber), scene.AlignCenter|scene.AlignBottom))
		}
	}
	overHero := u.At(scene.Anchor{Object: a.hero.root, Point: up.Mul(3.2)})
	overHero.DrawText(g.name.shown(), scene.Rect{}, aligned(u.heading(16, cyan), scene.AlignCenter|scene.AlignBottom))

	u.frame(scene.Rect{X: 24, Y: 24, Width: 330, Height: 76}, faded(night, 0.92), steel)
	u.write("LIFE", 42, 39, u.heading(15, mist))
	u.write("TIME", 42, 67, u.heading(15, mist))
	drawBar(u.Canvas, scene.Rect{X: 94, Y: 41, Width: 242, Height: 14}, a.hero.health, amber)
	drawBar(u.Canvas, scene.Rect{X: 94, Y: 72, Width: 242, Height: 8}, a.focus, cyan)

	var digits [8]byte
	left := strconv.AppendInt(digits[:0], int64(len(a.swarm.drones)), 10)
	u.frame(scene.Rect{X: u.size.X() - 224, Y: 24, Width: 200, Height: 76}, faded(night, 0.92), steel)
	u.write("DRONES", u.size.X()-206, 62, aligned(u.heading(15, mist), scene.AlignMiddle))
	u.write(string(left), u.size.X()-42, 62, aligned(u.heading(46, paper), scene.AlignRight|scene.AlignMiddle))

	if !g.controls.usingPad {
		drawCrosshair(u, u.FromScreen(g.controls.cursor))
	}
	if dark := 1 - 2*float32(t.UnscaledTime); dark > 0 {
		u.fill(faded(night, dark))
	}
}

func drawBar(c scene.Canvas, box scene.Rect, share float32, color mgl32.Vec4) {
	c.DrawRect(scene.Rect{X: box.X - 1, Y: box.Y - 1, Width: box.Width + 2, Height: box.Height + 2}, faded(slate, 0.9))
	box.Width *= share
	c.DrawRect(box, color)
}

func drawCrosshair(u *ui, at mgl32.Vec2) {
	for i := range 4 {
		u.Moved(at.X(), at.Y()).Rotated(turn*(float32(i)+0.5)/4).DrawRect(scene.Rect{X: -1, Y: 7, Width: 2, Height: 9}, paper)
	}
}
