package every_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/builtin"
	"github.com/opgen/opgen/internal/testing/testdialect/every"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// reprinted reads one op among some values, and returns its text without the names of its results.
func reprinted(op string) (string, error) {
	const values = "\"t.f\"() ({\n^bb0(%arg0: i32, %arg1: i1, %arg2: tensor<2xf32>, %arg3: () -> ()):\n"
	c := ir.NewContext(builtin.Dialect(), every.Dialect())
	c.AllowUnregistered(true)
	module, err := text.Parse(c, "in", values+op+"\n\"t.end\"() : () -> ()\n}) : () -> ()")
	if err == nil {
		err = ir.Verify(module)
	}
	if err != nil {
		return "", err
	}
	line := strings.TrimSpace(strings.Split(text.Format(module), "\n")[3])
	if strings.HasPrefix(line, "%") {
		_, line, _ = strings.Cut(line, " = ")
	}
	return line, nil
}

func TestIdiomsWriteWhatTheyRead(t *testing.T) {
	for _, op := range []string{
		"every.compact %arg0, %arg0, %arg0 : i32",
		"every.compact %arg0, %arg1 : (i32, i1) -> i32",
		"every.compact %arg3 : (() -> ()) -> (() -> ())",
		"every.either %arg1, %arg0, %arg0 : i1, i32",
		"every.either %arg1, %arg0, %arg1 : (i1, i32, i1) -> i32",
		"every.pair %arg2, %arg2 : tensor<2xcomplex<f32>>",
		"every.pair %arg2, %arg2 : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>",
		"every.bundle %arg0, %arg1 : tuple<i32, i1>",
		"every.bundle  : tuple<>",
		"every.barrier(%arg0, %arg3) : i32, () -> ()",
		"every.barrier()",
		"every.probe %arg0 : i32",
		"every.probe %arg0 : (i32) -> i1",
		"every.literal is dense<1> : tensor<2xi8>",
		"every.window async %arg0, %arg0, [0:4, -1:8:2]",
		"every.window []",
		"every.tiled 0x16 on 4x?x0x8 as e8m23",
		"every.tiled 2x2 on [] as e1m0",
		`every.noted @"a b" high "bias|lod" cares[low, high] align 4, 8 within <upper = [4, ?], lower = [?]>`,
		`every.noted @f low "none" cares[] within <upper = []>`,
		`every.picked(a: %arg0, "b c": %arg0) [except(1, -2)] {care = high, t.flag = unit, t.n = 1 : i8}`,
		"every.picked() [all]",
		"every.picked() [3]",
		"every.picked() []",
		"every.cased",
		// These have no text in their formats.
		`"every.bundle"(%arg0) : (i32) -> tuple<i1>`,
		`"every.picked"(%arg0) <{list = array<i64>, names = []}> : (i32) -> ()`,
		`"every.picked"() <{all, list = array<i64: 1>, names = []}> : () -> ()`,
		`"every.cased"() <{cases = array<i64: 1>}> : () -> ()`,
		`"every.bundle"() : () -> i1`,
		`"every.barrier"(%arg0) : (i32) -> i1`,
		`"every.literal"() <{value = 1 : i8}> : () -> i1`,
		`"every.literal"() <{value = [1]}> : () -> i1`,
		`"every.window"() <{limits = array<i64>, starts = array<i64: 1>, strides = array<i64: 1>}> : () -> ()`,
		`"every.tiled"() <{exponent = -1 : i8, grid = array<i64>, m = 1 : i32, mantissa = 1 : i32, n = 1 : i32}> : () -> ()`,
		`"every.tiled"() <{exponent = 1 : i8, grid = array<i64: 1, -1>, m = 1 : i32, mantissa = 1 : i32, n = 1 : i32}> : () -> ()`,
	} {
		got, err := reprinted(op)
		require.NoError(t, err, op)
		assert.Equal(t, op, got)
	}
}

func TestIdiomsPreferTheShortForm(t *testing.T) {
	for op, want := range map[string]string{
		"every.compact %arg0 : (i32) -> i32":                       "every.compact %arg0 : i32",
		"every.either %arg1, %arg0, %arg0 : (i1, i32, i32) -> i32": "every.either %arg1, %arg0, %arg0 : i1, i32",
		"every.probe %arg0 : (i32) -> ()":                          "every.probe %arg0 : i32",
		"every.window [0:4:1]":                                     "every.window [0:4]",
	} {
		got, err := reprinted(op)
		require.NoError(t, err, op)
		assert.Equal(t, want, got)
	}
}

func TestTypesThatAreKeptAsText(t *testing.T) {
	c := ir.NewContext(builtin.Dialect(), every.Dialect())
	c.AllowUnregistered(true)
	for body, want := range map[string]string{
		"i32, Shared":              "i32",
		"tuple<i1, f32>":           "tuple<i1, f32>",
		"(i1, i8) -> i1, 2":        "(i1, i8) -> i1",
		`!far.name<"a\", >">, Own`: `!far.name<"a\", >">`,
		"4xf32":                    "",
	} {
		pointer := "!far.ptr<" + body + ">"
		module, err := text.Parse(c, "in", `%p, %t = "t.a"() : () -> (`+pointer+`, !far.token<1>) %r = every.deref %p, %t : `+pointer)
		if want == "" {
			assert.ErrorContains(t, err, "the type of 'result' does not follow")
			continue
		}
		require.NoError(t, err)
		assert.Equal(t, want, module.Region(0).Entry().Last().Result(0).Type().String())
	}
}

func TestIdiomsRefuseWrongText(t *testing.T) {
	for op, want := range map[string]string{
		"every.compact %arg0, %arg0 : (i32) -> i32":       "expected types for 2 operands, but found 1",
		"every.compact %arg0 : (i32) -> ()":               "0 types for 'result'",
		"every.either %arg1, %arg0, %arg0 : i32":          "expected ','",
		"every.pair %arg2, %arg2 : tensor<2xf32>":         "complex numbers",
		"every.bundle %arg0 : i32":                        "expected a tuple type",
		"every.bundle %arg0 : tuple<>":                    "expected types for 1 operand, but found 0",
		"every.barrier(%arg0) : i32, i32":                 "expected types for 1 operand, but found 2",
		"every.literal is [1]":                            "a value that has a type",
		"every.window %arg0 []":                           "expected ','",
		"every.tiled 2x2x2 on 1 as e1m1":                  "expected 2 sizes",
		"every.tiled 2x? on 1 as e1m1":                    "'n' is out of range for i32",
		"every.tiled 2x2 on 1 as e300m1":                  "'exponent' is out of range for i8",
		"every.tiled 2x2 on 1 as e1m99999999999999999999": "out of range",
		"every.tiled 2x2 on 1 as f32":                     "such as e8m23",
		"every.picked() [] {care = low, care = high}":     "occurs twice",
		"every.picked(a %arg0) []":                        "expected ':'",
		`every.noted @f middling "none"`:                  "one of low, high",
	} {
		_, err := reprinted(op)
		assert.ErrorContains(t, err, want, op)
	}
}
