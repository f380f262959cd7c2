// Package parallel spreads independent work over the processors.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls work(i) for each i below n and waits for all. The calls are made
// in order, on the caller's goroutine, unless allowed is set. A panic in one
// ends the rest, and is raised again on the caller's goroutine.
func For(n int, allowed bool, work func(i int)) {
	var next atomic.Int64
	drain := func() {
		for i := next.Add(1) - 1; i < int64(n); i = next.Add(1) - 1 {
			work(int(i))
		}
	}
	if !allowed || n < 2 {
		drain()
		return
	}
	var helpers sync.WaitGroup
	var failure atomic.Pointer[any]
	guarded := func() {
		defer func() {
			if cause := recover(); cause != nil {
				next.Store(int64(n))
				failure.CompareAndSwap(nil, &cause)
			}
		}()
		drain()
	}
	for range min(runtime.GOMAXPROCS(0), n) - 1 {
		helpers.Go(guarded)
	}
	guarded()
	helpers.Wait()
	if cause := failure.Load(); cause != nil {
		panic(*cause)
	}
}

// InOrder calls work(i) for each i below n in parallel, and then the finish
// that each returns, one at a time and in order. A finish that reports false
// drops all later ones. Within work, awaitTurn returns once all earlier tasks
// have finished, and reports whether this one is still wanted.
func InOrder(n int, work func(i int, awaitTurn func() bool) (finish func() bool)) {
	// No task starts further ahead than this, which bounds the results that are held.
	lead := 8 * runtime.GOMAXPROCS(0)
	var (
		progress = sync.NewCond(&sync.Mutex{})
		waiting  = make([]func() bool, n+1)
		finished int
		stopped  bool
	)
	await := func(count int) bool {
		progress.L.Lock()
		defer progress.L.Unlock()
		for finished < count && !stopped {
			progress.Wait()
		}
		return !stopped
	}
	For(n, true, func(i int) {
		if !await(i - lead) {
			return
		}
		returned := false
		defer func() {
			progress.L.Lock()
			defer progress.L.Unlock()
			stopped = stopped || !returned // since after a panic the others would wait for ever
			progress.Broadcast()
		}()
		finish := work(i, func() bool { return await(i) })
		progress.L.Lock()
		defer progress.L.Unlock()
		for waiting[i] = finish; !stopped && waiting[finished] != nil; finished++ {
			stopped, waiting[finished] = !waiting[finished](), nil
		}
		returned = true
	})
}
