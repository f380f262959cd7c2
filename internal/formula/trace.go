package formula

// This file makes a run of build fast. It runs the body once, on a point whose coordinates are
// columns of a kernel. Whatever does not depend on them, lists and types included, is computed
// then by the usual code, and the rest becomes the kernel. A primitive that knows nothing of
// columns fails on one, as on any value of the wrong kind, and the build takes the general way.

import (
	"slices"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/kernel"
	"github.com/opgen/opgen/ir"
)

// Tracer is a kernel that is being made.
type Tracer struct {
	*kernel.Kernel
	root *frame
	// inexact is set if a run of the kernel reaches an inexact.
	inexact bool
}

// term is a value that differs from point to point.
type term struct {
	// kind is integer, which is whole; boolean or datum, which is column; or array, which is changing or choices[whole].
	kind     kind
	whole    kernel.Int
	column   *kernel.Column
	of       *scalar
	choices  []Value
	changing *changing
}

const untraceable fault = "it cannot be computed for many points at once"

func tracedInt(x kernel.Int) Value {
	if x.IsConstant() {
		return intValue(x.Min)
	}
	return Value{kind: traced, ref: &term{kind: integer, whole: x}}
}

func tracedCondition(c *kernel.Column) Value {
	return Value{kind: traced, ref: &term{kind: boolean, column: c}}
}

func tracedDatum(c *kernel.Column, of *scalar) Value {
	return Value{kind: traced, ref: &term{kind: datum, column: c, of: of}}
}

// standIn returns a zero of the kind and type of a term, and any other value as it is.
func (v Value) standIn() Value {
	t, ok := v.ref.(*term)
	switch {
	case !ok || t.kind == array:
		return v
	case t.kind == datum:
		return Value{kind: datum, ref: t.of}
	}
	return Value{kind: t.kind}
}

func (v Value) isTracedInt() bool { return v.kind == traced && v.ref.(*term).kind == integer }

func (v Value) whole() kernel.Int {
	if v.isTracedInt() {
		return v.ref.(*term).whole
	}
	return kernel.Constant(v.asInt())
}

// isWord reports whether a column can hold the value.
func (v Value) isWord() bool {
	v = v.standIn()
	return v.kind == integer || v.kind == boolean || v.kind == datum && v.ref.(*scalar).like.Bits.Width() <= 64
}

func (t *Tracer) column(v Value) *kernel.Column {
	switch {
	case !v.isWord():
		panic(untraceable)
	case v.kind != traced:
		return t.Word(uint64(v.n))
	case v.isTracedInt():
		return t.Column(v.whole())
	}
	return v.ref.(*term).column
}

// like returns a column as a value of the kind and type of another.
func (t *Tracer) like(other Value, c *kernel.Column) Value {
	other = other.standIn()
	switch other.kind {
	case integer:
		return tracedInt(t.Integer(c, 64, true))
	case boolean:
		return tracedCondition(c)
	}
	return tracedDatum(c, other.ref.(*scalar))
}

// worthAKernel is about how many elements can be computed in the time that it takes to make a kernel.
const worthAKernel = 4

func (f *frame) mayTrace() bool { return f.run != nil && f.tracer == nil }

// attempt calls work with a new tracer, and reports whether it went well.
func (f *frame) attempt(count int, work func(t *Tracer)) (done bool) {
	steps, forced := f.steps, len(f.forced)
	f.attempts++
	f.tracer = &Tracer{Kernel: kernel.New(count, f.run.Pause), root: f}
	defer func() {
		f.tracer = nil
		f.forget(forced)
	}()
	kernel.Attempt(func() { done = f.succeeds(func() { work(f.tracer) }) })
	if !done {
		f.steps = steps
	}
	return done
}

func (f *frame) succeeds(work func()) bool {
	_, failed := f.try(func(*frame) Value {
		work()
		return Value{}
	})
	if failed == tooLong {
		panic(failed)
	}
	return failed == ""
}

