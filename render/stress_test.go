package render_test

import (
	"cmp"
	"context"
	"errors"
	"image"
	"image/color"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/testing/testscene"
	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
	"github.com/weft/weft/scene"
)

// The seed fixes what each goroutine does, but not how they interleave. Whatever that was, the renderer that lived
// through it must end with the picture that a new one draws.
func TestStress(t *testing.T) {
	t.Parallel()
	if !vktest.InChild(t, "GODEBUG=clobberfree=1", "GOGC=5") {
		return
	}
	seed, err := strconv.ParseUint(cmp.Or(os.Getenv("WEFT_STRESS_SEED"), "1"), 10, 64)
	vktest.Check(t, err)
	const goroutines, changes = 8, 150
	config := render.Config{Size: image.Pt(32, 32), Workers: 4, FramesInFlight: 3, Realtime: true, TickRate: 500, UploadBudget: 8 << 10}
	r, s := newTiny(t, config), testscene.Flat()
	ctx, stop := context.WithCancel(withPatience(t))
	var meddlers sync.WaitGroup
	var start sync.Once
	var working atomic.Int32
	working.Store(goroutines)
	err = r.Run(ctx, s, func(tick *scene.Tick) error {
		game := tick.Game
		start.Do(func() {
			for i := range uint64(goroutines) {
				m := &meddler{t: t, r: r, random: rand.New(rand.NewPCG(seed, i)), depth: float32(i) / 4}
				m.inGame = func(fn func(*scene.Scene)) {
					_ = game.Call(ctx, func() error { fn(s); return nil }) // It fails only if Run has.
				}
				meddlers.Go(func() {
					defer working.Add(-1)
					for range changes {
						m.change()
					}
				})
			}
		})
		if working.Load() == 0 {
			return scene.ErrQuit
		}
		return nil
	})
	stop()
	meddlers.Wait()
	vktest.Check(t, err)

	config.Realtime = false
	want := newTiny(t, config).Step(s, nil, 1)
	rendertest.Identical(t, settled(t, r, s, want), want)
	if slices.Equal(want.Pix, testscene.Picture(32, testscene.Black).Pix) {
		t.Error("the scene ended empty")
	}
}

// settled draws until uploads and pipelines have caught up, which shows as the right picture.
func settled(t *testing.T, r *rendertest.Renderer, s *scene.Scene, want *image.RGBA) (got *image.RGBA) {
	r.Resize(want.Rect.Size())
	for ctx := withPatience(t); ctx.Err() == nil && (got == nil || !slices.Equal(got.Pix, want.Pix)); {
		got = r.Step(s, nil, 4)
	}
	return got
}

// meddler creates, replaces and releases assets from a goroutine of its own.
type meddler struct {
	t      *testing.T
	r      *rendertest.Renderer
	random *rand.Rand
	inGame func(func(*scene.Scene))
	depth  float32
	things [6]thing
}

type thing struct {
	object   scene.Object
	mesh     *scene.Mesh
	texture  *scene.Texture
	material *scene.Material
}

func (m *meddler) color() color.RGBA {
	bits := m.random.Uint32() | 0x808080
	return color.RGBA{uint8(bits), uint8(bits >> 8), uint8(bits >> 16), 255}
}

func (m *meddler) geometry() scene.Geometry {
	if m.random.IntN(12) == 0 {
		return scene.Geometry{}
	}
	return testscene.Square(0.1+m.random.Float32()/3, m.color(), m.random.IntN(1<<m.random.IntN(10)))
}

func (m *meddler) surface(texture *scene.Texture) scene.Surface {
	if m.random.IntN(3) == 0 {
		texture = nil
	}
	return scene.Surface{Unlit: true, BaseColorMap: scene.Map{Texture: texture}, Alpha: []scene.AlphaMode{scene.Opaque, scene.Blend}[m.random.IntN(2)]}
}

func (m *meddler) pose() scene.Pose {
	return scene.Pose{Position: mgl32.Vec3{2*m.random.Float32() - 1, 2*m.random.Float32() - 1, m.depth + m.random.Float32()/8}}
}

func (m *meddler) change() {
	it := &m.things[m.random.IntN(len(m.things))]
	action := m.random.IntN(12)
	if it.mesh == nil {
		action = 0
	}
	var err error
	switch action {
	case 0, 1:
		m.renew(it)
	case 2, 3:
		err = it.mesh.Replace(m.geometry())
	case 4:
		err = it.texture.Replace(testscene.Picture(1+m.random.IntN(48), m.color()))
	case 5:
		err = it.material.Replace(m.surface(it.texture))
	case 6:
		[]interface{ Release() }{it.mesh, it.texture, it.material}[m.random.IntN(3)].Release()
	case 7, 8:
		pose := m.pose()
		m.inGame(func(s *scene.Scene) { s.SetPose(it.object, pose) })
	case 9:
		m.r.SetWorkers(m.random.IntN(5))
		err = m.r.SetMode(render.Mode(m.random.IntN(5)))
	case 10:
		m.r.Resize(image.Pt(1+m.random.IntN(40), 1+m.random.IntN(40)))
	case 11:
		_, err = m.r.Screenshot(m.t.Context()).Wait(withPatience(m.t))
	}
	if err != nil && !errors.Is(err, scene.ErrReleased) && !errors.Is(err, errors.ErrUnsupported) {
		m.t.Error(err)
	}
}

func (m *meddler) renew(it *thing) {
	old, pose := *it, m.pose()
	it.mesh, it.texture = testscene.Mesh(m.t, m.geometry()), testscene.Texture(m.t, 1+m.random.IntN(48), m.color())
	it.material = scene.NewMaterial(m.surface(it.texture))
	if old.mesh != nil {
		old.mesh.Release()
		old.texture.Release()
		old.material.Release()
	}
	m.inGame(func(s *scene.Scene) {
		if s.Alive(old.object) {
			s.Despawn(old.object)
		}
		it.object = s.Add(scene.Spec{Mesh: it.mesh, Material: it.material, Pose: pose})
	})
}
