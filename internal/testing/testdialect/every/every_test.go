package every_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/dialects/arith"
	"github.com/opgen/opgen/dialects/builtin"
	"github.com/opgen/opgen/internal/testing/testdialect/every"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/irtest"
	"github.com/opgen/opgen/ir/rewrite"
	"github.com/opgen/opgen/ir/text"
)

var loc ir.Location

type fixture struct {
	*ir.Context
	module builtin.ModuleOp
	b      *ir.Builder
}

func newFixture() fixture {
	c := ir.NewContext()
	module, b := builtin.NewModule(c, loc)
	return fixture{c, module, b}
}

func (f fixture) value(t ir.Type) *ir.Value {
	return builtin.NewUnrealizedConversionCastOp(f.b, loc, nil, t).Outputs()[0]
}

func TestBuilderWritesSizesAndInfersResults(t *testing.T) {
	f := newFixture()
	first, bit := []*ir.Value{f.value(f.I(8)), f.value(f.Index())}, f.value(f.I(1))
	stage := every.NewListsBuilder(f.b, loc).Groups([]*ir.Value{bit, bit}, nil).First(first...)
	first[0] = nil // the builder has its own copy
	box := f.value(every.NewBoxType(f.Context, f.I(16)).WithSize(4))
	plain, forked := stage.Last(box).Build(), stage.Maybe(first[1]).Last(box).Extra(every.NewTokenType(f.Context)).Build()

	assert.Nil(t, plain.Maybe())
	assert.Equal(t, first[1], forked.Maybe())
	assert.Equal(t, "array<i32: 2, 1, 2, 1>", forked.Operation().Attr(ir.SegmentSizesAttr).String())
	assert.Equal(t, []ir.Type{f.I(16), f.I(8), f.Index()}, ir.TypesOf(plain.Operation().Results()))
	assert.Len(t, forked.Copies(), 2)
	forked.SetMaybe(nil)
	forked.SetGroups([]*ir.Value{bit})
	assert.Equal(t, [][]*ir.Value{{bit}}, forked.Groups())
	assert.Equal(t, box, forked.LastUse().Value())
	irtest.RoundTrip(t, f.module)
}

func TestAttributesAreGoValues(t *testing.T) {
	f := newFixture()
	op := every.NewClausesBuilder(f.b, loc).Wide(every.WideTop).Sizes().Static([]int64{7}).Fast(true).Names([]string{"a"}).Build()
	wide, present := op.Wide()
	assert.True(t, present && wide.Has(every.WideTop) && op.Fast())
	assert.Equal(t, every.AccessRead, op.Access())
	assert.Equal(t, []string{"a"}, op.Names())
	op.ClearWide()
	op.SetNames(nil)
	op.SetAccess(every.AccessRead | every.AccessWrite)
	op.SetNote(every.NewNoteAttr(f.Context, "n").WithUrgent(true))
	assert.Equal(t, `every.clauses (7) fast access<all> note(<text = "n", urgent = true>) : 1`+"\n", op.String())
	mode, known := every.ParseMode("+")
	assert.True(t, known && mode == every.ModePlus)
	irtest.RoundTrip(t, f.module)
}

func TestTextFromTheSpecStaysText(t *testing.T) {
	f := newFixture()
	v := f.value(f.I(8))
	assert.Equal(t, "`\"%s */\n", every.NewRangeOp(f.b, loc, v, v, v, v, v, v, v).Default())
}

func TestFailedInferenceIsLeftToTheVerifier(t *testing.T) {
	f := newFixture()
	assert.Equal(t, ir.Type(f.I(12)), every.NewHookedOp(f.b, loc, f.value(f.I(8)), 12).ResultType())
	require.NoError(t, f.module.Verify())
	every.NewListsOp(f.b, loc, nil, f.value(f.I(8)))
	assert.ErrorContains(t, f.module.Verify(), "needs BoxType for operand #0 ('last')")
}

func TestMisusePanicsWithTheOpAndTheField(t *testing.T) {
	f := newFixture()
	assert.PanicsWithValue(t, "every.long.add: 'rhs' is nil", func() { every.NewAddOp(f.b, loc, f.value(f.I(8)), nil) })
	assert.PanicsWithValue(t, "every.constant: 'value' is nil", func() { every.NewConstantOp(f.b, loc, nil) })
	assert.PanicsWithValue(t, "every.long.add: Build on a builder without an *ir.Builder; start with its New function", func() { every.AddBuilder{}.Build() })
}

func TestInterfaces(t *testing.T) {
	f := newFixture()
	x := f.value(f.I(8))
	add := every.NewAddBuilder(f.b, loc).Mode(every.ModeNo).Lhs(x).Rhs(x).Build()
	moded, ok := ir.As[every.ModedArith](add.Operation())
	require.True(t, ok)
	assert.True(t, moded.Mode() == every.ModeNo && moded.Lhs() == x)
	_, ok = ir.As[builtin.BinArithOp](every.NewDivmodOp(f.b, loc, x, x).Operation())
	assert.False(t, ok, "having the fields is not declaring the interface")
}

