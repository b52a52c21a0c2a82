package world

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/cmd/vkdemo/internal/demo/world/terrain"
	"github.com/weft/weft/scene"
)

const (
	armReach = 80 // Metres.
	dragSlop = 5  // Pixels that the cursor may move in a click.
)

// What the keys from 1 on choose to build with.
var materials = [...]terrain.Block{terrain.Brick, terrain.Wood, terrain.Blossom, terrain.Lantern}

// tools turns clicks into edits. A drag is not a click, since it turns the camera.
type tools struct {
	chosen  int
	dragged float32
}

// update outlines the block under the cursor, and returns the edit that a click asks for.
func (h *tools) update(t *scene.Tick, camera scene.Camera, land *terrain.Land, outline bool) (terrain.Edit, bool) {
	in := &t.Input
	for i := range materials {
		if in.Pressed('1' + scene.Key(i)) {
			h.chosen = i
		}
	}
	if in.Pressed(scene.MouseLeft) || in.Pressed(scene.MouseRight) {
		h.dragged = 0
	}
	left, other := in.Drag()
	h.dragged += left.Len() + other.Len()
	if !outline {
		return terrain.Edit{}, false
	}
	ray := camera.Ray(in.Cursor, in.Size)
	hit, before, ok := land.Cast(ray.Origin, ray.Direction, armReach)
	if !ok {
		return terrain.Edit{}, false
	}
	margin := mgl32.Vec3{0.02, 0.02, 0.02}
	t.DrawBox(scene.Box{Min: hit.Corner().Sub(margin), Max: hit.Add(1, 1, 1).Corner().Add(margin)}, scene.Pen{})
	if in.Released(scene.MouseRight) {
		return terrain.Edit{Cell: before, Block: materials[h.chosen]}, h.dragged < dragSlop && before != terrain.CellAt(camera.Eye)
	}
	return terrain.Edit{Cell: hit, Block: terrain.Air}, h.dragged < dragSlop && in.Released(scene.MouseLeft)
}
