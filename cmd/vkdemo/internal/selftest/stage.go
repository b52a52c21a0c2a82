package selftest

import (
	"cmp"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

// The picture's size in pixels, unless a case has its own, and the camera's height above the plane z = 0.
const (
	width, height = 128, 96
	eyeHeight     = 100
)

var (
	whole      = rect{0, 0, width, height}
	unit       = rect{0, 0, 1, 1}
	background = rgb{0.01, 0.02, 0.04}
	nearest    = scene.Sampler{Magnify: scene.Nearest, Minify: scene.Nearest, NoMipmaps: true}
)

// stage is a case's scene. It starts with no light and no tone map, seen straight down -Z with a pixel to a metre.
// As with a Scene, a mistake is kept for later, so that a case reads straight through.
type stage struct {
	*scene.Scene
	square *scene.Mesh // The unit square.
	err    error
	// tamper is shown a pointer to each description before weft is. Tests break features with it.
	tamper func(description any)
}

func newStage(size image.Point) *stage {
	s := &stage{Scene: scene.New(), tamper: func(any) {}}
	s.SetEnvironment(scene.Environment{Sun: scene.Sun{Intensity: scene.Off}, Sky: scene.Sky{Light: scene.Off}, ToneMap: scene.ToneMapNone})
	s.SetViews(viewOf(rect{0, 0, float32(size.X), float32(size.Y)}))
	s.square = s.mesh(unit.geometry())
	return s
}

func viewOf(area rect) scene.View {
	middle := mgl32.Vec2{area.x + area.width/2, area.y + area.height/2}
	camera := scene.Camera{Eye: middle.Vec3(eyeHeight), Target: middle.Vec3(0), Height: area.height}
	return scene.View{Camera: camera, NoSky: true, Background: background.Vec4(1)}
}

// inPerspective gives the camera the field of view in which the plane z = 0 keeps its pixel to a metre.
func (s *stage) inPerspective() scene.Camera {
	camera := s.Camera()
	camera.Height, camera.FOV = 0, float32(2*math.Atan(height/2.0/eyeHeight))
	s.SetCamera(camera)
	return camera
}

func (s *stage) note(err error) { s.err = cmp.Or(s.err, err) }

func tampered[T any](s *stage, description T) T {
	s.tamper(&description)
	return description
}

func (s *stage) add(spec scene.Spec) scene.Object { return s.Add(tampered(s, spec)) }

// show adds a rectangle at a height.
func (s *stage) show(area rect, z float32, material *scene.Material) scene.Object {
	return s.add(scene.Spec{Mesh: s.square, Material: material, Pose: area.pose(z)})
}

func (s *stage) mesh(g scene.Geometry) *scene.Mesh {
	mesh, err := scene.NewMesh(tampered(s, g))
	s.note(err)
	return mesh
}

func (s *stage) material(surface scene.Surface) *scene.Material {
	return scene.NewMaterial(tampered(s, surface))
}

func (s *stage) unlit(color rgb) *scene.Material { return s.textured(color, scene.Map{}) }

func (s *stage) textured(factor rgb, m scene.Map) *scene.Material {
	return s.material(unlitSurface(factor, m))
}

func unlitSurface(factor rgb, m scene.Map) scene.Surface {
	return scene.Surface{Unlit: true, BaseColor: factor.Vec4(1), BaseColorMap: m}
}

func (s *stage) texture(picture *image.NRGBA) *scene.Texture {
	texture, err := scene.NewTexture(tampered(s, picture), scene.EncodingSRGB)
	s.note(err)
	return texture
}

func (s *stage) model(data scene.ModelData) *scene.Model {
	model, err := scene.NewModel(tampered(s, data))
	s.note(err)
	return model
}

func (s *stage) light(at mgl32.Vec3, light scene.Light) {
	s.SetLight(s.add(scene.Spec{Pose: scene.Pose{Position: at}}), tampered(s, light))
}

// bitmap counts rows from the bottom, as a rect does.
func bitmap(columns, rows int, texel func(x, y int) mgl32.Vec4) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, columns, rows))
	for y := range rows {
		for x := range columns {
			picture.SetNRGBA(x, rows-1-y, quantize(texel(x, y)))
		}
	}
	return picture
}

func opaqueBitmap(columns, rows int, texel func(x, y int) rgb) *image.NRGBA {
	return bitmap(columns, rows, func(x, y int) mgl32.Vec4 { return texel(x, y).Vec4(1) })
}

// speckles returns a pattern of texels that differs for each key.
func speckles(key int) func(x, y int) rgb {
	return func(x, y int) rgb { return noise(key, x, y) }
}
