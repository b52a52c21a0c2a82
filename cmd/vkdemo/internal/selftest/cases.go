package selftest

import (
	"cmp"
	"image"

	"github.com/weft/weft/render"
)

// testCase is a scene whose right pixels are known.
type testCase struct {
	name   string
	frames int // Each is judged. In real time they are ticks, and only the picture that they settle on is.
	// build makes the scene anew for each mode and number of workers.
	build  func(*stage) script
	config render.Config // See settings for its defaults.
	// measured judges the frames before the last by measuredPicture, in place of screenshots.
	measured bool
}

// script makes a frame's changes to the scene, and paints what that frame must show. It runs in the frame's tick.
type script func(frame int, want *expectation)

// To add a case, write its build function, list it here, and give it a way to break in sabotage_test.go.
var cases = []testCase{
	{name: "readback", frames: 4, build: readback, config: render.Config{Size: image.Pt(125, 67), FramesInFlight: 3}},
	{name: "depth", frames: 1, build: depth},
	{name: "uploads", frames: 2, build: uploads},
	{name: "streaming", frames: 2, build: uploads, config: render.Config{Realtime: true, TickRate: 200, UploadBudget: 20 << 10}},
	{name: "mesh-updates", frames: 4, build: meshUpdates, config: render.Config{FramesInFlight: 3}},
	{name: "measuring", frames: 4, build: measuring, measured: true},
	{name: "filtering", frames: 1, build: filtering},
	{name: "materials", frames: 1, build: materials},
	{name: "meshes", frames: 1, build: meshes},
	{name: "instances", frames: 1, build: instances},
	{name: "moving", frames: crowdFrames, build: moving},
	{name: "turning", frames: 6, build: turning},
	{name: "replacing", frames: crowdFrames, build: replacing, config: render.Config{FramesInFlight: 3}},
	{name: "hierarchy", frames: 3, build: hierarchy},
	{name: "skinning", frames: 3, build: skinning},
	{name: "morphs", frames: 3, build: morphs},
	{name: "cut-outs", frames: 1, build: cutouts},
	{name: "blending", frames: 2, build: blending, config: render.Config{MSAA: 4}},
	{name: "msaa-2", frames: 1, build: coverage(2), config: render.Config{MSAA: 2}},
	{name: "msaa-4", frames: 1, build: coverage(4), config: render.Config{MSAA: 4}},
	{name: "msaa-8", frames: 1, build: coverage(8), config: render.Config{MSAA: 8}},
	{name: "render-targets", frames: 3, build: renderTargets, config: render.Config{MSAA: 4}},
	{name: "point-lights", frames: 1, build: pointLights},
	{name: "sun-shadows", frames: 2, build: sunShadows},
	{name: "spot-shadows", frames: 1, build: spotShadows},
	{name: "point-shadows", frames: 1, build: pointShadows},
	{name: "glass", frames: 1, build: glass},
	{name: "panorama", frames: 1, build: panorama},
	{name: "effects", frames: 3, build: effects},
	{name: "occlusion", frames: 4, build: occlusion, config: render.Config{MSAA: 4}},
	{name: "levels", frames: 1, build: levels, config: render.Config{Quality: render.Quality{LOD: 1}}},
	{name: "sky", frames: 1, build: sky},
}

// settings are the case's config with its defaults. A tick is a second, so a frame's number is its time.
// Vulkan leaves the result of anisotropic filtering to the device, so it is off.
func (c testCase) settings() render.Config {
	config := c.config
	config.Size = cmp.Or(config.Size, image.Pt(width, height))
	config.MSAA = cmp.Or(config.MSAA, 1)
	config.Anisotropy = cmp.Or(config.Anisotropy, 1)
	config.ShadowSize = cmp.Or(config.ShadowSize, 1024)
	config.TickRate = cmp.Or(config.TickRate, 1)
	return config
}
