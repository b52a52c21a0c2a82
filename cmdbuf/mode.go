package cmdbuf

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/weft/weft/vk"
)

// Mode is how objects become draw calls. All give the same pixels.
type Mode uint8

// The modes.
const (
	Auto      Mode = iota // Indirect on a GPU that has it, and otherwise Instanced.
	Naive                 // Direct, with a call through vulkan-go for each command. It is there to be compared with.
	Direct                // A draw call for each visible object, recorded anew in each frame.
	Instanced             // A draw call for each run of objects that share a mesh and their textures.
	Indirect              // A multi-draw for each run of those that share their textures.
	GPU                   // Indirect, with culling in compute shaders, which also leave out what is hidden behind other objects.
)

// cullingBuffers is how many shaders/cull.comp binds.
const cullingBuffers = 9

var modeNames = []string{"auto", "naive", "direct", "instanced", "indirect", "gpu"}

// String returns the mode's name in lower case.
func (m Mode) String() string {
	if int(m) >= len(modeNames) {
		return fmt.Sprintf("mode %d", m)
	}
	return modeNames[m]
}

// MarshalText returns the mode's name.
func (m Mode) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText is the reverse of String.
func (m *Mode) UnmarshalText(name []byte) error {
	i := slices.Index(modeNames, string(name))
	if i < 0 {
		return fmt.Errorf("unknown mode %q: choose from %s", name, strings.Join(modeNames, ", "))
	}
	*m = Mode(i)
	return nil
}

// Resolve returns the mode that m stands for on a device. For one that the device lacks,
// the error wraps errors.ErrUnsupported.
func Resolve(m Mode, device vk.Info) (Mode, error) {
	switch {
	case m > GPU:
		return m, fmt.Errorf("unknown %s", m)
	case m == Indirect && !device.MultiDrawIndirect:
		return m, fmt.Errorf("indirect mode is an %w on %s: use instanced", errors.ErrUnsupported, device.Name)
	case m == GPU && (!device.MultiDrawIndirect || device.MaxStorageBuffers < cullingBuffers):
		return m, fmt.Errorf("gpu mode is an %w on %s: it needs multi-draw and %d storage buffers", errors.ErrUnsupported, device.Name, cullingBuffers)
	case m != Auto:
		return m, nil
	case device.MultiDrawIndirect && !device.Software: // On a CPU, reading the commands back is only more work.
		return Indirect, nil
	}
	return Instanced, nil
}
