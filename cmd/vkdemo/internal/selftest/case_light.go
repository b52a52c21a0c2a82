package selftest

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

const (
	// lightPrecision is the share by which a device may miss a lit colour. Vulkan allows pow and inversesqrt some error.
	lightPrecision = 0.02
	// floorRoughness has a highlight so broad that a small error in a direction doesn't show.
	floorRoughness = 0.7
)

var (
	floorColor = rgb{0.8, 0.7, 0.6}
	ambient    = rgb{0.05, 0.06, 0.08}
)

// litFloor turns on the ambient light, and returns the material that reflected describes.
func litFloor(s *stage) *scene.Material {
	environment := s.Environment()
	environment.Ambient = ambient
	s.SetEnvironment(environment)
	return s.material(scene.Surface{BaseColor: floorColor.Vec4(1), Roughness: floorRoughness})
}

// reflected is the light that the floor sends to the camera, by the dielectric BRDF of glTF's appendix B.
// The normal and the direction to the eye are both +Z.
func reflected(lux rgb, toLight mgl32.Vec3) rgb {
	cosine := float64(toLight.Z())
	halfCosine := math.Sqrt((1 + cosine) / 2)
	alphaSquared := math.Pow(floorRoughness, 4)
	spread := halfCosine*halfCosine*(alphaSquared-1) + 1
	distribution := alphaSquared / (math.Pi * spread * spread)
	visibility := 0.5 / (cosine + math.Sqrt(alphaSquared+(1-alphaSquared)*cosine*cosine))
	fresnel := 0.04 + 0.96*math.Pow(1-halfCosine, 5)
	brdf := mix(floorColor.Mul(1/math.Pi), white.Mul(float32(distribution*visibility)), float32(fresnel))
	return times(lux, brdf).Mul(float32(cosine))
}

// punctual is reflected for a point of the plane z = 0, under a light of KHR_lights_punctual. A spot points down.
func punctual(light scene.Light, at mgl32.Vec3, x, y float32) rgb {
	offset := at.Sub(mgl32.Vec3{x, y, 0})
	squared := offset.LenSqr()
	reach := squared / (light.Range * light.Range)
	if reach >= 1 {
		return rgb{}
	}
	lux, toLight := light.Intensity*(1-reach*reach)/squared, offset.Normalize()
	if light.Kind == scene.SpotLight {
		inner, outer := float32(math.Cos(float64(light.InnerCone))), float32(math.Cos(float64(light.OuterCone)))
		cone := mgl32.Clamp((toLight.Z()-outer)/(inner-outer), 0, 1)
		lux *= cone * cone
	}
	return reflected(light.Color.Mul(lux), toLight)
}

func roughly(c rgb) span { return span{c.Mul(1 - lightPrecision), c.Mul(1 + lightPrecision)} }

// floorUnder adds the ambient light to the direct.
func floorUnder(direct rgb) span { return roughly(direct.Add(times(ambient, floorColor))) }

// shadowed is floorUnder for a point that is some depth inside a shadow. Within penumbra of its edge, any share may be lit.
func shadowed(direct rgb, depth, penumbra float32) span {
	switch {
	case depth > penumbra:
		return floorUnder(rgb{})
	case depth < -penumbra:
		return floorUnder(direct)
	}
	return floorUnder(rgb{}).union(floorUnder(direct))
}

// pointLights shows a floor under coloured lights that overlap. There are more than one word of a bin's mask holds.
func pointLights(s *stage) script {
	const side, count = 16, width * height / 256
	var lights [count]scene.Light
	var places [count]mgl32.Vec3
	s.show(whole, 0, litFloor(s))
	for i := range count {
		lights[i] = scene.Light{Color: noise(i), Intensity: 120, Range: float32(14 + i%5)}
		places[i] = mgl32.Vec3{cell(i, side).x + side/2, cell(i, side).y + side/2, float32(6 + i%3)}
		s.light(places[i], lights[i])
	}
	return func(_ int, want *expectation) {
		want.paint(whole.corners(), func(x, y float32, _ span) span {
			var sum rgb
			for i, light := range lights {
				sum = sum.Add(punctual(light, places[i], x, y))
			}
			return floorUnder(sum)
		})
	}
}

