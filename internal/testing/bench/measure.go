//go:build linux

package main

import (
	"fmt"
	"os/exec"
	"slices"
	"syscall"
	"time"
)

// usage is the wall time and the peak memory of a process.
type usage struct{ seconds, megabytes float64 }

func (u usage) String() string { return fmt.Sprintf("%.3g s, %.0f MB", u.seconds, u.megabytes) }

func measure(program string, args ...string) usage {
	cmd, start := exec.Command(program, args...), time.Now()
	if out, err := cmd.CombinedOutput(); err != nil {
		must(fmt.Errorf("%v: %w\n%s", cmd, err, out))
	}
	return usage{time.Since(start).Seconds(), float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024}
}

func shell(script string) usage { return measure("bash", "-euo", "pipefail", "-c", script) }

// inTurn runs two things alternately, so that both meet the same load, and returns their medians.
func inTurn(runs int, first, second func() usage) (a, b usage) {
	var seconds, megabytes [2][]float64
	for range runs {
		for i, run := range []func() usage{first, second} {
			u := run()
			seconds[i], megabytes[i] = append(seconds[i], u.seconds), append(megabytes[i], u.megabytes)
		}
	}
	median := func(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
	return usage{median(seconds[0]), median(megabytes[0])}, usage{median(seconds[1]), median(megabytes[1])}
}
