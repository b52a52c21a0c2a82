package cmdbuf

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/graph"
	"github.com/weft/weft/internal/gpu/indirect"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/internal/gpu/resident"
	"github.com/weft/weft/internal/testing/extracttest"
	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/internal/workers"
	"github.com/weft/weft/vk"
)

const textured asset.Class = 1 << asset.BaseColorMap

var (
	signature = &pipelines.Signature{Layout: vktest.Placeholder[vk.PipelineLayout](900)}
	frameSet  = vktest.Placeholder[vk.Set](901)

	shading = pipelines.Program{Optional: true}
	casting = pipelines.Program{Optional: true, Simplify: func(key pipelines.Key) pipelines.Key {
		key.Class, key.Mirrored = 0, false
		return key
	}}
)

// desk is an encoder with placeholders for every Vulkan object.
type desk struct {
	encoder
	commands *indirect.Commands
	slots    [2]extracttest.Memory
	slot     *extracttest.Memory
	wrote    bool
	keys     []pipelines.Key // By handle.
	pending  func(pipelines.Key) bool
}

func newDesk(mode Mode) *desk {
	var handle uint64 = 1000
	next := func() uint64 { handle++; return handle }
	store := &resident.Store{Blank: vktest.Placeholder[vk.Set](next()), TextureSets: []resident.TextureSet{{}}}
	addMaterial := func(class asset.Class) {
		row := &asset.MaterialRow{Material: &asset.Material{Class: class}}
		store.Assets.Materials.Add(drawlist.Material{Entry: asset.Entry[asset.MaterialRow]{Value: row}, Textures: asset.Ref{Index: uint32(len(store.TextureSets) - 1)}})
	}
	addMaterial(0)
	for block := range 2 {
		shared := &resident.Block{Buffer: vktest.Placeholder[vk.Buffer](next()), Set: vktest.Placeholder[vk.Set](next())}
		for i := range uint32(3) {
			store.Meshes = append(store.Meshes, resident.Mesh{
				Block: shared, FirstIndex: 100 * i, Indices: 3 + 3*i, VertexOffset: int32(7 * i), Layout: asset.Layout{Wide: block == 1 && i == 2},
				Kind: uint64(1+2*block) + uint64(block)*uint64(i/2),
			})
		}
		store.TextureSets = append(store.TextureSets, resident.TextureSet{Set: vktest.Placeholder[vk.Set](next())})
		addMaterial(textured)
	}
	d := &desk{commands: indirect.New(workers.New(nil, nil)), pending: func(pipelines.Key) bool { return false }}
	d.input = &input{
		store: store, maxIndirect: 3, options: Options{Mode: mode},
	}
	for which := range d.buffers {
		d.buffers[which] = vktest.Placeholder[vk.Buffer](next())
	}
	built := map[pipelines.Key]*vk.Pipeline{}
	d.pipeline = func(key pipelines.Key, wait bool) (*vk.Pipeline, error) {
		if !wait && d.pending(key) {
			return nil, nil
		}
		if built[key] == nil {
			built[key], d.keys = vktest.Placeholder[vk.Pipeline](uint64(len(d.keys))), append(d.keys, key)
		}
		return built[key], nil
	}
	return d
}

// cut is the recorder's work before the spans are encoded.
func (d *desk) cut(passes []*graph.Pass, slot, workers int) *cutter {
	var frame drawlist.Frame
	for i, pass := range passes {
		pass.Objects.List.Index = i
		frame.Screens = append(frame.Screens, drawlist.View{Lists: [...]*drawlist.List{pass.Objects.List, {}, {}, {}}})
	}
	d.slot = &d.slots[slot]
	_ = d.commands.Write(&frame, d.store.Meshes, slot, d.slot) // The memory never fails.
	d.wrote = len(frame.Written[drawlist.Indirect]) > 0
	c := new(cutter)
	c.cut(passes, d.options.Mode, d.commands, workers)
	return c
}

