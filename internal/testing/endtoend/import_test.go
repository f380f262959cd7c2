package endtoend_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/gen"
	"github.com/opgen/opgen/internal/testing/peer"
)

// corpusDialects are those with a suite under corpus/imported.
var corpusDialects = []string{"async", "complex", "emitc", "index", "memref", "shape", "smt", "tensor", "tosa", "vector"}

// importDialects imports the named dialects of MLIR, or all of them, into a new
// module. It returns how many ops they have, and how many have their own syntax.
func importDialects(t *testing.T, names []string) (m userModule, ops, custom int) {
	m = newUserModule(t)
	include := strings.TrimSpace(peer.Run(t, "", "llvm-config-22", "--includedir"))
	for _, row := range strings.Split(strings.TrimSpace(readFile(t, peer.Shared(t, "ops/dialects.tsv"))), "\n")[1:] {
		columns := strings.Split(row, "\t")
		if names != nil && !slices.Contains(names, columns[0]) {
			continue
		}
		config := gen.ImportConfig{Dialect: columns[0], Includes: []string{include}, TableGen: "llvm-tblgen-22"}
		for file := range strings.SplitSeq(columns[1], ",") {
			config.Files = append(config.Files, filepath.Join(include, file))
		}
		var spec, report strings.Builder
		require.NoError(t, gen.Import(config, &spec, &report))
		var count, own int
		_, err := fmt.Sscanf(report.String(), columns[0]+": %d ops, %d with", &count, &own)
		require.NoError(t, err)
		assert.Equal(t, columns[2], strconv.Itoa(count), columns[0])
		if columns[0] == "spirv" || columns[0] == "ptr" {
			assert.GreaterOrEqual(t, 2*own, count, columns[0])
		}
		// Each is generated alone, so that an imported llvm does not stand in for the shipped one that others name.
		m.write(filepath.Join("specs", columns[0]+".yaml"), spec.String())
		m.run("opgen", "generate", filepath.Join("specs", columns[0]+".yaml"))
		ops, custom = ops+count, custom+own
	}
	return m, ops, custom
}

func TestImportSweep(t *testing.T) {
	names := []string{"mpi", "nvgpu", "pdl", "shard", "wasmssa"}
	floor := 90
	if os.Getenv("OPGEN_IMPORT_ALL") != "" {
		names, floor = nil, 82
	}
	m, ops, custom := importDialects(t, names)
	m.run("go", "build", "./...")
	t.Logf("%d of %d ops have their own syntax", custom, ops)
	assert.GreaterOrEqual(t, 100*custom, floor*ops)
}

func TestImportedDialectsAgreeWithMLIR(t *testing.T) {
	peer.Need(t, "mlir-opt-22")
	m, _, _ := importDialects(t, corpusDialects)
	tool := m.buildTool(corpusDialects...)

	var given, custom int
	for _, name := range corpusDialects {
		floor := map[bool]string{false: "40", true: "100"}[name == "index" || name == "complex"]
		out, err := m.try(peer.Shared(t, "conform"), tool, "imported/"+name, "-v", "--min", "98", "--min-custom", floor)
		assert.NoError(t, err, out)
		counts := regexp.MustCompile(`(\d+) of (\d+) ops`).FindStringSubmatch(out)
		own, _ := strconv.Atoi(counts[1])
		all, _ := strconv.Atoi(counts[2])
		given, custom = given+all, custom+own
		t.Log(strings.TrimSpace(out))
	}
	assert.GreaterOrEqual(t, 100*custom, 90*given)
	t.Run("verifiers", func(t *testing.T) { compareVerifiers(t, tool) })
}

// declarative matches the messages that MLIR generates from the declarative part of a definition.
var declarative = regexp.MustCompile(`op (operand|result) #\d+ must be|op (expected|requires) (\d+|zero|one|a single)[ a-z]* (operand|result)|op requires attribute|op attribute '\w+' failed to satisfy|Invalid attribute`)

