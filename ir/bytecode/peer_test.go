package bytecode_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/internal/testing/peer"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

func mlirOpt(t *testing.T, input string, flags ...string) string {
	return peer.Run(t, input, "mlir-opt-22", append(flags, "--allow-unregistered-dialect")...)
}

func TestEveryVersionIsRead(t *testing.T) {
	for version := range 7 {
		data := mlirOpt(t, sample(t), "--emit-bytecode", fmt.Sprint("--emit-bytecode-version=", version))
		want := sample(t)
		if version < 5 { // which have no place for the properties of an unregistered op
			want = mlirOpt(t, data, "--mlir-print-debuginfo", "--mlir-print-op-generic")
		}
		assert.Equal(t, parse(t, want).text(t), read(t, data).text(t), "version %d", version)
	}
}

func TestMLIRReadsTheSample(t *testing.T) {
	assert.Equal(t, mlirOpt(t, sample(t), "--mlir-print-debuginfo"), mlirOpt(t, parse(t, sample(t)).write(t), "--mlir-print-debuginfo"))
}

// useOrders lists for each value the places of its uses, in their order.
func useOrders(module *ir.Operation) (orders []string) {
	places := map[*ir.Operation]int{}
	for op := range module.Walk() {
		places[op] = len(places)
	}
	for _, v := range values(module) {
		var order string
		for use := range v.Uses() {
			order += fmt.Sprintf("%d.%d ", places[use.Owner()], use.Index())
		}
		orders = append(orders, order)
	}
	return orders
}

func values(module *ir.Operation) (all []*ir.Value) {
	for op := range module.Walk() {
		all = append(all, op.Results()...)
		for _, region := range op.Regions() {
			for block := range region.Blocks() {
				all = append(all, block.Args()...)
			}
		}
	}
	return all
}

const manyUses = `"a.f"() ({
^entry(%a: i1, %b: i1):
  "a.use"(%b, %c#1, %c#1, %a) ({ "a.use"(%a, %c#0, %b, %d, %d) : (i1, i1, i1, i1, i1) -> () }) : (i1, i1, i1, i1) -> ()
  %c:2 = "a.pair"(%c#1, %a, %a, %a) : (i1, i1, i1, i1) -> (i1, i1)
  %d = "a.one"(%a, %a, %a, %a, %a, %a, %b, %c#0, %d) : (i1, i1, i1, i1, i1, i1, i1, i1, i1) -> i1
}) : () -> ()`

func TestUseOrdersAreKept(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 40 {
		f := read(t, parse(t, manyUses).write(t))
		for _, v := range values(f.module) {
			uses := slices.Collect(v.Uses())
			for range round % 4 {
				i, j := random.IntN(len(uses)), random.IntN(len(uses))
				uses[i], uses[j] = uses[j], uses[i]
			}
			for _, use := range slices.Backward(uses) {
				use.Set(v)
			}
		}
		want := useOrders(f.module)
		ir.NewOperation(&ir.OpState{Def: f.module.Context().OpDef("a.detached"), Operands: values(f.module)})
		assert.Equal(t, want, useOrders(read(t, f.write(t)).module))
	}
}

// MLIR prints the users of a value in the order of its uses.
func TestUseOrdersAgreeWithMLIR(t *testing.T) {
	users := func(data string) string { return mlirOpt(t, data, "--mlir-print-value-users") }
	const uses = 12
	src := `%v = "a.def"() : () -> i1` + strings.Repeat("\n"+`"a.use"(%v) : (i1) -> i1`, uses)
	for _, moved := range [][]int{{0, 1, 2}, {3, 9, 4, 11, 0, 7, 5, 1}} { // few are stored as pairs
		f := parse(t, src)
		v := values(f.module)[0]
		order := slices.Collect(v.Uses())
		for i := 1; i < len(moved); i++ {
			order[moved[i-1]], order[moved[i]] = order[moved[i]], order[moved[i-1]]
		}
		for _, use := range slices.Backward(order) {
			use.Set(v)
		}
		listed := func(module *ir.Operation) string {
			var names []string
			for _, place := range strings.Fields(useOrders(module)[0]) {
				var index int
				_, err := fmt.Sscanf(place, "%d.0", &index)
				require.NoError(t, err)
				names = append(names, fmt.Sprint("%", index-1))
			}
			return "// users: " + strings.Join(names, ", ") + "\n"
		}
		assert.Contains(t, users(f.write(t)), listed(f.module))
		theirs := mlirOpt(t, f.write(t), "--emit-bytecode")
		assert.Contains(t, users(theirs), listed(read(t, theirs).module))
	}
}

