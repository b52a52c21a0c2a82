package graph

import (
	"errors"
	"flag"
	"image"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/weft/weft/vk"
)

func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true"), flag.Set("rapid.checks", "500")); err != nil {
		panic(err)
	}
	m.Run()
}

var square = image.Pt(16, 16)

func importWhole(g *Graph, config vk.ImageConfig, rest vk.Use, blank bool) Image {
	config.Size = square
	return g.addImport(config, rest, blank).whole()
}

// Whatever the passes, running the derived steps on shared images gives the imports what running every pass on
// images of its own would, with no hazard, within a frame or between frames, and with no pass that adds nothing.
func TestDerivedFramesMatchAPlainRun(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, gpu := New(nil, nil, nil), &device{t: t, cells: map[place]*cell{}}
		for range rapid.IntRange(1, 4).Draw(t, "frames") {
			g.Begin(0)
			want := declareAnything(t, g, gpu)
			g.derive()
			gpu.run(g)

			var needed uint64
			for _, r := range g.resources.used {
				for i := range r.own.states {
					c := gpu.cell(r.backing, i)
					if c.value != want[logical{r, i}] || c.ordered&r.rest != r.rest || c.readers&^r.rest != 0 || r.buffer == nil && c.layout != layoutFor(r.rest) {
						t.Fatalf("an import ends as %+v, want %+v at rest", *c, want[logical{r, i}])
					}
					needed |= c.value.passes
				}
			}
			for i, p := range g.passes.used {
				if slices.Contains(g.Passes(), p) != (needed>>i&1 != 0) {
					t.Fatalf("pass %d runs though nothing needs it, or the reverse", i)
				}
			}
		}
	})
}

// value stands for the contents of a subresource. The zero value is undefined.
type value struct {
	hash   uint64
	passes uint64 // A bit for each of this frame's that went into it.
}

func (v *value) mix(other value) {
	if other != (value{}) {
		v.hash, v.passes = v.hash*0x9E3779B97F4A7C15+other.hash, v.passes|other.passes
	}
}

type logical struct {
	resource *resource
	index    int
}

// evaluate makes all that a pass writes depend on all that it reads.
func evaluate(g *Graph, p *Pass, at func(m Image, index int) *value) {
	number := slices.Index(g.passes.used, p)
	result := value{hash: uint64(number) + 2, passes: 1 << number}
	var written []*value
	for i, m := range p.attachments {
		for index := range m.subresources {
			if !p.clears && i < firstResolve {
				result.mix(*at(m, index))
			}
			written = append(written, at(m, index))
		}
	}
	for _, a := range p.accesses {
		for index := range a.subresources {
			result.mix(*at(a.Image, index))
			if a.use == vk.UseComputeWrite {
				written = append(written, at(a.Image, index))
			}
		}
	}
	for _, out := range written {
		*out = result
	}
}

// declareAnything adds random resources and passes, and returns what each subresource should hold in the end.
func declareAnything(t *rapid.T, g *Graph, gpu *device) map[logical]value {
	images := []Image{
		importWhole(g, vk.ImageConfig{}, vk.UsePresent, true),
		importWhole(g, vk.ImageConfig{Layers: 3}, vk.UseShader, g.frame == 1),
		importWhole(g, vk.ImageConfig{Levels: 2}, vk.UseShader, false),
	}
	buffer := g.ImportBuffer(new(vk.Buffer), vk.UseDrawing)
	values := map[logical]*value{}
	for _, r := range g.resources.used {
		for i := range r.subresources() {
			values[logical{r, i}] = gpu.arrive(r, i)
		}
	}
	for range rapid.IntRange(0, 5).Draw(t, "transients") {
		images = append(images, g.Transient(vk.ImageConfig{Size: square, Levels: rapid.IntRange(1, 2).Draw(t, "levels")}))
	}
	at := func(m Image, index int) *value {
		if values[logical{m.resource, index}] == nil {
			values[logical{m.resource, index}] = new(value)
		}
		return values[logical{m.resource, index}]
	}
	var parts []Image
	for _, m := range images {
		for i := range m.subresources {
			parts = append(parts, m.Level(i/m.layers.count()).Layer(i%m.layers.count()))
		}
	}
	var order []Image
	for range rapid.IntRange(0, 12).Draw(t, "passes") {
		if order == nil || rapid.Bool().Draw(t, "other attachments") {
			order = rapid.Permutation(parts).Draw(t, "order")
		}
		p := declareWrites(t, g, order, buffer)
		for _, m := range rapid.SliceOfN(rapid.SampledFrom(slices.Concat(images, parts)), 0, 3).Draw(t, "reads") {
			readable := !slices.ContainsFunc(order[:3], m.overlaps)
			for i := range m.subresources {
				readable = readable && *at(m, i) != value{}
			}
			if readable {
				p.Read(m)
			}
		}
		evaluate(g, p, at)
	}
	final := map[logical]value{}
	for key, v := range values {
		final[key] = *v
	}
	return final
}

