package draws

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/weft/weft/internal/stats"
)

// A Report is the outcome of a sweep, and the layout of its JSON. Its methods only read it, and
// may be called from any goroutine.
type Report struct {
	Benchmark   string      `json:"benchmark"`
	Version     int         `json:"version"`
	Started     time.Time   `json:"started"`
	Environment Environment `json:"environment"`
	Settings    Settings    `json:"settings"`
	Results     []Result    `json:"results"`
	Skipped     []Skip      `json:"skipped,omitempty"`
}

// Settings are the parts of a Plan that hold for all results.
type Settings struct {
	RecordOnly    bool              `json:"record_only"`
	Repeats       int               `json:"repeats"`
	Confidence    float64           `json:"confidence"` // of the intervals; below 0.95 with under 6 repeats
	Frames        int               `json:"frames,omitempty"`
	Warmup        int               `json:"warmup,omitempty"`
	BudgetSeconds float64           `json:"budget_s,omitempty"`
	Options       map[string]string `json:"options,omitempty"`
}

// A Result summarizes one case. Times are in milliseconds, and counts are medians over frames.
type Result struct {
	Case
	SceneObjects int `json:"scene_objects"`
	Visible      int `json:"visible"`
	DrawCalls    int `json:"draw_calls"`

	Frame     stats.Summary `json:"frame_ms"`
	Game      stats.Summary `json:"game_ms"`
	Extract   stats.Summary `json:"extract_ms"`
	Record    stats.Summary `json:"record_ms"`
	Submit    stats.Summary `json:"submit_ms"`
	FenceWait stats.Summary `json:"fence_wait_ms"`
	GPU       stats.Summary `json:"gpu_ms,omitzero"`

	DrawsPerSecond   float64 `json:"draws_per_s"`
	ObjectsPerSecond float64 `json:"objects_per_s"`
	// Speedup is against the same case on one worker, and zero if that was not run.
	// Efficiency is Speedup for each worker.
	Speedup    float64 `json:"speedup,omitempty"`
	Efficiency float64 `json:"efficiency,omitempty"`

	Serial Serial `json:"serial,omitzero"`

	AllocsPerFrame float64 `json:"allocs_per_frame"` // the mean over all frames
	HeapBytes      uint64  `json:"heap_bytes"`       // the most of any repeat
	DeviceBytes    uint64  `json:"device_bytes"`     // likewise

	Repeats []Repeat `json:"repeats"`
}

// Serial is the part of extracting, recording and submitting that runs on one thread.
type Serial struct {
	Time  float64 `json:"ms"`
	Work  float64 `json:"work_ms"` // the CPU time of those stages on all workers, Time included
	Share float64 `json:"share"`   // Time over Work
	// Projected is not measured. It is what Amdahl's law gives those stages on 16 cores, against one.
	Projected float64 `json:"projected_speedup_16_cores"`
}

const projectedCores = 16

func newSerial(serial, shared float64) Serial {
	if serial <= 0 {
		return Serial{}
	}
	work := serial + shared
	return Serial{Time: serial, Work: work, Share: serial / work, Projected: work / (serial + shared/projectedCores)}
}

// A Repeat is one independent run of a case.
type Repeat struct {
	Frames         int     `json:"frames"`
	Frame          float64 `json:"frame_ms"` // the median
	AllocsPerFrame float64 `json:"allocs_per_frame"`
}

// A Skip is a case that could not be measured.
type Skip struct {
	Case
	Reason string `json:"reason"`
}

func newReport(plan Plan, started time.Time, measurements []measurement) (*Report, error) {
	report := &Report{
		Benchmark:   benchmarkName,
		Version:     formatVersion,
		Started:     started.UTC().Truncate(time.Second),
		Environment: plan.Environment.detected(),
		Settings: Settings{
			RecordOnly:    plan.RecordOnly,
			Repeats:       plan.Repeats,
			Confidence:    stats.Confidence(plan.Repeats),
			Frames:        plan.Frames,
			Warmup:        plan.Warmup,
			BudgetSeconds: plan.Budget.Seconds(),
			Options:       maps.Clone(plan.Options),
		},
	}
	for _, m := range measurements {
		if m.skipped != nil {
			report.Skipped = append(report.Skipped, Skip{m.Case, m.skipped.Error()})
		} else {
			report.Results = append(report.Results, m.result())
		}
	}
	if len(report.Results) == 0 {
		return nil, fmt.Errorf("nothing could be measured: %s: %w", measurements[0].Case, measurements[0].skipped)
	}
	results := byCase(report.Results)
	for i := range report.Results {
		result := &report.Results[i]
		if alone, ok := results[result.on(1)]; ok {
			result.Speedup = alone.Frame.Median / result.Frame.Median
			result.Efficiency = result.Speedup / float64(result.Workers)
		}
	}
	return report, nil
}

