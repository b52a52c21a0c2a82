package gltf_test

import (
	"image/color"
)

var red = color.NRGBA{R: 255, A: 255}