func declareWrites(t *rapid.T, g *Graph, parts []Image, buffer Buffer) (p *Pass) {
	switch rapid.IntRange(0, 7).Draw(t, "kind") {
	case 0:
		return g.Compute("").StoreImage(parts[0]).ReadBuffer(buffer)
	case 1:
		return g.Compute("").StoreBuffer(buffer)
	case 2:
		p = g.Graphics("").Color(parts[0]).Resolve(parts[1]).Depth(parts[2])
	case 3:
		p = g.Graphics("").Color(parts[0]).Color(parts[1]).UseBuffer(buffer, vk.UseIndirect)
	case 4:
		p = g.Graphics("").Depth(parts[0])
	default:
		p = g.Graphics("").Color(parts[0])
	}
	if rapid.IntRange(0, 2).Draw(t, "clears") == 0 {
		p.Clear()
	}
	return p
}

func TestAViewIsOneRenderPassThatStoresOnlyItsPicture(t *testing.T) {
	g := New(nil, nil, nil)
	declare := func() {
		g.Begin(0)
		screen := importWhole(g, vk.ImageConfig{}, vk.UsePresent, true)
		var pictures [2]Image
		for i := range pictures {
			pictures[i] = g.Transient(vk.ImageConfig{Size: square})
			samples := g.Transient(vk.ImageConfig{Name: "samples", Size: square, Samples: 4})
			depth := g.Transient(vk.ImageConfig{Name: "depth", Size: square, Samples: 4})
			g.Graphics("opaque").Color(samples).Resolve(pictures[i]).Depth(depth).Clear()
			g.Graphics("unread").Color(g.Transient(vk.ImageConfig{Size: square}))
			g.Graphics("sky").Color(samples).Resolve(pictures[i]).Depth(depth)
		}
		g.Graphics("tone map").Color(screen).Read(pictures[0]).Read(pictures[1])
		g.derive()
	}
	declare()
	if len(g.steps) != 3 || len(g.steps[0].Passes) != 2 {
		t.Fatalf("got %d steps, the first of %d passes", len(g.steps), len(g.steps[0].Passes))
	}
	if loads, stores := g.steps[0].loads, g.steps[0].Passes[1].stores; loads[0] != vk.LoadClear || stores != [attachmentCount]bool{firstResolve: true} {
		t.Errorf("it loads %v and stores %v", loads, stores)
	}
	if allocations := testing.AllocsPerRun(10, declare); allocations != 0 {
		t.Errorf("a frame took %v allocations", allocations)
	}
	var transient []bool
	for _, b := range g.transients {
		transient = append(transient, b.config.Transient)
	}
	if want := []bool{false, true, true, false}; !slices.Equal(transient, want) {
		t.Errorf("the views should share samples and depth, which need no memory, but the images are %v", transient)
	}
}

func TestAHazardWithinAPassIsRefused(t *testing.T) {
	for name, declare := range map[string]func(g *Graph, m Image){
		"sampling an attachment":   func(g *Graph, m Image) { g.Graphics("").Color(m.Level(0)).Read(m) },
		"drawing on what is read":  func(g *Graph, m Image) { g.Graphics("").Read(m).Color(m.Level(1)) },
		"sampling what is stored":  func(g *Graph, m Image) { g.Compute("").StoreImage(m.Level(1)).Read(m) },
		"storing in graphics":      func(g *Graph, m Image) { g.Graphics("").StoreImage(m.Level(0)) },
		"drawing on several parts": func(g *Graph, m Image) { g.Graphics("").Color(m) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("it was accepted")
				}
			}()
			g := New(nil, nil, nil)
			declare(g, g.Transient(vk.ImageConfig{Size: square, Levels: 2}))
		})
	}
}
