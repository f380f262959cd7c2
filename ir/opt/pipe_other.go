//go:build !unix

package opt

// reportBrokenPipes has nothing to do where no signal ends the program.
func reportBrokenPipes() {}