// sunShadows shows four strips of floor, each far enough to need the next cascade, and each with a caster
// that moves in the second frame. Every other caster is a cut-out whose right half is clear.
func sunShadows(s *stage) script {
	const (
		lux      = 2.5
		lift     = 48   // Of a caster above its floor.
		slope    = 0.75 // A shadow falls this far to the left for each metre down.
		penumbra = 3    // Pixels: five texels of the last cascade.
	)
	toSun := mgl32.Vec3{slope, 0, 1}.Normalize()
	material := litFloor(s)
	environment := s.Environment()
	environment.Sun = scene.Sun{Direction: toSun, Intensity: lux, ShadowDistance: 1000}
	s.SetEnvironment(environment)

	casterColor := rgb{0.1, 0.2, 0.8}
	halfClear := s.texture(bitmap(2, 1, func(x, _ int) mgl32.Vec4 { return white.Vec4(float32(1 - x)) }))
	cutout := unlitSurface(casterColor, scene.Map{Texture: halfClear, Sampler: nearest})
	cutout.Alpha = scene.Mask
	casterMaterials := [...]*scene.Material{s.unlit(casterColor), s.material(cutout)}

	distances := [...]float32{55, 160, 400, 700} // From the eye.
	strip := func(i int) rect { return rect{0, float32(4 + 24*i), width, 16} }
	var casters [len(distances)]scene.Object
	for i, distance := range distances {
		s.show(strip(i), eyeHeight-distance, material)
		casters[i] = s.show(unit, 0, casterMaterials[i%2])
	}

	direct := reflected(white.Mul(lux), toSun)
	return func(frame int, want *expectation) {
		for i, distance := range distances {
			caster := rect{float32(44 + 9*i + 20*frame), strip(i).y - 3, 28, strip(i).height + 6}
			s.SetPose(casters[i], caster.pose(eyeHeight-distance+lift))
			if i%2 == 1 {
				caster.width /= 2
			}
			shadow := caster.moved(-slope*lift, 0).corners()
			want.paint(strip(i).corners(), func(x, y float32, _ span) span {
				return shadowed(direct, shadow.depth(mgl32.Vec2{x, y}), penumbra)
			})
			want.fill(caster, casterColor)
		}
	}
}

func spotShadows(s *stage) script  { return lampShadows(s, scene.SpotLight) }
func pointShadows(s *stage) script { return lampShadows(s, scene.PointLight) }

// lampShadows shows a lamp's light on a floor, and the shadow of a card half way down.
func lampShadows(s *stage, kind scene.LightKind) script {
	const penumbra = 1 // Pixels: several texels.
	light := scene.Light{Kind: kind, Color: rgb{1, 0.9, 0.7}, Intensity: 9000, Range: 200, InnerCone: 0.5, OuterCone: 0.7, Shadows: true}
	at := mgl32.Vec3{60, 44, 60}
	card, cardColor := rect{66, 47, 9, 8}, rgb{0.1, 0.2, 0.8}
	s.show(whole, 0, litFloor(s))
	s.show(card, at.Z()/2, s.unlit(cardColor))
	s.light(at, light)
	return func(_ int, want *expectation) {
		shadow := card.corners().mapped(projection(at, at.Z()/2))
		want.paint(whole.corners(), func(x, y float32, _ span) span {
			return shadowed(punctual(light, at, x, y), shadow.depth(mgl32.Vec2{x, y}), penumbra)
		})
		want.fill(card, cardColor)
	}
}

// sky shows white cards on a dark wall, under a sky of one colour, exposed and tone-mapped.
// Rough or smooth, metal or not, a white surface neither makes light nor loses it, and so has the sky's colour.
func sky(s *stage) script {
	const exposure = 3
	color, wall, wallColor := rgb{0.2, 0.4, 0.7}, whole.grown(-12), rgb{0.1, 0.05, 0.02}
	environment := s.Environment()
	environment.Sky = scene.Sky{Zenith: color, Horizon: color, Ground: color, Cloud: color}
	environment.Exposure, environment.ToneMap = exposure, scene.ToneMapReinhard
	s.SetEnvironment(environment)
	s.SetViews(scene.View{Camera: s.Camera()})
	s.show(wall, 0, s.unlit(wallColor))
	cards := whiteCards(s, 10)

	reinhard := func(c rgb) rgb { return rgb{c[0] / (1 + c[0]), c[1] / (1 + c[1]), c[2] / (1 + c[2])} }
	skyColor := func(_, _ float32, _ span) span { return roughly(reinhard(color.Mul(exposure))) }
	return func(_ int, want *expectation) {
		want.paint(whole.corners(), skyColor)
		want.fill(wall, reinhard(wallColor))
		for _, card := range cards {
			want.paint(card.corners(), skyColor)
		}
	}
}

// whiteCards shows three roughnesses, in a row that is not metal and a row that is, and returns where.
func whiteCards(s *stage, z float32) (cards [6]rect) {
	for i := range cards {
		cards[i] = rect{float32(20 + i%3*32), float32(20 + i/3*32), 24, 24}
		s.show(cards[i], z, s.material(scene.Surface{Metallic: float32(i / 3), Roughness: 0.1 + 0.45*float32(i%3)}))
	}
	return cards
}
