package gallery

import (
	"testing"

	"github.com/weft/weft/cmd/vkdemo/internal/demo"
	"github.com/weft/weft/scene"
)

func TestMotionStaysSmoothAfterWeeks(t *testing.T) {
	d, err := New(new(demo.Host))
	if err != nil {
		t.Fatal(err)
	}
	tick := &scene.Tick{Scene: d.Scene}
	tick.Time = 30 * 24 * 3600
	var before scene.Camera
	for range 10 {
		tick.Time += 1.0 / 60
		if err := d.Tick(tick); err != nil {
			t.Fatal(err)
		}
		if d.Scene.Camera() == before {
			t.Fatalf("the camera stands still at %.3f s", tick.Time)
		}
		before = d.Scene.Camera()
	}
}
