package bytecode_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/bytecode"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/text"
)

func tryWrite(module *ir.Operation, encodings ...*bytecode.Encoding) (string, error) {
	var out strings.Builder
	err := bytecode.Write(&out, module, bytecode.Options{Encodings: encodings})
	return out.String(), err
}

func mustWrite(t *testing.T, module *ir.Operation, encodings ...*bytecode.Encoding) string {
	data, err := tryWrite(module, encodings...)
	require.NoError(t, err)
	return data
}

func readWith(ctx *ir.Context, data string, encodings ...*bytecode.Encoding) (*ir.Operation, error) {
	return bytecode.Read(ctx, "in", data, bytecode.Options{Encodings: encodings})
}

func TestPrimitives(t *testing.T) {
	module := parse(t, `"a.b"() : () -> !a.t`).module
	ctx, wide := module.Context(), num.NewInt(200, -5)
	var numbers []uint64
	for shift := range 64 {
		numbers = append(numbers, 1<<shift-1, 1<<shift)
	}
	called := false
	encoding := &bytecode.Encoding{
		Dialect: "a",
		WriteType: func(e *bytecode.Encoder, _ ir.Type) bool {
			bytecode.WriteList(e, numbers, e.Uint)
			e.Int(math.MinInt64)
			e.Bool(true)
			e.Text("text")
			e.Blob("\x00blob")
			e.Bits(wide)
			e.Type(ctx.I(3))
			e.Attr(ir.NewUnitAttr(ctx))
			e.OptionalAttr(nil)
			return true
		},
		ReadType: func(d *bytecode.Decoder) ir.Type {
			called = true
			assert.Equal(t, numbers, bytecode.ReadList(d, d.Uint))
			assert.Equal(t, int64(math.MinInt64), d.Int())
			assert.True(t, d.Bool())
			assert.Equal(t, "text", d.Text())
			assert.Equal(t, "\x00blob", d.Blob())
			assert.True(t, wide.Equal(d.Bits(200)))
			assert.Same(t, ctx.I(3), d.Type())
			assert.Same(t, ir.NewUnitAttr(ctx), d.Attr())
			assert.Nil(t, d.OptionalAttr())
			assert.Equal(t, "opgen", d.Producer())
			return ir.NewOpaqueType(ctx, "a", "t")
		},
	}
	data := mustWrite(t, module, encoding)
	_, err := readWith(ctx, data, encoding)
	require.NoError(t, err)
	assert.True(t, called)

	_, err = readWith(ctx, data)
	assert.ErrorContains(t, err, "in a type of the dialect 'a': the dialect has an encoding of its own")
	_, err = readWith(ctx, data, &bytecode.Encoding{Dialect: "a", ReadType: func(*bytecode.Decoder) ir.Type { return nil }})
	assert.ErrorContains(t, err, "cannot read it")
	_, err = tryWrite(module, &bytecode.Encoding{Dialect: "a", WriteType: func(e *bytecode.Encoder, t ir.Type) bool { e.Type(t); return true }})
	assert.ErrorContains(t, err, "!a.t contains itself")
}

func TestVersions(t *testing.T) {
	module := parse(t, `"a.b"() : () -> ()`).module
	at := func(version ...uint64) *bytecode.Encoding { return &bytecode.Encoding{Dialect: "a", Version: version} }
	var upgraded [][]uint64
	current := at(1, 2)
	current.Upgrade = func(module *ir.Operation, from []uint64) error {
		upgraded = append(upgraded, from)
		return nil
	}
	for _, written := range []*bytecode.Encoding{at(), at(0, 300), at(1, 2)} {
		_, err := readWith(newContext(), mustWrite(t, module, written), current)
		require.NoError(t, err)
	}
	assert.Equal(t, [][]uint64{nil, {0, 300}}, upgraded)

	_, err := readWith(newContext(), mustWrite(t, module, at(1, 3)), current)
	assert.ErrorContains(t, err, "version [1 3] of the dialect 'a', and the newest that can be read is [1 2]")
	_, err = readWith(newContext(), mustWrite(t, module, at(1)))
	assert.ErrorContains(t, err, "gives the dialect 'a' a version")
	current.Upgrade = func(*ir.Operation, []uint64) error { return errors.ErrUnsupported }
	_, err = readWith(newContext(), mustWrite(t, module), current)
	assert.ErrorIs(t, err, errors.ErrUnsupported)
}