func (m measurement) result() Result {
	summary := func(value func(Sample) float64) stats.Summary {
		runs := make([][]float64, len(m.runs))
		for i, run := range m.runs {
			runs[i] = column(run, value)
		}
		return stats.OfRepeats(runs)
	}
	frame := func(s Sample) float64 { return milliseconds(s.Frame) }
	result := Result{
		Case:         m.Case,
		SceneObjects: int(summary(func(s Sample) float64 { return float64(s.Objects) }).Median),
		Visible:      int(summary(func(s Sample) float64 { return float64(s.Visible) }).Median),
		DrawCalls:    int(summary(func(s Sample) float64 { return float64(s.DrawCalls) }).Median),
		Frame:        summary(frame),
		Game:         summary(func(s Sample) float64 { return milliseconds(s.Game) }),
		Extract:      summary(func(s Sample) float64 { return milliseconds(s.Extract) }),
		Record:       summary(func(s Sample) float64 { return milliseconds(s.Record) }),
		Submit:       summary(func(s Sample) float64 { return milliseconds(s.Submit) }),
		FenceWait:    summary(func(s Sample) float64 { return milliseconds(s.FenceWait) }),
		GPU:          summary(func(s Sample) float64 { return milliseconds(s.GPU) }),
	}
	result.Serial = newSerial(
		summary(func(s Sample) float64 { return milliseconds(s.Serial) }).Median,
		summary(func(s Sample) float64 { return milliseconds(s.Shared) }).Median)
	result.DrawsPerSecond = perSecond(result.DrawCalls, result.Frame.Median)
	result.ObjectsPerSecond = perSecond(result.SceneObjects, result.Frame.Median)
	var allocations, frames float64
	for _, run := range m.runs {
		result.Repeats = append(result.Repeats, Repeat{len(run.Samples), stats.Median(column(run, frame)), run.AllocsPerFrame})
		result.HeapBytes = max(result.HeapBytes, run.HeapBytes)
		result.DeviceBytes = max(result.DeviceBytes, run.DeviceBytes)
		allocations += run.AllocsPerFrame * float64(len(run.Samples))
		frames += float64(len(run.Samples))
	}
	result.AllocsPerFrame = allocations / frames
	return result
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

func perSecond(things int, ms float64) float64 { return float64(things) * 1000 / ms }

// on returns the same case on another number of workers.
func (c Case) on(workers int) Case {
	c.Workers = workers
	return c
}

// A stage is one of a result's timings, under its name in JSON and CSV.
type stage struct {
	name string
	stats.Summary
}

func (r Result) stages() []stage {
	return []stage{
		{"frame", r.Frame}, {"game", r.Game}, {"extract", r.Extract}, {"record", r.Record},
		{"submit", r.Submit}, {"fence_wait", r.FenceWait}, {"gpu", r.GPU},
	}
}

// measured is false for the GPU time of a device that has no timestamps.
func (s stage) measured() bool { return s.name != "gpu" || s.Summary != stats.Summary{} }

// repeatMedians returns the independent observations of the frame time.
func (r Result) repeatMedians() []float64 {
	medians := make([]float64, len(r.Repeats))
	for i, repeat := range r.Repeats {
		medians[i] = repeat.Frame
	}
	return medians
}

func byCase(results []Result) map[Case]Result {
	index := make(map[Case]Result, len(results))
	for _, result := range results {
		index[result.Case] = result
	}
	return index
}

// bySeries groups results, and orders each group by objects and then workers.
func bySeries(results []Result) [][]Result {
	groups := groupBy(results, Result.series)
	for _, group := range groups {
		slices.SortFunc(group, func(a, b Result) int {
			return slices.Compare([]int{a.Objects, a.Workers}, []int{b.Objects, b.Workers})
		})
	}
	return groups
}
