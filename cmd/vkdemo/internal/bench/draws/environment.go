package draws

import (
	"cmp"
	"os"
	"runtime"
	"strings"
)

// An Environment is the hardware and software that a report was measured on.
type Environment struct {
	Device   string `json:"device"`
	Driver   string `json:"driver"`
	Software bool   `json:"software"` // the device is the CPU
	Version  string `json:"weft"`
	CPU      string `json:"cpu"`
	Cores    int    `json:"cores"` // logical, and only those that the process may use
	OS       string `json:"os"`
	Arch     string `json:"arch"`
	Go       string `json:"go"`
}

// detected fills in what the process can tell about its host.
func (e Environment) detected() Environment {
	e.CPU = cmp.Or(e.CPU, cpuName(), "unknown CPU")
	e.Cores = cmp.Or(e.Cores, runtime.GOMAXPROCS(0))
	e.OS = cmp.Or(e.OS, runtime.GOOS)
	e.Arch = cmp.Or(e.Arch, runtime.GOARCH)
	e.Go = cmp.Or(e.Go, runtime.Version())
	return e
}

func cpuName() string {
	info, _ := os.ReadFile("/proc/cpuinfo") // Only Linux has it.
	for line := range strings.Lines(string(info)) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == "model name" {
			return strings.TrimSpace(value)
		}
	}
	return os.Getenv("PROCESSOR_IDENTIFIER") // Windows sets it.
}