// drawn is one instance, with the state that the GPU would draw it in.
type drawn struct {
	key                         pipelines.Key
	frame, view, material       uint64
	geometry, vertices, indices uint64
	draw                        vk.IndirectDraw
}

// replay runs the stream as a GPU would, and counts its draw calls for objects.
func (d *desk) replay(t *testing.T) (out []drawn, calls int) {
	var now drawn
	var bound bool
	add := func(draw vk.IndirectDraw) {
		for i := range draw.Instances {
			now.draw = draw
			now.draw.Instances, now.draw.FirstInstance = 1, draw.FirstInstance+i
			out = append(out, now)
		}
	}
	for _, c := range vktest.Commands(&d.stream) {
		switch a := c.Args; c.Name {
		case "BindPipeline":
			// A run that was left out may have come between.
			if bound && now.key == d.keys[a[0]] && !d.pending(pipelines.Key{Mirrored: true}) {
				t.Errorf("%+v is bound twice running", now.key)
			}
			now.key, bound = d.keys[a[0]], true
		case "BindSet":
			*[]*uint64{&now.frame, &now.material, &now.geometry}[a[1]] = a[2]
			if a[1] == pipelines.FrameSet {
				now.view = a[3]
			}
		case "BindVertices":
			if a[0] == pipelines.VertexBuffer {
				now.vertices = a[1]
			}
		case "BindIndices":
			now.indices = a[0]
		case "Draw":
			out = append(out, drawn{key: now.key, draw: vk.IndirectDraw{Indices: uint32(a[0]), FirstIndex: uint32(a[2])}})
		case "DrawIndexed", "DrawIndexedEach":
			add(vk.IndirectDraw{Indices: uint32(a[0]), Instances: uint32(a[1]), FirstIndex: uint32(a[2]), VertexOffset: int32(a[3]), FirstInstance: uint32(a[4])})
			calls++
			if c.Name == "DrawIndexedEach" {
				calls += int(a[1]) - 1
			}
		case "DrawIndexedIndirect":
			calls++
			if int(a[2]) > d.maxIndirect {
				t.Errorf("a multi-draw of %d is over the device's limit", a[2])
			}
			for _, draw := range asset.Cast[vk.IndirectDraw](d.slot.Device[drawlist.Indirect][a[1]:])[:a[2]] {
				add(draw)
			}
		}
	}
	for i := range out {
		if !out[i].key.Class.Binds() {
			out[i].material = 0 // Any will do.
		}
	}
	return out, calls
}

// want is what a pass should draw, worked out object by object.
func (d *desk) want(pass *graph.Pass) (out []drawn) {
	view := pass.Objects.View
	for _, run := range pass.Objects.List.Runs {
		state := pass.Objects.List.States[run.Group]
		mesh, material := d.store.Meshes[state.Mesh], d.store.TextureSets[state.Textures]
		one := drawn{
			key: pipelines.Key{
				Program: pass.Objects.Program, Signature: signature,
				Class: state.Class, Layout: mesh.Layout, Mirrored: state.Mirrored != view.Mirrored, Clipped: view.Clipped,
			},
			frame: vktest.Handle(frameSet), view: uint64(pass.Uniforms * drawlist.UniformsStride),
			geometry: vktest.Handle(mesh.Block.Set), vertices: vktest.Handle(mesh.Block.Buffer), indices: vktest.Handle(mesh.Block.Buffer),
		}
		if view.Override != drawlist.None {
			material = d.store.TextureSets[view.Override]
			one.key.Class = d.store.Assets.Materials.At(int(view.Override)).Value.Class
		}
		if one.key = one.key.Simplified(); one.key.Class.Binds() {
			one.material = vktest.Handle(material.Set)
		}
		for i := uint32(0); i < run.Count && !d.pending(one.key); i++ {
			one.draw = vk.IndirectDraw{Indices: mesh.Indices, Instances: 1, FirstIndex: mesh.FirstIndex, VertexOffset: mesh.VertexOffset, FirstInstance: run.First + i}
			out = append(out, one)
		}
	}
	return out
}

