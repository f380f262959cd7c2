package opt

import (
	"runtime"
	"syscall"
)

// preferHugePages asks for large pages under the first bytes of the heap, by
// advising a block and freeing it untouched. Faulting small pages in one by one
// is otherwise a fifth of the time for a file of a few megabytes.
func preferHugePages(bytes int64) {
	const most = 1 << 30
	_ = syscall.Madvise(make([]byte, min(bytes, most)), syscall.MADV_HUGEPAGE) // which is only advice
	runtime.GC()
}
