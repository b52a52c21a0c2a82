package render_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
	"github.com/weft/weft/scene"
)

// lamp is a light above a floor that the overhead camera sees. A spot or a directional one points straight down.
type lamp struct {
	scene.Light
	at mgl64.Vec3
}

// illuminance follows KHR_lights_punctual.
func (l *lamp) illuminance(point mgl64.Vec3) (lux float64, toLight mgl64.Vec3) {
	if l.Kind == scene.DirectionalLight {
		return float64(l.Intensity), mgl64.Vec3{0, 1, 0}
	}
	distance, toLight := l.at.Sub(point).Len(), l.at.Sub(point).Normalize()
	lux = float64(l.Intensity) / (distance * distance)
	if l.Range > 0 {
		lux *= max(1-math.Pow(distance/float64(l.Range), 4), 0)
	}
	if l.Kind == scene.SpotLight {
		inner, outer := math.Cos(float64(l.InnerCone)), math.Cos(float64(l.OuterCone))
		cone := min(max((toLight.Y()-outer)/(inner-outer), 0), 1)
		lux *= cone * cone
	}
	return lux, toLight
}

// reflectance is the BRDF of the glTF specification's appendix B times the cosine, for a level surface seen from above.
func reflectance(base, metallic, roughness float64, toLight mgl64.Vec3) float64 {
	nl, half, a2 := toLight.Y(), toLight.Add(mgl64.Vec3{0, 1, 0}).Normalize().Y(), math.Pow(roughness, 4)
	spread := half*half*(a2-1) + 1
	distribution := a2 / (math.Pi * spread * spread)
	specular := distribution * 0.5 / (nl + math.Sqrt(nl*nl*(1-a2)+a2))
	fresnel := func(f0 float64) float64 { return f0 + (1-f0)*math.Pow(1-half, 5) }
	dielectric := (1-fresnel(0.04))*base/math.Pi + fresnel(0.04)*specular
	return ((1-metallic)*dielectric + metallic*fresnel(base)*specular) * nl
}

func TestLightsFollowTheSpecification(t *testing.T) {
	t.Parallel()
	const side = 64
	r, random := rendertest.New(t, render.Config{Size: image.Pt(side, side), MSAA: 1}), rand.New(rand.NewPCG(1, 2))
	swarm := make([]lamp, 1024)
	for i := range swarm {
		swarm[i] = lamp{scene.Light{Intensity: 0.05, Range: 0.7}, mgl64.Vec3{9*random.Float64() - 4.5, 0.2 + 0.4*random.Float64(), 9*random.Float64() - 4.5}}
	}
	for _, c := range []struct {
		name                string
		metallic, roughness float64
		lamps               []lamp
	}{
		{"inverse square", 0, 1, []lamp{{scene.Light{Intensity: 10}, mgl64.Vec3{1, 2, -1}}}},
		{"range", 0, 0.5, []lamp{{scene.Light{Intensity: 6, Range: 3}, mgl64.Vec3{-1, 1.5, 0}}}},
		{"cone", 0, 1, []lamp{{scene.Light{Kind: scene.SpotLight, Intensity: 25, InnerCone: 0.3, OuterCone: 0.7}, mgl64.Vec3{0.5, 3, 0.5}}}},
		{"directional", 0, 0.7, []lamp{{Light: scene.Light{Kind: scene.DirectionalLight, Intensity: 2}}}},
		{"metal", 1, 0.5, []lamp{{scene.Light{Intensity: 5}, mgl64.Vec3{0, 2, 0}}}},
		{"1,024 lights", 0, 1, swarm},
	} {
		s := scene.New()
		s.SetEnvironment(night)
		s.SetCamera(overhead)
		base := mgl32.Vec4{0.8, 0.5, 0.2, 1}
		floor := scene.NewMaterial(scene.Surface{BaseColor: base, Metallic: float32(c.metallic), Roughness: float32(c.roughness)})
		s.Add(scene.Spec{Mesh: shape(t, scene.Plane(10, 10, 1)), Material: floor})
		for _, l := range c.lamps {
			s.SetLight(s.Add(scene.Spec{Pose: scene.Pose{Position: mgl32.Vec3{float32(l.at[0]), float32(l.at[1]), float32(l.at[2])}, Rotation: downward}}), l.Light)
		}
		picture := r.Step(s, nil, 1)
		t.Run(c.name, func(t *testing.T) {
			for pixel := range side * side {
				x, y := pixel%side, pixel/side
				var want mgl32.Vec3
				for i := range c.lamps {
					lux, toLight := c.lamps[i].illuminance(mgl64.Vec3{(float64(x)+0.5)/side - 0.5, 0, (float64(y)+0.5)/side - 0.5}.Mul(float64(overhead.Height)))
					for channel := 0; channel < len(want) && lux > 0; channel++ {
						want[channel] += float32(lux * reflectance(float64(base[channel]), c.metallic, c.roughness, toLight))
					}
				}
				expectLinear(t, picture, x, y, want)
			}
		})
	}
}

// Under a sky of one colour, a white ball of any material must vanish: it neither makes light nor loses it.
func TestWhiteFurnace(t *testing.T) {
	t.Parallel()
	r, s, grey := rendertest.New(t, render.Config{Size: image.Pt(16, 16), MSAA: 1}), scene.New(), mgl32.Vec3{0.5, 0.5, 0.5}
	s.SetEnvironment(scene.Environment{Sun: night.Sun, Sky: scene.Sky{Zenith: grey, Horizon: grey, Ground: grey, Cloud: grey}, ToneMap: scene.ToneMapNone})
	ball := s.Add(scene.Spec{Mesh: shape(t, scene.Sphere(1, 32)), Pose: scene.At(0, 0, -3)})
	for _, surface := range []scene.Surface{{Roughness: 1}, {Roughness: 0.1}, {Metallic: 1}, {Metallic: 1, Roughness: 0.5}, {Metallic: 1, Roughness: 1}} {
		s.SetMaterial(ball, scene.NewMaterial(surface))
		picture := r.Step(s, nil, 1)
		for pixel := range 16 * 16 {
			expectLinear(t, picture, pixel%16, pixel/16, grey)
		}
	}
}

// A camera that slides by whole pixels sees the same shadow, shifted, only if the cascades keep to their texels.
func TestSunShadowsDoNotShimmer(t *testing.T) {
	t.Parallel()
	const side, step = 64, 8.0 / 64
	r, s := rendertest.New(t, render.Config{Size: image.Pt(side, side), MSAA: 1, ShadowSize: 128}), yard(t)
	s.SetEnvironment(scene.Environment{Sun: scene.Sun{ShadowDistance: 400, Direction: mgl32.Vec3{0.7, 1, 0.3}}})
	at := func(pixels int) *image.RGBA {
		camera := overhead
		camera.Eye[0], camera.Target[0] = float32(pixels)*step, float32(pixels)*step
		s.SetCamera(camera)
		whole := r.Step(s, nil, 1)
		part := image.NewRGBA(image.Rect(0, 0, side-8, side))
		for y := range side {
			copy(part.Pix[y*part.Stride:][:part.Stride], whole.Pix[whole.PixOffset(8-pixels, y):])
		}
		return part
	}
	first := at(0)
	for pixels := 1; pixels < 8; pixels++ {
		rendertest.Similar(t, at(pixels), first, rendertest.Tolerance{Color: 3, Pixels: 0.002})
	}
}
