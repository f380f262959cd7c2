package irtest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/builtin"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/irtest"
)

// printingTest stands for the *testing.T of a real test.
type printingTest struct{ testing.TB }

func (printingTest) Helper() {}

func (printingTest) Fatalf(format string, args ...any) {
	message, _, _ := strings.Cut(fmt.Sprintf(format, args...), "\n")
	fmt.Println("fails:", message)
	panic("stopped")
}

func ExampleRoundTrip() {
	defer func() { _ = recover() }()
	ctx := ir.NewContext()
	loc := ir.FileLoc(ctx, "in", 1, 1)
	module, b := builtin.NewModule(ctx, loc)
	one := arith.Int(b, loc, ctx.I(8), 1)
	irtest.RoundTrip(printingTest{}, module)
	fmt.Println("passes")

	arith.NewAddFOp(b, loc, one, one)
	irtest.RoundTrip(printingTest{}, module)
	// Output:
	// passes
	// fails: in:1:1: error: 'arith.addf' op needs FloatLike for operand #0 ('lhs'), but its type is i8
}
