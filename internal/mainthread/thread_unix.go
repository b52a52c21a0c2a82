//go:build unix

package mainthread

// #include <pthread.h>
// #include <stdint.h>
// static uint64_t current_thread(void) { return (uintptr_t)pthread_self(); }
import "C"

func current() uint64 { return uint64(C.current_thread()) }
