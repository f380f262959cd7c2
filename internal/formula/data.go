package formula

// This file holds single numbers of a program's own types, and the way between
// them and plain integers.

import (
	"slices"
	"sync"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
)

func defineData() {
	forms["data"] = func(c *compiler, args []*node) code {
		name := args[0].text()
		p := eval.Primitives[name]
		if p == nil {
			return c.call(&node{head: name}) // which refuses it
		}
		return variadic(func(f *frame, values []Value) Value { return f.apply(name, p, values...) })(c.all(args[1:]))
	}
	primitives["inexact"] = binary(func(f *frame, test, v Value) Value {
		switch t, c := f.tracer, test.asTest(); {
		case c.isFalse():
		case t != nil && !c.isVague():
			t.Under(t.column(c), func() { t.IfReached(func() { t.inexact = true }) })
		default:
			f.marks |= eval.Chosen
		}
		return v
	})
	primitives["int"] = unary(func(f *frame, v Value) Value {
		if v.content().kind == traced {
			return f.tracer.toInt(v.content())
		}
		return toInt(v.content())
	})
	primitives["convert"] = binary(func(f *frame, v, t Value) Value { return f.convert(v.content(), ir.ElementType(t.asType())) })
	primitives["complex"] = binary(func(f *frame, re, im Value) Value {
		re, im = re.content(), im.content()
		if re.standIn().kind != datum && im.standIn().kind == datum {
			return newPair(f.convert(re, im.asType()), im)
		}
		if re.isVague() {
			return re
		}
		return newPair(re, f.convert(im, re.asType()))
	})
	for part, name := range []string{"real", "imag"} {
		primitives[name] = unary(func(_ *frame, v Value) Value {
			v = v.content()
			if v.isVague() {
				return v
			}
			if v.kind != pair {
				v.mismatch("a complex number")
			}
			return v.ref.(*[2]Value)[part]
		})
	}
}

func newPair(re, im Value) Value {
	if re.isVague() || im.isVague() {
		return vaguer(re, im)
	}
	return Value{kind: pair, ref: &[2]Value{re, im}}
}

// lane returns a datum or a boolean as package eval has it.
func (v Value) lane() eval.Value {
	if v.kind == boolean {
		return eval.Bool(v.n != 0)
	}
	if v.kind != datum {
		v.mismatch("one integer or float of data")
	}
	like := v.ref.(*scalar).like
	if like.Bits.Width() > 64 {
		return like
	}
	return like.With(num.NewUint(like.Bits.Width(), uint64(v.n)))
}

// lanesOf sets the lanes for the arguments of a primitive, and returns the type of its result, or else the
// argument that is vague. A literal takes the type of the data beside it.
func (f *frame) lanesOf(p *eval.Primitive, args []Value, lanes *[3]eval.Value) (result *scalar, vague int) {
	var peer *scalar
	for i, arg := range args {
		if eval.Kind(p.Params[i]) == eval.TypeOnly && !arg.isVague() {
			result = f.scalar(ir.ElementType(arg.asType()))
			lanes[i] = result.like
			continue
		}
		args[i] = arg.content()
		if args[i].isVague() {
			return nil, i
		}
		if args[i].kind == datum && (peer == nil || eval.Kind(p.Params[i]) != eval.Condition) {
			peer = args[i].ref.(*scalar)
		}
	}
	for i, arg := range args {
		switch {
		case eval.Kind(p.Params[i]) == eval.TypeOnly:
		case (arg.kind == integer || arg.kind == number) && peer != nil:
			lanes[i] = f.convert(arg, peer.t).lane()
		default:
			lanes[i] = arg.lane()
		}
	}
	if p.Result != eval.TypeOnly {
		result = peer
	}
	return result, -1
}

