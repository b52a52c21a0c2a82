package main

import (
	"fmt"
	"math"

	"github.com/weft/weft/scene"
)

func (g *game) title() error {
	const left = 96
	u := &g.ui
	u.DrawImage(u.shade, scene.Rect{Width: 760, Height: u.size.Y()}, night)
	u.write("LAST", left, 110, u.heading(116, paper))
	u.write("LIGHT", left, 212, u.heading(116, amber))
	u.write("Two hundred drones. One beacon. You.", left+6, 350, u.body(22, mist))
	u.write("Run: WASD or left stick   ·   Aim: mouse or right stick\nFire: left button or RT   ·   Slow time: right button or LT",
		left+6, u.size.Y()-84, u.body(16, mist))

	u.beginMenu(left, 416, 300)
	if u.button("Play") {
		g.show(nameScreen)
	}
	if u.button("Settings") {
		g.show(settingsScreen)
	}
	if u.button("Quit") || g.controls.back {
		return scene.ErrQuit
	}
	return nil
}

func (g *game) enterName(t *scene.Tick) {
	u := &g.ui
	inside := u.dialog("Who keeps the light?", 560, 320)
	g.name.edit(&t.Input, &g.controls)
	g.name.draw(u, scene.Rect{X: inside.X, Y: inside.Y, Width: inside.Width, Height: 72}, t.UnscaledTime)
	u.write("Type or paste. With a pad, ↑ ↓ choose a letter and → adds one.", u.size.X()/2, inside.Y+88, centered(u.body(16, mist)))

	u.beginMenu(inside.X, inside.Y+136, inside.Width)
	switch {
	case u.button("Begin"):
		g.loadArena(t)
	case g.controls.back:
		g.show(titleScreen)
	}
}

func (g *game) changeSettings(t *scene.Tick) error {
	u := &g.ui
	if g.arena != nil {
		g.arena.recede(t)
	}
	inside := u.dialog("Settings", 620, 130+rowPitch*float32(len(g.settings)+1))
	u.beginMenu(inside.X, inside.Y, inside.Width)
	for i := range g.settings {
		s := &g.settings[i]
		if step := u.choice(s.name, s.label()); step != 0 {
			if err := s.change(step); err != nil {
				return err
			}
		}
	}
	if u.button("Back") || g.controls.back {
		g.show(g.previous)
	}
	return nil
}

func (g *game) drawLoading() {
	const sparks = 12
	u := &g.ui
	u.fill(faded(night, min(4*g.shownFor, 0.85)))
	wheel := u.Moved(u.size.X()/2, u.size.Y()/2-50)
	for i := range sparks {
		share := float32(i+1) / sparks
		spark := wheel.Rotated(2*math.Pi*share + 4*g.shownFor).Faded(share * share)
		spark.DrawRect(scene.Rect{X: -3, Y: 26, Width: 6, Height: 20}, amber)
	}
	u.write("Lighting the beacon", u.size.X()/2, u.size.Y()/2+24, centered(u.heading(30, paper)))
	u.write("A drone's blast harms its neighbours. Let them crowd.", u.size.X()/2, u.size.Y()/2+72, centered(u.body(18, mist)))
}

func (g *game) pause(t *scene.Tick) {
	u := &g.ui
	g.arena.recede(t)
	inside := u.dialog("Paused", 400, 130+3*rowPitch)
	u.beginMenu(inside.X, inside.Y, inside.Width)
	if u.button("Resume") || g.controls.back || g.controls.pause {
		g.show(playScreen)
	}
	if u.button("Settings") {
		g.show(settingsScreen)
	}
	if u.button("Give up") {
		g.leaveArena(t)
	}
}

func (g *game) ending(t *scene.Tick) {
	u, a := &g.ui, g.arena
	a.epilogue(t)
	headline, story := "The light holds", "%s broke all %d drones\nin %.0f seconds."
	if !a.won() {
		headline, story = "The light is out", "%s broke %d drones,\nand fell after %.0f seconds."
	}
	inside := u.panel(headline, scene.Rect{X: 80, Y: 190, Width: 460, Height: 226 + 2*rowPitch})
	u.write(fmt.Sprintf(story, g.name.shown(), a.swarm.broken(), a.seconds), inside.X+inside.Width/2, inside.Y, centered(u.body(22, mist)))
	u.beginMenu(inside.X, inside.Y+96, inside.Width)
	if u.button("Play again") {
		g.loadArena(t)
	}
	if u.button("Title") || g.controls.back {
		g.leaveArena(t)
	}
}
