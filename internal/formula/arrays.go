package formula

// This file holds whole vectors and tensors, and the way between values and constants.

import (
	"cmp"
	"iter"
	"slices"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
)

func defineArrays() {
	forms["build"] = build
	primitives["at"] = binary(at)
	primitives["put"] = variadic(put)
	primitives["apply"] = binary(applyRegion)
	primitives["points"] = unary(func(f *frame, shape Value) Value {
		sizes, known := shape.asInts(nil)
		if !known {
			return Value{}
		}
		return Value{kind: list, ref: &items{space: &pointSpace{sizes, f.countCells(sizes)}}}
	})
}

// countCells returns the number of elements of a shape, and pays for them.
func (f *frame) countCells(shape []int64) int {
	if slices.ContainsFunc(shape, func(size int64) bool { return size < 0 }) {
		fail("the shape %v has a negative size", listOf(shape, intValue))
	}
	if slices.Contains(shape, 0) {
		return 0
	}
	count := int64(1)
	for _, size := range shape {
		if size > f.steps/count {
			panic(tooLong)
		}
		count *= size
	}
	f.spendOnList(count)
	return int(count)
}

// eachPoint yields the count points of a shape, in row-major order.
func eachPoint(shape []int64, count int) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		next := make([]int64, len(shape))
		for i := 0; i < count && yield(listOf(next, intValue)); i++ {
			for d := len(shape) - 1; d >= 0; d-- {
				next[d]++
				if next[d] < shape[d] {
					break
				}
				next[d] = 0
			}
		}
	}
}

// build is (build shape variable element).
func build(c *compiler, args []*node) code {
	l := loop{args[1].index(), c.compile(args[2])}
	fewest := worthAKernel
	if args[2].mentions("points") {
		fewest = 1
	}
	return unary(func(f *frame, shape Value) Value {
		sizes, known := shape.asInts(nil)
		if !known {
			return Value{}
		}
		count := f.countCells(sizes)
		if f.mayTrace() && (count >= fewest || count > 0 && f.run.IsRepeated) {
			if built := f.buildAtOnce(l, sizes, count); built != nil {
				return Value{kind: array, ref: built}
			}
		}
		var values []Value
		for p := range eachPoint(sizes, count) {
			v := l.at(f, p).content()
			if v.kind == unknown {
				return v
			}
			values = append(slices.Grow(values, count-len(values)), v)
		}
		return Value{kind: array, ref: &cells{shape: sizes, values: values}}
	})(c.all(args[:1]))
}

func (v Value) asCells() *cells {
	if v.kind != array {
		v.mismatch("an array")
	}
	return v.ref.(*cells)
}

// place returns where a point is among the cells, or false if it is not known.
func (c *cells) place(point Value) (int, bool) {
	indices, place := point.asList(), int64(0)
	for d, i := range indices {
		if i.isVague() {
			return 0, false
		}
		if d >= len(c.shape) || i.asInt() < 0 || i.n >= c.shape[d] {
			break
		}
		place = place*c.shape[d] + i.n
		if d == len(indices)-1 && len(indices) == len(c.shape) {
			return int(place), true
		}
	}
	if len(indices)+len(c.shape) > 0 {
		fail("the point %v is outside the shape %v", point, listOf(c.shape, intValue))
	}
	return 0, true
}

func (c *cells) at(i int) Value {
	switch {
	case c.outside != nil:
		return c.outside.At(i)
	case c.packed != nil:
		return c.packed.at(i)
	case c.taken != nil:
		c.restore()
		return c.values[i]
	case c.dense == nil:
		return c.values[i]
	case c.element.t != c.dense.ShapedType().Element():
		return newPair(c.element.with(c.dense.Bits(2*i)), c.element.with(c.dense.Bits(2*i+1)))
	}
	return c.element.with(c.dense.Bits(i))
}

