package extract_test

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/weft/weft/extract"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/job"
	"github.com/weft/weft/scene"
)

// machine plays both the game and the renderer on one goroutine, so that any order of their steps can be replayed.
type machine struct {
	*bench
	pool   *job.Pool
	puppet *scene.Model
	target *scene.Texture

	now      *model
	handles  []scene.Object // Of the model's objects, oldest first.
	filler   []scene.Object // They only take up IDs.
	standIns []state.ID     // For Draw.
	draws    int
	open     bool

	published   *model // The newest tick, or nil if the loop has not had one.
	version     uint64
	pinned      *model
	snapshot    state.Snapshot
	uploadsLate bool
}

// Whatever a game does, and however its ticks and the frames interleave,
// each frame is what a brute-force look at the newest tick says it should be.
func TestFramesMatchAPlainModel(t *testing.T) {
	pools := []*job.Pool{nil, newPool(t, 2), newPool(t, 5)}
	rapid.Check(t, func(t *rapid.T) {
		m := newMachine(t, pools[rapid.IntRange(0, len(pools)-1).Draw(t, "pool")])
		actions := map[string]func(*rapid.T){}
		add := func(name string, step func(dice)) {
			actions[name] = func(t *rapid.T) {
				step(newDice(rapid.Uint64().Draw(t, "seed")))
				if m.Scene.Err() != nil {
					t.Fatal(m.Scene.Err())
				}
			}
		}
		for name, edit := range edits {
			add(name, func(d dice) { m.begin(); edit(m, d) })
		}
		add("end the tick", func(dice) { m.end() })
		add("idle ticks", func(d dice) {
			for range 1 + d.IntN(3) {
				m.begin()
				m.end()
			}
		})
		add("pin", func(dice) { m.pin() })
		add("frame", m.frames)
		add("tick and frame", func(d dice) { m.end(); m.frames(d) })
		add("next tick and frame", func(d dice) { m.begin(); m.end(); m.frames(d) })
		add("upset", m.upset)
		t.Repeat(actions)
		m.end()
		m.frames(newDice(0))
	})
}

func newMachine(t *rapid.T, pool *job.Pool) *machine {
	now := &model{objects: map[state.ID]*object{}, interpolates: rapid.Bool().Draw(t, "interpolates"), cut: true, sun: true}
	b := newBench(t, scene.New(), pool, rapid.IntRange(1, 3).Draw(t, "slots"), rapid.Bool().Draw(t, "staged"), now.interpolates)
	m := &machine{bench: b, pool: pool, now: now, open: true, uploadsLate: rapid.Bool().Draw(t, "late uploads")}
	hand, body := must(scene.NewMesh(scene.Geometry{Positions: skinned().Positions})), must(scene.NewMesh(skinned()))
	now.meshes, now.materials = []mesh{{}, {Mesh: hand, vertices: 3}, {Mesh: body, vertices: 3}}, []material{{}}
	m.puppet, m.target = puppet(hand, body), must(scene.NewTarget(scene.TargetSize{Width: 50, Height: 80}))
	m.Scene.SetCamera(scene.Camera{Eye: mgl32.Vec3{0, 0, 25}})
	now.views = m.Scene.Views()
	// The objects that matter then straddle the end of a page.
	for range rapid.SampledFrom([]int{0, state.PageObjects - 10, state.PageObjects - 100, 2*state.PageObjects - 30}).Draw(t, "filler") {
		m.filler = append(m.filler, m.Scene.Add(scene.Spec{}))
	}
	d := newDice(rapid.Uint64().Draw(t, "assets"))
	for range 6 {
		m.changeAssets(d)
	}
	return m
}

func (m *machine) begin() {
	if m.open {
		return
	}
	m.World.Begin()
	for _, id := range m.standIns[:m.draws] {
		delete(m.now.objects, id)
	}
	m.now.begin()
	m.open, m.draws = true, 0
}

func (m *machine) end() {
	if m.open {
		m.World.End()
		m.open, m.published, m.version = false, m.now.clone(), m.version+1
	}
}

func (m *machine) pin() {
	if m.pinned != nil {
		return
	}
	if m.published == nil || m.World.Behind() {
		m.end() // A real frame would wait for it.
	}
	m.snapshot, m.pinned = m.World.Pin(), m.published
	if m.snapshot.Version() != m.version {
		m.T.Fatalf("pinned version %d, but the newest is %d", m.snapshot.Version(), m.version)
	}
}

func (m *machine) release() {
	if m.pinned != nil {
		m.World.Release()
		m.pinned = nil
	}
}

func (m *machine) frames(d dice) {
	for range 1 + d.IntN(2) {
		m.pin()
		alpha := float32(1)
		if m.pinned.interpolates && !d.oneIn(3) {
			alpha = max(0, 1.1*d.Float32()-0.1)
		}
		m.Cull(m.snapshot, alpha, 1+d.IntN(5), func() bool { return !m.uploadsLate || d.oneIn(3) })
		want := m.pinned.expect(m.bench, m.snapshot, alpha)
		m.release()
		if d.oneIn(4) {
			m.begin() // The game may write over the snapshot before Order runs.
			m.update(d)
		}
		m.Frame = m.Extractor.Order(d.oneIn(2))
		m.Memory.Flush(m.T, m.Frame)
		want.check()
	}
}

// upset does one of the rarer things that happen to a renderer.
func (m *machine) upset(d dice) {
	switch d.IntN(6) {
	case 0: // A frame fails between pinning and culling.
		m.pin()
		m.release()
	case 1: // A buffer is replaced.
		m.Slots[d.IntN(len(m.Slots))].Lose(drawlist.Buffer(d.IntN(int(drawlist.Buffers))))
	case 2:
		m.Screen = image.Pt(100+d.IntN(300), 100+d.IntN(300))
	case 3: // The renderer comes back from another scene.
		m.Extractor = extract.New(m.Workers)
	case 4: // One run ends, and another begins.
		m.end()
		m.release()
		m.World.Detach()
		m.begin()
		m.now.interpolates, m.now.cut, m.published = d.oneIn(2), true, nil
		m.World.Attach(m.pool, delta, m.now.interpolates)
		for _, o := range m.now.objects {
			o.jumped = true
		}
	}
}
