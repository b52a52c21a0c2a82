package render_test

import (
	"bytes"
	"errors"
	"image"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/testing/testscene"
	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/job"
	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
	"github.com/weft/weft/scene"
)

func movedBy(points []mgl32.Vec3, offset mgl32.Vec3) (moved []mgl32.Vec3) {
	for _, p := range points {
		moved = append(moved, p.Add(offset))
	}
	return moved
}

// expectUpdatesToLookLikeReplacements has kept shadows, levels of detail and culling follow a ring that starts out of sight.
func expectUpdatesToLookLikeReplacements(t *testing.T, mode render.Mode, skinned bool) {
	ring := scene.Torus(1, 0.3, 48)
	home, count := ring.Positions, len(ring.Positions)
	ring.Positions, ring.Colors = movedBy(home, mgl32.Vec3{500, 0, 0}), slices.Repeat([]mgl32.Vec4{{1, 1, 1, 1}}, count)
	var skin *scene.Skin
	if skinned {
		ring.Joints, ring.Weights, skin = make([][4]uint16, count), slices.Repeat([]mgl32.Vec4{{1}}, count), &scene.Skin{Joints: []int{0}}
	}
	stripes := testscene.Picture(2, testscene.White)
	stripes.SetRGBA(0, 0, testscene.Blue)
	texture, err := scene.NewTexture(stripes, scene.EncodingSRGB)
	vktest.Check(t, err)
	material := scene.NewMaterial(scene.Surface{BaseColorMap: scene.Map{Texture: texture}})
	build := func(mesh *scene.Mesh) *scene.Scene {
		model, err := scene.NewModel(scene.ModelData{Nodes: []scene.Node{{}, {Skin: skin, Parts: []scene.Part{{Mesh: mesh, Material: material}}}}})
		vktest.Check(t, err)
		s := scene.New()
		s.Add(scene.Spec{Mesh: shape(t, scene.Plane(12, 12, 1))})
		s.Spawn(model)
		s.SetEnvironment(scene.Environment{Sun: scene.Sun{ShadowDistance: 15}, Sky: scene.Sky{Light: scene.Off}})
		s.SetViews(scene.View{Camera: scene.Camera{Eye: mgl32.Vec3{0, 5, 4}}, NoSky: true})
		return s
	}
	config := render.Config{Size: image.Pt(48, 36), MSAA: 1, ShadowSize: 256, Mode: mode, Quality: render.Quality{LOD: 4}}
	updating, updated := rendertest.New(t, config), shape(t, ring)
	config.Quality = render.Quality{Without: everySaving}
	replacing, replaced := rendertest.New(t, config), shape(t, ring)
	updatedScene, replacedScene := build(updated), build(replaced)
	before := updating.Step(updatedScene, nil, 1)
	for i, change := range []struct {
		first int
		scene.Vertices
	}{
		{0, scene.Vertices{Positions: movedBy(home, mgl32.Vec3{0, 1, 0})}},
		{300, scene.Vertices{Positions: movedBy(home[300:], mgl32.Vec3{1, 2, 0})}},
		{7, scene.Vertices{Colors: slices.Repeat([]mgl32.Vec4{{1, 0.2, 0, 1}}, count-9)}},
		{0, scene.Vertices{Normals: slices.Repeat([]mgl32.Vec3{{1, 1, 0}}, 600), UV: make([]mgl32.Vec2, 600)}},
	} {
		copy(ring.Positions[change.first:], change.Positions)
		copy(ring.Colors[change.first:], change.Colors)
		copy(ring.Normals[change.first:], change.Normals)
		copy(ring.UV[change.first:], change.UV)
		vktest.Check(t, replaced.Replace(ring))
		got := updating.Step(updatedScene, func(*scene.Tick) error { return updated.Update(change.first, change.Vertices) }, 1)
		if !rendertest.Identical(t, got, replacing.Step(replacedScene, nil, 1)) || bytes.Equal(got.Pix, before.Pix) {
			t.Fatalf("change %d is wrong, or changed nothing", i)
		}
		before = got
	}
	// This renderer has none of the vertices.
	rendertest.Identical(t, replacing.Step(updatedScene, nil, 1), before)
}

