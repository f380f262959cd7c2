package formula

// This file turns the text of a formula into closures over a frame.

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

// node is a formula as it is written.
type node struct {
	// head is a primitive, or else the whole of an integer, a string or a variable.
	head   string
	args   []*node
	isCall bool
}

// read returns the formula that src starts with, and what follows it.
func read(src string) (*node, string) {
	src = strings.TrimLeft(src, " ")
	if quoted, err := strconv.QuotedPrefix(src); err == nil {
		return &node{head: quoted}, src[len(quoted):]
	}
	rest, isCall := strings.CutPrefix(src, "(")
	end := strings.IndexAny(rest+" ", " )")
	n := &node{head: rest[:end], isCall: isCall}
	rest = rest[end:]
	for isCall && !strings.HasPrefix(rest, ")") && rest != "" {
		var arg *node
		arg, rest = read(rest)
		n.args = append(n.args, arg)
	}
	if isCall {
		rest = strings.TrimPrefix(rest, ")")
	}
	return n, rest
}

// mentions reports whether the formula has a call of one of some primitives.
func (n *node) mentions(heads ...string) bool {
	return n.isCall && slices.Contains(heads, n.head) || slices.ContainsFunc(n.args, func(arg *node) bool { return arg.mentions(heads...) })
}

func (n *node) index() int {
	i, _ := strconv.Atoi(strings.TrimPrefix(n.head, "$"))
	return i
}

func (n *node) text() string {
	s, _ := strconv.Unquote(n.head)
	return s
}

// code is a formula that is ready to run.
type code func(*frame) Value

// frame is the state of one run.
type frame struct {
	*Program
	fields table.Fields
	// variables has each one's value. That of a let is there only if ready says so.
	variables []Value
	ready     []bool
	// While there is a tracer, varying marks the lets that were bound since, and forced lists those computed.
	tracer  *Tracer
	varying []bool
	forced  []int
	// planned is the last array that a kernel built, by plan, and attempts counts the kernels that were begun.
	plan          *Plan
	planned       *cells
	attempts      int
	lookedOutside bool
	// values has the fields that have been read. They are few, so a search beats a map.
	values []fieldValue
	// operands has the data of each operand, or is nil if none is known.
	operands []Value
	symbols  *ir.SymbolTables
	// awaitsRegions is set for a builder, to which a region that is still empty is unknown.
	awaitsRegions bool
	// verified is the op, while it is being verified.
	verified *ir.Operation
	// run is set for a run by the interpreter.
	run   *Run
	steps int64
	marks eval.Marks
	// inferring is set while a result's shape is sought, which may mention that result.
	inferring bool
}

// tooLong is the fault of a run that has used up its steps.
const tooLong fault = "it takes too many steps"

func (f *frame) spend(steps int64) {
	f.steps -= steps
	if f.steps < 0 || steps < 0 {
		panic(tooLong)
	}
}

// try runs a formula, and returns its fault if it has one.
func (f *frame) try(c code) (v Value, failed fault) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case fault:
			failed = cause
		default:
			panic(cause)
		}
	}()
	return c(f), ""
}

// guarded runs a formula that may not be meant to run. Its fault is then unknown.
func (f *frame) guarded(c code) Value {
	v, failed := f.try(c)
	if failed == tooLong {
		panic(failed)
	}
	return v
}

type compiler struct {
	*Program
	// lets has the definition of each variable that is computed when first read.
	lets []code
}

func constant(v Value) code { return func(*frame) Value { return v } }

func (c *compiler) formula(src string) code {
	n, _ := read(src)
	return c.compile(n)
}

func (c *compiler) all(nodes []*node) []code {
	codes := make([]code, len(nodes))
	for i, n := range nodes {
		codes[i] = c.compile(n)
	}
	return codes
}

