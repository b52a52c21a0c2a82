package window

// typedef struct { unsigned char buttons[15]; float axes[6]; } gamepadState;
// int glfwGetGamepadState(int joystick, gamepadState *state);
import "C"

import (
	"fmt"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// joysticks are GLFW's, which all windows share. Only the main thread uses them.
var joysticks joystickDriver

type joystickDriver struct {
	count int
	state C.gamepadState
}

// watch follows GLFW's start.
func (d *joystickDriver) watch() {
	d.count++
	glfw.SetJoystickCallback(func(glfw.Joystick, glfw.PeripheralEvent) { d.count++ })
}

// addMappings goes line by line, since the binding holds one error at a time.
func (d *joystickDriver) addMappings(mappings string) error {
	for i, line := range strings.Split(mappings, "\n") {
		// GLFW passes over a line that starts with anything but a hex digit: a comment, or SDL's entry for XInput.
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		d.count++
		err := guard(func() error {
			glfw.UpdateGamepadMappings(line)
			glfw.GetPrimaryMonitor() // The binding keeps the error for the next call that looks.
			return nil
		})
		if err != nil {
			return fmt.Errorf("line %d of the pad mappings is not as in SDL's gamecontrollerdb.txt: 32 hex digits, a name, and its bindings", i+1)
		}
	}
	return nil
}

func (d *joystickDriver) changes() int { return d.count }

func (d *joystickDriver) name(joystick glfw.Joystick) (string, bool) {
	if !joystick.IsGamepad() {
		return "", false
	}
	return joystick.GetGamepadName(), true
}

// read calls the binding's copy of GLFW directly, since its own method allocates twice in every call.
func (d *joystickDriver) read(joystick glfw.Joystick, state *glfw.GamepadState) bool {
	if C.glfwGetGamepadState(C.int(joystick), &d.state) == 0 {
		return false
	}
	for i, button := range d.state.buttons {
		state.Buttons[i] = glfw.Action(button)
	}
	for i, axis := range d.state.axes {
		state.Axes[i] = float32(axis)
	}
	return true
}
