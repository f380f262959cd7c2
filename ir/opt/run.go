package opt

// This file runs a function in place of printing the module.

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/text"
)

func (s *session) runFunction(module *ir.Operation, out io.Writer) error {
	options := s.limits
	options.Libraries, options.Output = s.Libraries, out
	machine := interp.New(module, options)
	function, err := machine.Function(s.function)
	if err != nil {
		return err
	}
	op, signature := function.Operation(), function.Signature()
	if len(s.arguments) != len(signature.Inputs()) {
		return op.Errorf("takes %d arguments, but is given %d; give each with --arg, as in --arg='1 : i32'", len(signature.Inputs()), len(s.arguments))
	}
	constants := make([]ir.Attribute, len(s.arguments))
	for i, t := range signature.Inputs() {
		constants[i], err = parseArgument(s.arguments[i], t)
		if err != nil {
			return op.Errorf("cannot take --arg=%q for its argument of type %v: %s", s.arguments[i], t, ir.Errors(err)[0].Message)
		}
	}
	var results []interp.Value
	fault := machine.Session(context.Background(), func(f *interp.Frame) {
		args := make([]interp.Value, len(constants))
		for i, t := range signature.Inputs() {
			var fits bool
			args[i], fits = f.Constant(constants[i], t)
			if !fits {
				err = op.Errorf("cannot take --arg=%q for its argument of type %v", s.arguments[i], t)
				return
			}
		}
		results = f.Call(op, args)
	})
	if fault != nil || err != nil {
		return cmp.Or(fault, err)
	}
	for i, v := range results {
		written := "#ub.poison"
		if !v.IsPoison() {
			constant, err := interp.Attribute(v, signature.Results()[i])
			if err != nil {
				return op.Errorf("has a result #%d that cannot be printed: %v", i, err)
			}
			written = constant.String()
		}
		if _, err := fmt.Fprintln(out, written); err != nil {
			return err
		}
	}
	return nil
}

// parseArgument reads an attribute of the type t. A number or dense elements may leave that out.
func parseArgument(written string, t ir.Type) (ir.Attribute, error) {
	if a, err := text.ParseAttr(t.Context(), written+" : "+t.String()); err == nil {
		return a, nil
	}
	a, err := text.ParseAttr(t.Context(), written)
	if _, isNumber := ir.BitWidth(t); err == nil && isNumber && ir.TypeOf(a) != nil && ir.TypeOf(a) != t {
		return nil, fmt.Errorf("it is of type %v", ir.TypeOf(a))
	}
	return a, err
}
