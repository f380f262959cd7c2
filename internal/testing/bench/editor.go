//go:build linux

package main

// This file times the language server, from a keystroke to its answer.

import (
	"os"
	"os/exec"
)

func editor() {
	benchmark := exec.Command("go", "test", "./gen", "-run", "^$", "-bench", "LSP", "-benchtime", "20x")
	benchmark.Stdout, benchmark.Stderr = os.Stdout, os.Stderr
	must(benchmark.Run())
}
