// Damaged examples of every shipped op must get a verdict, and no panic or hang. Most must get MLIR's.

package arrays_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/arrays"
	"github.com/opgen/opgen/internal/testing/peer"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/text"
	"github.com/opgen/opgen/ir/transform"
)

var damagesPerOp = flag.Int("damages", 25, "how many damaged copies to make of each op in an example")

// damagedCopies returns, in generic form, a seeded choice of damaged copies of the examples on a dialect's page.
func damagedCopies(t *testing.T, ctx *ir.Context, dialect string) (copies []string) {
	page, err := os.ReadFile(filepath.Join("../../docs/dialects", dialect+".md"))
	require.NoError(t, err)
	random := rand.New(rand.NewPCG(1, 1))
	for _, example := range regexp.MustCompile("(?s)```mlir\r?\n(.*?)```").FindAllSubmatch(page, -1) {
		module := parseLoosely(t, ctx, string(example[1]))
		for i, op := range slices.Collect(module.Walk()) {
			if !strings.HasPrefix(op.Name(), dialect+".") {
				continue
			}
			damages := damagesOf(op)
			for _, chosen := range random.Perm(len(damages))[:min(len(damages), *damagesPerOp)] {
				damaged := module.Clone(&ir.Mapping{})
				damages[chosen](slices.Collect(damaged.Walk())[i])
				var src strings.Builder
				require.NoError(t, text.Print(&src, damaged, text.PrintOptions{Generic: true, LocalScope: true}))
				copies = append(copies, src.String()+"\n")
			}
		}
	}
	return copies
}

// feedConstants makes a constant of each free value that can be one, and gives every result a use.
func feedConstants(module *ir.Operation) {
	ctx, body := module.Context(), module.Region(0).Entry()
	var used []*ir.Value
	for _, op := range slices.Collect(body.Ops()) {
		used = append(used, op.Results()...)
		if op.Name() != "builtin.unrealized_conversion_cast" || op.NumOperands() > 0 || op.NumResults() != 1 {
			continue
		}
		if value := oneOf(op.Result(0).Type()); value != nil {
			state := &ir.OpState{Def: ctx.OpDef("arith.constant"), Types: []ir.Type{op.Result(0).Type()}, Attrs: []ir.NamedAttr{{Name: "value", Value: value}}}
			constant := ir.NewOperation(state)
			constant.MoveTo(ir.Before(op))
			op.Result(0).ReplaceAllUsesWith(constant.Result(0))
		}
	}
	ir.NewOperation(&ir.OpState{Def: ctx.OpDef("test.use"), Operands: used}).MoveTo(ir.AtEnd(body))
}

// oneOf returns a constant whose numbers have the bits of 1, or nil if the type has none.
func oneOf(t ir.Type) ir.Attribute {
	var bits num.Int
	var scalar ir.Attribute
	switch element := ir.ElementType(t).(type) {
	case *ir.IndexType, *ir.IntegerType:
		one := ir.NewIntegerAttr(element, 1)
		scalar, bits = one, one.Value()
	case *ir.FloatType:
		one := ir.NewFloatAttr(element, 1)
		scalar, bits = one, one.Value().Bits()
	default:
		return nil
	}
	shaped, isShaped := t.(ir.ShapedType)
	if !isShaped {
		return scalar
	}
	_, isMemRef := t.(*ir.MemRefType)
	if count, static := shaped.NumElements(); isMemRef || !static || count == 0 {
		return nil
	}
	return ir.NewDenseAttr(shaped, bits)
}