func randomPass(r *rand.Rand, runs int) *graph.Pass {
	view := &drawlist.View{Override: []uint32{drawlist.None, drawlist.None, 0, 2}[r.IntN(4)], Mirrored: r.IntN(3) == 0, Clipped: r.IntN(3) == 0}
	list := new(drawlist.List)
	var state drawlist.State
	for range runs {
		state.Mesh = state.Mesh/3*3 + r.Uint32N(3)
		if r.IntN(4) == 0 {
			state = drawlist.State{Textures: r.Uint32N(3), Mesh: r.Uint32N(6), Mirrored: r.IntN(2) == 0}
			state.Class = asset.Class(min(state.Textures, 1))*textured | asset.Class(r.IntN(2))*asset.Masked
		}
		list.States = append(list.States, state)
		run := drawlist.Run{Group: uint32(len(list.Runs)), First: uint32(2 * list.Objects), Count: 1 + r.Uint32N(5)}
		if r.IntN(500) == 0 {
			run.Count = 1000
		}
		list.Runs, list.Objects = append(list.Runs, run), list.Objects+int(run.Count)
	}
	objects := graph.Objects{Program: []*pipelines.Program{&shading, &casting}[r.IntN(2)], View: view, List: list}
	return &graph.Pass{Signature: signature, FrameSet: frameSet, Uniforms: r.IntN(5), Objects: objects}
}

func TestEveryModeDrawsTheSameHoweverThePassesAreCut(t *testing.T) {
	calls := map[Mode]int{}
	for _, mode := range []Mode{Naive, Direct, Instanced, Indirect} {
		r, objects := rand.New(rand.NewPCG(1, 1)), 0
		for round := range 30 {
			d, passes := newDesk(mode), []*graph.Pass{randomPass(r, r.IntN(900)), randomPass(r, r.IntN(3)), randomPass(r, r.IntN(40))}
			if round%5 == 0 {
				d.pending = func(key pipelines.Key) bool { return key.Mirrored }
			}
			c := d.cut(passes, 0, 1+r.IntN(8))
			var got []drawn
			for i := range c.spans {
				d.draws = 0
				d.span(&c.spans[i])
				part, count := d.replay(t)
				if count != d.draws {
					t.Fatalf("%s: counted %d draw calls, but made %d", mode, d.draws, count)
				}
				if last := i+1 == len(c.spans) || c.spans[i+1].pass != c.spans[i].pass; last != c.spans[i].last {
					t.Fatalf("%s: span %d is wrong about ending its pass", mode, i)
				}
				got, calls[mode] = append(got, part...), calls[mode]+count
			}
			if want := slices.Concat(d.want(passes[0]), d.want(passes[1]), d.want(passes[2])); !slices.Equal(got, want) {
				t.Fatalf("%s, round %d: got %d draws, want %d, or others", mode, round, len(got), len(want))
			}
			objects += len(got)
		}
		if mode <= Direct && calls[mode] != objects {
			t.Errorf("%s: %d draw calls for %d objects", mode, calls[mode], objects)
		}
	}
	if calls[Instanced] >= calls[Direct]/2 || calls[Indirect] >= calls[Instanced] {
		t.Errorf("draws were not merged: %v", calls)
	}
}

func TestSpansShareOutManyDraws(t *testing.T) {
	pass := randomPass(rand.New(rand.NewPCG(3, 3)), 20_000)
	for _, workers := range []int{1, 2, 3, 8} {
		for _, mode := range []Mode{Direct, Instanced, Indirect} {
			if spans := len(newDesk(mode).cut([]*graph.Pass{pass}, 0, workers).spans); spans < workers || spans > 12*workers {
				t.Errorf("%s: %d workers got %d spans", mode, workers, spans)
			}
		}
	}
}

