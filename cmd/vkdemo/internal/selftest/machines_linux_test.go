package selftest

import (
	"strings"
	"testing"

	"github.com/weft/weft/internal/testing/shim"
	"github.com/weft/weft/internal/testing/vktest"
)

// onShim reports true in a child process on the shim. In the parent it runs that child.
func onShim(t *testing.T, options shim.Options) bool {
	t.Helper()
	if _, ok := shim.Child(); ok {
		return true
	}
	t.Parallel()
	shim.Rerun(t, options)
	return false
}

func TestADriverThatDrawsNothingFailsEveryCell(t *testing.T) {
	if !onShim(t, shim.Options{Drop: shim.DropExecution}) {
		return
	}
	report, text := mustRun(t, caseNamed("readback"), caseNamed("streaming"))
	row := strings.Repeat(" FAIL", 2*len(modes))
	expectWords(t, text, "readback"+row, "streaming"+row, "the picture is blank", "0 passed, 2 failed")
	if files, want := len(unzip(t, report).File), 2+2*2*len(modes)*3; files != want {
		t.Errorf("the report has %d files, not %d", files, want)
	}
}

func TestAFailingDeviceFailsOneCell(t *testing.T) {
	for words, fault := range map[string]shim.Fault{
		"device lost":   {Call: "vkQueueSubmit", Nth: 2, Result: shim.DeviceLost},
		"out of memory": {Call: "vkCreateImage", Result: shim.OutOfDeviceMemory},
	} {
		t.Run(words, func(t *testing.T) {
			if !onShim(t, shim.Options{Faults: []shim.Fault{fault}}) {
				return
			}
			_, text := mustRun(t, caseNamed("morphs"))
			expectWords(t, text, "morphs FAIL pass pass pass pass pass pass pass", "morphs (naive/1): ", words, "scaling sweep pass")
		})
	}
}

func TestAFailingSweepFailsTheTest(t *testing.T) {
	if !onShim(t, shim.Options{Faults: []shim.Fault{{Call: "vkQueueSubmit", Result: shim.DeviceLost}}}) {
		return
	}
	report, text := mustRun(t)
	expectWords(t, text, "scaling sweep FAIL", "device lost", "FAIL: of 0 cases")
	vktest.OneLine(t, report.Err(), "the scaling sweep failed")
}

func TestWhatADeviceLacksIsSkipped(t *testing.T) {
	if !onShim(t, shim.Options{Minimal: true}) {
		return
	}
	_, text := mustRun(t, caseNamed("msaa-4"), caseNamed("msaa-8"))
	expectWords(t, text, "msaa-4 pass pass pass pass pass pass skip skip", "msaa-4: indirect mode is an unsupported",
		"msaa-8: the device has no 8x MSAA", "PASS: of 2 cases, 1 passed, 0 failed and 1 skipped")
}

func TestADiscreteDevicePassesItsUploads(t *testing.T) {
	if !onShim(t, shim.Options{Discrete: true, TransferQueue: true}) {
		return
	}
	_, text := mustRun(t, caseNamed("streaming"), caseNamed("turning"))
	expectWords(t, text, "(discrete)", "PASS: of 2 cases, 2 passed")
}

func TestWithoutTheLayerItRunsAndSaysSo(t *testing.T) {
	t.Parallel()
	if !vktest.InChild(t, "VK_LAYER_PATH="+t.TempDir()) {
		return
	}
	_, text := mustRun(t, caseNamed("morphs"))
	expectWords(t, text, "Validation: off, because the layer is not installed", "PASS: of 1 cases, 1 passed")
}

// The layer's advice on best practices stands in for a real mistake: weft reports every warning alike.
func TestAFindingFailsACaseWhosePicturesAreRight(t *testing.T) {
	t.Parallel()
	if !vktest.InChild(t, "VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_BEST_PRACTICES_EXT") {
		return
	}
	report, text := mustRun(t, caseNamed("morphs"))
	expectWords(t, text, "morphs FAIL", "validation found", "scaling sweep pass")
	if first := report.Cases[0].Attempts[0]; len(first.Findings) == 0 || first.Pictures != "" {
		t.Errorf("the first attempt is %+v", first)
	}
}
