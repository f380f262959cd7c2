package affine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/internal/testing/peer"
	"github.com/opgen/opgen/ir"
)

const (
	same = "affine.apply affine_map<(d0) -> (d0)>"
	size = "%c = arith.constant 0 : index  %v = memref.dim %n, %c : memref<?xf32>"
	view = " : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>  %c = arith.constant 0 : index  %v = memref.dim %n, %c : memref<?xf32, strided<[1], offset: ?>>"
)

// roles says what %v may be, when it is defined in a loop with the counter %i and the carried value %carried.
var roles = map[string]string{
	"%v = arith.constant 1 : index":                                "symbol",
	"%v = arith.muli %a, %b : index":                               "symbol",
	"%v = arith.divui %a, %b : index":                              "neither",
	"%v = arith.addi %i, %a : index":                               "neither",
	`%v = "my.index"() : () -> index`:                              "neither",
	"%v = " + same + "(%a)":                                        "symbol",
	"%v = " + same + "(%i)":                                        "dimension",
	"%v = " + same + "(%carried)":                                  "neither",
	"%v = affine.min affine_map<(d0) -> (d0, 4)>(%a)":              "symbol",
	"%v = affine.min affine_map<(d0) -> (d0, 4)>(%i)":              "neither",
	"%v = affine.linearize_index [%i, %a] by (4) : index":          "dimension",
	"%u, %v = affine.delinearize_index %i into (4) : index, index": "dimension",
	"%v = tensor.dim %t, %i : tensor<?xf32>":                       "symbol",
	"%n = memref.alloc(%a) : memref<?xf32>" + size:                 "symbol",
	"%n = memref.alloc(%i) : memref<?xf32>" + size:                 "neither",
	"%n = memref.alloca(%a) : memref<?xf32>" + size:                "neither",
	"%n = memref.subview %m[%i] [%a] [1]" + view:                   "symbol",
	"%n = memref.subview %m[%a] [%i] [1]" + view:                   "neither",
	"%o = memref.alloc() : memref<4xf32>  %n = memref.cast %o : memref<4xf32> to memref<?xf32>" + size:         "symbol",
	"%o = memref.alloc() : memref<64xi8>  %n = memref.view %o[%i][%a] : memref<64xi8> to memref<?xf32>" + size: "symbol",
	"%v = affine.for %j = 0 to 4 iter_args(%k = %a) -> index { affine.yield %k : index }":                      "symbol",
	chain("%a", 100):       "symbol",
	chain("%i", 100):       "dimension",
	chain("%carried", 100): "neither",
}

// chain defines %v through many ops, each of which uses the one before it twice and is itself checked.
func chain(start string, length int) string {
	var ops strings.Builder
	fmt.Fprintf(&ops, "%%v0 = %s(%s)\n", same, start)
	for i := range length {
		if start == "%a" {
			fmt.Fprintf(&ops, "affine.load %%m[symbol(%%v%d)] : memref<?xf32>\n", i)
		}
		fmt.Fprintf(&ops, "%%v%d = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%%v%d, %%v%[2]d)\n", i+1, i)
	}
	fmt.Fprintf(&ops, "%%v = %s(%%v%d)", same, length)
	return ops.String()
}

func inLoop(ops string) string {
	return "affine.for %i = 0 to 4 iter_args(%carried = %a) -> index {\n" + ops + "\naffine.yield %i : index }"
}

// roleOf finds what a verifier lets %v be.
func roleOf(definition string, verify func(src string) error) string {
	for _, use := range []struct{ subscript, role string }{{"symbol(%v)", "symbol"}, {"%v", "dimension"}} {
		load := "\naffine.load %m[" + use.subscript + "] : memref<?xf32>"
		err := verify(inFunction(inLoop(definition + load)))
		if err == nil {
			return use.role
		}
		if !strings.Contains(err.Error(), "as a "+use.role) {
			return err.Error()
		}
	}
	return "neither"
}

func verify(src string) error {
	_, err := parse(src)
	return err
}

func TestRoles(t *testing.T) {
	for definition, want := range roles {
		assert.Equal(t, want, roleOf(definition, verify), definition)
	}
}

func TestRolesAreMLIRs(t *testing.T) {
	for definition, want := range roles {
		// MLIR takes exponential time on the chains.
		if strings.Contains(definition, "\n") {
			continue
		}
		got := roleOf(definition, func(src string) error {
			_, err := peer.Try(t, src, "mlir-opt-22", "--allow-unregistered-dialect")
			return err
		})
		assert.Equal(t, want, got, definition)
	}
}

func TestAFaultAfterALongChainIsFoundWhereverItIs(t *testing.T) {
	const (
		good = "affine.load %m[%v] : memref<?xf32>"
		bad  = "\naffine.load %m[symbol(%v)] : memref<?xf32>\n"
		when = "affine.if affine_set<(d0) : (d0 >= 0)>(%v) "
	)
	for _, uses := range []string{
		bad + good,
		good + bad,
		when + "{" + bad + "} else {" + good + "}",
		when + "{" + good + "} else {" + bad + "}",
		`"my.blocks"() ({ "my.end"() : () -> ()  ^b:` + bad + `"my.end"() : () -> () }) : () -> ()` + good,
		bad + "builtin.module { func.func @g() { return } }",
	} {
		src := inFunction(inLoop(chain("%i", 100) + uses))
		line := strings.Count(src[:strings.Index(src, bad)], "\n") + 2
		assert.ErrorContains(t, verify(src), fmt.Sprintf("test:%d:1: error: 'affine.load' op uses operand #1 as a symbol", line), uses)
	}
}

func TestRolesOfValuesThatAreDefinedLater(t *testing.T) {
	const use = "affine.load %m[%v] : memref<?xf32>\n"
	for definition, want := range map[string]string{
		"%v = " + same + "(%w)  %w = " + same + "(%v)":                  "as a dimension",
		"%n = memref.cast %n : memref<?xf32> to memref<?xf32>" + size:   "as a dimension",
		`%v = "scf.for"() ({}) : () -> index`:                           "as a dimension",
		`%v = "memref.dim"() : () -> index`:                             "as a dimension",
		`%n = "memref.subview"() : () -> memref<?xf32>` + size:          "as a dimension",
		chain("%a", 100) + `"affine.load"(%m) : (memref<?xf32>) -> f32`: "needs the attribute 'map'",
	} {
		assert.ErrorContains(t, verify(inFunction(`"my.graph"() ({`+use+definition+"}) : () -> ()")), want, definition)
	}
	assert.NoError(t, verify(inFunction(`"my.graph"() ({`+use+"%v = arith.addi %a, %b : index }) : () -> ()")))
}

func BenchmarkVerifyChain(b *testing.B) {
	for _, length := range []int{1000, 10000, 100000} {
		b.Run(fmt.Sprint(length), func(b *testing.B) {
			module := mustParse(b, inLoop(chain("%a", length)))
			for b.Loop() {
				require.NoError(b, ir.Verify(module))
			}
		})
	}
}
