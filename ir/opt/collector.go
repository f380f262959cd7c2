package opt

// This file suits the garbage collector to one run over one input.

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"github.com/opgen/opgen/ir/bytecode"
)

// tuneCollector does nothing if the environment has settings of its own.
// Reading makes little garbage, so the first collection comes only after it.
// From then on the heap is nearly all live, and may grow by less than usual.
func tuneCollector(args []string) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	// Reading a byte of text makes about seven of IR, and simple passes two more.
	const least, spare, bytesBeforeCollection = 160 << 20, 48 << 20, 9
	// One of bytecode makes about eighteen, unless it is of weights, which are not copied.
	const bytesForBytecode, mostForBytecode = 20, 1 << 30
	size, isBytecode := measureInput(args)
	expected := bytesBeforeCollection * size
	if isBytecode {
		expected = min(bytesForBytecode*size, size+mostForBytecode)
	}
	heap := max(least, spare+expected)
	debug.SetGCPercent(-1)
	if expected > 8<<20 {
		preferHugePages(heap)
	}
	collectFirstAt(heap)
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, 60)
}

// measureInput looks at the first argument that is a file, or else at standard input if that is one.
func measureInput(args []string) (size int64, isBytecode bool) {
	for i, arg := range args {
		info, err := os.Stat(arg)
		if err != nil || i > 0 && args[i-1] == "-o" {
			continue
		}
		if !info.Mode().IsRegular() { // since opening a pipe would disturb it
			return 0, false
		}
		file, err := os.Open(arg)
		if err != nil {
			return 0, false
		}
		defer file.Close()
		return info.Size(), startsAsBytecode(file)
	}
	if info, err := os.Stdin.Stat(); err == nil && info.Mode().IsRegular() {
		return info.Size(), startsAsBytecode(os.Stdin)
	}
	return 0, false
}

func startsAsBytecode(file *os.File) bool {
	var start [4]byte
	n, _ := file.ReadAt(start[:], 0)
	return bytecode.Is(string(start[:n]))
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
