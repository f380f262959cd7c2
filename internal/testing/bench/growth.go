//go:build linux

package main

// This file measures the shapes of input on which a pass can take quadratic time.

import (
	"fmt"
	"os"
	"path/filepath"
)

func growthShapes() {
	input := func(shape string, n int) string {
		name := inScratch(fmt.Sprint(shape, n, map[bool]string{true: ".yaml", false: ".mlir"}[shape == "cases"]))
		shell(fmt.Sprintf("%q %s %d > %q", filepath.Join(*shared, "faults", "growth"), shape, n, name))
		return name
	}
	const small = 4000
	shapes := [][2]string{{"diamonds", "--canonicalize"}, {"carried", "--canonicalize"}, {"fields", "--canonicalize"}, {"debug", "--symbol-dce"}}
	header()
	for _, shape := range shapes {
		compare(fmt.Sprint(shape[0], " ", small, " ", shape[1]), input(shape[0], small), *runs, shape[1])
	}
	fmt.Println("\n| Ten times the input | Times the time | Times the memory |\n| --- | --- | --- |")
	for _, shape := range shapes {
		at := func(n int) func() usage {
			file := input(shape[0], n)
			return func() usage { return measure(*tool, file, shape[1], "-o", os.DevNull) }
		}
		growth(shape[0], at(small), at(10*small))
	}
	write("wide/go.mod", "module wide\n")
	shell(fmt.Sprintf("go build -o %q ./cmd/opgen", inScratch("opgen")))
	at := func(n int) func() usage {
		file := input("cases", n)
		return func() usage { return measure(inScratch("opgen"), "generate", "-C", inScratch("wide"), file) }
	}
	growth("cases", at(small), at(10*small))
}
