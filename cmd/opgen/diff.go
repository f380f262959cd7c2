package main

// This file holds the diff command.

import (
	"flag"
	"os"

	"github.com/opgen/opgen/gen"
)

func diff(flags *flag.FlagSet) func([]string) error {
	return onSpecs(func(config gen.Config) error {
		if len(config.Specs) == 0 {
			return errUsage
		}
		old := config.Specs[0]
		config.Specs = config.Specs[1:]
		return gen.Diff(config, old, os.Stdout)
	})(flags)
}
