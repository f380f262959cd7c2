package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// tuneCollector suits the garbage collector to one run over one input, unless
// the environment has settings for it. Reading makes little garbage, so the
// first collection waits until the IR should be built. From then on the heap
// is nearly all live, and is allowed to grow by only a third.
func tuneCollector(args []string) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	const base, bytesOfIRPerByte = 48 << 20, 6
	size := int64(0)
	for _, arg := range args {
		if info, err := os.Stat(arg); err == nil && size == 0 {
			size = info.Size()
		}
	}
	debug.SetGCPercent(-1)
	limit := debug.SetMemoryLimit(base + bytesOfIRPerByte*size)
	runtime.AddCleanup(new(*byte), func(struct{}) {
		debug.SetGCPercent(33)
		debug.SetMemoryLimit(limit)
	}, struct{}{})
}
