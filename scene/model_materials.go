package scene

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/state"
)

// ModelMaterial describes a material of a model.
//
// If clips animate it, each instance shows a material of its own that is made from Surface, and that counts towards
// MaxMaterials. Material.Replace does not reach those. Like all of a ModelData, any goroutine may read it, and none may
// change it after NewModel.
type ModelMaterial struct {
	Name     string
	Material *Material // As parts and variants have it. Nil if none does.
	Surface  *Surface
	// EmissiveStrength multiplies Surface.Emissive, so that clips can animate the two apart. Default: 1; see Exactly.
	EmissiveStrength float32
	Extras           json.RawMessage
}

// Variant is another set of materials for a model. See Scene.SetVariant. It is a plain value, but copies share its lists.
type Variant struct {
	Name  string
	Parts []VariantPart
}

// VariantPart is the material that one of a node's parts has in a variant. It is a plain value.
type VariantPart struct {
	Node, Part int
	Material   *Material
}

// looks is how the materials of a Model's instances can differ.
type looks struct {
	variants map[string]int
	painters map[*Material]*painter // The animated ones.
	varied   map[partOf]bool        // The parts that a variant names.
}

type partOf struct{ node, part int }

// glowing is what a material's channels write. Its Surface comes first, so that offsets in that are offsets in this.
type glowing struct {
	Surface
	EmissiveStrength float32
}

// painter serves state.Painter.
type painter struct {
	*driven
	source *ModelMaterial
}

func (p *painter) surface(out *glowing, fields []float32) {
	*out = glowing{*p.source.Surface, p.source.EmissiveStrength}
	drive(out, p.driven, fields)
	out.Emissive = out.Emissive.Mul(cmp.Or(out.EmissiveStrength, 1))
}

func (p *painter) Paint(out *asset.Material, fields []float32) {
	var now glowing
	p.surface(&now, fields)
	now.packFactors(&out.Factors)
	if out.Extra != nil {
		now.packFinish(out.Extra.Finish())
	}
}

// newMaterial returns one for a surface at rest, whose class and lobes allow for all that clips may do.
func (p *painter) newMaterial(fields []float32) *Material {
	var rest, moved glowing
	p.surface(&rest, fields)
	p.surface(&moved, slices.Repeat([]float32{0.5}, len(fields))) // No field's default.
	if rest.Alpha == Blend {
		rest.BaseColor = white
	}
	m := new(Material)
	m.cell.Init(rest.pack(rest.lobes() | moved.lobes()))
	return m
}

func (m *Model) findLooks() error {
	m.painters, m.varied = map[*Material]*painter{}, map[partOf]bool{}
	for _, d := range m.materials {
		source := &m.data.Materials[d.index]
		if other := m.painters[source.Material]; other != nil {
			return fmt.Errorf("materials %d and %d are both animated, and are the same Material", other.index, d.index)
		}
		m.painters[source.Material] = &painter{d, source}
	}
	for i, variant := range m.data.Variants {
		for _, part := range variant.Parts {
			if !m.hasNode(part.Node) || part.Part < 0 || part.Part >= len(m.data.Nodes[part.Node].Parts) {
				return fmt.Errorf("variant %d names part %d of node %d, and there is none", i, part.Part, part.Node)
			}
			m.varied[partOf{part.Node, part.Part}] = true
		}
	}
	return nil
}

// Variants returns the names of the model's variants, in order.
func (m *Model) Variants() []string {
	names := make([]string, len(m.data.Variants))
	for i := range names {
		names[i] = m.data.Variants[i].Name
	}
	return names
}

// SetVariant gives a spawned model the materials of one of its variants, or with an empty name its usual ones.
// It leaves alone the parts that no variant names.
func (s *Scene) SetVariant(root Object, variant string) {
	in := s.instanceOf("SetVariant", root)
	if in == nil {
		return
	}
	index, found := in.model.variants[variant]
	if !found && variant != "" {
		s.check("SetVariant", fmt.Errorf("the model has no variant %q; it has %q", variant, in.model.Variants()))
		return
	}
	for _, other := range in.model.data.Variants {
		for _, part := range other.Parts {
			s.dress(in, partOf{part.Node, part.Part}, in.model.data.Nodes[part.Node].Parts[part.Part].Material)
		}
	}
	if found {
		for _, part := range in.model.data.Variants[index].Parts {
			s.dress(in, partOf{part.Node, part.Part}, part.Material)
		}
	}
}

func (s *Scene) dress(in *instance, part partOf, material *Material) {
	for _, o := range s.actorOf(in).parts[part] {
		if s.Alive(o) {
			s.world.Edit(o.id()).Material = s.useMaterial(s.ownMaterial(in, material))
		}
	}
}

// notePart remembers an object whose material may have to change.
func (s *Scene) notePart(in *instance, part partOf, o Object) {
	if in.actor == 0 {
		return
	}
	if in.model.varied[part] || in.model.painters[in.model.data.Nodes[part.node].Parts[part.part].Material] != nil {
		a := s.actorOf(in)
		a.parts[part] = append(a.parts[part], o)
	}
}

// paint is an instance's own copy of an animated material.
type paint struct {
	shared, own *Material
	ref         asset.Ref
	row         uint32 // Of the world's paints.
}

// ownMaterial returns what an instance shows for one of its model's materials.
func (s *Scene) ownMaterial(in *instance, shared *Material) *Material {
	if in.actor == 0 || in.model.painters[shared] == nil {
		return shared
	}
	a, painter := s.actorOf(in), in.model.painters[shared]
	for _, known := range a.paints {
		if known.shared == shared {
			return known.own
		}
	}
	p := paint{shared: shared, own: painter.newMaterial(in.model.skeleton.Fields)}
	p.ref = s.useMaterial(p.own)
	p.row = s.world.Paints.Add(state.Paint{Rig: in.rig, Material: p.ref, Painter: painter})
	a.paints = append(a.paints, p)
	return p.own
}

// releasePaints gives the shared materials back to the parts, since some may have been moved out of the model.
func (s *Scene) releasePaints(a *actor) {
	for _, p := range a.paints {
		for _, objects := range a.parts {
			for _, o := range objects {
				if s.Alive(o) && s.world.Record(o.id()).Material == p.ref && !s.isUnder(o, a.root) {
					s.world.Edit(o.id()).Material = s.useMaterial(p.shared)
				}
			}
		}
		s.world.Paints.Remove(p.row)
		p.own.Release()
	}
}

func (s *Scene) isUnder(o, ancestor Object) bool {
	up := state.LinkTo(o.id())
	for up != 0 && up.ID() != ancestor.id() {
		up = s.world.Record(up.ID()).Parent
	}
	return up != 0
}
