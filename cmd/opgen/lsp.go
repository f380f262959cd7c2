package main

// This file holds the lsp command.

import (
	"flag"
	"os"

	"github.com/opgen/opgen/gen"
)

func serveLSP(flags *flag.FlagSet) func([]string) error {
	flags.Bool("stdio", true, "talk on standard input and output, the only way; some editors always pass this")
	return exactly(0, func([]string) error { return gen.ServeLSP(os.Stdin, os.Stdout, os.Stderr) })(flags)
}
