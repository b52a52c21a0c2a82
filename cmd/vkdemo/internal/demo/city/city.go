// Package city is a million objects, most of them hidden or tiny at any moment. It shows what the GPU is spared.
package city

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/cmd/vkdemo/internal/demo"
	"github.com/weft/weft/scene"
)

// DefaultObjects is the size of the whole city.
const DefaultObjects = 1_000_000

type vec3 = mgl32.Vec3

// Streets run along multiples of pitch, with blocks between them. All lengths are metres.
const (
	pitch          = 44
	roadHalf       = 4
	kerb           = 0.15
	pavement       = 3.5
	objectsInBlock = 640 // About.
)

var dusk = scene.Environment{
	Sun: scene.Sun{Direction: vec3{0.13, 0.36, 0.9}, Color: vec3{1, 0.62, 0.34}, Intensity: 3.5, ShadowDistance: 160},
	Sky: scene.Sky{
		Zenith: vec3{0.08, 0.17, 0.42}, Horizon: vec3{0.9, 0.58, 0.42}, Ground: vec3{0.5, 0.36, 0.3}, Cloud: vec3{1, 0.66, 0.56}, Light: 0.9,
	},
	Ambient: vec3{0.16, 0.11, 0.07}, // What the walls give back.
	Fog:     scene.Fog{Start: 150, End: 1500},
}

type city struct {
	*scene.Scene
	host     *demo.Host
	random   *rand.Rand
	half     int // Blocks from the middle to an edge.
	failures []error

	kit      kit
	movers   movers
	switches switches
	aloft    bool
}

// New builds a city of about that many objects, or of DefaultObjects for 0.
func New(objects int, host *demo.Host) (*demo.Demo, error) {
	c := &city{Scene: scene.New(), host: host, random: rand.New(rand.NewPCG(7, 7))}
	c.half = max(int(math.Round(math.Sqrt(float64(cmp.Or(objects, DefaultObjects))/objectsInBlock)/2)), 1)
	c.makeKit()
	c.addBlocks()
	c.addTraffic()
	c.addCrowd()
	c.SetEnvironment(host.Overrides.Environment(dusk))
	c.SetViews(host.Overrides.View(scene.View{}))
	return &demo.Demo{Scene: c.Scene, Tick: c.tick, Keys: keys}, errors.Join(c.failures...)
}

func (c *city) reach() float32 { return float32(c.half) * pitch }

func (c *city) between(low, high float32) float32 { return low + (high-low)*c.random.Float32() }

func turn(radians float32) mgl32.Quat { return mgl32.QuatRotate(radians, vec3{0, 1, 0}) }

// wrap brings a place along a line back to within a reach of its middle.
func wrap(along float64, reach float32) float32 {
	span := 2 * float64(reach)
	return float32(along-span*math.Floor(along/span)) - reach
}

func (c *city) tick(t *scene.Tick) error {
	c.movers.move(t)
	if t.Input.Pressed('V') {
		c.aloft = !c.aloft
		t.Cut()
	}
	t.SetCamera(c.host.Overrides.Camera(c.camera(t.Time)))
	return c.switches.update(t, c.host)
}

// camera strolls up and down the middle street, or circles above.
func (c *city) camera(seconds float64) scene.Camera {
	if c.aloft {
		sin, cos := math.Sincos(0.6 + seconds/40)
		return scene.Camera{Eye: vec3{float32(sin), 0.55, float32(cos)}.Mul(c.reach()/5 + 60), Near: 1}
	}
	z := float32(14 - 30*math.Sin(seconds/20))
	return scene.Camera{Eye: vec3{0.5, 3.2, z}, Target: vec3{-6, 7, z - 40}, FOV: 0.95, Near: 0.2}
}