func (f *frame) flatten(c *cells) []Value {
	values := make([]Value, f.countCells(c.shape))
	for i := range values {
		values[i] = c.at(i)
	}
	return values
}

func at(f *frame, of, point Value) Value {
	of = of.content()
	switch choice, isTerm := of.ref.(*term); {
	case isTerm && choice.changing != nil:
		return choice.changing.at(f.tracer, point)
	case isTerm && choice.kind == array:
		return f.atOfChoice(choice, point, 0)
	case of.isVague() || of.kind != array && len(point.asList()) == 0:
		return of
	case f.holdsTerm(point.asList()) || f.leavesToKernel(of.asCells()):
		return f.atOfTerms(of.asCells(), point.asList())
	}
	place, known := of.asCells().place(point)
	if !known {
		return Value{}
	}
	return of.asCells().at(place)
}

// put takes an array, a point and an element, and returns a changed copy. The array is
// seldom read again, so that a series of puts shares the values of one copy.
func put(f *frame, args []Value) Value {
	into, point := args[0].content(), args[1]
	if into.isVague() || point.isVague() {
		return vaguer(into, point)
	}
	if c := into.asChanging(); c != nil {
		return c.put(f.tracer, point, args[2].content())
	}
	old := into.asCells()
	place, known := old.place(point)
	if !known {
		return Value{}
	}
	changed := &cells{shape: old.shape, isOwner: true}
	if old.isOwner {
		f.spend(1)
		changed.values, old.taken = old.values, &change{changed, place, old.values[place], f}
		old.values, old.isOwner = nil, false
	} else {
		changed.values = f.flatten(old)
	}
	changed.values[place] = args[2].content()
	return Value{kind: array, ref: changed}
}

// restore gives an array values of its own again, after a put has taken them.
func (c *cells) restore() {
	var changes []*change
	newest := c
	for ; newest.taken != nil; newest = newest.taken.next {
		changes = append(changes, newest.taken)
	}
	c.taken.payer.spend(int64(len(changes) + len(newest.values)))
	c.values, c.taken = slices.Clone(newest.values), nil
	for _, undone := range slices.Backward(changes) {
		c.values[undone.place] = undone.old
	}
}

// dataOf returns a constant, which may be nil, as data of the type t.
func (p *Program) dataOf(constant ir.Attribute, t ir.Type) Value {
	switch a := constant.(type) {
	case *ir.IntegerAttr, *ir.FloatAttr:
		if lane := eval.Lane(a, 0, eval.Of(t)); lane.State == eval.Known && !isShaped(t) {
			return p.scalar(t).with(lane.Bits)
		}
	case *ir.ArrayAttr:
		if c, ok := t.(*ir.ComplexType); ok && len(a.Elements()) == 2 {
			return newPair(p.dataOf(a.Elements()[0], c.Element()), p.dataOf(a.Elements()[1], c.Element()))
		}
	case *ir.DenseAttr:
		element := a.ShapedType().Element()
		if c, ok := element.(*ir.ComplexType); ok {
			element = c.Element()
		}
		if hasElements(t) && ir.ElementType(t) == a.ShapedType().Element() && eval.Of(element).Bits.Width() > 0 {
			return Value{kind: array, ref: &cells{shape: a.ShapedType().Shape(), dense: a, element: p.scalar(element)}}
		}
	}
	if eval.IsPoison(constant) {
		return Value{kind: poison}
	}
	return Value{}
}

func isShaped(t ir.Type) bool {
	_, shaped := t.(ir.ShapedType)
	return shaped
}

// hasElements reports whether a type is a tensor, or a vector of a fixed size.
func hasElements(t ir.Type) bool {
	v, isVector := t.(*ir.VectorType)
	_, isTensor := t.(*ir.TensorType)
	return isTensor || isVector && !v.IsScalable()
}

