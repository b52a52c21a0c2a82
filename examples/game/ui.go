package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

// The layout is made for a screen of this many units. A screen of another shape has more along one side.
const layoutWidth, layoutHeight = 1280, 720

const rowHeight, rowPitch = 48, 56

// ui draws menus in immediate mode: a call both shows a row and says whether it was chosen.
type ui struct {
	scene.Canvas
	theme
	size     mgl32.Vec2 // Of the screen, in units.
	controls *controls

	selected int
	rows     []scene.Rect // Of this tick's menu, so far.
	next     scene.Rect
}

func (u *ui) begin(t *scene.Tick, c *controls) {
	u.Canvas = t.Canvas(min(t.Input.Size.X()/layoutWidth, t.Input.Size.Y()/layoutHeight))
	u.size, u.controls = u.FromScreen(t.Input.Size), c
}

func (u *ui) write(text string, x, y float32, style scene.TextStyle) {
	u.DrawText(text, scene.Rect{X: x, Y: y}, style)
}

func (u *ui) fill(color mgl32.Vec4) {
	u.DrawRect(scene.Rect{Width: u.size.X(), Height: u.size.Y()}, color)
}

func (u *ui) frame(box scene.Rect, inside, edge mgl32.Vec4) {
	u.DrawImage(u.plate, box, inside)
	u.DrawImage(u.rim, box, edge)
}

// panel returns the room under its title.
func (u *ui) panel(title string, box scene.Rect) scene.Rect {
	const margin, header = 36, 100
	u.frame(box, faded(night, 0.96), steel)
	u.write(title, box.X+box.Width/2, box.Y+30, centered(u.heading(36, amber)))
	return scene.Rect{X: box.X + margin, Y: box.Y + header, Width: box.Width - 2*margin, Height: box.Height - header - margin}
}

// dialog is a panel in the middle of the screen.
func (u *ui) dialog(title string, width, height float32) scene.Rect {
	return u.panel(title, scene.Rect{X: (u.size.X() - width) / 2, Y: (u.size.Y() - height) / 2, Width: width, Height: height})
}

// beginMenu starts a column of rows, and moves the selection among those of the tick before.
func (u *ui) beginMenu(x, y, width float32) {
	if count := len(u.rows); count > 0 {
		u.selected = wrapped(u.selected+u.controls.down, count)
	}
	u.rows, u.next = u.rows[:0], scene.Rect{X: x, Y: y, Width: width, Height: rowHeight}
}

// row draws the next row's plate, and returns where and how to write on it.
func (u *ui) row() (box scene.Rect, style scene.TextStyle, selected, chosen bool) {
	box = u.next
	hovered := box.Contains(u.FromScreen(u.controls.cursor))
	if hovered && u.controls.pointed {
		u.selected = len(u.rows)
	}
	selected = u.selected == len(u.rows)
	u.rows = append(u.rows, box)
	u.next.Y += rowPitch

	if selected {
		u.frame(box, amber, paper)
		style = u.heading(22, night)
	} else {
		u.frame(box, faded(slate, 0.92), steel)
		style = u.heading(22, paper)
	}
	chosen = selected && u.controls.accept || hovered && u.controls.click
	if chosen {
		u.controls.accept = false // Or a row below would take it too, once this one has moved the selection.
	}
	return box, style, selected, chosen
}

func (u *ui) button(label string) (chosen bool) {
	box, style, _, chosen := u.row()
	u.DrawText(label, box, aligned(style, scene.AlignCenter|scene.AlignMiddle))
	return chosen
}

// choice shows a value between two arrows, and returns the steps to take.
func (u *ui) choice(label, value string) (step int) {
	const margin, arrowWidth, valueWidth = 20, 44, 150
	box, style, selected, chosen := u.row()
	u.write(label, box.X+margin, box.Y+box.Height/2, aligned(style, scene.AlignMiddle))

	style = aligned(style, scene.AlignCenter|scene.AlignMiddle)
	less := scene.Rect{X: box.X + box.Width - valueWidth - 2*arrowWidth, Y: box.Y, Width: arrowWidth, Height: box.Height}
	shown := scene.Rect{X: less.X + arrowWidth, Y: box.Y, Width: valueWidth, Height: box.Height}
	more := scene.Rect{X: shown.X + valueWidth, Y: box.Y, Width: arrowWidth, Height: box.Height}
	u.DrawText("‹", less, style)
	u.DrawText(value, shown, style)
	u.DrawText("›", more, style)

	switch {
	case u.controls.click && less.Contains(u.FromScreen(u.controls.cursor)):
		return -1
	case chosen:
		return 1
	case selected:
		return u.controls.right
	}
	return 0
}