func TestAnUpdatedMeshLooksLikeAReplacedOne(t *testing.T) {
	t.Parallel()
	mode := render.GPU
	if errors.Is(newTiny(t, render.Config{}).SetMode(mode), errors.ErrUnsupported) {
		mode = render.Direct
	}
	expectUpdatesToLookLikeReplacements(t, mode, false)
	expectUpdatesToLookLikeReplacements(t, render.Instanced, true)
}

// sheet has a point for each pixel of a Flat scene's square picture, in several chunks.
type sheet struct {
	*scene.Scene
	mesh *scene.Mesh
	scene.Vertices
}

const sheetSide = 64

func newSheet(t *testing.T) *sheet {
	s := &sheet{Scene: testscene.Flat()}
	for i := range sheetSide * sheetSide {
		s.Positions = append(s.Positions, mgl32.Vec3{float32(2*(i%sheetSide)+1)/sheetSide - 1, float32(2*(i/sheetSide)+1)/sheetSide - 1, 0})
	}
	s.Colors = make([]mgl32.Vec4, len(s.Positions))
	s.mesh = testscene.Mesh(t, scene.Geometry{Topology: scene.Points, Positions: s.Positions})
	s.Add(scene.Spec{Mesh: s.mesh, Material: testscene.Unlit(nil)})
	return s
}

// show gives the sheet a depth and a primary colour by a number, in some updates of equal length.
func (s *sheet) show(number int64, parts int) error {
	for i := range s.Positions {
		s.Positions[i][2], s.Colors[i] = -float32(number%100), mgl32.Vec4{3: 1}
		s.Colors[i][number%100%3] = 1
	}
	length := len(s.Positions)/parts + 1
	for first := 0; first < len(s.Positions); first += length {
		end := min(first+length, len(s.Positions))
		if err := s.mesh.Update(first, scene.Vertices{Positions: s.Positions[first:end], Colors: s.Colors[first:end]}); err != nil {
			return err
		}
	}
	return nil
}

// shownIn returns the number that all of a measurement shows.
func shownIn(t *testing.T, future *job.Future[*render.Measurement]) (number, tick int64) {
	t.Helper()
	m, err := future.Wait(withPatience(t))
	vktest.Check(t, err)
	number = int64(m.Depth[0] - 4.5)
	for i, depth := range m.Depth {
		if mgl32.Abs(depth-float32(5+number)) > 1e-3 || m.Color.Pix[4*i+int(number%3)] != 255 {
			t.Fatalf("the frame of tick %d is torn: pixel %d is %v at %g m, and the first is at %g m", m.Tick, i, m.Color.Pix[4*i:][:3], depth, m.Depth[0])
		}
	}
	return number, m.Tick
}

func expectEachFrameToShowItsOwnTick(t *testing.T, config render.Config) {
	config.Size, config.FramesInFlight, config.UploadBudget = image.Pt(sheetSide, sheetSide), 3, 1
	var r *rendertest.Renderer
	var futures []*job.Future[*render.Measurement]
	config.OnFrame = func(*render.Stats) error {
		futures = append(futures, r.Measure(t.Context(), 0))
		return nil
	}
	s := newSheet(t)
	r = newTiny(t, config)
	r.Step(s.Scene, func(now *scene.Tick) error { return s.show(now.Number, 3) }, 12)
	for _, future := range futures[:len(futures)-1] {
		if number, tick := shownIn(t, future); number != tick%100 {
			t.Errorf("the frame of tick %d shows the vertices of tick %d", tick, number)
		}
	}
}

func TestEachFrameShowsItsOwnTicksVertices(t *testing.T) {
	inBothPacings(t, expectEachFrameToShowItsOwnTick)
}

