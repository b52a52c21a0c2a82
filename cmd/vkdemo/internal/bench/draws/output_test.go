package draws

import (
	"encoding/csv"
	"encoding/xml"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/perf/benchfmt"

	"github.com/weft/weft/internal/terminal"
)

func written(t testing.TB, write func(io.Writer) error) string {
	t.Helper()
	var text strings.Builder
	if err := write(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

const awkward = "=1+1 <script>\x1b[2J\n\"a\",/b"

func awkwardReport(t *testing.T) *Report {
	plan := smallPlan()
	plan.Scenes, plan.Modes, plan.RecordOnly = []string{awkward}, []string{awkward}, true
	plan.Environment = Environment{Device: awkward, Driver: " @x", CPU: "-x", Version: awkward}
	plan.Options = map[string]string{awkward: awkward}
	return sweep(t, plan, ordinary.runner())
}

func TestCSV(t *testing.T) {
	report := awkwardReport(t)
	rows, err := csv.NewReader(strings.NewReader(written(t, report.WriteCSV))).ReadAll()
	if err != nil || len(rows) != 1+len(report.Results) {
		t.Fatalf("%d rows, %v", len(rows), err)
	}
	for column, want := range map[string]string{
		"scene": "'" + terminal.Printable(awkward), "device": "'" + terminal.Printable(awkward), "driver": "' @x", "cpu": "'-x",
		"objects": "100000", "record_only": "true", "gpu_ms_median": "", "fence_wait_ms_p99": "0",
		"frame_ms_median": strconv.FormatFloat(report.Results[5].Frame.Median, 'f', -1, 64),
	} {
		if got := rows[6][slices.Index(rows[0], column)]; got != want {
			t.Errorf("%s: got %q, want %q", column, got, want)
		}
	}
}

func TestBenchstatReadsEveryRepeat(t *testing.T) {
	report := awkwardReport(t)
	reader := benchfmt.NewReader(strings.NewReader(written(t, report.WriteBenchstat)), "report")
	for _, result := range report.Results {
		for _, repeat := range result.Repeats {
			if !reader.Scan() {
				t.Fatal("too few lines")
			}
			line, ok := reader.Result().(*benchfmt.Result)
			if !ok {
				t.Fatal(reader.Result())
			}
			_, keys := line.Name.Parts()
			seconds, _ := line.Value("sec/op")
			if math.Abs(seconds*1000-repeat.Frame) > 1e-6 || len(keys) != 4 || line.GetConfig("record-only") != "true" {
				t.Errorf("%s: %v s, want %v ms", line.Name, seconds, repeat.Frame)
			}
		}
	}
}

func TestHTMLIsSelfContainedAndEscaped(t *testing.T) {
	page := written(t, awkwardReport(t).WriteHTML)
	wantText(t, page, recordOnlyLabel, "Frame time: =1+1 &lt;script&gt;", "Speed-up: ", "A second worker pays", "<td>100,000</td>", "p99 ")
	for _, barred := range []string{"<script", "<link", "src=", "href=", "url(", "<?xml", "\x1b"} {
		if strings.Contains(page, barred) {
			t.Errorf("the page holds %q", barred)
		}
	}
}

func TestSVGIsWellFormed(t *testing.T) {
	lone := smallPlan()
	lone.Objects, lone.Workers, lone.Repeats = []int{1}, []int{2}, 1
	for _, report := range []*Report{awkwardReport(t), sweep(t, lone, ordinary.runner())} {
		svg := written(t, report.WriteSVG)
		var drawing struct {
			XMLName xml.Name `xml:"http://www.w3.org/2000/svg svg"`
			Text    []string `xml:"g>text"`
		}
		if err := xml.Unmarshal([]byte(svg), &drawing); err != nil || strings.Contains(svg, "NaN") {
			t.Fatalf("%v in %s", err, svg)
		}
		wantText(t, drawing.Text, "60 Hz", ", 2 workers", "Frame time")
		if strings.Contains(svg, "(record only)") != report.Settings.RecordOnly {
			t.Error("the record-only label is wrong")
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestWriteErrorsAreReported(t *testing.T) {
	r := sweep(t, smallPlan(), ordinary.runner())
	for i, write := range []func(io.Writer) error{r.WriteText, r.WriteJSON, r.WriteCSV, r.WriteBenchstat, r.WriteHTML, r.WriteSVG} {
		if err := write(fullDisk{}); !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("format %d: got %v", i, err)
		}
	}
}
