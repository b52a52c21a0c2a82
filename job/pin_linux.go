package job

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// pinToCore ties the calling goroutine to one of the cores that the process may use. The thread is never unlocked,
// so it ends with the goroutine and no other inherits its affinity.
func pinToCore(index int) {
	var allowed, chosen unix.CPUSet
	if unix.SchedGetaffinity(unix.Getpid(), &allowed) != nil || allowed.Count() == 0 {
		return
	}
	for core, skip := 0, index%allowed.Count(); skip >= 0; core++ {
		if allowed.IsSet(core) {
			if skip == 0 {
				chosen.Set(core)
			}
			skip--
		}
	}
	runtime.LockOSThread()
	if unix.SchedSetaffinity(0, &chosen) != nil {
		runtime.UnlockOSThread()
	}
}
