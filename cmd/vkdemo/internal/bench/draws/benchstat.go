package draws

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/weft/weft/internal/terminal"
)

// WriteBenchstat writes Go's benchmark format, a line for each repeat. An operation is a frame.
func (r *Report) WriteBenchstat(w io.Writer) error {
	out := bufio.NewWriter(w)
	e := r.Environment
	for _, setting := range [][2]string{
		{"goos", e.OS}, {"goarch", e.Arch}, {"cpu", e.CPU}, {"device", e.Device}, {"driver", e.Driver},
		{"record-only", fmt.Sprint(r.Settings.RecordOnly)},
	} {
		fmt.Fprintf(out, "%s: %s\n", setting[0], terminal.Printable(setting[1]))
	}
	word := strings.NewReplacer(" ", "_", "/", "_").Replace
	for _, result := range r.Results {
		name := fmt.Sprintf("BenchmarkDraws/scene=%s/mode=%s/objects=%d/workers=%d",
			word(terminal.Printable(result.Scene)), word(terminal.Printable(result.Mode)), result.Objects, result.Workers)
		if result.StateEvery > 0 {
			name += fmt.Sprintf("/state-every=%d", result.StateEvery)
		}
		for _, repeat := range result.Repeats {
			fmt.Fprintf(out, "%s\t%d\t%.0f ns/op\t%.0f draws/s\t%.3f allocs/op\n",
				name, repeat.Frames, repeat.Frame*1e6, perSecond(result.DrawCalls, repeat.Frame), repeat.AllocsPerFrame)
		}
	}
	return out.Flush()
}
