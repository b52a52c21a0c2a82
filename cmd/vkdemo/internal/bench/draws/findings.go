package draws

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/weft/weft/cmd/vkdemo/internal/bench/significance"
)

const (
	sixtyHertz = 1000.0 / 60 // ms
	// worthwhile is the least speed-up for which a second worker is said to pay.
	worthwhile = 1.05
	// farthest is how many times the largest measured scene an estimate may reach.
	farthest = 10

	recordOnlyLabel = "Record only: draws were recorded but not executed, so these times leave out rendering. They are not frame rates."
	softwareLabel   = "The device is software: rasterising shares the CPU and hides the renderer's own cost."
)

// findings puts one series into words. Its results are ordered by objects and then workers.
func findings(results []Result, recordOnly bool) []string {
	var fastest []Result // at each size
	for _, size := range groupBy(results, func(r Result) int { return r.Objects }) {
		fastest = append(fastest, slices.MinFunc(size, func(a, b Result) int { return cmp.Compare(a.Frame.Median, b.Frame.Median) }))
	}
	sentences := []string{bottleneck(fastest[len(fastest)-1], recordOnly)}
	if sentence := secondWorker(results); sentence != "" {
		sentences = append(sentences, sentence)
	}
	sentences = append(sentences, capacity(fastest, recordOnly))
	if largest := fastest[len(fastest)-1]; largest.Serial.Projected > 0 {
		sentences = append(sentences, projection(largest))
	}
	return sentences
}

func projection(r Result) string {
	s := r.Serial
	return fmt.Sprintf("At %s, %.1f%% of the %s ms of rendering work runs on one thread. Projected, not measured: %s ms on %d cores, %.1fx one.",
		r.load(), 100*s.Share, figure(s.Work), figure(s.Work/s.Projected), projectedCores, s.Projected)
}

// load names the size of a scene in draws where each object is one, and otherwise in both.
func (r Result) load() string {
	if r.DrawCalls == r.Objects {
		return count(r.DrawCalls, "draw")
	}
	return fmt.Sprintf("%s (%s)", count(r.Objects, "object"), count(r.DrawCalls, "draw call"))
}

// bottleneck finds the slowest of three things that run side by side: the GPU, the game, and
// the main thread's extract, record and submit.
func bottleneck(r Result, recordOnly bool) string {
	frame := r.Frame.Median
	rendering := r.Extract.Median + r.Record.Median + r.Submit.Median
	var limit string
	var spent float64
	switch {
	case r.FenceWait.Median > frame/10: // A GPU that keeps up is never waited for.
		limit, spent = "waiting for the GPU", r.FenceWait.Median
		if recordOnly {
			limit = "waiting for the driver to finish earlier frames"
		}
	case max(r.Game.Median, rendering) < frame/2:
		limit, spent = "time outside the measured stages", frame-max(r.Game.Median, rendering)
	case r.Game.Median > rendering:
		limit, spent = "game logic", r.Game.Median
	case r.Record.Median >= max(r.Extract.Median, r.Submit.Median):
		limit, spent = "recording commands", r.Record.Median
	case r.Extract.Median >= r.Submit.Median:
		limit, spent = "extraction", r.Extract.Median
	default:
		limit, spent = "submission", r.Submit.Median
	}
	return fmt.Sprintf("At %s on %s, the frame is limited by %s: %s of %s ms.",
		r.load(), count(r.Workers, "worker"), limit, figure(spent), figure(frame))
}

// secondWorker finds the size from which two workers beat one at that and every larger size.
func secondWorker(results []Result) string {
	index := byCase(results)
	var pays, loses *Result
	var speedup float64
	for _, two := range slices.Backward(results) {
		one, ok := index[two.on(1)]
		if two.Workers != 2 || !ok {
			continue
		}
		if !significance.Detectable(len(one.Repeats), len(two.Repeats)) {
			return "Too few repeats to tell whether a second worker pays: that takes 4."
		}
		gain := one.Frame.Median / two.Frame.Median
		if gain < worthwhile || significance.P(one.repeatMedians(), two.repeatMedians()) >= significance.Alpha {
			loses = &two
			break
		}
		pays, speedup = &two, gain
	}
	switch {
	case pays != nil && loses != nil:
		return fmt.Sprintf("A second worker pays from %s, where it gives %.2fx. At %s it brings no clear gain.", pays.load(), speedup, loses.load())
	case pays != nil:
		return fmt.Sprintf("A second worker pays already at %s, the fewest measured, where it gives %.2fx.", pays.load(), speedup)
	case loses != nil:
		return fmt.Sprintf("A second worker brings no clear gain at %s, the most measured.", loses.load())
	}
	return ""
}

// capacity estimates the largest scene whose median frame holds 60 Hz.
func capacity(fastest []Result, recordOnly bool) string {
	goal := "60 Hz"
	if recordOnly {
		goal = "60 Hz on the CPU side"
	}
	estimate := func(objects float64, like Result) string {
		noun := "object"
		if like.DrawCalls == like.Objects {
			noun = "draw"
		}
		return fmt.Sprintf("About %s hold %s", count(roughly(objects), noun), goal)
	}
	over := slices.IndexFunc(fastest, func(r Result) bool { return r.Frame.Median > sixtyHertz })
	if over == 0 {
		return fmt.Sprintf("Not even %s, the fewest measured, hold %s.", fastest[0].load(), goal)
	}
	if over > 0 {
		low, high := fastest[over-1], fastest[over]
		along := (sixtyHertz - low.Frame.Median) / (high.Frame.Median - low.Frame.Median)
		return fmt.Sprintf("%s, interpolated between %s and %s.",
			estimate(float64(low.Objects)+along*float64(high.Objects-low.Objects), high), grouped(low.Objects), grouped(high.Objects))
	}
	largest := fastest[len(fastest)-1]
	room := sixtyHertz / largest.Frame.Median
	if room > farthest {
		return fmt.Sprintf("%s hold %s with too much room to estimate the limit: measure more objects.", largest.load(), goal)
	}
	return fmt.Sprintf("%s, extrapolated from %s, the most measured.", estimate(room*float64(largest.Objects), largest), grouped(largest.Objects))
}
