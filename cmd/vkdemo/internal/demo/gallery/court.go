package gallery

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

// The plan, in metres. The paving is at height 0, and the camera looks across the pool at the arcade.
const (
	waterLevel               = -0.14
	poolSide                 = 9.5
	poolFar, poolNear        = -1.5, 18
	courtSide                = 24
	arcadeZ                  = -9
	bays, bayWidth           = 11, 3.6
	archRadius               = 1.35
	springing, eaves         = 3.3, 5.5 // Where the arches begin, and the top of the wall.
	portalSide, portalTop    = 1.5 * bayWidth, 7.5
	nicheRadius, nicheMiddle = 4, 2.5
)

func (g *gallery) stone(m masonry, metres float32, color uint32, roughness float32) *scene.Material {
	colors, normals := g.texture(picture(m.color), scene.EncodingSRGB), g.texture(relief(m.height), scene.EncodingLinear)
	colors.Scale = mgl32.Vec2{1 / metres, 1 / metres}
	normals.Scale = colors.Scale
	return scene.NewMaterial(scene.Surface{BaseColor: scene.SRGB(color), Roughness: roughness, BaseColorMap: colors, NormalMap: normals})
}

func (g *gallery) addCourt(reflection *scene.Texture) {
	paving, wall, trim := g.stone(masonry{4, 4}, 4, 0xb9aca0, 0.7), g.stone(masonry{4, 12}, bayWidth, 0xead2b4, 0.85), paint(0xeadfd0, 0.7)
	build := func(material *scene.Material, low, high vec3) { g.put(g.mesh(block(low, high)), material, vec3{}) }
	build(paving, vec3{-courtSide, -1, arcadeZ - 4}, vec3{courtSide, 0, poolFar})
	build(paving, vec3{-courtSide, -1, poolNear}, vec3{courtSide, 0, poolNear + 4})
	build(paving, vec3{-courtSide, -1, poolFar}, vec3{-poolSide, 0, poolNear})
	build(paving, vec3{poolSide, -1, poolFar}, vec3{courtSide, 0, poolNear})
	build(trim, vec3{-poolSide, -0.04, poolFar - 0.35}, vec3{poolSide, 0.03, poolFar + 0.06})

	const half, pierHalf = bays * bayWidth / 2, bayWidth/2 - archRadius
	vault := g.mesh(arch(archRadius, eaves-springing, 0.9))
	pier := g.mesh(block(vec3{-pierHalf, -springing, -0.45}, vec3{pierHalf, eaves - springing, 0.45}))
	band := g.mesh(scene.Cuboid(vec3{2*pierHalf + 0.14, 0.18, 1.04}))
	for i := range bays + 1 {
		x := float32(i)*bayWidth - half
		if abs(x) < portalSide-1 {
			continue
		}
		g.put(pier, wall, vec3{x, springing, arcadeZ})
		g.put(band, trim, vec3{x, springing - 0.09, arcadeZ})
		g.put(band, trim, vec3{x, 0.09, arcadeZ})
		if i < bays && abs(x+bayWidth/2) > portalSide {
			g.put(vault, wall, vec3{x + bayWidth/2, springing, arcadeZ})
		}
	}
	build(trim, vec3{-half - 0.7, eaves, arcadeZ - 0.65}, vec3{-portalSide, eaves + 0.22, arcadeZ + 0.65})
	build(trim, vec3{portalSide, eaves, arcadeZ - 0.65}, vec3{half + 0.7, eaves + 0.22, arcadeZ + 0.65})

	// The portal's niche is a plain, dark ground for the sculpture.
	const front, back = arcadeZ + 0.7, arcadeZ - 0.7
	g.put(g.mesh(arch(nicheRadius, portalTop-nicheMiddle, front-back)), wall, vec3{0, nicheMiddle, arcadeZ})
	for _, x := range []float32{-portalSide, nicheRadius} {
		g.put(g.mesh(block(vec3{x, -nicheMiddle, back}, vec3{x + portalSide - nicheRadius, portalTop - nicheMiddle, front})), wall, vec3{0, nicheMiddle, 0})
	}
	build(g.stone(masonry{8, 16}, 3, 0x145a78, 0.8), vec3{-portalSide, 0, back - 0.2}, vec3{portalSide, portalTop, back})
	build(trim, vec3{-portalSide - 0.2, portalTop, back - 0.4}, vec3{portalSide + 0.2, portalTop + 0.25, front + 0.2})

	// Water reflects more at a slant. Darkening it towards the camera's end comes close, with no shader of its own.
	surface := scene.Plane(2*poolSide, poolNear-poolFar, 4)
	for _, uv := range surface.UV {
		surface.Colors = append(surface.Colors, vec3{0.62, 0.72, 0.8}.Mul(0.2+0.8*(1-uv[1])).Vec4(1))
	}
	mirrored := scene.Map{Texture: reflection, Coordinates: scene.ScreenSpace, Sampler: scene.Sampler{WrapU: scene.Clamp, WrapV: scene.Clamp}}
	g.Add(scene.Spec{
		Mesh: g.mesh(surface), Material: scene.NewMaterial(scene.Surface{Unlit: true, BaseColorMap: mirrored}),
		Pose: scene.At(0, waterLevel, (poolNear+poolFar)/2), Layers: waterLayer, NoShadows: true,
	})
}

func (g *gallery) addLandscape() {
	earth := paint(0x4c5470, 1)
	g.Add(scene.Spec{Mesh: g.mesh(scene.Plane(700, 700, 1)), Material: earth, Pose: scene.At(0, -0.9, 0), NoShadows: true})
	for i, radius := range []float32{110, 160, 215} {
		g.Add(scene.Spec{Mesh: g.mesh(ridge(radius, radius*radius/2400+2, float32(1+2*i))), Material: earth, NoShadows: true})
	}

	leaves := scene.NewMaterial(scene.Surface{Roughness: 0.8, Alpha: scene.Mask, AlphaCutoff: 0.4, BaseColorMap: g.texture(g.sprig(), scene.EncodingSRGB)})
	crown, trunk, bark := g.mesh(g.crown()), g.mesh(scene.Cylinder(0.15, 0.08, 4, 8)), paint(0x4a382c, 0.9)
	for _, tree := range []struct {
		at    vec3
		color uint32
	}{
		{vec3{-12, 0, -4.2}, 0xffd0d8}, {vec3{12.2, 0, -4.2}, 0xffd0d8}, {vec3{-17, 0, 19}, 0x6f9a48}, {vec3{17, 0, 19}, 0x6f9a48},
	} {
		g.put(trunk, bark, tree.at.Add(vec3{0, 2, 0}))
		for _, bough := range []mgl32.Vec4{{0, 5, 0, 1.6}, {-1.2, 4, 0.3, 1.3}, {1.2, 4.1, 0.2, 1.35}, {0, 3.9, -0.9, 1.2}} {
			pose := scene.Pose{Position: tree.at.Add(bough.Vec3()), Rotation: turn(g.between(0, 6)), Scale: vec3{1, 0.8, 1}.Mul(bough[3])}
			g.Add(scene.Spec{Mesh: crown, Material: leaves, Pose: pose, Tint: scene.SRGB(tree.color)})
		}
	}
}
