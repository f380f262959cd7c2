package gen

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/sourcegraph/jsonrpc2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/model"
)

type editorPosition struct{ Line, Character int }

type editorRange struct{ Start, End editorPosition }

type editorDiagnostic struct {
	Range    editorRange
	Severity int
	Message  string
}

type published struct {
	URI         string
	Diagnostics []editorDiagnostic
}

// editor is a client of the language server.
type editor struct {
	t         testing.TB
	conn      *jsonrpc2.Conn
	published chan published
	texts     map[string]string
}

func newEditor(t testing.TB) *editor {
	ours, theirs := net.Pipe()
	ended := make(chan error)
	go func() { ended <- ServeLSP(theirs, theirs, os.Stderr) }()
	e := &editor{t: t, published: make(chan published, 1<<16), texts: map[string]string{}}
	receive := jsonrpc2.HandlerWithError(func(_ context.Context, _ *jsonrpc2.Conn, request *jsonrpc2.Request) (any, error) {
		var p published
		err := json.Unmarshal(*request.Params, &p)
		e.published <- p
		return nil, err
	})
	e.conn = jsonrpc2.NewConn(context.Background(), jsonrpc2.NewBufferedStream(ours, jsonrpc2.VSCodeObjectCodec{}), receive)
	require.NoError(t, e.conn.Call(context.Background(), "initialize", struct{}{}, nil))
	t.Cleanup(func() {
		assert.NoError(t, e.conn.Call(context.Background(), "shutdown", nil, nil))
		assert.NoError(t, e.conn.Notify(context.Background(), "exit", nil))
		assert.NoError(t, <-ended)
		e.conn.Close()
	})
	return e
}

