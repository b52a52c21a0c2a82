package extract_test

import (
	"testing"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/testing/extracttest"
	"github.com/weft/weft/scene"
)

// drawBetween is Draw, for a frame that falls between the open tick and the one before.
func (b *bench) drawBetween(alpha float32) {
	b.World.End()
	b.Cull(b.World.Pin(), alpha, b.Workers.Size(), extracttest.AtOnce)
	b.World.Release()
	b.Frame = b.Extractor.Order(true)
	b.Memory.Flush(b.T, b.Frame)
	b.World.Begin()
}

// rusting has a cube whose roughness is the time of its clip.
func rusting() *scene.Model {
	surface := &scene.Surface{Alpha: scene.Mask}
	material := scene.NewMaterial(*surface)
	return must(scene.NewModel(scene.ModelData{
		Nodes:     []scene.Node{{Name: "cube", Pose: scene.At(0, 0, -5), Parts: []scene.Part{{Mesh: must(scene.NewMesh(scene.Cuboid(mgl32.Vec3{1, 1, 1}))), Material: material}}}},
		Materials: []scene.ModelMaterial{{Material: material, Surface: surface}},
		Animations: []scene.Animation{{Name: "rust", Channels: []scene.Channel{
			{Property: scene.MaterialField, Field: "Roughness", Times: []float32{0, 1}, Values: []float32{0, 1}},
			{Property: scene.NodeVisibility, Times: []float32{0}, Values: []float32{1}},
		}}},
	}))
}

func TestMaterialsAreAnimatedForEachFramesOwnTimeWithoutGarbage(t *testing.T) {
	for _, staged := range []bool{false, true} {
		s, model := scene.New(), rusting()
		b := newBench(t, s, newPool(t, 1), 3, staged, true)
		playing, resting := s.Spawn(model), s.Spawn(model)
		roughness := func(root scene.Object) float64 {
			_, object := b.object(idOf(s.Node(root, "cube")))
			return float64(read[asset.Factors](b, drawlist.Materials, int(object.Material)*int(unsafe.Sizeof(asset.Factors{}))).Roughness)
		}
		s.Play(playing, "rust", scene.Playback{})
		b.Draw()
		for tick := 1; tick < 12; tick++ {
			if tick == 6 {
				s.SetPlaybackSpeed(playing, 0)
			}
			b.drawBetween(0.25)
			want := min(float64(tick)-0.75, 6) * delta
			if got := roughness(playing); got < want-1e-6 || got > want+1e-6 || roughness(resting) > 1e-9 {
				t.Errorf("in tick %d, roughness is %g, want %g; and at rest %g", tick, got, want, roughness(resting))
			}
		}
		s.SetPlaybackSpeed(playing, 1)
		if n := testing.AllocsPerRun(20, func() { b.drawBetween(0.5) }); n != 0 {
			t.Errorf("%v allocations a frame, want 0", n)
		}
	}
}
