package opt

import (
	"os"
	"runtime"
	"runtime/debug"
)

// tuneCollector suits the garbage collector to one run over one input, unless
// the environment has settings for it. Reading makes little garbage, so the
// first collection comes only near its end. From then on the heap is nearly all
// live, and may grow by less than usual.
func tuneCollector(args []string) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	// Reading a byte of text makes about six of IR.
	const least, bytesBeforeCollection = 160 << 20, 6
	size := int64(0)
	for _, arg := range args {
		if info, err := os.Stat(arg); err == nil && size == 0 {
			size = info.Size()
		}
	}
	debug.SetGCPercent(-1)
	heap := max(least, bytesBeforeCollection*size)
	if size > 1<<20 {
		preferHugePages(heap)
	}
	limit := debug.SetMemoryLimit(heap)
	afterCollection(func() {
		debug.SetGCPercent(60)
		debug.SetMemoryLimit(limit)
	})
}

func afterCollection(run func()) { runtime.AddCleanup(new(*byte), func(run func()) { run() }, run) }
