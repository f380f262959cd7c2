// Package parallel spreads independent work over the processors.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls work(i) for each i below n and waits for all. The calls are made
// in order, on the caller's goroutine, unless allowed is set.
func For(n int, allowed bool, work func(i int)) {
	var next atomic.Int64
	drain := func() {
		for i := next.Add(1) - 1; i < int64(n); i = next.Add(1) - 1 {
			work(int(i))
		}
	}
	var helpers sync.WaitGroup
	if allowed {
		for range min(runtime.GOMAXPROCS(0), n) - 1 {
			helpers.Go(drain)
		}
	}
	drain()
	helpers.Wait()
}
