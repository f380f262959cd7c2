package impl_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/formula"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
)

var extend = flag.Bool("extend", false, "add the new entries of the vocabulary to its file")

// vocabulary lists all that a table can hold, each after the format that added it.
func vocabulary() (lines []string) {
	seen := map[reflect.Type]bool{}
	var visit func(t reflect.Type)
	visit = func(t reflect.Type) {
		for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
			t = t.Elem()
		}
		if seen[t] {
			return
		}
		seen[t] = true
		for i, words := range table.Vocabulary[t] {
			for _, word := range words {
				lines = append(lines, fmt.Sprintf("%d %s %q", i+1, t.Name(), word))
			}
		}
		for i := 0; t.Kind() == reflect.Struct && i < t.NumField(); i++ {
			f := t.Field(i)
			lines = append(lines, fmt.Sprintf("%s %s.%s %v", max(f.Tag.Get("since"), "1"), t.Name(), f.Name, f.Type))
			visit(f.Type)
		}
	}
	visit(reflect.TypeFor[table.Dialect]())
	for _, name := range slices.Collect(maps.Keys(eval.Primitives)) {
		lines = append(lines, fmt.Sprintf("%d primitive %s %s %c", eval.Since(name), name, eval.Primitives[name].Params, eval.Primitives[name].Result))
	}
	for _, name := range formula.Vocabulary() {
		lines = append(lines, "2 formula "+name)
	}
	slices.Sort(lines)
	return lines
}

// TestVocabularyOnlyGrows pins the stored format. No line of its file may change.
func TestVocabularyOnlyGrows(t *testing.T) {
	const name = "testdata/vocabulary.txt"
	data, err := os.ReadFile(name)
	require.NoError(t, err)
	pinned := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\r' || r == '\n' })
	require.Subset(t, vocabulary(), pinned, "an entry of a released format has changed")
	if *extend {
		require.NoError(t, os.WriteFile(name, []byte(strings.Join(vocabulary(), "\n")+"\n"), 0o666))
		return
	}
	assert.Equal(t, pinned, vocabulary(), "give each new entry the newest format, and run this test with -extend")
}

func TestNewerCodeDoesNotRun(t *testing.T) {
	assert.Panics(t, func() { impl.NewDialect(&impl.Dialect{Name: "d", Version: table.Version + 1}) })
	for entry, op := range map[string]*impl.Op{
		"the primitive 'later'":      {Semantics: &impl.Semantics{Eval: []impl.Expr{{Op: "+", Args: []impl.Expr{{Op: "later"}}}}}},
		"the CheckKind 'later'":      {Checks: []impl.Check{{Kind: "later"}}},
		"the ElementKind 'later'":    {Format: []impl.Element{{Kind: "later"}}},
		"the CodecKind 'later'":      {Attrs: []impl.Attr{{Codec: impl.Codec{Kind: "later"}}}},
		"the Arity 'later'":          {Operands: []impl.Field{{Arity: "later"}}},
		"the ConstraintKind 'later'": {Results: []impl.Field{{Constraint: &impl.Constraint{Kind: "later"}}}},
		"the class 'later'":          {Results: []impl.Field{{Constraint: &impl.Constraint{Kind: "builtin", Name: "later"}}}},
		"the TypeExprKind 'later'":   {Relations: []impl.Relation{{From: impl.TypeExpr{Kind: "later"}}}},
		"the set of traits":          {Traits: 1 << 30},
		"the effect":                 {Effects: []impl.Effect{{Kind: 9}}},
	} {
		op.Name = "d.op"
		ctx := ir.NewContext(impl.NewDialect(&impl.Dialect{Name: "d", Ops: []*impl.Op{op}}))
		func() {
			defer func() { assert.Contains(t, recover(), "needs "+entry) }()
			ctx.OpDef(op.Name)
		}()
	}
}

func TestADialectAsksForNoMoreThanItNeeds(t *testing.T) {
	assert.Equal(t, 1, impl.VersionFor(&impl.Dialect{Ops: []*impl.Op{{Traits: ir.Jump}}}))
	assert.Equal(t, 2, impl.VersionFor(&impl.Dialect{Ops: []*impl.Op{{Traits: ir.UnorderedRegions}}}))
	assert.Equal(t, 2, impl.VersionFor(&impl.Dialect{Ops: []*impl.Op{{Doubtful: true}}}))
}
