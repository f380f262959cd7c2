package llvm_test

// This file tests what generic code can do with any generated op, on four of them.

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/builtin"
	"github.com/opgen/opgen/dialects/kernel"
	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/irtest"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/rewrite"
	"github.com/opgen/opgen/ir/text"
)

// handle is what the four ops share.
type handle interface {
	ir.Op
	fmt.Stringer
	OpName() string
	Loc() ir.Location
	Verify() error
	Result() *ir.Value
	ResultType() ir.Type
	CommonOperandType() ir.Type
	CommonResultType() ir.Type
	CommonType() ir.Type
}

// subject describes one of the ops.
type subject struct {
	name string
	// zero is a handle without an op.
	zero  handle
	build func(b *ir.Builder, loc ir.Location, operands []*ir.Value) handle
	// first gives the accessors of the first operand.
	first func(handle) (*ir.Value, *ir.Use, ir.Type, func() ([]int64, bool, bool))
	// element is a type that it takes, and refused one that it does not.
	element, refused string
	syntax           string
	// Folding the operands gives result. Folding unfoldable gives nothing.
	operands, unfoldable []string
	result               string
	constant             string
	mayTrap              bool
}

type binary interface {
	Lhs() *ir.Value
	LhsUse() *ir.Use
	LhsElementType() ir.Type
	LhsVectorShape() (shape []int64, scalable, isVector bool)
}

func lhsOf(h handle) (*ir.Value, *ir.Use, ir.Type, func() ([]int64, bool, bool)) {
	op := h.(binary)
	return op.Lhs(), op.LhsUse(), op.LhsElementType(), op.LhsVectorShape
}

var subjects = []subject{
	{
		name: llvm.URemOpName, zero: llvm.URemOp{}, first: lhsOf,
		build:   func(b *ir.Builder, loc ir.Location, v []*ir.Value) handle { return llvm.NewURemOp(b, loc, v[0], v[1]) },
		element: "i8", refused: "ui8", syntax: "llvm.urem %0, %1 : i8", constant: llvm.ConstantOpName,
		operands: []string{"-1", "7"}, result: "3", unfoldable: []string{"5", "0"}, mayTrap: true,
	},
	{
		name: llvm.LShrOpName, zero: llvm.LShrOp{}, first: lhsOf,
		build:   func(b *ir.Builder, loc ir.Location, v []*ir.Value) handle { return llvm.NewLShrOp(b, loc, v[0], v[1]) },
		element: "i8", refused: "si8", syntax: "llvm.lshr %0, %1 : i8", constant: llvm.ConstantOpName,
		operands: []string{"-128", "7"}, result: "1", unfoldable: []string{"5", "8"},
	},
	{
		name: llvm.TanhOpName, zero: llvm.TanhOp{},
		build: func(b *ir.Builder, loc ir.Location, v []*ir.Value) handle { return llvm.NewTanhOp(b, loc, v[0]) },
		first: func(h handle) (*ir.Value, *ir.Use, ir.Type, func() ([]int64, bool, bool)) {
			op := h.(llvm.TanhOp)
			return op.In(), op.InUse(), op.InElementType(), op.InVectorShape
		},
		element: "f32", refused: "i32", syntax: "llvm.intr.tanh(%0) : (f32) -> f32", constant: llvm.ConstantOpName,
		operands: []string{"-100.0"}, result: "-1.0",
	},
	{
		name: kernel.IAddOpName, zero: kernel.IAddOp{}, first: lhsOf,
		build: func(b *ir.Builder, loc ir.Location, v []*ir.Value) handle {
			return kernel.NewIAddOp(b, loc, v[0], v[1])
		},
		element: "ui8", refused: "f32", syntax: "kernel.i_add %0, %1 : ui8", constant: kernel.ConstantOpName,
		operands: []string{"200", "100"}, result: "44",
	},
}

// bench is a module with one of the ops, whose operands are unknown.
type bench struct {
	*testing.T
	subject
	module *ir.Operation
	b      *ir.Builder
	loc    ir.Location
}

