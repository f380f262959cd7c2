//go:build unix

package opt

import (
	"os/signal"
	"syscall"
)

// reportBrokenPipes makes a write to a closed pipe an error, not a silent death.
func reportBrokenPipes() { signal.Ignore(syscall.SIGPIPE) }
