package draws

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/weft/weft/internal/terminal"
)

// A table's first row is its heading. The terminal and the HTML report show the same ones.
type table [][]string

// A section is all that is shown of one series.
type section struct {
	Title          string
	Frames, Stages table
	Findings       []string
}

// WriteText writes tables and findings for a terminal.
func (r *Report) WriteText(w io.Writer) error {
	out := bufio.NewWriter(w)
	for _, line := range slices.Concat(r.conditions(), r.caveats()) {
		fmt.Fprintln(out, line)
	}
	for _, section := range r.sections(func(s stage) string { return figure(s.Median) }) {
		fmt.Fprintf(out, "\n%s\n\n", section.Title)
		section.Frames.write(out)
		fmt.Fprintln(out)
		section.Stages.write(out)
		fmt.Fprintf(out, "\n  %s\n", strings.Join(section.Findings, "\n  "))
	}
	return out.Flush()
}

// write leaves errors in out, for its Flush.
func (t table) write(out *bufio.Writer) {
	columns := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	for _, row := range t {
		fmt.Fprintln(columns, strings.Join(row, "\t")+"\t")
	}
	_ = columns.Flush()
}

// conditions says what was measured on, and how.
func (r *Report) conditions() []string {
	e, s := r.Environment, r.Settings
	method := fmt.Sprintf("Method: %s, no vsync, no validation", count(s.Repeats, "interleaved repeat"))
	if len(s.Options) > 0 {
		method += "; " + s.options()
	}
	return []string{
		terminal.Printable(fmt.Sprintf("Device: %s; %s", e.Device, e.Driver)),
		terminal.Printable(fmt.Sprintf("Host: %s, %s; %s/%s, %s", e.CPU, count(e.Cores, "core"), e.OS, e.Arch, e.Go)),
		terminal.Printable(method),
	}
}

func (s Settings) options() string {
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(s.Options)) {
		pairs = append(pairs, name+" "+s.Options[name])
	}
	return strings.Join(pairs, ", ")
}

// caveats says what a reader must know before trusting the figures.
func (r *Report) caveats() []string {
	var lines []string
	if r.Settings.RecordOnly {
		lines = append(lines, recordOnlyLabel)
	} else if r.Environment.Software {
		lines = append(lines, softwareLabel)
	}
	if slices.ContainsFunc(r.Results, func(result Result) bool { return result.Workers > r.Environment.Cores }) {
		lines = append(lines, "Some cases have more workers than there are cores.")
	}
	for _, alike := range groupBy(r.Skipped, func(s Skip) string { return s.Reason }) {
		line := "Skipped " + alike[0].String()
		if len(alike) > 1 {
			line += ", and " + count(len(alike)-1, "more case")
		}
		lines = append(lines, line+": "+terminal.Printable(alike[0].Reason))
	}
	return lines
}

func (r *Report) sections(timing func(stage) string) []section {
	interval := "95% interval"
	if r.Settings.Confidence < 0.95 {
		interval = fmt.Sprintf("%d%% interval", int(r.Settings.Confidence*100+1e-9))
	}
	var sections []section
	for _, results := range bySeries(r.Results) {
		s := section{
			Title:    results[0].series().String(),
			Frames:   table{{"objects", "workers", "visible", "draw calls", "frame ms", interval, "p99", "draws/s", "speed-up", "efficiency"}},
			Stages:   table{{"objects", "workers", "game ms", "extract", "record", "submit", "fence wait", "GPU", "serial", "allocs/frame", "heap MiB", "device MiB"}},
			Findings: findings(results, r.Settings.RecordOnly),
		}
		if r.Settings.RecordOnly {
			s.Title += " (record only)"
		}
		for _, result := range results {
			s.Frames = append(s.Frames, result.frameRow())
			s.Stages = append(s.Stages, result.stageRow(timing))
		}
		sections = append(sections, s)
	}
	return sections
}

func (r Result) frameRow() []string {
	speedup, efficiency := "-", "-"
	if r.Speedup > 0 {
		speedup, efficiency = fmt.Sprintf("%.2fx", r.Speedup), fmt.Sprintf("%.0f%%", 100*r.Efficiency)
	}
	return []string{
		grouped(r.Objects), grouped(r.Workers), grouped(r.Visible), grouped(r.DrawCalls), figure(r.Frame.Median),
		figure(r.Frame.Low) + "-" + figure(r.Frame.High), figure(r.Frame.P99), rate(r.DrawsPerSecond), speedup, efficiency,
	}
}

func (r Result) stageRow(timing func(stage) string) []string {
	row := []string{grouped(r.Objects), grouped(r.Workers)}
	for _, stage := range r.stages()[1:] {
		if stage.measured() {
			row = append(row, timing(stage))
		} else {
			row = append(row, "-")
		}
	}
	serial := "-"
	if r.Serial.Share > 0 {
		serial = fmt.Sprintf("%.1f%%", 100*r.Serial.Share)
	}
	mebibytes := func(bytes uint64) string { return fmt.Sprintf("%.1f", float64(bytes)/(1<<20)) }
	return append(row, serial, fmt.Sprintf("%.2f", r.AllocsPerFrame), mebibytes(r.HeapBytes), mebibytes(r.DeviceBytes))
}
