//go:build !linux

package main

// preferHugePages has no way to ask on this system.
func preferHugePages(int64) {}
