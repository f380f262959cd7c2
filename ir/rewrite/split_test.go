package rewrite_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/rewrite"
)

// flattening splits tuples, so that tuple<> becomes nothing. It widens i16, to show that parts are converted too.
var flattening = rewrite.Conversion{
	Illegal: []string{"t.pack", "t.first", "t.call"},
	SplitType: func(t ir.Type) ([]ir.Type, bool) {
		if tuple, ok := t.(*ir.TupleType); ok {
			return tuple.Types(), true
		}
		return nil, false
	},
	ConvertType: func(t ir.Type) ir.Type {
		if ir.IsI(t, 16) {
			return t.Context().I(32)
		}
		return t
	},
	Patterns: []rewrite.Pattern{
		{Root: "t.pack", Apply: func(op *ir.Operation, r *rewrite.Rewriter) bool {
			var parts []*ir.Value
			for _, operand := range op.Operands() {
				parts = append(parts, r.Parts(operand)...)
			}
			r.Replace(op, r.Join(op.Result(0).Type(), parts...))
			return true
		}},
		renaming("t.call", "t.legal"),
		{Root: "t.first", Apply: func(op *ir.Operation, r *rewrite.Rewriter) bool {
			r.Replace(op, r.Parts(op.Operand(0))[0])
			return true
		}},
	},
}

const tupleTypes = "!none = tuple<>\n!one = tuple<i16>\n!two = tuple<!one, !none, f32>\n"

func TestSplitTypesGoThroughCallsBranchesAndRegions(t *testing.T) {
	module := parse(t, tupleTypes+`
		func.func private @g(!none {t.a}, !two {t.b}, i1 {t.c}) -> (!two {t.d}, !none)
		func.func @f(%c: i1, %x: !one, %y: f32, %k: i8) -> i16 {
		  %n = "t.pack"() : () -> !none
		  cf.br ^make
		^switch(%kept: i1):
		  cf.switch %k : i8, [default: ^end(%p, %n : !two, !none), 1: ^end(%s, %n : !two, !none)]
		^make:
		  %p = "t.pack"(%x, %n, %y) : (!one, !none, f32) -> !two
		  %g = func.constant @g : (!none, !two, i1) -> (!two, !none)
		  %q:2 = call_indirect %g(%n, %p, %c) : (!none, !two, i1) -> (!two, !none)
		  %r:2 = scf.while (%a = %q#0, %b = %c) : (!two, i1) -> (!two, i1) {
		    scf.condition(%b) %a, %b : !two, i1
		  } do {
		  ^bb0(%a: !two, %b: i1):
		    %next:2 = func.call @g(%q#1, %a, %b) {arg_attrs = [{}, {t.e}, {}]} : (!none, !two, i1) -> (!two, !none)
		    scf.yield %next#0, %b : !two, i1
		  }
		  %s = arith.select %r#1, %r#0, %p : !two
		  cf.cond_br %c, ^switch(%c : i1), ^end(%s, %n : !two, !none)
		^end(%last: !two, %gone: !none):
		  %first = "t.first"(%last) : (!two) -> i16
		  return %first : i16
		}`)
	require.NoError(t, rewrite.Convert(module, flattening))
	want := parse(t, `
		func.func private @g(i32 {t.b}, f32 {t.b}, i1 {t.c}) -> (i32 {t.d}, f32 {t.d})
		func.func @f(%c: i1, %x: i32, %y: f32, %k: i8) -> i32 {
		  cf.br ^make
		^switch(%kept: i1):
		  cf.switch %k : i8, [default: ^end(%x, %y : i32, f32), 1: ^end(%s0, %s1 : i32, f32)]
		^make:
		  %g = func.constant @g : (i32, f32, i1) -> (i32, f32)
		  %q:2 = call_indirect %g(%x, %y, %c) : (i32, f32, i1) -> (i32, f32)
		  %r:3 = scf.while (%a0 = %q#0, %a1 = %q#1, %b = %c) : (i32, f32, i1) -> (i32, f32, i1) {
		    scf.condition(%b) %a0, %a1, %b : i32, f32, i1
		  } do {
		  ^bb0(%a0: i32, %a1: f32, %b: i1):
		    %next:2 = func.call @g(%a0, %a1, %b) {arg_attrs = [{t.e}, {t.e}, {}]} : (i32, f32, i1) -> (i32, f32)
		    scf.yield %next#0, %next#1, %b : i32, f32, i1
		  }
		  %s0 = arith.select %r#2, %r#0, %x : i32
		  %s1 = arith.select %r#2, %r#1, %y : f32
		  cf.cond_br %c, ^switch(%c : i1), ^end(%s0, %s1 : i32, f32)
		^end(%l0: i32, %l1: f32):
		  return %l0 : i32
		}`)
	assert.Equal(t, want.String(), module.String())
}

