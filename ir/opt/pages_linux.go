package opt

// This file spares a large run its page faults, which are otherwise a fifth of its time.

import (
	"reflect"
	"runtime"
	"runtime/metrics"
	"syscall"
	"time"
)

// preferHugePages asks for large pages under the first bytes of the heap, by
// advising a block and freeing it untouched.
func preferHugePages(bytes int64) {
	const most = 1 << 30
	block := make([]byte, min(bytes, most))
	_ = syscall.Madvise(block, syscall.MADV_HUGEPAGE) // which is only advice
	start, size := reflect.ValueOf(block).Pointer(), uintptr(len(block))
	runtime.GC()
	if runtime.GOMAXPROCS(0) > 1 {
		go mapAhead(start, size)
	}
}

// mapAhead has the system map a block's pages a little before the heap grows
// into them, on a core that one large function would leave idle.
func mapAhead(start, size uintptr) {
	const lead, step, populateForWriting = 8 << 20, 2 << 20, 23
	allocated := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	for mapped := uintptr(0); mapped+step <= size; mapped += step {
		for metrics.Read(allocated); allocated[0].Value.Uint64()+lead < uint64(mapped); metrics.Read(allocated) {
			time.Sleep(2 * time.Millisecond)
		}
		if _, _, failure := syscall.Syscall(syscall.SYS_MADVISE, start+mapped, step, populateForWriting); failure != 0 {
			return // as before Linux 5.14
		}
	}
}
