package endtoend_test

// This file checks that whatever spec opgen accepts compiles, passes go vet,
// and makes ops that read back as they were built, in any order and under any default dialect.

import (
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/opgen/opgen/gen"
	"github.com/opgen/opgen/internal/testing/seeded"
)

var (
	randomDialects = strings.Fields("a ir impl text testing loc int flags rewrite irtest examples v op Nil args symbols")
	randomNames    = strings.Fields(`value type in default func range map len nil true int string any b c e v o s a op err ir impl
		text loc location format scan seek read_byte write_byte gob_encode error unwrap is as result result_type operands results
		build dialect context name op_name set_value theType x_1 _x lock attributes element params init main flags stage0`)
	randomCases    = slices.Concat(randomNames[:12], []string{"loc", "i32", "a.b", "c-d", "x y", "1st", `q"`, "none", "attributes", "unit"})
	randomLiterals = strings.Fields("to with as loc i32 attributes true x.y , : = -> * + ? | - < > ( ) [ ]")
	randomTexts    = []string{"", `say "hi"`, "`tick`", "100%d", "*/ /*", "a\nb\n\nc", `back\slash`, "$1 ir.X", "é\u2028\ufeff", "+build x", "go:generate x", "#a.b !c<", "\t\x00"}
)

// randomKind is a constraint, with Go expressions that meet it and a default that does.
type randomKind struct {
	constraint, byDefault string
	values                []string
}

func randomPlainAttrs() []randomKind {
	kind := func(constraint, byDefault string, values ...string) randomKind {
		return randomKind{constraint, byDefault, values}
	}
	return []randomKind{
		kind("I64Attr", "4", "4", "-1<<63"), kind("UI8Attr", "255", "0", "255"), kind("IndexAttr", "0", "0", "-7"),
		kind("uint64", "1", "1<<64-1"), kind("F32Attr", "1", "1", "-0.1", "1e30"), kind("BoolAttr", "true", "true", "false"),
		kind("UnitAttr", "", "true", "false"), kind("FlatSymbolRefAttr", "f", `"f"`, `"a b"`), kind("SymbolNameAttr", "", `"g"`, `"1"`),
		kind("TypeAttr", "i32", "c.I(32)", "ir.NewFunctionType(c, nil, nil)"), kind("DenseI64ArrayAttr", "[1, 2]", "[]int64{}", "[]int64{1, 2}"),
		kind("ArrayOf(I32Attr)", "[]", "[]int32{}", "[]int32{3, -3}"), kind("DictionaryAttr", "{}", "ir.NewDictAttr(c)"),
		kind("AnyAttr", "unit", "ir.NewUnitAttr(c)", `ir.NewStringAttr(c, "s")`, `ir.NewTypedStringAttr(c.I(8), "s")`, "ir.NewIntegerAttr(c.I(64), 1)", "ir.NewTypeAttr(c.Index())"),
		kind("IntegerAttr", "", "ir.NewIntegerAttr(c.I(64), 1)", "ir.NewBoolAttr(c, true)"),
	}
}

// randomDefinition is one line of a spec, and what it adds once it is accepted.
type randomDefinition struct {
	section, name string
	body          map[string]any
	accept        func()
}

// randomModule grows a module one dialect at a time.
type randomModule struct {
	*rand.Rand
	dir string
	// dialect is the one being written, and alias its package's name in the test.
	dialect, alias       string
	types, attrs, lists  []randomKind
	imports, cases, uses []string
	opNames              []string
	drawn                int
}

func randomPick[T any](m *randomModule, items []T) T { return items[m.IntN(len(items))] }

func (m *randomModule) oneIn(n int) bool { return m.IntN(n) == 0 }

func (m *randomModule) distinct(names []string, n int) (chosen []string) {
	for _, i := range m.Perm(len(names))[:n] {
		chosen = append(chosen, names[i])
	}
	return chosen
}

func randomGoName(name string) (camel string) {
	for _, word := range regexp.MustCompile(`[A-Za-z0-9]+`).FindAllString(name, -1) {
		camel += strings.ToUpper(word[:1]) + word[1:]
	}
	return camel
}

// randomField is a field or a parameter.
type randomField struct {
	name, part string
	kind       randomKind
	body       map[string]any
	// skippable fields have no stage, and those that mayBeAbsent can be anchors.
	skippable, mayBeAbsent bool
}

func (m *randomModule) field(name, part string, kind randomKind) randomField {
	return randomField{name: name, part: part, kind: kind, body: map[string]any{"type": kind.constraint, "summary": "S " + randomPick(m, randomTexts)}}
}