func forEachSubject(t *testing.T, test func(*bench)) {
	for _, s := range subjects {
		t.Run(s.name, func(t *testing.T) {
			ctx := ir.NewContext(llvm.Dialect(), kernel.Dialect())
			loc := ir.FileLoc(ctx, "here", 3, 4)
			module := ir.NewModule(ctx, loc)
			test(&bench{t, s, module, ir.NewBuilder(ctx).At(ir.AtEnd(module.Region(0).Entry())), loc})
		})
	}
}

func (t *bench) typ(src string) ir.Type {
	typ, err := text.ParseType(t.b.Context(), src)
	require.NoError(t, err)
	return typ
}

func (t *bench) constants(literals ...string) (attrs []ir.Attribute) {
	for _, literal := range literals {
		a, err := text.ParseAttr(t.b.Context(), literal+" : "+t.element)
		require.NoError(t, err)
		attrs = append(attrs, a)
	}
	return attrs
}

// known returns a value that the op's dialect makes from a literal.
func (t *bench) known(literal string) *ir.Value {
	value := t.constants(literal)[0]
	return t.b.Context().OpDef(t.name).Dialect().Constant(t.b, t.loc, value, ir.TypeOf(value)).Result(0)
}

// unknowns returns a value of the type for each operand.
func (t *bench) unknowns(typ string) (values []*ir.Value) {
	for range t.operands {
		values = append(values, builtin.NewUnrealizedConversionCastOp(t.b, t.loc, nil, t.typ(typ)).Outputs()...)
	}
	return values
}

func (t *bench) newOp(typ string) handle { return t.build(t.b, t.loc, t.unknowns(typ)) }

// use gives a value a user.
func (t *bench) use(v *ir.Value) *ir.Use {
	return builtin.NewUnrealizedConversionCastOp(t.b, t.loc, []*ir.Value{v}, t.typ("none")).Operation().Use(0)
}

func TestOperandsAndUseEdges(t *testing.T) {
	forEachSubject(t, func(t *bench) {
		old, other := t.unknowns(t.element)[0], t.unknowns(t.element)[0]
		op := t.build(t.b, t.loc, []*ir.Value{old, old})
		value, use, _, _ := t.first(op)
		assert.Same(t, old, value)
		assert.Same(t, op.Operation(), use.Owner())

		use.Set(other)
		value, _, _, _ = t.first(op)
		assert.Same(t, other, value)
		assert.Equal(t, len(t.operands) == 2, old.HasUses(), "only that edge moves")
	})
}

func TestHandlesHaveTheIdentityOfTheirOp(t *testing.T) {
	forEachSubject(t, func(t *bench) {
		operands := t.unknowns(t.element)
		op, twin := t.build(t.b, t.loc, operands), t.build(t.b, t.loc, operands)
		again, ok := ir.As[handle](op.Operation())
		require.True(t, ok)
		assert.True(t, again == op && twin != op)
		assert.Len(t, map[handle]bool{op: true, again: true, twin: true}, 2)

		_, isURem := llvm.AsURemOp(op.Operation())
		assert.Equal(t, t.name == llvm.URemOpName, isURem)
	})
}

func TestNameLocationTextAndVerification(t *testing.T) {
	forEachSubject(t, func(t *bench) {
		op := t.newOp(t.element)
		assert.Equal(t, t.name, t.zero.OpName())
		assert.Equal(t, t.name, op.Operation().Name())
		assert.Equal(t, t.loc, op.Loc())
		assert.True(t, t.b.Context().OpDef(t.name).IsRegistered())
		assert.Contains(t, op.String(), " = "+t.syntax)
		require.NoError(t, op.Verify())
		irtest.RoundTrip(t, t.module)

		assert.ErrorContains(t, t.newOp(t.refused).Verify(), "here:3:4: error: '"+t.name+"'")
	})
}

