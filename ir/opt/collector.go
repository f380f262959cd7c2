package opt

// This file suits the garbage collector to one run over one input.

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// tuneCollector does nothing if the environment has settings of its own.
// Reading makes little garbage, so the first collection comes only after it.
// From then on the heap is nearly all live, and may grow by less than usual.
func tuneCollector(args []string) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	// Reading a byte of text makes about seven of IR.
	const least, spare, bytesBeforeCollection = 160 << 20, 48 << 20, 8
	size := inputSize(args)
	heap := max(least, spare+bytesBeforeCollection*size)
	debug.SetGCPercent(-1)
	if size > 1<<20 {
		preferHugePages(heap)
	}
	collectFirstAt(heap)
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, 60)
}

// inputSize returns the size of the first argument that is a file, or else of standard input if that is one.
func inputSize(args []string) int64 {
	for i, arg := range args {
		info, err := os.Stat(arg)
		if err == nil && (i == 0 || args[i-1] != "-o") {
			return info.Size()
		}
	}
	if info, err := os.Stdin.Stat(); err == nil {
		return info.Size()
	}
	return 0
}

// collectFirstAt sets a percentage, since under a limit on memory a second
// collection would follow the first before there was time to lift it.
func collectFirstAt(heap int64) {
	const trial = 10_000
	debug.SetGCPercent(trial)
	goal := []metrics.Sample{{Name: "/gc/heap/goal:bytes"}}
	metrics.Read(goal)
	debug.SetGCPercent(int(trial * heap / int64(goal[0].Value.Uint64())))
}