// apply runs a primitive of package eval.
func (f *frame) apply(name string, p *eval.Primitive, args ...Value) Value {
	if f.tracer != nil && slices.ContainsFunc(args, func(v Value) bool { return v.content().kind == traced }) {
		var all [3]Value
		copy(all[:], args)
		return f.applyToTerms(name, p, all)
	}
	var lanes [3]eval.Value
	result, vague := f.lanesOf(p, args, &lanes)
	if vague >= 0 {
		return args[vague]
	}
	switch v := p.Apply(&lanes); {
	case v.State == eval.Poison:
		return Value{kind: poison}
	case v.State != eval.Known:
		fail("'%s' does not apply to %v; data has the primitives of eval, such as slt and sdiv for integers", name, listText(args))
		return Value{}
	case p.Result == eval.Condition || result == nil:
		f.marks |= v.Marks
		return boolValue(v.IsTrue())
	default:
		f.marks |= v.Marks
		return result.with(v.Bits)
	}
}

// sharedScalars returns a function that gives the one *scalar of each type. As a
// field, the map would be compiled again in each package that can reach a Program.
func sharedScalars() func(ir.Type) *scalar {
	var scalars sync.Map
	return func(t ir.Type) *scalar {
		known, ok := scalars.Load(t)
		if !ok {
			known, _ = scalars.LoadOrStore(t, newScalar(t))
		}
		return known.(*scalar)
	}
}

// isSigned says how a number's bits are read: with a sign, unless it is unsigned or an i1.
func isSigned(v eval.Value) bool { return !v.Unsigned && v.Bits.Width() > 1 }

func toInt(v Value) Value {
	if v.isVague() || v.kind == integer {
		return v
	}
	lane := v.lane()
	if lane.IsFloat {
		fail("%v is a float; convert it to an integer type first", v)
	}
	if lane.Bits.BitLen() >= 64 && !lane.Bits.Big(isSigned(lane)).IsInt64() {
		fail("%v does not fit in 64 bits", v)
	}
	return intValue(lane.Bits.Resize(64, isSigned(lane)).Int64())
}

// convert gives a number the type t. Data wraps or rounds, but a plain integer must fit.
func (f *frame) convert(v Value, t ir.Type) Value {
	if c, isComplex := t.(*ir.ComplexType); isComplex && !v.isVague() {
		parts := [2]Value{v, intValue(0)}
		if v.kind == pair {
			parts = *v.ref.(*[2]Value)
		}
		return newPair(f.convert(parts[0], c.Element()), f.convert(parts[1], c.Element()))
	}
	if v.isVague() || v.kind == datum && v.ref.(*scalar).t == t {
		return v
	}
	if v.kind == traced {
		return f.convertTerm(v, t)
	}
	to := f.scalar(t)
	width := to.like.Bits.Width()
	switch {
	case width == 0:
		fail("there are no numbers of type %v", t)
	case v.kind == number:
		literal := v.ref.(*eval.Program).Number(to.like)
		if literal.State != eval.Known {
			fail("a literal does not fit the type %v", t)
		}
		return to.with(literal.Bits)
	case v.kind == integer && to.like.IsFloat:
		return to.with(num.FloatFromInt(to.like.Format, num.NewInt(64, v.n), true).Bits())
	case v.kind == integer:
		if width < 64 && v.n>>width != 0 && v.n>>(width-1) != -1 {
			fail("%v does not fit the type %v", v, t)
		}
		return to.with(num.NewInt(width, v.n))
	}
	name := castName(v.lane(), to.like)
	return f.apply(name, eval.Primitives[name], v, typeValue(t))
}

func castName(from, to eval.Value) string {
	switch {
	case from.IsFloat && to.IsFloat:
		return "fconvert"
	case from.IsFloat && isSigned(to):
		return "fptosi"
	case from.IsFloat:
		return "fptoui"
	case to.IsFloat && isSigned(from):
		return "sitofp"
	case to.IsFloat:
		return "uitofp"
	case isSigned(from):
		return "sext"
	}
	return "zext"
}
