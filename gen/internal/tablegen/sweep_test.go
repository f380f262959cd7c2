package tablegen

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/defs"
	"github.com/opgen/opgen/gen/internal/model"
	"github.com/opgen/opgen/internal/testing/peer"
)

// carriedAs has a pattern for what each kind of trait becomes in an op's spec.
var carriedAs = map[string]string{
	"IsTerminator": "Terminator", "IsCommutative": "Commutative", "IsIsolatedFromAbove": "IsolatedFromAbove", "SameTypeOperands": "SameOperandsType",
	"HasRecursiveMemoryEffects": "RecursiveEffects", "HasOnlyGraphRegion": "GraphRegions", "RegionKindInterface": "GraphRegions|UnorderedRegions",
	"AlwaysSpeculatableImplTrait": "Pure|Speculatable", "RecursivelySpeculatableImplTrait": "Pure|Speculatable", "ConditionallySpeculatable": "Pure|Speculatable",
	"MemoryEffectOpInterface": "Pure|NoMemoryEffect|Reads|Writes|Allocates|Frees", "SymbolOpInterface": "Symbol", "SingleBlockImplicitTerminator": "ImplicitTerminator",
	"AllTypesMatch": "SameType|TypeOf", "AllShapesMatch": "SameShape", "AllRanksMatch": "SameRank", "AllElementTypesMatch": "SameElementType",
	"AllElementCountsMatch": "SameNumElements", "TypesMatchWith": "TypeOf|ElementOf|WithElement|Is", "PredOpTrait": "SameElementType|requires|Is",
	"ResultsBroadcastableShape": "broadcasts_to",
}

func shippedSpecs(t *testing.T) func() *model.Module {
	var files []model.SpecFile
	for _, pattern := range []string{"*.yaml", "*/*.yaml"} {
		names, err := fs.Glob(defs.FS, pattern)
		require.NoError(t, err)
		for _, name := range names {
			data, err := fs.ReadFile(defs.FS, name)
			require.NoError(t, err)
			files = append(files, model.SpecFile{Name: name, Source: "defs/" + name, Data: data})
		}
	}
	return func() *model.Module { return &model.Module{Files: files, ByPath: true} }
}

// TestEveryTraitIsAccountedFor imports each dialect of MLIR. Each trait of each op
// must be in the spec, or in a comment that is counted, or on the short list.
func TestEveryTraitIsAccountedFor(t *testing.T) {
	include := strings.TrimSpace(peer.Run(t, "", "llvm-config-22", "--includedir"))
	table, err := os.ReadFile(peer.Shared(t, "ops/dialects.tsv"))
	require.NoError(t, err)
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		columns := strings.Split(row, "\t")
		t.Run(columns[0], func(t *testing.T) {
			t.Parallel()
			var dumps []*Dump
			for file := range strings.SplitSeq(columns[1], ",") {
				file = filepath.Join(include, file)
				dump, err := Read(file, []byte(peer.Run(t, "", "llvm-tblgen-22", "--dump-json", "-I", include, "-I", filepath.Dir(file), file)))
				require.NoError(t, err)
				dumps = append(dumps, dump)
			}
			result, err := Import(columns[0], dumps, shippedSpecs(t))
			require.NoError(t, err)
			checkCounts(t, result)
			checkSyntax(t, columns[0], result.Spec)
			texts := opTexts(string(result.Spec))
			for _, dump := range dumps {
				for _, op := range dump.all("Op") {
					if op.def("opDialect").text("name") == columns[0] {
						checkTraits(t, op, texts[op.text("opName")])
					}
				}
			}
		})
	}
}

// opTexts returns the spec of each op, with the comments above it and without its prose.
func opTexts(spec string) map[string]string {
	_, ops, _ := strings.Cut(spec, "\nops:\n")
	prose := regexp.MustCompile(`(?m)^    (summary|description):.*\n((      .*)?\n)*`)
	texts := map[string]string{}
	for _, m := range regexp.MustCompile(`(?m)^(?:  #.*\n)*  "?([^\s#":]+)"?:.*\n(?:(?:    .*)?\n)*`).FindAllStringSubmatch(ops, -1) {
		texts[m[1]] = prose.ReplaceAllString(m[0], "")
	}
	return texts
}

func checkTraits(t *testing.T, op *record, text string) {
	said := regexp.MustCompile(`(?m)^ *#.*`).ReplaceAllString(text, "")
	for _, trait := range (&importer{}).flatten(op.defs("traits")) {
		name := traitName(trait)
		kind, _, _ := strings.Cut(name, "<")
		for _, class := range trait.classes {
			if carriedAs[class] != "" {
				kind = class
			}
		}
		pattern := `\b(` + cmp.Or(carriedAs[kind], regexp.QuoteMeta(kind)) + `)\b`
		refused := regexp.MustCompile(`The trait `+pattern+`.* is left out|# Looser`).MatchString(text) && (carriedAs[kind] != "" || !trait.is("PredTrait"))
		// A condition on the type of one field is joined to that field's constraint.
		joined := trait.is("PredTrait") && strings.Contains(said, " & ") && fieldType.MatchString((&importer{expanded: map[*record]string{}}).cppOf(trait.def("predicate")))
		commented := strings.Contains(text, name[:min(len(name), 300)]) && strings.Contains(text, "# The ")
		assert.True(t, regexp.MustCompile(pattern).MatchString(said) || joined || commented || refused || slices.Contains(meaningless, name), "%s: %s", op.name, name)
		if isAboutEffects(trait) && (trait.is("DeclareInterfaceMethods") || !trait.is("SideEffectsTraitBase")) {
			assert.NotRegexp(t, `traits:(?s:.*)\b(RecursiveEffects|`+carriedAs[kind]+`)\b`, said, "%s has its effects in C++", op.name)
		}
	}
}

func checkCounts(t *testing.T, result *Result) {
	counted := 0
	for _, line := range result.Shortfalls {
		if number, kind, _ := strings.Cut(line, " "); shortfall(kind) == lostTrait || shortfall(kind) == lostInterface {
			n, err := strconv.Atoi(number)
			require.NoError(t, err)
			counted += n
		}
	}
	assert.Len(t, regexp.MustCompile(`(?m)^ *# The (trait|interface|condition|case) `).FindAll(result.Spec, -1), counted)
}
