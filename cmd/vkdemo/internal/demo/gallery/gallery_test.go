package gallery_test

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/cmd/vkdemo/internal/demo"
	"github.com/weft/weft/cmd/vkdemo/internal/demo/gallery"
	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
	"github.com/weft/weft/scene"
)

func build(t *testing.T, overrides demo.Overrides) *demo.Demo {
	t.Helper()
	d, err := gallery.New(&demo.Host{Overrides: overrides})
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestPicture(t *testing.T) {
	d := build(t, demo.Overrides{})
	picture := rendertest.New(t, render.Config{Size: image.Pt(256, 144), Anisotropy: 1}).Step(d.Scene, d.Tick, 2)
	// It is full of small leaves and highlights, on which drivers differ.
	rendertest.GoldenWithin(t, "gallery", picture, rendertest.Tolerance{Color: 10, Pixels: 0.05})
}

func TestTicksObeyTheLookAndDoNotAllocate(t *testing.T) {
	eye := mgl32.Vec3{4, 5, 6}
	d := build(t, demo.Overrides{Eye: &eye, NoShadows: true})
	tick := &scene.Tick{Scene: d.Scene}
	allocations := testing.AllocsPerRun(100, func() {
		tick.Time++
		if err := d.Tick(tick); err != nil {
			t.Fatal(err)
		}
	})
	if allocations != 0 || d.Scene.Err() != nil {
		t.Errorf("%g allocations a tick, and error %v", allocations, d.Scene.Err())
	}
	if d.Scene.Camera().Eye != eye || !d.Scene.Environment().Sun.NoShadows {
		t.Errorf("the camera is %+v, and the sun %+v", d.Scene.Camera(), d.Scene.Environment().Sun)
	}
}