// forget has the lets that were computed since a mark computed again, as their columns may not hold elsewhere.
func (f *frame) forget(mark int) {
	for _, i := range f.forced[mark:] {
		f.ready[i] = false
	}
	f.forced = f.forced[:mark]
}

// force computes a let while there is a tracer. One that was bound before that is the same for all points.
func (f *frame) force(i int, definition code) Value {
	if f.varying[i] {
		f.forced = append(f.forced, i)
		return definition(f)
	}
	tracer := f.tracer
	defer func() { f.tracer = tracer }()
	f.tracer = nil
	return definition(f)
}

// buildAtOnce returns the array of a build, or nil.
func (f *frame) buildAtOnce(l loop, shape []int64, count int) (built *cells) {
	f.attempt(count, func(t *Tracer) {
		point, coordinates := newList(len(shape))
		number := t.Point()
		for d, size := range slices.Backward(shape) {
			coordinates[d], number = tracedInt(t.Modulo(number, size)), t.Divide(number, size)
		}
		element := l.at(f, point).content()
		columns := t.columns(element)
		built = &cells{shape: shape, packed: packWords(element, t.run(columns))}
		f.plan, f.planned = &Plan{t, columns, shape, built.packed.layout}, built
	})
	return built
}

func (t *Tracer) run(columns []*kernel.Column) [][]uint64 {
	t.root.spend(int64(min(t.Work(), 1<<62)))
	words := t.Run(columns)
	t.finish()
	return words
}

func (t *Tracer) finish() {
	if t.inexact {
		t.root.marks |= eval.Chosen
	}
}

// arm runs code for the lanes where a condition holds. If that fails, the kernel declines when there is one.
func (f *frame) arm(condition *kernel.Column, c code) (v Value, ok bool) {
	defer f.forget(len(f.forced))
	f.tracer.Under(condition, func() {
		ok = f.succeeds(func() { v = c(f) }) && !v.content().isVague()
		if !ok {
			f.tracer.IfReached(kernel.Decline)
		}
	})
	return v, ok
}

// branch is select for a condition that is a term.
func (f *frame) branch(test Value, then, otherwise code) Value {
	t := f.tracer
	condition := t.column(test)
	a, hasA := f.arm(condition, then)
	b, hasB := f.arm(t.Not(condition), otherwise)
	switch {
	case !hasA && !hasB:
		panic(untraceable)
	case !hasA:
		return b
	case !hasB:
		return a
	case a.asChanging() != nil:
		return a.asChanging().or(t, b.asChanging(), condition)
	}
	return zip(a, b, func(x, y Value) Value {
		switch {
		case x.kind == y.kind && x.kind != traced && x.n == y.n:
			return x
		case x.standIn().kind == integer:
			return tracedInt(t.Choose(condition, x.whole(), y.whole()))
		case x.standIn().kind == boolean:
			return t.like(y, t.Select(condition, t.column(x), t.column(y)))
		}
		return t.like(x, t.Select(condition, t.column(x), t.column(y)))
	})
}

// foldAtOnce makes a loop of a fold over points, or over a long range. It returns false for other lists.
func (f *frame) foldAtOnce(over, start Value, accumulator int, l loop) (total Value, ok bool) {
	const longestUnrolled = 16
	t, space := f.tracer, over.asSpace()
	item := func(point []kernel.Int) Value { return listOf(point, tracedInt) }
	if space == nil {
		values := over.asList()
		for i, v := range values {
			if v.kind != integer || v.n != values[0].n+int64(i) {
				return total, false
			}
		}
		if len(values) <= longestUnrolled {
			return total, false
		}
		space = &pointSpace{[]int64{int64(len(values))}, len(values)}
		item = func(point []kernel.Int) Value { return tracedInt(point[0].Plus(values[0].whole())) }
	}
	if space.count <= 1 {
		return total, false
	}
	defer f.forget(len(f.forced))
	results := t.Loop(space.shape, t.columns(start), func(point []kernel.Int, state []*kernel.Column) []*kernel.Column {
		f.variables[accumulator] = t.fill(start, state)
		return t.columns(zip(start, l.at(f, item(point)), func(_, next Value) Value { return next }))
	})
	return t.fill(start, results), true
}

