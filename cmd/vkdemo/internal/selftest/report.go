package selftest

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/weft/weft/cmd/vkdemo/internal/bench/draws"
	"github.com/weft/weft/render"
)

const (
	formatName = "weft selftest"
	// formatVersion rises only when a field or a file is removed, or changes its meaning.
	formatVersion = 1
)

// Report is what a self-test found, and the layout of its JSON. Its methods only read it, so any goroutine may call them.
type Report struct {
	Format    string    `json:"format"`
	Version   int       `json:"version"`
	Passed    bool      `json:"passed"`
	Started   time.Time `json:"started"`
	Seconds   float64   `json:"seconds"`
	Host      Host      `json:"host"`
	Device    Device    `json:"device"`
	Validated bool      `json:"validated"`
	Workers   []int     `json:"workers"`
	Cases     []Case    `json:"cases"`
	Sweep     Sweep     `json:"sweep"`
}

// Host is the program and the machine.
type Host struct {
	Weft  string `json:"weft"`
	Go    string `json:"go"`
	OS    string `json:"os"`
	Arch  string `json:"arch"`
	Cores int    `json:"cores"`
}

// Device names the device, and has those of its properties by which weft chooses a path.
type Device struct {
	Name              string `json:"name"`
	Driver            string `json:"driver"`
	Vulkan            string `json:"vulkan"`
	Kind              string `json:"kind"`
	UnifiedMemory     bool   `json:"unified_memory"`
	TransferQueue     bool   `json:"transfer_queue"`
	MultiDrawIndirect bool   `json:"multi_draw_indirect"`
	SampleCounts      []int  `json:"sample_counts"`
	DepthFormat       int    `json:"depth_format"` // A VkFormat, as is the next.
	ShadowFormat      int    `json:"shadow_format"`
	ShadowFilter      bool   `json:"shadow_filter"`
}

// Outcome is how something ended.
type Outcome string

// The outcomes.
const (
	Pass Outcome = "pass"
	Fail Outcome = "fail"
	Skip Outcome = "skip" // The device lacks something optional.
)

// Case is a row of the table.
type Case struct {
	Name     string    `json:"name"`
	Attempts []Attempt `json:"attempts"`
}

// Attempt is a case in one mode, on one number of workers.
type Attempt struct {
	Mode     render.Mode `json:"mode"`
	Workers  int         `json:"workers"`
	Outcome  Outcome     `json:"outcome"`
	Reasons  []string    `json:"reasons,omitempty"`  // Why it failed or was skipped.
	Findings []string    `json:"findings,omitempty"` // Validation's first message of each kind, in full.
	Pictures string      `json:"pictures,omitempty"` // The archive's folder for its first wrong frame.

	wrong *mismatch
}

// Sweep is the scaling sweep.
type Sweep struct {
	Outcome   Outcome       `json:"outcome"`
	Reason    string        `json:"reason,omitempty"`
	Benchmark *draws.Report `json:"benchmark,omitempty"`
}

func newReport(version string, d render.Device, validated bool, workers []int) *Report {
	return &Report{
		Format: formatName, Version: formatVersion, Started: time.Now(), Validated: validated, Workers: workers,
		Host: Host{Weft: version, Go: runtime.Version(), OS: runtime.GOOS, Arch: runtime.GOARCH, Cores: runtime.GOMAXPROCS(0)},
		Device: Device{
			Name: d.Name, Driver: d.Driver, Vulkan: d.Version, Kind: d.Kind.String(),
			UnifiedMemory: d.UnifiedMemory, TransferQueue: d.TransferQueue, MultiDrawIndirect: d.MultiDrawIndirect, SampleCounts: d.SampleCounts,
			DepthFormat: int(d.DepthFormat), ShadowFormat: int(d.ShadowFormat), ShadowFilter: d.ShadowFilter,
		},
	}
}

// Err says what failed, and is nil if nothing did.
func (r *Report) Err() error {
	var failed []string
	if count := r.count(Fail); count > 0 {
		failed = append(failed, fmt.Sprintf("%d of %d cases", count, len(r.Cases)))
	}
	if r.Sweep.Outcome == Fail {
		failed = append(failed, "the scaling sweep")
	}
	if failed == nil {
		return nil
	}
	return errors.New(strings.Join(failed, " and ") + " failed")
}

func (r *Report) count(outcome Outcome) (cases int) {
	for _, c := range r.Cases {
		if c.outcome() == outcome {
			cases++
		}
	}
	return cases
}

func (c Case) outcome() Outcome {
	for _, outcome := range []Outcome{Fail, Pass} {
		if slices.ContainsFunc(c.Attempts, func(a Attempt) bool { return a.Outcome == outcome }) {
			return outcome
		}
	}
	return Skip
}

func (a *Attempt) name() string { return fmt.Sprintf("%v/%d", a.Mode, a.Workers) }

func (a *Attempt) fail(reason string) {
	a.Outcome = Fail
	if !slices.Contains(a.Reasons, reason) {
		a.Reasons = append(a.Reasons, reason)
	}
}

func (a *Attempt) failPicture(caseName, which string, wrong *mismatch) {
	a.fail(which + ": " + wrong.String())
	a.wrong, a.Pictures = wrong, fmt.Sprintf("%s/%v-%d", caseName, a.Mode, a.Workers)
}
