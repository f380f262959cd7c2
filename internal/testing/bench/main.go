//go:build linux

// Command bench measures opgen against MLIR 22, as whole processes that take
// turns on the same files. Run it through "make bench".
package main

import (
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	peerTool = "mlir-opt-22"
	pipeline = "--pass-pipeline=builtin.module(func.func(canonicalize,cse))"
)

var (
	tool   = flag.String("tool", "bin/opgen-opt", "the binary to measure")
	shared = flag.String("shared", "../shared", "the folder with the workload script and calc.yaml")
	runs   = flag.Int("runs", 5, "how often to run each side")
	only   = flag.String("only", strings.Join(slices.Sorted(maps.Keys(parts)), ","), "the parts to run")
	// scratch holds the inputs and outputs.
	scratch string
)

var parts = map[string]func(){
	"arrays":      arrays,
	"bytecode":    bytecodeRows,
	"editor":      editor,
	"export":      export,
	"generator":   generator,
	"growth":      growthShapes,
	"interpreter": interpreter,
	"lowering":    lowering,
	"passes":      middleEnd,
	"peer":        againstPeer,
	"scaling":     scaling,
}

func main() {
	flag.Parse()
	log.SetFlags(0)
	var err error
	scratch, err = os.MkdirTemp("", "opgen-bench")
	must(err)
	defer os.RemoveAll(scratch)
	if flag.NArg() > 0 {
		header()
		for _, file := range flag.Args() {
			compare(file, file, *runs)
		}
		return
	}
	for part := range strings.SplitSeq(*only, ",") {
		run := parts[part]
		if run == nil {
			must(fmt.Errorf("there is no part '%s'", part))
		}
		run()
		fmt.Println()
	}
}

func must(err error) {
	if err != nil {
		os.RemoveAll(scratch)
		log.Fatal("bench: ", err)
	}
}

func inScratch(name string) string { return filepath.Join(scratch, name) }

func workload(shape string, ops int) string {
	name := inScratch(fmt.Sprint(shape, ops, ".mlir"))
	if _, err := os.Stat(name); err != nil {
		shell(fmt.Sprintf("%q %s %d > %q", filepath.Join(*shared, "workload"), shape, ops, name))
	}
	return name
}

func header() {
	fmt.Println("| Work | opgen | mlir-opt-22 | Times as fast | Share of memory |\n| --- | --- | --- | --- | --- |")
}

// againstPeer measures a user's tool.
func againstPeer() {
	defer func(shipped string) { *tool = shipped }(*tool)
	*tool = userTool()
	header()
	compare("mixed 500000", workload("mixed", 500_000), *runs)
	compare("chain 300000", workload("chain", 300_000), *runs)
	compare("blocks 200000", workload("blocks", 200_000), *runs)
	shell("clang-22 -S -emit-llvm -O0 -I/usr/include/stb -o - dialects/llvm/testdata/decode.c | " +
		fmt.Sprintf("mlir-translate-22 --import-llvm --mlir-print-debuginfo -o %q && echo 'module {}' > %q", inScratch("stb.mlir"), inScratch("empty.mlir")))
	compare("stb_image at -O0", inScratch("stb.mlir"), 3**runs)
	compare("mixed 500000, canonicalize and cse", workload("mixed", 500_000), *runs, pipeline)
	compare("An empty module", inScratch("empty.mlir"), 10**runs)
}

// compare also checks that both did the same work: they print the same text,
// or after passes opgen leaves at most 5% more lines.
func compare(name, file string, runs int, flags ...string) {
	outputs := [2]string{inScratch("ours"), inScratch("theirs")}
	side := func(program, output string) func() usage {
		return func() usage {
			return measure(program, append([]string{file, "--allow-unregistered-dialect", "-o", output}, flags...)...)
		}
	}
	ours, theirs := inTurn(runs, side(*tool, outputs[0]), side(peerTool, outputs[1]))
	if len(flags) == 0 {
		shell(fmt.Sprintf("cmp %q %q", outputs[0], outputs[1]))
	} else {
		shell(fmt.Sprintf("test $(wc -l < %q) -le $(($(wc -l < %q) * 105 / 100))", outputs[0], outputs[1]))
	}
	fmt.Printf("| %s | %v | %v | %.1f | %.2f |\n", name, ours, theirs, theirs.seconds/ours.seconds, ours.megabytes/theirs.megabytes)
}

func growth(name string, small, large func() usage) {
	a, b := inTurn(*runs, small, large)
	fmt.Printf("| %s | %.1f | %.1f |\n", name, b.seconds/a.seconds, b.megabytes/a.megabytes)
}

func scaling() {
	fmt.Println("| Ten times the input | Times the time | Times the memory |\n| --- | --- | --- |")
	for _, shape := range []string{"mixed", "chain", "blocks"} {
		for _, flags := range [][]string{nil, {"--canonicalize", "--cse", "--sccp"}} {
			at := func(ops int) func() usage {
				file := workload(shape, ops)
				return func() usage { return measure(*tool, append([]string{file, "-o", os.DevNull}, flags...)...) }
			}
			growth(strings.TrimSpace(shape+" "+strings.Join(flags, " ")), at(50_000), at(500_000))
		}
	}
}
