package clock

import (
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	kernel32  = windows.NewLazySystemDLL("kernel32.dll")
	counter   = kernel32.NewProc("QueryPerformanceCounter").Addr()
	frequency = query(kernel32.NewProc("QueryPerformanceFrequency").Addr())

	epoch, first = time.Now(), query(counter)
)

func query(function uintptr) (value int64) {
	_, _, _ = syscall.SyscallN(function, uintptr(unsafe.Pointer(&value))) // Neither can fail.
	return value
}

// Now reads the performance counter. Go's own clock moves only with the timer interrupt, every 0.5 to 16 ms.
func Now() time.Time {
	counts := query(counter) - first
	return epoch.Add(time.Duration(counts/frequency)*time.Second + time.Duration(counts%frequency*int64(time.Second)/frequency))
}

// Since is time.Since, for a time from Now.
func Since(start time.Time) time.Duration { return Now().Sub(start) }