// operate is an operator on two plain integers, of which one is a term.
func (t *Tracer) operate(name string, a, b Value) Value {
	x, y := a.whole(), b.whole()
	one := kernel.Constant(1)
	switch isDivisible := y.IsConstant() && y.Min > 0; {
	case name == "+":
		return tracedInt(x.Plus(y))
	case name == "-":
		return tracedInt(x.Minus(y))
	case name == "*":
		return tracedInt(t.Times(x, y))
	case name == "/" && isDivisible:
		return tracedInt(t.Divide(x, y.Min))
	case name == "%" && isDivisible:
		return tracedInt(t.Modulo(x, y.Min))
	case name == "min":
		return tracedInt(t.Least(x, y))
	case name == "max":
		return tracedInt(t.Greatest(x, y))
	case name == "<":
		return t.truth(t.Less(x, y))
	case name == ">":
		return t.truth(t.Less(y, x))
	case name == "<=":
		return t.truth(t.Less(x, y.Plus(one)))
	case name == ">=":
		return t.truth(t.Less(y, x.Plus(one)))
	case name == "==":
		return t.both(t.operate("<=", a, b), t.operate(">=", a, b))
	}
	panic(untraceable)
}

// reduce applies an operator to some integers, of which one is a term.
func (t *Tracer) reduce(name string, values []Value) Value {
	result := values[0]
	for _, v := range values[1:] {
		result = t.operate(name, result, v)
	}
	return result
}

func (t *Tracer) truth(x kernel.Int) Value {
	if x.IsConstant() {
		return boolValue(x.Min != 0)
	}
	return tracedCondition(t.Column(x))
}

func (t *Tracer) both(a, b Value) Value {
	switch {
	case a.isTrue() || b.isFalse():
		return b
	case b.isTrue() || a.isFalse():
		return a
	}
	return tracedCondition(t.Select(t.column(a), t.column(b), t.column(a)))
}

// equalTerms is == while there is a tracer.
func (f *frame) equalTerms(a, b Value) Value {
	a, b = a.content(), b.content()
	x, y := a.standIn().kind, b.standIn().kind
	switch {
	case x == list && y == list && len(a.asList()) == len(b.asList()):
		result := boolValue(true)
		for i, item := range f.itemsOf(a) {
			result = f.tracer.both(result, f.equalTerms(item, b.asList()[i]))
		}
		return result
	case x == pair && y == pair:
		return f.equalTerms(listValue(a.ref.(*[2]Value)[:]), listValue(b.ref.(*[2]Value)[:]))
	case a.kind != traced && b.kind != traced:
		return f.equal(a, b)
	case x == integer && y == integer:
		return f.tracer.operate("==", a, b)
	case x == datum || y == datum || x == boolean && y == boolean:
		return f.apply("==", eval.Primitives["=="], a, b)
	}
	panic(untraceable)
}

