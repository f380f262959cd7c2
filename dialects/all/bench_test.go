package all_test

import (
	"io"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/builtin"
	"github.com/opgen/opgen/dialects/funcs"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// buildChain returns a function of a thousand additions that all use its first argument.
func buildChain(c *ir.Context) (builtin.ModuleOp, []*ir.Value) {
	var loc ir.Location
	module, b := builtin.NewModule(c, loc)
	f := funcs.Define(b, loc, "f", []ir.Type{c.I(64), c.I(64)}, nil, func(b *ir.Builder, args []*ir.Value) []*ir.Value {
		sum := args[0]
		for range 1000 {
			sum = arith.NewAddIBuilder(b, loc).Lhs(sum).Rhs(args[0]).Build().Result()
		}
		return []*ir.Value{sum}
	})
	return module, f.Body().Entry().Args()
}

func BenchmarkThousandOps(b *testing.B) {
	c := newContext()
	module, args := buildChain(c)
	src, add := module.String(), args[0].Block().First()
	constants := []ir.Attribute{ir.NewIntegerAttr(c.I(64), 2), ir.NewIntegerAttr(c.I(64), 3)}
	for _, work := range []struct {
		name string
		run  func() error
	}{
		{"build", func() error { buildChain(c); return nil }},
		{"walk", func() error {
			for range ir.WalkAs[builtin.BinArithOp](module) {
			}
			return nil
		}},
		{"replace uses", func() error {
			args[0].ReplaceAllUsesWith(args[1])
			args[0], args[1] = args[1], args[0]
			return nil
		}},
		{"parse", func() error { _, err := text.ParseWith(c, "in", src, text.ParseOptions{SkipVerify: true}); return err }},
		{"verify", module.Verify},
		{"print", func() error { return text.Print(io.Discard, module, text.PrintOptions{AssumeVerified: true}) }},
		{"fold", func() error {
			for range 1000 {
				add.Fold(constants)
			}
			return nil
		}},
	} {
		b.Run(work.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				require.NoError(b, work.run())
			}
		})
	}
}
