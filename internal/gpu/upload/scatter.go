package upload

import (
	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/kernel"
	"github.com/weft/weft/internal/workers"
	"github.com/weft/weft/vk"
)

// A staging buffer for shaders/scatter.comp has a table of jobs, and then their words.
const (
	scatterSize  = 4 << 20
	scatterJobs  = 1024
	scatterTable = scatterJobs * 16
	cacheLine    = 64

	// Every device can bind this much of a storage buffer. Windows overlap by half, so one holds any patch.
	windowSize = 1 << 27
)

// scatterJob counts words: From in the staging buffer, and To in the window.
type scatterJob struct {
	From, To, Vertices uint32
	Width, Stride      uint16
}

// Scatter is one dispatch of shaders/scatter.comp: some jobs that write to one window of a buffer.
type Scatter struct {
	From, To       *vk.Buffer
	Offset, Size   int // Of the window, in bytes.
	FirstJob, Jobs int
}

// Scatter stages a patch of the mesh at an offset of a buffer, whatever the budget, and adds it to a frame's dispatches.
// It comes after that frame's Send. The patch's words must last until FillScatters.
func (q *Queue) Scatter(dispatches []Scatter, slot int, to *vk.Buffer, offset int, patch asset.MeshPatch) ([]Scatter, error) {
	p, job := &q.lanes[slot].vertices, 0
	if last := len(dispatches) - 1; last >= 0 {
		job = dispatches[last].FirstJob + dispatches[last].Jobs
	}
	if p.filled == 0 || job == scatterJobs || p.used+4*len(patch.Words) > scatterSize {
		if p.filled == len(p.buffers) {
			buffer, err := q.device.NewBuffer(vk.BufferConfig{Name: "mesh updates", Size: scatterSize, Usage: vk.StorageUsage, Memory: vk.HostMemory})
			if err != nil {
				return dispatches, err
			}
			p.buffers = append(p.buffers, buffer)
		}
		p.filled++
		p.used, job = scatterTable, 0
	}
	staging, at := p.buffers[p.filled-1], offset+4*patch.At
	window := at &^ (windowSize/2 - 1)
	asset.Cast[scatterJob](staging.Bytes())[job] = scatterJob{
		From: uint32(p.used / 4), To: uint32((at - window) / 4), Vertices: uint32(len(patch.Words) / patch.Width),
		Width: uint16(patch.Width), Stride: uint16(patch.Stride),
	}
	q.fills.all = append(q.fills.all, fill{to: asset.Cast[uint32](staging.Bytes()[p.used:]), from: patch.Words})
	p.used = (p.used + 4*len(patch.Words) + cacheLine - 1) &^ (cacheLine - 1)

	if last := len(dispatches) - 1; job > 0 && dispatches[last].To == to && dispatches[last].Offset == window {
		dispatches[last].Jobs++
		return dispatches, nil
	}
	return append(dispatches, Scatter{From: staging, To: to, Offset: window, Size: min(windowSize, to.Size()-window), FirstJob: job, Jobs: 1}), nil
}

// fillGrain is how many patches a worker copies at a time.
const fillGrain = 32

type fill struct{ to, from []uint32 }

// fills are the copies that a frame's scatters wait for.
type fills struct {
	all  []fill
	step func(worker, share int)
}

// FillScatters copies their words to staging, on the workers: one core cannot fill the memory bus.
func (q *Queue) FillScatters(group *workers.Group) {
	f := &q.fills
	if f.step == nil {
		f.step = f.copyShare
	}
	group.For("mesh updates", (len(f.all)+fillGrain-1)/fillGrain, f.step)
	clear(f.all)
	f.all = f.all[:0]
}

func (f *fills) copyShare(_, share int) {
	for _, one := range f.all[share*fillGrain : min((share+1)*fillGrain, len(f.all))] {
		kernel.Stream(one.to, one.from)
	}
	kernel.Fence()
}
