//go:build nowindow

package main

import (
	"errors"

	"github.com/weft/weft/cmd/vkdemo/internal/demo"
	"github.com/weft/weft/render"
)

func openWindow(string, render.Config) (*demo.Host, func() error, error) {
	return nil, nil, errors.New("this build has no window and uses no display: use vkdemo render, or a build without the nowindow tag")
}