func (f *randomField) wrap(outer string) {
	f.body["type"], f.mayBeAbsent = fmt.Sprintf("%s(%s)", outer, f.body["type"]), true
	f.skippable = f.skippable || outer == "Optional"
}

func (m *randomModule) attribute(name, part string, kind randomKind) randomField {
	if m.oneIn(8) {
		text := randomPick(m, randomTexts)
		kind = randomKind{"builtin.StringAttr", text, []string{strconv.Quote(text), `"other"`}}
	}
	f := m.field(name, part, kind)
	if m.oneIn(3) {
		f.wrap("Optional")
	}
	if kind.byDefault != "" && m.oneIn(3) {
		f.body["default"] = kind.byDefault
	}
	f.skippable = f.skippable || f.body["default"] != nil || kind.constraint == "UnitAttr"
	f.mayBeAbsent = f.skippable
	return f
}

func (m *randomModule) enum(name string) randomDefinition {
	name = randomGoName(name) + "Kind"
	cases, flags := m.distinct(randomCases, 3), m.oneIn(2)
	kind := randomKind{constraint: m.dialect + "." + name, byDefault: cases[1]}
	for _, c := range cases {
		kind.values = append(kind.values, m.alias+"."+name+randomGoName(c))
	}
	body := map[string]any{"flags": flags, "cases": []any{cases[0], cases[1], map[string]string{cases[2]: randomPick(m, []string{"4", "0x80000000"})}}}
	if flags {
		kind.values = append(kind.values, kind.values[0]+"|"+kind.values[2], "0")
		body["separator"], body["quoted"] = randomPick(m, []string{"|", ", ", " | "}), m.oneIn(3)
	}
	if m.oneIn(2) {
		body["storage"] = randomPick(m, []string{"i32", "si32", "ui64"})
	} else if m.oneIn(2) {
		body["format"] = "`<` $value `>`"
	}
	return randomDefinition{"enums", name, body, func() {
		list := "[]" + m.alias + "." + name
		m.attrs = append(m.attrs, kind, kind)
		m.lists = append(m.lists, randomKind{"List(" + kind.constraint + ")", "", []string{
			list + "{" + strings.Join(kind.values, ", ") + "}", list + "{" + randomPick(m, kind.values) + "}",
		}})
	}}
}

func (m *randomModule) parametric(name, section string) randomDefinition {
	if name == "any" || name == "type" {
		name += ".of" // or it would hide a predefined constraint that fields use
	}
	goName := randomGoName(name) + map[string]string{"types": "Type", "attributes": "Attr"}[section]
	var params []randomField
	var pieces []string
	for _, name := range m.distinct(randomNames, m.IntN(4)) {
		kind := randomPick(m, randomPick(m, [][]randomKind{m.attrs, m.attrs, m.types}))
		if m.oneIn(8) && len(m.lists) > 0 {
			kind = randomPick(m, m.lists)
		}
		if m.oneIn(6) {
			kind = randomPick(m, []randomKind{
				{"List(AnyType)", "", []string{"[]ir.Type{}", "[]ir.Type{c.I(1), c.Index()}"}},
				{"List(int64)", "", []string{"[]int64{}", "[]int64{-1, 2}"}}, {"List(string)", "", []string{"[]string{}", `[]string{"a", ""}`}},
			})
		}
		f := m.attribute(name, "params", kind)
		params, pieces = append(params, f), append(pieces, m.piece(f, "$"+name))
	}
	body := randomBody(params)
	if len(params) > 0 && !m.oneIn(4) {
		inner := strings.Join(pieces, " ")
		brackets := randomPick(m, []string{"`<` %s `>`", "`<` %s `>`", "`(` %s `)`", "%s"})
		body["format"] = fmt.Sprintf(brackets, randomPick(m, []string{"params", "struct(params)", inner, inner, inner}))
	}
	if m.oneIn(5) {
		body["alias"] = randomPick(m, randomNames)
	}
	kind := randomKind{constraint: m.dialect + "." + goName}
	for range 3 {
		call, with := m.alias+".New"+goName+"(c", ""
		for _, f := range params {
			if value := randomPick(m, f.kind.values); !f.skippable {
				call += ", " + value
			} else if m.oneIn(2) {
				with += ".With" + randomGoName(f.name) + "(" + value + ")"
			}
		}
		kind.values = append(kind.values, call+")"+with)
	}
	return randomDefinition{section, name, body, func() {
		if section == "types" {
			m.types = append(m.types, kind)
			kind.constraint = "TypeAttrOf(" + kind.constraint + ")"
		}
		m.attrs = append(m.attrs, kind)
	}}
}

