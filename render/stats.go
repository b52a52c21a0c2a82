package render

import (
	"time"
)

// Stats describes one frame. It is a plain value, but copies share Busy and GPUPasses: to keep one or pass it to another
// goroutine, use [Renderer.ReadStats].
type Stats struct {
	Number int64   // Counts the renderer's frames from 0.
	Tick   int64   // The tick that it shows.
	Mode   Mode    // Never Auto.
	Scale  float32 // The render scale.

	// Frame is the time since the frame before was submitted, or since Run began.
	Frame time.Duration
	// The main thread's steps, in order. FenceWait includes the wait for the display. While it waits for the tick, it helps with the game's parallel work.
	FenceWait, TickWait, Extract, Record, Submit time.Duration
	// Serial is the part of Extract, Record and Submit that no worker can share.
	Serial time.Duration
	// Game is how long the newest tick took. It overlaps the steps above.
	Game time.Duration
	// GPU is the device's time for the newest frame known to have finished, or zero if it has no clock.
	// Latency runs from when that frame's tick took its input until the device finished it.
	GPU, Latency time.Duration
	// GPUPasses are that frame's passes, in the order in which each name first ran. RecordOnly runs none.
	GPUPasses []PassStats

	Workers int             // How many could work at once.
	Busy    []time.Duration // Each worker's share of Extract and Record. The first is the main thread's.

	Objects     int // In the scene.
	Visible     int // Drawn, counted once for each view and shadow map.
	DrawCalls   int // For those. A multi-draw counts as one.
	Passes      int // Views and shadow maps.
	Secondaries int

	// In GPU mode, Visible leaves out shadow maps. The GPU's share of Visible, Triangles, Outside and Hidden
	// is from the newest frame known to have finished.
	Triangles int // In every pass over objects.
	// The objects that each test has culled, counted for each view: those outside its frustum or its layers,
	// those behind others, and those under Quality.Smallest.
	Outside, Hidden, TooSmall int

	UploadsPending   int  // Bytes of meshes and textures in the upload queue. It is zero only when all have arrived.
	PipelinesPending bool // Something was left out while its pipeline is built. Only Realtime does that.
	// PipelinesBuilt counts up to Pipelines, which are those that the objects so far have needed, hidden ones included.
	PipelinesBuilt, Pipelines int
	// MeshesSimplified counts up to MeshesToSimplify, as levels are made for Quality.LOD.
	MeshesSimplified, MeshesToSimplify int

	DeviceMemory int // Bytes taken from the driver.
	Allocations  int // In how many pieces.
	// VideoMemory is the process's bytes in the device's own memory. Past VideoBudget the driver moves some to slower
	// memory, and the logger hears of it once. See vk.Device.VideoMemory.
	VideoMemory, VideoBudget int
}

// PassStats describes the passes of one name in a frame, such as "shadows" or "opaque". Names may come and go between
// releases. It is a plain value.
type PassStats struct {
	Name  string
	Count int // There may be one for each view, shadow map or level.
	// GPU runs from the end of the pass before, so the times add up. A tiled GPU draws a view's passes together,
	// and gives one of them all the time. It is zero on a device with no clock.
	GPU time.Duration
}

// Loaded reports whether all that the scene had in the frame's Tick, seen or hidden, could be drawn with no delay.
func (s *Stats) Loaded() bool {
	return s.UploadsPending == 0 && s.PipelinesBuilt == s.Pipelines && s.MeshesSimplified == s.MeshesToSimplify
}

// ReadStats fills in the statistics of the last frame. It reuses the slices of stats, and so doesn't allocate twice.
func (r *Renderer) ReadStats(stats *Stats) {
	r.meter.Lock()
	defer r.meter.Unlock()
	stats.copyFrom(&r.meter.published)
}

func (s *Stats) copyFrom(other *Stats) {
	busy, passes := append(s.Busy[:0], other.Busy...), append(s.GPUPasses[:0], other.GPUPasses...)
	*s = *other
	s.Busy, s.GPUPasses = busy, passes
}
