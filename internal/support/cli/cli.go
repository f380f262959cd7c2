// Package cli holds what the commands share: exit statuses, and flags that may
// come before or after other arguments.
package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"
)

// The exit statuses other than success.
const (
	StatusFault = 1
	StatusUsage = 2
)

// Parse reads flags from anywhere among args, and returns the other arguments.
// If it showed help or reported wrong usage, ok is false and status is the exit status.
func Parse(flags *flag.FlagSet, args []string, synopsis string, stdout, stderr io.Writer) (positional []string, status int, ok bool) {
	flags.SetOutput(io.Discard)
	for {
		err := flags.Parse(args)
		rest := flags.Args()
		switch taken := len(args) - len(rest); {
		case errors.Is(err, flag.ErrHelp):
			help(flags, synopsis, stdout)
			return nil, 0, false
		case err != nil:
			fmt.Fprintf(stderr, "%s: error: %v; see %s --help\n", flags.Name(), err, flags.Name())
			return nil, StatusUsage, false
		case len(rest) == 0 || taken > 0 && args[taken-1] == "--":
			return append(positional, rest...), 0, true
		}
		positional, args = append(positional, rest[0]), rest[1:]
	}
}

func help(flags *flag.FlagSet, synopsis string, out io.Writer) {
	fmt.Fprintf(out, "Usage: %s %s\n\n", flags.Name(), synopsis)
	flags.VisitAll(func(f *flag.Flag) {
		value, usage := flag.UnquoteUsage(f)
		dashes := "--"[:min(len(f.Name), 2)]
		fmt.Fprintf(out, "  %-32s %s\n", strings.TrimSpace(dashes+f.Name+" "+strings.ToUpper(value)), usage)
	})
}
