package emit

// This file writes an op's typestate builder: a type for each required field
// that is still missing, all around one struct of state.

import (
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/opgen/opgen/gen/internal/model"
	"github.com/opgen/opgen/internal/table"
)

// stateFields has the array of the state that holds each part, and its element type.
var stateFields = map[table.Part][2]string{
	table.Operand: {"operands", "impl.Group[*ir.Value]"}, table.Attribute: {"attrs", "ir.Attribute"},
	table.Result: {"results", "impl.Group[ir.Type]"}, table.Successor: {"successors", "impl.Group[*ir.Block]"},
}

// stage returns the field in which stage i keeps the state. Each has its own
// name, so that one stage cannot be converted to another.
func stage(i int) string { return "stage" + strconv.Itoa(i) }

func (o opFile) builder() {
	op, state := o.op, "opgen"+o.op.GoName+"State"
	arrays, buildArgs := code("start impl.Start"), jen.Null()
	for _, part := range []table.Part{table.Operand, table.Attribute, table.Result, table.Successor} {
		count := len(op.Table.Attrs)
		if part != table.Attribute {
			count = len(op.Table.Fields(part))
		}
		if name, element := stateFields[part][0], stateFields[part][1]; count > 0 {
			arrays.Line().Add(code("$1 [$2]"+element, name, count))
			buildArgs.Op("s." + name + "[:],")
		} else {
			buildArgs.Op("nil,")
		}
	}
	regions := "0"
	if last := len(op.Stages) - 1; last >= 0 && op.Stages[last].Ref.Part == table.Region {
		arrays.Line().Op("regions int")
		regions = "s.regions"
	}
	o.constructor()
	o.declare("New"+op.GoName+"Builder starts a "+op.Table.Name+". Build is offered once each required field has been given, in order.",
		"func New$1Builder(b *ir.Builder, loc ir.Location) $2 {\nreturn $2{$3{start: impl.Start{Builder: b, Loc: loc}}}\n}", op.GoName, op.StageName(0), state)
	for i := range len(op.Stages) + 1 {
		o.stage(i, state)
	}
	o.declare("Build makes the op, and inserts it if the ir.Builder has a position.",
		"func (b $1Builder) Build() $1Op {\ns := &b.$2\nreturn $1Op{impl.Build(s.start, Dialect, &$3, $4 $5)}\n}",
		op.GoName, stage(len(op.Stages)), tableName(o.handle), buildArgs, regions)
	o.declare("", "type $1 struct {\n$2\n}", state, arrays)
}

func (o opFile) stage(i int, state string) {
	op, name := o.op, o.op.StageName(i)
	doc := name + " is a builder of " + op.Table.Name + " that has all required fields."
	if i < len(op.Stages) {
		doc = name + " is a builder of " + op.Table.Name + " that needs its " + op.Stages[i].Name + "."
	}
	o.declare(doc, "type $1 struct{ $2 $3 }", name, stage(i), state)
	if i < len(op.Stages) {
		o.setter(i, op.Stages[i], op.StageName(i+1), code("$1{b.$2}", op.StageName(i+1), stage(i)))
	}
	for _, f := range op.Fields {
		if f.Skippable {
			o.setter(i, f, name, jen.Id("b"))
		}
	}
}

func (o opFile) setter(i int, f *model.Field, next string, result jen.Code) {
	param, value := setterParam(f, "v", true)
	place := code("b.$1.$2[$3]", stage(i), stateFields[f.Ref.Part][0], f.Ref.Index)
	doc := " sets the " + named(string(f.Ref.Part), f)
	switch f.Ref.Part {
	case table.Attribute:
		value = encodeField(f, code("b.$1.start.Context(&$2, $3)", stage(i), tableName(o.handle), jen.Lit(f.GoName)), "v")
	case table.Result:
		doc = " sets the type of the " + named("result", f)
	case table.Region:
		doc, place = " sets the number of regions in "+f.Name, code("b.$1.regions", stage(i))
	}
	o.declare(f.GoName+doc+". "+f.Summary, "func (b $1) $2($3) $4 {\n$5 = $6\nreturn $7\n}", o.op.StageName(i), f.GoName, param, next, place, value, result)
}

func (o opFile) constructor() {
	params, chain := []jen.Code{code("b *ir.Builder"), code("loc ir.Location")}, code("New$1Builder(b, loc)", o.op.GoName)
	for i, name := range o.params(o.op.Stages) {
		f := o.op.Stages[i]
		param, _ := setterParam(f, name, i == len(o.op.Stages)-1)
		params = append(params, param)
		if !f.IsLone() && f.Ref.Part != table.Region {
			name += "..."
		}
		chain.Dot(f.GoName).Call(jen.Op(name))
	}
	o.declare("New"+o.handle+" builds a "+o.op.Table.Name+" from its required fields.",
		"func New$1($2) $1 {\nreturn $3.Build()\n}", o.handle, jen.List(params...), chain)
}
