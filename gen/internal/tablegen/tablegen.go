// Package tablegen turns MLIR's TableGen records into a spec.
//
// It translates all that it understands and has the generator check the
// result. Each objection makes it give up or rename the part concerned, with a
// comment, until the generator accepts the spec.
package tablegen

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/model"
	"github.com/opgen/opgen/gen/internal/yamlsrc"
)

// Result is an imported dialect.
type Result struct {
	Spec []byte
	// Ops counts all ops, and Custom those with their own syntax.
	Ops, Custom int
	// Shortfalls has a line with a count for each kind of thing left out.
	Shortfalls []string
}

type importer struct {
	name    string
	dialect *record
	ops     []*record
	// These have the types and attributes, the ops and the enums, by C++ name.
	defs, opClasses, enumClasses map[string]*record
	// interfaces has those of types and attributes by C++ name, and namespaces the dialect of each C++ namespace.
	interfaces map[string]*record
	namespaces map[string]string
	shipped    *model.Universe
	shaped     []*record // nil until it is needed
	expanded   map[*record]string
	predicates map[*record]translated

	// objections has why each part was given up, and renames how often each was renamed.
	objections map[string]string
	renames    map[string]int
	// storedAsInteger has the enums that some op stores so. Finding another makes the attempt stale.
	storedAsInteger map[string]bool
	stale           bool

	*document
	enums       map[string]*enumUse
	constraints map[string]*namedConstraint
	functions   []function
	custom      int
}

// Import translates a dialect. shipped returns the dialects that it may refer to.
func Import(name string, dumps []*Dump, shipped func() *model.Module) (*Result, error) {
	im := &importer{
		name: name, defs: map[string]*record{}, opClasses: map[string]*record{}, enumClasses: map[string]*record{},
		shipped: &model.Universe{Local: &model.Module{}, Shipped: shipped()}, expanded: map[*record]string{},
		interfaces: map[string]*record{}, namespaces: map[string]string{},
		objections: map[string]string{}, renames: map[string]int{}, storedAsInteger: map[string]bool{},
	}
	if err := im.index(dumps); err != nil {
		return nil, err
	}
	const mostAttempts = 40
	for attempt := 0; ; attempt++ {
		im.stale = true
		for im.stale {
			im.stale = false
			im.translate()
		}
		text, err := yamlsrc.Write(im.root, im.comments)
		if err != nil {
			return nil, err
		}
		file := model.SpecFile{Name: name + ".yaml", Source: "defs/" + name + ".yaml", Data: text}
		u := &model.Universe{Local: &model.Module{ImportPath: "imported", Files: []model.SpecFile{file}}, Shipped: shipped()}
		u.Resolve([]string{name})
		if u.Errors.Len() == 0 {
			return im.result(text), nil
		}
		if attempt == mostAttempts || !im.retreat(yamlsrc.Read(file.Name, text, &diag.List{}), u.Errors.Sorted()) {
			return nil, fmt.Errorf("the records of '%s' give no valid spec: %s", name, u.Errors.Sorted()[0].Message)
		}
	}
}

func (im *importer) index(dumps []*Dump) error {
	others, seen := map[string]bool{}, map[string]bool{}
	for _, d := range dumps {
		for _, dialect := range d.all("Dialect") {
			im.namespaces[normalize(dialect.text("cppNamespace"))] = dialect.text("name")
			others[dialect.text("name")] = true
			if dialect.text("name") == im.name {
				im.dialect = dialect
			}
		}
		for _, op := range d.all("Op") {
			im.opClasses[op.cppName()] = op
			if name := op.text("opName"); op.def("opDialect").text("name") == im.name && !seen[name] {
				seen[name], im.ops = true, append(im.ops, op)
			}
		}
		for _, def := range d.all("AttrOrTypeDef") {
			if def.text("mnemonic") != "" {
				im.defs[def.cppName()] = def
			}
		}
		for _, face := range slices.Concat(d.all("TypeInterface"), d.all("AttrInterface")) {
			im.interfaces[normalize(face.text("cppNamespace")+"::"+face.text("cppInterfaceName"))] = face
		}
		for _, enum := range d.all("EnumInfo") {
			im.enumClasses[normalize(enum.text("cppType"))] = enum
		}
	}
	if im.dialect == nil {
		return fmt.Errorf("the records have no dialect '%s'; they have: %s", im.name, orNone(slices.Sorted(maps.Keys(others))))
	}
	slices.SortFunc(im.ops, func(a, b *record) int { return strings.Compare(a.text("opName"), b.text("opName")) })
	return nil
}

