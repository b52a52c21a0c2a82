package spirv

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// MaxSize is the largest module that Parse takes, in bytes.
const MaxSize = 16 << 20

// Limits far above any real shader's, which bound the work that a damaged one causes.
const (
	maxEntryPoints = 32
	maxVariables   = 1024 // of the interface
	maxTypeDepth   = 64
	maxTypeNodes   = 1 << 14
	maxSlots       = 1024
	maxDeclared    = 1 << 18 // types, functions, and names or decorations of anything
)

// decorations maps each decoration that reflection needs to its first operand.
type decorations map[uint32]int

func (d decorations) has(decoration uint32) bool {
	_, ok := d[decoration]
	return ok
}

// target is an id, or one member of the struct with that id.
type target struct {
	id     id
	member int
}

func whole(of id) target { return target{of, -1} }

type variable struct {
	id    id
	class uint32
	typ   *Type
}

type function struct{ uses, calls []id }

type declaredEntry struct {
	EntryPoint
	function  id
	variables []id
}

// parser relies on SPIR-V's order: names and decorations, then types and variables,
// each after those it is made of, then functions.
type parser struct {
	module      Module
	entries     []declaredEntry
	names       map[target]string
	decorations map[target]decorations
	types       map[id]*Type
	pointees    map[id]*Type
	constants   map[id]int
	variables   map[id]variable
	functions   map[id]*function
	current     *function
}

// Parse reads a module, in time and memory proportional to its size. It keeps no
// reference to code.
func Parse(code []byte) (*Module, error) {
	version, err := checkHeader(code)
	if err != nil {
		return nil, err
	}
	p := parser{
		module:      Module{Version: version},
		names:       map[target]string{},
		decorations: map[target]decorations{},
		types:       map[id]*Type{},
		pointees:    map[id]*Type{},
		constants:   map[id]int{},
		variables:   map[id]variable{},
		functions:   map[id]*function{},
	}
	for at := headerSize; at < len(code); {
		opcode, size := binary.LittleEndian.Uint16(code[at:]), 4*int(binary.LittleEndian.Uint16(code[at+2:]))
		if size == 0 || size > len(code)-at {
			return nil, damaged("the instruction at byte %d claims %d bytes", at, size)
		}
		o := operands{data: code[at+4 : at+size]}
		if p.current != nil {
			p.readCode(opcode, &o)
		} else {
			err = p.readDeclaration(opcode, &o)
		}
		if o.short {
			return nil, damaged("the instruction at byte %d lacks operands", at)
		} else if err != nil {
			return nil, err
		}
		at += size
	}
	if p.current != nil {
		return nil, damaged("it ends inside a function")
	}
	return p.reflect()
}

func (p *parser) readDeclaration(opcode uint16, o *operands) error {
	switch opcode {
	case opCapability:
		p.module.Capabilities = append(p.module.Capabilities, Capability(o.word()))
	case opExtension:
		p.module.Extensions = append(p.module.Extensions, o.text())
	case opEntryPoint:
		var entry declaredEntry
		entry.Stage, entry.function, entry.Name = Stage(o.word()), o.id(), o.text()
		for o.more() {
			entry.variables = append(entry.variables, o.id())
		}
		p.entries = append(p.entries, entry)
	case opName:
		of := whole(o.id())
		p.names[of] = o.text()
	case opMemberName:
		of := target{o.id(), o.number()}
		p.names[of] = o.text()
	case opDecorate:
		p.decorate(whole(o.id()), o)
	case opMemberDecorate:
		p.decorate(target{o.id(), o.number()}, o)
	case opDecorationGroup:
		return errors.New("the shader uses decoration groups, which are obsolete: run spirv-opt --flatten-decorations on it")
	case opTypePointer:
		result := o.id()
		o.skip(1)
		p.pointees[result] = p.typeOf(o.id())
	case opConstant, opSpecConstant, opSpecConstantTrue, opSpecConstantFalse:
		p.readConstant(opcode, o)
	case opVariable:
		return p.readVariable(o)
	case opFunction:
		o.skip(1)
		p.current = &function{}
		p.functions[o.id()] = p.current
	default:
		if opcode >= opTypeBool && opcode <= opTypeStruct {
			if err := p.readType(opcode, o); err != nil {
				return err
			}
		}
	}
	if len(p.entries) > maxEntryPoints {
		return overLimit("entry points", maxEntryPoints)
	}
	if max(len(p.names), len(p.decorations), len(p.types), len(p.functions)) > maxDeclared {
		return overLimit("names, decorated objects, types or functions", maxDeclared)
	}
	return nil
}

func overLimit(what string, limit int) error {
	return fmt.Errorf("the shader has more than %d %s, which is the limit", limit, what)
}

func (p *parser) decorate(of target, o *operands) {
	decoration, value := o.word(), 0
	if decoration > decorationOffset {
		return
	}
	if o.more() {
		value = o.number()
	}
	if p.decorations[of] == nil {
		p.decorations[of] = decorations{}
	}
	p.decorations[of][decoration] = value
}

func (p *parser) readConstant(opcode uint16, o *operands) {
	typ, result := p.typeOf(o.id()), o.id()
	if opcode == opConstant {
		p.constants[result] = o.number()
	} else if number, ok := p.decorations[whole(result)][decorationSpecID]; ok {
		p.module.SpecConstants = append(p.module.SpecConstants, SpecConstant{p.names[whole(result)], number, typ})
	}
}

func (p *parser) readVariable(o *operands) error {
	v := variable{typ: p.pointees[o.id()], id: o.id(), class: o.word()}
	if v.typ == nil {
		return damaged("variable %d has no pointer type", v.id)
	}
	switch v.class {
	case classUniformConstant, classInput, classUniform, classOutput, classPushConstant, classStorageBuffer:
		if len(p.variables) == maxVariables {
			return overLimit("inputs, outputs and resources", maxVariables)
		}
		p.variables[v.id] = v
	}
	return nil
}

// readCode notes which variables and functions the current function refers to. Any
// other way to pass a pointer on needs an optional capability.
func (p *parser) readCode(opcode uint16, o *operands) {
	switch opcode {
	case opFunctionEnd:
		p.current = nil
	case opStore, opAtomicStore:
		p.use(o.id())
	case opCopyMemory:
		p.use(o.id())
		p.use(o.id())
	case opFunctionCall:
		o.skip(2)
		p.current.calls = append(p.current.calls, o.id())
		for o.more() {
			p.use(o.id())
		}
	case opExtInst:
		o.skip(4)
		for o.more() {
			p.use(o.id())
		}
	case opLoad, opAccessChain, opInBoundsAccessChain, opPtrAccessChain, opArrayLength, opImageTexelPointer, opCopyObject:
		o.skip(2)
		p.use(o.id())
	default:
		if opcode >= opAtomicLoad && opcode <= opAtomicXor {
			o.skip(2)
			p.use(o.id())
		}
	}
}

func (p *parser) use(pointer id) {
	if _, ok := p.variables[pointer]; ok {
		p.current.uses = append(p.current.uses, pointer)
	}
}