// inBulk has one mlir-opt work on each input by itself. The output for one that it refuses is empty.
func inBulk(t *testing.T, inputs []string, flags ...string) []string {
	const marker = "@@ next input @@"
	flags = append(flags, "--allow-unregistered-dialect", "--mlir-disable-threading", "--split-input-file="+marker, "--output-split-marker="+marker)
	out, _ := peer.Try(t, strings.Join(inputs, marker), "mlir-opt-22", flags...)
	outputs := strings.Split(out, marker+"\n")
	require.Len(t, outputs, len(inputs))
	return outputs
}

var inFull = []string{"--mlir-print-op-generic", "--mlir-print-local-scope", "--mlir-print-debuginfo"}

func printInFull(t *testing.T, module *ir.Operation) string {
	var out strings.Builder
	require.NoError(t, text.Print(&out, module, text.PrintOptions{Generic: true, LocalScope: true, DebugInfo: true}))
	return strings.TrimSpace(out.String())
}

// checkAgainstMLIR takes each program both ways, and returns how many MLIR gets back from its own bytecode.
func checkAgainstMLIR(t *testing.T, programs []string) (checked int) {
	texts := inBulk(t, programs, inFull...)
	// MLIR reads only one file of bytecode at a time, so the programs go back to it as parts of one module.
	merged := parse(t, "")
	flush := func() {
		got := strings.TrimSpace(mlirOpt(t, merged.write(t), inFull...))
		assert.Equal(t, strings.Split(printInFull(t, merged.module), "\n"), strings.Split(got, "\n"))
		merged = parse(t, "")
	}
	for i, theirs := range inBulk(t, texts, "--emit-bytecode") {
		want := strings.TrimSpace(texts[i])
		if want == "" {
			continue
		}
		f, err := tryRead(theirs)
		if err != nil || printInFull(t, f.module) != want {
			back, _ := peer.Try(t, theirs, "mlir-opt-22", append(inFull, "--allow-unregistered-dialect")...)
			assert.NotEqual(t, want, strings.TrimSpace(back), "MLIR gets this back, and we do not: %v", err)
			continue
		}
		part, err := text.Parse(merged.module.Context(), "part", want)
		if err != nil { // two programs give one struct different bodies
			flush()
			part, err = text.Parse(merged.module.Context(), "part", want)
		}
		require.NoError(t, err)
		wrapper := ir.NewModule(part.Context(), ir.Location{})
		part.MoveTo(ir.AtEnd(wrapper.Region(0).Entry()))
		wrapper.MoveTo(ir.AtEnd(merged.module.Region(0).Entry()))
		checked++
		if strings.Contains(want, "distinct[") { // of which one in text would have all be stored as text
			flush()
		}
	}
	flush()
	return checked
}

// Every shipped op has an example, so this checks the properties of each.
func TestDocumentedExamplesGoBothWays(t *testing.T) {
	var programs []string
	for _, dialect := range newContext().Dialects() {
		if dialect.Name == "kernel" { // which MLIR does not have
			continue
		}
		page := contents(t, filepath.Join("../../docs/dialects", dialect.Name+".md"))
		for _, example := range regexp.MustCompile("(?s)```mlir\r?\n(.*?)```").FindAllStringSubmatch(page, -1) {
			module, err := text.ParseWith(newContext(), "example", example[1], text.ParseOptions{DefineFreeValues: true})
			if err == nil {
				programs = append(programs, text.Format(module))
			}
		}
	}
	checked := checkAgainstMLIR(t, programs)
	t.Logf("%d of %d examples", checked, len(programs))
	assert.Greater(t, checked, 500)
	assert.Greater(t, checked*100, len(programs)*95)
}
