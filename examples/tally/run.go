package tally

// This file runs a compiled program, or has clang make an executable of it.

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os/exec"

	"github.com/opgen/opgen/dialects/all"
	"github.com/opgen/opgen/dialects/llvmir"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
)

// Run runs the IR of a program at any stage, and writes what it prints to out.
func Run(ctx context.Context, module *ir.Operation, out io.Writer) error {
	_, err := interp.New(module, interp.Options{Output: out, Libraries: all.Libraries()}).Call(ctx, "main")
	return err
}

// Link makes an executable of a lowered program.
func Link(ctx context.Context, module *ir.Operation, clang, executable string) error {
	var code bytes.Buffer
	if err := llvmir.Write(&code, module); err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, clang, "-Wno-override-module", "-x", "ir", "-", "-o", executable)
	cmd.Stdin = &code
	messages, err := cmd.CombinedOutput()
	if err != nil {
		return fmt.Errorf("%s: %w\n%s", clang, err, messages)
	}
	return nil
}