// canFoldTo reports whether folding makes constants of a type.
func canFoldTo(t ir.Type) bool {
	shaped, ok := t.(ir.ShapedType)
	if !ok {
		return true
	}
	element := shaped.Element()
	if c, isComplex := element.(*ir.ComplexType); isComplex {
		element = c.Element()
	}
	count, static := shaped.NumElements()
	return static && count <= MaxElements && hasElements(t) && eval.Of(element).Bits.Width() > 0
}

// constantOf returns data as a constant of the type t, or nil if it is not all
// known. Data of another type or shape is a fault.
func (f *frame) constantOf(v Value, t ir.Type) ir.Attribute {
	v = v.content()
	if v.isVague() {
		return nil
	}
	if !isShaped(t) {
		if v.kind == array && len(v.asCells().shape) == 0 {
			v = v.asCells().at(0)
		}
		return f.scalarConstant(v, t)
	}
	shaped, c := t.(ir.ShapedType), &cells{values: []Value{v}}
	if v.kind == array {
		c = v.asCells()
	}
	if !ir.CompatibleShapes(t, ir.NewTensorType(shaped.Element(), c.shape...)) {
		fail("it gives the shape %v for a result of type %v", listOf(c.shape, intValue), t)
	}
	var bits []num.Int
	for _, cell := range f.flatten(c) {
		if cell.isVague() {
			return nil
		}
		bits = appendBits(bits, cell, shaped.Element())
	}
	if !canFoldTo(t) {
		return nil
	}
	return ir.NewDenseAttr(shaped, bits...)
}

func (f *frame) scalarConstant(v Value, t ir.Type) ir.Attribute {
	if v.isVague() {
		return nil
	}
	bits := appendBits(nil, v, t)
	if c, isComplex := t.(*ir.ComplexType); isComplex {
		return ir.NewArrayAttr(t.Context(), eval.Constant(c.Element(), bits[0]), eval.Constant(c.Element(), bits[1]))
	}
	return eval.Constant(t, bits[0])
}

func appendBits(bits []num.Int, v Value, t ir.Type) []num.Int {
	switch {
	case v.kind == boolean && ir.IsI(t, 1), v.kind == datum && v.asType() == t:
		return append(bits, v.lane().Bits)
	case v.kind == pair && v.asType() == t:
		parts := v.ref.(*[2]Value)
		return append(bits, parts[0].lane().Bits, parts[1].lane().Bits)
	}
	fail("it gives %v for an element of type %v", v, t)
	return nil
}

// applyRegion runs a region of one block by folding its ops, and returns what it yields.
func applyRegion(f *frame, region, args Value) Value {
	const stepsForAnOp = 20
	block := region.asRegion().Entry()
	if block == nil || block.Last() == nil || block.NumArgs() != len(args.asList()) {
		fail("a region does not take %d arguments", len(args.asList()))
	}
	switch {
	case f.tracer != nil:
		return f.tracer.inline(region.asRegion(), args.asList())
	case f.run != nil:
		return listValue(f.run.Apply(region.asRegion(), args.asList()))
	}
	constants := map[*ir.Value]ir.Attribute{}
	for i, arg := range args.asList() {
		constants[block.Arg(i)] = f.constantOf(arg, block.Arg(i).Type())
	}
	constant := func(v *ir.Value) ir.Attribute { return cmp.Or(constants[v], v.Constant()) }
	for op := block.First(); op != block.Last(); op = op.Next() {
		f.spend(stepsForAnOp)
		if op.HasSideEffects() {
			return Value{}
		}
		operands := make([]ir.Attribute, op.NumOperands())
		for i := range operands {
			operands[i] = constant(op.Operand(i))
		}
		for i, result := range op.Fold(operands) {
			constants[op.Result(i)] = result
		}
	}
	if block.Last().NumSuccessors() > 0 {
		return Value{}
	}
	return listOf(block.Last().Operands(), func(v *ir.Value) Value { return typedOf(v.Type(), f.dataOf(constant(v), v.Type())) })
}
