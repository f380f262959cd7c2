package tally

// This file runs a compiled program, with no other compiler.

import (
	"context"
	"io"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
)

// Run runs the IR of a program at any stage, and writes what it prints to out.
func Run(ctx context.Context, module *ir.Operation, out io.Writer) error {
	putchar := func(c int32) (int32, error) {
		_, err := out.Write([]byte{byte(c)})
		return c, err
	}
	machine := interp.New(module, interp.Options{Output: out, Functions: map[string]any{"putchar": putchar}})
	_, err := machine.Call(ctx, "main")
	return err
}
