//go:build !nowindow

package main

import (
	"errors"
	"fmt"

	"github.com/weft/weft/cmd/vkdemo/internal/demo"
	"github.com/weft/weft/render"
	"github.com/weft/weft/window"
)

func openWindow(title string, config render.Config) (*demo.Host, func() error, error) {
	w, err := window.Open(window.Config{Title: title, Render: config})
	if errors.Is(err, window.ErrNoDisplay) {
		err = fmt.Errorf("%w with vkdemo render", err)
	}
	if err != nil {
		return nil, nil, err
	}
	return &demo.Host{Renderer: w.Renderer(), Window: w}, w.Close, nil
}
