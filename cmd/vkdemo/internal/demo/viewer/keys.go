package viewer

import (
	"github.com/weft/weft/cmd/vkdemo/internal/demo"
	"github.com/weft/weft/scene"
)

var keys = []demo.Key{
	{Name: "drag, wheel", Does: "orbit and zoom"},
	{Name: "right drag", Does: "slide"},
	{Name: "click", Does: "select"},
	{Name: "W E R", Does: "move, rotate or scale that"},
	{Name: "F", Does: "frame that, or the model"},
	{Name: "Left, Right", Does: "step through the animations"},
	{Name: "A", Does: "play all the animations"},
	{Name: "- =", Does: "less or more exposure"},
	{Name: "Space", Does: "pause"},
	{Name: "S, C", Does: "next scene, next camera"},
	{Name: "V", Does: "next variant of the materials"},
	{Name: "drop a file", Does: "load a model, or an .hdr environment"},
}

func (v *viewer) press(t *scene.Tick, key scene.Key) {
	v.caption = ""
	switch key {
	case scene.KeyRight:
		v.play(step(v.clip, 1, len(v.clips)), scene.Playback{Fade: fadeSeconds})
	case scene.KeyLeft:
		v.play(step(v.clip, -1, len(v.clips)), scene.Playback{Fade: fadeSeconds})
	case scene.KeySpace:
		if v.paused = !v.paused; v.paused {
			v.SetPlaybackSpeed(v.root, 0)
		} else {
			v.SetPlaybackSpeed(v.root, 1)
		}
	case 'S':
		data := v.model.Data()
		if next, err := v.model.WithScene((data.Scene + 1) % len(data.Scenes)); err == nil && len(data.Scenes) > 1 {
			variant := v.variant
			v.show(next, v.clip, 0)
			v.wear(variant)
		}
	case 'V':
		v.wear(step(v.variant, 1, len(v.variants)))
	case 'A':
		if len(v.clips) > 0 {
			v.play(all, scene.Playback{Fade: fadeSeconds})
		}
	case '-':
		v.stops = max(v.stops-1, -mostStops)
	case '=':
		v.stops = min(v.stops+1, mostStops)
	case 'C':
		v.nextCamera()
	case 'F':
		v.frameSelection(t.Input.Size)
	case 'W':
		v.selection.gizmo.Mode = scene.GizmoMove
	case 'E':
		v.selection.gizmo.Mode = scene.GizmoRotate
	case 'R':
		v.selection.gizmo.Mode = scene.GizmoScale
	}
}