// piece returns the part of a format that writes a field as text.
func (m *randomModule) piece(f randomField, text string) string {
	literal := "`" + randomPick(m, randomLiterals) + "` "
	if m.oneIn(3) { // a word that may also start the next op
		literal = "`" + randomPick(m, []string{"", "", m.dialect + "."}) + randomPick(m, m.opNames) + "` "
	}
	anchored := strings.Replace(text+" ", " ", "^ ", 1)
	switch choice := m.IntN(6); {
	case choice == 0:
		return text
	case choice == 1:
		return literal + text
	case choice == 2 && f.mayBeAbsent:
		return "(" + literal + anchored + ")?"
	case choice == 3 && f.mayBeAbsent:
		return "(" + anchored + "):(" + literal + ")?"
	case choice == 4 && f.mayBeAbsent:
		return "(`" + f.name + "` `(` " + anchored + "`)`)?"
	}
	return "`[` " + text + " `]`"
}

func randomBody(fields []randomField) map[string]any {
	body := map[string]any{}
	for _, f := range fields {
		list, _ := body[f.part].([]any)
		body[f.part] = append(list, map[string]any{f.name: f.body})
	}
	return body
}

// values returns an operand or a result, whose kind holds the arguments of its setter.
func (m *randomModule) values(name, part string) randomField {
	kind := randomPick(m, m.types)
	f := m.field(name, part, kind)
	item := func() string {
		return fmt.Sprintf(map[string]string{"operands": "value(b, %s)", "results": "%s"}[part], randomPick(m, kind.values))
	}
	f.kind.values = []string{item(), item()}
	switch choice := m.IntN(8); {
	case choice == 0:
		f.wrap("Optional")
	case choice == 1 && part == "operands":
		f.wrap("Variadic")
		f.wrap("Variadic")
		f.kind.values = []string{"", "nil", "[]*ir.Value{" + item() + ", " + item() + "}, nil"}
	case choice <= 3:
		f.wrap("Variadic")
		f.kind.values = []string{"", item(), item() + ", " + item()}
		if choice == 3 {
			f.wrap("Optional")
		}
	case choice == 4 && part == "operands":
		f.kind.constraint, f.body["type"] = "I32", "Assumed(I32)"
	case part == "results":
		// A type that the builder cannot infer gives the result a stage.
		f.body["type"] = "AnyType"
	}
	return f
}

func (m *randomModule) opFields() (fields []randomField, terminator bool) {
	names := m.distinct(randomNames, 9)
	add := func(count int, field func(name string) randomField) {
		for _, name := range names[:count] {
			fields = append(fields, field(name))
		}
		names = names[count:]
	}
	add(m.IntN(3), func(name string) randomField { return m.values(name, "operands") })
	add(m.IntN(4), func(name string) randomField { return m.attribute(name, "attributes", randomPick(m, m.attrs)) })
	add(m.IntN(3)*m.IntN(2), func(name string) randomField {
		if len(fields) > 0 && fields[0].part == "operands" && !fields[0].skippable && m.oneIn(3) {
			source := fields[0]
			if lists := strings.Count(source.body["type"].(string), "Variadic"); lists == 0 {
				return m.field(name, "results", randomKind{constraint: "TypeOf(" + source.name + ")"})
			} else if lists == 1 {
				return m.field(name, "results", randomKind{constraint: "Variadic(TypeOf(" + source.name + "))"})
			}
		}
		return m.values(name, "results")
	})
	terminator = m.oneIn(5)
	if terminator {
		add(m.IntN(2), func(name string) randomField {
			return m.field(name, "successors", randomPick(m, []randomKind{
				{"AnySuccessor", "", []string{"next"}}, {"Variadic(AnySuccessor)", "", []string{"", "next, next"}},
			}))
		})
	}
	add(m.IntN(4)/3, func(name string) randomField {
		f := m.field(name, "regions", randomPick(m, []randomKind{{constraint: "AnyRegion"}, {"Variadic(AnyRegion)", "", []string{"0", "2"}}}))
		f.mayBeAbsent = true
		return f
	})
	return fields, terminator
}

