package main

import (
	"errors"
	"fmt"
	"image"

	"github.com/weft/weft/render"
)

// desktopWindow is what the game needs of a window.Window. A test has none, and gives its own.
type desktopWindow interface {
	SetSize(size image.Point) error
	SetFullscreen(fullscreen bool)
}

// setting is one row of the settings screen. It takes effect as it is changed.
type setting struct {
	name    string
	options []option
	chosen  int
}

type option struct {
	label string
	apply func() error
}

func (s *setting) label() string { return s.options[s.chosen].label }

func (s *setting) change(step int) error {
	s.chosen = wrapped(s.chosen+step, len(s.options))
	return s.options[s.chosen].apply()
}

// newSetting offers some values, and starts at one of them.
func newSetting[T comparable](name string, values []T, first T, label func(T) string, apply func(T) error) setting {
	s := setting{name: name}
	for i, value := range values {
		s.options = append(s.options, option{label(value), func() error { return apply(value) }})
		if value == first {
			s.chosen = i
		}
	}
	return s
}

// preset is what the costly settings start at.
type preset struct {
	windowSize          image.Point
	samples, shadowSize int
	scale               float32
}

var (
	fine   = preset{windowSize: image.Pt(1280, 720), samples: 4, shadowSize: 2048, scale: 1}
	modest = preset{windowSize: image.Pt(960, 540), samples: 1, shadowSize: 512, scale: render.AutoScale} // For a software device.
)

// newSettings also applies them.
func newSettings(r *render.Renderer, window desktopWindow, first preset) ([]setting, error) {
	sizes := []image.Point{{960, 540}, {1280, 720}, {1600, 900}, {1920, 1080}}
	settings := []setting{
		newSetting("Window size", sizes, first.windowSize, sizeLabel, window.SetSize),
		newSetting("Fullscreen", []bool{false, true}, false, switchLabel, func(on bool) error {
			window.SetFullscreen(on)
			return nil
		}),
		newSetting("Vsync", []bool{false, true}, true, switchLabel, func(on bool) error {
			if on {
				return r.SetPresentMode(render.FIFO)
			}
			return r.SetPresentMode(render.Immediate)
		}),
		newSetting("Frame cap", []int{0, 30, 60, 144}, 0, numberLabel("%d", 0), func(rate int) error {
			return r.SetMaxFrameRate(float64(rate))
		}),
		newSetting("Render scale", []float32{render.AutoScale, 0.5, 0.75, 1}, first.scale, scaleLabel, func(scale float32) error {
			return r.SetQuality(render.Quality{Scale: scale})
		}),
		newSetting("MSAA", r.Device().SampleCounts, first.samples, numberLabel("%d×", 1), r.SetMSAA),
		newSetting("Shadow size", []int{256, 512, 1024, 2048}, first.shadowSize, numberLabel("%d", 0), r.SetShadowSize),
	}
	var err error
	for i := range settings {
		err = errors.Join(err, settings[i].change(0))
	}
	return settings, err
}

func sizeLabel(size image.Point) string { return fmt.Sprintf("%d × %d", size.X, size.Y) }

func switchLabel(on bool) string {
	if on {
		return "On"
	}
	return "Off"
}

func numberLabel(format string, off int) func(int) string {
	return func(number int) string {
		if number == off {
			return "Off"
		}
		return fmt.Sprintf(format, number)
	}
}

func scaleLabel(scale float32) string {
	if scale == render.AutoScale {
		return "Automatic"
	}
	return fmt.Sprintf("%.0f%%", 100*scale)
}