func TestCountsAndCommonTypes(t *testing.T) {
	forEachSubject(t, func(t *bench) {
		h := t.newOp(t.element)
		op, typ, vector := h.Operation(), t.typ(t.element), "vector<2x"+t.element+">"
		assert.Equal(t, len(t.operands), op.NumOperands())
		assert.Equal(t, []*ir.Value{h.Result()}, op.Results())
		for _, got := range []ir.Type{op.Operand(0).Type(), h.ResultType(), h.CommonOperandType(), h.CommonResultType(), h.CommonType()} {
			assert.Same(t, typ, got)
		}

		operands, one := op.Operands(), []ir.Type{typ}
		for fault, invalid := range map[string]*ir.Operation{
			"too few operands":  op.Rematerialize(one, operands[1:]),
			"too many operands": op.Rematerialize(one, append(op.Operands(), operands[0])),
			"no result":         op.Rematerialize(nil, operands),
			"two results":       op.Rematerialize([]ir.Type{typ, typ}, operands),
			"another result":    op.Rematerialize([]ir.Type{t.typ(vector)}, operands),
			"another operand":   op.Rematerialize(one, append(t.unknowns(vector)[:1], operands[1:]...)),
		} {
			assert.Error(t, ir.Verify(invalid), fault)
		}
	})
}

func TestArithmeticInterfaces(t *testing.T) {
	forEachSubject(t, func(t *bench) {
		op := t.newOp(t.element).Operation()
		general, isBinary := ir.As[builtin.BinArithOp](op)
		integer, isInteger := ir.As[builtin.IntBinArithOp](op)
		require.Equal(t, len(t.operands) == 2, isBinary)
		require.Equal(t, t.element == "i8", isInteger)
		if isBinary {
			assert.Equal(t, op.Operands(), []*ir.Value{general.Lhs(), general.Rhs()})
		}
		if isInteger {
			assert.True(t, general == builtin.BinArithOp(integer))
		}
	})
}

func TestScalarOrVectorOperands(t *testing.T) {
	forEachSubject(t, func(t *bench) {
		for form, want := range map[string]string{"%s": "[] false false", "vector<4x%s>": "[4] false true", "vector<[2]x%s>": "[2] true true"} {
			op := t.newOp(fmt.Sprintf(form, t.element))
			require.NoError(t, op.Verify())
			_, _, element, shape := t.first(op)
			assert.Same(t, t.typ(t.element), element)
			assert.Equal(t, want, fmt.Sprint(shape()))
		}
		assert.Error(t, t.newOp("tensor<4x"+t.element+">").Verify())
	})
}

func TestFoldQueryChangesNothing(t *testing.T) {
	forEachSubject(t, func(t *bench) {
		op := t.newOp(t.element).Operation()
		before, operands := text.Format(t.module), t.constants(t.operands...)
		assert.Equal(t, t.constants(t.result), op.Fold(operands))
		operands[0] = nil
		assert.Nil(t, op.Fold(operands))
		if t.unfoldable != nil {
			assert.Nil(t, op.Fold(t.constants(t.unfoldable...)))
		}
		assert.Equal(t, before, text.Format(t.module))
	})
}

func TestFoldInPlace(t *testing.T) {
	forEachSubject(t, func(t *bench) {
		var inserted []string
		r := rewrite.NewRewriter(t.b.Context(), rewrite.Listener{Inserted: func(op *ir.Operation) { inserted = append(inserted, op.Name()) }})
		op := t.newOp(t.element)
		use := t.use(op.Result())
		require.False(t, r.Fold(op))
		require.True(t, r.FoldWith(op, t.constants(t.operands...)))
		assert.Equal(t, t.constants(t.result)[0], use.Value().Constant())
		assert.Equal(t, []string{t.constant}, inserted)

		var operands []*ir.Value
		for _, literal := range t.operands {
			operands = append(operands, t.known(literal))
		}
		op = t.build(t.b, t.loc, operands)
		use = t.use(op.Result())
		require.True(t, r.Fold(op))
		assert.Equal(t, t.constants(t.result)[0], use.Value().Constant())
		assert.NotContains(t, text.Format(t.module), t.name)
		assert.NoError(t, ir.Verify(t.module))
	})
}

func TestSimplifyFindsAnExistingValue(t *testing.T) {
	forEachSubject(t, func(t *bench) {
		op := t.newOp(t.element)
		assert.Nil(t, rewrite.Simplify(op))
		want := op.Operation().Operand(0)
		switch t.name {
		case llvm.TanhOpName:
			return // It has no identity.
		case llvm.URemOpName:
			want = t.known("0")
			op.Operation().Use(0).Set(want)
		default:
			op = t.build(t.b, t.loc, []*ir.Value{want, t.known("0")})
		}
		before := text.Format(t.module)
		assert.Same(t, want, rewrite.Simplify(op))
		assert.Equal(t, before, text.Format(t.module))
	})
}

