package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft/weft/internal/testing/shim"
)

func savedTable(t *testing.T, path string) string {
	t.Helper()
	data := get(t, filepath.Dir(path), filepath.Base(path))
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	text, err := fs.ReadFile(archive, "report.txt")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestSelftestExitsWith1AndSavesItsReportWhenTheDeviceFails(t *testing.T) {
	if _, ok := shim.Child(); !ok {
		shim.Rerun(t, shim.Options{SecondDevice: shim.OtherDevice, Faults: []shim.Fault{{Call: "vkCreateDevice", Run: 1 << 20, Result: shim.DeviceLost}}})
		return
	}
	folder := t.TempDir()
	t.Chdir(folder)
	t.Setenv("TMPDIR", t.TempDir())
	t.Setenv("VK_LAYER_PATH", t.TempDir()) // Loading the layer for each attempt would be most of the time.

	stdout, stderr := vkdemo(t.Context(), t, folder, "selftest", statusFailure)
	if want := savedTable(t, selftestReport) + "Report: " + selftestReport + "\n"; stdout != want || !strings.Contains(stdout, shim.SecondDeviceName) {
		t.Errorf("it printed:\n%s\nand not, with the second device:\n%s", stdout, want)
	}
	if !strings.Contains(stdout, "device lost") || !strings.HasSuffix(stderr, "cases and the scaling sweep failed\n") {
		t.Errorf("it printed:\n%s%s", stdout, stderr)
	}

	vkdemo(t.Context(), t, folder, "selftest --device 0 -o $D/first.zip", statusFailure)
	if table := savedTable(t, "first.zip"); strings.Contains(table, shim.SecondDeviceName) {
		t.Errorf("--device 0 tested the second device:\n%s", table)
	}

	// A folder of the report's name stops even root from writing it.
	t.Chdir(t.TempDir())
	if err := os.Mkdir(selftestReport, 0o700); err != nil {
		t.Fatal(err)
	}
	stdout, _ = vkdemo(t.Context(), t, folder, "selftest", statusFailure)
	table, path, _ := strings.Cut(stdout, "Report: ")
	if !strings.HasPrefix(path, os.TempDir()) || savedTable(t, strings.TrimSpace(path)) != table {
		t.Errorf("the report is not in the temporary folder: %s", path)
	}
}

func TestSelftestRefusesBeforeItDraws(t *testing.T) {
	folder := t.TempDir()
	put(t, folder, "old.zip", []byte("precious"))
	for _, c := range []struct {
		line, cause string
		status      int
	}{
		{"selftest -o $D/old.zip --device voodoo", "voodoo", statusFailure},
		{"selftest -o $D/nowhere/report.zip", "nowhere", statusFailure},
		{"selftest -o $D/old.zip shadows", "shadows", statusUsage},
	} {
		stdout, stderr := vkdemo(t.Context(), t, folder, c.line, c.status)
		if stdout != "" || !strings.Contains(stderr, c.cause) || string(get(t, folder, "old.zip")) != "precious" {
			t.Errorf("%s printed, or changed the old report:\n%s%s", c.line, stdout, stderr)
		}
	}
}
