package spirv

var opaque = &Type{}

// typeOf finds only types that are already complete, so no type can contain itself.
func (p *parser) typeOf(of id) *Type {
	if t, ok := p.types[of]; ok {
		return t
	}
	return opaque
}

func (p *parser) readType(opcode uint16, o *operands) error {
	result := o.id()
	t, ok := p.newType(opcode, result, o)
	if !ok {
		return damaged("type %d is made of the wrong parts", result)
	}
	contain := func(part *Type) {
		t.depth = max(t.depth, part.depth+1)
		t.nodes += part.nodes + 1
	}
	if t.Element != nil {
		contain(t.Element)
	}
	for _, member := range t.Members {
		contain(member.Type)
	}
	if t.depth > maxTypeDepth {
		return overLimit("levels of nesting in a type", maxTypeDepth)
	}
	if t.nodes > maxTypeNodes {
		return overLimit("parts in a type", maxTypeNodes)
	}
	p.types[result] = &t
	return nil
}

func (p *parser) newType(opcode uint16, result id, o *operands) (t Type, ok bool) {
	decorated := p.decorations[whole(result)]
	switch opcode {
	case opTypeBool:
		return Type{Kind: Bool}, true
	case opTypeInt, opTypeFloat:
		t = Type{Kind: Float, Bits: o.number()}
		if opcode == opTypeInt {
			t.Kind = [...]Kind{Uint, Int}[o.word()&1]
		}
		return t, t.Bits >= 8 && t.Bits <= 64
	case opTypeVector:
		t = Type{Kind: Vector, Element: p.typeOf(o.id()), Length: o.number()}
		return t, t.Element.isScalar() && t.Length >= 2 && t.Length <= 4
	case opTypeMatrix:
		t = Type{Kind: Matrix, Element: p.typeOf(o.id()), Length: o.number()}
		return t, t.Element.Kind == Vector && t.Length >= 2 && t.Length <= 4
	case opTypeImage:
		t = Type{Kind: Image, Element: p.typeOf(o.id()), Shape: Shape{
			Dimension: Dimension(o.word()), Depth: o.word() == 1, Arrayed: o.word() == 1, Multisampled: o.word() == 1, Storage: o.word() == 2,
		}}
		return t, t.Element.isScalar()
	case opTypeSampler:
		return Type{Kind: Sampler}, true
	case opTypeSampledImage:
		image := p.typeOf(o.id())
		return Type{Kind: ImageSampler, Element: image.Element, Shape: image.Shape}, image.Kind == Image
	case opTypeArray, opTypeRuntimeArray:
		t = Type{Kind: Array, Element: p.typeOf(o.id()), Stride: decorated[decorationArrayStride]}
		if opcode == opTypeArray {
			t.Length = p.constants[o.id()]
		}
		return t, true
	default:
		t = Type{Kind: Struct, Name: p.names[whole(result)], bufferBlock: decorated.has(decorationBufferBlock)}
		for o.more() {
			t.Members = append(t.Members, p.newMember(target{result, len(t.Members)}, p.typeOf(o.id())))
		}
		return t, true
	}
}

func (p *parser) newMember(of target, typ *Type) Member {
	decorated := p.decorations[of]
	return Member{
		Name:         p.names[of],
		Type:         typ,
		Offset:       decorated[decorationOffset],
		MatrixStride: decorated[decorationMatrixStride],
		RowMajor:     decorated.has(decorationRowMajor),
		decorations:  decorated,
	}
}
