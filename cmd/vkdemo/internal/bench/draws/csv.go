package draws

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"github.com/weft/weft/internal/terminal"
)

// WriteCSV writes a row for each result. Each row names its device and measurement, so that
// files can be joined. What was not measured is empty.
func (r *Report) WriteCSV(w io.Writer) error {
	rows := make([][]string, 1+len(r.Results))
	for i, result := range r.Results {
		add := func(name, value string) {
			if i == 0 {
				rows[0] = append(rows[0], name)
			}
			rows[1+i] = append(rows[1+i], value)
		}
		number := func(name string, value float64, measured bool) {
			if measured {
				add(name, strconv.FormatFloat(value, 'f', -1, 64))
			} else {
				add(name, "")
			}
		}
		add("scene", inert(result.Scene))
		add("mode", inert(result.Mode))
		add("objects", strconv.Itoa(result.Objects))
		add("workers", strconv.Itoa(result.Workers))
		add("state_every", strconv.Itoa(result.StateEvery))
		add("scene_objects", strconv.Itoa(result.SceneObjects))
		add("visible", strconv.Itoa(result.Visible))
		add("draw_calls", strconv.Itoa(result.DrawCalls))
		for _, stage := range result.stages() {
			number(stage.name+"_ms_median", stage.Median, stage.measured())
			number(stage.name+"_ms_p99", stage.P99, stage.measured())
			number(stage.name+"_ms_ci_low", stage.Low, stage.measured())
			number(stage.name+"_ms_ci_high", stage.High, stage.measured())
		}
		number("draws_per_s", result.DrawsPerSecond, true)
		number("objects_per_s", result.ObjectsPerSecond, true)
		number("speedup", result.Speedup, result.Speedup > 0)
		number("efficiency", result.Efficiency, result.Speedup > 0)
		number("serial_share", result.Serial.Share, result.Serial.Share > 0)
		number("allocs_per_frame", result.AllocsPerFrame, true)
		add("heap_bytes", strconv.FormatUint(result.HeapBytes, 10))
		add("device_bytes", strconv.FormatUint(result.DeviceBytes, 10))
		add("repeats", strconv.Itoa(len(result.Repeats)))
		add("record_only", strconv.FormatBool(r.Settings.RecordOnly))
		add("device", inert(r.Environment.Device))
		add("driver", inert(r.Environment.Driver))
		add("cpu", inert(r.Environment.CPU))
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// inert keeps a spreadsheet from running text as a formula.
func inert(text string) string {
	text = terminal.Printable(text)
	if strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		return "'" + text
	}
	return text
}
