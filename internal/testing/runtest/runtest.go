// Package runtest runs short programs for the tests of the libraries of meanings.
package runtest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/all"
	"github.com/opgen/opgen/dialects/arrays"
	"github.com/opgen/opgen/internal/testing/peer"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/opt"
)

// Case is the body of a function, and what it gives with a "; " between results, or else a part of its error.
// The body may use the indices %c0 to %c9, %minus and %poison, and the function @twice on indices.
type Case struct{ Body, Want string }

// Libraries returns all shipped meanings.
func Libraries() []interp.Library { return append(all.Libraries(), arrays.Libraries()...) }

// Dialects returns all shipped dialects.
func Dialects() []*ir.Dialect { return append(all.Dialects(), arrays.Dialects()...) }

func program(body string) string {
	var text strings.Builder
	results := ""
	last := body[strings.LastIndex(body, "\n")+1:]
	if strings.HasPrefix(strings.TrimSpace(last), "return") {
		_, results, _ = strings.Cut(last, " : ")
	} else {
		body += "\nreturn"
	}
	text.WriteString("func.func @twice(%n: index) -> index {\n%r = arith.addi %n, %n : index\nreturn %r : index\n}\n")
	fmt.Fprintf(&text, "func.func @main() -> (%s) {\n%%minus = arith.constant -1 : index\n%%poison = ub.poison : index\n", results)
	for n := range 10 {
		fmt.Fprintf(&text, "%%c%d = arith.constant %[1]d : index\n", n)
	}
	return text.String() + body + "\n}\n"
}

func run(body string, flags ...string) (results, errors string) {
	var stdout, stderr strings.Builder
	tool := opt.Tool{Dialects: Dialects(), Passes: all.Passes(), Libraries: Libraries()}
	tool.Run(append(flags, "--run=main"), strings.NewReader(program(body)), &stdout, &stderr)
	return strings.ReplaceAll(strings.TrimSpace(stdout.String()), "\n", "; "), stderr.String()
}

// Values checks the results of each case, and that canonicalizing keeps them.
func Values(t *testing.T, cases []Case) {
	t.Helper()
	for _, c := range cases {
		for _, flags := range [][]string{nil, {"--canonicalize"}} {
			results, errors := run(c.Body, flags...)
			assert.Equal(t, c.Want, results+errors, "%v %s", flags, c.Body)
		}
	}
}

// Faults checks that each case stops with its error.
func Faults(t *testing.T, cases []Case) {
	t.Helper()
	for _, c := range cases {
		_, errors := run(c.Body)
		message, _, _ := strings.Cut(errors, "\n")
		assert.Contains(t, message, c.Want, c.Body)
	}
}

// LikePeer checks that each body, which returns one i64, gives what it does as machine code.
func LikePeer(t *testing.T, bodies ...string) {
	t.Helper()
	peer.Need(t, "mlir-opt-22", "mlir-runner-22")
	for _, body := range bodies {
		lowered := peer.Run(t, program(body), "mlir-opt-22", "--one-shot-bufferize", "--scf-forall-to-for", "--convert-complex-to-standard",
			"--expand-strided-metadata", "--lower-affine", "--convert-scf-to-cf", "--convert-to-llvm", "--reconcile-unrealized-casts")
		want := peer.Run(t, lowered, "mlir-runner-22", "-e", "main", "--entry-point-result=i64")
		results, errors := run(body)
		require.Empty(t, errors)
		assert.Equal(t, strings.TrimSpace(want)+" : i64", results, body)
	}
}

// WithoutMeaning lists the ops of some dialects that neither their spec nor a library says how to run.
func WithoutMeaning(library interp.Library, dialects ...*ir.Dialect) (names []string) {
	ctx := ir.NewContext()
	ctx.Register(dialects...)
	for _, dialect := range dialects {
		for _, op := range impl.TablesOf(dialect).Ops {
			def := ctx.OpDef(op.Name)
			hasEval := op.Semantics != nil && len(op.Semantics.Eval) > 0
			hasCompute := op.Formulas != nil && len(op.Formulas.Compute) > 0
			isDeclared := hasEval || hasCompute || op.Flow != nil && !op.Flow.Open || op.Memory != nil || def.Traits&ir.ConstantLike != 0
			if !isDeclared && library.Ops[op.Name] == nil {
				names = append(names, op.Name)
			}
		}
	}
	return names
}