func TestEffectsAndSpeculation(t *testing.T) {
	forEachSubject(t, func(t *bench) {
		op := t.newOp(t.element).Operation()
		effects, known := op.MemoryEffects()
		assert.True(t, known)
		assert.Empty(t, effects)
		assert.False(t, op.HasSideEffects())
		assert.Equal(t, !t.mayTrap, op.IsSpeculatable())
		if t.mayTrap {
			op.Use(1).Set(t.known("0"))
			assert.False(t, op.IsSpeculatable())
			op.Use(1).Set(t.known("3"))
			assert.True(t, op.IsSpeculatable())
		}
	})
}

func TestEffectsOfIntrinsics(t *testing.T) {
	ctx := ir.NewContext(llvm.Dialect())
	ctx.AllowUnregistered(true)
	parse := func(line string) *ir.Operation {
		module, err := text.ParseWith(ctx, "op", line, text.ParseOptions{DefineFreeValues: true})
		require.NoError(t, err)
		return module.Region(0).Entry().Last()
	}
	const memcpy = `"llvm.intr.memcpy"(%to, %from, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()`
	plain := parse(memcpy)
	effects, _ := plain.MemoryEffects()
	assert.ElementsMatch(t, []ir.Effect{{Kind: ir.Write, On: plain.Operand(0)}, {Kind: ir.Read, On: plain.Operand(1)}}, effects)
	effects, _ = parse(strings.Replace(memcpy, "false", "true", 1)).MemoryEffects()
	assert.Contains(t, effects, ir.Effect{Kind: ir.Write})

	silent := parse("llvm.intr.trap")
	_, known := silent.MemoryEffects()
	assert.False(t, known, "an op that says nothing may do anything")
	assert.True(t, silent.HasSideEffects())
}

func TestRematerialize(t *testing.T) {
	forEachSubject(t, func(t *bench) {
		op, vector := t.newOp(t.element), "vector<2x"+t.element+">"
		operands, note := t.unknowns(vector), ir.NamedAttr{Name: "my.note", Value: t.constants(t.result)[0]}
		fresh := op.Operation().Rematerialize([]ir.Type{t.typ(vector)}, operands, note)
		assert.Nil(t, fresh.Block())
		assert.Equal(t, t.name, fresh.Name())
		assert.Equal(t, operands, fresh.Operands())
		assert.Equal(t, note.Value, fresh.Attr(note.Name))
		assert.Nil(t, op.Operation().Attr(note.Name))
		t.b.Insert(fresh)
		assert.NoError(t, ir.Verify(t.module))
	})
}

func TestUnroll(t *testing.T) {
	forEachSubject(t, func(t *bench) {
		op := t.newOp("vector<5x" + t.element + ">")
		t.use(op.Result())
		require.True(t, op.Operation().Has(ir.TriviallyUnrollable))
		require.NoError(t, kernel.Unroll(t.module, 2))
		require.NoError(t, ir.Verify(t.module))
		var lanes []int64
		for piece := range ir.WalkAs[handle](t.module) {
			_, _, _, shapeOf := t.first(piece)
			shape, _, _ := shapeOf()
			lanes = append(lanes, shape...)
		}
		assert.Equal(t, []int64{2, 2, 1}, lanes)
	})
}

func TestOptionalFlagsAtEveryStage(t *testing.T) {
	ctx := ir.NewContext(llvm.Dialect())
	b, in := ir.NewBuilder(ctx), ir.NewBlock(ctx.Float(num.F32)).Arg(0)
	start := llvm.NewTanhBuilder(b, ir.Location{})
	early, late := start.FastmathFlags(llvm.FastmathFlagsNnan).In(in), start.In(in).FastmathFlags(llvm.FastmathFlagsFast)
	assert.Equal(t, llvm.FastmathFlagsNnan, early.Build().FastmathFlags())
	assert.Equal(t, llvm.FastmathFlagsFast, late.Build().FastmathFlags())
	assert.Equal(t, llvm.FastmathFlagsNone, start.In(in).Build().FastmathFlags(), "a fork shares nothing")
}
