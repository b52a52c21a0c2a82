package spirv

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// reflect turns the declarations into the module's interface.
func (p *parser) reflect() (*Module, error) {
	m := p.module
	if len(p.entries) == 0 {
		return nil, damaged("it has no entry point")
	}
	for _, declared := range p.entries {
		entry, err := p.newEntryPoint(declared)
		if err != nil {
			return nil, err
		}
		m.EntryPoints = append(m.EntryPoints, entry)
	}
	for _, id := range slices.Sorted(maps.Keys(p.variables)) {
		switch v := p.variables[id]; v.class {
		case classPushConstant:
			m.PushConstants = append(m.PushConstants, PushConstants{p.nameOf(v), v.typ, id})
		case classUniformConstant, classUniform, classStorageBuffer:
			binding, err := p.newBinding(v)
			if err != nil {
				return nil, err
			}
			binding.Used = slices.ContainsFunc(m.EntryPoints, func(e EntryPoint) bool { return e.uses[id] })
			m.Bindings = append(m.Bindings, binding)
		}
	}
	slices.SortStableFunc(m.Bindings, func(a, b Binding) int { return cmp.Or(a.Set-b.Set, a.Binding-b.Binding) })
	slices.SortStableFunc(m.SpecConstants, func(a, b SpecConstant) int { return a.ID - b.ID })
	return &m, nil
}

func (p *parser) nameOf(v variable) string { return cmp.Or(p.names[whole(v.id)], v.typ.Name) }

func (p *parser) newEntryPoint(declared declaredEntry) (entry EntryPoint, err error) {
	entry = declared.EntryPoint
	if entry.uses, err = p.usesOf(declared.function); err != nil {
		return entry, err
	}
	if entry.Stage != Vertex && entry.Stage != Fragment {
		return entry, nil
	}
	if entry.Inputs, err = p.slotsOf(declared.variables, classInput, entry.uses); err != nil {
		return entry, err
	}
	entry.Outputs, err = p.slotsOf(declared.variables, classOutput, entry.uses)
	return entry, err
}

func (p *parser) usesOf(start id) (map[id]bool, error) {
	uses, seen := map[id]bool{}, map[id]bool{start: true}
	for pending := []id{start}; len(pending) > 0; pending = pending[1:] {
		f := p.functions[pending[0]]
		if f == nil {
			return nil, damaged("function %d is missing", pending[0])
		}
		for _, variable := range f.uses {
			uses[variable] = true
		}
		for _, callee := range f.calls {
			if !seen[callee] {
				seen[callee] = true
				pending = append(pending, callee)
			}
		}
	}
	return uses, nil
}

func (p *parser) slotsOf(variables []id, class uint32, uses map[id]bool) ([]Slot, error) {
	var list slotList
	for _, id := range variables {
		if v, ok := p.variables[id]; ok && v.class == class {
			list.next = Slot{Name: p.nameOf(v), Location: -1, Used: uses[id]}
			if err := list.add(v.typ, p.decorations[whole(id)]); err != nil {
				return nil, err
			}
		}
	}
	slices.SortStableFunc(list.slots, func(a, b Slot) int { return cmp.Or(a.Location-b.Location, a.Component-b.Component) })
	return list.slots, nil
}

// slotList takes variables apart into slots.
type slotList struct {
	slots []Slot
	// next holds all but the type of the next slot. Its location is -1 until one is given.
	next Slot
	// steps counts the parts visited, since an array of empty structs adds no slot.
	steps int
}

func (l *slotList) add(t *Type, decorated decorations) error {
	if l.steps++; l.steps > maxSlots {
		return overLimit("parts in its inputs or outputs", maxSlots)
	}
	if decorated.has(decorationBuiltIn) {
		return nil
	}
	if location, ok := decorated[decorationLocation]; ok {
		l.next.Location = min(location, 1<<30) // leaves room to count on
		l.next.Component, l.next.Index = decorated[decorationComponent], decorated[decorationIndex]
	}
	switch {
	case t.Kind == Struct:
		for _, member := range t.Members {
			l.next.Name, l.next.Component = cmp.Or(member.Name, l.next.Name), 0
			if err := l.add(member.Type, member.decorations); err != nil {
				return err
			}
		}
	case t.Kind == Matrix || t.Kind == Array && t.Length > 0:
		for range t.Length {
			if err := l.add(t.Element, nil); err != nil {
				return err
			}
		}
	case t.Kind != Vector && !t.isScalar():
		return fmt.Errorf("%s has type %s: use numbers, vectors, matrices, or arrays of constant length", named("the input or output", l.next.Name), t)
	case l.next.Location < 0:
		return fmt.Errorf("%s has no location: give it layout(location = N)", named("the input or output", l.next.Name))
	default:
		l.next.Type = t
		l.slots = append(l.slots, l.next)
		// A location holds 128 bits.
		scalar, count := t.components()
		l.next.Location += max(1, (scalar.Bits*count+127)/128)
	}
	return nil
}

func (p *parser) newBinding(v variable) (Binding, error) {
	decorated := p.decorations[whole(v.id)]
	b := Binding{Set: decorated[decorationDescriptorSet], Binding: decorated[decorationBinding], Count: 1, variable: v.id}
	if v.typ.Kind == Array {
		b.Count, v.typ = v.typ.Length, v.typ.Element
	}
	b.Name, b.Type, b.Kind = p.nameOf(v), v.typ, kindOf(v)
	if !decorated.has(decorationBinding) {
		return b, fmt.Errorf("%s has no binding: give it layout(set = S, binding = B), and compile for Vulkan", named("the uniform", b.Name))
	}
	switch b.Kind {
	case StorageBuffer:
		b.ReadOnly = decorated.has(decorationNonWritable) ||
			!slices.ContainsFunc(b.Type.Members, func(m Member) bool { return !m.decorations.has(decorationNonWritable) })
	case StorageImage, StorageTexelBuffer:
		b.ReadOnly = decorated.has(decorationNonWritable)
	default:
		b.ReadOnly = true
	}
	return b, nil
}

func kindOf(v variable) BindingKind {
	switch t := v.typ; {
	case t.Kind == Struct && (v.class == classStorageBuffer || t.bufferBlock):
		return StorageBuffer
	case t.Kind == Struct:
		return UniformBuffer
	case t.Kind == Sampler:
		return SeparateSampler
	case t.Kind != Image && t.Kind != ImageSampler:
		return OtherBinding
	case t.Shape.Dimension == DimensionSubpass:
		return InputAttachment
	case t.Shape.Dimension == DimensionBuffer && t.Shape.Storage:
		return StorageTexelBuffer
	case t.Shape.Dimension == DimensionBuffer:
		return UniformTexelBuffer
	case t.Kind == ImageSampler:
		return CombinedImageSampler
	case t.Shape.Storage:
		return StorageImage
	default:
		return SampledImage
	}
}
