package spirv

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// maxLocations is how many vectors every Vulkan device can pass between stages: 16, less two for built-in outputs.
const maxLocations = 14

// Fits returns the first reason why the module cannot be that stage of a pipeline
// that was laid out for the references, on any Vulkan 1.1 device.
//
// The references offer all that they declare, whatever their stage. The module is
// held to the bindings and vertex inputs that its code uses. It may leave out
// members of a block, and the last elements of an array or components of an input.
func (m *Module) Fits(stage Stage, references ...*Module) error {
	entry, err := m.requireMain(stage)
	if err != nil {
		return err
	}
	if err := m.checkPortable(); err != nil {
		return err
	}
	for _, block := range m.PushConstants {
		if entry.uses[block.variable] {
			return fmt.Errorf("the shader uses %s, but the renderer sets none: read a material's parameters instead", named("push constants", block.Name))
		}
	}
	for _, b := range m.Bindings {
		if !entry.uses[b.variable] {
			continue
		}
		if err := b.fits(references); err != nil {
			return fmt.Errorf("%s at set %d, binding %d: %w", named(string(b.Kind), b.Name), b.Set, b.Binding, err)
		}
	}
	switch stage {
	case Vertex:
		return cmp.Or(checkAttributes(entry.Inputs, references), checkVaryings("vertex output", entry.Outputs))
	case Fragment:
		return cmp.Or(checkVaryings("fragment input", entry.Inputs), checkColors(entry.Outputs))
	default:
		return nil
	}
}

// Feeds returns the first reason why the vertex shader cannot supply the fragment
// shader's inputs. Vulkan wants an output even for an input that is never read.
func Feeds(vertex, fragment *Module) error {
	from, err := vertex.requireMain(Vertex)
	if err != nil {
		return err
	}
	to, err := fragment.requireMain(Fragment)
	if err != nil {
		return err
	}
	for _, input := range to.Inputs {
		i := slices.IndexFunc(from.Outputs, func(s Slot) bool { return s.Location == input.Location && s.Component == input.Component })
		subject := input.describe("fragment input")
		if i < 0 {
			return fmt.Errorf("%s has no vertex output to match: write one there, or remove the input", subject)
		}
		output := from.Outputs[i]
		if got, want := input.Type.String(), output.Type.String(); got != want {
			return fmt.Errorf("%s is %s, but %s is %s", subject, got, named("the vertex output", output.Name), want)
		}
		if input.Used && !output.Used {
			return fmt.Errorf("%s is read, but the vertex shader never writes %s", subject, named("its output", output.Name))
		}
	}
	return nil
}

func (m *Module) requireMain(stage Stage) (*EntryPoint, error) {
	if entry := m.Main(stage); entry != nil {
		return entry, nil
	}
	if len(m.EntryPoints) == 0 {
		return nil, errors.New("the shader has no entry point")
	}
	for _, entry := range m.EntryPoints {
		if entry.Stage == stage {
			return nil, fmt.Errorf(`the %s shader starts at %.80q: name its entry point "main"`, stage, entry.Name)
		}
	}
	return nil, fmt.Errorf("a %s shader is needed, but this is a %s shader", stage, m.EntryPoints[0].Stage)
}

func (m *Module) checkPortable() error {
	if m.Version.Major != 1 || m.Version.Minor > 3 {
		return fmt.Errorf("the shader is SPIR-V %s, but Vulkan 1.1 takes 1.0 to 1.3: compile it with --target-env=vulkan1.1", m.Version)
	}
	for _, c := range m.Capabilities {
		if known, ok := capabilities[c]; !ok || known.cause != "" {
			return fmt.Errorf("the shader uses %s (SPIR-V capability %s), which not every Vulkan 1.1 device has", cmp.Or(known.cause, "an optional feature"), c)
		}
	}
	for _, extension := range m.Extensions {
		if !slices.Contains(coreExtensions, extension) {
			return fmt.Errorf("the shader needs the extension %.80q, which not every Vulkan 1.1 device has", extension)
		}
	}
	return nil
}

func (b Binding) fits(references []*Module) error {
	var mismatch error
	for _, reference := range references {
		for _, offered := range reference.Bindings {
			if offered.Set == b.Set && offered.Binding == b.Binding {
				err := b.matches(offered)
				if err == nil {
					return nil
				}
				mismatch = cmp.Or(mismatch, err)
			}
		}
	}
	return cmp.Or(mismatch, errors.New("the renderer binds nothing there"))
}

