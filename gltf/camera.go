package gltf

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/format/gltffile"
	"github.com/weft/weft/scene"
)

// camera returns nil for one that could see nothing, since the rest of the model is still of use.
// The width of the view comes from the viewport, not from the file.
func (c *converter) camera(index int) (*scene.Camera, error) {
	source, err := gltffile.At(c.file.Cameras, index, "camera")
	if err != nil {
		return nil, err
	}
	camera := &scene.Camera{Target: mgl32.Vec3{0, 0, -1}}
	var far float64
	switch p, o := source.Perspective, source.Orthographic; {
	case p != nil && p.Yfov > tiny && float32(p.Yfov) < math.Pi:
		camera.FOV, camera.Near, far = float32(p.Yfov), clamp(p.Znear, 0, largest), valueOr(p.Zfar, 0)
		if camera.Near == 0 {
			camera.Near = 0.01
		}
	case o != nil && math.Abs(o.Ymag) > tiny:
		camera.Height, camera.Near, far = clamp(2*math.Abs(o.Ymag), 0, largest), clamp(o.Znear, -1e6, 1e6), o.Zfar
	default:
		c.warnings.add("camera %d has no usable projection, and is left out", index)
		return nil, nil
	}
	if far < largest && float32(far) > camera.Near {
		camera.Far = float32(far)
	}
	return camera, nil
}

// cameras lists the file's, each with the first node that has it.
func (c *converter) cameras(nodes []scene.Node) (cameras []scene.ModelCamera) {
	for _, source := range c.file.Cameras {
		cameras = append(cameras, scene.ModelCamera{Name: source.Name, Node: -1})
	}
	for i, source := range slices.Backward(c.file.Nodes) {
		if nodes[i].Camera != nil {
			cameras[*source.Camera].Node = i
		}
	}
	return cameras
}
