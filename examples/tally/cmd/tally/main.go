// Command tally compiles a Tally program, to an executable, or prints its IR, or runs it.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"

	"example.com/tally"
)

func main() {
	log.SetFlags(0)
	stage := flag.String("stage", string(tally.Lowered), "where to stop: parsed, optimized or lowered")
	run := flag.Bool("run", false, "run the IR of that stage, in place of printing it")
	output := flag.String("o", "", "make an executable of this name, in place of printing the IR")
	clang := flag.String("clang", "clang-22", "the clang that makes it, of LLVM 22 or later")
	flag.Usage = func() {
		log.Print("usage: tally -o EXECUTABLE FILE\n       tally [-stage STAGE] [-run] FILE")
		flag.PrintDefaults()
	}
	flag.Parse()
	if flag.NArg() != 1 || *output != "" && (*run || *stage != string(tally.Lowered)) {
		flag.Usage()
		os.Exit(2)
	}
	src, err := os.ReadFile(flag.Arg(0))
	if err != nil {
		log.Fatal(err)
	}
	module, err := tally.Compile(flag.Arg(0), string(src), tally.Stage(*stage))
	switch {
	case err != nil:
	case *run:
		err = tally.Run(context.Background(), module, os.Stdout)
	case *output != "":
		err = tally.Link(context.Background(), module, *clang, *output)
	default:
		fmt.Print(text.Format(module))
	}
	if err != nil {
		for _, fault := range ir.Errors(err) {
			fault.Op = "" // A Tally programmer knows nothing of ops.
			log.Print(fault.ShowIn(flag.Arg(0), string(src)))
		}
		os.Exit(1)
	}
}
