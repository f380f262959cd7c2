package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// tuneCollector suits the garbage collector to one run over one input, unless
// the environment has settings for it. Reading makes little garbage and leaves
// a processor idle, so one collection comes late in it, and the next only after
// the IR should be built. From then on the heap is nearly all live, and may
// grow by only a third.
func tuneCollector(args []string) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	// Reading a byte of text makes about six of IR.
	const base, bytesBeforeCollection = 48 << 20, 4
	size := int64(0)
	for _, arg := range args {
		if info, err := os.Stat(arg); err == nil && size == 0 {
			size = info.Size()
		}
	}
	debug.SetGCPercent(-1)
	preferHugePages(bytesBeforeCollection * size)
	limit := debug.SetMemoryLimit(base + bytesBeforeCollection*size)
	afterCollection(func() {
		debug.SetGCPercent(80)
		debug.SetMemoryLimit(limit)
		afterCollection(func() { debug.SetGCPercent(33) })
	})
}

func afterCollection(run func()) { runtime.AddCleanup(new(*byte), func(run func()) { run() }, run) }
