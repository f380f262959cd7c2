package foldtest

// This file folds whole programs, in which ops meet each other's results.

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/opgen/opgen/internal/testing/peer"
	"github.com/opgen/opgen/internal/testing/seeded"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/pass"
	"github.com/opgen/opgen/ir/text"
	"github.com/opgen/opgen/ir/transform"
)

// Programs draws seeded programs of the table's integer ops on constants. Each
// value that LLVM finds defined is made the result in turn, and --canonicalize
// must then leave nothing but that constant. constant is the op to start from,
// and the dialects must include func.
func Programs(t *testing.T, dialects []*ir.Dialect, table []Op, constant string) {
	peer.Need(t, "opt-22")
	table = slices.DeleteFunc(slices.Clone(table), func(o Op) bool {
		return slices.ContainsFunc(slices.Concat(o.Types[0].operands, o.Types[0].results), scalar.isFloat)
	})
	canonicalize := pass.NewPipeline(ir.ModuleName, transform.Canonicalize())
	seeded.Check(t, 60, func(r *rapid.T) {
		p := program{constant: constant}
		// Two widths are enough for casts, and let most ops find earlier results.
		types := rapid.SliceOfN(rapid.SampledFrom(integers), 2, 2).Draw(r, "types")
		for _, o := range rapid.Permutation(slices.Repeat(table, 2)).Draw(r, "ops")[:min(40, 2*len(table))] {
			signatures := slices.DeleteFunc(slices.Clone(o.Types), func(s Signature) bool {
				return slices.ContainsFunc(slices.Concat(s.operands, s.results), func(t scalar) bool { return t != boolean && !slices.Contains(types, t) })
			})
			if len(signatures) > 0 {
				p.add(r, o, rapid.SampledFrom(signatures).Draw(r, "signature"))
			}
		}
		ctx := ir.NewContext(dialects...)
		for i, want := range p.llvm.run(t) {
			if want == nil {
				continue
			}
			source := p.returning(p.steps[i])
			root, err := text.Parse(ctx, "program", source)
			require.NoError(r, err, source)
			require.NoError(r, canonicalize.Run(root, pass.Options{}), source)
			body := root.Region(0).Entry().First().Region(0).Entry()
			got := bitsOf(body.Last().Operand(0).Constant())
			if body.First().Next() != body.Last() || !p.steps[i].of.same(want, got) {
				r.Fatalf("this program:\n%s\nshould be the constant %v, but becomes:\n%s", source, want, text.Format(root))
			}
		}
	})
}

// program is the same list of steps in both languages.
type program struct {
	constant string
	mlir     strings.Builder
	llvm     module
	steps    []value
}

// value has a type, and a spelling in each language.
type value struct {
	of         scalar
	mlir, llvm string
}

func (p *program) add(r *rapid.T, o Op, s Signature) {
	var mlir, llvm []string
	for _, t := range s.operands {
		v := p.operand(r, t)
		mlir, llvm = append(mlir, v.mlir), append(llvm, v.llvm)
	}
	name := fmt.Sprintf("%%v%d", len(p.steps))
	fmt.Fprintf(&p.mlir, "%s:%d = %s\n", name, len(s.results), o.generic(s, mlir))
	p.steps = append(p.steps, value{s.results[o.Result], fmt.Sprintf("%s#%d", name, o.Result), p.llvm.ask(newQuestion(o, s), llvm)})
}

// operand returns an earlier result, or less often a new constant.
func (p *program) operand(r *rapid.T, t scalar) value {
	earlier := slices.DeleteFunc(slices.Clone(p.steps), func(v value) bool { return v.of != t })
	if len(earlier) > 0 && rapid.IntRange(0, 2).Draw(r, "source") < 2 {
		return rapid.SampledFrom(earlier).Draw(r, "operand")
	}
	name, literal := fmt.Sprintf("%%k%d", p.mlir.Len()), rapid.SampledFrom(literals(t.samples())).Draw(r, "constant")
	fmt.Fprintf(&p.mlir, "%s = %q() <{value = %s : %s}> : () -> %[4]s\n", name, p.constant, literal, t.bits())
	return value{t, name, literal}
}

func (p *program) returning(v value) string {
	return fmt.Sprintf("func.func @f() -> %s {\n%sreturn %s : %[1]s\n}", v.of.bits(), &p.mlir, v.mlir)
}
