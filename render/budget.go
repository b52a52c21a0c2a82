package render

import "log/slog"

// Other programs change the budget, so it is read this often even while nothing is allocated.
const budgetFrames = 64

// budgetWatch follows video memory.
type budgetWatch struct {
	read   func() (used, budget int)
	logger *slog.Logger

	reserved int
	warned   bool
}

// update needs the frame's Number and DeviceMemory.
func (w *budgetWatch) update(s *Stats) {
	if s.DeviceMemory == w.reserved && s.Number%budgetFrames != 0 {
		return
	}
	w.reserved = s.DeviceMemory
	s.VideoMemory, s.VideoBudget = w.read()
	if s.VideoMemory > s.VideoBudget && !w.warned {
		w.warned = true
		w.logger.Warn("video memory is over its budget, so frames may be slow: release assets, or use smaller textures",
			"used MiB", s.VideoMemory>>20, "budget MiB", s.VideoBudget>>20)
	}
}