func TestRulesAndHooksRewrite(t *testing.T) {
	c := ir.NewContext(every.Dialect())
	module, err := text.Parse(c, "in", `every.proc @f(%x: i8) -> (i8, i8) {
		%two = every.constant 2 : i8
		%true = every.constant true
		%q, %r = every.divmod %two, %two : i8
		%a = every.long.add %two, %x <{overflow = #arith.overflow<nsw>}> : i8
		%b = every.choose -> i8 {
			%sum = every.long.add %a, %q <{overflow = #arith.overflow<nsw, nuw>}> : i8
			yield %sum : i8
		}
		%same = every.hooked %b to 8 : i8
		every.fork %true, ^next(%same : i8), ^never
	^next(%y: i8):
		every.leave %y, %r : i8, i8
	^never:
		every.leave %x, %x : i8, i8
	}`)
	require.NoError(t, err)
	require.True(t, rewrite.Greedily(module, rewrite.NewPatternSet(rewrite.CanonicalPatterns(c)...)))
	require.NoError(t, rewrite.Convert(module, rewrite.Conversion{Illegal: []string{every.AddOpName}, Patterns: every.LowerPatterns()}))
	for add := range ir.WalkAs[arith.AddIOp](module) {
		assert.Equal(t, "%0 = arith.addi %arg0, %_3 overflow<nsw> : i8\n", add.String())
	}
	assert.Contains(t, text.Format(module), "every.leave %0, %_0 : i8, i8\n  }")
}

func TestBuildingABinaryOpAllocatesOnce(t *testing.T) {
	if testing.Short() {
		t.Skip("counts allocations")
	}
	f := newFixture()
	x := f.value(f.I(8))
	assert.Equal(t, 1.0, testing.AllocsPerRun(100, func() {
		arith.NewAddIBuilder(f.b, loc).Lhs(x).OverflowFlags(arith.IntegerOverflowFlagsNsw).Rhs(x).Build()
	}))
}

func TestWhatTheTextLeavesOut(t *testing.T) {
	module, err := text.Parse(ir.NewContext(every.Dialect()), "in", `"every.glued"() <{mode = #every<mode on>}> : () -> ()`)
	require.NoError(t, err)
	op := module.Region(0).Entry().First()
	assert.Equal(t, "array<i32: 0, 0>", op.Attr(ir.SegmentSizesAttr).String(), "sizes that are left out are zeros")
	assert.Equal(t, "every.glued on() ()\n", text.Format(op), "two words do not run together")
}

func TestTypesReadBackAsTheyAreWritten(t *testing.T) {
	c := ir.NewContext()
	for want, built := range map[string]ir.Type{
		"!every.tile<3x i32>": every.NewTileType(c, 3, c.I(32)),
		"!every.port<access = read, lock, lanes = i1, index, index = 1>": every.NewPortType(c, every.AccessRead|every.AccessLock, []ir.Type{c.I(1), c.Index()}, 1),
	} {
		assert.Equal(t, want, built.String())
		again, err := text.ParseType(c, want)
		require.NoError(t, err)
		assert.Same(t, built, again)
	}
}

func TestVerifyChecksBuiltTypes(t *testing.T) {
	f := newFixture()
	f.value(ir.NewTupleType(f.Context, every.NewBoxType(f.Context, f.I(8)).WithSize(0)))
	assert.ErrorContains(t, f.module.Verify(), "cannot be empty")
}

func TestANumberThatDoesNotFitPreventsFolding(t *testing.T) {
	f := newFixture()
	fold := func(width int) []ir.Attribute {
		return every.NewCapOp(f.b, loc, f.value(f.I(width))).Operation().Fold([]ir.Attribute{ir.NewIntegerAttr(f.I(width), 10)})
	}
	assert.Equal(t, "10 : i9", fold(9)[0].String())
	assert.Nil(t, fold(8))
}

func TestARepeatedNameMatchesTheSameAttribute(t *testing.T) {
	for attrs, left := range map[[2]string]int{
		{`{name = "a"}`, `{name = "a"}`}: 1, {"", ""}: 1, {`{name = "a"}`, `{name = "b"}`}: 2, {`{name = "a"}`, ""}: 2, {"", `{name = "a"}`}: 2,
	} {
		c := ir.NewContext(every.Dialect())
		src := "%a = every.label %x " + attrs[0] + " : i8\n%b = every.label %a " + attrs[1] + " : i8\nevery.tag %b : i8"
		module, err := text.ParseWith(c, "in", src, text.ParseOptions{DefineFreeValues: true})
		require.NoError(t, err)
		rewrite.Greedily(module, rewrite.NewPatternSet(every.CanonicalizePatterns()...))
		assert.Equal(t, left, strings.Count(module.String(), "every.label"), src)
	}
}