func TestASplitTypeWithNoRoomIsNamed(t *testing.T) {
	for src, want := range map[string]string{
		"func.func @f() -> !two {\n%p = ub.poison : !two\nreturn %p : !two\n}": "input:5:6: error: 'ub.poison' op has room for one type where it has tuple<tuple<i16>, tuple<>, f32>, which becomes 2",
		"func.func private @f(!llvm.array<2 x !none>)":                         "input:4:1: error: 'func.func' op has room for one type where it has tuple<>, which becomes 0",
	} {
		errs := ir.Errors(rewrite.Convert(parse(t, tupleTypes+src), flattening))
		require.Len(t, errs, 1)
		assert.ErrorContains(t, errs[0], want)
	}
}

func TestAnOpThatKeepsASplitTypeGetsCasts(t *testing.T) {
	module := parse(t, tupleTypes+`func.func @f(%p: !two) -> !two {
		  %q = "t.keeps"(%p) : (!two) -> !two
		  return %q : !two
		}`)
	keeping := flattening
	keeping.KeepsTypes = func(op *ir.Operation) bool { return op.Name() == "t.keeps" }
	require.NoError(t, rewrite.Convert(module, keeping))
	assert.Contains(t, module.String(), "%arg0, %arg1 : i32, f32 to tuple<tuple<i16>, tuple<>, f32>")
	assert.Equal(t, 2, strings.Count(module.String(), "unrealized_conversion_cast"))
}

func TestATypeThatIsItsOwnPartIsAnError(t *testing.T) {
	module := parse(t, "func.func private @f(i8)")
	err := rewrite.Convert(module, rewrite.Conversion{SplitType: func(t ir.Type) ([]ir.Type, bool) { return []ir.Type{t, t}, ir.IsI(t, 8) }})
	assert.ErrorContains(t, err, "has room for one type")
}

func TestEachUserKeepsTheOriginalTypeThatItKnew(t *testing.T) {
	module := parse(t, `%a = "t.source"() : () -> si8
		%b = "t.cast"(%a) : (si8) -> ui8
		%c = "t.cast"(%b) : (ui8) -> i8
		"t.see"(%a) : (si8) -> ()
		"t.see"(%b) : (ui8) -> ()
		"t.see"(%c) : (i8) -> ()`)
	var seen []string
	require.NoError(t, rewrite.Convert(module, rewrite.Conversion{
		Illegal:     []string{"t.cast", "t.see"},
		ConvertType: func(t ir.Type) ir.Type { return t.Context().I(8) },
		Patterns: []rewrite.Pattern{{Apply: func(op *ir.Operation, r *rewrite.Rewriter) bool {
			if op.NumResults() == 0 {
				seen = append(seen, r.OriginalType(op.Operand(0)).String())
			}
			r.Replace(op, op.Operands()[:op.NumResults()]...)
			return true
		}}},
	}))
	assert.Equal(t, []string{"si8", "ui8", "i8"}, seen)
}

func TestAnAttributeKeepsATypeThatIsSplit(t *testing.T) {
	module := parse(t, `func.func @f(%wide: i64, %x: i8) -> (i64, i1) {
		  %same = arith.cmpi ne, %x, %x : i8
		  return %wide, %same : i64, i1
		}`)
	half := module.Context().I(32)
	require.NoError(t, rewrite.Convert(module, rewrite.Conversion{SplitType: func(t ir.Type) ([]ir.Type, bool) { return []ir.Type{half, half}, ir.IsI(t, 64) }}))
	assert.Contains(t, module.String(), "return %arg0, %arg1, %0 : i32, i32, i1")
}

func TestAPatternMayPassWholeValuesOn(t *testing.T) {
	module := parse(t, tupleTypes+`func.func @f(%p: !two) -> !two {
		  %q = "t.call"(%p) : (!two) -> !two
		  return %q : !two
		}`)
	require.NoError(t, rewrite.Convert(module, flattening))
	assert.Contains(t, module.String(), `%0:2 = "t.legal"(%arg0, %arg1) : (i32, f32) -> (i32, f32)`+"\n    return %0#0, %0#1")
}
