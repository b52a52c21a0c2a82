package main

import (
	"errors"
	"image"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"

	"github.com/weft/weft/scene"
)

var (
	night = scene.SRGB(0x070a14)
	slate = scene.SRGB(0x131a2c)
	steel = scene.SRGB(0x34425f)
	mist  = scene.SRGB(0xa4b2cc)
	paper = scene.SRGB(0xf4f1ea)
	amber = scene.SRGB(0xffb347)
	cyan  = scene.SRGB(0x5ce1ff)
	rose  = scene.SRGB(0xff4d6d)
)

func faded(color mgl32.Vec4, opacity float32) mgl32.Vec4 { return color.Vec3().Vec4(opacity) }

// theme is the fonts and the pictures of the menus. The pictures are white, to be tinted.
type theme struct {
	bold, medium *scene.Font
	plate, rim   scene.Image // Nine-slice panels with cut corners: a filled one, and its edge.
	shade        scene.Image // Fades out to the right.
}

func newTheme() (theme, error) {
	const size, corner = 64, 24 // Texels, at two to a unit.
	depth := func(x, y float32) float32 {
		x, y = min(x, 1-x)*size, min(y, 1-y)*size
		return min(x, y, (x+y-corner+6)*0.707)
	}
	plate, plateErr := stencil(size, func(x, y float32) float32 { return depth(x, y) + 0.5 })
	rim, rimErr := stencil(size, func(x, y float32) float32 { return min(depth(x, y)+0.5, 3.5-depth(x, y)) })
	shade, shadeErr := stencil(size, func(x, _ float32) float32 { return 0.92 * (1 - x*x) * (1 - x*x) })
	bold, boldErr := scene.NewFont(gobold.TTF, scene.FontOptions{})
	medium, mediumErr := scene.NewFont(gomedium.TTF, scene.FontOptions{})

	border := scene.Border{Left: corner, Top: corner, Right: corner, Bottom: corner}
	return theme{
		bold: bold, medium: medium,
		plate: scene.Image{Texture: plate, Border: border, BorderScale: 0.5},
		rim:   scene.Image{Texture: rim, Border: border, BorderScale: 0.5},
		shade: scene.Image{Texture: shade},
	}, errors.Join(plateErr, rimErr, shadeErr, boldErr, mediumErr)
}

// stencil returns a white square, whose alpha is a function of coordinates from 0 to 1.
func stencil(size int, alpha func(x, y float32) float32) (*scene.Texture, error) {
	picture := scene.NewFloatImage(image.Rect(0, 0, size, size))
	middle := func(texel int) float32 { return (float32(texel) + 0.5) / float32(size) }
	for y := range size {
		for x := range size {
			picture.SetFloat(x, y, mgl32.Vec4{1, 1, 1, mgl32.Clamp(alpha(middle(x), middle(y)), 0, 1)})
		}
	}
	return scene.NewTexture(picture, scene.EncodingLinear)
}

func (t *theme) heading(size float32, color mgl32.Vec4) scene.TextStyle {
	return scene.TextStyle{Font: t.bold, Size: size, Color: color}
}

func (t *theme) body(size float32, color mgl32.Vec4) scene.TextStyle {
	return scene.TextStyle{Font: t.medium, Size: size, Color: color, LineSpacing: 1.3}
}

func aligned(style scene.TextStyle, align scene.Align) scene.TextStyle {
	style.Align = align
	return style
}

func centered(style scene.TextStyle) scene.TextStyle { return aligned(style, scene.AlignCenter) }