// applyToTerms is apply for arguments of which some are terms.
func (f *frame) applyToTerms(name string, p *eval.Primitive, args [3]Value) Value {
	standIns := args
	for i, arg := range args {
		if arg.content().isTracedInt() {
			panic(untraceable)
		}
		if arg.content().kind == traced {
			standIns[i] = arg.content().standIn()
		}
	}
	var lanes [3]eval.Value
	result, vague := f.lanesOf(p, standIns[:len(p.Params)], &lanes)
	if vague >= 0 {
		return standIns[vague]
	}
	var columns []*kernel.Column
	for i, arg := range args[:len(p.Params)] {
		switch {
		case lanes[i].Bits.Width() > 64:
			panic(untraceable)
		case eval.Kind(p.Params[i]) == eval.TypeOnly:
		case arg.content().kind == traced:
			columns = append(columns, f.tracer.column(arg.content()))
			lanes[i].State = eval.Unknown
		default:
			columns = append(columns, f.tracer.Word(lanes[i].Bits.Uint64()))
		}
	}
	switch v := p.Apply(&lanes); {
	case v.State == eval.Known: // since only the type of a term matters
		return f.apply(name, p, standIns[:len(p.Params)]...)
	case v.State != eval.Unknown:
		panic(untraceable)
	case p.Result == eval.Condition || result == nil:
		return tracedCondition(f.tracer.Apply(name, &lanes, columns...))
	}
	return tracedDatum(f.tracer.Apply(name, &lanes, columns...), result)
}

func (t *Tracer) toInt(v Value) Value {
	if v.isTracedInt() {
		return v
	}
	lane := v.standIn().lane()
	if lane.IsFloat {
		panic(untraceable)
	}
	return tracedInt(t.Integer(t.column(v), lane.Bits.Width(), isSigned(lane)))
}

// convertTerm is convert to a type that is not complex.
func (f *frame) convertTerm(v Value, t ir.Type) Value {
	to := f.scalar(t).like
	if v.isTracedInt() {
		x := v.whole()
		if width := to.Bits.Width(); !to.IsFloat && width > 0 && width < 62 {
			x = f.tracer.Within(x, -1<<(width-1), 1<<width-1)
		}
		v = tracedDatum(f.tracer.Column(x), f.scalar(t.Context().I(64)))
	}
	if v.standIn().kind == datum && v.asType() == t {
		return v
	}
	name := castName(v.standIn().lane(), to)
	return f.apply(name, eval.Primitives[name], v, typeValue(t))
}

// indexByTerm returns the item of a list at a place that is a term.
func (f *frame) indexByTerm(values []Value, i Value) Value {
	const mostChoices = 64
	if len(values) == 0 || values[0].content().kind != array {
		return f.atOfTerms(&cells{shape: []int64{int64(len(values))}, values: values}, []Value{i})
	}
	if len(values) > mostChoices {
		panic(untraceable)
	}
	return Value{kind: traced, ref: &term{kind: array, choices: values, whole: f.tracer.Within(i.whole(), 0, int64(len(values)-1))}}
}

// atOfChoice is at for an array that is one of several, from the one with the number first on.
func (f *frame) atOfChoice(of *term, point Value, first int) Value {
	read := func(f *frame) Value { return at(f, of.choices[first], point) }
	rest := func(f *frame) Value { return f.atOfChoice(of, point, first+1) }
	switch isIt := f.tracer.operate("<=", tracedInt(of.whole), intValue(int64(first))); {
	case isIt.isTrue():
		return read(f)
	case isIt.isFalse():
		return rest(f)
	default:
		return f.branch(isIt, read, rest)
	}
}

// atOfTerms is at for a point of which some coordinate is a term.
func (f *frame) atOfTerms(c *cells, point []Value) Value {
	place := f.tracer.placeOf(c.shape, point)
	return f.tracer.load(f.pack(c), place, f.tracer.Load)
}

func (t *Tracer) placeOf(shape []int64, point []Value) kernel.Int {
	if len(point) != len(shape) || slices.Contains(shape, 0) {
		panic(untraceable)
	}
	place := kernel.Constant(0)
	for d, size := range shape {
		place = t.Times(place, kernel.Constant(size)).Plus(t.Within(point[d].whole(), 0, size-1))
	}
	return place
}

func (t *Tracer) load(from *packed, place kernel.Int, load func(kernel.Source, kernel.Int) *kernel.Column) Value {
	columns := make([]*kernel.Column, len(from.sources))
	for i, source := range from.sources {
		columns[i] = load(source, place)
	}
	return t.fill(from.layout, columns)
}
