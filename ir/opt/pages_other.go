//go:build !linux

package opt

// preferHugePages has no way to ask on this system.
func preferHugePages(int64) {}