func orNone(names []string) string {
	if len(names) == 0 {
		return "none"
	}
	return strings.Join(names, ", ")
}

// retreat records the generator's objections, and reports whether any was new.
func (im *importer) retreat(read *yamlsrc.Node, errs []diag.Error) (progress bool) {
	renamed := map[string]bool{}
	for _, e := range errs {
		if read == nil {
			break
		}
		key := im.blame(im.root, read, e.Pos)
		reason, _, _ := strings.Cut(e.Message, "; ")
		switch {
		case key == "":
		case strings.Contains(e.Message, "go_name"):
			renamed[strings.TrimSuffix(key, " related")], progress = true, true
		case im.objections[key] == "":
			im.objections[key], progress = reason, true
		}
	}
	for key := range renamed {
		im.renames[key]++
	}
	return progress
}

// goName returns the go_name that a part needs after its clashes so far, or "".
func (im *importer) goName(key, name, suffix string) string {
	camel := model.CamelCase(name)
	if camel == "" || camel[0] <= '9' {
		camel, suffix = suffix+camel, ""
	}
	switch n := im.renames[key]; n {
	case 0:
		return ""
	case 1:
		return camel + suffix
	default:
		return camel + suffix + strconv.Itoa(n)
	}
}

func (im *importer) translate() {
	im.document = &document{root: mapping(), comments: map[*yamlsrc.Node][]string{}, keys: map[*yamlsrc.Node]string{}, counts: map[shortfall]int{}}
	im.enums, im.constraints, im.predicates, im.custom = map[string]*enumUse{}, map[string]*namedConstraint{}, map[*record]translated{}, 0
	im.functions = nil
	set(im.root, "dialect", scalar(im.name))
	if goPackage := model.PackageFor(im.name); goPackage != im.name {
		set(im.root, "go_package", scalar(goPackage))
	}
	describe(im.root, im.dialect)
	im.findHolders()
	types, attributes := im.definitions()
	ops := mapping()
	for _, op := range im.ops {
		put(ops, op.text("opName"), im.op(op))
	}
	// A dialect may define types and attributes in C++ alone.
	passing := set(im.root, "pass_through", scalar("true"))
	for _, def := range im.ownDefs() {
		if reason := im.whyOpaque(def); reason != "" {
			im.note(passing, passedThrough, sigil(def)+im.name+"."+def.text("mnemonic")+" passes through as text: "+reason+".")
		}
	}
	set(im.root, "enums", im.enumDefinitions())
	set(im.root, "constraints", im.constraintDefinitions())
	set(im.root, "functions", im.functionDefinitions())
	set(im.root, "types", types)
	set(im.root, "attributes", attributes)
	set(im.root, "ops", ops)
}

// describe copies a record's summary and description, without their indentation.
func describe(n *yamlsrc.Node, r *record) {
	set(n, "summary", scalar(strings.Join(strings.Fields(r.text("summary")), " ")))
	lines := strings.Split(strings.ReplaceAll(get[string](r, "description"), "\t", "    "), "\n")
	indent := len(lines[len(lines)-1]) + 100
	for _, line := range lines[1:] {
		if trimmed := strings.TrimLeft(line, " "); trimmed != "" {
			indent = min(indent, len(line)-len(trimmed))
		}
	}
	for i, line := range lines {
		lines[i] = strings.TrimRight(strings.TrimPrefix(line, strings.Repeat(" ", indent)), " \r")
	}
	set(n, "description", scalar(strings.TrimSpace(strings.Join(lines, "\n"))))
}

func (im *importer) result(text []byte) *Result {
	r := &Result{Spec: text, Ops: len(im.ops), Custom: im.custom}
	for _, kind := range slices.Sorted(maps.Keys(im.counts)) {
		r.Shortfalls = append(r.Shortfalls, fmt.Sprintf("%d %s", im.counts[kind], kind))
	}
	return r
}
