// Package foldtest compares constant folders with LLVM's. A table pairs each
// op with the LLVM instruction that means the same, and opt-22 gives the answers.
package foldtest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/text"
)

// Op is one row of a table.
type Op struct {
	// Name is the op's full name.
	Name string
	// Types lists the signatures to try, such as IntBinary.
	Types []Signature
	// LLVM is an instruction with its flags, such as "add nsw" or "icmp slt", or
	// an intrinsic, such as "@llvm.smax". It may also be lines that compute %r
	// from %a, %b and %c, in which $T is the type of %a, $N its width, and $W
	// an integer type that holds any product.
	LLVM string
	// Flags is the op's properties in generic form, such as "isExact".
	Flags string
	// Result is the position of the result to compare.
	Result int
}

// generic returns the op as text, applied to the named values.
func (o Op) generic(s Signature, operands []string) string {
	return fmt.Sprintf("%q(%s) <{%s}> : (%s) -> (%s)", o.Name, strings.Join(operands, ", "), o.Flags, spell(s.operands), spell(s.results))
}

// Compare folds each op on every input of 4 bits and on edge values of its other
// types. Where LLVM finds poison or a broken flag the op must not fold.
// Elsewhere it must give the same bits, except that any NaN equals any other.
func Compare(t *testing.T, dialects []*ir.Dialect, table []Op) {
	for _, o := range table {
		t.Run(strings.TrimSpace(o.Name+" "+o.Flags), func(t *testing.T) {
			t.Parallel()
			var m module
			for _, s := range o.Types {
				q := newQuestion(o, s)
				for _, input := range s.inputs() {
					m.ask(q, literals(input))
				}
			}
			answers := m.run(t)
			ctx := ir.NewContext(dialects...)
			ctx.AllowUnregistered(true)
			for _, s := range o.Types {
				op := parseOp(t, ctx, o, s)
				for _, input := range s.inputs() {
					want, got := answers[0], fold(op, s, input, o.Result)
					answers = answers[1:]
					if !s.results[o.Result].same(want, got) {
						t.Fatalf("%s on the bits %v folds to %v, but LLVM gives %v", o.generic(s, nil), input, got, want)
					}
				}
			}
		})
	}
}

func parseOp(t *testing.T, ctx *ir.Context, o Op, s Signature) *ir.Operation {
	source := o.generic(s, parameters[:len(s.operands)])
	root, err := text.ParseWith(ctx, o.Name, source, text.ParseOptions{DefineFreeValues: true})
	require.NoError(t, err, source)
	return root.Region(0).Entry().Last()
}

// fold returns the bits of one result, or nil if the op does not fold.
func fold(op *ir.Operation, s Signature, input []num.Int, result int) *num.Int {
	operands := make([]ir.Attribute, len(input))
	for i, bits := range input {
		operands[i] = s.operands[i].attr(op.Context(), bits)
	}
	if results := op.Fold(operands); results != nil {
		return bitsOf(results[result])
	}
	return nil
}

func bitsOf(a ir.Attribute) *num.Int {
	var bits num.Int
	switch a := a.(type) {
	case *ir.IntegerAttr:
		bits = a.Value()
	case *ir.FloatAttr:
		bits = a.Value().Bits()
	default:
		return nil
	}
	return &bits
}
