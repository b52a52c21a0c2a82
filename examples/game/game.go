package main

import (
	"context"

	"github.com/weft/weft/job"
	"github.com/weft/weft/render"
	"github.com/weft/weft/scene"
)

// screen is what the player is looking at.
type screen int

const (
	titleScreen screen = iota
	nameScreen
	settingsScreen
	loadingScreen
	playScreen
	pauseScreen
	endingScreen
)

// game goes from screen to screen. Once the loop runs, it belongs to the tick.
type game struct {
	ctx      context.Context
	renderer *render.Renderer
	kit      *kit

	screen, previous screen
	shownFor         float32 // Unscaled seconds since the screen changed.

	controls controls
	ui       ui
	settings []setting
	name     nameField

	lobby   *lobby
	arena   *arena // Nil until the player has left the lobby.
	loading *job.Future[*scene.Scene]
	loaded  *arena // Belongs to the loading job until that is done.
}

func newGame(ctx context.Context, renderer *render.Renderer, window desktopWindow, first preset) (*game, error) {
	g := &game{ctx: ctx, renderer: renderer}
	var err error
	if g.kit, err = newKit(); err != nil {
		return nil, err
	}
	if g.ui.theme, err = newTheme(); err != nil {
		return nil, err
	}
	if g.settings, err = newSettings(renderer, window, first); err != nil {
		return nil, err
	}
	g.lobby = newLobby(g.kit)
	return g, nil
}

func (g *game) tick(t *scene.Tick) error {
	g.controls.read(&t.Input)
	g.ui.begin(t, &g.controls)
	g.shownFor += float32(t.UnscaledDelta)
	if g.arena == nil {
		g.lobby.update(t, g.screen == loadingScreen)
	}
	switch g.screen {
	case titleScreen:
		return g.title()
	case settingsScreen:
		return g.changeSettings(t)
	case loadingScreen:
		return g.awaitArena(t)
	case nameScreen:
		g.enterName(t)
	case playScreen:
		g.play(t)
	case pauseScreen:
		g.pause(t)
	case endingScreen:
		g.ending(t)
	}
	return nil
}

func (g *game) show(next screen) {
	g.previous, g.screen = g.screen, next
	g.shownFor = 0
	g.ui.selected = 0
}

// loadArena starts to build a level, while the frames of the present scene go on.
func (g *game) loadArena(t *scene.Tick) {
	g.loading = g.renderer.Load(g.ctx, func(context.Context) (*scene.Scene, error) {
		level, err := newArena(g.kit)
		if err != nil {
			return nil, err
		}
		g.loaded = level
		return level.Scene, nil
	})
	if !t.Realtime {
		<-g.loading.Done() // So that a test sees it arrive in the same tick each time.
	}
	g.show(loadingScreen)
}

func (g *game) awaitArena(t *scene.Tick) error {
	const shortest = 1 // Seconds, so that the screen doesn't just flash.
	g.drawLoading()
	level, done, err := g.loading.Poll()
	if err != nil || !done || g.shownFor < shortest {
		return err
	}
	t.Next = level
	g.arena, g.loaded = g.loaded, nil
	g.show(playScreen)
	return nil
}

func (g *game) leaveArena(t *scene.Tick) {
	t.Next, g.arena = g.lobby.Scene, nil
	g.show(titleScreen)
}

func (g *game) play(t *scene.Tick) {
	const linger = 2 // Seconds, to watch the last explosion.
	g.arena.update(t, &g.controls)
	g.drawHUD(t)
	switch {
	case g.arena.overFor > linger:
		g.show(endingScreen)
	case g.controls.pause || !t.Input.Focused() || t.Input.Minimized():
		t.SetTimeScale(0)
		g.show(pauseScreen)
	}
}
