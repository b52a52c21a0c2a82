package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft/weft/cmd/vkdemo/internal/bench/draws"
)

func runBench(t *testing.T, wantStatus int, want string, args ...string) {
	t.Helper()
	var out strings.Builder
	if status := run(t.Context(), append([]string{"bench"}, args...), &out, &out); status != wantStatus || !strings.Contains(out.String(), want) {
		t.Errorf("%v: status %d, want %d and %q in:\n%s", args, status, wantStatus, want, &out)
	}
}

func TestBenchWritesEveryFormat(t *testing.T) {
	folder := t.TempDir()
	args := strings.Fields("--objects 10,20 --workers 1 --modes direct --frames 2 --repeats 1 --record-only")
	for _, format := range reportFormats {
		args = append(args, "--"+format.flag, filepath.Join(folder, format.flag))
	}
	runBench(t, 0, "Projected, not measured", args...)
	for name, want := range map[string]string{"json": `"frame_ms"`, "csv": "cubes,direct,20", "benchstat": "Benchmark", "html": "<table", "svg": "<svg"} {
		if data, err := os.ReadFile(filepath.Join(folder, name)); !strings.Contains(string(data), want) {
			t.Errorf("no %q in the %s (%v)", want, name, err)
		}
	}
	saved := filepath.Join(folder, "json")
	runBench(t, 0, "cubes", "compare", saved, saved, "--fail")
}

func TestBenchCompareFailsOnARegression(t *testing.T) {
	const old = "internal/bench/draws/testdata/version1.json"
	report, err := draws.ReadFile(old)
	if err != nil {
		t.Fatal(err)
	}
	slow := &report.Results[0]
	slow.Frame.Median *= 2
	for i := range slow.Repeats {
		slow.Repeats[i].Frame *= 2
	}
	var text strings.Builder
	slower := filepath.Join(t.TempDir(), "new.json")
	if err := report.WriteJSON(&text); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(slower, []byte(text.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	runBench(t, 0, "100", "compare", old, slower)
	runBench(t, statusFailure, "slower", "compare", old, slower, "--fail")
	runBench(t, 0, "", "compare", old, slower, "--fail", "--threshold", "150")
	runBench(t, statusFailure, "missing.json", "compare", old, "missing.json")
}

func TestBenchRefusesWrongUsage(t *testing.T) {
	for args, want := range map[string]string{
		"--scenes cubs":            "choose from cubes",
		"draws --modes fast":       "choose from auto",
		"--objects 10,,20":         `"": it must be a number`,
		"--workers 0":              "from 1 to",
		"--repeats 100000":         "from 1 to 1000",
		"--budget 5":               "like 90s",
		"--size 100000x1":          "each side",
		"--json b --csv ./b":       "two outputs",
		"drwas":                    "drwas",
		"compare one.json":         "2 arg",
		"pipeline --render-ms 500": "from 0 to 100",
		"jobs --frames 0":          "from 1 to",
	} {
		runBench(t, statusUsage, want, strings.Fields(args)...)
	}
	runBench(t, statusFailure, "nowhere", "--json", filepath.Join(t.TempDir(), "nowhere", "out.json"))
}

func TestBenchJobsAndPipeline(t *testing.T) {
	runBench(t, 0, "goroutine per job", "jobs", "--frames", "1")
	runBench(t, 0, "3 in flight", strings.Fields("pipeline --game-ms 0 --render-ms 0 --frames 2 --repeats 1")...)
}
