//go:build !wayland

package window

const onWayland = false

// connectionError has nothing to add: Xlib ends the process itself, with a line and a status of 1.
func connectionError() error { return nil }
