package shim

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

const (
	childVariable = "WEFT_SHIM_CHILD"
	// childTimeout ends a child that hangs, with the stacks of its goroutines.
	childTimeout = 2 * time.Minute
)

// Child reports whether Rerun started this process, and with which options.
func Child() (Options, bool) {
	var options Options
	err := json.Unmarshal([]byte(os.Getenv(childVariable)), &options)
	return options, err == nil
}

// Current returns the counts so far, inside a child that has begun to use Vulkan.
func Current(t testing.TB) Report {
	t.Helper()
	return (&Run{counters: os.Getenv(countersVariable)}).Report(t)
}

// Rerun runs the calling test or subtest again in a child process on the shim, and
// returns the counts at its exit. If the child fails, so does the test, with the
// child's output. The test must branch on Child before it reaches Rerun.
func Rerun(t testing.TB, options Options) Report {
	t.Helper()
	if _, ok := Child(); ok {
		t.Fatal("the child process reached shim.Rerun: return before it when shim.Child reports true")
	}
	executable, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	encoded, err := json.Marshal(options)
	if err != nil {
		t.Fatal(err)
	}
	run := Prepare(t, options)
	child := exec.CommandContext(t.Context(), executable,
		"-test.run="+exactly(t.Name()), "-test.v", "-test.timeout="+childTimeout.String(),
		"-test.short="+strconv.FormatBool(testing.Short()))
	child.Env = append(run.Env, childVariable+"="+string(encoded),
		// The race detector otherwise sleeps for a second at exit.
		"GORACE="+os.Getenv("GORACE")+" atexit_sleep_ms=0")
	if output, err := child.CombinedOutput(); err != nil {
		report, _ := readReport(run.counters) // it may have died before loading the driver
		t.Fatalf("on the shim driver, with faults injected into %v: %v\n%s", report.Failed, err, output)
	}
	return run.Report(t)
}

// FailEach reruns the test once as it is, and then in a subtest for each call that
// could have returned the result, failing that call. It passes check the report of
// each of those runs. Where threads race, a run may make fewer calls than the first
// and so meet no fault: its Failed is then empty.
func FailEach(t *testing.T, options Options, result Result, check func(*testing.T, Report)) {
	t.Helper()
	calls := Rerun(t, options).Fallible[result]
	if calls == 0 {
		t.Fatalf("the test makes no call that can return result %d", result)
	}
	for nth := 1; nth <= calls; nth++ {
		failing := options
		failing.Faults = append(slices.Clip(options.Faults), Fault{Nth: nth, Result: result})
		t.Run(fmt.Sprint("call", nth), func(t *testing.T) { check(t, Rerun(t, failing)) })
	}
}

// exactly returns the -test.run pattern for one test's name.
func exactly(name string) string {
	return "^" + strings.ReplaceAll(regexp.QuoteMeta(name), "/", "$/^") + "$"
}
