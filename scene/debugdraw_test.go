package scene

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestTextKeepsToTabStopsAndTakesWindowsLineEnds(t *testing.T) {
	got, want := New(), New()
	got.DrawText("a\tb\r\nlong\tc", 3, 5, 16, mgl32.Vec4{})
	want.DrawText("a   b\nlong    c", 3, 5, 16, mgl32.Vec4{})
	if len(got.world.Quads) != 7 || !slices.Equal(got.world.Quads, want.world.Quads) {
		t.Errorf("got %v, want %v", got.world.Quads, want.world.Quads)
	}
}
