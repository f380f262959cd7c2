package main

// This file holds the irdl command.

import (
	"flag"
	"io"
	"os"

	"github.com/opgen/opgen/gen"
)

func writeIRDL(flags *flag.FlagSet) func([]string) error {
	input := flags.String("translate", "", "print the IR in this `file`, or - for standard input, as mlir-opt reads it with that IRDL")
	return onSpecs(func(config gen.Config) error {
		if *input == "" {
			return gen.IRDL(config, os.Stdout)
		}
		name, src, err := readInput(*input)
		if err != nil {
			return err
		}
		return gen.TranslateForIRDL(config, name, string(src), os.Stdout)
	})(flags)
}

func readInput(file string) (name string, data []byte, err error) {
	if file == "-" {
		data, err = io.ReadAll(os.Stdin)
		return "<stdin>", data, err
	}
	data, err = os.ReadFile(file)
	return file, data, err
}
