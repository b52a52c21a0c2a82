package main

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestTheFirstReleasesReportComparesWithTodays(t *testing.T) {
	const old = "../../internal/testing/rules/testdata/release-1/report.json"
	today := filepath.Join(t.TempDir(), "today.json")
	runBench(t, 0, "cubes", append(strings.Fields("draws --scenes cubes --modes direct,instanced --objects 100 --workers 1 --repeats 4 --frames 5 --json"), today)...)
	runBench(t, 0, "2 cases", "compare", old, today)
}
