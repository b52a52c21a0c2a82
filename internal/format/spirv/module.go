// Package spirv reads the interface of a SPIR-V module: enough to refuse a shader
// that does not fit a pipeline, with the reason, and to compare a block's layout
// with a Go struct. It does not validate the code inside functions, as spirv-val does.
package spirv

import "fmt"

// Module is what a shader declares. It never changes, so any goroutine may use it.
// Names are empty where the compiler stripped them, as glslc -O does.
type Module struct {
	Version      Version
	Capabilities []Capability
	Extensions   []string
	EntryPoints  []EntryPoint
	// Bindings is ordered by set and binding, and includes those that nothing uses.
	Bindings      []Binding
	PushConstants []PushConstants
	// SpecConstants is ordered by ID.
	SpecConstants []SpecConstant
}

// Version is a version of SPIR-V.
type Version struct{ Major, Minor int }

func (v Version) String() string { return fmt.Sprintf("%d.%d", v.Major, v.Minor) }

// Stage is a SPIR-V execution model.
type Stage uint32

// The stages of Vulkan 1.1.
const (
	Vertex Stage = iota
	TessellationControl
	TessellationEvaluation
	Geometry
	Fragment
	Compute
)

func (s Stage) String() string {
	if s > Compute {
		return fmt.Sprint("stage ", uint32(s))
	}
	return [...]string{"vertex", "tessellation control", "tessellation evaluation", "geometry", "fragment", "compute"}[s]
}

// EntryPoint is a function that a pipeline can start in.
type EntryPoint struct {
	Name  string
	Stage Stage
	// Inputs and Outputs are ordered by location, and leave out built-in variables.
	// Only vertex and fragment shaders have them listed.
	Inputs, Outputs []Slot

	// uses holds the variables that the function, or one that it calls, refers to.
	uses map[id]bool
}

// Slot is a scalar or vector that passes between stages. A matrix, an array or a
// block takes a slot for each of its columns, elements or members.
type Slot struct {
	Name                string
	Location, Component int
	// Index is 1 for the second source of dual-source blending, and otherwise 0.
	Index int
	Type  *Type
	// Used tells whether the entry point's code refers to the variable.
	Used bool
}

// Binding is a resource in a descriptor set.
type Binding struct {
	// Name is the variable's, or else its block's.
	Name         string
	Set, Binding int
	Kind         BindingKind
	// Type is the block, image or sampler. For an array of descriptors, it is one element.
	Type *Type
	// Count is the number of descriptors, or 0 if that is not a plain constant.
	Count    int
	ReadOnly bool
	// Used tells whether the code of some entry point refers to it.
	Used bool

	variable id
}

// BindingKind is a type of descriptor, in words.
type BindingKind string

// The kinds of binding.
const (
	UniformBuffer        BindingKind = "uniform buffer"
	StorageBuffer        BindingKind = "storage buffer"
	CombinedImageSampler BindingKind = "combined image sampler"
	SampledImage         BindingKind = "sampled image"
	SeparateSampler      BindingKind = "separate sampler"
	StorageImage         BindingKind = "storage image"
	UniformTexelBuffer   BindingKind = "uniform texel buffer"
	StorageTexelBuffer   BindingKind = "storage texel buffer"
	InputAttachment      BindingKind = "subpass input"
	OtherBinding         BindingKind = "resource that Vulkan 1.1 lacks"
)

// PushConstants is a block of push constants.
type PushConstants struct {
	Name string
	Type *Type

	variable id
}

// SpecConstant is a specialization constant.
type SpecConstant struct {
	Name string
	ID   int
	Type *Type
}

// Main returns the entry point named main of a stage, or nil.
func (m *Module) Main(stage Stage) *EntryPoint {
	for i := range m.EntryPoints {
		if entry := &m.EntryPoints[i]; entry.Name == "main" && entry.Stage == stage {
			return entry
		}
	}
	return nil
}

// Binding returns the first resource declared at a set and binding, or nil.
func (m *Module) Binding(set, binding int) *Binding {
	for i := range m.Bindings {
		if b := &m.Bindings[i]; b.Set == set && b.Binding == binding {
			return b
		}
	}
	return nil
}
