package pass_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/builtin"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/pass"
	"github.com/opgen/opgen/ir/text"
)

func Example() {
	mark := pass.Pass{Name: "mark", Configure: func(options *flag.FlagSet) pass.Func {
		name := options.String("name", "t.seen", "the attribute to set")
		return func(op *ir.Operation) error {
			op.SetAttr(*name, ir.NewUnitAttr(op.Context()))
			return nil
		}
	}}
	module, _ := text.Parse(ir.NewContext(builtin.Dialect()), "input", "module { module @inner {} }")
	pipeline, _ := pass.ParsePipeline("builtin.module(mark,builtin.module(mark{name=t.inner}))", []pass.Pass{mark})
	if err := pipeline.Run(module, pass.Options{}); err != nil {
		fmt.Println(err)
	}
	fmt.Println(text.Format(module))
	// Output:
	// module attributes {t.seen} {
	//   module @inner attributes {t.inner} {
	//   }
	// }
}

func parse(t *testing.T, src string) *ir.Operation {
	ctx := ir.NewContext(builtin.Dialect())
	ctx.AllowUnregistered(true)
	module, err := text.Parse(ctx, "input", src)
	require.NoError(t, err)
	return module
}

// logging returns a pass that notes its options and the name of each op that it runs on.
func logging(log *[]string) []pass.Pass {
	return []pass.Pass{{Name: "log", Configure: func(options *flag.FlagSet) pass.Func {
		n, loud := options.Int("n", 1, ""), options.Bool("loud", false, "")
		return func(op *ir.Operation) error {
			name, _ := op.SymbolName()
			*log = append(*log, fmt.Sprintf("%s %d %t", name, *n, *loud))
			return nil
		}
	}}}
}

func TestPipelineText(t *testing.T) {
	for src, want := range map[string][]string{
		"builtin.module()":                                nil,
		" builtin.module( log{n=2 loud} , log ) ":         {"top 2 true", "top 1 false"},
		"any(builtin.module(log,log{n=3}),log)":           {"a 1 false", "a 3 false", "b 1 false", "b 3 false", "top 1 false"},
		"builtin.module(any(any(log)),func.func(log{})) ": {"c 1 false"},
	} {
		var log []string
		pipeline, err := pass.ParsePipeline(src, logging(&log))
		require.NoError(t, err, src)
		module := parse(t, "module @top { module @a {} module @b { module @c {} } }")
		module.Context().SetThreading(false)
		require.NoError(t, pipeline.Run(module, pass.Options{}))
		assert.Equal(t, want, log, src)
	}
}

func TestMistakesInPipelineText(t *testing.T) {
	for src, want := range map[string]string{
		"":                  "starts with the op",
		"log":               "as in builtin.module(log)",
		"any(log),any(log)": "starts with the op",
		"any(nothing)":      "unknown pass 'nothing'",
		"any(log,)":         "unknown pass ''",
		"any(log":           "no closing ')'",
		"any(log))":         "needs a ',' before ')'",
		"any(log{n=1)":      "no closing '}'",
		"any(log{m=1})":     "no option 'm'",
		"any(log{n=many})":  "'many' is not a valid n",
		"any(log{n=1} log)": "needs a ','",
		"any((log))":        "needs a ','",
	} {
		_, err := pass.ParsePipeline(src, logging(nil))
		assert.ErrorContains(t, err, want, src)
	}
}

func TestAPipelineRefusesOpsThatItCannotRunOn(t *testing.T) {
	module := parse(t, `"t.op"() : () -> ()`)
	assert.ErrorContains(t, pass.NewPipeline("func.func").Run(module, pass.Options{}), "a pipeline for 'func.func'")
	pipeline := pass.NewPipeline(pass.AnyOp)
	pipeline.Nest("t.op")
	assert.ErrorContains(t, pipeline.Run(module, pass.Options{}), "not isolated")
}

func TestErrorsAreTheSameWithAndWithoutThreads(t *testing.T) {
	const modules = 200
	var reports []string
	for _, threads := range []bool{false, true} {
		module := parse(t, strings.Repeat("module {}\n", modules))
		module.Context().SetThreading(threads)
		pipeline := pass.NewPipeline(pass.AnyOp)
		pipeline.Nest(pass.AnyOp, pass.Pass{Name: "fail", Run: func(op *ir.Operation) error { return op.Errorf("fails") }})
		err := pipeline.Run(module, pass.Options{})
		require.Len(t, ir.Errors(err), modules)
		reports = append(reports, err.Error())
	}
	assert.Equal(t, reports[0], reports[1])
}

func TestAPassThatBreaksTheIRIsNamed(t *testing.T) {
	pipeline := pass.NewPipeline(pass.AnyOp, pass.Pass{Name: "break", Run: func(op *ir.Operation) error {
		op.Region(0).Append(ir.NewBlock())
		return nil
	}})
	assert.ErrorContains(t, pipeline.Run(parse(t, "module {}"), pass.Options{}), "the pass 'break' left this invalid")
	assert.NoError(t, pipeline.Run(parse(t, "module {}"), pass.Options{SkipVerify: true}))
}

func TestTraceAndTimingsNameEachPass(t *testing.T) {
	pipeline := pass.NewPipeline(pass.AnyOp)
	pipeline.Nest("builtin.module", logging(new([]string))...)
	var trace, timings strings.Builder
	require.NoError(t, pipeline.Run(parse(t, "module @a {} module @b {}"), pass.Options{Trace: &trace}))
	assert.Regexp(t, `(?s)After log.*@a.*After log.*@b`, trace.String())
	pipeline.WriteTimings(&timings)
	assert.Regexp(t, `'builtin.module' pipeline\n +[0-9.]+ +log\n`, timings.String())
}
