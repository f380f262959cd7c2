//go:build linux

package main

// This file measures the interpreter against StableHLO's reference interpreter. Starting
// Python takes longer than most of the programs do, so each side times the run alone.

import (
	"context"
	_ "embed"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/opgen/opgen/dialects/all"
	"github.com/opgen/opgen/dialects/hlo"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/text"
)

var python = flag.String("python", "python3", "a Python that has jax, for the part stablehlo")

//go:embed reference.py
var referenceScript string

// The part needs jax, so it runs only when -only names it.
func init() { parts["stablehlo"] = againstReference }

// filled returns a constant whose elements are small, and differ.
func filled(name string, shape ...int) string {
	count, sizes := 1, ""
	for _, size := range shape {
		count, sizes = count*size, sizes+strconv.Itoa(size)+"x"
	}
	var hex strings.Builder
	for i := range count {
		fmt.Fprintf(&hex, "0000%02X%02X", i*37%256, 0x3E+i%3/2*0x80) // from 1/8 to 1/2, of either sign
	}
	return fmt.Sprintf("%s = stablehlo.constant dense<\"0x%s\"> : tensor<%sf32>\n", name, hex.String(), sizes)
}

func returning(t, body string) string {
	return fmt.Sprintf("func.func @main() -> %s {\n%s -> %[1]s\nreturn %%r : %[1]s\n}\n", t, body)
}

func againstReference() {
	if out, err := exec.Command(*python, "-c", "import jax").CombinedOutput(); err != nil {
		must(fmt.Errorf("%s cannot import jax; name one that can with -python: %w\n%s", *python, err, out))
	}
	write("reference.py", referenceScript)
	fmt.Println("| Program | opgen | Reference interpreter | Times as fast |\n| --- | --- | --- | --- |")
	runBoth("dot_general, 128 by 128", returning("tensor<128x128xf32>", filled("%a", 128, 128)+filled("%b", 128, 128)+
		"%r = stablehlo.dot_general %a, %b, contracting_dims = [1] x [0] : (tensor<128x128xf32>, tensor<128x128xf32>)"))
	runBoth("convolution, 32 by 32 by 8 with 16 filters of 3 by 3", returning("tensor<1x32x32x16xf32>", filled("%x", 1, 32, 32, 8)+filled("%k", 3, 3, 8, 16)+
		"%r = stablehlo.convolution(%x, %k) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {pad = [[1, 1], [1, 1]]} "+
		"{batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x32x32x8xf32>, tensor<3x3x8x16xf32>)"))
	files, _ := filepath.Glob(filepath.Join(*shared, "corpus", "jax", "*.txtar"))
	if len(files) == 0 {
		must(fmt.Errorf("%s has no JAX programs", *shared))
	}
	for _, file := range files {
		archive, err := os.ReadFile(file)
		must(err)
		sections := regexp.MustCompile(`(?m)^-- .* --\n`).Split(string(archive), -1)
		runBoth("jax "+strings.TrimSuffix(filepath.Base(file), ".txtar"), sections[1])
	}
}

func runBoth(name, program string) {
	write("program.mlir", program)
	measure(*tool, inScratch("program.mlir"), "--run=main", "-o", inScratch("ours"))
	peer := exec.Command(*python, inScratch("reference.py"), inScratch("program.mlir"), inScratch("ours"), strconv.Itoa(*runs))
	peer.Stderr = os.Stderr
	out, err := peer.Output()
	must(err)
	theirs, err := strconv.ParseFloat(strings.TrimSpace(string(out)), 64)
	must(err)
	ours := timeOfRun(program)
	fmt.Printf("| %s | %.3g ms | %.4g ms | %.0f |\n", name, 1000*ours, 1000*theirs, theirs/ours)
}

// timeOfRun returns the median in seconds. Each run has a new machine, which prepares the program anew.
func timeOfRun(program string) float64 {
	module, err := text.Parse(ir.NewContext(append(all.Dialects(), hlo.Dialects()...)...), "program.mlir", program)
	must(err)
	seconds := make([]float64, *runs)
	for i := range seconds {
		start := time.Now()
		_, err := interp.New(module, interp.Options{Libraries: append(all.Libraries(), hlo.Libraries()...)}).Call(context.Background(), "main")
		must(err)
		seconds[i] = time.Since(start).Seconds()
	}
	return slices.Sorted(slices.Values(seconds))[len(seconds)/2]
}
