// Command tally compiles a Tally program, and prints its IR or runs it.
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
	flag.Usage = func() {
		log.Print("usage: tally [-stage STAGE] [-run] FILE")
		flag.PrintDefaults()
	}
	flag.Parse()
	if flag.NArg() != 1 {
		flag.Usage()
		os.Exit(2)
	}
	src, err := os.ReadFile(flag.Arg(0))
	if err != nil {
		log.Fatal(err)
	}
	module, err := tally.Compile(flag.Arg(0), string(src), tally.Stage(*stage))
	if err == nil && *run {
		err = tally.Run(context.Background(), module, os.Stdout)
	}
	if err != nil {
		for _, fault := range ir.Errors(err) {
			fault.Op = "" // A Tally programmer knows nothing of ops.
			log.Print(fault.ShowIn(flag.Arg(0), string(src)))
		}
		os.Exit(1)
	}
	if !*run {
		fmt.Print(text.Format(module))
	}
}