// withOp returns a context whose op "d.op" has these attributes.
func withOp(attrs ...impl.Attr) *ir.Context {
	for i := range attrs {
		attrs[i].Constraint = &impl.Constraint{Kind: "all"}
	}
	return ir.NewContext(impl.NewDialect(&impl.Dialect{Name: "d", Ops: []*impl.Op{{Name: "d.op", Attrs: attrs}}}))
}

func opWith(t *testing.T, ctx *ir.Context, properties string) *ir.Operation {
	module, err := text.Parse(ctx, "in", `"d.op"() <{`+properties+`}> : () -> ()`)
	require.NoError(t, err)
	return module
}

func TestEachKindOfProperty(t *testing.T) {
	for _, c := range []struct{ kind, value, stored, unfit string }{
		{"unit", "unit", "\x01", "1"},
		{"unit", "false", "\x00", `""`},
		{"bool", "true", "\x01", "unit"},
		{"i8", "-1 : i8", "\x00\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF", "1 : i16"},
		{"i64", "3", "\x07", "3.0"},
		{"string", `"module"`, "\x01", `"typed" : i8`},
		{"Optional(i32)", "[]", "\x00", "[1 : i32, 2 : i32]"},
		{"Optional(i32)", "[2 : i32]", "\x01\x05", "2 : i32"},
		{"List(bool)", "[true, false]", "\x05\x01\x00", "[1]"},
	} {
		ctx := withOp(impl.Attr{Name: "p", Property: c.kind})
		module := opWith(t, ctx, "p = "+c.value)
		data := mustWrite(t, module)
		assert.True(t, strings.HasSuffix(data, ints(len(c.stored))+c.stored), "%v: %q", c, data)
		again, err := readWith(ctx, data)
		require.NoError(t, err)
		assert.Equal(t, module.String(), again.String())

		_, err = tryWrite(opWith(t, ctx, "p = "+c.unfit))
		assert.ErrorContains(t, err, "its property 'p' cannot hold", c)
	}
}

func TestPropertiesOfADialectsOwn(t *testing.T) {
	ctx := withOp(impl.Attr{Name: "p", Property: "custom"})
	module := opWith(t, ctx, `p = "own"`)
	_, err := tryWrite(module)
	assert.ErrorContains(t, err, "'d.op' op cannot be written as bytecode: the property 'p' has an encoding of its dialect's own")

	encoding := &bytecode.Encoding{
		Dialect: "d",
		WriteProperties: func(e *bytecode.Encoder, op *ir.Operation) bool {
			e.Blob(op.Attr("p").(*ir.StringAttr).Value())
			return true
		},
		ReadProperties: func(d *bytecode.Decoder, state *ir.OpState) bool {
			state.SetAttr("p", ir.NewStringAttr(d.Context(), d.Blob()))
			return true
		},
	}
	data := mustWrite(t, module, encoding)
	again, err := readWith(ctx, data, encoding)
	require.NoError(t, err)
	assert.Equal(t, module.String(), again.String())
	_, err = readWith(ctx, data)
	assert.ErrorContains(t, err, "in the properties of 'd.op': the property 'p' has an encoding")
}

func TestAChangedOpIsNoticed(t *testing.T) {
	one, two := withOp(impl.Attr{Name: "a"}), withOp(impl.Attr{Name: "a"}, impl.Attr{Name: "b", Optional: true})
	_, err := readWith(two, mustWrite(t, opWith(t, one, "a")))
	assert.ErrorContains(t, err, "they end before 'b'; the file may be from another version of the dialect 'd'")
	_, err = readWith(one, mustWrite(t, opWith(t, two, "a")))
	assert.ErrorContains(t, err, "1 bytes are left over; the file may be from another version")
}
