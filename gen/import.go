package gen

// This file runs mlir-tblgen, and hands its records to the importer.

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"github.com/opgen/opgen/gen/internal/tablegen"
)

// ImportConfig says what Import reads.
type ImportConfig struct {
	// Dialect is the name of the dialect to import.
	Dialect string
	// Files lists outputs of llvm-tblgen --dump-json, or .td files to run it on.
	Files []string
	// Includes lists the folders in which .td files look for others.
	Includes []string
	// TableGen is the program for .td files. The default is the newest llvm-tblgen on the PATH.
	TableGen string
	// Output is the file to write, with the command in its header. It is replaced
	// whole or not at all, and not if it is a spec that has been written or edited by hand.
	Output string
}

// Import writes a spec for a dialect defined in TableGen to config.Output or else
// to out, and a summary of what it could not translate to report.
func Import(config ImportConfig, out, report io.Writer) error {
	if err := config.checkReplaceable(); err != nil {
		return err
	}
	var dumps []*tablegen.Dump
	for _, name := range config.Files {
		read := os.ReadFile
		if filepath.Ext(name) == ".td" {
			read = config.dump
		}
		data, err := read(name)
		if err != nil {
			return err
		}
		dump, err := tablegen.Read(name, data)
		if err != nil {
			return err
		}
		dumps = append(dumps, dump)
	}
	result, err := tablegen.Import(config.Dialect, dumps, shippedModule)
	if err != nil {
		return err
	}
	spec := config.withHeader(result.Spec)
	if config.Output != "" {
		err = writeAtomically(config.Output, spec)
	} else {
		_, err = out.Write(spec)
	}
	if err != nil {
		return err
	}
	fmt.Fprintf(report, "%s: %d ops, %d with their own syntax\n", config.Dialect, result.Ops, result.Custom)
	for _, line := range result.Shortfalls {
		fmt.Fprintln(report, "  "+line)
	}
	return nil
}

// dump runs llvm-tblgen on a .td file.
func (config ImportConfig) dump(name string) ([]byte, error) {
	program := config.TableGen
	if program == "" {
		program = findTableGen()
	}
	if program == "" {
		return nil, fmt.Errorf("reading %s takes llvm-tblgen, which is not on the PATH; name it with --tblgen, or pass its --dump-json output", name)
	}
	args := []string{"--dump-json", "-I", filepath.Dir(name)}
	for _, folder := range config.Includes {
		args = append(args, "-I", folder)
	}
	data, err := exec.Command(program, append(args, "--", name)...).Output()
	if failure, ok := errors.AsType[*exec.ExitError](err); ok {
		return nil, fmt.Errorf("%s failed; check the -I folders:\n%s", program, bytes.TrimSpace(failure.Stderr))
	}
	return data, err
}

// findTableGen also tries the versioned names that Linux distributions use.
func findTableGen() string {
	const oldest, newest = 18, 40
	for version := newest; version >= oldest; version-- {
		if program, err := exec.LookPath("llvm-tblgen-" + strconv.Itoa(version)); err == nil {
			return program
		}
	}
	program, _ := exec.LookPath("llvm-tblgen")
	return program
}
