//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func writeProgram(t *testing.T, script string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "vkdemo")
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+script+"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

const versusCase = "--modes direct --objects 10 --workers 1 --pairs 8 --frames 2 --warmup 1 --record-only --size 32x32"

// steadyBuild is a vkdemo whose frames always take so long. It notes its arguments in a file beside itself.
func steadyBuild(t *testing.T, ms float64) string {
	t.Helper()
	report := fmt.Sprintf(`{"benchmark": "draws", "version": 1, "results": [{"scene": "cubes", "mode": "direct", "objects": 10, "workers": 1,
		"frame_ms": {"median": %[1]g, "ci_low": %[1]g, "ci_high": %[1]g}, "repeats": [{"frame_ms": %[1]g}]}]}`, ms)
	return writeProgram(t, `echo "$@" >"$0.arguments"
		case "$*" in *load-plain*) echo 'vkdemo: unknown scene "load-plain"' >&2; exit 2 ;; esac
		for file; do :; done
		echo '`+report+`' >"$file"`)
}

func runVersus(t *testing.T, wantStatus int, want, before, after string, flags ...string) {
	t.Helper()
	runBench(t, wantStatus, want, append(append([]string{"versus", before, after}, strings.Fields(versusCase)...), flags...)...)
}

func TestBenchVersus(t *testing.T) {
	quick, slow := steadyBuild(t, 1), steadyBuild(t, 1.5)
	saved := filepath.Join(t.TempDir(), "versus.json")
	runVersus(t, statusFailure, "1 case significantly slower", quick, slow, "--fail", "--json", saved)
	if data, err := os.ReadFile(saved); !strings.Contains(string(data), `"change": 0.5`) {
		t.Errorf("a failing comparison saved %s (%v)", data, err)
	}
	runVersus(t, 0, "+50.0%", quick, slow)
	runVersus(t, 0, "0 slower", quick, slow, "--fail", "--threshold", "60")
	runVersus(t, 0, "1 faster", slow, quick, "--fail")
	runVersus(t, 0, "1 case left out", quick, quick, "--scenes", "cubes,load-plain")
}

func TestBenchVersusAsksForWhatARealVkdemoTakes(t *testing.T) {
	build := steadyBuild(t, 1)
	runVersus(t, 0, "0 slower", build, build)
	asked := strings.Fields(string(get(t, filepath.Dir(build), "vkdemo.arguments")))
	saved := filepath.Join(t.TempDir(), "report.json")
	asked[len(asked)-1] = saved
	runBench(t, 0, "size 32x32", asked[1:]...)
	runVersus(t, 0, "Of 1 case", build, writeProgram(t, `for file; do :; done; cp '`+saved+`' "$file"`))
}

func TestBenchVersusNamesWhatIsWrong(t *testing.T) {
	good := steadyBuild(t, 1)
	for want, bad := range map[string]string{
		"no such file":                  "missing",
		"use bench compare for reports": "internal/bench/draws/testdata/version1.json",
		"wrote no report":               writeProgram(t, "true"),
		"device lost (exit status 1)":   writeProgram(t, "echo 'vkdemo: device lost' >&2; exit 1"),
		"other cases":                   writeProgram(t, `for file; do :; done; cp internal/bench/draws/testdata/version1.json "$file"`),
	} {
		runVersus(t, statusFailure, want, bad, good)
		runVersus(t, statusFailure, want, good, bad)
	}
	runVersus(t, statusUsage, "takes from 7", good, good, "--pairs", "6")
	runVersus(t, statusUsage, "choose from cubes", good, good, "--scenes", "cubs")
	runVersus(t, statusUsage, "replace a binary", good, good, "--json", good)
}
