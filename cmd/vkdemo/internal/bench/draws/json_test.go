package draws

import (
	"bytes"
	"io"
	"os"
	"reflect"
	"strings"
	"testing"
)

// fixture is never regenerated: files that users saved must stay readable. Its timings are made up.
const fixture = "testdata/version1.json"

func readFixture(t testing.TB) string {
	t.Helper()
	data, err := os.ReadFile(fixture)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestVersion1KeepsEveryField(t *testing.T) {
	report, err := ReadFile(fixture)
	if err != nil {
		t.Fatal(err)
	}
	rewritten := strings.ReplaceAll(written(t, report.WriteJSON), ",\n", "\n")
	for line := range strings.Lines(strings.ReplaceAll(readFixture(t), ",\n", "\n")) {
		if !strings.Contains(rewritten, line) {
			t.Errorf("lost %s", line)
		}
	}
	if want := (Case{"cubes", "direct", 10_000, 2, 16}); report.Results[1].Case != want {
		t.Errorf("got %v, want %v", report.Results[1].Case, want)
	}
}

func TestJSONRoundTrip(t *testing.T) {
	report := sweep(t, smallPlan(), ordinary.runner())
	again, err := Read(strings.NewReader("\ufeff\n" + strings.Replace(written(t, report.WriteJSON), "{", `{"added_later": 1,`, 1)))
	if err != nil || !reflect.DeepEqual(report, again) {
		t.Errorf("got %+v, %v; want %+v", again, err, report)
	}
}

func TestBrokenReportsAreRefusedByCause(t *testing.T) {
	good := readFixture(t)
	edited := func(from, to string) string { return strings.Replace(good, from, to, 1) }
	for _, c := range [][2]string{
		{" \n", "empty"},
		{"scene,mode\n", "not a JSON benchmark report"},
		{`{"asset": {}}`, "not a report of the draws benchmark"},
		{good[:len(good)/2], "cut short"},
		{edited(`"version": 1,`, `"version" 1,`), "line 3"},
		{`{"benchmark": "draws", "version": 2, "results": "a new layout"}`, "version 2 is newer"},
		{`{"benchmark": "draws", "version": 1}`, "0 results"},
		{edited(`"workers": 1`, `"workers": "one"`), `workers" cannot be a JSON string`},
		{edited(`"workers": 1`, `"workers": 0`), "result 1: objects, workers"},
		{edited(`"workers": 1`, `"workers": 2`), "two results for"},
		{edited(`"frame_ms"`, `"other"`), "frame_ms is missing"},
		{edited(`"repeats": [`, `"other": [`), "0 repeats"},
	} {
		_, err := Read(strings.NewReader(c[0]))
		wantText(t, err, c[1])
	}
	_, err := ReadFile("testdata")
	wantText(t, err, "testdata")
}

// Whatever Read accepts can be written in every format, and is no worse than itself.
func FuzzRead(f *testing.F) {
	f.Add([]byte(readFixture(f)))
	f.Add([]byte(`{"benchmark":"draws","version":1,"results":[{"scene":"s","mode":"m","objects":1,"workers":2,"speedup":1,` +
		`"frame_ms":{"median":1e8,"ci_low":1e-7,"ci_high":1},"repeats":[{"frame_ms":1}]}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		report, err := Read(bytes.NewReader(data))
		if err != nil {
			return
		}
		comparison, err := Compare(report, report, 0)
		if err != nil || comparison.Regression() != nil {
			t.Fatalf("compared with itself: %+v, %v", comparison, err)
		}
		for _, write := range []func(io.Writer) error{
			report.WriteText, report.WriteCSV, report.WriteBenchstat, report.WriteHTML, comparison.WriteText,
		} {
			if strings.ContainsAny(written(t, write), "\x1b\r\x00") {
				t.Error("a control character got through")
			}
		}
	})
}