func fileURI(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

type object = map[string]any

// set gives a file some text without saving it, and returns where that had a §.
func (e *editor) set(path, marked string) (cursor editorPosition) {
	before, after, _ := strings.Cut(marked, "§")
	text, lines := before+after, strings.Split(before, "\n")
	method, params := "textDocument/didOpen", object{"textDocument": object{"uri": fileURI(path), "text": text}}
	if _, isOpen := e.texts[fileURI(path)]; isOpen {
		method, params["contentChanges"] = "textDocument/didChange", []object{{"text": text}}
	}
	e.texts[fileURI(path)] = text
	require.NoError(e.t, e.conn.Notify(context.Background(), method, params))
	return editorPosition{len(lines) - 1, len(utf16.Encode([]rune(lines[len(lines)-1])))}
}

func (e *editor) ask(method, path string, at editorPosition, result any) {
	params := object{"textDocument": object{"uri": fileURI(path)}, "position": at, "context": object{"includeDeclaration": true}}
	require.NoError(e.t, e.conn.Call(context.Background(), "textDocument/"+method, params, result), e.texts[fileURI(path)])
}

// await returns the next diagnostics of a file that are as wanted.
func (e *editor) await(path string, isWanted func([]editorDiagnostic) bool) []editorDiagnostic {
	var seen []published
	for {
		select {
		case p := <-e.published:
			seen = append(seen, p)
			if p.URI == fileURI(path) && isWanted(p.Diagnostics) {
				return p.Diagnostics
			}
		case <-time.After(2 * time.Minute):
			require.FailNow(e.t, "the diagnostics did not come", "%+v", seen)
		}
	}
}

func saying(part string) func([]editorDiagnostic) bool {
	return func(list []editorDiagnostic) bool {
		return slices.ContainsFunc(list, func(d editorDiagnostic) bool { return strings.Contains(d.Message, part) })
	}
}

func none(list []editorDiagnostic) bool { return len(list) == 0 }

// show returns the line of a range, with the range in «».
func (e *editor) show(uri string, r editorRange) string {
	text, isOpen := e.texts[uri]
	if !isOpen {
		parsed, err := url.Parse(uri)
		require.NoError(e.t, err)
		data, err := os.ReadFile(filepath.FromSlash(parsed.Path))
		require.NoError(e.t, err)
		text = string(data)
	}
	units := utf16.Encode([]rune(strings.Split(text, "\n")[r.Start.Line]))
	part := func(from, to int) string { return string(utf16.Decode(units[from:to])) }
	return strings.TrimSpace(part(0, r.Start.Character) + "«" + part(r.Start.Character, r.End.Character) + "»" + part(r.End.Character, len(units)))
}

func (e *editor) places(method, path, marked string) (lines []string) {
	var found []struct {
		URI   string
		Range editorRange
	}
	e.ask(method, path, e.set(path, marked), &found)
	for _, l := range found {
		lines = append(lines, e.show(l.URI, l.Range))
	}
	return lines
}

const (
	editedSpec = `dialect: shop
enums:
  Size: {cases: [small, large]}
functions:
  twice: {params: [n], is: "n * 2"}
types:
  cup:
    summary: Holds *one* drink.
    params: [holds: AnyType, volume: int64]
ops:
  pour:
    family: Sale
    operands:
      - cup: CupType
    attributes:
      - size: {type: Size, default: small}
      - flags: {type: arith.FastMathFlags, default: none}
      - marks: DenseI64ArrayAttr
    results:
      - drink: TypeOf(cup).holds
    traits: [Pure, HasParent(func.func)]
    format: >-
      $size $price ` + "`,`" + ` $cup
      attr-dict ` + "`:`" + ` type($price) ` + "`,`" + ` type($cup)
    let:
      - room: twice(cup.volume)
    requires:
      - size == large || marks.all(mark, mark < room)
    examples: ["%d = shop.pour small %p, %c : i32, <holds = f32, volume = 1>"]
  add:
    operands: [lhs: Money, rhs: Money]
    results: [sum: TypeOf(lhs)]
    eval: lhs + rhs
rules:
  canonicalize:
    - shop.add(x, 0) => x
    - rule: shop.add(x, y) => arith.addi(x, y)
      when: is(y, Money)
`
	siblingSpec = `dialect: shop
constraints:
  Money: {is: I32, summary: Whole cents.}
families:
  Sale:
    operands: [price: Money]
`
)

// newShop returns the path of a spec that is not saved yet, beside one that is.
func newShop(t testing.TB) string {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("HOME", t.TempDir())
	t.Setenv("LocalAppData", t.TempDir())
	dir := writeFiles(t, filepath.Join(t.TempDir(), "a module"), map[string]string{"go.mod": "module example.com/m\n", "defs/shared.yaml": siblingSpec})
	return filepath.Join(dir, "defs", "shop.yaml")
}

// edit replaces what a change has before any " → " by the rest. Without that arrow it only puts in its §.
func edit(t testing.TB, change string) string {
	old, new, replaces := strings.Cut(change, " → ")
	if !replaces {
		old, new = strings.Replace(change, "§", "", 1), change
	}
	require.Contains(t, editedSpec, old)
	return strings.Replace(editedSpec, old, new, 1)
}

func TestLSPDiagnostics(t *testing.T) {
	path, e := newShop(t), newEditor(t)
	e.set(path, editedSpec)
	e.await(path, none)
	for change, want := range map[string][2]string{
		"cup: CupType → cup: CupTyp":          {"did you mean 'CupType'", "- cup: «CupTyp»"},
		"type($cup) → type($mug)":             {"has no field 'mug'", "attr-dict `:` type($price) `,` type(«$mug»)"},
		"lhs: Money, → lhs: Money, 𝒳é: Nope,": {"unknown constraint", "operands: [lhs: Money, 𝒳é: «Nope», rhs: Money]"},
		"    eval: →    eval:":                {"indent it by 4", "«eval»: lhs + rhs"},
		"(x, 0) => x → (x, 1) => x":           {"Counterexample", "- «shop.add»(x, 1) => x"},
	} {
		e.set(path, edit(t, change))
		list := e.await(path, saying(want[0]))
		found := list[slices.IndexFunc(list, func(d editorDiagnostic) bool { return strings.Contains(d.Message, want[0]) })]
		assert.Equal(t, want[1], e.show(fileURI(path), found.Range))
		assert.Equal(t, 1, found.Severity)
		e.set(path, editedSpec)
		e.await(path, none)
	}
	e.set(path, edit(t, "eval: lhs + rhs → eval: lhs + rhs\n    hooks: [verify]"))
	e.await(path, saying("func verifyAddOp(op AddOp) error"))
	e.set(path, edit(t, "[small, large] → [small, {large: 010}]"))
	assert.Equal(t, 2, e.await(path, saying("010"))[0].Severity)

	sibling := filepath.Join(filepath.Dir(path), "shared.yaml")
	e.set(sibling, strings.Replace(siblingSpec, "Sale:", "Deal:", 1))
	e.await(path, saying("unknown family 'Sale'"))
	e.set(path, editedSpec)
	require.NoError(t, e.conn.Notify(t.Context(), "textDocument/didClose", object{"textDocument": object{"uri": fileURI(sibling)}}))
	e.await(path, none)
	assert.NoFileExists(t, path)
}

func TestLSPCompletion(t *testing.T) {
	path, e := newShop(t), newEditor(t)
	// A name after '-' must not be offered.
	for change, want := range map[string]string{
		"ops: → §\nops:":                                   "attributes imports -types -operands",
		"family: Sale → fam§":                              "family regions -operands -ops",
		"  add: →   add:\n    §":                           "summary -eval",
		"rules: →   sub:\n    op§\nrules:":                 "operands summary",
		"default: small} → §":                              "default go_name -type",
		"family: Sale → family: §":                         "Sale -Money",
		"family: Sale → hooks: [verify, §":                 "infer syntax",
		"cup: CupType → cup: §":                            "CupType Money I32 Variadic TypeOf llvm -I32Attr -Size -Pure",
		"cup: CupType → cup: Variadic(llvm.Po§":            "llvm.PointerType -I32",
		"marks: DenseI64ArrayAttr → marks: Optional(§)":    "Size SizeAttr I32Attr ArrayOf -I32 -CupType",
		"marks: DenseI64ArrayAttr → marks: \"Only(Size, §": "small large -I32",
		"default: §small":                                  "small large -none",
		"default: §none":                                   "fast nnan -small",
		"TypeOf(§cup)":                                     "cup price -I32",
		"TypeOf(cup).§holds":                               "holds element -map",
		"[Pure, HasParent(func.func)] → [Pure, Same§":      "SameOperandsType BinArithOp -I32",
		"HasParent(func.§func)":                            "func.func func.call",
		"[Pure, HasParent(func.func)] → [Reads(§)]":        "cup price -Pure",
		"$size $§price":                                    "price cup drink -room -attr-dict",
		"attr-§dict":                                       "attr-dict oilist $cup",
		"$size $price → `§` $price":                        "",
		"eval: lhs + rhs → format: \"$lhs $§":              "rhs sum",
		"eval: lhs + rhs → eval: lhs + §":                  "rhs udiv width twice -shape -cup",
		"mark < §room":                                     "mark room marks large twice shape I32 -lhs",
		"marks.§all":                                       "all map fold",
		"cup.§volume":                                      "volume holds",
		"n * 2 → §":                                        "n len -cup",
		"=> §arith.addi":                                   "x y shop.add arith as -add",
		"=> arith.§addi":                                   "arith.addi arith.muli",
		"is(y, §Money)":                                    "Money I32",
		"Holds §*one*":                                     "",
		"ops: → # §\nops:":                                 "",
		"eval: lhs + rhs → eval: >-\n      lhs +\n      §": "rhs -format",
	} {
		var items []struct {
			Label    string
			TextEdit struct{ Range editorRange }
		}
		e.ask("completion", path, e.set(path, edit(t, change)), &items)
		var labels []string
		for _, item := range items {
			labels = append(labels, item.Label)
		}
		assert.Equal(t, want == "", len(labels) == 0, change)
		for _, name := range strings.Fields(want) {
			name, isUnwanted := strings.CutPrefix(name, "-")
			assert.Equal(t, !isUnwanted, slices.Contains(labels, name), "%s in %q", name, change)
		}
	}
}

func TestLSPCompletionReplacesWhatIsTyped(t *testing.T) {
	path, e := newShop(t), newEditor(t)
	for change, want := range map[string][2]string{
		"family: Sale → fam§":                          {"family: ", "«fam»"},
		"family: Sale → fam§: Sale":                    {"family", "«fam»: Sale"},
		"cup: CupType → 𝒳: Like(llvm.Po§":              {"llvm.PointerType", "- 𝒳: Like(«llvm.Po»"},
		"twice(cup.volume) → twice(cup.vo§)":           {"volume", "- room: twice(cup.«vo»)"},
		"eval: lhs + rhs → format: \"$lhs attr-d§\"":   {"attr-dict", `format: "$lhs «attr-d»"`},
		"eval: lhs + rhs → format: \"$lhs `,` $r§\"\r": {"rhs", "format: \"$lhs `,` $«r»\""},
	} {
		var items []struct {
			TextEdit struct {
				Range   editorRange
				NewText string
			}
		}
		e.ask("completion", path, e.set(path, edit(t, change)), &items)
		var replaced []string
		for _, item := range items {
			if item.TextEdit.NewText == want[0] {
				replaced = append(replaced, e.show(fileURI(path), item.TextEdit.Range))
			}
		}
		assert.Equal(t, want[1:], replaced, change)
	}
}

func TestLSPDefinitions(t *testing.T) {
	path, e := newShop(t), newEditor(t)
	for change, want := range map[string]string{
		"Cup§Type":           "«cup»:",
		"family: §Sale":      "«Sale»:",
		"lhs: Money§":        "«Money»: {is: I32, summary: Whole cents.}",
		"$size §$price":      "operands: [«price»: Money]",
		"type($c§up)":        "- «cup»: CupType",
		"TypeOf(cup).ho§lds": "params: [«holds»: AnyType, volume: int64]",
		"tw§ice(cup":         `«twice»: {params: [n], is: "n * 2"}`,
		`"§n * 2"`:           `twice: {params: [«n»], is: "n * 2"}`,
		"(c§up.volume)":      "- «cup»: CupType",
		"cup.vol§ume":        "params: [holds: AnyType, «volume»: int64]",
		"== la§rge":          "Size: {cases: [small, «large»]}",
		"default: sm§all":    "Size: {cases: [«small», large]}",
		"ma§rk < room":       "- size == large || marks.all(«mark», mark < room)",
		"< ro§om":            "- «room»: twice(cup.volume)",
		"shop.po§ur small":   "«pour»:",
		"- shop.a§dd(x, 0)":  "«add»:",
		"is(§y, Money)":      "- rule: shop.add(x, «y») => arith.addi(x, y)",
		"arith.ad§di":        "«addi»:",
		"shop.add(x, 0) => x → shop.a§dd => arith.addi": "«add»:",
		"ari§th.addi":                      "dialect: «arith»",
		"arith.Fast§MathFlags":             "«FastMathFlags»:",
		"HasParent(func.f§unc)":            "«func»:",
		"Pu§re":                            "",
		"Holds *o§ne*":                     "",
		"lhs + rhs → lhs + r§hs\n    form": "operands: [lhs: Money, «rhs»: Money]",
		"cup: CupType → cup: Cup§Type\n      - \"x\n    regions: [a: {b": "«cup»:",
	} {
		for _, variant := range []func(string) string{
			func(s string) string { return s },
			func(s string) string { return "\uFEFF" + strings.ReplaceAll(s, "\n", "\r\n") },
		} {
			assert.Equal(t, want, strings.Join(e.places("definition", path, variant(edit(t, change))), "\n"), change)
		}
	}
	oneLine := "\uFEFF{dialect: d, summary: 𝒳, constraints: {A: I1, B: §A}}"
	assert.Equal(t, []string{"\uFEFF{dialect: d, summary: 𝒳, constraints: {«A»: I1, B: A}}"}, e.places("definition", path, oneLine))
}

func TestLSPReferences(t *testing.T) {
	path, e := newShop(t), newEditor(t)
	for change, want := range map[string][]string{
		"- c§up: CupType": {
			"- «cup»: CupType", "- drink: TypeOf(«cup»).holds", "$size $price `,` $«cup»", "attr-dict `:` type($price) `,` type($«cup»)", "- room: twice(«cup».volume)",
		},
		"rhs: Mo§ney": {
			"«Money»: {is: I32, summary: Whole cents.}", "operands: [price: «Money»]",
			"operands: [lhs: «Money», rhs: Money]", "operands: [lhs: Money, rhs: «Money»]", "when: is(y, «Money»)",
		},
		"  a§dd:":     {"«add»:", "- shop.«add»(x, 0) => x", "- rule: shop.«add»(x, y) => arith.addi(x, y)"},
		"0) => §x":    {"- shop.add(«x», 0) => x", "- shop.add(x, 0) => «x»"},
		"  c§up:\n":   {"«cup»:", "- cup: «CupType»"},
		"[§small, la": {"Size: {cases: [«small», large]}", "- size: {type: Size, default: «small»}"},
	} {
		assert.Equal(t, want, e.places("references", path, edit(t, change)), change)
	}
}

func TestLSPHover(t *testing.T) {
	path, e := newShop(t), newEditor(t)
	for change, want := range map[string][]string{
		"Cup§Type":          {"type CupType", "parameter volume: int64", `Holds \*one\* drink.`},
		"$pr§ice":           {"operand price: Money"},
		"oper§ands:":        {"The operands in order."},
		"HasPa§rent":        {"trait HasParent(op, ...)", "directly inside"},
		"Type§Of(cup)":      {"Two lists match item by item"},
		"marks.a§ll":        {"all(item, condition)"},
		"shop.po§ur small":  {"op shop.pour: $size $price", "operand price: Money", "result drink"},
		"arith.ad§di":       {"op arith.addi", "operand lhs"},
		"tw§ice(cup":        {"function twice(n) = n * 2"},
		"int64 → SI2§4Attr": {"predefined constraint SI24Attr"},
	} {
		var hover struct{ Contents struct{ Value string } }
		e.ask("hover", path, e.set(path, edit(t, change)), &hover)
		for _, part := range want {
			assert.Contains(t, hover.Contents.Value, part)
		}
	}
}

func TestLSPInAnOverlay(t *testing.T) {
	path, e := newShop(t), newEditor(t)
	writeFiles(t, filepath.Dir(path), map[string]string{"shop.yaml": editedSpec})
	overlay := filepath.Join(filepath.Dir(path), "overlay.yaml")
	const text = "dialect: shop\namend:\n  ops:\n    add:\n      operands: [lhs: {go_name: Left}]\n      let: [bits: width(rhs)]\n      requires: bits > 8\n"
	for marked, want := range map[string]string{
		"a§dd:": "«add»:", "[l§hs": "operands: [«lhs»: Money, rhs: Money]", "(r§hs": "operands: [lhs: Money, «rhs»: Money]", "bi§ts >": "let: [«bits»: width(rhs)]",
	} {
		assert.Equal(t, []string{want}, e.places("definition", overlay, strings.Replace(text, strings.Replace(marked, "§", "", 1), marked, 1)))
	}
	var items []struct{ Label string }
	e.ask("completion", overlay, e.set(overlay, text+"    po§"), &items)
	assert.Equal(t, []struct{ Label string }{{"add"}, {"pour"}}, items)
	e.set(overlay, strings.Replace(text, "{go_name: Left}", "Monet", 1))
	e.await(overlay, saying("did you mean 'Money'"))
}

func TestLSPFollowsImports(t *testing.T) {
	path, e := newShop(t), newEditor(t)
	library := "vendor/example.com/library/defs/lib.yaml"
	root := writeFiles(t, filepath.Dir(filepath.Dir(path)), map[string]string{library: "dialect: lib\ntypes: {handle: {}}"})
	const text = "dialect: d\nimports: example.com/library\nops: {close: {operands: [h: lib.Han§dleType]}}"
	assert.Equal(t, []string{"types: {«handle»: {}}"}, e.places("definition", path, text))
	e.await(path, none)
	writeFiles(t, root, map[string]string{library: "dialect: lib\ntypes: {pipe: {}, handle: {}}"})
	require.NoError(t, e.conn.Notify(t.Context(), "textDocument/didSave", object{"textDocument": object{"uri": fileURI(path)}}))
	assert.Equal(t, []string{"types: {pipe: {}, «handle»: {}}"}, e.places("definition", path, text))
}

// The quick checks leave out most of a dialect, which must never look like a mistake.
func TestEachShippedSpecIsRightByItself(t *testing.T) {
	var local, shipped model.FileCache
	files := shippedModule().Files
	for _, file := range files {
		u := (&workspace{modulePath: model.RuntimePath, skipChecks: true}).newUniverse(files)
		u.InView = func(f *diag.File) bool { return f.Name == file.Name }
		local.Prepare(u.Local)
		shipped.Prepare(u.Shipped)
		dialect, _, _ := strings.Cut(strings.TrimSuffix(strings.TrimPrefix(file.Source, "defs/"), ".yaml"), "/")
		require.Len(t, u.Resolve([]string{dialect}), 1)
		assert.NoError(t, u.Errors.Err(), file.Name)
		assert.NoError(t, u.Errors.Warnings(func(diag.Error) bool { return true }).Err(), file.Name)
	}
}

func TestLSPLeavesOtherFilesAlone(t *testing.T) {
	path, e := newShop(t), newEditor(t)
	workflow := filepath.Join(filepath.Dir(path), "..", "ci.yaml")
	var items []object
	e.ask("completion", workflow, e.set(workflow, "jobs: {}\n§"), &items)
	assert.Empty(t, items)
	lone := filepath.Join(t.TempDir(), "lone.yaml")
	e.set(lone, "dialect: d\nops: {a: {traits: Pur}}")
	assert.Equal(t, fileURI(lone), (<-e.published).URI)
	err := e.conn.Call(t.Context(), "textDocument/rename", object{}, nil)
	assert.ErrorContains(t, err, "does not answer")
	e.ask("hover", lone, editorPosition{99, -3}, nil)
}

// askAll makes each request, none of which may fail.
func (e *editor) askAll(path, marked string) {
	at := e.set(path, marked)
	for _, method := range []string{"completion", "hover", "definition", "references"} {
		e.ask(method, path, at, nil)
	}
}

func (e *editor) requireNoFault() {
	for len(e.published) > 0 {
		p := <-e.published
		require.False(e.t, saying("a fault in opgen")(p.Diagnostics), "%+v", p)
	}
}

func TestLSPSurvivesHalfTypedFiles(t *testing.T) {
	path, e := newShop(t), newEditor(t)
	random := rand.New(rand.NewPCG(3, 4))
	for end := 0; end < len(editedSpec); end += 1 + random.IntN(12) {
		typed, rest := editedSpec[:end], editedSpec[end:]
		_, laterLines, _ := strings.Cut(rest, "\n")
		e.askAll(path, typed+"§")
		e.askAll(path, typed+"§\n"+laterLines)
		// What is further down is still found.
		if end < strings.Index(editedSpec, "  add:") && end > strings.Index(editedSpec, "    family:") {
			marked := strings.Replace(typed+"\n"+laterLines, "lhs + rhs", "lhs + r§hs", 1)
			assert.Equal(t, []string{"operands: [lhs: Money, «rhs»: Money]"}, e.places("definition", path, marked), typed)
		}
	}
	e.requireNoFault()
}

func FuzzLSP(f *testing.F) {
	f.Add(editedSpec, 400)
	f.Add("dialect: d\nops: &a\n  x: {<<: *a, family: [x], let: [y: \"l.fold(a, b\n", 60)
	path, shared := newShop(f), newEditor(f)
	f.Fuzz(func(t *testing.T, text string, cursor int) {
		if cursor < 0 || cursor > len(text) || strings.Contains(text, "imports") { // which would ask the network
			return
		}
		e := *shared
		e.t = t
		e.askAll(path, text[:cursor]+"§"+text[cursor:])
		e.requireNoFault()
	})
}

// BenchmarkLSP makes a change to the largest file of each large shipped dialect, and times the answer.
func BenchmarkLSP(b *testing.B) {
	largest := map[string]string{}
	for _, f := range shippedModule().Files {
		dialect, _, _ := strings.Cut(strings.TrimPrefix(f.Source, "defs/"), "/")
		if slices.Contains([]string{"arith", "llvm", "stablehlo"}, dialect) && strings.Contains(string(f.Data), " operands:") {
			if old, _ := os.ReadFile(largest[dialect]); len(f.Data) > len(old) {
				largest[dialect], _ = filepath.Abs(filepath.Join("..", f.Source))
			}
		}
	}
	for dialect, path := range largest {
		data, err := os.ReadFile(path)
		require.NoError(b, err)
		for _, method := range []string{"diagnostics", "completion", "hover", "definition", "references"} {
			b.Run(dialect+"/"+method, func(b *testing.B) {
				e, serial := newEditor(b), 0
				keystroke := func() {
					serial++
					misspelt := fmt.Sprint("Nothing", serial)
					probe := "\nops:\n  probe:\n    operands: [a: " + misspelt + ", b: Any§Type]\n"
					at := e.set(path, strings.Replace(string(data), "\nops:\n", probe, 1))
					if method != "diagnostics" {
						e.ask(method, path, at, nil)
						b.StopTimer()
						defer b.StartTimer()
					}
					e.await(path, saying(misspelt))
				}
				keystroke()
				b.ResetTimer()
				for range b.N {
					keystroke()
				}
			})
		}
	}
}