func (m *randomModule) opFormat(fields []randomField) string {
	pieces := []string{randomPick(m, []string{"attr-dict", "attr-dict-with-keyword", "prop-dict attr-dict"})}
	var clauses []string
	var rider string // a field that waits to share the group of a later one
	functional := m.oneIn(5)
	if functional {
		pieces = append(pieces, "`:` functional-type(operands, results)")
	}
	for _, f := range fields {
		text, typed := "$"+f.name, "type($"+f.name+")"
		switch {
		case f.part == "attributes" && m.oneIn(5), f.part == "results" && (functional || f.kind.values == nil):
			continue
		case f.part == "attributes" && m.oneIn(5):
			text = "qualified(" + text + ")"
		case f.part == "results":
			text = typed
		case f.part == "operands" && !functional && (f.kind.constraint != "I32" || m.oneIn(2)):
			text += " `:` " + typed
		}
		if f.mayBeAbsent && rider == "" && m.oneIn(3) {
			rider = text
			continue
		} else if f.mayBeAbsent && rider != "" {
			text, rider = text+" `and` "+rider, ""
		}
		if f.mayBeAbsent && m.oneIn(6) {
			clauses = append(clauses, "`"+f.name+"` "+text)
		} else {
			pieces = append(pieces, m.piece(f, text))
		}
	}
	if rider != "" {
		pieces = append(pieces, "`(` "+rider+" `)`")
	}
	if len(clauses) > 0 {
		pieces = append(pieces, "oilist("+strings.Join(clauses, " | ")+")")
	}
	return strings.Join(m.distinct(pieces, len(pieces)), " ")
}

func (m *randomModule) op(name string) randomDefinition {
	if m.oneIn(4) {
		name += "." + randomPick(m, randomNames)
	}
	fields, terminator := m.opFields()
	body := randomBody(fields)
	if terminator {
		body["traits"] = []string{"Terminator"}
	}
	if !m.oneIn(10) {
		body["format"], body["ambiguous_format"] = m.opFormat(fields), m.oneIn(3)
	}
	if last := len(fields) - 1; last >= 0 && fields[last].part == "regions" && !terminator {
		body["traits"] = randomPick(m, [][]string{{"NoTerminator"}, {"NoTerminator", "SingleBlock"}, {"ImplicitTerminator(finish)"}})
	}
	return randomDefinition{"ops", name, body, func() {
		for range 3 {
			chain := m.alias + ".New" + randomGoName(name) + "Builder(b, loc)"
			for _, f := range fields {
				if f.kind.values != nil && (!f.skippable || m.oneIn(2)) {
					chain += "." + randomGoName(f.name) + "(" + randomPick(m, f.kind.values) + ")"
				}
			}
			chain += ".Build()"
			// Results may follow from the first field, so only a later one is replaced.
			if len(fields) > 1 && fields[1].part == "operands" && m.oneIn(2) {
				f := fields[1]
				chain = "op := " + chain + "; b = ir.NewBuilder(c).At(ir.Before(op.Operation())); op.Set" + randomGoName(f.name) + "(" + randomPick(m, f.kind.values) + ")"
			}
			format, _ := body["format"].(string)
			m.cases = append(m.cases, fmt.Sprintf("{%q, %q, %q, %t, func(c *ir.Context, b *ir.Builder, next *ir.Block) { %s }},", m.dialect, name, format, terminator, chain))
		}
	}}
}

var randomMistake = regexp.MustCompile(`(?m)^defs.\w+\.yaml:(\d+):\d+: error: .*; `)

// extend generates the dialect with those of the new definitions that opgen
// accepts, and returns all that it then has.
func (m *randomModule) extend(t *testing.T, old, fresh []randomDefinition) []randomDefinition {
	for i := range fresh {
		fresh[i].body["summary"], fresh[i].body["description"] = "S "+randomPick(m, randomTexts), randomPick(m, randomTexts)+" d"
	}
	for {
		lines, owners := []string{"dialect: " + m.dialect}, map[string]int{}
		all := slices.Concat(old, fresh)
		for i, d := range all {
			if i == 0 || all[i-1].section != d.section {
				lines = append(lines, d.section+":")
			}
			body, err := json.Marshal(d.body)
			require.NoError(t, err)
			lines = append(lines, fmt.Sprintf("  %q: %s", d.name, strings.ReplaceAll(string(body), "\ufeff", `\ufeff`)))
			owners[strconv.Itoa(len(lines))] = i - len(old)
		}
		require.NoError(t, os.WriteFile(filepath.Join(m.dir, "defs", m.dialect+".yaml"), []byte(strings.Join(lines, "\n")), 0o666))
		err := gen.Generate(gen.Config{Dir: m.dir, Dialects: []string{m.dialect}, Warnings: io.Discard})
		if err == nil {
			for _, d := range fresh {
				d.accept()
			}
			return all
		}
		mistakes := randomMistake.FindAllStringSubmatch(err.Error(), -1)
		require.NotEmpty(t, mistakes, "a refusal needs a position and a remedy: %v", err)
		for _, mistake := range mistakes {
			i, found := owners[mistake[1]]
			require.True(t, found && i >= 0, "the mistake is not in a new definition: %v", err)
			fresh[i].body = nil
		}
		fresh = slices.DeleteFunc(fresh, func(d randomDefinition) bool { return d.body == nil })
	}
}