func (b Binding) matches(offered Binding) error {
	switch {
	case b.Kind != offered.Kind:
		return fmt.Errorf("the renderer binds a %s there", named(string(offered.Kind), offered.Name))
	case !b.ReadOnly:
		return errors.New("it must be declared readonly")
	case b.Count == 0:
		return errors.New("the length of the array must be a plain constant")
	case b.Count > offered.Count:
		return fmt.Errorf("it is an array of %d, but the renderer binds %d", b.Count, offered.Count)
	}
	return sameLayout("it", Member{Type: b.Type}, Member{Type: offered.Type})
}

// sameLayout checks that reading the offered member as the wanted one gives its values.
func sameLayout(subject string, wanted, offered Member) error {
	w, o := wanted.Type, offered.Type
	switch {
	case w.Kind == Struct && o.Kind == Struct:
		return sameMembers(w, o)
	case w.Kind == Array && o.Kind == Array:
		if w.Stride != o.Stride {
			return fmt.Errorf("%s has elements %d bytes apart, but the renderer's are %d apart: check the element's members, and std140 against std430", subject, w.Stride, o.Stride)
		}
		if o.Length != 0 && (w.Length == 0 || w.Length > o.Length) {
			return fmt.Errorf("%s is %s, but the renderer supplies only %d elements", subject, w, o.Length)
		}
		wanted.Type, offered.Type = w.Element, o.Element
		return sameLayout("each element of "+subject, wanted, offered)
	case w.String() != o.String():
		return fmt.Errorf("%s is %s, but the renderer supplies %s", subject, w, o)
	case w.Kind == Matrix && wanted.RowMajor != offered.RowMajor:
		return fmt.Errorf("%s must be declared %s", subject, map[bool]string{false: "column_major", true: "row_major"}[offered.RowMajor])
	case w.Kind == Matrix && wanted.MatrixStride != offered.MatrixStride:
		return fmt.Errorf("%s has a matrix stride of %d bytes, but the renderer's is %d: check std140 against std430", subject, wanted.MatrixStride, offered.MatrixStride)
	}
	return nil
}

func sameMembers(wanted, offered *Type) error {
	for _, member := range wanted.Members {
		subject := fmt.Sprintf("%s at byte %d", named("member", member.Name), member.Offset)
		i := slices.IndexFunc(offered.Members, func(m Member) bool { return m.Offset == member.Offset })
		if i < 0 {
			return fmt.Errorf("%s starts where no member of the renderer's %s does", subject, offered)
		}
		if err := sameLayout(subject, member, offered.Members[i]); err != nil {
			return err
		}
	}
	return nil
}

func checkAttributes(inputs []Slot, references []*Module) error {
	var offered []Slot
	for _, reference := range references {
		if entry := reference.Main(Vertex); entry != nil {
			offered = append(offered, entry.Inputs...)
		}
	}
	for _, input := range inputs {
		if !input.Used {
			continue
		}
		sameLocation := func(s Slot) bool { return s.Location == input.Location }
		i := slices.IndexFunc(offered, sameLocation)
		if i < 0 {
			return fmt.Errorf("%s: meshes have no attribute there", input.describe("vertex input"))
		}
		if !slices.ContainsFunc(offered[i:], func(s Slot) bool { return sameLocation(s) && input.within(s) }) {
			return fmt.Errorf("%s is %s, but meshes supply %s there", input.describe("vertex input"), input.Type, named(offered[i].Type.String(), offered[i].Name))
		}
	}
	return nil
}

func (s Slot) within(offered Slot) bool {
	scalar, count := s.Type.components()
	offeredScalar, offeredCount := offered.Type.components()
	return scalar.Kind == offeredScalar.Kind && scalar.Bits == offeredScalar.Bits && s.Component <= offered.Component+offeredCount-count
}

func checkVaryings(noun string, slots []Slot) error {
	for _, slot := range slots {
		if slot.Location >= maxLocations {
			return fmt.Errorf("%s: not every Vulkan 1.1 device has locations beyond %d", slot.describe(noun), maxLocations-1)
		}
	}
	return nil
}

func checkColors(outputs []Slot) error {
	for _, output := range outputs {
		subject := output.describe("fragment output")
		switch scalar, _ := output.Type.components(); {
		case output.Location != 0:
			return fmt.Errorf("%s: the only colour target is at location 0", subject)
		case output.Index != 0:
			return fmt.Errorf("%s has index %d, but not every Vulkan 1.1 device has dual-source blending", subject, output.Index)
		case scalar.Kind != Float:
			return fmt.Errorf("%s is %s, but the colour target takes vec4", subject, output.Type)
		}
	}
	return nil
}

func (s Slot) describe(noun string) string {
	text := fmt.Sprintf("%s at location %d", named(noun, s.Name), s.Location)
	if s.Component != 0 {
		text += fmt.Sprint(", component ", s.Component)
	}
	return text
}
