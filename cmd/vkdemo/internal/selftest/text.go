package selftest

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/weft/weft/internal/terminal"
)

// Rows are written before the later ones are known, so the columns have fixed widths.
const nameWidth, cellWidth = 16, 6

func (r *Report) writeText(w io.Writer) {
	r.writeHeading(w)
	for _, c := range r.Cases {
		c.writeRow(w)
	}
	r.writeEnding(w)
}

func (r *Report) writeHeading(w io.Writer) {
	validation := "on"
	if !r.Validated {
		validation = "off, because the layer is not installed (vulkan-validationlayers, or the Vulkan SDK)"
	}
	fmt.Fprintf(w, "Device:     %s (%s)\n", terminal.OneLine(r.Device.Name), r.Device.Kind)
	fmt.Fprintf(w, "Driver:     %s, Vulkan %s\n", terminal.OneLine(r.Device.Driver), r.Device.Vulkan)
	fmt.Fprintf(w, "Host:       weft %s, %s, %s/%s\n", r.Host.Weft, r.Host.Go, r.Host.OS, r.Host.Arch)
	fmt.Fprintf(w, "Validation: %s\n\n", validation)
	var names, counts []string
	for _, mode := range modes {
		names = append(names, mode.String())
		for _, workers := range r.Workers {
			counts = append(counts, strconv.Itoa(workers))
		}
	}
	writeCells(w, "mode", names, len(r.Workers)*cellWidth)
	writeCells(w, "workers", counts, cellWidth)
}

func writeCells(w io.Writer, name string, cells []string, width int) {
	line := fmt.Sprintf("%-*s", nameWidth, name)
	for _, cell := range cells {
		line += fmt.Sprintf("%-*s", width, cell)
	}
	fmt.Fprintln(w, strings.TrimRight(line, " "))
}

func (o Outcome) label() string {
	if o == Fail {
		return "FAIL"
	}
	return string(o)
}

func (c Case) writeRow(w io.Writer) {
	var cells []string
	for _, a := range c.Attempts {
		cells = append(cells, a.Outcome.label())
	}
	writeCells(w, c.Name, cells, cellWidth)
}

func (r *Report) writeEnding(w io.Writer) {
	writeCells(w, "scaling sweep", []string{r.Sweep.Outcome.label()}, cellWidth)
	r.Sweep.writeTimes(w)
	r.writeReasons(w, Skip, "Skipped")
	r.writeReasons(w, Fail, "Failed")
	if r.Sweep.Outcome == Fail {
		fmt.Fprintf(w, "\nThe scaling sweep failed: %s\n", terminal.OneLine(r.Sweep.Reason))
	}
	verdict := "PASS"
	if !r.Passed {
		verdict = "FAIL"
	}
	fmt.Fprintf(w, "\n%s: of %d cases, %d passed, %d failed and %d skipped, in %.0f s\n",
		verdict, len(r.Cases), r.count(Pass), r.count(Fail), r.count(Skip), r.Seconds)
}

// writeReasons gives each reason once, with the cases that have it.
func (r *Report) writeReasons(w io.Writer, outcome Outcome, title string) {
	var reasons []string
	places := map[string][]string{}
	for _, c := range r.Cases {
		attempts := map[string][]string{}
		for _, a := range c.Attempts {
			if a.Outcome != outcome {
				continue
			}
			for _, reason := range a.Reasons {
				if places[reason] == nil && attempts[reason] == nil {
					reasons = append(reasons, reason)
				}
				attempts[reason] = append(attempts[reason], a.name())
			}
		}
		for reason, names := range attempts {
			place := c.Name
			if outcome == Fail && len(names) < len(c.Attempts) { // A skip's reason names the mode.
				place += " (" + strings.Join(names, " ") + ")"
			}
			places[reason] = append(places[reason], place)
		}
	}
	if reasons != nil {
		fmt.Fprintf(w, "\n%s:\n", title)
	}
	for _, reason := range reasons {
		where := strings.Join(places[reason], ", ")
		if len(places[reason]) > 3 && outcome == Skip {
			where = fmt.Sprintf("%d cases", len(places[reason]))
		}
		fmt.Fprintf(w, "  %s: %s\n", where, terminal.OneLine(reason))
	}
}

func (s Sweep) writeTimes(w io.Writer) {
	if s.Benchmark == nil {
		return
	}
	method := "without validation"
	if s.Benchmark.Settings.RecordOnly {
		method += ", recorded but not drawn"
	}
	fmt.Fprintf(w, "\nTurning cubes, %s:\n", method)
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "mode\tobjects\tworkers\tframe ms\tspeed-up\t")
	for _, result := range s.Benchmark.Results {
		fmt.Fprintf(table, "%s\t%d\t%d\t%.2f\t%.2fx\t\n", result.Mode, result.Objects, result.Workers, result.Frame.Median, result.Speedup)
	}
	_ = table.Flush() // As with every line here, a writer that matters keeps its own first error.
	for _, skip := range s.Benchmark.Skipped {
		fmt.Fprintf(w, "  skipped %v: %s\n", skip.Case, terminal.OneLine(skip.Reason))
	}
}