// compareVerifiers damages one op of each kind in the corpus in several ways.
// Whatever MLIR then refuses by the op's declaration we must refuse too, unless
// the spec's comments own up to a looser constraint; and we must refuse nothing that it accepts.
func compareVerifiers(t *testing.T, tool string) {
	generic := regexp.MustCompile(`(?m)^ *(?:%\S+ = )?"((?:` + strings.Join(corpusDialects, "|") + `)\.[\w.]+)"\([^()]*\)( <\{.*\}>)? : \(([^()]*)\) -> ([^()]*|\(\))$`)
	files, err := filepath.Glob(filepath.Join(peer.Shared(t, "corpus/imported"), "*", "*.txtar"))
	require.NoError(t, err)
	var cases, names []string
	for _, file := range files {
		for _, op := range generic.FindAllStringSubmatch(readFile(t, file), -1) {
			if slices.Contains(names, op[1]) || strings.Contains(op[3], "<") && strings.Count(op[3], ", ") != strings.Count(strings.Split(op[0], ")")[0], ", ") {
				continue
			}
			types := slices.DeleteFunc(strings.Split(op[3], ", "), func(s string) bool { return s == "" })
			add := func(types []string, attrs, result string) {
				var args, operands []string
				for i, t := range types {
					args, operands = append(args, fmt.Sprintf("%%a%d: %s", i, t)), append(operands, fmt.Sprint("%a", i))
				}
				names = append(names, op[1])
				cases = append(cases, fmt.Sprintf(`func.func @f(%s) { "%s"(%s)%s : (%s) -> %s "a.end"() : () -> () }`,
					strings.Join(args, ", "), op[1], strings.Join(operands, ", "), attrs, strings.Join(types, ", "), result))
			}
			add(append(slices.Clone(types), "i1"), op[2], op[4])
			add(types, op[2], "none")
			add(types, "", op[4])
			add(types, regexp.MustCompile(`^ <\{(\w+) = [^,\[<]*(,|\})`).ReplaceAllString(op[2], ` <{$1 = affine_set<() : ()>$2`), op[4])
			if len(types) > 0 {
				add(types[1:], op[2], op[4])
				add(append([]string{"none"}, types[1:]...), op[2], op[4])
			}
		}
	}
	errorsOf := func(program string) map[int]string {
		_, err := peer.Try(t, strings.Join(cases, "\n// -----\n"), program, "--split-input-file", "--allow-unregistered-dialect")
		require.Error(t, err)
		found := map[int]string{}
		for _, m := range regexp.MustCompile(`(?m)^(?:within split at <stdin>:(\d+) offset |<stdin>):(\d+):\d+: error: (.*)`).FindAllStringSubmatch(err.Error(), -1) {
			start, _ := strconv.Atoi(m[1])
			line, _ := strconv.Atoi(m[2])
			found[(max(start-1, 0)+line-1)/2] = m[3]
		}
		return found
	}
	theirs, ours, compared := errorsOf("mlir-opt-22"), errorsOf(tool), 0
	for i, text := range cases {
		if theirs[i] == "" {
			assert.Empty(t, ours[i], text)
		} else if declarative.MatchString(theirs[i]) && !isLoose(t, filepath.Dir(tool), names[i]) {
			compared++
			assert.NotEmpty(t, ours[i], "%s\n%s", text, theirs[i])
		}
	}
	t.Logf("%d of %d damaged ops were compared", compared, len(cases))
	assert.Greater(t, compared, 400)
}

// isLoose reports whether an op's spec, or a constraint that it names, is marked as looser than MLIR's.
func isLoose(t *testing.T, module, op string) bool {
	dialect, mnemonic, _ := strings.Cut(op, ".")
	spec := readFile(t, module, "specs", dialect+".yaml")
	_, ops, _ := strings.Cut(spec, "\nops:")
	body := regexp.MustCompile(`\n  ` + regexp.QuoteMeta(mnemonic) + `:(\n+    .*)*`).FindString(ops)
	for _, m := range regexp.MustCompile(`\n  # Looser.*\n  (\w+):`).FindAllStringSubmatch(spec, -1) {
		if regexp.MustCompile(`\b` + m[1] + `\b`).MatchString(body) {
			return true
		}
	}
	return strings.Contains(body, "# Looser") || strings.Contains(body, "# Its default is C++")
}