// exercise verifies a text. If it is valid, it must be printed so that it can be
// read, and stay valid when canonicalized, with constant operands too.
func exercise(ctx *ir.Context, src string) (verdict, fault error) {
	defer func() {
		if cause := recover(); cause != nil {
			fault = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	module, verdict := text.Parse(ctx, "in", src)
	if verdict != nil {
		return verdict, nil
	}
	_, err := text.Parse(ctx, "printed", text.Format(module))
	if err != nil {
		return nil, err
	}
	for _, prepare := range []func(*ir.Operation){func(*ir.Operation) {}, feedConstants} {
		prepared := module.Clone(&ir.Mapping{})
		prepare(prepared)
		if ir.Verify(prepared) == nil {
			fault = errors.Join(fault, transform.Canonicalize().Run(prepared), ir.Verify(prepared))
		}
	}
	return nil, fault
}

// ourVerdicts returns nil for each text that is valid.
func ourVerdicts(t *testing.T, ctx *ir.Context, texts []string) (verdicts []error) {
	for _, src := range texts {
		// A goroutine that hangs cannot be stopped, so the whole run ends.
		watchdog := time.AfterFunc(time.Minute, func() { panic("a hang on\n" + src) })
		verdict, fault := exercise(ctx, src)
		watchdog.Stop()
		if fault != nil {
			t.Errorf("%v\n%s", fault, src)
		}
		verdicts = append(verdicts, verdict)
	}
	return verdicts
}

var (
	errCrashed  = errors.New("MLIR crashed")
	peerMessage = regexp.MustCompile(`error: '.*`)
)

// peerVerdicts asks MLIR about many texts at once, and stops at the first on which
// it crashes. A crash loses the output, so the verdicts come from the log: a valid
// text gets to a pass, and after each text comes a mark that is quoted as an error.
func peerVerdicts(t *testing.T, texts []string) (verdicts []error) {
	const mark = "end_of_text"
	const between = chunkSeparator + mark + " = \n" + chunkSeparator
	_, failure := peer.Try(t, strings.Join(texts, between)+between, "mlir-opt-22", "--allow-unregistered-dialect", "--split-input-file",
		"--mlir-disable-threading", "--mlir-print-op-generic", "--disable-symbolication", "--strip-debuginfo", "--mlir-print-ir-before-all")
	var exit *exec.ExitError
	require.ErrorAs(t, failure, &exit)
	logs := strings.Split(failure.Error(), "\n"+mark)
	for _, log := range logs[:len(logs)-1] {
		var verdict error
		if !strings.Contains(log, "IR Dump Before") {
			verdict = fmt.Errorf("refused (%s)", peerMessage.FindString(log))
		}
		verdicts = append(verdicts, verdict)
	}
	if exit.ExitCode() != 1 {
		return append(verdicts, errCrashed)
	}
	require.Equal(t, len(texts), len(verdicts), "verdicts in MLIR's log")
	return verdicts
}

func compareVerdicts(t *testing.T, texts []string, ours []error) {
	// Where we refuse what MLIR lets through, that is mostly on purpose.
	const floor = 0.95
	// What follows a crash is sent again, so batches are small.
	const batch = 300
	var theirs []error
	for len(theirs) < len(texts) {
		theirs = append(theirs, peerVerdicts(t, texts[len(theirs):min(len(theirs)+batch, len(texts))])...)
	}
	agreed, counted := 0, 0
	for i, verdict := range theirs {
		if verdict == errCrashed {
			continue
		}
		counted++
		if (verdict == nil) == (ours[i] == nil) {
			agreed++
		} else {
			t.Logf("MLIR's verdict: %v; ours: %v\n%s", verdict, ours[i], texts[i])
		}
	}
	t.Logf("%d of %d verdicts agree, and MLIR crashes on %d more", agreed, counted, len(texts)-counted)
	assert.GreaterOrEqual(t, float64(agreed)/float64(counted), floor)
}

func TestDamagedExamples(t *testing.T) {
	for _, dialect := range contextOfAll().Dialects() {
		t.Run(dialect.Name, func(t *testing.T) {
			t.Parallel()
			ctx := contextOfAll()
			texts := damagedCopies(t, ctx, dialect.Name)
			verdicts := ourVerdicts(t, ctx, texts)
			t.Logf("%d damaged copies", len(texts))
			if slices.ContainsFunc(arrays.Dialects(), func(d *ir.Dialect) bool { return d.Name == dialect.Name }) {
				require.NotEmpty(t, texts)
				t.Run("verdicts", func(t *testing.T) { compareVerdicts(t, texts, verdicts) })
			}
		})
	}
}
