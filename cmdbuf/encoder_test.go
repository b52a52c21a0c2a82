package cmdbuf

import (
	"errors"
	"image"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/internal/gpu/resident"
	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/vk"
)

const textured asset.Class = 1 << asset.BaseColorMap

// desk is an encoder with placeholders for every Vulkan object.
type desk struct {
	encoder
	keys    []pipelines.Key // By handle.
	pending func(pipelines.Key) bool
}

func newDesk(mode Mode) *desk {
	var handle uint64 = 1000
	next := func() uint64 { handle++; return handle }
	store := &resident.Store{Blank: vktest.Placeholder[vk.Set](next()), Materials: []resident.Material{{}}}
	for block := range 2 {
		shared := &resident.Block{Buffer: vktest.Placeholder[vk.Buffer](next()), Set: vktest.Placeholder[vk.Set](next())}
		for i := range uint32(3) {
			store.Meshes = append(store.Meshes, resident.Mesh{
				Block: shared, FirstIndex: 100 * i, Indices: 3 + 3*i, VertexOffset: int32(7 * i), Layout: asset.Layout{Wide: block == 1 && i == 2},
			})
		}
		store.Materials = append(store.Materials, resident.Material{Class: textured, Set: vktest.Placeholder[vk.Set](next())})
	}
	d := &desk{pending: func(pipelines.Key) bool { return false }}
	d.input = &input{
		layouts: &pipelines.Layouts{Pipeline: vktest.Placeholder[vk.PipelineLayout](next())}, store: store, maxIndirect: 3, options: Options{Mode: mode},
		lit: vktest.Placeholder[vk.Set](next()), casting: vktest.Placeholder[vk.Set](next()), commands: make([]vk.IndirectDraw, 1000),
		instances: vktest.Placeholder[vk.Buffer](next()), sketch: vktest.Placeholder[vk.Buffer](next()), indirect: vktest.Placeholder[vk.Buffer](next()),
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

// newCanvas has a picture that no material samples. Only a device could make a real one.
func newCanvas() *resident.Canvas {
	canvas := new(resident.Canvas)
	*(**vk.Image)(reflect.ValueOf(canvas).Elem().FieldByName("picture").Addr().UnsafePointer()) = new(vk.Image)
	return canvas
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
			if *[]*uint64{&now.frame, &now.material, &now.geometry}[a[1]] = a[2]; a[1] == pipelines.FrameSet {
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
			if calls++; c.Name == "DrawIndexedEach" {
				calls += int(a[1]) - 1
			}
		case "DrawIndexedIndirect":
			if calls++; int(a[2]) > d.maxIndirect {
				t.Errorf("a multi-draw of %d is over the device's limit", a[2])
			}
			for _, draw := range d.commands[a[1]/vk.IndirectDrawSize:][:a[2]] {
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
func (d *desk) want(pass *drawlist.Pass) (out []drawn) {
	for _, batch := range pass.Batches {
		for _, run := range batch.Runs {
			mesh, material := d.store.Meshes[run.Mesh], d.store.Materials[run.Material]
			one := drawn{
				key:   pipelines.Key{Class: run.Class, Layout: mesh.Layout, Mirrored: run.Mirrored != pass.Mirrored, Clipped: pass.Clipped},
				frame: vktest.Handle(d.lit), view: uint64(pass.View * drawlist.UniformsStride),
				geometry: vktest.Handle(mesh.Block.Set), vertices: vktest.Handle(mesh.Block.Buffer), indices: vktest.Handle(mesh.Block.Buffer),
			}
			if pass.Override != drawlist.None {
				material = d.store.Materials[pass.Override]
				one.key.Class = material.Class
			}
			if pass.Kind == drawlist.ShadowPass {
				one.key, one.frame = one.key.ForShadow(), vktest.Handle(d.casting)
			}
			if one.key.Class.Binds() {
				one.material = vktest.Handle(material.Set)
			}
			for i := uint32(0); i < run.Count && !d.pending(one.key); i++ {
				one.draw = vk.IndirectDraw{Indices: mesh.Indices, Instances: 1, FirstIndex: mesh.FirstIndex, VertexOffset: mesh.VertexOffset, FirstInstance: run.First + i}
				out = append(out, one)
			}
		}
	}
	return out
}

func randomPass(r *rand.Rand) drawlist.Pass {
	pass := drawlist.Pass{
		Kind: drawlist.Kind(r.IntN(3)), View: r.IntN(5), Rect: image.Rect(0, 0, 8, 8), Override: []uint32{drawlist.None, drawlist.None, 0, 2}[r.IntN(4)],
		Mirrored: r.IntN(3) == 0, Clipped: r.IntN(3) == 0,
	}
	var state drawlist.State
	for page := range 1 + r.IntN(4) {
		batch := new(drawlist.Batch)
		for range 1 + r.IntN(10) {
			if state.Mesh = state.Mesh/3*3 + r.Uint32N(3); r.IntN(4) == 0 {
				state = drawlist.State{Material: r.Uint32N(3), Mesh: r.Uint32N(6), Mirrored: r.IntN(2) == 0}
				state.Class = asset.Class(min(state.Material, 1))*textured | asset.Class(r.IntN(2))*asset.Masked
			}
			run := drawlist.Run{State: state, First: uint32(4096*page + batch.Objects), Count: 1 + r.Uint32N(5)}
			batch.Runs, batch.Objects = append(batch.Runs, run), batch.Objects+int(run.Count)
		}
		pass.Batches, pass.Objects = append(pass.Batches, batch), pass.Objects+batch.Objects
	}
	return pass
}

func TestEveryModeDrawsTheSameHoweverThePassIsCut(t *testing.T) {
	calls := map[Mode]int{}
	for _, mode := range []Mode{Naive, Direct, Instanced, Indirect} {
		r, objects := rand.New(rand.NewPCG(1, 1)), 0
		for round := range 300 {
			d, pass := newDesk(mode), randomPass(r)
			d.frame = &drawlist.Frame{Passes: []drawlist.Pass{pass}}
			if round%5 == 0 {
				d.pending = func(key pipelines.Key) bool { return key.Mirrored }
			}
			canvas := newCanvas()
			if pass.Kind == drawlist.ShadowPass {
				canvas = nil
			}
			var got []drawn
			for done, span := 0, (drawlist.Span{}); done < pass.Objects; done += span.Count {
				for span.Skip += span.Count; span.Skip >= pass.Batches[span.Batch].Objects; span.Batch++ {
					span.Skip -= pass.Batches[span.Batch].Objects
				}
				span.Count, span.FirstCommand, d.draws = 1+r.IntN(pass.Objects-done), done, 0
				d.span(&span, canvas)
				part, count := d.replay(t)
				if got, calls[mode] = append(got, part...), calls[mode]+count; count != d.draws {
					t.Fatalf("%s: counted %d draw calls, but made %d", mode, d.draws, count)
				}
			}
			if want := d.want(&pass); !slices.Equal(got, want) {
				t.Fatalf("%s, round %d:\ngot  %v\nwant %v", mode, round, got, want)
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

func TestTheSkyComesFirstAndLinesLast(t *testing.T) {
	d, pass := newDesk(Indirect), randomPass(rand.New(rand.NewPCG(2, 2)))
	pass.Kind = drawlist.ScreenPass
	d.frame = &drawlist.Frame{Passes: []drawlist.Pass{pass}, LineVertices: 4, XRayVertices: 2}
	d.pending = func(key pipelines.Key) bool { return key.Program == pipelines.Sky } // It must be waited for.
	span, canvas := &drawlist.Span{Count: pass.Objects, Sky: true, Lines: true}, newCanvas()
	d.span(span, canvas)
	plain := func(program pipelines.Program, first, count uint32) []drawn {
		return []drawn{{key: pipelines.Key{Program: program}, draw: vk.IndirectDraw{FirstIndex: first, Indices: count}}}
	}
	want := slices.Concat(plain(pipelines.Sky, 0, 3), d.want(&pass), plain(pipelines.Lines, 0, 4), plain(pipelines.XRayLines, 4, 2))
	if got, _ := d.replay(t); !slices.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
	if allocations := testing.AllocsPerRun(10, func() { d.span(span, canvas) }); allocations != 0 {
		t.Errorf("a span took %v allocations", allocations)
	}

	failure := errors.New("no pipeline")
	d.pipeline = func(pipelines.Key, bool) (*vk.Pipeline, error) { return nil, failure }
	d.span(span, canvas)
	if got, _ := d.replay(t); len(got) > 0 || !errors.Is(d.err, failure) {
		t.Errorf("with no pipelines, got %v and %v", got, d.err)
	}
}

func TestModes(t *testing.T) {
	card, modest, software := vk.Info{MultiDrawIndirect: true}, vk.Info{Name: "old card"}, vk.Info{MultiDrawIndirect: true, Software: true}
	for i, device := range []vk.Info{card, modest, software} {
		if got, err := Resolve(Auto, device); got != []Mode{Indirect, Instanced, Instanced}[i] || err != nil {
			t.Errorf("%+v: got %v, %v", device, got, err)
		}
	}
	if _, err := Resolve(Indirect, modest); !errors.Is(err, errors.ErrUnsupported) || !strings.Contains(err.Error(), "old card: use instanced") {
		t.Errorf("got %v", err)
	}
	for mode := range Indirect + 2 {
		var back Mode
		text, _ := mode.MarshalText()
		_, unknown := Resolve(mode, card)
		if err := back.UnmarshalText(text); (err != nil) != (mode > Indirect) || (unknown != nil) != (mode > Indirect) || err == nil && back != mode {
			t.Errorf("%s came back as %s, with %v and %v", mode, back, err, unknown)
		}
	}
}