func (m *randomModule) addDialect(t *testing.T, seed uint64) {
	const ops = 24
	n := len(m.imports)
	m.Rand = rand.New(rand.NewPCG(seed, uint64(n)))
	m.dialect, m.alias = randomDialects[n%len(randomDialects)]+strings.Repeat("x", n/len(randomDialects)), "d"+strconv.Itoa(n)
	m.imports = append(m.imports, fmt.Sprintf("%s %q", m.alias, "example.com/m/dialects/"+strings.ToLower(m.dialect)))
	m.uses = append(m.uses, fmt.Sprintf("%q: %s.Dialect,", m.dialect, m.alias))
	m.opNames = append(m.distinct(randomNames, ops-4), "to", "i32", "true", "unit")
	var accepted []randomDefinition
	round := func(names []string, define func(name string) randomDefinition) {
		var fresh []randomDefinition
		for _, name := range names {
			fresh = append(fresh, define(name))
		}
		accepted = m.extend(t, accepted, fresh)
	}
	round(m.distinct(randomNames, 2), m.enum)
	round(m.distinct(randomNames, 3), func(name string) randomDefinition { return m.parametric(name, "types") })
	round(m.distinct(randomNames, 3), func(name string) randomDefinition { return m.parametric(name, "attributes") })
	accepted = m.extend(t, accepted, []randomDefinition{
		{"ops", "finish", map[string]any{"traits": "Terminator", "format": "attr-dict"}, func() {}},
		{"ops", "scope", map[string]any{"regions": []any{map[string]string{"body": "AnyRegion"}}, "default_dialect": m.dialect, "format": "$body attr-dict"}, func() {}},
	})
	round(m.opNames, m.op)
	m.drawn += ops
	// The next dialect sees a few of these definitions, and the plain kinds as often as before.
	m.lists = nil
	m.types = append(m.types[:3], m.types[max(3, len(m.types)-1):]...)
	m.attrs = append(randomPlainAttrs(), randomPick(m, m.attrs), randomPick(m, m.attrs))
}

func TestRandomSpecs(t *testing.T) {
	checkout, err := filepath.Abs(filepath.Join("..", "..", ".."))
	require.NoError(t, err)
	m := &randomModule{dir: t.TempDir(), attrs: randomPlainAttrs(), types: []randomKind{
		{"I32", "i32", []string{"c.I(32)"}},
		{"AnyType", "index", []string{"c.Index()", "ir.NewFunctionType(c, nil, nil)", "ir.NewVectorType(c.I(8), 2)"}},
		{"AnyInteger", "", []string{"c.I(1)", "c.I(64)"}},
	}}
	write := func(name, text string) {
		require.NoError(t, os.WriteFile(filepath.Join(m.dir, name), []byte(text), 0o666))
	}
	require.NoError(t, os.Mkdir(filepath.Join(m.dir, "defs"), 0o777))
	const opgen = "github.com/opgen/opgen"
	write("go.mod", fmt.Sprintf("module example.com/m\n\ngo 1.26.0\n\nrequire %s v0.0.0\n\nreplace %[1]s => %q\n", opgen, checkout))

	// The dialects build on each other and are compiled together, so there is nothing to shrink.
	var seeds []uint64
	seeded.Check(t, 8, func(t *rapid.T) { seeds = append(seeds, rapid.Uint64().Draw(t, "seed")) })
	for _, seed := range seeds {
		m.addDialect(t, seed)
	}
	t.Logf("opgen accepted %d of %d ops", len(m.cases)/3, m.drawn)
	require.Greater(t, len(m.cases)/3, m.drawn/4, "too few specs are accepted to show anything")

	write("built_test.go", strings.NewReplacer("IMPORTS", strings.Join(m.imports, "\n\t"), "DIALECTS", strings.Join(m.uses, "\n\t"),
		"CASES", strings.Join(m.cases, "\n\t")).Replace(readFile(t, "testdata", "random_driver.go.txt")))
	for _, args := range [][]string{{"vet", "./..."}, {"test", "-vet=off", "-gcflags=example.com/m/...=-N -l", "."}} {
		cmd := exec.Command("go", args...)
		cmd.Dir, cmd.Env = m.dir, append(os.Environ(), "GOWORK=off", "GOPROXY=off")
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Errorf("go %s: %v\n%s", args[0], err, out)
		}
	}
}
