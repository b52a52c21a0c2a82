//go:build wayland

package window

// #cgo LDFLAGS: -lwayland-client
// int wl_display_get_error(void *display);
import "C"

import (
	"fmt"
	"syscall"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"
)

const onWayland = true

// connectionError tells a broken connection from a user's wish: GLFW asks every window to close for either.
func connectionError() error {
	if code := C.wl_display_get_error(unsafe.Pointer(glfw.GetWaylandDisplay())); code != 0 {
		return fmt.Errorf("the connection to the Wayland compositor broke: %w", syscall.Errno(code))
	}
	return nil
}
