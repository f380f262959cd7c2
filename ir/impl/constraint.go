package impl

// This file turns constraints into predicates.

import (
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// predicate is a constraint prepared for one context.
type predicate func(ir.Entity) bool

func compile(ctx *ir.Context, c *Constraint) predicate { return compileAssuming(ctx, c, true) }

// compileAssuming takes a Go predicate that is not linked in, as in the generator, to
// give the answer assumed. That flips under a Not, so whatever may be allowed is.
func compileAssuming(ctx *ir.Context, c *Constraint, assumed bool) predicate {
	if c == nil {
		return func(ir.Entity) bool { return true }
	}
	args := make([]predicate, len(c.Args))
	for i, arg := range c.Args {
		args[i] = compileAssuming(ctx, arg, assumed != (c.Kind == table.Not))
	}
	switch c.Kind {
	case table.AllOf, table.AnyOf:
		decisive := c.Kind == table.AnyOf
		return func(e ir.Entity) bool {
			for _, arg := range args {
				if arg(e) == decisive {
					return decisive
				}
			}
			return !decisive
		}
	case table.Not:
		return func(e ir.Entity) bool { return !args[0](e) }
	case table.Predicate:
		name, hook, _ := strings.Cut(c.Name, ".")
		for _, d := range []*dialect{generated(ctx.Dialect(name)), generated(ctx.HiddenDialect(name))} {
			if d != nil && d.hooks().Predicates[hook] != nil {
				return d.hooks().Predicates[hook]
			}
		}
		return func(ir.Entity) bool { return assumed }
	case table.Builtin:
		return builtinClasses[c.Name]
	case table.Defined:
		return isDefined(c.Name)
	case table.ExactType:
		want := lazyType(ctx, c.Name)
		return func(e ir.Entity) bool { return e == want() }
	case table.ExactAttr:
		want := sync.OnceValues(func() (ir.Attribute, error) { return text.ParseAttr(ctx, c.Name) })
		return func(e ir.Entity) bool { a, _ := want(); return e == a }
	case table.Each:
		return func(e ir.Entity) bool { return each(e, args[0]) }
	case table.Typed:
		return func(e ir.Entity) bool { t := typeIn(e); return t != nil && args[0](t) }
	case table.InEnum:
		return func(e ir.Entity) bool { n, ok := e.(*ir.IntegerAttr); return ok && c.Enum.Has(n.Value().Uint64()) }
	case table.NotCase:
		return func(e ir.Entity) bool { return !slices.Contains(c.Ints, int64(Int[uint64](As[ir.Attribute](e)))) }
	case table.Range, table.Length:
		return func(e ir.Entity) bool { n, ok := measure(c.Kind, e); return ok && c.Ints[0] <= n && n <= c.Ints[1] }
	}
	return func(e ir.Entity) bool { n, ok := measure(c.Kind, e); return ok && slices.Contains(c.Ints, n) }
}

// lazyType reads a type on first use, since reading one may itself need
// constraints. It gives nil if the text cannot be read.
func lazyType(ctx *ir.Context, src string) func() ir.Type {
	return sync.OnceValue(func() ir.Type {
		t, _ := text.ParseType(ctx, src)
		return t
	})
}

func is[T ir.Entity](e ir.Entity) bool {
	_, ok := e.(T)
	return ok
}

func where[T ir.Entity](test func(T) bool) predicate {
	return func(e ir.Entity) bool {
		t, ok := e.(T)
		return ok && test(t)
	}
}

func signedness(want ir.Signedness) predicate {
	return func(e ir.Entity) bool {
		t, ok := e.(*ir.IntegerType)
		return ok && t.Signedness() == want
	}
}

var builtinClasses = map[string]predicate{
	"integer": is[*ir.IntegerType], "signless": signedness(ir.Signless), "signed": signedness(ir.Signed),
	"unsigned": signedness(ir.Unsigned), "index": is[*ir.IndexType], "float": is[*ir.FloatType],
	"complex": is[*ir.ComplexType], "tuple": is[*ir.TupleType], "function": is[*ir.FunctionType],
	"vector": is[*ir.VectorType], "tensor": is[*ir.TensorType], "memref": is[*ir.MemRefType],
	"shaped": is[ir.ShapedType], "ranked": where(ir.ShapedType.HasRank), "scalable": where((*ir.VectorType).IsScalable),
	"static": where(func(t ir.ShapedType) bool { return t.HasRank() && !slices.Contains(t.Shape(), ir.Dynamic) }),

	"unit attr": is[*ir.UnitAttr], "integer attr": is[*ir.IntegerAttr], "float attr": is[*ir.FloatAttr],
	"string attr": is[*ir.StringAttr], "type attr": is[*ir.TypeAttr], "array attr": is[*ir.ArrayAttr],
	"dict attr": is[*ir.DictAttr], "symbol attr": is[*ir.SymbolRefAttr], "dense array attr": is[*ir.DenseArrayAttr],
	"dense attr": is[*ir.DenseAttr], "elements attr": is[ir.ElementsAttr], "map attr": is[*ir.AffineMapAttr],
	"set attr": is[*ir.IntegerSetAttr], "location attr": is[*ir.LocationAttr], "distinct attr": is[*ir.DistinctAttr],
	"flat symbol attr": where(func(a *ir.SymbolRefAttr) bool { return len(a.Nested()) == 0 }),
	"typed attr":       where(func(a ir.Attribute) bool { return ir.TypeOf(a) != nil }),
}

func isDefined(name string) predicate {
	dialect, mnemonic, _ := strings.Cut(name, ".")
	return func(e ir.Entity) bool {
		switch e := e.(type) {
		case ir.Parametric:
			def := ir.DefOf(e)
			return def.Dialect == dialect && (mnemonic == "" || def.Mnemonic == mnemonic)
		case interface {
			Dialect() string
			Body() string
		}:
			head, _, _ := strings.Cut(strings.Replace(e.Body(), " ", "<", 1), "<")
			return e.Dialect() == dialect && (mnemonic == "" || head == mnemonic)
		}
		return false
	}
}

func each(e ir.Entity, allows predicate) bool {
	switch e := e.(type) {
	case ir.ShapedType:
		return allows(e.Element())
	case *ir.ComplexType:
		return allows(e.Element())
	case *ir.TupleType:
		return !slices.ContainsFunc(e.Types(), func(t ir.Type) bool { return !allows(t) })
	case *ir.ArrayAttr:
		return !slices.ContainsFunc(e.Elements(), func(a ir.Attribute) bool { return !allows(a) })
	case *ir.DenseArrayAttr:
		for i := range e.Len() {
			if !allows(e.At(i)) {
				return false
			}
		}
		return true
	}
	return false
}

// typeIn returns the type that an attribute has or holds, or nil.
func typeIn(e ir.Entity) ir.Type {
	switch a := e.(type) {
	case *ir.TypeAttr:
		return a.Value()
	case *ir.DenseArrayAttr:
		return a.Element()
	case ir.Attribute:
		return ir.TypeOf(a)
	}
	return nil
}

// measure returns the number that a kind of constraint looks at, if e has it.
func measure(kind table.ConstraintKind, e ir.Entity) (int64, bool) {
	switch e := e.(type) {
	case ir.ShapedType:
		if kind == table.Elements {
			return e.NumElements()
		}
		return int64(len(e.Shape())), kind == table.Rank && e.HasRank()
	case ir.Type:
		width, ok := ir.BitWidth(e)
		return int64(width), ok && kind == table.Width
	case *ir.IntegerAttr:
		if n := e.Int64(); ir.NewIntegerAttr(e.Type(), n) == e && (n >= 0 || !signedness(ir.Unsigned)(e.Type())) {
			return n, kind == table.Range
		} else if e.Value().IsNegative() && !signedness(ir.Unsigned)(e.Type()) {
			return math.MinInt64, kind == table.Range
		}
		return math.MaxInt64, kind == table.Range
	case *ir.ArrayAttr:
		return int64(len(e.Elements())), kind == table.Length
	case *ir.DenseArrayAttr:
		return int64(e.Len()), kind == table.Length
	case *ir.StringAttr:
		return int64(len(e.Value())), kind == table.Length
	}
	return 0, false
}
