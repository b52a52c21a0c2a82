package main

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

// kit is the assets that the lobby and the arena share. It never changes, so any goroutine may use it.
type kit struct {
	palette, stone, flame *scene.Material
	tile, column          *scene.Mesh
	crystal, ring         *scene.Mesh
	hero                  *scene.Model
	embers                *scene.Effect
	lens                  *scene.ScreenShader
}

func newKit() (*kit, error) {
	var m maker
	k := &kit{
		stone: scene.NewMaterial(scene.Surface{Roughness: 0.6}),
		flame: scene.NewMaterial(scene.Surface{BaseColor: amber, Roughness: 0.3, Emissive: mgl32.Vec3{7, 1.9, 0.25}}),

		tile:    m.mesh(hexagon(0)),
		column:  m.mesh(hexagon(6)),
		crystal: m.mesh(faceted(scene.Sphere(1, 4))),
		ring:    m.mesh(scene.Torus(1, 0.025, 32)),
		embers: m.effect(scene.Particles{
			Life: 3, Radius: 0.5, Speed: 1.6, Spread: 1.3, Force: mgl32.Vec3{0.2, 0.7, 0}, Drag: 0.8, Variation: 0.6, Additive: true,
			Colors: []mgl32.Vec4{{9, 4, 1, 1}, {6, 1.5, 0.2, 1}, {2, 0.2, 0, 0}}, Sizes: []float32{0.14, 0.08},
		}),
	}
	var paletteErr, heroErr, lensErr error
	k.palette, paletteErr = newPalette()
	k.hero, heroErr = newHeroModel(k.palette)
	k.lens, lensErr = scene.NewScreenShader(lensCode)
	return k, errors.Join(m.err, paletteErr, heroErr, lensErr)
}

// maker keeps the errors of a list of assets, so that the list can be one literal.
type maker struct{ err error }

func (m *maker) mesh(geometry scene.Geometry) *scene.Mesh {
	mesh, err := scene.NewMesh(geometry)
	m.err = errors.Join(m.err, err)
	return mesh
}

func (m *maker) effect(particles scene.Particles) *scene.Effect {
	effect, err := scene.NewEffect(particles)
	m.err = errors.Join(m.err, err)
	return effect
}