func TestIndirectCommandsAreKeptUntilTheirListChanges(t *testing.T) {
	d, r := newDesk(Indirect), rand.New(rand.NewPCG(4, 4))
	passes := []*graph.Pass{randomPass(r, 10), randomPass(r, 2*8192), randomPass(r, 300)}
	lastChange := 0
	for frame := range 40 {
		if r.IntN(4) == 0 {
			list := passes[r.IntN(len(passes))].Objects.List
			other := randomPass(r, r.IntN(3*len(list.Runs)/2+10)).Objects.List
			list.Runs, list.States, list.Objects = other.Runs, other.States, other.Objects
			lastChange = frame
			list.Version++
		}
		var got []drawn
		for _, s := range d.cut(passes, frame%2, 3).spans {
			d.span(&s)
			part, _ := d.replay(t)
			got = append(got, part...)
		}
		if !slices.Equal(got, slices.Concat(d.want(passes[0]), d.want(passes[1]), d.want(passes[2]))) {
			t.Fatalf("frame %d has stale commands", frame)
		}
		if frame >= lastChange+len(d.slots) && d.wrote {
			t.Fatalf("frame %d wrote commands, though nothing has changed since frame %d", frame, lastChange)
		}
	}
}

func TestOnlyOptionalProgramsAreLeftOutWhileTheyAreBuilt(t *testing.T) {
	d, essential := newDesk(Indirect), new(pipelines.Program)
	d.pending = func(pipelines.Key) bool { return true }
	plain := &span{pass: &graph.Pass{Name: "plain", Signature: signature, Draws: []graph.Draw{
		{Program: &shading, Vertices: 6, Instances: 1}, {Program: essential, Vertices: 3, Instances: 1, FirstVertex: 4}, {Program: essential},
	}}}
	d.span(plain)
	want := []drawn{{key: pipelines.Key{Program: essential, Signature: signature}, draw: vk.IndirectDraw{FirstIndex: 4, Indices: 3}}}
	if got, _ := d.replay(t); !slices.Equal(got, want) || !d.missed {
		t.Errorf("got  %v\nwant %v", got, want)
	}
	if commands := vktest.Commands(&d.stream); commands[0].Name != "BeginLabel" || commands[len(commands)-1].Name != "EndLabel" {
		t.Errorf("the span has no label:\n%s", &d.stream)
	}
	if allocations := testing.AllocsPerRun(10, func() { d.span(plain) }); allocations != 0 {
		t.Errorf("a span took %v allocations", allocations)
	}
	failure := errors.New("no pipeline")
	d.pipeline = func(pipelines.Key, bool) (*vk.Pipeline, error) { return nil, failure }
	d.span(plain)
	if got, _ := d.replay(t); len(got) > 0 || !errors.Is(d.err, failure) {
		t.Errorf("with no pipelines, got %v and %v", got, d.err)
	}
}

func TestModes(t *testing.T) {
	card, modest, software := vk.Info{MultiDrawIndirect: true, MaxStorageBuffers: 9}, vk.Info{Name: "old card"}, vk.Info{MultiDrawIndirect: true, Software: true}
	for i, device := range []vk.Info{card, modest, software} {
		if got, err := Resolve(Auto, device); got != []Mode{Indirect, Instanced, Instanced}[i] || err != nil {
			t.Errorf("%+v: got %v, %v", device, got, err)
		}
	}
	if _, err := Resolve(Indirect, modest); !errors.Is(err, errors.ErrUnsupported) || !strings.Contains(err.Error(), "old card: use instanced") {
		t.Errorf("got %v", err)
	}
	for mode := range GPU + 2 {
		var back Mode
		text, _ := mode.MarshalText()
		_, unknown := Resolve(mode, card)
		if err := back.UnmarshalText(text); (err != nil) != (mode > GPU) || (unknown != nil) != (mode > GPU) || err == nil && back != mode {
			t.Errorf("%s came back as %s, with %v and %v", mode, back, err, unknown)
		}
	}
}
