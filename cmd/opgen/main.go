// Command opgen generates Go packages from specs of MLIR dialects.
// Run "opgen help" for its commands.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/opgen/opgen/gen"
	"github.com/opgen/opgen/internal/support/cli"
)

// command is a subcommand. setup declares its flags and returns what runs it.
// One without a summary is not for people.
type command struct {
	name, arguments, summary string
	setup                    func(*flag.FlagSet) func(args []string) error
}

var commands = []command{
	{"generate", "[SPEC...]", "write the Go code of the specs in defs/ to dialects/", onSpecs(gen.Generate)},
	{"check", "[SPEC...]", "fail, with a diff, if generated files are stale, missing or orphaned", onSpecs(check)},
	{"prove", "[SPEC...]", "prove the rules with z3 or cvc5, and fail on a counterexample", prove},
	{"diff", "OLD [SPEC...]", "fail on changes that break users since OLD, a folder of specs or a git revision", diff},
	{"init", "NAME", "start a dialect, with its spec, its package and a NAME-opt tool", exactly(1, initDialect)},
	{"import", "--dialect NAME FILE...", "write a spec made from .td files or from llvm-tblgen --dump-json", importDialect},
	{"doc", "[SPEC...]", "write Markdown reference pages to docs/dialects/", onSpecs(gen.Doc)},
	{"irdl", "[SPEC...]", "print the dialects as IRDL, for mlir-opt --irdl-file", writeIRDL},
	{"lsp", "", "serve an editor as a language server, on standard input and output", serveLSP},
	{"schema", "", "print the JSON Schema of specs", exactly(0, printSchema)},
	{"version", "", "print the version of opgen", exactly(0, printVersion)},
	{"forget", "", "", exactly(0, func([]string) error { return gen.Forget() })},
}

var errUsage = errors.New("wrong arguments")

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	switch {
	case len(args) == 0:
		usage(os.Stderr)
		return cli.StatusUsage
	case slices.Contains([]string{"help", "-h", "-help", "--help"}, args[0]):
		if len(args) == 1 {
			usage(os.Stdout)
			return 0
		}
		args = []string{args[1], "--help"}
	case args[0] == "--version" || args[0] == "-version":
		args[0] = "version"
	}
	i := slices.IndexFunc(commands, func(c command) bool { return c.name == args[0] })
	if i < 0 {
		fmt.Fprintf(os.Stderr, "opgen: error: unknown command '%s'\n", args[0])
		usage(os.Stderr)
		return cli.StatusUsage
	}
	c := commands[i]
	flags := flag.NewFlagSet("opgen "+c.name, flag.ContinueOnError)
	action, synopsis := c.setup(flags), "[flags] "+c.arguments+"\n\nIt will "+c.summary+"."
	for i, arg := range args { // as C compilers and llvm-tblgen take it
		if folder, glued := strings.CutPrefix(arg, "-I"); glued && folder != "" && folder[0] != '=' {
			args[i] = "-I=" + folder
		}
	}
	positional, status, ok := cli.Parse(flags, args[1:], synopsis, os.Stdout, os.Stderr)
	if !ok {
		return status
	}
	switch err := action(positional); {
	case errors.Is(err, errUsage):
		fmt.Fprintf(os.Stderr, "opgen: error: usage: opgen %s %s\n", c.name, c.arguments)
		return cli.StatusUsage
	case gen.IsPositioned(err):
		fmt.Fprintln(os.Stderr, err)
		return cli.StatusFault
	case err != nil:
		fmt.Fprintln(os.Stderr, "opgen: error:", err)
		return cli.StatusFault
	}
	return 0
}

func usage(out io.Writer) {
	fmt.Fprint(out, "Usage: opgen COMMAND [arguments]\n\nopgen generates Go packages from specs of MLIR dialects.\n\nCommands:\n")
	for _, c := range commands {
		if c.summary != "" {
			fmt.Fprintf(out, "  %-9s %s\n", c.name, c.summary)
		}
	}
	fmt.Fprint(out, "\nRun 'opgen help COMMAND' for its flags.\n")
}

func appendTo(list *[]string) func(string) error {
	return func(value string) error {
		*list = append(*list, value)
		return nil
	}
}

func onSpecs(action func(gen.Config) error) func(*flag.FlagSet) func([]string) error {
	return func(flags *flag.FlagSet) func([]string) error {
		var config gen.Config
		flags.StringVar(&config.Dir, "C", "", "work as if started in this `folder`")
		flags.StringVar(&config.Out, "out", "", "the `folder` of the generated packages (default dialects)")
		flags.StringVar(&config.Docs, "docs", "", "the `folder` of the reference pages (default docs/dialects)")
		flags.BoolVar(&config.Strict, "strict", false, "treat warnings as errors")
		flags.Func("dialect", "work only on the dialect of this `name`; may be repeated", appendTo(&config.Dialects))
		return func(specs []string) error {
			config.Specs = specs
			return action(config)
		}
	}
}

func exactly(count int, action func([]string) error) func(*flag.FlagSet) func([]string) error {
	return func(*flag.FlagSet) func([]string) error {
		return func(args []string) error {
			if len(args) != count {
				return errUsage
			}
			return action(args)
		}
	}
}

func check(config gen.Config) error { return gen.Check(config, os.Stderr) }

func prove(flags *flag.FlagSet) func([]string) error {
	var config gen.ProveConfig
	flags.StringVar(&config.Solver, "solver", "", "use only this `program`: z3 or cvc5")
	flags.DurationVar(&config.Timeout, "timeout", gen.DefaultTimeout, "the `time` that a solver gets for a rule at one type")
	if info, err := os.Stderr.Stat(); err == nil && info.Mode()&os.ModeCharDevice != 0 {
		config.Progress = showProgress
	}
	return onSpecs(func(specs gen.Config) error {
		if config.Timeout <= 0 {
			return errUsage
		}
		config.Config = specs
		return gen.Prove(config, os.Stdout)
	})(flags)
}

func showProgress(done, total int) {
	line := fmt.Sprintf("%d of %d rules done", done, total)
	if done == total {
		line = strings.Repeat(" ", len(line)) + "\r"
	}
	fmt.Fprint(os.Stderr, "\r", line)
}

func initDialect(args []string) error {
	created, err := gen.Init(".", args[0])
	if err != nil {
		return err
	}
	for _, name := range created {
		fmt.Println("created", name)
	}
	fmt.Printf("Edit %s, then run: go generate ./...\nIf go.mod does not list opgen as a tool, run: opgen generate\n", created[0])
	return nil
}

func importDialect(flags *flag.FlagSet) func([]string) error {
	var config gen.ImportConfig
	flags.StringVar(&config.Dialect, "dialect", "", "the `name` of the dialect to import")
	flags.StringVar(&config.TableGen, "tblgen", "", "the `program` that reads .td files (default llvm-tblgen, of any version)")
	flags.StringVar(&config.Output, "o", "", "write the spec to this `file`, and not to standard output")
	flags.Func("I", "a `folder` of included .td files; may be repeated", appendTo(&config.Includes))
	return func(files []string) error {
		config.Files = files
		if config.Dialect == "" || len(files) == 0 {
			return errUsage
		}
		return gen.Import(config, os.Stdout, os.Stderr)
	}
}

func printSchema([]string) error {
	_, err := os.Stdout.Write(gen.Schema())
	return err
}

func printVersion([]string) error {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return errors.New("this binary has no build information")
	}
	_, err := fmt.Println("opgen", info.Main.Version, info.GoVersion)
	return err
}