func (c *compiler) compile(n *node) code {
	switch {
	case n.isCall:
		return c.call(n)
	case strings.HasPrefix(n.head, "$"):
		return c.variable(n.index())
	case strings.HasPrefix(n.head, `"`):
		return constant(Value{kind: text, ref: n.text()})
	}
	value, _ := strconv.ParseInt(n.head, 10, 64)
	return constant(intValue(value))
}

//go:noinline
func (c *compiler) variable(i int) code {
	definition := c.lets[i]
	if definition == nil {
		return func(f *frame) Value { return f.variables[i] }
	}
	return func(f *frame) Value {
		switch {
		case f.ready[i]:
		case f.tracer != nil:
			f.variables[i], f.ready[i] = f.force(i, definition), true
		default:
			f.variables[i], f.ready[i] = definition(f), true
		}
		return f.variables[i]
	}
}

func (c *compiler) call(n *node) code {
	if form := forms[n.head]; form != nil {
		return form(c, n.args)
	}
	primitive := primitives[n.head]
	if primitive == nil {
		panic("the generated code of '" + c.host.Op.Name + "' needs the primitive '" + n.head +
			"', which this version of opgen's runtime lacks; upgrade the module, or run go generate again")
	}
	return primitive(c.all(n.args))
}

// A primitive gets its arguments compiled, and a form as they are written.
type (
	primitive func(args []code) code
	form      func(c *compiler, args []*node) code
)

var (
	primitives = map[string]primitive{}
	forms      = map[string]form{}
)

// Vocabulary returns the names of all primitives, which are a stored format.
func Vocabulary() []string {
	return slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(primitives)), maps.Keys(forms))))
}

// unary is a primitive that is as vague as its argument. It and its kin are not inlined, since Go would
// then inline nothing into the closures that they return.
//
//go:noinline
func unary(apply func(f *frame, v Value) Value) primitive {
	return func(args []code) code {
		arg := args[0]
		return func(f *frame) Value {
			v := arg(f)
			if v.isVague() {
				return v
			}
			return apply(f, v)
		}
	}
}

// binary is a primitive that is as vague as its arguments.
//
//go:noinline
func binary(apply func(f *frame, a, b Value) Value) primitive {
	return func(args []code) code {
		first, second := args[0], args[1]
		return func(f *frame) Value {
			a, b := first(f), second(f)
			if a.isVague() || b.isVague() {
				return vaguer(a, b)
			}
			return apply(f, a, b)
		}
	}
}

// variadic is a primitive that deals with vague arguments itself.
//
//go:noinline
func variadic(apply func(f *frame, args []Value) Value) primitive {
	return func(args []code) code {
		return func(f *frame) Value {
			values := make([]Value, len(args))
			for i, arg := range args {
				values[i] = arg(f)
			}
			return apply(f, values)
		}
	}
}

func init() {
	maps.Copy(primitives, map[string]primitive{
		"true": func([]code) code { return constant(boolValue(true)) }, "false": func([]code) code { return constant(boolValue(false)) },
		"absent":  func([]code) code { return constant(Value{kind: absent}) },
		"unknown": func([]code) code { return constant(Value{}) },
		"poison":  func([]code) code { return constant(Value{kind: poison}) },
		"dynamic": func([]code) code { return constant(intValue(ir.Dynamic)) },
		"present": unary(func(_ *frame, v Value) Value { return boolValue(v.kind != absent) }),
	})
	forms["let"] = func(c *compiler, args []*node) code {
		i := args[0].index()
		c.lets[i] = c.compile(args[1])
		body := c.compile(args[2])
		return func(f *frame) Value {
			f.ready[i], f.varying[i] = false, f.tracer != nil
			return body(f)
		}
	}
	forms["number"] = func(_ *compiler, args []*node) code {
		return constant(Value{kind: number, ref: eval.Compile(&table.Expr{Op: table.NumberExpr, Text: args[0].text()})})
	}
	for _, group := range []func(){defineLogic, defineArithmetic, defineData, defineLists, defineLoops, defineArrays, defineTypes, defineFields, defineKinds} {
		group()
	}
}
