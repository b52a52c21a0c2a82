package render

import (
	"sync"
	"time"

	"github.com/weft/weft/cmdbuf"
	"github.com/weft/weft/frames"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/workers"
	"github.com/weft/weft/job"
)

// Stats describes one frame. It is a plain value, but copies share Busy: to keep one or pass it to another
// goroutine, use [Renderer.ReadStats].
type Stats struct {
	Number int64 // Counts the renderer's frames from 0.
	Tick   int64 // The tick that it shows.
	Mode   Mode  // Never Auto.

	// Frame is the time since the frame before was submitted, or since Run began.
	Frame time.Duration
	// The main thread's steps, in order. While it waits for the tick, it helps with the game's parallel work.
	FenceWait, TickWait, Extract, Record, Submit time.Duration
	// Serial is the part of Extract, Record and Submit that no worker can share.
	Serial time.Duration
	// Game is how long the newest tick took. It overlaps the steps above.
	Game time.Duration
	// GPU is the device's time for the newest frame known to have finished, or zero if it has no clock.
	// Latency runs from when that frame's tick took its input until the device finished it.
	GPU, Latency time.Duration

	Workers int             // How many could work at once.
	Busy    []time.Duration // Each worker's share of Extract and Record. The first is the main thread's.

	Objects     int // In the scene.
	Visible     int // Drawn, counted once for each view and shadow map.
	DrawCalls   int // For those. A multi-draw counts as one.
	Passes      int // Views and shadow maps.
	Secondaries int

	UploadsPending   int  // Bytes of meshes and textures in the upload queue. It is zero only when all have arrived.
	PipelinesPending bool // Something was left out while its pipeline is built. Only Realtime does that.

	DeviceMemory int // Bytes taken from the driver.
	Allocations  int // In how many pieces.
}

// ReadStats fills in the statistics of the last frame. It reuses stats.Busy, and so doesn't allocate twice.
func (r *Renderer) ReadStats(stats *Stats) {
	r.meter.Lock()
	defer r.meter.Unlock()
	stats.copyFrom(&r.meter.published)
}

func (s *Stats) copyFrom(other *Stats) {
	busy := append(s.Busy[:0], other.Busy...)
	*s = *other
	s.Busy = busy
}

// meter times the main thread's steps.
type meter struct {
	sync.Mutex
	published Stats

	current         Stats
	main, gpu       *job.Track
	mark, submitted time.Time
	slot            *inFlight
	slots           [frames.MaxInFlight]inFlight

	// The GPU cannot start a frame before it is submitted. So each frame gives a lower bound on when the GPU's clock
	// was zero, and the greatest of them is close.
	gpuZero time.Time
}

type inFlight struct {
	number           int64
	input, submitted time.Time
}

func (m *meter) init(timeline *job.Timeline, workerCount int) {
	m.main, m.gpu = timeline.Track(workers.MainTrack), timeline.Track("GPU")
	m.current.Busy = make([]time.Duration, workerCount)
}

func (m *meter) restart() { m.submitted = time.Now() }

// begin follows the wait for the slot's fence, and returns the frame's number.
func (m *meter) begin(slot *frames.Slot) int64 {
	s := &m.current
	m.mark, m.slot = time.Now(), &m.slots[slot.Index]
	s.Number, s.FenceWait = int64(slot.Frame)-1, slot.Waited
	m.main.Add("fence", s.Number, m.mark.Add(-slot.Waited), slot.Waited)

	if before := m.slot; !before.submitted.IsZero() {
		finished := m.mark
		if s.GPU = slot.Previous.End - slot.Previous.Start; s.GPU > 0 {
			if zero := before.submitted.Add(-slot.Previous.Start); zero.After(m.gpuZero) {
				m.gpuZero = zero
			}
			if latest := m.mark.Add(-slot.Previous.End); m.gpuZero.After(latest) {
				m.gpuZero = latest // The two clocks drift.
			}
			finished = m.gpuZero.Add(slot.Previous.End)
			m.gpu.Add("frame", before.number, finished.Add(-s.GPU), s.GPU)
		}
		s.Latency = finished.Sub(before.input)
	}
	return s.Number
}

func (m *meter) pinned(snapshot state.Snapshot, game time.Duration) {
	s := &m.current
	s.Tick, s.Game, s.Objects = snapshot.Clock().Number, game, snapshot.Count()
	*m.slot = inFlight{number: s.Number, input: snapshot.Pace().Started}
	m.lap(&s.TickWait, "wait for tick")
}

// lap ends a step.
func (m *meter) lap(step *time.Duration, name string) {
	now := time.Now()
	*step = now.Sub(m.mark)
	m.main.Add(name, m.current.Number, m.mark, *step)
	m.mark = now
}

func (r *Renderer) count(mode Mode, list *drawlist.Frame, recorded cmdbuf.Result) {
	s, memory := &r.meter.current, r.device.MemoryUse()
	s.Mode, s.Workers, s.Serial = mode, r.group.Active(), s.Extract+s.Record+s.Submit-r.group.Elapsed()
	for i := range s.Busy {
		s.Busy[i] = r.group.Busy(i)
	}
	s.Visible, s.DrawCalls, s.Passes, s.Secondaries = 0, recorded.Draws, len(list.Passes), recorded.Secondaries
	for i := range list.Passes {
		s.Visible += list.Passes[i].Objects
	}
	s.UploadsPending, s.PipelinesPending = r.store.Pending(), recorded.Incomplete
	s.DeviceMemory, s.Allocations = memory.Reserved, memory.Allocations
}

func (m *meter) end() {
	s := &m.current
	s.Frame, m.submitted = m.mark.Sub(m.submitted), m.mark
	m.Lock()
	defer m.Unlock()
	m.published.copyFrom(s)
}
