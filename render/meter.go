package render

import (
	"slices"
	"sync"
	"time"

	"github.com/weft/weft/cmdbuf"
	"github.com/weft/weft/frames"
	"github.com/weft/weft/internal/clock"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/graph"
	"github.com/weft/weft/internal/gpu/passes"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/workers"
	"github.com/weft/weft/job"
)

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

func (m *meter) restart() { m.submitted = clock.Now() }

// begin follows the wait for the slot's fence, and returns the frame's number.
func (m *meter) begin(slot *frames.Slot, passes []graph.Timing) int64 {
	s := &m.current
	m.mark, m.slot = clock.Now(), &m.slots[slot.Index]
	s.Number, s.FenceWait = int64(slot.Frame)-1, slot.Waited
	m.main.Add("fence", s.Number, m.mark.Add(-slot.Waited), slot.Waited)

	if before := m.slot; !before.submitted.IsZero() {
		finished := m.mark
		s.GPU = slot.Previous.End - slot.Previous.Start
		if s.GPU > 0 {
			if zero := before.submitted.Add(-slot.Previous.Start); zero.After(m.gpuZero) {
				m.gpuZero = zero
			}
			if latest := m.mark.Add(-slot.Previous.End); m.gpuZero.After(latest) {
				m.gpuZero = latest // The two clocks drift.
			}
			finished = m.gpuZero.Add(slot.Previous.End)
			m.gpu.Add("frame", before.number, finished.Add(-s.GPU), s.GPU)
			for _, pass := range passes {
				m.gpu.Add(pass.Name, before.number, m.gpuZero.Add(pass.Start), pass.End-pass.Start)
			}
		}
		s.Latency = finished.Sub(before.input)
	}
	s.sumPasses(passes)
	return s.Number
}

func (s *Stats) sumPasses(passes []graph.Timing) {
	s.GPUPasses = s.GPUPasses[:0]
	for _, pass := range passes {
		i := slices.IndexFunc(s.GPUPasses, func(p PassStats) bool { return p.Name == pass.Name })
		if i < 0 {
			i = len(s.GPUPasses)
			s.GPUPasses = append(s.GPUPasses, PassStats{Name: pass.Name})
		}
		s.GPUPasses[i].Count++
		s.GPUPasses[i].GPU += pass.End - pass.Start
	}
}

func (m *meter) pinned(snapshot state.Snapshot, game time.Duration) {
	s := &m.current
	s.Tick, s.Game, s.Objects = snapshot.Clock().Number, game, snapshot.Count()
	*m.slot = inFlight{number: s.Number, input: snapshot.Pace().Started}
	m.lap(&s.TickWait, "wait for tick")
}

// lap ends a step.
func (m *meter) lap(step *time.Duration, name string) {
	*step = clock.Since(m.mark)
	m.main.Add(name, m.current.Number, m.mark, *step)
	m.mark = m.mark.Add(*step)
}

func (r *Renderer) count(list *drawlist.Frame, recorded cmdbuf.Result, counts passes.Counts) {
	s, memory := &r.meter.current, r.device.MemoryUse()
	s.Workers, s.Serial = r.group.Active(), s.Extract+s.Record+s.Submit-r.group.Elapsed()
	for i := range s.Busy {
		s.Busy[i] = r.group.Busy(i)
	}
	s.DrawCalls, s.Secondaries = recorded.Draws, recorded.Secondaries
	s.Visible, s.Passes = int(counts.Drawn), 0
	for view := range list.Views {
		s.Visible += view.Lists[drawlist.Blended].Objects - view.Twice
		if opaque := view.Lists[drawlist.Opaque]; !opaque.Unculled {
			s.Visible += opaque.Objects
		}
		s.Passes++
	}
	s.Triangles = recorded.Triangles + int(counts.Triangles)
	s.Outside, s.Hidden, s.TooSmall = list.Outside+int(counts.Outside), int(counts.Hidden), list.TooSmall
	s.MeshesSimplified, s.MeshesToSimplify = r.levels.Progress()
	s.UploadsPending, s.PipelinesPending = r.store.Pending(), recorded.Incomplete
	s.DeviceMemory, s.Allocations = memory.Reserved, memory.Allocations
	s.PipelinesBuilt, s.Pipelines = r.pipelines.Progress()
	r.budget.update(s)
}

func (m *meter) end() {
	s := &m.current
	s.Frame, m.submitted = m.mark.Sub(m.submitted), m.mark
	m.Lock()
	defer m.Unlock()
	m.published.copyFrom(s)
}
