package opt

// This file chooses the form in which a tool writes its result.

import (
	"flag"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/bytecode"
	"github.com/opgen/opgen/ir/dot"
	"github.com/opgen/opgen/ir/text"
)

// Output is a form of a module other than IR text.
type Output struct {
	// Name is the flag that asks for it, such as emit-llvm.
	Name, Summary string
	// Write writes a module. A fault of the module's is an *ir.Error, or several
	// joined, and warnings go to the context's Observer.
	Write func(w io.Writer, module *ir.Operation) error
}

// generalOutputs are those of every tool, since they need no dialect.
var generalOutputs = []Output{
	{"emit-dot", "draw the module's control flow and data flow, for Graphviz", func(w io.Writer, module *ir.Operation) error { return dot.Write(w, module) }},
}

// declareOutputFlags comes after the tool's other flags. Of two flags of one name, the first stays.
func (s *session) declareOutputFlags(flags *flag.FlagSet) {
	for _, output := range slices.Concat(s.Outputs, generalOutputs, []Output{s.bytecodeOutput()}) {
		if flags.Lookup(output.Name) != nil {
			continue
		}
		flags.BoolFunc(output.Name, output.Summary, func(written string) error {
			wanted, err := strconv.ParseBool(written)
			s.outputs = slices.DeleteFunc(s.outputs, func(o Output) bool { return o.Name == output.Name })
			if wanted {
				s.outputs = append(s.outputs, output)
			}
			return err
		})
	}
}

const emitBytecode = "emit-bytecode"

// bytecodeOutput is a general one too, but needs the session's encodings and resources.
func (s *session) bytecodeOutput() Output {
	return Output{emitBytecode, "write the module as MLIR bytecode", func(w io.Writer, module *ir.Operation) error {
		return bytecode.Write(w, module, bytecode.Options{Encodings: s.Encodings, External: s.external, SkipVerify: true})
	}}
}

// checkOutputs refuses flags that each want the output for themselves.
func (s *session) checkOutputs() error {
	switch {
	case len(s.outputs) > 1:
		return fmt.Errorf("give either --%s or --%s, not both", s.outputs[0].Name, s.outputs[1].Name)
	case len(s.outputs) > 0 && s.function != "":
		return fmt.Errorf("give either --%s or --run, not both", s.outputs[0].Name)
	case len(s.outputs) > 0 && s.outputs[0].Name == emitBytecode && s.splitMarker != "":
		return fmt.Errorf("give either --%s or --split-input-file, not both, since a file of bytecode holds one module", emitBytecode)
	}
	return nil
}

func (s *session) write(out io.Writer, module *ir.Operation, print text.PrintOptions) error {
	if len(s.outputs) == 0 {
		return s.writeText(out, module, print)
	}
	// Only the printer copes with IR that is not valid.
	if !s.verifyEach {
		if err := ir.Verify(module); err != nil {
			return err
		}
	}
	return s.outputs[0].Write(out, module)
}

func (s *session) writeText(out io.Writer, module *ir.Operation, print text.PrintOptions) error {
	print.AssumeVerified = s.verifyEach
	if err := text.Print(out, module, print); err != nil || print.LocalScope {
		return err
	}
	_, err := fmt.Fprintln(out)
	return err
}