func TestAnyGoroutineMayUpdateAMeshWhileFramesRun(t *testing.T) {
	inBothPacings(t, func(t *testing.T, config render.Config) {
		config.Size = image.Pt(sheetSide, sheetSide)
		s, r := newSheet(t), newTiny(t, config)
		vktest.Check(t, s.show(0, 1))
		var stop atomic.Bool
		var group sync.WaitGroup
		for _, replaces := range []bool{false, true} {
			own := &sheet{mesh: s.mesh, Vertices: scene.Vertices{Positions: slices.Clone(s.Positions), Colors: slices.Clone(s.Colors)}}
			group.Go(func() {
				for i := int64(0); !stop.Load(); i++ {
					err := own.show(i, 1)
					if replaces && i%10 == 0 {
						err = errors.Join(err, s.mesh.ReplaceWith(s.mesh))
					}
					if err != nil {
						t.Error(err)
					}
					runtime.Gosched()
				}
			})
		}
		var futures []*job.Future[*render.Measurement]
		func() {
			defer group.Wait()
			defer stop.Store(true)
			// In real time ticks outrun the frames, which must not fall further behind for being asked more.
			r.Step(s.Scene, func(*scene.Tick) error {
				futures = append(futures, r.Measure(t.Context(), 0))
				return nil
			}, 10)
		}()
		vktest.Check(t, s.show(77, 1))
		r.Step(s.Scene, nil, 4)
		last := r.Measure(t.Context(), 0)
		r.Step(s.Scene, nil, 1)
		for _, future := range futures {
			shownIn(t, future)
		}
		if number, _ := shownIn(t, last); number != 77 {
			t.Errorf("the last update is lost: the sheet shows %d", number)
		}
	})
}

func TestAMeshsOwnLevelsAreUpdatedToo(t *testing.T) {
	t.Parallel()
	g := testscene.Square(100, testscene.Red, 0)
	g.Levels = []scene.Level{{Geometry: testscene.Square(100, testscene.Blue, 0)}}
	s, mesh := testscene.Flat(), testscene.Mesh(t, g)
	s.Add(scene.Spec{Mesh: mesh, Material: testscene.Unlit(nil)})
	r := newTiny(t, render.Config{Quality: render.Quality{LOD: 1}})
	expectMiddle(t, r.Step(s, nil, 1), testscene.Blue)
	vktest.Check(t, mesh.Update(len(g.Positions), scene.Vertices{Colors: slices.Repeat([]mgl32.Vec4{{0, 1, 0, 1}}, 4)}))
	expectMiddle(t, r.Step(s, nil, 1), testscene.Green)
	vktest.Check(t, r.SetQuality(render.Quality{}))
	expectMiddle(t, r.Step(s, nil, 1), testscene.Red)
}

// Vulkan promises only 128 MiB of a storage buffer at once, so updates go through windows that begin every 64 MiB.
func TestTheEndOfAHugeMeshCanBeUpdated(t *testing.T) {
	t.Parallel()
	const unused, corners = 64 << 20 / 64, 4
	small := testscene.Square(100, testscene.Red, 0)
	square := scene.Geometry{Positions: append(make([]mgl32.Vec3, unused, unused+corners), small.Positions...)}
	square.UV2 = make([]mgl32.Vec2, len(square.Positions)) // A vertex then takes 64 bytes.
	for _, index := range small.Indices {
		square.Indices = append(square.Indices, unused+index)
	}
	s, mesh := testscene.Flat(), testscene.Mesh(t, square)
	s.Add(scene.Spec{Mesh: mesh, Material: testscene.Unlit(nil)})
	vktest.Check(t, mesh.Update(len(square.Positions)-corners, scene.Vertices{Colors: slices.Repeat([]mgl32.Vec4{{0, 1, 0, 1}}, corners)}))
	expectMiddle(t, newTiny(t, render.Config{}).Step(s, nil, 1), testscene.Green)
}

func TestMeshUpdatesMakeNoGarbage(t *testing.T) {
	for _, config := range []render.Config{{Quality: render.Quality{LOD: 1}}, {Realtime: true, TickRate: 200}} {
		var garbage vktest.Garbage
		config.OnFrame = func(*render.Stats) error {
			if garbage.Frame() {
				return scene.ErrQuit
			}
			return nil
		}
		s, ball := newSheet(t), scene.Sphere(0.5, 8)
		mesh := shape(t, ball)
		s.Add(scene.Spec{Mesh: mesh, Material: testscene.Unlit(nil), Pose: scene.At(0, 0, 1)})
		vktest.Check(t, newTiny(t, config).Run(t.Context(), s.Scene, func(now *scene.Tick) error {
			if _, hit := now.Pick(scene.Ray{Origin: mgl32.Vec3{0, 0, 5}, Direction: mgl32.Vec3{0, 0, -1}}, 0); !hit {
				return errors.New("a ray misses the ball")
			}
			return errors.Join(s.show(now.Number, 2), mesh.Update(0, scene.Vertices{Positions: ball.Positions, Normals: ball.Normals}))
		}))
		garbage.Check(t)
	}
}
