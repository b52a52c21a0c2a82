package city

import (
	"image"
	"log/slog"
	"testing"

	"github.com/weft/weft/cmd/vkdemo/internal/demo"
	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
	"github.com/weft/weft/scene"
)

func TestEachKeySwitchesItsSavingOff(t *testing.T) {
	r := rendertest.New(t, render.Config{Size: image.Pt(96, 54), MSAA: 1, Mode: render.GPU, Quality: render.Quality{LOD: 1, Smallest: Smallest}})
	d, err := New(10_000, &demo.Host{Renderer: r.Renderer, Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	after := func(key scene.Key) (stats render.Stats) {
		r.Send(scene.Event{Kind: scene.KeyPressed, Key: key}, scene.Event{Kind: scene.KeyReleased, Key: key})
		r.Step(d.Scene, d.Tick, 4)
		r.ReadStats(&stats)
		return stats
	}
	before := after('0')
	if before.Hidden == 0 || before.Outside == 0 || before.TooSmall == 0 {
		t.Fatalf("some test culls nothing: %+v", before)
	}
	for _, key := range []scene.Key{'2', '3', '5', '4'} {
		now := after(key)
		if now.Triangles <= before.Triangles {
			t.Errorf("key %c took the triangles from %d to %d", key, before.Triangles, now.Triangles)
		}
		before = now
	}
	if before.Hidden+before.TooSmall > 0 {
		t.Errorf("with the savings off, %d are hidden and %d too small", before.Hidden, before.TooSmall)
	}
}
